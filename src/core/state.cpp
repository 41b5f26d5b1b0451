#include "core/state.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace carom {
namespace {

double wrapped(double coordinate, double size) {
  if (coordinate >= 0 && coordinate < size) return coordinate;
  const double within = coordinate - size * std::floor(coordinate / size);
  return within >= 0 && within < size ? within : 0;
}

}  // namespace

void ImpactLog::setCapacity(std::size_t capacity) {
  ring_ = take();
  if (ring_.size() > capacity)
    ring_.erase(ring_.begin(), ring_.end() - static_cast<std::ptrdiff_t>(capacity));
  capacity_ = capacity;
}

void ImpactLog::add(const Impact& impact) {
  if (ring_.size() < capacity_) return ring_.push_back(impact);
  ring_[oldest_] = impact;
  oldest_ = (oldest_ + 1) % capacity_;
}

std::vector<Impact> ImpactLog::take() {
  std::vector<Impact> impacts(ring_.size());
  std::ranges::rotate_copy(ring_, ring_.begin() + static_cast<std::ptrdiff_t>(oldest_), impacts.begin());
  ring_.clear();
  oldest_ = 0;
  return impacts;
}

std::optional<Slot> State::find(BallId id) const {
  const bool unmoved = id < ids.size() && ids[id] == id;
  const Slot slot = unmoved ? id : static_cast<Slot>(std::ranges::lower_bound(ids, id) - ids.begin());
  if (slot == ids.size() || ids[slot] != id || roles[slot] == Role::Gone) return std::nullopt;
  return slot;
}

double State::restSpeedOf(Slot slot) const {
  const double radius = bodies[slot].radius;
  return 1e-3 * (std::sqrt(length(accelerationOf(slot)) * radius) + settings.drag * radius);
}

Vec2 State::shortestWrapped(Vec2 offset) const {
  const auto [width, height, edges] = settings.bounds;
  if (std::abs(offset.x) > width / 2) offset.x -= width * std::floor(offset.x / width + 0.5);
  if (std::abs(offset.y) > height / 2) offset.y -= height * std::floor(offset.y / height + 0.5);
  return offset;
}

Vec2 State::inside(const Circle& ball) const {
  if (solid()) return nearestInBox(grown(home(), -ball.radius), ball.centre);
  if (!wraps()) return ball.centre;
  return {wrapped(ball.centre.x, settings.bounds.width), wrapped(ball.centre.y, settings.bounds.height)};
}

void State::setRole(Slot slot, Role role) {
  if (role != roles[slot] && (role == Role::Guided || roles[slot] == Role::Guided)) pairsStale = true;
  --counts[static_cast<std::size_t>(roles[slot])];
  ++counts[static_cast<std::size_t>(role)];
  roles[slot] = role;
}

void State::fly(Slot slot) {
  static_cast<Path&>(bodies[slot]) =
      pathThrough(positionOf(slot), velocityOf(slot), accelerationOf(slot), now);
  details[slot].sliding = false;
  details[slot].reason = Reason::None;
  setRole(slot, Role::Flying);
  pathChanged(slot);
}

void State::guide(Slot slot, Reason reason) {
  wake(slot);
  if (roles[slot] != Role::Flying) return;
  Details& ball = details[slot];
  ball.guidedVelocity = velocityOf(slot);
  ball.reason = reason;
  ball.restTime = 0;
  ball.loaded = true;  // until the contact solver knows better
  ball.sliding = false;
  memories[slot] = {};
  static_cast<Path&>(bodies[slot]) = {positionOf(slot)};
  setRole(slot, Role::Guided);
  pathChanged(slot);
}

void State::wake(Slot slot) {
  for (; roles[slot] == Role::Asleep; slot = details[slot].nextAsleep) {
    details[slot].restTime = 0;
    setRole(slot, Role::Guided);
  }
}

void State::wakeAll() {
  for (Slot slot = 0; count(Role::Asleep) > 0; ++slot) wake(slot);
}

void State::addVelocity(Slot slot, Vec2 change) {
  if (roles[slot] == Role::Flying) {
    kick(bodies[slot], change, now);
    pathChanged(slot);
  } else if (roles[slot] != Role::Fixed) {
    wake(slot);
    details[slot].guidedVelocity += change;
  }
}

void State::moveTo(Slot slot, Vec2 position) {
  wake(slot);
  bodies[slot].position = inside({position, bodies[slot].radius});
  grid.place(slot, bodies[slot].position);
  pathChanged(slot);
}

Vec2 State::wrapAround(Slot slot) {
  const Vec2 before = positionOf(slot), after = inside({before});
  if (after == before) return after;
  bodies[slot].position += after - before;
  grid.place(slot, after);
  return after;
}

void State::markTangled(Slot slot) {
  if (!details[slot].tangled) tangled.push_back(slot);
  details[slot].tangled = true;
}

void State::rebuildGrid() {
  grid.rebuild(bodies, home());
  replanAll = true;
}

void State::reviewGrid() {
  if (grid.outgrown(bodies, home())) rebuildGrid();
}

}  // namespace carom
