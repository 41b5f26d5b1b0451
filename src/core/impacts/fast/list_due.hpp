// Few balls are due in any one slice, so finding them is mostly passing over the others.
#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "core/geometry/lanes.hpp"
#include "core/model/body.hpp"

namespace carom {

/// Writes the slots whose time is at most `end`, in order. Returns how many.
inline std::size_t listDue(std::span<const double> due, double end, Slot* out) {
  constexpr Slot atOnce = 64;
  Slot* next = out;
  Slot first = 0;
  for (; first + atOnce <= due.size(); first += atOnce) {
    std::uint64_t bits = 0;
#pragma GCC unroll 32
    for (Slot i = 0; i < atOnce; i += 2)
      bits |= (DoubleLanes::load_unaligned(&due[first + i]) <= end).mask() << i;
    for (; bits != 0; bits &= bits - 1) *next++ = first + std::countr_zero(bits);
  }
  for (; first < due.size(); ++first) {
    if (due[first] <= end) *next++ = first;
  }
  return next - out;
}

}  // namespace carom
