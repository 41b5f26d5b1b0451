#include "core/impact_solver.hpp"

#include <algorithm>

#include <carom/bounce.hpp>

namespace carom {

Moment ImpactSolver::advance(State& state, const Moment& end, const Stop& stop) {
  const Moment reached = state.count(Role::Flying) > 0 ? runEvents(state, end, stop) : end;
  if (state.count(Role::Flying) == 0) state.replanAll = true;  // no agenda is being kept up
  state.replan.clear();
  state.now = {};
  moveAll(state, reached);
  state.grid.endDrift();
  handover_.endSlice(state);
  return reached;
}

Moment ImpactSolver::runEvents(State& state, const Moment& end, const Stop& stop) {
  sliceEnd_ = end.glide;

  fillCalendar(state);
  handover_.beginSlice(state, sliceEnd_);
  for (Calendar::Entry event; calendar_.take(event);) {
    if (state.due[event.slot] != event.time) continue;  // it has made other plans
    ++events_;
    state.now = momentAt(event.time, state.settings.drag);
    const Agenda& agenda = state.agendas[event.slot];
    const Partner partner = agenda.partner;
    const bool calledOff =
        partner.isBall() && state.agendas[partner.index()].version != agenda.partnerVersion;
    if (handover_.isSliding(state, event.slot) && state.details[event.slot].slideEnd <= event.time) {
      state.fly(event.slot);
      planChanged(state);
    } else if (calledOff && agenda.respite > 0) {
      const double clear = event.time + agenda.respite;
      schedule(state, event.slot, {.time = clear, .clear = clear});
    } else if (partner == Partner{} || calledOff) {
      plan(state, event.slot);
    } else {
      meet(state, event.slot, partner);
    }
    if (stop.reached(state)) return state.now;
  }
  return end;
}

void ImpactSolver::fillCalendar(State& state) {
  // Guided balls have new paths. It is enough if either they or the flying balls look out for the others.
  const std::uint32_t guided = state.count(Role::Guided);
  const bool flyersLook = guided > state.count(Role::Flying);
  if (guided > 0 || state.replanAll) {
    if (state.replanAll) state.replan.clear();
    for (Slot slot = 0; slot < state.slots(); ++slot) {
      const Role role = state.roles[slot];
      if (role == Role::Guided || state.replanAll) {
        ++state.agendas[slot].version;
        state.due[slot] = never;
      }
      const bool looks = role == Role::Flying ? flyersLook || state.replanAll
                                              : role == Role::Guided && !flyersLook && !state.replanAll;
      if (looks) state.replan.push_back(slot);
    }
    state.replanAll = false;
  }
  for (const Slot slot : state.replan) state.due[slot] = never;

  const Slot slots = state.slots();
  const double end = sliceEnd_;
  dueSoon_.resize(slots + 1);
  std::size_t count = 0;
  for (Slot slot = 0; slot < slots; ++slot) {
    dueSoon_[count] = slot;
    count += state.due[slot] <= end;
  }
  calendar_.start(sliceEnd_, std::min<std::size_t>(std::max(count, events_), 4 * state.slots()));
  events_ = 0;
  for (const Slot slot : std::span(dueSoon_).first(count)) calendar_.add(state.due[slot], slot);
  planChanged(state);
}

void ImpactSolver::plan(State& state, Slot slot) { schedule(state, slot, forecast(state, slot, sliceEnd_)); }

void ImpactSolver::planChanged(State& state) {
  for (const Slot slot : state.replan) {
    if (state.roles[slot] != Role::Gone) plan(state, slot);
  }
  state.replan.clear();
}

void ImpactSolver::schedule(State& state, Slot slot, Forecast next) {
  if (handover_.isSliding(state, slot) && state.details[slot].slideEnd < next.time) {
    const double end = std::max(state.details[slot].slideEnd, state.now.glide);
    next = {.time = end, .clear = end};
  }
  Agenda& agenda = state.agendas[slot];
  agenda.partner = next.partner;
  agenda.respite = next.clear - next.time;
  if (next.partner.isBall()) agenda.partnerVersion = state.agendas[next.partner.index()].version;
  state.due[slot] = next.time;
  if (next.time <= sliceEnd_) calendar_.add(next.time, slot);
}

void ImpactSolver::meet(State& state, Slot slot, Partner partner) {
  const bool flying = state.roles[slot] == Role::Flying;
  const Touch touch =
      flying ? touchBetween(state, slot, partner) : touchBetween(state, partner.index(), Partner::ball(slot));
  if (!bounceAlone(state, touch)) cluster_.resolve(state, handover_, touch);
  if (state.roles[slot] == Role::Fixed) state.replan.push_back(slot);
  planChanged(state);
}

/// Nearly every impact is between two things that touch nothing else. The forecasts that follow it would show
/// a third for free, so it is quickest to assume that there is none, and to take the impact back if there is.
bool ImpactSolver::bounceAlone(State& state, const Touch& touch) {
  const Slot a = touch.ball, b = touch.other.index();
  const bool pair = !state.isStatic(touch.other);
  if (pair && state.roles[b] != Role::Flying) return false;
  if (handover_.isSliding(state, a) || (pair && handover_.isSliding(state, b))) return false;
  const Encounter encounter = encounterAt(state, touch);
  if (!isImpact(state, encounter)) return false;
  const double impulse = bounceImpulse(encounter.velocityA, encounter.velocityB, encounter.inverseMassA,
                                       encounter.inverseMassB, touch.normal, encounter.restitution);
  if (state.wraps()) {
    state.wrapAround(a);
    if (pair) state.wrapAround(b);
  }
  const Path pathA = state.bodies[a], pathB = pair ? state.bodies[b] : Path{};
  applyImpulse(state, encounter, impulse);
  state.replan.clear();

  const Forecast nextA = forecast(state, a, sliceEnd_, touch.other);
  const Forecast nextB = pair ? forecast(state, b, sliceEnd_, Partner::ball(a)) : Forecast{};
  if (nextA.hemmed || nextB.hemmed) {
    static_cast<Path&>(state.bodies[a]) = pathA;
    if (pair) static_cast<Path&>(state.bodies[b]) = pathB;
    return false;
  }
  schedule(state, a, nextA);
  if (pair) schedule(state, b, nextB);
  recordImpact(state, encounter, impulse);
  handover_.strain(state, encounter);
  handover_.settle(state, touch, encounter.restitution);
  return true;
}

void ImpactSolver::moveAll(State& state, const Moment moment) {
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
      if (state.roles[slot] != Role::Flying || state.accelerationOf(slot) != Vec2{}) continue;
      body.velocity = {};
      state.pathChanged(slot);
    }
  }
}

}  // namespace carom
