#include "core/impacts/impact_solver.hpp"

#include <algorithm>

#include <carom/bounce.hpp>

namespace carom {
namespace {

/// Guided balls have new paths in each slice. It is enough if either they or the flying balls look out for
/// the others, so the fewer do.
bool flyersLook(const State& state) { return state.count(Mode::Contact) > state.count(Mode::Exact); }

}  // namespace

// The phases of a slice stay out of line: merged into one function, they would run short of registers.

Moment ImpactSolver::advance(State& state, const Moment& end, const Stop& stop) {
  const Moment reached = state.count(Mode::Exact) > 0 ? runEvents(state, end, stop) : end;
  if (state.count(Mode::Exact) == 0) state.replanAll = true;  // no agenda is being kept up
  state.replan.clear();
  state.now = {};
  moveAll(state, reached);
  state.grid.endDrift();
  handover_.endSlice(state);
  return reached;
}

[[gnu::noinline]] Moment ImpactSolver::runEvents(State& state, const Moment& end, const Stop& stop) {
  const double drag = state.settings.drag;
  double horizon = drag > 0 ? dragHorizon / drag : never;
  // Flying balls that must look again in the next slice need see only just past this one.
  if (flyersLook(state)) horizon = std::min(horizon, end.glide + longestSlice / 1024);
  state.slice = {end.glide, horizon, !state.accelerates()};
  fillCalendar(state);
  readAhead_.start(state);
  handover_.beginSlice(state);
  for (Slot slot; (slot = calendar_.earliest(state.due)) != Calendar::nobody;) {
    const double time = state.due[slot];
    if (time > end.glide) break;
    ++events_;
    readAhead_.keepUp(state, calendar_);
    state.now = momentAt(time, state.settings.drag);
    const NextEvent& agenda = state.nextEvents[slot];
    const Partner partner = agenda.partner;
    const bool calledOff = partner.isBall() && state.versions[partner.index()] != agenda.partnerVersion;
    if (handover_.isSliding(state, slot) && state.details[slot].slideEnd <= time) {
      state.fly(slot);
    } else if (!calledOff && partner != Partner{}) {
      meet(state, slot, partner);
    } else if (calledOff && agenda.recheckDelay > 0) {
      schedule(state, slot, {.time = time + agenda.recheckDelay, .clear = time + agenda.recheckDelay});
    } else {
      plan(state, slot);
    }
    if (!state.replan.empty()) planChanged(state);
    if (stop.reached(state)) return state.now;
  }
  return end;
}

[[gnu::noinline]] void ImpactSolver::fillCalendar(State& state) {
  if (state.count(Mode::Contact) > 0 || state.replanAll) {
    const Mode looking = state.replanAll || flyersLook(state) ? Mode::Exact : Mode::Contact;
    if (state.replanAll) state.replan.clear();
    for (Slot slot = 0; slot < state.slots(); ++slot) {
      const Mode mode = state.modes[slot];
      if (mode == Mode::Contact || state.replanAll) {
        ++state.versions[slot];
        state.due[slot] = never;
      }
      if (mode == looking) state.replan.push_back(slot);
    }
    state.replanAll = false;
  }
  for (const Slot slot : state.replan) state.due[slot] = never;

  const Slot slots = state.slots();
  const double end = state.slice.end;
  dueSoon_.resize(slots + 1);
  std::size_t count = 0;
  for (Slot slot = 0; slot < slots; ++slot) {
    dueSoon_[count] = slot;
    count += state.due[slot] <= end;
  }
  calendar_.start(slots, end, std::min<std::size_t>(std::max(count, events_), 2 * slots));
  events_ = 0;
  for (const Slot slot : std::span(dueSoon_).first(count)) calendar_.move(slot, state.due[slot]);
  planChanged(state);
}

void ImpactSolver::plan(State& state, Slot slot) { schedule(state, slot, predict(state, slot)); }

[[gnu::noinline]] void ImpactSolver::planChanged(State& state) {
  for (const Slot slot : state.replan) {
    if (state.modes[slot] != Mode::Gone) plan(state, slot);
  }
  state.replan.clear();
}

void ImpactSolver::schedule(State& state, Slot slot, const Prediction& forecast) {
  auto [time, clear, partner, touchesOthers] = forecast;
  if (handover_.isSliding(state, slot) && state.details[slot].slideEnd < time) {
    time = clear = std::max(state.details[slot].slideEnd, state.now.glide);
    partner = {};
  }
  NextEvent& agenda = state.nextEvents[slot];
  agenda.partner = partner;
  agenda.partnerVersion = state.versions[partner.ballOr(slot)];
  agenda.recheckDelay = static_cast<float>((clear - time) * (1 - 1e-6));  // never rounded up
  state.due[slot] = time;
  calendar_.move(slot, time);
}

/// Nearly every impact is between two things that touch nothing else. The forecasts that follow it would show
/// a third for free, so it is quickest to assume that there is none, and to take the impact back if there is.
template <bool pair>
[[gnu::always_inline]] inline bool ImpactSolver::bounceAlone(State& state, const Encounter& encounter) {
  const Touch& touch = encounter.touch;
  const Slot a = touch.ball, b = pair ? touch.other.index() : a;
  if (!isImpact(state, encounter)) return false;
  const double impulse = bounceImpulse(encounter.velocityA, encounter.velocityB, encounter.inverseMassA,
                                       encounter.inverseMassB, touch.normal, encounter.restitution);
  if (state.wraps()) {
    state.wrapAround(a);
    state.wrapAround(b);
  }
  Path &pathA = state.bodies[a], &pathB = state.bodies[b];
  const Path oldA = pathA, oldB = pathB;
  kick(pathA, touch.normal * (-impulse * encounter.inverseMassA), state.now);
  if (pair) kick(pathB, touch.normal * (impulse * encounter.inverseMassB), state.now);
  ++state.versions[a];
  ++state.versions[b];

  const Prediction nextA = predict(state, a, touch.other);
  const Prediction nextB = pair ? predict(state, b, Partner::ball(a)) : Prediction{};
  if (nextA.touchesOthers || nextB.touchesOthers) {
    pathA = oldA;
    pathB = oldB;
    return false;
  }
  schedule(state, a, nextA);
  if (pair) schedule(state, b, nextB);
  recordImpact(state, encounter, impulse);
  handover_.strain(state, encounter);
  if (!pair || !state.slice.straight) handover_.settle(state, touch, encounter.restitution);
  return true;
}

[[gnu::noinline]] void ImpactSolver::meet(State& state, Slot slot, Partner partner) {
  const auto isFree = [&](Slot ball) {
    return state.modes[ball] == Mode::Exact && !handover_.isSliding(state, ball);
  };
  const bool pair = partner.isBall() && isFree(slot) && isFree(partner.index());
  if (pair && bounceAlone<true>(state, encounterInFlight(state, slot, partner.index()))) return;

  const bool flying = state.modes[slot] == Mode::Exact;
  const Touch touch =
      flying ? touchBetween(state, slot, partner) : touchBetween(state, partner.index(), Partner::ball(slot));
  const bool single = state.isStatic(touch.other) && isFree(touch.ball);
  if (!single || !bounceAlone<false>(state, encounterAt(state, touch)))
    cluster_.resolve(state, handover_, touch);
  if (state.modes[slot] == Mode::Fixed) state.replan.push_back(slot);
}

[[gnu::noinline]] void ImpactSolver::moveAll(State& state, const Moment moment) {
  state.work += 1 + state.slots() / 32;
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
  for (double& due : state.due) due = (due - moment.glide) * rescale;

  if (state.wraps()) {
    for (Slot slot = 0; slot < state.slots(); ++slot) {
      const Vec2 position = state.bodies[slot].position;
      if (state.inside({position}) != position) state.moveTo(slot, position);
    }
  }
  if (state.settings.drag > 0) {
    // Drag alone never quite stops a ball, so stop it when it has only a thousandth of its radius left to go.
    for (Slot slot = 0; slot < state.slots(); ++slot) {
      Body& body = state.bodies[slot];
      const double speedSquared = lengthSquared(body.velocity),
                   least = 1e-3 * body.radius * state.settings.drag;
      if (speedSquared >= least * least || body.velocity == Vec2{}) continue;
      if (state.modes[slot] != Mode::Exact || state.accelerationOf(slot) != Vec2{}) continue;
      body.velocity = {};
      state.pathChanged(slot);
    }
  }
}

}  // namespace carom
