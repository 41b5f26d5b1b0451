#include "core/contacts/grip.hpp"

#include <algorithm>

#include "core/broadphase/cast.hpp"

namespace carom {
namespace {

// A motor's top speed, in radii for each 1/60 s: of the held ball, and of the smallest ball in its way.
constexpr double topPace = 0.75;
constexpr double topPaceOfOthers = 2;
constexpr double leastTopPace = 0.05;
// A ball that pushes others pulls gently, so that none is squeezed out at a wild speed.
constexpr double secondsToTopSpeed = 2 * longestSlice;
constexpr double secondsToTopSpeedPushing = 0.2;
constexpr double weightsLifted = 8;  // of its own, on top of that

void skipAhead(State& state, Slot slot, Vec2 heading, double distance) {
  const Circle ball = state.circleOf(slot);
  const Cast cast{ball, heading, distance, slot, state.settings.response == Response::Detect ? 0 : ~0U};
  if (const auto hit = firstHit(state, cast)) distance = hit->distance;
  const Vec2 move = heading * distance;
  state.ledger.handWork -= state.details[slot].mass * dot(state.accelerationOf(slot), move);
  state.moveTo(slot, ball.centre + move);
}

/// Hands the balls in the way to the contact solver, to be pushed along. Returns their smallest radius, or
/// infinity if there are none.
double clearWay(State& state, Slot slot, Vec2 move) {
  const Circle ball = state.circleOf(slot);
  double smallest = never;
  if (state.settings.response == Response::Detect || length(move) < 1e-3 * ball.radius) return smallest;
  const Box swept = grown(boxAround(ball.centre, ball.centre + move), ball.radius);
  state.forBallsNear(swept, Grid::hasty, [&](std::span<const Slot> near, Vec2 shift) {
    const Vec2 from = ball.centre + shift;
    for (const Slot other : near) {
      const Circle circle = state.circleOf(other);
      const Circle passing{nearestOnSegment(from, from + move, circle.centre), ball.radius};
      if (state.modes[other] == Mode::Fixed || dot(circle.centre - from, move) <= 0 ||
          !collides(passing, circle))
        continue;
      smallest = std::min(smallest, circle.radius);
      if (state.bounces()) state.guide(other, Reason::Held);
    }
  });
  return smallest;
}

}  // namespace

void steerHeldBalls(State& state, double seconds, std::vector<Motor>& motors) {
  motors.clear();
  for (const Grip& grip : state.grips) {
    const Slot slot = *state.find(grip.id);
    const double radius = state.bodies[slot].radius;
    const Vec2 target = state.inside({grip.target, radius});
    const auto wayLeft = [&] { return state.shortest(target - state.bodies[slot].position); };
    const Vec2 heading = direction(wayLeft());

    // The motor closes half the distance in 1/60 s, so this much is left to it.
    const double motorRange = 2 * topPace * radius;
    if (length(wayLeft()) > motorRange) skipAhead(state, slot, heading, length(wayLeft()) - motorRange);

    double speed = std::min(length(wayLeft()), motorRange) / (2 * longestSlice);
    const double smallest = clearWay(state, slot, heading * (speed * seconds));
    const double topSpeed =
        std::clamp(topPaceOfOthers * smallest, leastTopPace * radius, topPace * radius) / longestSlice;
    speed = std::min(speed, topSpeed);
    const bool pushing = state.bounces() && (smallest != never || state.details[slot].loaded);
    const double acceleration = topSpeed / (pushing ? secondsToTopSpeedPushing : secondsToTopSpeed) +
                                weightsLifted * length(state.accelerationOf(slot));
    // Slow enough to stop at the grip.
    speed = std::min(speed, std::sqrt(acceleration * length(wayLeft())));
    motors.push_back({slot, heading * speed, acceleration});
  }
}

}  // namespace carom
