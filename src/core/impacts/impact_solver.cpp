#include "core/impacts/impact_solver.hpp"

#include <algorithm>

#include "core/impacts/fast/list_due.hpp"
#include "core/impacts/fast/predict_straight.hpp"
#include "core/model/ledger.hpp"

namespace carom {
namespace {

/// The last bits of a predicted time depend on when the prediction was made, and so, through the grid, on
/// far-off balls. Chaos would magnify that. So the time is rounded off, and found again from the paths alone.
[[gnu::always_inline]] inline void refineNow(State& state, Slot slot, Partner partner) {
  constexpr double coarsener = 0x1.8p20;  // adding it leaves whole multiples of 2^-32 s
  const Moment predicted = state.now;
  state.now = momentAt((predicted.glide + coarsener) - coarsener, state.settings.drag);
  // One step of Newton's method: for two balls on the square of their distance, which takes no root.
  double glide = state.now.glide;
  const Body& body = state.bodies[slot];
  if (partner.isBall()) {
    const Body& other = state.bodies[partner.index()];
    const Path path = body - other;
    const Vec2 offset = state.space().shortest(positionAfter(path, state.now));
    const double reach = body.radius + other.radius;
    glide -= (lengthSquared(offset) - reach * reach) / (2 * dot(offset, rateAfter(path, state.now)));
  } else {
    const Touch touch = touchBetween(state, slot, partner);
    glide += touch.gap / dot(rateAfter(body, state.now), touch.normal);
  }
  // A ball that rests or grazes has no one time to find.
  const bool found = std::abs(glide - predicted.glide) < tuning::sameMoment && glide >= 0;
  state.now = found ? momentAt(glide, state.settings.drag) : predicted;
}

}  // namespace

// The phases of a slice stay out of line: merged into one function, they would run short of registers.

[[gnu::noinline]] void ImpactSolver::run(State& state, ContactSolver& contacts, const Stop& stop) {
  const Slot alarm = state.slots();
  due_.push_back(never);
  fillCalendar(state);
  setAlarm(state, contacts);
  readAhead_.start(state.slots());
  for (;;) {
    const Slot slot = calendar_.earliest(due_);
    if (slot == Calendar::nobody || due_[slot] > state.slice.end.glide) {
      state.now = state.slice.end;
      break;
    }
    ++eventCount_;
    if (readAhead_.isDue(calendar_))
      readAhead_.read(calendar_, {state.bodies, due_, events_, handover_.histories()});
    state.now = momentAt(due_[slot], state.settings.drag);
    if (slot == alarm) {
      contacts.takeTurn(state);
    } else {
      handle(state, contacts, slot);
    }
    if (!state.changes.paths.empty() || slot == alarm) catchUp(state);
    if (contacts.rescheduled()) setAlarm(state, contacts);
    if (stop.reached(state)) break;
  }
  due_.pop_back();
}

[[gnu::noinline]] void ImpactSolver::fillCalendar(State& state) {
  const Slot slots = state.slots();
  if (!state.changes.everything) {
    for (const Slot slot : state.changes.paths) due_[slot] = never;
  }
  const double end = state.slice.end.glide;
  dueSoon_.resize(slots + 1);
  const std::size_t count = listDue(std::span(due_).first(slots), end, dueSoon_.data());
  calendar_.start(slots + 1, end, std::min<std::size_t>(std::max(count, eventCount_), 2 * slots));
  eventCount_ = 0;
  for (const Slot slot : std::span(dueSoon_).first(count)) calendar_.move(slot, due_[slot]);
  catchUp(state);
}

/// Calls off the meetings of the balls whose paths have changed, and then has them look ahead.
[[gnu::noinline]] void ImpactSolver::catchUp(State& state) {
  Changes& changes = state.changes;
  if (changes.everything) {
    changes.paths.resize(state.slots());
    for (Slot slot = 0; slot < state.slots(); ++slot) changes.paths[slot] = slot;
  }
  for (const Slot slot : changes.quietPaths) {
    ++events_[slot].version;
    if (due_[slot] != never) schedule(slot, {});
  }
  for (const Slot slot : changes.paths) ++events_[slot].version;
  for (const Slot slot : changes.paths) {
    // If everything has changed, the balls that move will see those that do not.
    const Mode mode = state.modes[slot];
    const bool looks = mode != Mode::Gone && !(changes.everything && mode > Mode::Contact);
    schedule(slot, looks ? predictQuickly(state, slot) : Prediction{});
  }
  changes.paths.clear();
  changes.quietPaths.clear();
  changes.everything = false;
}

void ImpactSolver::setAlarm(const State& state, ContactSolver& contacts) {
  due_.back() = contacts.nextTurn(state);
  calendar_.move(state.slots(), due_.back());
}

[[gnu::always_inline]] inline void ImpactSolver::schedule(Slot slot, const Prediction& prediction) {
  const auto [time, clear, partner, touchesOthers] = prediction;
  NextEvent& event = events_[slot];
  event.partner = partner;
  event.partnerVersion = events_[partner.ballOr(slot)].version;
  constexpr double neverRoundedUp = 1 - 1e-6;
  event.recheckDelay = static_cast<float>((clear - time) * neverRoundedUp);
  due_[slot] = time;
  calendar_.move(slot, time);
}

[[gnu::always_inline]] inline void ImpactSolver::handle(State& state, ContactSolver& contacts, Slot slot) {
  const NextEvent& event = events_[slot];
  const Partner partner = event.partner;
  const bool calledOff = partner.isBall() && events_[partner.index()].version != event.partnerVersion;
  if (!calledOff && partner != Partner{}) return meet(state, contacts, slot, partner);
  if (calledOff && event.recheckDelay > 0) {
    const double later = due_[slot] + event.recheckDelay;
    return schedule(slot, {.time = later, .clear = later});
  }
  schedule(slot, predictQuickly(state, slot));
}

/// Nearly every impact is between two things that touch nothing else. The predictions that follow it would
/// show a third for free, so it is quickest to assume that there is none, and to take the impact back if
/// there is. Cluster::resolve does the same job in every case.
template <bool pair>
[[gnu::always_inline]] inline bool ImpactSolver::bounceAlone(State& state, ContactSolver& contacts,
                                                             const Encounter& encounter) {
  const Touch& touch = encounter.touch;
  const Slot a = touch.ball, b = pair ? touch.other.index() : a;
  if (!isImpact(state, encounter)) return false;
  const double impulse = encounter.impulse();
  if (state.space().wraps()) {
    state.wrapAround(a);
    state.wrapAround(b);
  }
  Path &pathA = state.bodies[a], &pathB = state.bodies[b];
  const Path oldA = pathA, oldB = pathB;
  kick(pathA, touch.normal * (-impulse * encounter.inverseMassA), state.now);
  if (pair) kick(pathB, touch.normal * (impulse * encounter.inverseMassB), state.now);
  ++events_[a].version;
  ++events_[b].version;

  const Prediction nextA = predictQuickly(state, a, touch.other);
  const Prediction nextB = pair ? predictQuickly(state, b, Partner::ball(a)) : Prediction{};
  if (nextA.touchesOthers || nextB.touchesOthers) {
    pathA = oldA;
    pathB = oldB;
    return false;
  }
  schedule(a, nextA);
  if (pair) schedule(b, nextB);
  state.notePathBefore(a, oldA);
  if (pair) state.notePathBefore(b, oldB);
  recordImpact(state, encounter, impulse, encounter.parting());
  handover_.afterImpact(state, contacts, encounter);
  if (!state.slice.straight) Handover::settle(state, contacts, touch);
  return true;
}

[[gnu::noinline]] void ImpactSolver::meet(State& state, ContactSolver& contacts, Slot slot, Partner partner) {
  refineNow(state, slot, partner);
  const bool exact = state.modes[slot] == Mode::Exact;
  if (exact && partner.isBall() && state.modes[partner.index()] == Mode::Exact) {
    if (bounceAlone<true>(state, contacts, encounterAt(state, touchBetween(state, slot, partner.index()))))
      return;
  } else if (exact && state.isStatic(partner)) {
    if (bounceAlone<false>(state, contacts, encounterAt(state, touchBetween(state, slot, partner)))) return;
  }

  if (state.modes.isFree(slot)) {
    const bool second = partner.isBall() && partner.index() < slot && state.modes.isFree(partner.index());
    cluster_.resolve(
        state, contacts, handover_,
        second ? touchBetween(state, partner.index(), slot) : touchBetween(state, slot, partner));
  } else if (state.isStatic(partner)) {
    // It has joined an island since it foresaw this, and the island sees to it.
  } else if (state.modes.isFree(partner.index())) {
    cluster_.resolve(state, contacts, handover_, touchBetween(state, partner.index(), slot));
  } else {
    contacts.join(state, touchBetween(state, slot, partner), Reason::Touched);
  }
  state.pathChanged(slot);
}

[[gnu::noinline]] void ImpactSolver::moveAll(State& state) {
  const Moment moment = state.now;
  state.work += 1 + state.slots() / 32;
  bookSlice(state);
  state.now = {};
  if (state.accelerates() || moment.fade != 1) {
    for (Body& body : state.bodies) {
      const Path moved{positionAfter(body, moment), velocityAfter(body, moment)};
      body.position = moved.position;
      body.velocity = moved.velocity;
    }
  } else {
    for (Body& body : state.bodies) body.position += body.velocity * moment.glide;
  }
  const double rescale = 1 / moment.fade;
  for (double& due : due_) due = (due - moment.glide) * rescale;

  const Space space = state.space();
  for (Slot slot = 0; space.wraps() && slot < state.slots(); ++slot) {
    Body& body = state.bodies[slot];
    if (space.inside({body.position}) == body.position) continue;
    body.position = state.wrapAround(slot);
    state.pathChanged(slot);
  }
  for (Slot slot = 0; state.settings.drag > 0 && slot < state.slots(); ++slot) {
    Body& body = state.bodies[slot];
    const double least = tuning::dragStop * body.radius * state.settings.drag;
    if (lengthSquared(body.velocity) >= least * least || body.velocity == Vec2{}) continue;
    if (!state.modes.isFree(slot) || body.acceleration != Vec2{}) continue;
    state.ledger.dragLoss -= kineticGain(state, slot, body.velocity, {});
    state.ledger.dragImpulse -= body.velocity * state.details[slot].mass;
    body.velocity = {};
    state.pathChanged(slot);
  }
}

}  // namespace carom
