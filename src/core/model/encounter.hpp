// One impact: whether it is a real one, what it does, and its record. Both solvers use this.
#pragma once

#include <carom/bounce.hpp>

#include "core/geometry/time_of_impact.hpp"
#include "core/model/touch.hpp"

namespace carom {

/// The two sides of an impact, as they are just before it. What is fixed or held has no inverse mass: it goes
/// on at its own velocity whatever it hits.
struct Encounter {
  Touch touch;
  Vec2 velocityA, velocityB;
  double inverseMassA = 0, inverseMassB = 0;
  double restitution = 0;

  [[nodiscard]] double approach() const { return dot(velocityA - velocityB, touch.normal); }
  /// If it is the only impact that either has.
  [[nodiscard]] double parting() const { return restitution * approach(); }
  [[nodiscard]] double impulse() const {
    return bounceImpulse(velocityA, velocityB, inverseMassA, inverseMassB, touch.normal, restitution);
  }
};

[[gnu::always_inline]] inline Encounter encounterAt(const State& state, const Touch& touch) {
  const auto inverseMassOf = [&](Slot slot) {
    return state.modes[slot] == Mode::Contact && state.details[slot].held ? 0
                                                                          : state.bodies[slot].inverseMass;
  };
  Encounter encounter{touch, state.velocityOf(touch.ball), {}, inverseMassOf(touch.ball)};
  const std::uint32_t other = touch.other.index();
  double restitution = state.settings.restitution;
  if (touch.other.isBall()) {
    encounter.velocityB = state.velocityOf(other);
    encounter.inverseMassB = inverseMassOf(other);
    restitution = state.restitutionOf(other);
  } else if (touch.other.isWall()) {
    restitution = state.walls[other].restitution.value_or(restitution);
  }
  encounter.restitution = std::min(state.restitutionOf(touch.ball), restitution);
  return encounter;
}

/// m/s^2 at which the gap closes, as the two move now.
inline double pressOf(const State& state, const Encounter& encounter) {
  const Touch& touch = encounter.touch;
  Vec2 acceleration = state.bodies[touch.ball].acceleration;
  if (touch.other.isBall()) acceleration -= state.bodies[touch.other.index()].acceleration;
  return pressOn(touch, encounter.velocityA - encounter.velocityB, acceleration);
}

/// m/s: an approach this slow is rounding, between things with these velocities.
inline double negligibleApproach(Vec2 velocityA, Vec2 velocityB, double reach) {
  return 10 * tuning::rounding * (sizeOf(velocityA) + sizeOf(velocityB)) + tuning::cancellation * reach;
}

/// m: the height of a bounce too low to keep, at restitution 1. Rounding can hide no higher one.
inline double leastElasticHop(const State& state, const Touch& touch) {
  const double radius = smallerRadius(state, touch);
  return tuning::leastElasticHop * radius +
         4 * tuning::grazeDepth * roundingAt(state.positionOf(touch.ball), radius);
}

/// Whether it is a real hit: not rounding, not a graze, and not a ball that was only resting there.
[[gnu::always_inline]] inline bool isImpact(const State& state, const Encounter& encounter) {
  const Touch& touch = encounter.touch;
  const double radius = state.bodies[touch.ball].radius;
  const double approach = encounter.approach(), press = pressOf(state, encounter);
  if (approach <= negligibleApproach(encounter.velocityA, encounter.velocityB, radius)) return false;
  if (press > 0) return approach * approach > 2 * press * leastElasticHop(state, touch);
  // Half the rounding that a prediction allows, so that whatever it calls a hit is one.
  return !grazes(approach, press, roundingAt(state.positionOf(touch.ball), radius) / 2);
}

/// Changes both velocities.
void applyImpulse(State& state, const Encounter& encounter, double impulse);
/// The rare part of recordImpact: what comes from outside, and the log.
void reportImpact(State& state, const Encounter& before, double impulse);

/// Counts, books and logs an impact whose impulse has been applied, so that they now part at this speed.
[[gnu::always_inline]] inline void recordImpact(State& state, const Encounter& before, double impulse,
                                                double parting) {
  ++state.collisions;
  (state.isStatic(before.touch.other) ? state.ledger.wallLoss : state.ledger.ballLoss) +=
      impulse * (before.approach() - parting) / 2;
  if (state.log.capacity() > 0 || before.inverseMassA == 0 || before.inverseMassB == 0)
    reportImpact(state, before, impulse);
}

}  // namespace carom
