#include "core/grid.hpp"

#include <bit>
#include <cmath>

#include "core/meeting.hpp"

namespace carom {
namespace {

constexpr double levelRange = 5;  // of the radii in one level
// How many others share the average ball's cell. More makes searches longer; fewer makes crossings commoner.
constexpr double idealCrowding = 1;
constexpr double mostCrowding = 3;
constexpr double leastCrowding = 0.15;

}  // namespace

struct Grid::Survey {
  double width = 0;     ///< of the space that the balls take up
  double finest = 0;    ///< cells smaller than this gain nothing
  double coarsest = 0;  ///< the best cells if the balls were spread evenly
};

void Grid::link(Slot slot, std::uint32_t index) {
  Filing& filing = filings_[slot];
  Cell& cell = levels_[filing.level].cells[index];
  filing.cell = index;
  if (cell.count < inlineSlots) {
    cell.slots[cell.count] = slot;
  } else {
    filing.next = cell.more;
    filing.previous = none;
    if (cell.more != none) filings_[cell.more].previous = slot;
    cell.more = slot;
  }
  ++cell.count;
}

void Grid::unlink(Slot slot) {
  Cell& cell = levels_[filings_[slot].level].cells[filings_[slot].cell];
  if (--cell.count < inlineSlots) {
    const Slot last = cell.slots[cell.count];
    for (Slot& held : cell.slots) held = held == slot ? last : held;
    return;
  }
  if (auto held = std::ranges::find(cell.slots, slot); held != cell.slots.end()) slot = *held = cell.more;
  const Filing& filing = filings_[slot];
  (filing.previous == none ? cell.more : filings_[filing.previous].next) = filing.next;
  if (filing.next != none) filings_[filing.next].previous = filing.previous;
}

void Grid::resize(std::size_t slots) {
  filings_.resize(slots);
  found_.resize(slots + sizeof(Cell) / sizeof(Slot));
}

bool Grid::add(Slot slot, const Body& body) {
  if (slot >= filings_.size()) resize(slot + 1);
  for (std::uint32_t index = 0; index < levels_.size(); ++index) {
    Level& level = levels_[index];
    if (body.radius < level.smallest || body.radius > level.largest) continue;
    if (level.count > 2 * level.mask) return false;
    ++level.count;
    level.radius = std::max(level.radius, body.radius);
    filings_[slot].level = index;
    link(slot, level.cellAt(body.position));
    return true;
  }
  return false;
}

void Grid::remove(Slot slot) {
  unlink(slot);
  --levels_[filings_[slot].level].count;
  filings_[slot].level = none;
}

Grid::Survey Grid::survey(std::uint32_t level, std::span<const Body> bodies, const Box& home) const {
  Box box = home;
  double radii = 0;
  for (Slot slot = 0; slot < bodies.size(); ++slot) {
    if (filings_[slot].level != level) continue;
    box = merged(box, {bodies[slot].position, bodies[slot].position});
    radii += bodies[slot].radius;
  }
  const double count = std::max(levels_[level].count, 1U);
  const Vec2 extent = box.max - box.min;
  const double finest =
      std::max({2 * radii / count, levels_[level].radius, (extent.x + extent.y) * 2 / range});
  return {extent.x, finest, std::max(finest, 1.15 * std::sqrt(extent.x * extent.y / count))};
}

double Grid::crowding(std::uint32_t index, std::span<const Body> bodies) const {
  const Level& level = levels_[index];
  const std::uint32_t interval = level.count / 128 + 1;
  std::uint32_t skipped = 0, samples = 0, mates = 0;
  for (Slot slot = 0; slot < bodies.size(); ++slot) {
    if (filings_[slot].level != index || ++skipped < interval) continue;
    skipped = 0;
    ++samples;
    const Slot* end = append(level.cells[filings_[slot].cell], found_.data(), 64);
    for (const Slot* other = found_.data(); other != end; ++other) {
      const Vec2 offset = bodies[*other].position - bodies[slot].position;
      mates += *other != slot && std::max(std::abs(offset.x), std::abs(offset.y)) <= level.size;
    }
  }
  return samples > 0 ? static_cast<double>(mates) / samples : idealCrowding;
}

void Grid::fill(std::uint32_t index, std::span<const Body> bodies, double size, double width) {
  Level& level = levels_[index];
  const std::uint32_t cells = std::bit_ceil(std::max(level.count - level.count / 4, 32U));
  const double side = std::sqrt(cells);
  level.size = size;
  level.inverseSize = 1 / size;
  level.mask = cells - 1;
  // Rows lie end to end in the table, but a square search must fit even if the world is a thin strip.
  level.stride = static_cast<std::uint32_t>(
                     std::clamp(width / size + 2, std::max(5.0, side / 4), std::min(cells / 5.0, side * 4))) |
                 1U;
  level.cells.assign(cells, {});
  for (Slot slot = 0; slot < bodies.size(); ++slot) {
    if (filings_[slot].level == index) link(slot, level.cellAt(bodies[slot].position));
  }
}

void Grid::rebuild(std::span<const Body> bodies, const Box& home) {
  resize(bodies.size());
  double smallest = never;
  for (Slot slot = 0; slot < bodies.size(); ++slot) {
    filings_[slot].level = none;
    if (bodies[slot].radius > 0)
      smallest = std::min(smallest, bodies[slot].radius);  // a removed ball has none
  }

  std::uint32_t index = 0;
  for (; smallest != never; ++index) {
    if (index == levels_.size()) levels_.emplace_back();
    Level& level = levels_[index];
    level = {.smallest = smallest / 2, .largest = smallest * levelRange, .cells = std::move(level.cells)};
    smallest = never;
    for (Slot slot = 0; slot < bodies.size(); ++slot) {
      const double radius = bodies[slot].radius;
      if (radius > level.largest) smallest = std::min(smallest, radius);
      if (radius > level.largest || radius == 0 || filings_[slot].level != none) continue;
      filings_[slot].level = index;
      level.radius = std::max(level.radius, radius);
      ++level.count;
    }

    const Survey found = survey(index, bodies, home);
    for (double size = found.coarsest;;) {
      fill(index, bodies, size, found.width);
      const double mates = crowding(index, bodies);
      if (mates < 2 * idealCrowding || size == found.finest) break;
      size = std::max(found.finest, size * std::sqrt(idealCrowding / mates));
    }
  }
  levels_.resize(index);
}

bool Grid::outgrown(std::span<const Body> bodies, const Box& home) const {
  for (std::uint32_t index = 0; index < levels_.size(); ++index) {
    const double mates = crowding(index, bodies);
    if (mates > leastCrowding && mates < mostCrowding) continue;
    const Survey found = survey(index, bodies, home);
    const double size = levels_[index].size;
    if (mates >= mostCrowding ? size > 1.2 * found.finest : 2 * size < found.coarsest) return true;
  }
  return false;
}

std::size_t Grid::memoryUsed() const {
  std::size_t bytes = bytesOf(levels_, filings_, found_);
  for (const Level& level : levels_) bytes += bytesOf(level.cells);
  return bytes;
}

}  // namespace carom
