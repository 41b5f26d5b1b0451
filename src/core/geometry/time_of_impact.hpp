// When will a ball meet something?
#pragma once

#include <algorithm>
#include <cmath>

#include "core/geometry/flight.hpp"

namespace carom {

/// When two balls' centres first come `reach` apart, given the offset and velocity of one from the other.
/// It is the earlier root of |offset + velocity * t|^2 = reach^2.
inline double timeToTouch(Vec2 offset, Vec2 velocity, double reach) {
  const double a = lengthSquared(velocity);
  const double b = dot(offset, velocity);
  const double c = lengthSquared(offset) - reach * reach;
  if (b >= 0) return never;  // parting
  if (c <= 0) return 0;      // touching already
  const double discriminant = b * b - a * c;
  if (discriminant <= 0) return never;  // they pass by
  return c / (std::sqrt(discriminant) - b);
}

/// When speed * t + acceleration * t^2 / 2 first rises through `distance`, which is not negative.
inline double timeToCover(double distance, double speed, double acceleration) {
  const double discriminant = speed * speed + 2 * acceleration * distance;
  if (discriminant < 0) return never;
  if (speed > 0) return 2 * distance / (speed + std::sqrt(discriminant));
  return acceleration > 0 ? (std::sqrt(discriminant) - speed) / acceleration : never;
}

/// How far a ball's rim is from a surface.
struct Clearance {
  double gap = 0;  ///< m; below 0 when they overlap
  Vec2 normal;     ///< unit, towards the surface
};

/// What rounding can do to a gap, for a ball of this radius at this place.
inline double roundingAt(Vec2 position, double radius) {
  return 1e-14 * radius + 1e-15 * (std::abs(position.x) + std::abs(position.y));
}

/// A ball that would sink less than this many roundings into a surface does not meet it.
inline constexpr double sinkage = 100;

/// A stretch of the glide clock in which to look for a meeting.
struct Search {
  Moment from;
  double until = 0;
  double drag = 0;
  double rounding = 0;  ///< m
};

struct Meeting {
  double time = never;
  bool certain = false;  ///< otherwise nothing happens before `time`, and the search must go on from there
};

/// The first meeting with any convex surface, which `clearanceAt(position)` describes. The surface lies
/// wholly behind its nearest tangent, so the ball can safely skip ahead to that line, and look again from
/// there.
template <class ClearanceAt>
Meeting timeToSurface(const Path& path, const Search& search, ClearanceAt clearanceAt) {
  Moment moment = search.from;
  for (int skips = 0; skips < 24; ++skips) {
    const auto [gap, normal] = clearanceAt(positionAfter(path, moment));
    const double approach = dot(rateAfter(path, moment), normal);
    double press = dot(path.acceleration, normal);
    if (search.drag > 0) {
      // By the glide clock, drag makes an acceleration grow. Assume the worst.
      const double fade = press > 0 ? 1 - search.drag * search.until : moment.fade;
      press /= fade * fade;
    }

    const double distance = std::max(gap, 0.0);
    const double sinking = timeToCover(distance + sinkage * search.rounding, approach, press);
    if (moment.glide + sinking > search.until) return {};
    // A ball that only rests against the surface has not met it yet: a curve may fall away beneath it.
    const bool resting = gap <= search.rounding && approach * approach <= 2 * press * search.rounding;
    const double next = moment.glide + (resting ? sinking : timeToCover(distance, approach, press));
    if ((gap <= search.rounding && approach > 0 && !resting) || next == moment.glide)
      return {moment.glide, true};
    moment = momentAt(next, search.drag);
  }
  return {moment.glide, false};
}

}  // namespace carom
