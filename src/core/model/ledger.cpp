#include "core/model/ledger.hpp"

namespace carom {
namespace {

Vec2 weightOf(const State& state) {
  if (!state.weight) {
    Vec2 sum;
    for (Slot slot = 0; state.accelerates() && slot < state.slots(); ++slot) {
      if (state.bodies[slot].inverseMass > 0) sum += state.accelerationOf(slot) * state.details[slot].mass;
    }
    state.weight = sum;
  }
  return *state.weight;
}

/// What drag does to a mass along a path, from the start of the slice until now.
void bookDrag(State& state, double mass, const Path& path) {
  const Vec2 move = moveAfter(path, state.now), velocity = velocityAfter(path, state.now);
  const double gain = dot(velocity - path.velocity, velocity + path.velocity) / 2;
  state.ledger.dragLoss += mass * (dot(path.acceleration, move) - gain);
  state.ledger.dragImpulse -= move * (mass * state.settings.drag);
}

}  // namespace

void bookDragOfOldPath(State& state, Slot slot, const Path& old) {
  bookDrag(state, state.details[slot].mass, old);
  bookDrag(state, -state.details[slot].mass, state.bodies[slot]);
}

Vec2 supportForceOn(const State& state, Slot slot) {
  if (state.modes[slot] != Mode::Sliding && state.modes[slot] != Mode::Asleep) return {};
  return (state.bodies[slot].acceleration - state.accelerationOf(slot)) * state.details[slot].mass;
}

void bookSlice(State& state) {
  const double seconds = state.elapsed();
  state.ledger.gravityImpulse += weightOf(state) * seconds;
  if (state.modes.count(Mode::Sliding) + state.modes.count(Mode::Asleep) > 0) {
    Vec2 support;
    for (Slot slot = 0; slot < state.slots(); ++slot) support += supportForceOn(state, slot);
    state.ledger.wallImpulse += support * seconds;
  }
  for (Slot slot = 0; state.now.fade != 1 && slot < state.slots(); ++slot)
    bookDrag(state, state.details[slot].mass, state.bodies[slot]);
}

void bookRest(State& state, double seconds) {
  state.ledger.gravityImpulse += weightOf(state) * seconds;
  state.ledger.wallImpulse -= weightOf(state) * seconds;
}

}  // namespace carom
