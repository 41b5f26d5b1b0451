// Vector arithmetic that gives the same bits on every instruction set.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include <xsimd/xsimd.hpp>

namespace carom {

using FloatLanes = xsimd::make_sized_batch_t<float, 4>;
using DoubleLanes = xsimd::make_sized_batch_t<double, 2>;

/// The instruction sets' own max differ over signed zeros.
template <class Lanes>
Lanes larger(Lanes a, Lanes b) {
  return xsimd::select(a < b, b, a);
}

inline FloatLanes positivePart(FloatLanes a) {
  return xsimd::bitwise_andnot(a, xsimd::bitwise_cast<float>(xsimd::bitwise_cast<std::int32_t>(a) >> 31));
}

}  // namespace carom
