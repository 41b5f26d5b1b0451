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
using WordLanes = xsimd::make_sized_batch_t<std::uint64_t, 2>;

/// The compiler's own vector type, which has a `?:`.
template <class Lanes>
auto builtIn(Lanes a) {
  using Vector [[gnu::vector_size(sizeof a)]] = typename Lanes::value_type;
  return std::bit_cast<Vector>(a);
}

/// The instruction sets' own max differ over signed zeros and NaN. Written so, it is the same on all, and
/// still one instruction on most.
template <class Lanes>
Lanes larger(Lanes a, Lanes b) {
  return std::bit_cast<Lanes>(builtIn(a) < builtIn(b) ? builtIn(b) : builtIn(a));
}

template <class Lanes>
Lanes smaller(Lanes a, Lanes b) {
  return std::bit_cast<Lanes>(builtIn(b) < builtIn(a) ? builtIn(b) : builtIn(a));
}

inline DoubleLanes swapped(DoubleLanes a) {
  return xsimd::swizzle(a, xsimd::batch_constant<std::uint64_t, DoubleLanes::arch_type, 1, 0>{});
}

inline DoubleLanes lanesOf(const Vec2& v) { return DoubleLanes::load_unaligned(&v.x); }

inline Vec2 vectorOf(DoubleLanes both) {
  Vec2 v;
  both.store_unaligned(&v.x);
  return v;
}

inline WordLanes wordsOf(DoubleLanes both) { return xsimd::bitwise_cast<std::uint64_t>(both); }

/// Adding this to a number rounds it to a whole one, which the low bits of the sum then hold.
inline constexpr double rounder = 0x1.8p52;

/// The low bits of each lane.
inline std::array<std::uint32_t, 2> wholeOf(DoubleLanes rounded) {
  const auto bits = xsimd::bitwise_cast<std::uint32_t>(rounded);
  return {bits.first(), xsimd::zip_hi(bits, bits).first()};
}

inline FloatLanes positivePart(FloatLanes a) {
  return xsimd::bitwise_andnot(a, xsimd::bitwise_cast<float>(xsimd::bitwise_cast<std::int32_t>(a) >> 31));
}

}  // namespace carom
