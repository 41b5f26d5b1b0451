// Removes overlaps by moving balls, and never touches a velocity.
#pragma once

#include <vector>

#include "core/model/touch.hpp"

namespace carom {

/// Each ball of an overlapping pair moves half the overlap. Whatever moved is looked at again, so pushes
/// travel down chains.
class Untangler {
 public:
  /// Removes the overlaps that edits left. Balls for which there is no room go to the contact solver.
  void afterEdits(State& state);
  /// The `separate` response.
  void separateAll(State& state);

  [[nodiscard]] std::size_t memoryUsed() const { return bytesOf(round_, touches_, supports_); }

 private:
  void run(State& state, std::uint64_t work, double overshoot);
  void partFromBalls(State& state, Slot slot, double overshoot);
  void shove(State& state, Slot slot, Vec2 move);
  double leaveWalls(State& state, Slot slot);
  void spreadHeap(State& state, Slot slot);

  std::vector<Slot> round_;
  std::vector<Touch> touches_;
  std::vector<Touch> supports_;
  int retries_ = 0;
  std::size_t spread_ = 0;  // balls laid out in this run: a full box would pile them up for ever
};

}  // namespace carom
