// Vector arithmetic that gives the same bits on every instruction set.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include <xsimd/xsimd.hpp>

#include <carom/vec.hpp>

namespace carom {

using FloatLanes = xsimd::make_sized_batch_t<float, 4>;
using DoubleLanes = xsimd::make_sized_batch_t<double, 2>;

/// The instruction sets' own max differ over signed zeros.
template <class Lanes>
Lanes larger(Lanes a, Lanes b) {
  return xsimd::select(a < b, b, a);
}

template <class Lanes>
Lanes smaller(Lanes a, Lanes b) {
  return xsimd::select(b < a, b, a);
}

inline DoubleLanes lanesOf(const Vec2& v) { return DoubleLanes::load_unaligned(&v.x); }

inline Vec2 vectorOf(DoubleLanes both) {
  Vec2 v;
  both.store_unaligned(&v.x);
  return v;
}

inline FloatLanes positivePart(FloatLanes a) {
  return xsimd::bitwise_andnot(a, xsimd::bitwise_cast<float>(xsimd::bitwise_cast<std::int32_t>(a) >> 31));
}

}  // namespace carom
