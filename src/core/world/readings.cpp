// What a world tells about its balls and walls.
#include <algorithm>

#include "core/world/engine.hpp"

namespace carom {
namespace {

template <class Visit>
void forEachBall(const State& state, Visit visit) {
  for (Slot slot = 0, slots = state.slots(); slot < slots; ++slot) {
    if (state.modes[slot] != Mode::Gone) visit(slot, state.bodies[slot], state.velocityOf(slot));
  }
}

BallStatus statusOf(const State& state, const ContactSolver& contacts, Slot slot) {
  const Body& body = state.bodies[slot];
  switch (state.modes[slot]) {
    case Mode::Contact:
      return {Method::Contact,
              state.details[slot].held ? Reason::Held : contacts.islandOf(state, slot).reason};
    case Mode::Sliding:
      if (body.velocity != Vec2{} || body.acceleration != Vec2{}) break;
      return state.settings.sleep ? BallStatus{Method::Asleep} : BallStatus{Method::Contact, Reason::Resting};
    case Mode::Asleep:
      return {Method::Asleep};
    case Mode::Fixed:
      return {Method::Fixed};
    default:
      break;
  }
  return {Method::Exact};
}

}  // namespace

double World::time() const { return engine_->state.time; }
std::uint64_t World::collisionCount() const { return engine_->state.collisions; }
std::uint64_t World::revision() const { return engine_->revision; }
bool World::atRest() const { return engine_->atRest(); }
const Settings& World::settings() const { return engine_->state.settings; }
const Ledger& World::ledger() const { return engine_->state.ledger; }

std::size_t World::ballCount() const {
  return engine_->state.slots() - engine_->state.modes.count(Mode::Gone);
}
bool World::hasBall(BallId id) const { return engine_->state.find(id).has_value(); }
bool World::isHeld(BallId id) const { return engine_->state.details[engine_->slotOf(id)].held; }

Ball World::ball(BallId id) const {
  const State& state = engine_->state;
  const Slot slot = engine_->slotOf(id);
  const Details& details = state.details[slot];
  Ball ball{.position = state.bodies[slot].position,
            .velocity = state.velocityOf(slot),
            .acceleration = details.ownAcceleration,
            .radius = state.bodies[slot].radius,
            .fixed = state.modes[slot] == Mode::Fixed};
  if (details.ownMass) ball.mass = details.mass;
  if (details.ownRestitution) ball.restitution = details.restitution;
  return ball;
}

std::vector<BallId> World::ballIds() const {
  std::vector<BallId> ids;
  ids.reserve(ballCount());
  forEachBall(engine_->state, [&](Slot slot, const Body&, Vec2) { ids.push_back(engine_->state.ids[slot]); });
  return ids;
}

std::vector<double> World::state() const {
  std::vector<double> numbers(4 * ballCount());
  readState(numbers);
  return numbers;
}

void World::readState(std::span<double> out) const {
  if (out.size() != 4 * ballCount()) throw Error("out must hold 4 numbers for each ball");
  double* next = out.data();
  forEachBall(engine_->state, [&](Slot, const Body& body, const Vec2& velocity) {
    lanesOf(body.position).store_unaligned(next);
    lanesOf(velocity).store_unaligned(next + 2);
    next += 4;
  });
}

void World::readBalls(std::vector<BallView>& out) const {
  const State& state = engine_->state;
  out.resize(ballCount());
  BallView* next = out.data();
  forEachBall(state, [&](Slot slot, const Body& body, const Vec2& velocity) {
    *next++ = {state.ids[slot],          body.position,        velocity, body.radius,
               state.details[slot].mass, body.inverseMass == 0};
  });
}

std::size_t World::wallCount() const { return engine_->state.walls.ids().size(); }
bool World::hasWall(WallId id) const { return engine_->state.walls.find(id).has_value(); }
Wall World::wall(WallId id) const { return engine_->state.walls[engine_->wallIndexOf(id)]; }
std::vector<WallId> World::wallIds() const { return engine_->state.walls.ids(); }

Totals World::totals() const {
  const State& state = engine_->state;
  Totals totals;
  forEachBall(state, [&](Slot slot, const Body& body, const Vec2& velocity) {
    if (state.modes[slot] == Mode::Fixed) return;
    const double mass = state.details[slot].mass;
    totals.mass += mass;
    totals.kineticEnergy += mass * lengthSquared(velocity) / 2;
    totals.potentialEnergy -= mass * dot(state.accelerationOf(slot), body.position);
    totals.momentum += velocity * mass;
    totals.centreOfMass += body.position * mass;
  });
  if (totals.mass > 0) totals.centreOfMass = totals.centreOfMass / totals.mass;
  return totals;
}

BallStatus World::status(BallId id) const {
  return statusOf(engine_->state, engine_->contacts, engine_->slotOf(id));
}

Status World::status() const {
  const State& state = engine_->state;
  const Modes& modes = state.modes;
  Status status{modes.count(Mode::Exact), 0, modes.count(Mode::Asleep), modes.count(Mode::Fixed)};
  std::array<std::size_t, static_cast<std::size_t>(Reason::Touched) + 1> reasons{};
  for (Slot slot = 0; modes.count(Mode::Sliding) + modes.count(Mode::Contact) > 0 && slot < state.slots();
       ++slot) {
    if (modes[slot] != Mode::Sliding && modes[slot] != Mode::Contact) continue;
    const auto [method, reason] = statusOf(state, engine_->contacts, slot);
    ++(method == Method::Exact ? status.exact : method == Method::Asleep ? status.asleep : status.contact);
    reasons[static_cast<std::size_t>(reason)] += method == Method::Contact;
  }
  status.reason = static_cast<Reason>(std::ranges::max_element(reasons) - reasons.begin());
  return status;
}

std::size_t World::memoryUsed() const {
  const State& state = engine_->state;
  return sizeof(Engine) +
         bytesOf(state.ids, state.bodies, state.details, state.slips, state.changes.paths,
                 state.changes.quietPaths) +
         state.modes.memoryUsed() + state.walls.memoryUsed() + state.grid.memoryUsed() +
         state.pegs.memoryUsed() + state.log.memoryUsed() + engine_->impacts.memoryUsed() +
         engine_->contacts.memoryUsed() + engine_->untangler.memoryUsed();
}

}  // namespace carom
