// How a held ball follows its grip.
#pragma once

#include <vector>

#include "core/model/state.hpp"

namespace carom {

/// Pulls a ball towards a velocity, with a limited force.
struct Motor {
  Slot slot = 0;
  Vec2 velocity;
  double acceleration = 0;  ///< m/s^2 at most
};

/// Gives each held ball a motor for the coming slice. Through free space, a ball also skips ahead, so it
/// keeps up with any pointer and still hits nothing faster than the motor's speed.
void steerHeldBalls(State& state, double seconds, std::vector<Motor>& motors);

}  // namespace carom
