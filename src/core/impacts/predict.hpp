// What will a ball meet next?
#pragma once

#include "core/model/state.hpp"
#include "core/tuning.hpp"

namespace carom {

struct Prediction {
  double time = never;         ///< by the glide clock
  double clear = never;        ///< if that meeting is called off, there is no other before this
  Partner partner;             ///< nothing, if the ball must only look again then
  bool touchesOthers = false;  ///< now, other than what it has just hit
};

/// Looks no further ahead than the ball stays in its cell of the grid. That is enough: of two balls that
/// meet, the one that looked last saw the other. A sliding ball also "meets" its wall where that ends.
Prediction predict(State& state, Slot slot, Partner justHit = {});

/// Adds walls and edges to a prediction of balls alone. The whole ball stays within `swept`.
Prediction predictWalls(State& state, Slot slot, Partner justHit, const Prediction& balls, const Box& swept);

/// A little too large, so that rounding hides nothing from a search.
inline double sweptRadius(const Body& body) { return body.radius * (1 + 10 * tuning::touchingGap); }

}  // namespace carom
