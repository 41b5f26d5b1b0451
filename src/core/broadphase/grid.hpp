// The broad phase: which balls are near a place?
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include <carom/geometry.hpp>

#include "core/geometry/lanes.hpp"
#include "core/model/body.hpp"

namespace carom {

/// Each ball is filed in the square cell that holds its centre. Balls of very different sizes get levels of
/// their own, so a huge ball does not coarsen the cells of small ones. A level's table repeats across the
/// plane, so it serves an open world too, at the price of a few far-off balls among the near ones.
class Grid {
 public:
  /// Degrees of patience: how many balls to take from one cell. Only a heap of overlapping balls tries them.
  static constexpr std::uint32_t hasty = 32, patient = 1024, everything = UINT32_MAX;

  /// A ball may leave its cell by this share of a cell, so that rounding never leaves doubt about a crossing.
  static constexpr double looseness = 1.0 / 256;

  /// Files every ball anew, in cells that suit how they lie now. `home` is where balls are expected.
  void rebuild(std::span<const Body> bodies, const Box& home);
  /// Whether the balls have gathered or spread so far that other cells would be much better.
  [[nodiscard]] bool outgrown(std::span<const Body> bodies, const Box& home) const;
  /// Returns false, with the ball not filed, if it takes a rebuild to make room for it.
  bool add(Slot slot, const Body& body);
  void remove(Slot slot);

  /// Refiles a ball. Returns the box in which its centre may roam until it is placed again.
  Box place(Slot slot, Vec2 centre) {
    const Level& level = levels_[filings_[slot].level];
    const DoubleLanes rounded = level.round(lanesOf(centre));
    const std::uint32_t cell = level.cellAt(rounded);
    if (cell != filings_[slot].cell) move(slot, cell);
    const DoubleLanes middle = (rounded - rounder) * level.size, half(level.size * (0.5 + looseness));
    return {vectorOf(middle - half), vectorOf(middle + half)};
  }

  /// Whether the ball is filed, and no further from its cell than it may be. For checks.
  [[nodiscard]] bool holds(Slot slot, const Body& body) const;

  /// How far balls may stray from their cells: none by more of its radii, nor by more metres.
  struct Drift {
    double radii = 0, metres = 0;

    [[nodiscard]] double of(double radius) const { return std::min(radii * radius, metres); }
    [[nodiscard]] Drift with(const Drift& other) const {
      return {std::max(radii, other.radii), std::max(metres, other.metres)};
    }
  };
  void setDrift(const Drift& drift);
  [[nodiscard]] Drift drift() const { return drift_; }
  /// m. There must be a ball.
  [[nodiscard]] double finestCell() const { return levels_.front().size; }
  /// How far any ball's rim may be from its cell.
  [[nodiscard]] double overhang() const {
    double most = 0;
    for (const Level& level : levels_) most = std::max(most, level.overhang);
    return most;
  }

  /// Every ball that may reach into the box, and some others. The list lasts until the next call, and has
  /// room for one more.
  std::span<Slot> collect(const Box& box, std::uint32_t patience = everything) const;

  /// The same, for a box that lies within `reach` of a ball's cell. The ball itself is not in the list, but
  /// just after it. The nine cells round it are often enough, and the processor can fetch those before it
  /// knows the box.
  [[gnu::always_inline]] std::span<Slot> collectAround(Slot slot, double reach, const Box& box) const {
    const Filing filing = filings_[slot];
    const Level& own = levels_[filing.level];
    Slot* const begin = found_.data();
    Slot* end = reach <= own.spare ? appendNine(own, filing.cell, slot, begin) : nullptr;
    if (end == nullptr || levels_.size() > 1) end = appendRest(slot, Box(box), end);
    *end = slot;
    return {begin + 1, end};
  }

  [[nodiscard]] std::size_t memoryUsed() const;

 private:
  /// Cells from the origin; balls further out share the last one.
  static constexpr double range = 0x1p30 - 1;
  static constexpr std::uint32_t inlineSlots = 3;
  static constexpr Slot none = UINT32_MAX;
  static constexpr std::uint32_t noLevel = 63;  ///< the legal radii need at most 46

  struct alignas(16) Cell {
    std::array<Slot, inlineSlots> slots{};  ///< the last leads a chain of those that did not fit
    std::uint32_t count = 0;
  };

  struct Block {
    std::uint32_t first, columns, rows;
  };

