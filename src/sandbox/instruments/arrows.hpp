// Arrows for velocity and momentum, and the momenta laid tip to tail.
#pragma once

#include <optional>
#include <vector>

#include <carom/world.hpp>

namespace carom::sandbox {

class Canvas;
struct Stage;

struct Arrow {
  BallView ball;  ///< as shown
  bool isMomentum = false;
  Vec2 tip;
  std::optional<Vec2> handle;  ///< where it can be dragged from
};

/// All arrows of one kind share a scale. It is set by the scene's start, and shrinks only to keep the longest
/// arrow within the field.
class Arrows {
 public:
  void calibrate(const Stage& stage);
  /// The arrows that the options ask for. In a crowd, only the picked ball has them.
  std::vector<Arrow> list(Stage& stage);
  void draw(Stage& stage, Canvas& canvas);

  /// Metres of arrow for each m/s.
  [[nodiscard]] double velocityScale() const { return velocity_.now; }
  /// The velocity for which a ball of this mass would have this arrow.
  [[nodiscard]] Vec2 velocityOf(Vec2 arrow, bool isMomentum, double mass) const {
    return arrow / (isMomentum ? momentum_.now * mass : velocity_.now);
  }
  /// The root mean square at the start, or a guess if nothing moved. Above 0.
  [[nodiscard]] double startSpeed() const { return startSpeed_; }

 private:
  struct Scale {
    double start = 1;
    double now = 1;
  };

  void drawTotal(const Stage& stage, Canvas& canvas) const;

  Scale velocity_, momentum_;
  double startSpeed_ = 1;
};

}  // namespace carom::sandbox
