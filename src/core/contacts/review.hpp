// Looks over an island at the end of a tick: which balls still belong together, and may they sleep?
#pragma once

#include <cstdint>
#include <vector>

#include "core/contacts/island.hpp"

namespace carom {

/// The directions in which an island as a whole can move, given the surfaces that it touches.
class Freedom {
 public:
  void restrict(Vec2 normal) {
    if (normal_ == Vec2{}) normal_ = normal;
    held_ |= std::abs(cross(normal_, normal)) > tuning::touchingGap;
  }
  /// The part of a vector that lies in those directions.
  [[nodiscard]] Vec2 of(Vec2 vector) const {
    return held_ ? Vec2{} : vector - normal_ * dot(vector, normal_);
  }

 private:
  Vec2 normal_;
  bool held_ = false;
};

/// Sets the island's `parts`, `overlap`, `reason` and `mayRest`, for the bodies as the tick leaves them.
void review(const State& state, Island& island, const SolverBodies& bodies, std::vector<std::uint8_t>& flags);

/// Call when a tick has run to its end. Returns whether it has been still for long enough to sleep.
bool hasComeToRest(const State& state, Island& island);

}  // namespace carom
