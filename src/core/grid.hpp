// The broad phase: which balls are near a place?
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include <carom/geometry.hpp>

#include "core/body.hpp"
#include "core/lanes.hpp"

namespace carom {

/// Each ball is filed in the square cell that holds its centre. Balls of very different sizes get levels of
/// their own, so a huge ball does not coarsen the cells of small ones. A level's table repeats across the
/// plane, so it serves an open world too, at the price of a few far-off balls among the near ones.
class Grid {
 public:
  static constexpr std::uint32_t everything = UINT32_MAX;

  /// Files every ball anew, in cells that suit how they lie now. `home` is where balls are expected.
  void rebuild(std::span<const Body> bodies, const Box& home);
  /// Whether the balls have gathered or spread so far that other cells would be much better.
  [[nodiscard]] bool outgrown(std::span<const Body> bodies, const Box& home) const;
  /// Returns false, with the ball not filed, if it takes a rebuild to make room for it.
  bool add(Slot slot, const Body& body);
  void remove(Slot slot);

  /// Refiles a ball. Returns the box in which its centre may roam until it is placed again.
  Box place(Slot slot, Vec2 centre) {
    Level& level = levels_[filings_[slot].level];
    const DoubleLanes rounded = level.round(lanesOf(centre));
    const std::uint32_t cell = level.cellAt(rounded);
    if (cell != filings_[slot].cell) {
      unlink(slot);
      link(slot, cell);
    }
    const DoubleLanes middle = (rounded - rounder) * level.size, half(level.size * (0.5 + looseness));
    return {vectorOf(middle - half), vectorOf(middle + half)};
  }

  /// Lets balls stray from their cells by this many of their radii.
  void allowDrift(double radii) { drift_ = std::max(drift_, radii); }
  void endDrift() { drift_ = 0; }
  /// How far any ball's rim may be from its cell.
  [[nodiscard]] double overhang() const {
    double most = 0;
    for (const Level& level : levels_) most = std::max(most, overhang(level));
    return most;
  }

  /// Every ball that may reach into the box, and some others. The list lasts until the next call, and is
  /// padded with slot 0. `patience` bounds what is taken from one cell, for heaps of overlapping balls.
  std::span<Slot> collect(const Box& box, std::uint32_t patience = everything) const {
    Slot* end = found_.data();
    const DoubleLanes low = lanesOf(box.min), high = lanesOf(box.max);
    for (const Level& level : levels_) {
      const Block block = level.blockOver(low - overhang(level), high + overhang(level));
      for (std::uint32_t row = 0; row < block.rows; ++row) {
        for (std::uint32_t column = 0; column < block.columns; ++column) {
          end = append(level.cells[(block.first + row * level.stride + column) & level.mask], end, patience);
        }
      }
    }
    *end = 0;
    return {found_.data(), end};
  }

  [[nodiscard]] std::size_t memoryUsed() const;

 private:
  /// A ball may leave its cell by this share of a cell, so that rounding never leaves doubt about a crossing.
  static constexpr double looseness = 1.0 / 256;
  /// Adding this to a number rounds it to a whole one, which the low bits of the sum then hold.
  static constexpr double rounder = 0x1.8p52;
  /// Cells from the origin; balls further out share the last one.
  static constexpr double range = 0x1p30 - 1;
  static constexpr std::uint32_t inlineSlots = 6;
  static constexpr Slot none = UINT32_MAX;

  struct alignas(32) Cell {
    std::array<Slot, inlineSlots> slots{};
    Slot more = none;  ///< the head of a list of the balls that did not fit
    std::uint32_t count = 0;
  };

  struct Block {
    std::uint32_t first, columns, rows;
  };

  struct Level {
    double smallest = 0, largest = 0;  ///< the radii that it takes
    double radius = 0;                 ///< the largest that it has held
    double size = 1, inverseSize = 1;  ///< of a cell
    std::uint32_t stride = 0, mask = 0, count = 0;
    std::vector<Cell> cells;

    /// The column and row of the cell that holds a point, each plus `rounder`.
    [[nodiscard]] DoubleLanes round(DoubleLanes point) const {
      return xsimd::min(xsimd::max(point * inverseSize, DoubleLanes(-range)), DoubleLanes(range)) + rounder;
    }
    [[nodiscard]] static std::array<std::uint32_t, 2> whole(DoubleLanes rounded) {
      const auto bits = xsimd::bitwise_cast<std::uint32_t>(rounded);
      return {bits.first(), xsimd::zip_hi(bits, bits).first()};
    }
    [[nodiscard]] std::uint32_t cellAt(DoubleLanes rounded) const {
      const auto [column, row] = whole(rounded);
      return (column + row * stride) & mask;
    }
    [[nodiscard]] std::uint32_t cellAt(Vec2 point) const { return cellAt(round(lanesOf(point))); }
    /// The cells under a box, or the whole table if the box would meet a cell twice.
    [[nodiscard]] Block blockOver(DoubleLanes low, DoubleLanes high) const {
      const auto [left, bottom] = whole(round(low));
      const auto [right, top] = whole(round(high));
      const std::uint32_t columns = right - left + 1, rows = top - bottom + 1;
      if (columns > stride || std::uint64_t{rows - 1} * stride + columns > mask) return {0, mask + 1, 1};
      return {left + bottom * stride, columns, rows};
    }
  };

  struct Filing {
    std::uint32_t cell = none;
    std::uint32_t level = none;
    Slot next = none, previous = none;  ///< in a cell's list of those that did not fit
  };

  struct Survey;

  [[nodiscard]] double overhang(const Level& level) const {
    return level.radius * (1 + drift_) + 2 * looseness * level.size;
  }

  Slot* append(const Cell& cell, Slot* end, std::uint32_t patience) const {
    std::memcpy(end, &cell, sizeof cell);  // copying all and keeping some is faster than a loop
    if (cell.count <= inlineSlots) return end + cell.count;
    end += inlineSlots;
    for (Slot slot = cell.more; slot != none && patience-- > 0; slot = filings_[slot].next) *end++ = slot;
    return end;
  }

  void link(Slot slot, std::uint32_t index);
  void unlink(Slot slot);
  void resize(std::size_t slots);
  [[nodiscard]] Survey survey(std::uint32_t level, std::span<const Body> bodies, const Box& home) const;
  [[nodiscard]] double crowding(std::uint32_t index, std::span<const Body> bodies) const;
  void fill(std::uint32_t index, std::span<const Body> bodies, double size, double width);

  std::vector<Level> levels_;
  std::vector<Filing> filings_;
  double drift_ = 0;
  mutable std::vector<Slot> found_ = std::vector<Slot>(1);
};

}  // namespace carom
