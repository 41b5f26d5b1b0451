// Do two round things collide? The same code serves circles and spheres.
#pragma once

#include <algorithm>

#include <carom/vec.hpp>

namespace carom {

template <class Vec>
struct Round {
  Vec centre;
  double radius = 0;
};
using Circle = Round<Vec2>;
using Sphere = Round<Vec3>;

enum class Overlap { Apart, Touching, Overlapping };

/// Squaring keeps the order of two lengths, so no square root is needed.
template <class Vec>
constexpr Overlap overlap(const Round<Vec>& round, const Vec& point) {
  const double distanceSquared = lengthSquared(point - round.centre);
  const double radiusSquared = round.radius * round.radius;
  if (distanceSquared > radiusSquared) return Overlap::Apart;
  return distanceSquared < radiusSquared ? Overlap::Overlapping : Overlap::Touching;
}

/// Growing one by the other's radius shrinks the other to a point.
template <class Vec>
constexpr Overlap overlap(const Round<Vec>& a, const Round<Vec>& b) {
  const Round<Vec> grown{a.centre, a.radius + b.radius};
  return overlap(grown, b.centre);
}

/// The yes/no form, against a point or another round. Touching counts.
template <class Vec, class Other>
constexpr bool collides(const Round<Vec>& round, const Other& other) {
  return overlap(round, other) != Overlap::Apart;
}

/// The unit vector along `offset`. Two balls with one centre have no such line, so they part along x.
inline Vec2 direction(Vec2 offset) {
  const double distance = length(offset);
  return distance > 0 ? offset / distance : Vec2{1, 0};
}

/// The move that takes `b` half-way out of an overlap with `a`, which makes the opposite move.
inline Vec2 halfSeparation(const Circle& a, const Circle& b) {
  const Vec2 offset = b.centre - a.centre;
  const double depth = a.radius + b.radius - length(offset);
  return direction(offset) * (depth / 2);
}

/// The point of the segment that is nearest to `point`. A ball meets a wall as it would a circle there.
constexpr Vec2 nearestOnSegment(Vec2 from, Vec2 to, Vec2 point) {
  const Vec2 along = to - from;
  if (lengthSquared(along) == 0) return from;
  const double fraction = dot(point - from, along) / lengthSquared(along);
  return from + along * std::clamp(fraction, 0.0, 1.0);
}

/// A rectangle with sides along the axes.
struct Box {
  Vec2 min;
  Vec2 max;
};

/// The smallest box that holds both points.
constexpr Box boxAround(Vec2 a, Vec2 b) {
  return {{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
}

constexpr Box merged(const Box& a, const Box& b) {
  return {boxAround(a.min, b.min).min, boxAround(a.max, b.max).max};
}

constexpr Box grown(const Box& box, double margin) {
  return {box.min - Vec2{margin, margin}, box.max + Vec2{margin, margin}};
}

constexpr bool intersects(const Box& a, const Box& b) {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

/// The point of the box that is nearest to `point`.
constexpr Vec2 nearestInBox(const Box& box, Vec2 point) {
  return {std::clamp(point.x, box.min.x, box.max.x), std::clamp(point.y, box.min.y, box.max.y)};
}

}  // namespace carom
