// The hand: how held balls follow their grips, and when they may bat.
#pragma once

#include <vector>

#include "core/model/encounter.hpp"

namespace carom {

/// Pulls a ball towards a velocity, with a limited force.
struct Motor {
  Vec2 velocity;
  double acceleration = 0;  ///< m/s^2 at most
};

/// A held ball is a moving body. In an impact nothing slows it, as if a whole arm were behind it. In lasting
/// contact it has its own mass and a motor, so it can be stopped, and can crush nothing.
class Grips {
 public:
  void grab(State& state, Slot slot);
  /// Returns whether that is a new place.
  bool move(BallId id, Vec2 target);
  void release(State& state, Slot slot);

  /// The motor of a held ball. It takes a new aim when its grip moves, and once a frame. `smallestPushed` is
  /// the least radius among the balls of its island, or `never` if it is alone.
  Motor motorOf(const State& state, Slot slot, double smallestPushed);

  /// Call before each impact. Each bat adds twice the hand's speed to a ball's, so one that is trapped would
  /// gain without limit. The hand catches such a ball, with no rebound, and from then on only pushes it.
  /// Returns false if the impact is to be lasting contact instead.
  bool allow(const State& state, Encounter& encounter) {
    return grips_.empty() || allowBat(state, encounter);
  }

  [[nodiscard]] std::size_t memoryUsed() const { return bytesOf(grips_, bats_); }

 private:
  struct Grip {
    BallId id = 0;
    Vec2 target, lastTarget;
    double speed = 0;       ///< m/s of the target, smoothed
    Vec2 velocity;          ///< that the ball is to have
    double moved = -never;  ///< s, when the target last did
    double interval = 0;    ///< s between its last two moves, while it keeps moving
    double aimed = -never;  ///< s, when `velocity` was chosen
  };

  struct Bat {
    BallId id = 0;
    double time = 0;  ///< s, of the last
    double gain = 0;  ///< m/s that the hand has given this ball of late
    int atOnce = 0;   ///< how many there have been at that instant
    bool caught = false;
  };

  bool allowBat(const State& state, Encounter& encounter);

  std::vector<Grip> grips_;
  std::vector<Bat> bats_;
};

}  // namespace carom
