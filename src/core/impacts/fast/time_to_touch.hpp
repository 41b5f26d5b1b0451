// The engine's innermost loop: how soon does a ball meet each of its neighbours?
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>

#include "core/geometry/lanes.hpp"
#include "core/model/body.hpp"

namespace carom {

/// A ball at a moment.
struct Viewpoint {
  Path self;
  double radius = 0;
  Vec2 position;
  Moment now;
  double falling = 0;  ///< what the time that it looks ahead adds to Moment::fall
};

/// As good as 0, but safe to divide by.
inline constexpr double tiny = 0x1p-400;
/// The urgency of a meeting that may be at once.
inline constexpr double pressing = 0x1p100;

/// Solves timeToTouch for two neighbours at a time, with no branch, and calls `note(i, urgency)` for those at
/// i and i + 1. An urgency is 1 / the time until they meet. If they never do, it is NaN or not above 0, and
/// so needs no test of its own. An odd one out is paired with what follows the list, which must be the ball.
///
/// Paths are taken as straight. If they may be `curving`, each neighbour is grown by as far as they can bend,
/// so that no meeting is put too late.
///
/// Returns how many of the neighbours touch the ball, by a little more than touchingGap.
template <bool curving, class Note>
[[gnu::always_inline]] inline std::uint32_t urgenciesOf(const Viewpoint& viewpoint, const Body* bodies,
                                                        std::span<const Slot> near, Note note) {
  using Lanes = DoubleLanes;
  const Lanes position = lanesOf(viewpoint.self.position), velocity = lanesOf(viewpoint.self.velocity);
  const Lanes now(viewpoint.now.glide), radius(viewpoint.radius);
  const Lanes farOut = xsimd::abs(lanesOf(viewpoint.position)) / radius;
  const Lanes slack = 1e-8 + 1e-12 * (farOut + swapped(farOut));
  WordLanes touches(0);
  for (std::size_t i = 0; i < near.size(); i += 2) {
    const Body &first = bodies[near[i]], &second = bodies[near.data()[i + 1]];
    const Lanes v0 = velocity - lanesOf(first.velocity), v1 = velocity - lanesOf(second.velocity);
    const Lanes p0 = position - lanesOf(first.position), p1 = position - lanesOf(second.position);
    const Lanes vx = xsimd::zip_lo(v0, v1), vy = xsimd::zip_hi(v0, v1);
    Lanes x = xsimd::zip_lo(p0, p1) + vx * now, y = xsimd::zip_hi(p0, p1) + vy * now;
    const Lanes reach = Lanes(first.radius, second.radius) + radius;
    Lanes bend(0.0);
    if constexpr (curving) {
      const Lanes acceleration = lanesOf(viewpoint.self.acceleration);
      const Lanes a0 = acceleration - lanesOf(first.acceleration),
                  a1 = acceleration - lanesOf(second.acceleration);
      const Lanes ax = xsimd::zip_lo(a0, a1), ay = xsimd::zip_hi(a0, a1);
      x += ax * viewpoint.now.fall;
      y += ay * viewpoint.now.fall;
      bend = (xsimd::abs(ax) + xsimd::abs(ay)) * viewpoint.falling;
    }
    const Lanes a = vx * vx + vy * vy, b = x * vx + y * vy;
    Lanes c = x * x + y * y - reach * reach;
    const auto touching = c <= reach * reach * slack;
    touches -= wordsOf(xsimd::bitwise_cast(touching));  // true is all ones, or -1
    if constexpr (curving) c -= bend * (2 * reach + bend);
    c = larger(c, Lanes(tiny));
    const Lanes inverse = 1.0 / c;  // first, so that it need not wait for the root
    const Lanes urgency = (xsimd::sqrt(b * b - a * c) - b) * inverse;
    note(i, curving ? xsimd::select((touching | (c == tiny)) & (bend > 0.0), Lanes(pressing), urgency)
                    : urgency);
  }
  const auto [low, high] = wholeOf(xsimd::bitwise_cast<double>(touches));
  return low + high - near.size() % 2;
}

/// Calls `visit(slot)` for each neighbour that the ball may meet by `until`. Returns how many touch it. An
/// `image` of the ball, across a wrapping edge, does not touch the ball itself at the end of the list.
template <class Visit>
[[gnu::always_inline]] inline std::uint32_t forEachOnCourse(const Viewpoint& viewpoint, double until,
                                                            const Body* bodies, std::span<const Slot> near,
                                                            bool image, bool curving, Visit visit) {
  constexpr std::size_t bits = 32;
  const double least = std::min((1 - 1e-9) / (until - viewpoint.now.glide), pressing);
  std::uint32_t touches = image ? near.size() % 2 : 0;
  for (std::size_t first = 0; first < near.size(); first += bits) {
    const std::span<const Slot> some = near.subspan(first, std::min(bits, near.size() - first));
    std::uint32_t onCourse = 0;
    const auto note = [&](std::size_t i, DoubleLanes urgency) {
      onCourse |= static_cast<std::uint32_t>((urgency >= least).mask()) << i;
    };
    touches += curving ? urgenciesOf<true>(viewpoint, bodies, some, note)
                       : urgenciesOf<false>(viewpoint, bodies, some, note);
    for (; onCourse != 0; onCourse &= onCourse - 1) visit(some[std::countr_zero(onCourse)]);
  }
  return touches;
}

}  // namespace carom
