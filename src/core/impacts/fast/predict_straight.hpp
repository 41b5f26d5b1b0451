// What will a ball meet next?
#pragma once

#include "core/model/state.hpp"

namespace carom {

struct Prediction {
  double time = never;         ///< by the glide clock
  double clear = never;        ///< if that meeting is called off, there is no other before this
  Partner partner;             ///< nothing, if the ball must only look again then
  bool touchesOthers = false;  ///< it touches something now, other than what it has just hit
};

/// Looks no further ahead than the ball stays in its cell of the grid. That is enough: of two balls that
/// meet, the one that looked last saw the other. A ball that is not flying looks only for those that are.
Prediction predict(State& state, Slot slot, Partner justHit = {});

}  // namespace carom
