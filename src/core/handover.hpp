// When following impacts one by one stops making sense, and balls pass to the contact solver.
#pragma once

#include <vector>

#include "core/touch.hpp"

namespace carom {

class Handover {
 public:
  /// Call before an impact's impulse. Frees a guided ball that the impact should move exactly.
  static void prepare(State& state, const Encounter& encounter, double impulse);
  /// Call after an impact. Hands over the balls if their impacts have come too thick: with restitution below
  /// 1, a cluster can have infinitely many in a finite time.
  void strain(State& state, const Encounter& before);
  /// Call when a touch has had its impacts. If a force will close it again at once, the ball slides along
  /// a lone static surface, and is handed over in any other case.
  void settle(State& state, const Touch& touch, double restitution);

  [[nodiscard]] bool isSliding(const State& state, Slot slot) const {
    return !sliding_.empty() && state.details[slot].sliding;
  }
  void beginSlice(const State& state, double end) {
    workAtStart_ = state.work;
    sliceEnd_ = end;
  }
  /// Gives sliding balls their whole acceleration back, and ends the paths of coasting ones.
  void endSlice(State& state);

  /// Hands over both sides of a touch.
  void guideBoth(State& state, const Touch& touch, Reason reason);

 private:
  void coast(State& state, Slot slot, Vec2 rate);

  std::vector<Slot> coasting_;
  double sliceEnd_ = 0;
  std::vector<Slot> sliding_;
  std::uint64_t workAtStart_ = 0;
};

}  // namespace carom
