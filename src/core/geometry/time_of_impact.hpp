// When will a ball meet something?
#pragma once

#include <algorithm>
#include <cmath>

#include "core/geometry/clearance.hpp"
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

/// Whether a ball that touches a curve would pass it with no more than rounding's worth of overlap.
constexpr bool grazes(double approach, double press, double rounding) {
  return approach * approach <= -2 * press * tuning::grazeDepth * rounding;
}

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
  constexpr int skipsInOneSearch = 24;
  Moment moment = search.from;
  for (int skips = 0; skips < skipsInOneSearch; ++skips) {
    const Clearance surface = clearanceAt(positionAfter(path, moment));
    const Vec2 rate = rateAfter(path, moment);
    const double approach = dot(rate, surface.normal);
    double pull = dot(path.acceleration, surface.normal);
    if (search.drag > 0) {
      // By the glide clock, drag makes an acceleration grow. Assume the worst.
      const double fade = pull > 0 ? 1 - search.drag * search.until : moment.fade;
      pull /= fade * fade;
    }

    const double distance = std::max(surface.gap, 0.0);
    const double sinking = timeToCover(distance + tuning::grazeDepth * search.rounding, approach, pull);
    if (moment.glide + sinking > search.until) return {};
    double skip = timeToCover(distance, approach, pull);
    if (surface.gap <= search.rounding) {
      const double press = pressOn(surface, rate, path.acceleration / (moment.fade * moment.fade));
      const bool rests = approach * approach <= 2 * pull * search.rounding;
      // A ball that rests against the surface meets it at once, unless a curve falls away beneath it.
      const bool passes = rests
                              ? press * tuning::frame * tuning::frame <= tuning::grazeDepth * search.rounding
                              : grazes(approach, press, search.rounding);
      if (passes && (rests || approach > 0)) skip = sinking;
      if (!passes && (rests || approach > 0)) skip = 0;
    }
    if (moment.glide + skip == moment.glide) return {moment.glide, true};
    moment = momentAt(moment.glide + skip, search.drag);
  }
  return {moment.glide, false};
}

}  // namespace carom
