// Random scenes as plain data, so that a test can run one twice in different ways and compare.
#pragma once

#include <vector>

#include "measures.hpp"

namespace carom::test {

/// Balls that touch or nearly do, on a floor at y = 0 between two walls, in an open world.
struct Heap {
  Settings settings;
  std::vector<Ball> balls;
  std::vector<Wall> walls;

  [[nodiscard]] World world() const;
  /// Lengths, and so speeds and accelerations, times `factor`.
  [[nodiscard]] Heap scaled(double factor) const;
};

/// Up to `most` balls of mixed sizes and masses, none overlapping. Some are stacked and some thrown.
Heap randomHeap(Random& random, std::uint32_t most);

/// Calls `check` with seeds from 0. The environment's CAROM_SEEDS replaces `count`, for a long run by hand.
void forSeeds(std::uint32_t count, const std::function<void(Random&)>& check);

}  // namespace carom::test
