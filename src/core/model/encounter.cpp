#include "core/model/encounter.hpp"

#include <utility>

namespace carom {

void applyImpulse(State& state, const Encounter& encounter, double impulse) {
  const Touch& touch = encounter.touch;
  state.addVelocity(touch.ball, touch.normal * (-impulse * encounter.inverseMassA));
  if (!state.isStatic(touch.other))
    state.addVelocity(touch.other.index(), touch.normal * (impulse * encounter.inverseMassB));
}

[[gnu::noinline]] void reportImpact(State& state, const Encounter& before, double impulse) {
  const Touch& touch = before.touch;
  if (state.isStatic(touch.other)) {
    state.ledger.wallImpulse -= touch.normal * impulse;
  } else if (before.inverseMassA == 0 || before.inverseMassB == 0) {
    const bool heldA = before.inverseMassA == 0;
    const Vec2 given = touch.normal * (heldA ? impulse : -impulse);
    state.ledger.handImpulse += given;
    state.ledger.handWork += dot(given, heldA ? before.velocityA : before.velocityB);
  }
  if (state.log.capacity() == 0) return;

  Impact impact{.time = state.seconds(),
                .ball = state.ids[touch.ball],
                .other = targetOf(state, touch.other),
                .point = state.positionOf(touch.ball) + touch.normal * state.bodies[touch.ball].radius,
                .normal = touch.normal,
                .impulse = impulse,
                .restitution = before.restitution,
                .ballBefore = before.velocityA,
                .ballAfter = state.velocityOf(touch.ball),
                .otherBefore = before.velocityB,
                .otherAfter = touch.other.isBall() ? state.velocityOf(touch.other.index()) : Vec2{}};
  if (touch.other.isBall() && impact.other.id < impact.ball) {
    std::swap(impact.ball, impact.other.id);
    std::swap(impact.ballBefore, impact.otherBefore);
    std::swap(impact.ballAfter, impact.otherAfter);
    impact.normal = -impact.normal;
  }
  state.log.add(impact);
}

}  // namespace carom
