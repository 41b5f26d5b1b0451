// Making a world and changing it. Each call checks everything before it changes anything, and disturbs only
// the islands that it comes near.
#include <algorithm>
#include <string>

#include "core/broadphase/nearby.hpp"
#include "core/model/ledger.hpp"
#include "core/modes/transition.hpp"
#include "core/world/engine.hpp"

namespace carom {
namespace {

/// Books a ball's energy and momentum as given by an edit, or with a `sign` of -1 as taken.
void bookEdit(State& state, Slot slot, double sign) {
  if (state.modes[slot] >= Mode::Fixed) return;
  const Vec2 velocity = state.velocityOf(slot);
  state.ledger.editWork +=
      sign * (kineticGain(state, slot, {}, velocity) + liftOf(state, slot, state.positionOf(slot)));
  state.ledger.editImpulse += velocity * (sign * state.details[slot].mass);
}

void setDetails(State& state, Slot slot, const Details& details) {
  Details& old = state.details[slot];
  if (details.mass != old.mass || details.ownAcceleration != old.ownAcceleration) state.weight.reset();
  state.ownAccelerations += int{details.ownAcceleration != Vec2{}} - int{old.ownAcceleration != Vec2{}};
  state.ownRestitutions += int{details.ownRestitution} - int{old.ownRestitution};
  old = details;
}

/// Call before a fixed ball goes from its place, and after one comes.
void pegChanged(State& state, ContactSolver& contacts, Slot slot) {
  contacts.stopIslandsIn(state, boxOf(state.circleOf(slot)));
  state.pegs.clear();
  state.weight.reset();
}

}  // namespace

World::World(const Settings& settings) : engine_(std::make_unique<Engine>()) { setSettings(settings); }
World::World(const World& other) : engine_(std::make_unique<Engine>(*other.engine_)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(const World& other) { return *this = World(other); }
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

Slot World::Engine::slotOf(BallId id) const {
  if (const auto slot = state.find(id)) return *slot;
  throw Error("no ball has id " + std::to_string(id));
}

std::uint32_t World::Engine::wallIndexOf(WallId id) const {
  if (const auto index = state.walls.find(id)) return *index;
  throw Error("no wall has id " + std::to_string(id));
}

void World::Engine::beginEdit() {
  ++revision;
  knownAtRest = false;
}

void World::setSettings(const Settings& settings) {
  validate(settings);
  State& state = engine_->state;
  const Settings old = state.settings;
  if (settings == old) return;
  const bool reshaped = settings.bounds != old.bounds || settings.response != old.response;
  for (Slot slot = 0; reshaped && slot < state.slots(); ++slot) {
    const bool moves = state.modes[slot] != Mode::Fixed && settings.bounds.edges != Edges::Open;
    if (moves && 2 * state.bodies[slot].radius > std::min(settings.bounds.width, settings.bounds.height)) {
      throw Error("bounds must be at least as wide and as high as ball " + std::to_string(state.ids[slot]));
    }
  }

  engine_->beginEdit();
  engine_->contacts.stopAll(state);
  if (reshaped) engine_->contacts.forgetAllPairs();
  const double potential = totals().potentialEnergy;
  state.settings = settings;
  state.changes.everything = true;
  state.weight.reset();
  for (Slot slot = 0; slot < state.slots(); ++slot) {
    if (state.modes.isFree(slot)) Transition::toExact(state, slot);
    if (!reshaped || state.modes[slot] == Mode::Gone) continue;
    Body& body = state.bodies[slot];
    if (state.modes[slot] != Mode::Fixed || state.space().wraps())
      body.position = state.space().inside({body.position, body.radius});
    engine_->untangler.mark(slot);
  }
  state.ledger.settingsWork += totals().potentialEnergy - potential;
  if (!reshaped) return;
  state.pegs.clear();
  state.rebuildGrid();
}

/// Makes room in every array first, so that running out of memory leaves none longer than another.
void World::Engine::addSlots(std::size_t more) {
  if (state.slots() - state.modes.count(Mode::Gone) + more > limits::balls) {
    throw Error("a world can hold at most " + std::to_string(limits::balls) + " balls");
  }
  if (more > UINT32_MAX - nextId) throw Error("this world has used up its ball ids");
  const std::size_t size = state.slots() + more;
  forEachArray([&](auto& array, const auto&) { makeRoom(array, size + 1); });
  forEachArray([&](auto& array, const auto& blank) { array.resize(size, blank); });
  state.modes.recount();
}

/// Sets all but the ball's place in the grid.
void World::Engine::write(Slot slot, const Ball& ball) {
  contacts.stopIslandOf(state, slot);
  Body& body = state.bodies[slot];
  const bool wasFixed = state.modes[slot] == Mode::Fixed;
  const bool placed = ball.fixed && !state.space().wraps();
  // An island may leave a ball a little beyond a solid edge, which is no reason to move it.
  const bool stays = ball.position == body.position && ball.radius == body.radius && ball.fixed == wasFixed;
  if (wasFixed) pegChanged(state, contacts, slot);
  if (ball.fixed) contacts.grips().release(state, slot);
  bookEdit(state, slot, -1);

  const bool held = state.details[slot].held;
  setDetails(state, slot,
             {ball.acceleration, massOf(ball), ball.restitution.value_or(0), ball.mass.has_value(),
              ball.restitution.has_value(), held});
  if (!stays) body.position = placed ? ball.position : state.space().inside({ball.position, ball.radius});
  body.velocity = ball.velocity;
  body.radius = ball.radius;
  body.inverseMass = ball.fixed ? 0 : 1 / massOf(ball);
  if (ball.fixed) {
    Transition::toFixed(state, slot);
    pegChanged(state, contacts, slot);
  } else if (state.modes[slot] != Mode::Contact || !stays) {
    Transition::toExact(state, slot);
    if (held) contacts.join(state, {{}, slot}, Reason::Held);
  }
  bookEdit(state, slot, 1);
  if (!stays) untangler.mark(slot);
}

BallId World::addBall(const Ball& ball) {
  validate(ball, settings().bounds);
  return engine_->add({&ball, 1});
}

BallId World::addBalls(std::span<const Ball> balls) {
  for (std::size_t i = 0; i < balls.size(); ++i) {
    try {
      validate(balls[i], settings().bounds);
    } catch (const Error& error) {
      throw Error("balls[" + std::to_string(i) + "]." + error.what());
    }
  }
  return engine_->add(balls);
}

BallId World::Engine::add(std::span<const Ball> balls) {
  Slot slot = state.slots();
  const BallId first = nextId;
  addSlots(balls.size());
  beginEdit();
  bool filed = balls.size() <= slot;
  for (const Ball& ball : balls) {
    state.ids[slot] = nextId++;
    write(slot, ball);
    filed = filed && state.grid.add(slot, state.bodies[slot]);
    ++slot;
  }
  if (!filed) state.rebuildGrid();
  return first;
}

void World::updateBall(BallId id, const Ball& ball) {
  const Slot slot = engine_->slotOf(id);
  validate(ball, settings().bounds);
  engine_->beginEdit();
  engine_->write(slot, ball);
  State& state = engine_->state;
  state.grid.remove(slot);
  if (!state.grid.add(slot, state.bodies[slot])) state.rebuildGrid();
}

void World::removeBall(BallId id) {
  const Slot slot = engine_->slotOf(id);
  engine_->beginEdit();
  State& state = engine_->state;
  ContactSolver& contacts = engine_->contacts;
  contacts.stopIslandOf(state, slot);
  if (state.modes[slot] == Mode::Fixed) pegChanged(state, contacts, slot);
  contacts.grips().release(state, slot);
  bookEdit(state, slot, -1);
  state.grid.remove(slot);
  Transition::toGone(state, slot);
  setDetails(state, slot, {});
  state.bodies[slot] = {};
  // Reclaiming costs as much as the whole world, so it waits until there is a good share to gain.
  if (state.modes.count(Mode::Gone) > 16 + state.slots() / 4) engine_->reclaimSlots();
}

void World::Engine::reclaimSlots() {
  std::vector<Partner> renumbered(state.slots());
  Slot kept = 0;
  for (Slot slot = 0; slot < state.slots(); ++slot) {
    if (state.modes[slot] != Mode::Gone) renumbered[slot] = Partner::ball(kept++);
  }
  contacts.renumber(state, [&](Partner old) { return old.isBall() ? renumbered[old.index()] : old; });
  forEachArray([&](auto& array, const auto& blank) {
    for (Slot slot = 0; slot < renumbered.size(); ++slot) {
      if (renumbered[slot].isBall()) array[renumbered[slot].index()] = array[slot];
    }
    array.resize(kept, blank);
  });
  state.modes.recount();
  state.changes = {};
  state.pegs.clear();
  state.rebuildGrid();
  untangler.relist();
}

void World::applyImpulse(BallId id, Vec2 impulse) {
  Ball changed = ball(id);
  if (!std::isfinite(impulse.x + impulse.y)) throw Error("impulse must be two finite numbers");
  if (changed.fixed) return;
  changed.velocity += impulse / massOf(changed);
  updateBall(id, changed);
}

/// Balls must leave the space that the wall is about to take, and look out for it.
void World::Engine::clearPlaceFor(const Wall& wall) {
  beginEdit();
  contacts.stopIslandsIn(state, boxOf(wall));
  state.changes.everything = true;
  if (untangler.allMarked()) return;
  forBallsNear(state, boxOf(wall), Grid::everything, [&](std::span<const Slot> near, Vec2 shift) {
    for (const Slot slot : near) {
      if (clearanceOf({state.positionOf(slot) - shift, state.bodies[slot].radius}, wall).gap < 0)
        untangler.mark(slot);
    }
  });
}

WallId World::addWall(const Wall& wall) {
  validate(wall);
  if (wallCount() == limits::walls)
    throw Error("a world can hold at most " + std::to_string(limits::walls) + " walls");
  engine_->clearPlaceFor(wall);
  return engine_->state.walls.add(wall);
}

void World::updateWall(WallId id, const Wall& wall) {
  const std::uint32_t index = engine_->wallIndexOf(id);
  validate(wall);
  State& state = engine_->state;
  engine_->contacts.stopIslandsIn(state, boxOf(state.walls[index]));
  Transition::leaveWall(state, index, false);
  engine_->clearPlaceFor(wall);
  state.walls.update(index, wall);
}

void World::removeWall(WallId id) {
  const std::uint32_t index = engine_->wallIndexOf(id);
  engine_->beginEdit();
  State& state = engine_->state;
  engine_->contacts.stopIslandsIn(state, boxOf(state.walls[index]));
  engine_->contacts.renumber(state, [&](Partner old) {
    if (!old.isWall() || old.index() < index) return old;
    return old.index() == index ? Partner{} : Partner::wall(old.index() - 1);
  });
  Transition::leaveWall(state, index, true);
  state.changes.everything = true;
  state.walls.remove(index);
}

void World::untangle() {
  ++engine_->revision;
  engine_->untangler.afterEdits(engine_->state, engine_->contacts);
}

void World::grab(BallId id) {
  const Slot slot = engine_->slotOf(id);
  State& state = engine_->state;
  if (state.modes[slot] == Mode::Fixed)
    throw Error("ball " + std::to_string(id) + " is fixed, so it cannot be held");
  if (state.details[slot].held) throw Error("ball " + std::to_string(id) + " is held already");
  engine_->beginEdit();
  engine_->contacts.join(state, {{}, slot}, Reason::Held);
  engine_->contacts.grips().grab(state, slot);
}

void World::moveGrip(BallId id, Vec2 target) {
  if (!isHeld(id)) throw Error("ball " + std::to_string(id) + " is not held");
  validate(target, "target");
  ++engine_->revision;
  if (engine_->contacts.grips().move(id, target))
    engine_->contacts.stopIslandOf(engine_->state, engine_->slotOf(id));
}

void World::release(BallId id) {
  if (!isHeld(id)) throw Error("ball " + std::to_string(id) + " is not held");
  const Slot slot = engine_->slotOf(id);
  engine_->beginEdit();
  State& state = engine_->state;
  engine_->contacts.stopIslandOf(state, slot);
  engine_->contacts.grips().release(state, slot);
  if (engine_->contacts.islandOf(state, slot).size() == 1) Transition::toExact(state, slot);
}

void World::logImpacts(std::size_t capacity) { engine_->state.log.setCapacity(capacity); }

std::vector<Impact> World::takeImpacts() { return engine_->state.log.take(); }

void World::restore(const World& snapshot) {
  World restored = snapshot;
  State &state = restored.engine_->state, &old = engine_->state;
  for (Slot slot = 0; slot < state.slots(); ++slot) {
    const std::optional<Slot> now = old.find(state.ids[slot]);
    if (state.details[slot].held && !(now && old.details[*now].held)) restored.release(state.ids[slot]);
  }
  state.log = {};
  state.log.setCapacity(old.log.capacity());
  *this = std::move(restored);
}

}  // namespace carom
