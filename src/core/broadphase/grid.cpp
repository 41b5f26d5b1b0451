#include "core/broadphase/grid.hpp"

#include <bit>
#include <cmath>
#include <utility>

namespace carom {
namespace {

// How many others share the average ball's cell. More makes searches longer; fewer makes crossings commoner.
constexpr double idealCrowding = 0.6;
constexpr double mostCrowding = 1.6;
constexpr double leastCrowding = 0.1;

/// The largest radius of the level that starts at `smallest`. Each level makes every search longer, and so
/// does a level's largest ball. So a level takes a wide range only if many balls need it.
double topOfLevel(std::span<const Body> bodies, double smallest) {
  const double narrow = 2.5 * smallest, wide = 5 * smallest;
  std::size_t inNarrow = 0, beyond = 0;
  for (const Body& body : bodies) {
    if (body.radius >= smallest && body.radius <= wide) ++(body.radius <= narrow ? inNarrow : beyond);
  }
  return 16 * beyond < inNarrow ? narrow : wide;
}

}  // namespace

struct Grid::Survey {
  double width = 0;     ///< of the space that the balls take up
  double finest = 0;    ///< cells smaller than this gain nothing
  double coarsest = 0;  ///< the best cells if the balls were spread evenly
};

inline Slot* Grid::append(const Cell& cell, Slot* end, std::uint32_t patience) const {
  if (cell.count <= inlineSlots) return appendInline(cell, end);
  appendInline(cell, end);
  end += inlineSlots;
  for (Slot slot = cell.slots.back(); (slot = links_[slot].next) != none && patience-- > 0;) *end++ = slot;
  return end;
}

[[gnu::always_inline]] inline Slot* Grid::appendUnder(const Level& level, const Box& box, Slot* end,
                                                      std::uint32_t patience) const {
  const Block block = level.blockOver(lanesOf(box.min) - level.overhang, lanesOf(box.max) + level.overhang);
  const Cell* cells = level.cells.data();
  const std::uint32_t stride = level.stride, mask = level.mask;
  for (std::uint32_t row = 0; row < block.rows; ++row) {
    for (std::uint32_t column = 0; column < block.columns; ++column)
      end = append(cells[(block.first + row * stride + column) & mask], end, patience);
  }
  return end;
}

/// Every ball that may reach into the box, and some others.
std::span<Slot> Grid::collect(const Box& box, std::uint32_t patience) const {
  Slot* end = found_.data();
  for (const Level& level : levels_) end = appendUnder(level, box, end, patience);
  return {found_.data(), end};
}

/// `end` is null if the ball's own level is still to do.
[[gnu::noinline]] Slot* Grid::appendRest(Slot slot, const Box& box, Slot* end) const {
  const Level& own = levels_[filings_[slot].level];
  if (end == nullptr) {
    end = found_.data() + 1;
    for (const Slot near : std::span(end, appendUnder(own, box, end, patient))) {
      *end = near;
      end += near != slot;
    }
  }
  for (const Level& level : levels_) {
    if (&level != &own) end = appendUnder(level, box, end, patient);
  }
  return end;
}

inline void Grid::link(Slot slot, std::uint32_t index) {
  Cell& cell = levels_[filings_[slot].level].cells[index];
  filings_[slot].cell = index;
  if (cell.count < inlineSlots) {
    cell.slots[cell.count++] = slot;
    return;
  }
  const Slot next = std::exchange(cell.slots.back(), slot);
  links_[slot] = {next, none};
  links_[next].previous = slot;
  if (cell.count++ == inlineSlots) links_[next].next = none;
}

inline void Grid::unlink(Slot slot) {
  Cell& cell = levels_[filings_[slot].level].cells[filings_[slot].cell];
  const Slot last = cell.slots[std::min(--cell.count, inlineSlots - 1)];
  bool wasInline = false;
  for (Slot& held : cell.slots) {
    wasInline |= held == slot;
    held = held == slot ? last : held;
  }
  if (cell.count < inlineSlots) return;
  const auto [next, previous] = links_[wasInline ? last : slot];
  (previous == none ? cell.slots.back() : links_[previous].next) = next;
  if (next != none) links_[next].previous = previous;
}

[[gnu::noinline]] void Grid::move(Slot slot, std::uint32_t index) {
  unlink(slot);
  link(slot, index);
}

void Grid::setDrift(const Drift& drift) {
  drift_ = drift;
  for (Level& level : levels_) {
    level.overhang = level.radius + drift_.of(level.radius) + 2 * looseness * level.size;
    level.spare = (1 - looseness) * level.size - level.overhang;
  }
}

void Grid::resize(std::size_t slots) {
  filings_.resize(slots);
  links_.resize(slots);
  found_.resize(slots + 1 + sizeof(Cell) / sizeof(Slot));
}

bool Grid::add(Slot slot, const Body& body) {
  if (slot >= filings_.size()) resize(slot + 1);
  for (std::uint32_t index = 0; index < levels_.size(); ++index) {
    Level& level = levels_[index];
    if (body.radius < level.smallest || body.radius > level.largest) continue;
    if (level.count > 2 * level.mask) return false;
    ++level.count;
    level.radius = std::max(level.radius, body.radius);
    setDrift(drift_);
    filings_[slot].level = index;
    link(slot, level.cellAt(body.position));
    return true;
  }
  return false;
}

void Grid::remove(Slot slot) {
  unlink(slot);
  --levels_[filings_[slot].level].count;
  filings_[slot].level = noLevel;
}

bool Grid::holds(Slot slot, const Body& body) const {
  if (filings_[slot].level == noLevel) return false;
  const Level& level = levels_[filings_[slot].level];
  const double stray = level.overhang - body.radius;
  const Block block = level.blockOver(lanesOf(body.position) - stray, lanesOf(body.position) + stray);
  for (std::uint32_t row = 0; row < block.rows; ++row) {
    if (((filings_[slot].cell - block.first - row * level.stride) & level.mask) < block.columns) return true;
  }
  return false;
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
  const double largest = levels_[level].radius;
  const double finest =
      std::max({std::min(2.04 * largest, 3 * radii / count), largest, (extent.x + extent.y) * 2 / range});
  return {extent.x, finest, std::max(finest, 0.9 * std::sqrt(extent.x * extent.y / count))};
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
  const std::uint32_t cells = std::bit_ceil(level.count + level.count / 4 + 31);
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
    filings_[slot].level = noLevel;
    if (bodies[slot].radius > 0)
      smallest = std::min(smallest, bodies[slot].radius);  // a removed ball has none
  }

  std::uint32_t index = 0;
  for (; smallest != never; ++index) {
    if (index == levels_.size()) levels_.emplace_back();
    Level& level = levels_[index];
    level = {
        .smallest = smallest / 2, .largest = topOfLevel(bodies, smallest), .cells = std::move(level.cells)};
    smallest = never;
    for (Slot slot = 0; slot < bodies.size(); ++slot) {
      const double radius = bodies[slot].radius;
      if (radius > level.largest) smallest = std::min(smallest, radius);
      if (radius > level.largest || radius == 0 || filings_[slot].level != noLevel) continue;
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
  setDrift(drift_);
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
  std::size_t bytes = bytesOf(levels_, filings_, links_, found_);
  for (const Level& level : levels_) bytes += bytesOf(level.cells);
  return bytes;
}

}  // namespace carom
