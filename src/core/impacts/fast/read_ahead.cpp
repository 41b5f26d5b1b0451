#include "core/impacts/fast/read_ahead.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace carom {

[[gnu::noinline]] void ReadAhead::read(const Calendar& calendar, const Arrays& arrays) {
  constexpr std::uint32_t pages = 256;
  std::array<Slot, pages> slots{};
  page_ = calendar.openPage() + pages;

  const std::span<Slot> soon = calendar.peek(slots);
  const auto last = static_cast<Slot>(arrays.bodies.size() - 1);  // the calendar's alarm is no ball
  std::uint64_t sum = 0;
  const auto read = [&](Slot slot) {
    sum += std::bit_cast<std::uint64_t>(arrays.bodies[slot].radius + arrays.due[slot] +
                                        arrays.histories[slot].lastImpact);
    return arrays.events[slot].partner.ballOr(slot);
  };
  for (Slot& slot : soon) slot = read(std::min(slot, last));
  for (const Slot partner : soon) sum += read(partner);
  sum_ = sum;
}

}  // namespace carom
