// Events come in order of time, from all over the world. Once that outgrows the processor's caches, each
// would wait for memory to bring its ball, and then again for the partner.
#pragma once

#include <cstdint>

#include "core/impacts/calendar.hpp"
#include "core/model/state.hpp"

namespace carom {

/// Reads what the next few dozen events will need, all at once, so that those waits overlap. It changes no
/// result. The reads are real ones, because wasm has no instruction to prefetch.
class ReadAhead {
 public:
  /// Call when the calendar has been filled for a slice.
  void start(const State& state) { page_ = state.slots() > mostCached ? 0 : UINT32_MAX; }
  /// Call before each event.
  void keepUp(const State& state, const Calendar& calendar) {
    if (calendar.openPage() >= page_) read(state, calendar);
  }

 private:
  static constexpr Slot mostCached = 5'000;

  void read(const State& state, const Calendar& calendar);

  std::uint32_t page_ = 0;  // the first whose events have not been read for
  std::uint64_t sum_ = 0;   // of what was read, so that the compiler keeps the reads
};

}  // namespace carom