  struct Level {
    double smallest = 0, largest = 0;  ///< the radii that it takes
    double radius = 0;                 ///< the largest that it has held
    double size = 1, inverseSize = 1;  ///< of a cell
    double overhang = 0;               ///< how far a rim may be from its cell
    double spare = 0;  ///< how far from a cell a search can go, and stay within the nine round it
    std::uint32_t stride = 0, mask = 0, count = 0;
    std::vector<Cell> cells;

    /// The column and row of the cell that holds a point, each plus `rounder`.
    [[nodiscard]] DoubleLanes round(DoubleLanes point) const {
      return smaller(DoubleLanes(range), larger(DoubleLanes(-range), point * inverseSize)) + rounder;
    }
    [[nodiscard]] std::uint32_t indexOf(std::uint32_t column, std::uint32_t row) const {
      return column + 1 + (row + 1) * stride;  // so that the cells round cell 0, 0 lie in order too
    }
    [[nodiscard]] std::uint32_t cellAt(DoubleLanes rounded) const {
      const auto [column, row] = wholeOf(rounded);
      return indexOf(column, row) & mask;
    }
    [[nodiscard]] std::uint32_t cellAt(Vec2 point) const { return cellAt(round(lanesOf(point))); }
    /// The cells under a box, or the whole table if the box would meet a cell twice.
    [[nodiscard]] Block blockOver(DoubleLanes low, DoubleLanes high) const {
      const auto [left, bottom] = wholeOf(round(low));
      const auto [right, top] = wholeOf(round(high));
      const std::uint32_t columns = right - left + 1, rows = top - bottom + 1;
      if (columns > stride || std::uint64_t{rows - 1} * stride + columns > mask) return {0, mask + 1, 1};
      return {indexOf(left, bottom), columns, rows};
    }
  };

  struct Filing {
    std::uint32_t cell : 26 = 0;
    std::uint32_t level : 6 = noLevel;
  };

  struct Link {
    Slot next = none, previous = none;
  };

  struct Survey;

  /// Copying the whole cell and keeping some of it is faster than a loop.
  static Slot* appendInline(const Cell& cell, Slot* end) {
    const std::uint32_t count = cell.count;
    std::memcpy(end, &cell, sizeof cell);
    return end + count;
  }

  /// Lists the balls of nine cells. The first is copied over `slot`, which is in the middle cell, so the
  /// caller is rid of `slot` by skipping the first. Returns null if the cells run off the table, or one has a
  /// chain.
  [[gnu::always_inline]] static Slot* appendNine(const Level& level, std::uint32_t middle, Slot slot,
                                                 Slot* end) {
    const std::uint32_t stride = level.stride;
    if (middle <= stride || middle + stride >= level.mask) return nullptr;
    const Cell *at = &level.cells[middle], *below = at - stride, *above = at + stride;
    using Slots = xsimd::make_sized_batch_t<Slot, 4>;
    const Slots mates = std::bit_cast<Slots>(*at);
    xsimd::select(mates == slot, Slots(at->slots[0]), mates).store_unaligned(end);
    std::uint32_t counts = at->count;
    end += counts;
    const auto append = [&](auto... cells) {
      ((counts |= cells->count, end = appendInline(*cells, end)), ...);
    };
    append(below - 1, below, below + 1, at - 1, at + 1, above - 1, above, above + 1);
    return counts <= inlineSlots ? end : nullptr;
  }

  Slot* appendRest(Slot slot, const Box& box, Slot* end) const;
  Slot* append(const Cell& cell, Slot* end, std::uint32_t patience) const;
  Slot* appendUnder(const Level& level, const Box& box, Slot* end, std::uint32_t patience) const;
  void move(Slot slot, std::uint32_t index);
  void link(Slot slot, std::uint32_t index);
  void unlink(Slot slot);
  void resize(std::size_t slots);
  [[nodiscard]] Survey survey(std::uint32_t level, std::span<const Body> bodies, const Box& home) const;
  [[nodiscard]] double crowding(std::uint32_t index, std::span<const Body> bodies) const;
  void fill(std::uint32_t index, std::span<const Body> bodies, double size, double width);

  std::vector<Level> levels_;
  std::vector<Filing> filings_;
  std::vector<Link> links_;  // by slot, for the balls in a chain
  Drift drift_;
  mutable std::vector<Slot> found_ = std::vector<Slot>(1);
};

}  // namespace carom
