// A ball and something next to it: how far apart they are, and what an impact between them does.
#pragma once

#include <vector>

#include "core/meeting.hpp"
#include "core/state.hpp"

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
/// Appends the balls that touch it. `patience` is as for Grid::collect.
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
/// Whether they meet faster than rounding explains, or than a ball sinks that was only resting there.
bool isImpact(const State& state, const Encounter& encounter);
/// Changes both velocities.
void applyImpulse(State& state, const Encounter& encounter, double impulse);
/// Counts, accounts for and logs an impact whose impulse has been applied.
void recordImpact(State& state, const Encounter& before, double impulse);

}  // namespace carom
