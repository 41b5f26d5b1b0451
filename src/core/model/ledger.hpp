// Measures what steady forces do. Impacts, islands, grips and edits book their own effects.
#pragma once

#include "core/model/state.hpp"

namespace carom {

/// J of potential energy that a move gives a ball.
inline double liftOf(const State& state, Slot slot, Vec2 move) {
  return -state.details[slot].mass * dot(state.accelerationOf(slot), move);
}

/// J of kinetic energy that a ball gains as its velocity changes.
inline double kineticGain(const State& state, Slot slot, Vec2 from, Vec2 to) {
  return state.details[slot].mass * dot(to - from, to + from) / 2;
}

/// N with which surfaces hold up a ball that slides or sleeps. An island that is awake measures its own.
Vec2 supportForceOn(const State& state, Slot slot);

/// Call at the end of a slice, before the balls are moved.
void bookSlice(State& state);
/// The same for a world in which nothing moves.
void bookRest(State& state, double seconds);

}  // namespace carom
