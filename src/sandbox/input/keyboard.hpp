// Picks, moves and shoots a ball without a pointer.
#pragma once

#include <optional>

#include <carom/sandbox/input.hpp>

#include "sandbox/input/hand.hpp"

namespace carom::sandbox {

/// The way that an arrow key points in the world, or nothing for another action.
Vec2 directionOf(Action action);

class Keyboard {
 public:
  explicit Keyboard(Stage& stage) : stage_(stage) {}

  bool act(Action action);
  void pick(std::optional<BallId> id);
  /// Drops the aim, and the ball that is being moved.
  void cancel();
  void beforeStep();

  [[nodiscard]] bool nudging() const { return nudge_.has_value(); }
  [[nodiscard]] std::optional<Aim> aim() const;

 private:
  /// A key holds its ball for a moment, so that the ball pushes others as a dragged one does.
  struct Nudge {
    BallId ball = 0;
    Vec2 target;
    double seconds = 0;  ///< until it lets go
  };

  bool pickNeighbour(bool forwards);
  bool moveCamera(Action action);
  void nudge(BallId id, Vec2 way);
  /// Metres that one press moves things.
  [[nodiscard]] double stride() const;

  Stage& stage_;
  std::optional<Nudge> nudge_;
  std::optional<Aim> aim_;
};

}  // namespace carom::sandbox
