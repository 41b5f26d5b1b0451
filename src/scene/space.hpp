// Where in a region is there still room for a ball?
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <carom/geometry.hpp>

namespace carom::scene {

/// A wall, or with both ends at one point, a ball.
struct Obstacle {
  Vec2 from;
  Vec2 to;
  double radius = 0;
};

/// Work that the fills of one scene may still do, counted so that every machine gives up at the same point.
struct Effort {
  std::int64_t left = 0;  ///< in tests of one obstacle

  [[nodiscard]] bool spent() const { return left < 0; }
};

/// A grid in which each cell lists the obstacles that reach into it. Once the effort is spent, nothing is
/// free.
class Space {
 public:
  /// With about as many cells as it will hold obstacles, a test meets only a few.
  Space(const Box& region, std::size_t cells, Effort& effort);

  void add(const Obstacle& obstacle);
  /// Touching is allowed.
  [[nodiscard]] bool isFree(const Circle& circle) const;

 private:
  /// Inclusive.
  struct Cells {
    int left, right, bottom, top;
  };
  struct Entry {
    std::uint32_t obstacle;
    std::uint32_t next;  ///< in the same cell; 0 ends the list
  };

  [[nodiscard]] Cells cellsOf(const Box& box) const;

  Box region_;
  Effort& effort_;
  int columns_;
  int rows_;
  Vec2 cellsPerMetre_;
  std::vector<std::uint32_t> heads_;
  std::vector<Entry> entries_{1};
  std::vector<Obstacle> obstacles_;
};

}  // namespace carom::scene
