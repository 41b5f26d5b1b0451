// Moves free balls from one impact to the next, each at its exact time.
#pragma once

#include <cstdint>
#include <vector>

#include "core/impacts/calendar.hpp"
#include "core/impacts/cluster.hpp"
#include "core/impacts/fast/read_ahead.hpp"
#include "core/impacts/next_event.hpp"
#include "core/impacts/predict.hpp"
#include "core/modes/handover.hpp"

namespace carom {

/// When to stop before the end of a slice. Stopping changes nothing that happens after.
struct Stop {
  std::uint64_t work = 0;
  std::uint64_t collisions = UINT64_MAX;

  [[nodiscard]] bool reached(const State& state) const {
    return state.work >= work || state.collisions >= collisions;
  }
};

/// Each ball has one next event, which lasts from slice to slice. A ball is touched only when its event
/// comes, and once at the end of the slice. The contact solver's next turn is one more event: the alarm.
class ImpactSolver {
 public:
  /// Runs the slice's events, and leaves `state.now` at the moment reached.
  void run(State& state, ContactSolver& contacts, const Stop& stop);
  /// Moves every ball to `state.now`, which becomes the start of the next slice.
  void moveAll(State& state);

  template <class Change>
  void forEachArray(Change change) {
    change(events_, NextEvent{});
    change(due_, never);
    handover_.forEachArray(change);
  }
  [[nodiscard]] std::size_t memoryUsed() const {
    return calendar_.memoryUsed() + handover_.memoryUsed() + bytesOf(events_, due_, dueSoon_);
  }

 private:
  void fillCalendar(State& state);
  void catchUp(State& state);
  void setAlarm(const State& state, ContactSolver& contacts);
  void schedule(Slot slot, const Prediction& prediction);
  void handle(State& state, ContactSolver& contacts, Slot slot);
  void meet(State& state, ContactSolver& contacts, Slot slot, Partner partner);
  template <bool pair>
  bool bounceAlone(State& state, ContactSolver& contacts, const Encounter& encounter);

  std::vector<NextEvent> events_;  // by slot
  std::vector<double> due_;        // by slot, by the glide clock; during a slice, the alarm's follows
  Calendar calendar_;
  ReadAhead readAhead_;
  Cluster cluster_;
  Handover handover_;
  std::vector<Slot> dueSoon_;
  std::size_t eventCount_ = 0;  // in the last slice
};

}  // namespace carom
