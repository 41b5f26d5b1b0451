// Moves balls that are in lasting contact: piles, clumps, and what a hand pushes.
#pragma once

#include <functional>
#include <vector>

#include "core/contacts/tick.hpp"

namespace carom {

/// Keeps the islands, and takes each from tick to tick on its own clock. Steps and slices may end anywhere
/// within a tick, so they change nothing; nor does any other island. Whatever meets an island ends its tick
/// there and then.
class ContactSolver {
 public:
  // For the impact solver.

  void beginSlice(State& state);
  /// When an island is next due, by the glide clock, or `never` if none is in this slice.
  double nextTurn(const State& state);
  /// Whether that has changed since it was last asked.
  [[nodiscard]] bool rescheduled() const { return rescheduled_; }
  void takeTurn(State& state);
  /// Call when `state.now` is the end of the slice, before the balls are moved.
  void endSlice(State& state);
  /// For time in which nothing is awake.
  void skip(double seconds);

  // For the handover, and for edits. A stopped island starts a new tick before time moves on.

  /// Wakes or stops the ball's island, if it has one, so that the ball can be read, changed or taken out.
  void stopIslandOf(State& state, Slot slot);
  /// The same for each island that may come near the box.
  void stopIslandsIn(State& state, const Box& box);
  void stopAll(State& state) { stopIslandsIn(state, {{-never, -never}, {never, never}}); }
  /// Call after `stopAll`, when space or the response changes.
  void forgetAllPairs();
  /// Puts the ball in an island, with the other side of the touch unless that is static.
  void join(State& state, const Touch& touch, Reason reason);
  /// The same, after an impact that came too soon.
  void collapse(State& state, const Encounter& last);
  /// Call before slots or walls' indices change. `renumbered` gives nothing for what goes.
  void renumber(const State& state, const std::function<Partner(Partner)>& renumbered);

  [[nodiscard]] Grips& grips() { return grips_; }
  [[nodiscard]] const Island& islandOf(const State& state, Slot slot) const {
    return islands_[state.modes.islandOf(slot)];
  }
  [[nodiscard]] std::span<const Island> islands() const { return islands_; }
  [[nodiscard]] std::size_t memoryUsed() const;

 private:
  struct Turn {
    double due = 0;
    Slot first = 0;  ///< decides a tie, by something that far-off islands cannot change
    IslandId island = 0;
  };

  // contact_solver.cpp: turns
  void schedule(IslandId id, double due);
  void tick(State& state, IslandId id);
  void lookRound(State& state, IslandId id);
  bool listOutsiders(State& state, IslandId id, double until, double margin);

  // membership.cpp
  void forgetPairs(Island& island);
  IslandId create(const State& state, Reason reason);
  void retire(IslandId id);
  void stop(State& state, IslandId id);
  void enrol(State& state, IslandId id, Slot slot);
  void absorb(State& state, IslandId id, Slot slot);
  void absorbNeighbours(State& state, IslandId id);
  void split(State& state, IslandId id);
  void dissolve(State& state, IslandId id);
  void sleep(State& state, IslandId id);

  std::vector<Island> islands_;
  std::vector<IslandId> unused_;
  std::vector<Turn> turns_;  // a heap. An entry whose island is no longer due then is ignored
  bool rescheduled_ = false;
  Grips grips_;

  double frameEnd_ = tuning::frame;  // s from the start of the slice. Frames are counted from time 0

  TickSpace space_;
  std::vector<Slot> outsiders_, newcomers_;
  std::vector<Touch> touches_;
  std::vector<std::uint32_t> byPart_;
};

}  // namespace carom
