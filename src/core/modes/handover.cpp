#include "core/modes/handover.hpp"

#include "core/modes/transition.hpp"

namespace carom {
namespace {

/// Whether a ball that leaves a surface at `parting`, against `press`, would be back too soon to be seen.
bool hopIsNegligible(const State& state, const Encounter& encounter, double parting, double press) {
  const double height = parting * parting / (2 * press);
  if (parting <= 0 || height <= leastElasticHop(state, encounter.touch)) return true;
  return encounter.restitution < 1 && 2 * parting < press * tuning::frame &&
         height < tuning::leastHop * smallerRadius(state, encounter.touch);
}

}  // namespace

bool Handover::isTremor(const State& state, const Encounter& before, Slot slot) {
  const double lift = length(state.accelerationOf(slot)) * tuning::leastHop * state.bodies[slot].radius;
  return before.restitution == 1 && before.approach() * before.approach() < 2 * lift;
}

/// The share of the relative speed that this ball has lost for good.
double Handover::lossOf(const Encounter& before, Slot slot) {
  const double own = slot == before.touch.ball ? before.inverseMassA : before.inverseMassB;
  return (1 - before.restitution) * own / (before.inverseMassA + before.inverseMassB) +
         tuning::collapseScore / tuning::jamImpacts;
}

[[gnu::noinline]] bool Handover::addToScore(History& history, double loss, double since) {
  // Impacts that come no faster than frames do can be followed for ever.
  history.collapseScore =
      history.collapseScore / (1 + since / (tuning::collapseScore * tuning::frame)) + loss;
  return history.collapseScore > tuning::collapseScore;
}

void Handover::afterNoImpact(State& state, ContactSolver& contacts, const Touch& touch) {
  History& history = histories_[touch.ball];
  const double now = state.seconds(), since = now - std::exchange(history.lastImpact, now);
  // An island's path is its mean over a tick, so it can close on a ball that its velocity does not.
  const bool island = touch.other.isBall() && state.modes[touch.other.index()] == Mode::Contact;
  const double loss = since < tuning::sameMoment ? 1 / tuning::collapseScore : 0;
  if (addToScore(history, loss, since) || island) contacts.join(state, touch, Reason::Touched);
}

void Handover::settle(State& state, ContactSolver& contacts, const Touch& touch) {
  const Modes& modes = state.modes;
  if (!modes.isFree(touch.ball) && !modes.isFree(touch.other.ballOr(touch.ball))) return;
  const Encounter encounter = encounterAt(state, touch);
  const double press = pressOf(state, encounter);
  // What rounding leaves of a force that a surface already bears is no second force.
  if (press <=
      tuning::cancellation * (sizeOf(state.accelerationOf(touch.ball)) + smallerRadius(state, touch)))
    return;
  if (isImpact(state, encounter) || !hopIsNegligible(state, encounter, -encounter.approach(), press)) return;
  if (touch.curvature == 0 && modes[touch.ball] == Mode::Exact) return Transition::toSliding(state, touch);
  contacts.join(state, touch, Reason::Resting);
}

}  // namespace carom
