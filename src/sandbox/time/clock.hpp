// Turns the host's uneven frames into whole steps.
#pragma once

#include <optional>

#include <carom/sandbox/sandbox.hpp>

namespace carom::sandbox {

inline constexpr double stepSeconds = 1.0 / 60;
/// Sums of steps carry rounding, so times closer than this are one moment.
inline constexpr double sameMoment = 1e-9;

/// The world runs up to one step ahead of the moment on show, which is drawn between its last two states.
class Clock {
 public:
  explicit Clock(const Budget& budget);

  void beginFrame(double time, double speed);
  /// Simulated seconds that the world must yet advance in this frame.
  [[nodiscard]] double owed() const { return -ahead_; }
  /// Whether this frame has time for more work. It always has for the first piece.
  [[nodiscard]] bool hasTime() const { return steps_ == 0 || stopwatch_() - began_ < allowance_; }
  void stepped(double seconds);
  /// Writes off what is still owed, so a heavy world slows down and never piles up a debt.
  void endFrame();
  /// Times the steps between them, for `pace`. A frame does so by itself.
  void beginWork() { began_ = stopwatch_(); }
  void endWork(int steps);
  /// The world itself is on show, and the time until the next frame does not count.
  void stop();

  [[nodiscard]] double ahead() const { return ahead_; }
  [[nodiscard]] Pace pace() const { return pace_; }

 private:
  double (*stopwatch_)();
  double allowance_;
  std::optional<double> lastTime_;
  double ahead_ = 0;
  Pace pace_;

  // Of the frame in hand.
  double began_ = 0;
  double elapsed_ = 0;
  double counted_ = 0;  ///< the part of `elapsed_` that the world is asked to follow
  double speed_ = 1;
  int steps_ = 0;
};

}  // namespace carom::sandbox
