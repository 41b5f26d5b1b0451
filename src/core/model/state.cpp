#include "core/model/state.hpp"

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
  if (slot == ids.size() || ids[slot] != id || modes[slot] == Mode::Gone) return std::nullopt;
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

void State::setMode(Slot slot, Mode mode) {
  if (mode != modes[slot] && (mode == Mode::Contact || modes[slot] == Mode::Contact)) pairsStale = true;
  --counts[static_cast<std::size_t>(modes[slot])];
  ++counts[static_cast<std::size_t>(mode)];
  modes[slot] = mode;
}

void State::fly(Slot slot) {
  static_cast<Path&>(bodies[slot]) =
      pathThrough(positionOf(slot), velocityOf(slot), accelerationOf(slot), now);
  details[slot].sliding = false;
  details[slot].reason = Reason::None;
  setMode(slot, Mode::Exact);
  pathChanged(slot);
}

void State::guide(Slot slot, Reason reason) {
  wake(slot);
  if (modes[slot] != Mode::Exact) return;
  Details& ball = details[slot];
  ball.guidedVelocity = velocityOf(slot);
  ball.reason = reason;
  ball.restTime = 0;
  ball.loaded = true;  // until the contact solver knows better
  ball.sliding = false;
  memories[slot] = {};
  static_cast<Path&>(bodies[slot]) = {positionOf(slot)};
  setMode(slot, Mode::Contact);
  pathChanged(slot);
}

void State::wake(Slot slot) {
  for (; modes[slot] == Mode::Asleep; slot = details[slot].nextAsleep) {
    details[slot].restTime = 0;
    setMode(slot, Mode::Contact);
  }
}

void State::wakeAll() {
  for (Slot slot = 0; count(Mode::Asleep) > 0; ++slot) wake(slot);
}

void State::addVelocity(Slot slot, Vec2 change) {
  if (modes[slot] == Mode::Exact) {
    kick(bodies[slot], change, now);
    pathChanged(slot);
  } else if (modes[slot] != Mode::Fixed) {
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
