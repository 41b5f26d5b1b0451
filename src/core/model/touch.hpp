// A ball and something next to it: how far apart they are, and what an impact between them does.
#pragma once

#include <vector>

#include "core/geometry/time_of_impact.hpp"
#include "core/model/state.hpp"

namespace carom {

struct Touch : Clearance {
  Slot ball = 0;
  Partner other;
};

/// m: things this close count as touching, so that impacts which rounding has parted still come together.
inline double touchingGap(Vec2 position, double reach) {
  return 1e-9 * reach + 100 * roundingAt(position, 0);
}

/// m/s: an approach this slow is rounding, not an impact.
inline double negligibleApproach(Vec2 velocityA, Vec2 velocityB, double reach) {
  const auto size = [](Vec2 v) { return std::abs(v.x) + std::abs(v.y); };
  return 1e-14 * (size(velocityA) + size(velocityB)) + 1e-12 * reach;
}

inline constexpr std::array allEdges{Edge::Left, Edge::Right, Edge::Bottom, Edge::Top};

constexpr Clearance clearanceOf(const Circle& ball, Edge edge, const Bounds& bounds) {
  if (edge == Edge::Left) return {ball.centre.x - ball.radius, {-1, 0}};
  if (edge == Edge::Right) return {bounds.width - ball.radius - ball.centre.x, {1, 0}};
  if (edge == Edge::Bottom) return {ball.centre.y - ball.radius, {0, -1}};
  return {bounds.height - ball.radius - ball.centre.y, {0, 1}};
}

Touch touchBetween(const State& state, Slot ball, Partner other);
/// Appends the walls and solid edges that touch the ball, or come within `margin` of it.
void findWallTouches(const State& state, Slot ball, double margin, std::vector<Touch>& touches);
/// The same, and the fixed balls that it can hit there, with some further off.
void findSupports(const State& state, Slot ball, double margin, std::vector<Touch>& touches);
/// Appends the balls that touch it. `patience` is one of Grid's.
void findBallTouches(const State& state, Slot ball, std::uint32_t patience, std::vector<Touch>& touches);

Target targetOf(const State& state, Partner partner);

/// The two sides of an impact, as they are just before it.
struct Encounter {
  Touch touch;
  Vec2 velocityA, velocityB;
  double inverseMassA = 0, inverseMassB = 0;  ///< 0 for what is fixed or held
  double restitution = 0;

  [[nodiscard]] double approach() const { return dot(velocityA - velocityB, touch.normal); }
  /// The same, for an event that turned out to need no impulse.
  [[nodiscard]] Encounter stilled() const { return {touch, {}, {}, inverseMassA, inverseMassB, restitution}; }
};

Encounter encounterAt(const State& state, const Touch& touch);
/// The same for two flying balls, which is most of a gas's work.
inline Encounter encounterInFlight(const State& state, Slot a, Slot b) {
  const Body &first = state.bodies[a], &second = state.bodies[b];
  const Vec2 offset = state.shortest(positionAfter(second, state.now) - positionAfter(first, state.now));
  return {{clearanceOf({{}, first.radius}, Circle{offset, second.radius}), a, Partner::ball(b)},
          velocityAfter(first, state.now),
          velocityAfter(second, state.now),
          first.inverseMass,
          second.inverseMass,
          std::min(state.nextEvents[a].restitution, state.nextEvents[b].restitution)};
}

/// Whether they meet faster than rounding explains, or than a ball sinks that was only resting there.
[[gnu::always_inline]] inline bool isImpact(const State& state, const Encounter& encounter) {
  const Touch& touch = encounter.touch;
  const Body& body = state.bodies[touch.ball];
  const double approach = encounter.approach();
  if (approach <= negligibleApproach(encounter.velocityA, encounter.velocityB, body.radius)) return false;
  if (state.slice.straight) return true;
  const Body other = touch.other.isBall() ? state.bodies[touch.other.index()] : Body{};
  const double press = dot(body.acceleration - other.acceleration, touch.normal);
  return press <= 0 ||
         approach * approach >
             8 * press * sinkage * roundingAt(state.positionOf(touch.ball), body.radius + other.radius);
}

/// Changes both velocities.
void applyImpulse(State& state, const Encounter& encounter, double impulse);
/// The rare part of recordImpact: the work of a hand, and the log.
void reportImpact(State& state, const Encounter& before, double impulse);
/// Counts, accounts for and logs an impact whose impulse has been applied.
[[gnu::always_inline]] inline void recordImpact(State& state, const Encounter& before, double impulse) {
  ++state.collisions;
  (state.isStatic(before.touch.other) ? state.ledger.wallLoss : state.ledger.ballLoss) +=
      (1 - before.restitution) * impulse * before.approach() / 2;
  if (state.log.on() || !state.grips.empty()) reportImpact(state, before, impulse);
}

}  // namespace carom
