// When following impacts one by one stops making sense, and balls pass to the contact solver.
#pragma once

#include <utility>
#include <vector>

#include "core/model/touch.hpp"

namespace carom {

class Handover {
 public:
  /// Call before an impact's impulse. Frees a guided ball that the impact should move exactly.
  static void prepare(State& state, const Encounter& encounter, double impulse);
  /// Call after an impact. Hands over the balls if their impacts have come too thick: with restitution below
  /// 1, a cluster can have infinitely many in a finite time.
  [[gnu::always_inline]] void strain(State& state, const Encounter& before) {
    bool over = strainOne(state, before, before.touch.ball);
    if (!state.isStatic(before.touch.other)) over |= strainOne(state, before, before.touch.other.index());
    if (over) guideBoth(state, before.touch, Reason::Collapse);
  }
  /// Call when a touch has had its impacts. If a force will close it again at once, the ball slides along
  /// a lone static surface, and is handed over in any other case.
  void settle(State& state, const Touch& touch, double restitution);

  [[nodiscard]] bool isSliding(const State& state, Slot slot) const {
    return !sliding_.empty() && state.details[slot].sliding;
  }
  void beginSlice(const State& state) { workAtStart_ = state.work; }
  /// Gives sliding balls their whole acceleration back, and ends the paths of coasting ones.
  void endSlice(State& state);

  /// Hands over both sides of a touch.
  void guideBoth(State& state, const Touch& touch, Reason reason);

 private:
  // In radii, between one impact and the next: a flight that clears all strain, and one that shows a jam.
  static constexpr double freeFlight = 0.1, jammedFlight = 0.002;

  /// Returns whether the ball's strain is over the limit.
  [[gnu::always_inline]] bool strainOne(State& state, const Encounter& before, Slot slot) const {
    NextEvent& agenda = state.nextEvents[slot];
    const double since = state.seconds() - std::exchange(agenda.lastImpact, state.seconds());
    const double harmless = before.restitution == 1 && agenda.collapseScore == 0 ? jammedFlight : freeFlight;
    if (before.approach() * since <= harmless * state.bodies[slot].radius)
      return addStrain(state, before, slot, since);
    agenda.collapseScore = 0;
    return false;
  }
  bool addStrain(State& state, const Encounter& before, Slot slot, double since) const;
  void coast(State& state, Slot slot, Vec2 rate);

  std::vector<Slot> coasting_;
  std::vector<Slot> sliding_;
  std::uint64_t workAtStart_ = 0;
};

}  // namespace carom
