// The paths that balls have lately taken.
#pragma once

#include <vector>

#include <carom/world.hpp>

namespace carom::sandbox {

class Canvas;
struct Stage;

/// In a crowd it follows only the picked ball and those much larger than the rest, or else a few.
class Trails {
 public:
  /// Call after each step.
  void extend(Stage& stage);
  void dropAfter(double time);
  void clear();
  void draw(const Stage& stage, Canvas& canvas) const;

 private:
  struct Mark {
    Vec2 position;
    double time = 0;
  };

  struct Trail {
    BallId ball = 0;
    std::vector<Mark> marks;  ///< oldest first
  };

  void chooseBalls(Stage& stage);

  std::vector<Trail> trails_;
  double seconds_ = 0;  ///< that a trail lasts
  // What the choice of balls was made from.
  std::size_t ballCount_ = 0;
  std::optional<BallId> picked_;
};

}  // namespace carom::sandbox
