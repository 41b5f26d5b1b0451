#include "core/modes/transition.hpp"

#include "core/check.hpp"
#include "core/model/ledger.hpp"

namespace carom {

void Transition::change(State& state, Slot slot, Mode mode, const Path& fromNow, IslandId island) {
  Modes& modes = state.modes;
  check(isTransition(modes[slot], mode), "a change of mode is in the table");
  const Vec2 oldSupport = supportForceOn(state, slot);
  --modes.counts_[static_cast<std::size_t>(modes[slot])];
  ++modes.counts_[static_cast<std::size_t>(mode)];
  modes.modes_[slot] = mode;
  modes.islands_[slot] = island;
  modes.surfaces_[slot] = {};
  state.slips[slot] = {};
  state.setPath(slot, fromNow);
  // The end of the slice books the new support from its start.
  state.ledger.wallImpulse += (oldSupport - supportForceOn(state, slot)) * state.elapsed();
  // An island's balls get new paths before time moves on.
  if (mode != Mode::Contact) state.pathChanged(slot);
}

void Transition::toExact(State& state, Slot slot) {
  change(state, slot, Mode::Exact,
         {state.positionOf(slot), state.velocityOf(slot), state.accelerationOf(slot)});
}

void Transition::toSliding(State& state, const Touch& touch) {
  const Slot slot = touch.ball;
  const double radius = state.bodies[slot].radius;
  const Vec2 velocity = state.velocityOf(slot), acceleration = state.accelerationOf(slot);
  Vec2 along = velocity - touch.normal * dot(velocity, touch.normal);
  Vec2 pull = acceleration - touch.normal * dot(acceleration, touch.normal);
  if (sizeOf(pull) <= tuning::cancellation * sizeOf(acceleration)) pull = {};
  if (pull == Vec2{} && length(along) < tuning::stillSpeed * radius) along = {};
  const Vec2 rise = touch.normal * (touch.gap > -tuning::leastHop * radius ? touch.gap : 0);

  state.ledger.contactLoss -= kineticGain(state, slot, velocity, along) + liftOf(state, slot, rise);
  state.ledger.wallImpulse += (along - velocity) * state.details[slot].mass;
  change(state, slot, Mode::Sliding, {state.positionOf(slot) + rise, along, pull});
  state.modes.surfaces_[slot] = touch.other;
}

void Transition::toContact(State& state, Slot slot, IslandId island) {
  change(state, slot, Mode::Contact, {state.positionOf(slot), state.velocityOf(slot)}, island);
}

void Transition::toAsleep(State& state, Slot slot) {
  const Vec2 velocity = state.velocityOf(slot);
  state.ledger.contactLoss -= kineticGain(state, slot, velocity, {});
  state.ledger.wallImpulse -= velocity * state.details[slot].mass;
  change(state, slot, Mode::Asleep, {state.positionOf(slot)}, state.modes.islandOf(slot));
}

void Transition::toFixed(State& state, Slot slot) {
  change(state, slot, Mode::Fixed, {state.positionOf(slot)});
}

void Transition::toGone(State& state, Slot slot) { change(state, slot, Mode::Gone, {}); }

void Transition::leaveWall(State& state, std::uint32_t index, bool removed) {
  for (Slot slot = 0; state.modes.count(Mode::Sliding) > 0 && slot < state.slots(); ++slot) {
    Partner& surface = state.modes.surfaces_[slot];
    if (surface == Partner::wall(index)) toExact(state, slot);
    if (removed && surface.isWall() && surface.index() > index) surface = Partner::wall(surface.index() - 1);
  }
}

}  // namespace carom
