#include "scene/space.hpp"

#include <algorithm>
#include <cmath>

namespace carom::scene {
namespace {

// An entry takes memory as well as time.
constexpr int entryEffort = 4;

int within(double value, int least, int most) {
  return static_cast<int>(std::clamp<double>(value, least, most));
}

}  // namespace

Space::Space(const Box& region, std::size_t cells, Effort& effort) : region_(region), effort_(effort) {
  const Vec2 size = region.max - region.min;
  const int count = static_cast<int>(cells);
  columns_ = within(std::sqrt(count * size.x / size.y), 1, count);
  rows_ = count / columns_;
  cellsPerMetre_ = {columns_ / size.x, rows_ / size.y};
  heads_.resize(cells);
}

Space::Cells Space::cellsOf(const Box& box) const {
  const Vec2 low = box.min - region_.min;
  const Vec2 high = box.max - region_.min;
  return {within(low.x * cellsPerMetre_.x, 0, columns_ - 1),
          within(high.x * cellsPerMetre_.x, 0, columns_ - 1), within(low.y * cellsPerMetre_.y, 0, rows_ - 1),
          within(high.y * cellsPerMetre_.y, 0, rows_ - 1)};
}

void Space::add(const Obstacle& obstacle) {
  const auto& [from, to, radius] = obstacle;
  const auto index = static_cast<std::uint32_t>(obstacles_.size());
  obstacles_.push_back(obstacle);
  const Cells all = cellsOf(grown(boxAround(from, to), radius));
  for (int row = all.bottom; row <= all.top && !effort_.spent(); ++row) {
    Cells cells = all;
    if (from.y != to.y) {
      // Of a slanting wall, only the stretch that comes near this row.
      const auto pointAt = [&obstacle](double y) {
        const Vec2 along = obstacle.to - obstacle.from;
        return obstacle.from + along * std::clamp((y - obstacle.from.y) / along.y, 0.0, 1.0);
      };
      const double bottom = region_.min.y + row / cellsPerMetre_.y;
      const double top = bottom + 1 / cellsPerMetre_.y;
      cells = cellsOf(grown(boxAround(pointAt(bottom - radius), pointAt(top + radius)), radius));
    }
    for (int column = cells.left; column <= cells.right; ++column) {
      std::uint32_t& head = heads_[row * columns_ + column];
      entries_.push_back({index, head});
      head = static_cast<std::uint32_t>(entries_.size() - 1);
      effort_.left -= entryEffort;
    }
  }
}

bool Space::isFree(const Circle& circle) const {
  if (effort_.spent()) return false;
  const Cells cells = cellsOf(grown({circle.centre, circle.centre}, circle.radius));
  for (int row = cells.bottom; row <= cells.top; ++row) {
    for (int column = cells.left; column <= cells.right; ++column) {
      --effort_.left;
      for (auto entry = heads_[row * columns_ + column]; entry != 0; entry = entries_[entry].next) {
        --effort_.left;
        const auto& [from, to, radius] = obstacles_[entries_[entry].obstacle];
        const Circle nearest{nearestOnSegment(from, to, circle.centre), radius};
        if (overlap(circle, nearest) == Overlap::Overlapping) return false;
      }
    }
  }
  return true;
}

}  // namespace carom::scene
