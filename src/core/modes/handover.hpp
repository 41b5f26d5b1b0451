// When following impacts one by one stops making sense, and balls slide or pass to the contact solver.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "core/contacts/contact_solver.hpp"
#include "core/model/encounter.hpp"

namespace carom {

/// It judges from the two sides of a touch alone, so nothing further off can sway it.
class Handover {
 public:
  struct History {
    double lastImpact = -1;  ///< s
    /// About how often the ball has lost its whole relative speed of late, with no free flight between.
    double collapseScore = 0;
  };

  /// Hands over both sides if their impacts have come too thick: below restitution 1, a cluster can have
  /// infinitely many in a finite time.
  [[gnu::always_inline]] void afterImpact(State& state, ContactSolver& contacts, const Encounter& before) {
    bool over = collapses(state, before, before.touch.ball);
    if (!state.isStatic(before.touch.other)) over |= collapses(state, before, before.touch.other.index());
    if (over) contacts.collapse(state, before);
  }
  /// The same for a meeting that turned out to be no impact, which must not come back for ever.
  void afterNoImpact(State& state, ContactSolver& contacts, const Touch& touch);

  /// Call when a touch has had its impacts. If a force will close it again at once, a ball slides along a
  /// lone flat surface, and is handed over in any other case.
  static void settle(State& state, ContactSolver& contacts, const Touch& touch);

  template <class Change>
  void forEachArray(Change change) {
    change(histories_, History{});
  }
  [[nodiscard]] std::span<const History> histories() const { return histories_; }
  [[nodiscard]] std::size_t memoryUsed() const { return bytesOf(histories_); }

 private:
  [[gnu::always_inline]] bool collapses(const State& state, const Encounter& before, Slot slot) {
    History& history = histories_[slot];
    const double now = state.seconds(), since = now - std::exchange(history.lastImpact, now);
    // Elastic impacts cannot collapse, but they jam with no room at all, and grow too thick in a pile that
    // only trembles.
    const bool tremor = !state.slice.straight && isTremor(state, before, slot);
    const double free = before.restitution == 1 && !tremor ? 100 * tuning::touchingGap : tuning::freeFlight;
    if (before.approach() * since <= free * state.bodies[slot].radius)
      return addToScore(
          history, tremor ? std::max(lossOf(before, slot), 1 / tuning::collapseScore) : lossOf(before, slot),
          since);
    history.collapseScore = 0;
    return false;
  }
  /// Whether it is too slow to lift the ball by a hop that could be seen.
  static bool isTremor(const State& state, const Encounter& before, Slot slot);
  static double lossOf(const Encounter& before, Slot slot);
  static bool addToScore(History& history, double loss, double since);

  std::vector<History> histories_;  // by slot
};

}  // namespace carom
