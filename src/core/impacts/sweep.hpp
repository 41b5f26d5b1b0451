// How far ahead a free ball looks: until it leaves its cell of the grid, or up to a horizon if that is
// sooner.
#pragma once

#include "core/geometry/lanes.hpp"
#include "core/model/state.hpp"

namespace carom {

/// The box that a ball's centre stays in, until a time by the glide clock.
struct Sweep {
  Box box;
  DoubleLanes until;  ///< in both lanes
};

/// s: rounding piles up in a time that is carried from slice to slice, so none is trusted for longer.
inline constexpr double longestHorizon = 4;

/// The spread keeps the balls from all looking again at once.
inline double horizonOf(const State& state, Slot slot) {
  return std::min(static_cast<int>(128 + slot % 128) * (longestHorizon / 256), state.slice.horizon);
}

inline Sweep sweepStraight(const Box& cell, Vec2 position, Vec2 velocity, double now, double horizon) {
  const DoubleLanes from = lanesOf(position), rate = lanesOf(velocity);
  const DoubleLanes room = xsimd::select(rate > 0.0, lanesOf(cell.max), lanesOf(cell.min)) - from;
  const DoubleLanes times = smaller(DoubleLanes(horizon - now), xsimd::abs(room / rate));
  const DoubleLanes ahead = smaller(times, swapped(times)), to = from + rate * ahead;
  return {{vectorOf(smaller(from, to)), vectorOf(larger(from, to))}, now + ahead};
}

inline Sweep sweepCurve(const Box& cell, Vec2 position, const Path& path, const Moment& now, double horizon,
                        double drag) {
  const DoubleLanes from = lanesOf(position), rate = lanesOf(rateAfter(path, now)), zero(0.0);
  // A ball can lie outside only the last cell of the grid's range, which goes on for ever.
  const DoubleLanes low = xsimd::select(from < lanesOf(cell.min), DoubleLanes(-never), lanesOf(cell.min));
  const DoubleLanes high = xsimd::select(from > lanesOf(cell.max), DoubleLanes(never), lanesOf(cell.max));
  // By the glide clock, drag makes an acceleration grow. Assume the worst.
  const double fade = 1 - drag * horizon, growth = 1 / (fade * fade);
  DoubleLanes times(horizon - now.glide);
  // As in timeToCover, for two sides at once. A side that the ball never reaches gives NaN.
  const auto toSides = [&](DoubleLanes room, DoubleLanes speed, DoubleLanes pull) {
    pull = larger(pull, pull * growth);
    const DoubleLanes root = xsimd::sqrt(speed * speed + 2 * pull * room);
    const DoubleLanes time =
        xsimd::select(speed > zero, 2 * room, root - speed) / xsimd::select(speed > zero, root + speed, pull);
    times = xsimd::select((speed > zero) | (pull > zero), smaller(times, time), times);
  };
  toSides(high - from, rate, lanesOf(path.acceleration));
  toSides(from - low, -rate, -lanesOf(path.acceleration));
  const DoubleLanes ahead = smaller(times, swapped(times)), until = now.glide + ahead;

  // The curve lies between its first tangent and its end.
  const DoubleLanes tangent = from + rate * ahead;
  const DoubleLanes end = lanesOf(positionAfter(path, momentAt(until.first(), drag)));
  const auto inCell = [&](DoubleLanes point) { return vectorOf(smaller(larger(point, low), high)); };
  return {{inCell(smaller(from, smaller(tangent, end))), inCell(larger(from, larger(tangent, end)))}, until};
}

}  // namespace carom
