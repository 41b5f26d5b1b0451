// How far a ball is from each kind of surface. A new shape needs one more `clearanceOf`.
#pragma once

#include <array>
#include <cmath>

#include <carom/definitions.hpp>
#include <carom/geometry.hpp>
#include <carom/reports.hpp>

#include "core/tuning.hpp"

namespace carom {

struct Clearance {
  double gap = 0;        ///< m from the ball's rim; below 0 when they overlap
  Vec2 normal;           ///< unit, towards the surface
  double curvature = 0;  ///< 1/m, of the path that the ball's centre would slide on; 0 if that is straight
};

inline Clearance clearanceOf(const Circle& ball, const Circle& other) {
  const Vec2 offset = other.centre - ball.centre;
  const double reach = ball.radius + other.radius;
  return {length(offset) - reach, direction(offset), 1 / reach};
}

inline Clearance clearanceOf(const Circle& ball, const Wall& wall) {
  const Vec2 along = wall.to - wall.from;
  const double reached = dot(ball.centre - wall.from, along);
  if (reached <= 0 || reached >= lengthSquared(along)) {
    return clearanceOf(ball, Circle{reached <= 0 ? wall.from : wall.to, wall.radius});
  }
  // Beside the wall, its own direction gives a truer normal than two nearby points would.
  const Vec2 left = perpendicular(direction(along));
  const double height = dot(ball.centre - wall.from, left);
  return {std::abs(height) - (ball.radius + wall.radius), height >= 0 ? -left : left};
}

inline constexpr std::array allEdges{Edge::Left, Edge::Right, Edge::Bottom, Edge::Top};

constexpr Clearance clearanceOf(const Circle& ball, Edge edge, const Bounds& bounds) {
  if (edge == Edge::Left) return {ball.centre.x - ball.radius, {-1, 0}};
  if (edge == Edge::Right) return {bounds.width - ball.radius - ball.centre.x, {1, 0}};
  if (edge == Edge::Bottom) return {ball.centre.y - ball.radius, {0, -1}};
  return {bounds.height - ball.radius - ball.centre.y, {0, 1}};
}

/// m/s^2 at which a gap closes, for a ball with this velocity and acceleration as seen from the surface. A
/// curve falls away from a ball that moves along it.
constexpr double pressOn(const Clearance& surface, Vec2 velocity, Vec2 acceleration) {
  const double along = cross(surface.normal, velocity);
  return dot(acceleration, surface.normal) - along * along * surface.curvature;
}

constexpr Box boxOf(const Circle& circle) { return grown({circle.centre, circle.centre}, circle.radius); }
constexpr Box boxOf(const Wall& wall) { return grown(boxAround(wall.from, wall.to), wall.radius); }

/// |x| + |y|: a length, near enough, with no root.
inline double sizeOf(Vec2 v) { return std::abs(v.x) + std::abs(v.y); }

/// m: what rounding can do to a gap, for a ball of this radius at this place.
inline double roundingAt(Vec2 position, double radius) {
  return tuning::rounding * (10 * radius + sizeOf(position));
}

/// m: things this close count as touching.
inline double touchingGap(Vec2 position, double reach) {
  return tuning::touchingGap * reach + tuning::grazeDepth * roundingAt(position, 0);
}

}  // namespace carom
