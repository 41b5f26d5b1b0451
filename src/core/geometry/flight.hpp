// Where a ball is between impacts, under a steady acceleration and drag.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include <carom/vec.hpp>

namespace carom {

inline constexpr double never = std::numeric_limits<double>::infinity();

/// How many equal parts, none longer than `longest`, make up `seconds`.
inline double partsOf(double seconds, double longest) {
  constexpr double spare = 1e-6;  // so that rounding adds no part
  return std::max(1.0, std::ceil(seconds / longest - spare));
}

/// A time, as the three factors by which it acts on every ball. Without drag they are t, t^2 / 2 and 1.
/// The engine's clock is `glide`: by that clock, drag slows no ball, so it spoils no prediction.
struct Moment {
  double glide = 0;  ///< s: distance covered for each unit of starting velocity
  double fall = 0;   ///< s^2: distance covered for each unit of acceleration
  double fade = 1;   ///< the share of the starting velocity that drag has left
};

/// A ball's motion, as it stands at moment zero.
struct Path {
  Vec2 position;
  Vec2 velocity;
  Vec2 acceleration;
};

constexpr Vec2 positionAfter(const Path& path, const Moment& moment) {
  return path.position + path.velocity * moment.glide + path.acceleration * moment.fall;
}

constexpr Vec2 velocityAfter(const Path& path, const Moment& moment) {
  return path.velocity * moment.fade + path.acceleration * moment.glide;
}

/// The change of position since moment zero.
constexpr Vec2 moveAfter(const Path& path, const Moment& moment) {
  return path.velocity * moment.glide + path.acceleration * moment.fall;
}

/// The velocity by the glide clock.
constexpr Vec2 rateAfter(const Path& path, const Moment& moment) {
  return path.velocity + path.acceleration * (moment.fade == 1 ? moment.glide : moment.glide / moment.fade);
}

/// The path that has this position and velocity at `moment`.
constexpr Path pathThrough(Vec2 position, Vec2 velocity, Vec2 acceleration, const Moment& moment) {
  const Vec2 start = (velocity - acceleration * moment.glide) * (1 / moment.fade);
  return {position - start * moment.glide - acceleration * moment.fall, start, acceleration};
}

/// Changes the velocity from `moment` on, and leaves the position at that moment as it is.
constexpr void kick(Path& path, Vec2 change, const Moment& moment) {
  const Vec2 atStart = change * (1 / moment.fade);
  path.velocity += atStart;
  path.position -= atStart * moment.glide;
}

/// The motion of `a` as seen from `b`.
constexpr Path operator-(const Path& a, const Path& b) {
  return {a.position - b.position, a.velocity - b.velocity, a.acceleration - b.acceleration};
}

/// Nothing looks further ahead than this times 1 / drag, so the series below converge quickly.
inline constexpr double dragHorizon = 0.3;

/// (1 - exp(-drag * seconds)) / drag
double glideAfter(double seconds, double drag);
/// (seconds - glide) / drag
double fallAt(double glide, double drag);

inline Moment momentAt(double glide, double drag) {
  if (drag == 0) return {glide, glide * glide / 2, 1};
  return {glide, fallAt(glide, drag), 1 - drag * glide};
}

inline Moment momentAfter(double seconds, double drag) {
  return momentAt(drag == 0 ? seconds : glideAfter(seconds, drag), drag);
}

/// s: the longest stretch that is safely within the horizon.
inline double longestFlight(double drag) { return drag > 0 ? 0.8 * dragHorizon / drag : never; }

constexpr double secondsAt(const Moment& moment, double drag) { return moment.glide + drag * moment.fall; }

}  // namespace carom
