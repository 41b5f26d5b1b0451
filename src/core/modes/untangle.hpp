// Removes overlaps by moving balls, and never touches a velocity.
#pragma once

#include <cstdint>
#include <vector>

#include "core/contacts/contact_solver.hpp"

namespace carom {

/// The balls of an overlapping pair share the move: under `bounce` by mass, so that their centre of mass
/// stays, and under `separate` by halves. Whatever moved is looked at again, so pushes travel down chains.
class Untangler {
 public:
  /// An edit may have left the ball overlapping something.
  void mark(Slot slot) {
    if (marked_[slot] == 0) tangled_.push_back(slot);
    marked_[slot] = 1;
  }
  [[nodiscard]] bool allMarked() const { return tangled_.size() == marked_.size(); }
  [[nodiscard]] bool hasWork() const { return !tangled_.empty() || unsettled_; }

  /// Removes the overlaps that edits left. Balls for which there is no room go to the contact solver.
  void afterEdits(State& state, ContactSolver& contacts);
  /// The `separate` response.
  void separateAll(State& state, ContactSolver& contacts);

  template <class Change>
  void forEachArray(Change change) {
    change(marked_, std::uint8_t{});
  }
  /// Call when slots have changed.
  void relist();
  [[nodiscard]] std::size_t memoryUsed() const { return bytesOf(marked_, tangled_, round_, touches_); }

 private:
  void run(State& state, ContactSolver& contacts, std::uint64_t work);
  void unmarkAll();
  void partFromBalls(State& state, ContactSolver& contacts, Slot slot, int round);
  void shove(State& state, ContactSolver& contacts, Slot slot, Vec2 move);
  double leaveWalls(State& state, Circle& ball);
  void spreadHeap(State& state, ContactSolver& contacts, Slot slot);
  void handOver(State& state, ContactSolver& contacts, Slot slot);

  std::vector<std::uint8_t> marked_;  // by slot: whether it is in `tangled_`
  std::vector<Slot> tangled_, round_;
  std::vector<Touch> touches_;
  bool unsettled_ = false;  // `separate` has overlaps left to remove
  int slices_ = 0;          // for which it has been trying
  std::size_t spread_ = 0;  // balls laid out in this run: a full box would pile them up for ever
};

}  // namespace carom
