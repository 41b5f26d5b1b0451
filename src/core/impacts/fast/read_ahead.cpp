#include "core/impacts/fast/read_ahead.hpp"

#include <array>
#include <bit>

namespace carom {

[[gnu::noinline]] void ReadAhead::read(const State& state, const Calendar& calendar) {
  constexpr std::uint32_t pages = 256;
  std::array<Slot, pages> slots{};
  page_ = calendar.openPage() + pages;

  const std::span<Slot> soon = calendar.peek(slots);
  std::uint64_t sum = 0;
  const auto read = [&](Slot slot) {
    sum += std::bit_cast<std::uint64_t>(state.bodies[slot].radius + state.due[slot]) + state.versions[slot];
    return state.nextEvents[slot].partner;
  };
  for (Slot& slot : soon) slot = read(slot).ballOr(slot);
  for (const Slot partner : soon) sum += read(partner).code();
  sum_ = sum;
}

}  // namespace carom
