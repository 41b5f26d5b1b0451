// What would a circle hit first, sliding through the world as it stands?
#pragma once

#include <optional>

#include "core/model/state.hpp"

namespace carom {

struct Cast {
  enum class Meets { NoBall, FixedBalls, AllBalls };

  Circle circle;
  Vec2 heading;  ///< unit
  double distance = 0;
  std::optional<Slot> ignore;
  Meets meets = Meets::AllBalls;  ///< besides walls and edges
  bool endsAtSeam = false;        ///< of a wrapping world; otherwise it must go less than once round
};

/// The balls that nothing can push aside.
inline Cast::Meets obstaclesIn(const State& state) {
  return state.bounces() ? Cast::Meets::FixedBalls : Cast::Meets::NoBall;
}

/// A circle of radius 0 is a ray, which hits what it starts inside. Any other hits what it starts against
/// only if it heads further in.
std::optional<Hit> firstHit(const State& state, const Cast& cast);

}  // namespace carom
