// Small sums about places and balls that the whole sandbox needs.
#pragma once

#include <algorithm>
#include <cmath>

#include <carom/world.hpp>

namespace carom::sandbox {

constexpr Vec2 mix(Vec2 from, Vec2 to, double share) { return from + (to - from) * share; }
constexpr Vec2 middle(const Box& box) { return mix(box.min, box.max, 0.5); }
constexpr double shortSide(const Box& box) { return std::min(box.max.x - box.min.x, box.max.y - box.min.y); }
constexpr bool holds(const Box& box, Vec2 point) { return intersects(box, {point, point}); }
/// The part that two boxes share. If there is none, it holds no point.
constexpr Box common(const Box& a, const Box& b) {
  return {boxAround(a.min, b.min).max, boxAround(a.max, b.max).min};
}
constexpr Box boxOf(const Bounds& bounds) { return {{0, 0}, {bounds.width, bounds.height}}; }

/// The side of a square with the area of the bounds.
inline double extent(const Bounds& bounds) { return std::sqrt(bounds.width * bounds.height); }

/// The shortest way from one point to another, which may cross a wrapping edge.
inline Vec2 offsetBetween(const Bounds& bounds, Vec2 from, Vec2 to) {
  const Vec2 offset = to - from;
  if (bounds.edges != Edges::Wrap) return offset;
  return offset - Vec2{bounds.width * std::rint(offset.x / bounds.width),
                       bounds.height * std::rint(offset.y / bounds.height)};
}

/// The nearest position or velocity that a world accepts.
constexpr Vec2 withinLimits(Vec2 vector) { return nearestInBox(grown({}, limits::maxLength), vector); }

/// How many steps a search of the future may take: half a minute's worth, or fewer in a large world.
inline std::size_t lookAhead(const World& world) {
  return std::clamp<std::size_t>(1'000'000 / (world.ballCount() + 1), 10, 1800);
}

/// Whether a hand may move it. In an open world, a ball can fly beyond where edits are accepted.
inline bool canMove(const World& world, BallId id) {
  if (!world.hasBall(id)) return false;
  const Ball ball = world.ball(id);
  return !ball.fixed && withinLimits(ball.position) == ball.position &&
         withinLimits(ball.velocity) == ball.velocity;
}

}  // namespace carom::sandbox
