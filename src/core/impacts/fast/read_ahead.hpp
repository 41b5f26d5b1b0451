// Events come in order of time, from all over the world. Once that outgrows the processor's caches, each
// would wait for memory to bring its ball, and then again for the partner.
#pragma once

#include <cstdint>
#include <span>

#include "core/impacts/calendar.hpp"
#include "core/impacts/next_event.hpp"
#include "core/modes/handover.hpp"

namespace carom {

/// Reads what the next few dozen events will need, all at once, so that those waits overlap. It changes no
/// result. The reads are real ones, because wasm has no instruction to prefetch.
class ReadAhead {
 public:
  /// All by slot.
  struct Arrays {
    std::span<const Body> bodies;
    std::span<const double> due;
    std::span<const NextEvent> events;
    std::span<const Handover::History> histories;
  };

  /// Call when the calendar has been filled for a slice.
  void start(Slot slots) { page_ = slots > mostCached ? 0 : UINT32_MAX; }
  [[nodiscard]] bool isDue(const Calendar& calendar) const { return calendar.openPage() >= page_; }
  void read(const Calendar& calendar, const Arrays& arrays);

 private:
  static constexpr Slot mostCached = 12'000;  // about 1 MB of what events read

  std::uint32_t page_ = 0;  // the first whose events have not been read for
  std::uint64_t sum_ = 0;   // of what was read, so that the compiler keeps the reads
};

}  // namespace carom
