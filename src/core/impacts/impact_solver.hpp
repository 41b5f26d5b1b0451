// Moves flying balls from one impact to the next, each at its exact time.
#pragma once

#include <cstdint>
#include <vector>

#include "core/impacts/calendar.hpp"
#include "core/impacts/cluster.hpp"
#include "core/impacts/fast/predict_straight.hpp"
#include "core/impacts/fast/read_ahead.hpp"
#include "core/model/state.hpp"
#include "core/modes/handover.hpp"

namespace carom {

/// When to stop before the end of a slice.
struct Stop {
  std::uint64_t work = 0;
  std::uint64_t collisions = UINT64_MAX;

  [[nodiscard]] bool reached(const State& state) const {
    return state.work >= work || state.collisions >= collisions;
  }
};

/// Each ball has one event on its agenda, which lasts from slice to slice. A ball is touched only when its
/// event comes, and once at the end of the slice.
class ImpactSolver {
 public:
  /// Returns the moment reached, to which every ball has then been moved.
  Moment advance(State& state, const Moment& end, const Stop& stop);
  [[nodiscard]] std::size_t memoryUsed() const { return calendar_.memoryUsed() + bytesOf(dueSoon_); }

 private:
  Moment runEvents(State& state, const Moment& end, const Stop& stop);
  void fillCalendar(State& state);
  void plan(State& state, Slot slot);
  void planChanged(State& state);
  void schedule(State& state, Slot slot, const Prediction& forecast);
  void meet(State& state, Slot slot, Partner partner);
  template <bool pair>
  bool bounceAlone(State& state, const Encounter& encounter);
  static void moveAll(State& state, Moment moment);

  Calendar calendar_;
  ReadAhead readAhead_;
  Cluster cluster_;
  Handover handover_;
  std::vector<Slot> dueSoon_;
  std::size_t events_ = 0;  // in the last slice
};

}  // namespace carom
