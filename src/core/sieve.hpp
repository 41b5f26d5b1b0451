// The engine's innermost loop: most of a ball's neighbours are plain misses, and this sifts them out.
#pragma once

#include <cstdint>
#include <span>

#include "core/body.hpp"
#include "core/lanes.hpp"

namespace carom {

/// A ball, and the stretch of the glide clock over which it looks ahead.
struct Sieve {
  Path self;
  double radius = 0;  ///< a little too large, so that rounding loses nothing
  double now = 0, ahead = 0;
  double fallen = 0, falling = 0;  ///< Moment::fall now, and what the time ahead adds to it
};

/// A bit for each neighbour.
struct Sifted {
  std::uint32_t touching = 0;
  std::uint32_t onCourse = 0;  ///< it may be met within the time ahead
};

/// Takes up to 32 neighbours, two at a time and with no branch. Paths are taken as straight; if they may be
/// `curving`, each ball is grown by as far as they can bend.
template <bool curving>
Sifted sift(const Sieve& sieve, const Body* bodies, std::span<const Slot> near) {
  using Lanes = DoubleLanes;
  const Lanes position = lanesOf(sieve.self.position), velocity = lanesOf(sieve.self.velocity), zero(0.0);
  const Lanes now(sieve.now), ahead(-2 * sieve.ahead), radius(sieve.radius);
  Sifted sifted;
  // From the end, where an odd one out is paired with the grid's padding.
  for (auto i = static_cast<std::uint32_t>(near.size() + near.size() % 2); i > 0; i -= 2) {
    const Body &first = bodies[near.data()[i - 2]], &second = bodies[near.data()[i - 1]];
    const Lanes v0 = lanesOf(first.velocity) - velocity, v1 = lanesOf(second.velocity) - velocity;
    const Lanes p0 = lanesOf(first.position) - position, p1 = lanesOf(second.position) - position;
    const Lanes vx = xsimd::zip_lo(v0, v1), vy = xsimd::zip_hi(v0, v1);
    Lanes x = xsimd::zip_lo(p0, p1) + vx * now, y = xsimd::zip_hi(p0, p1) + vy * now;
    const Lanes reach = Lanes(first.radius, second.radius) * (1 + 4e-9) + radius;
    Lanes bend = zero;
    if constexpr (curving) {
      const Lanes acceleration = lanesOf(sieve.self.acceleration);
      const Lanes a0 = lanesOf(first.acceleration) - acceleration,
                  a1 = lanesOf(second.acceleration) - acceleration;
      const Lanes ax = xsimd::zip_lo(a0, a1), ay = xsimd::zip_hi(a0, a1);
      x += ax * sieve.fallen;
      y += ay * sieve.fallen;
      bend = (xsimd::abs(ax) + xsimd::abs(ay)) * sieve.falling;
    }
    // As in timeToTouch.
    const Lanes distanceSquared = x * x + y * y;
    const Lanes a = vx * vx + vy * vy, b = x * vx + y * vy;
    Lanes c = distanceSquared - reach * reach;
    sifted.touching = sifted.touching * 4 + static_cast<std::uint32_t>((c <= zero).mask());
    if constexpr (curving) c = distanceSquared - (reach + bend) * (reach + bend);
    auto onCourse = (b < zero) & (c <= b * ahead) & (b * b >= a * c);
    if constexpr (curving) onCourse = onCourse | ((c <= zero) & (bend > zero));
    sifted.onCourse = sifted.onCourse * 4 + static_cast<std::uint32_t>(onCourse.mask());
  }
  const auto real = static_cast<std::uint32_t>((std::uint64_t{1} << near.size()) - 1);
  return {sifted.touching & real, sifted.onCourse & real};
}

}  // namespace carom
