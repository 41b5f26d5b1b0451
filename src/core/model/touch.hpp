// A ball and something next to it.
#pragma once

#include <vector>

#include "core/geometry/clearance.hpp"
#include "core/model/state.hpp"

namespace carom {

struct Touch : Clearance {
  Slot ball = 0;
  Partner other;
};

/// From any circle to where a partner is now. Both solvers meet every kind of surface through this.
inline Clearance clearanceOf(const State& state, const Circle& circle, Partner other) {
  if (other.isBall()) return clearanceOf(circle, state.circleOf(other.index()));
  if (other.isWall()) return clearanceOf(circle, state.walls[other.index()]);
  return clearanceOf(circle, static_cast<Edge>(other.index()), state.settings.bounds);
}

inline Touch touchBetween(const State& state, Slot a, Slot b) {
  const Vec2 offset = state.space().shortest(state.positionOf(b) - state.positionOf(a));
  return {clearanceOf({{}, state.bodies[a].radius}, Circle{offset, state.bodies[b].radius}), a,
          Partner::ball(b)};
}

/// In a wrapping world, with the nearest image of the partner.
Touch touchBetween(const State& state, Slot ball, Partner other);
/// Appends the walls and solid edges that touch the ball.
void findWallTouches(const State& state, Slot ball, std::vector<Touch>& touches);
/// Appends the balls that touch it, or come within `margin` of it. `patience` is one of Grid's.
void findBallTouches(const State& state, Slot ball, std::uint32_t patience, std::vector<Touch>& touches,
                     double margin = 0);
/// By partner. The order in which they were found depends on far-off things, which must change no result.
void sortTouches(std::vector<Touch>& touches);

/// m: the radius by which the touch is judged.
inline double smallerRadius(const State& state, const Touch& touch) {
  return std::min(state.bodies[touch.ball].radius, state.bodies[touch.other.ballOr(touch.ball)].radius);
}

Target targetOf(const State& state, Partner partner);

}  // namespace carom
