// Making a world and changing it. Each call checks everything before it changes anything.
#include <algorithm>
#include <string>
#include <tuple>

#include "core/world/engine.hpp"

namespace carom {
namespace {

/// Calls `change` on each of the arrays that are indexed by slot.
template <class Change>
void forEachArray(State& state, Change change) {
  std::apply([&](auto&... arrays) { (change(arrays), ...); },
             std::tie(state.ids, state.bodies, state.modes, state.due, state.nextEvents, state.versions,
                      state.details, state.memories));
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

/// Any edit may take away what a sleeper rests on.
void World::Engine::beginEdit() {
  ++revision;
  knownAtRest = false;
  state.wakeAll();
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
  engine_->contacts.forget(state);
  state.settings = settings;
  state.replanAll = true;
  state.unsettled = false;
  for (Slot slot = 0; slot < state.slots(); ++slot) {
    Body& body = state.bodies[slot];
    const Mode mode = state.modes[slot];
    if (mode == Mode::Gone) continue;
    if (!state.details[slot].ownRestitution) state.nextEvents[slot].restitution = settings.restitution;
    if (mode == Mode::Exact) body.acceleration = state.accelerationOf(slot);
    if (!reshaped) continue;
    if (mode != Mode::Fixed || state.wraps()) body.position = state.inside({body.position, body.radius});
    state.markTangled(slot);
  }
  if (reshaped) state.rebuildGrid();
}

/// Makes room first, so that running out of memory leaves no array longer than another.
void World::Engine::reserve(std::size_t more) {
  if (state.slots() - state.count(Mode::Gone) + more > limits::balls) {
    throw Error("a world can hold at most " + std::to_string(limits::balls) + " balls");
  }
  if (more > UINT32_MAX - nextId) throw Error("this world has used up its ball ids");
  const std::size_t size = state.slots() + more;
  const auto grow = [&](auto& array) {
    if (array.capacity() < size) array.reserve(std::max(size, array.size() * 3 / 2));
  };
  forEachArray(state, grow);
  grow(state.tangled);
  grow(state.replan);
}

/// Sets all but the ball's place in the grid.
void World::Engine::write(Slot slot, const Ball& ball) {
  Body& body = state.bodies[slot];
  Details& details = state.details[slot];
  const bool placed = ball.fixed && !state.wraps();
  const Vec2 position = placed ? ball.position : state.inside({ball.position, ball.radius});
  const bool moved = position != body.position || ball.radius != body.radius ||
                     ball.fixed != (state.modes[slot] == Mode::Fixed);
  const bool gentle = ball.velocity == details.guidedVelocity ||
                      (details.loaded && length(ball.velocity) * longestSlice < ball.radius / 4);
  const bool staysGuided =
      state.modes[slot] == Mode::Contact && !ball.fixed && (details.held || (gentle && !moved));
  const double restitution = ball.restitution.value_or(state.settings.restitution);
  const bool reshaped =
      moved || massOf(ball) != details.mass || restitution != state.nextEvents[slot].restitution;
  if (reshaped) contacts.ballChanged(state, slot, ball.fixed || state.modes[slot] == Mode::Fixed);
  if (ball.fixed) letGo(slot);

  state.ownAccelerations += int{ball.acceleration != Vec2{}} - int{details.ownAcceleration != Vec2{}};
  details.ownAcceleration = ball.acceleration;
  details.mass = massOf(ball);
  details.ownMass = ball.mass.has_value();
  details.ownRestitution = ball.restitution.has_value();
  details.restTime = 0;
  state.nextEvents[slot].restitution = restitution;
  body = {{position}, ball.radius, ball.fixed ? 0 : 1 / details.mass};
  if (staysGuided) {
    details.guidedVelocity = ball.velocity;
  } else {
    state.setMode(slot, ball.fixed ? Mode::Fixed : Mode::Exact);
    details.reason = Reason::None;
    if (!ball.fixed) static_cast<Path&>(body) = {position, ball.velocity, state.accelerationOf(slot)};
  }
  state.pathChanged(slot);
  if (moved) state.markTangled(slot);
}

BallId World::addBall(const Ball& ball) {
  validate(ball, settings().bounds);
  return addBalls({&ball, 1});
}

BallId World::addBalls(std::span<const Ball> balls) {
  for (std::size_t i = 0; i < balls.size(); ++i) {
    try {
      validate(balls[i], settings().bounds);
    } catch (const Error& error) {
      throw Error("balls[" + std::to_string(i) + "]." + error.what());
    }
  }
  engine_->reserve(balls.size());
  engine_->beginEdit();
  State& state = engine_->state;
  const BallId first = engine_->nextId;
  bool filed = balls.size() <= state.slots();
  for (const Ball& ball : balls) {
    const Slot slot = state.slots();
    forEachArray(state, [](auto& array) { array.emplace_back(); });
    ++state.counts[static_cast<std::size_t>(state.modes[slot])];
    state.ids[slot] = engine_->nextId++;
    state.due[slot] = never;
    engine_->write(slot, ball);
    filed = filed && state.grid.add(slot, state.bodies[slot]);
  }
  if (!filed) state.rebuildGrid();
  return first;
}

void World::updateBall(BallId id, const Ball& ball) {
  const Slot slot = engine_->slotOf(id);
  validate(ball, settings().bounds);
  engine_->beginEdit();
  State& state = engine_->state;
  state.grid.remove(slot);
  engine_->write(slot, ball);
  if (!state.grid.add(slot, state.bodies[slot])) state.rebuildGrid();
}

void World::removeBall(BallId id) {
  const Slot slot = engine_->slotOf(id);
  engine_->beginEdit();
  engine_->letGo(slot);
  State& state = engine_->state;
  if (state.modes[slot] == Mode::Fixed) engine_->contacts.forget(state);
  state.grid.remove(slot);
  state.setMode(slot, Mode::Gone);
  state.ownAccelerations -= int{state.details[slot].ownAcceleration != Vec2{}};
  state.bodies[slot] = {};
  state.due[slot] = never;
  ++state.versions[slot];
  if (state.count(Mode::Gone) > 16 + state.slots() / 4) engine_->reclaimSlots();
}

void World::Engine::reclaimSlots() {
  contacts.forget(state);
  state.replan.clear();
  state.tangled.clear();
  Slot kept = 0;
  for (Slot slot = 0; slot < state.slots(); ++slot) {
    if (state.modes[slot] == Mode::Gone) continue;
    if (state.details[slot].tangled) state.tangled.push_back(kept);
    forEachArray(state, [&](auto& array) { array[kept] = array[slot]; });
    ++kept;
  }
  forEachArray(state, [&](auto& array) { array.resize(kept); });
  state.counts[static_cast<std::size_t>(Mode::Gone)] = 0;
  state.rebuildGrid();
}

void World::applyImpulse(BallId id, Vec2 impulse) {
  Ball changed = ball(id);
  if (!std::isfinite(impulse.x + impulse.y)) throw Error("impulse must be two finite numbers");
  if (changed.fixed) return;
  changed.velocity += impulse / massOf(changed);
  updateBall(id, changed);
}

/// Call before the change. `cleared` is the space that a wall is about to take, which balls must leave.
void World::Engine::wallsChanged(const Wall* cleared) {
  beginEdit();
  contacts.forget(state);
  state.replanAll = true;
  if (cleared == nullptr || state.tangled.size() == state.slots()) return;
  state.forBallsNear(grown(boxAround(cleared->from, cleared->to), cleared->radius), Grid::everything,
                     [&](std::span<const Slot> near, Vec2) {
                       for (const Slot slot : near) state.markTangled(slot);
                     });
}

WallId World::addWall(const Wall& wall) {
  validate(wall);
  if (wallCount() == limits::walls)
    throw Error("a world can hold at most " + std::to_string(limits::walls) + " walls");
  engine_->wallsChanged(&wall);
  return engine_->state.walls.add(wall);
}

void World::updateWall(WallId id, const Wall& wall) {
  const std::uint32_t index = engine_->wallIndexOf(id);
  validate(wall);
  engine_->wallsChanged(&wall);
  engine_->state.walls.update(index, wall);
}

void World::removeWall(WallId id) {
  const std::uint32_t index = engine_->wallIndexOf(id);
  engine_->wallsChanged(nullptr);
  engine_->state.walls.remove(index);
}

void World::untangle() {
  ++engine_->revision;
  engine_->untangler.afterEdits(engine_->state);
}

void World::grab(BallId id) {
  const Slot slot = engine_->slotOf(id);
  State& state = engine_->state;
  if (state.modes[slot] == Mode::Fixed)
    throw Error("ball " + std::to_string(id) + " is fixed, so it cannot be held");
  if (state.details[slot].held) throw Error("ball " + std::to_string(id) + " is held already");
  state.grips.push_back({id, state.bodies[slot].position});
  ++engine_->revision;
  engine_->knownAtRest = false;
  state.guide(slot, Reason::Held);
  state.details[slot].held = true;
  state.details[slot].loaded = false;
  state.details[slot].reason = Reason::Held;
}

void World::moveGrip(BallId id, Vec2 target) {
  if (!isHeld(id)) throw Error("ball " + std::to_string(id) + " is not held");
  validate(target, "target");
  ++engine_->revision;
  std::ranges::find(engine_->state.grips, id, &Grip::id)->target = target;
}

void World::Engine::letGo(Slot slot) {
  if (!state.details[slot].held) return;
  state.details[slot].held = false;
  state.grips.erase(std::ranges::find(state.grips, state.ids[slot], &Grip::id));
}

void World::release(BallId id) {
  if (!isHeld(id)) throw Error("ball " + std::to_string(id) + " is not held");
  const Slot slot = engine_->slotOf(id);
  ++engine_->revision;
  engine_->letGo(slot);
  if (!engine_->state.details[slot].loaded) engine_->state.fly(slot);
}

void World::logImpacts(std::size_t capacity) { engine_->state.log.setCapacity(capacity); }

std::vector<Impact> World::takeImpacts() { return engine_->state.log.take(); }

}  // namespace carom
