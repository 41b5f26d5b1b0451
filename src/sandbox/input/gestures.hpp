// Mice, pens and fingers: drag, throw, cue, handles, pan and pinch.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <carom/sandbox/input.hpp>

#include "sandbox/input/hand.hpp"
#include "sandbox/input/picking.hpp"

namespace carom::sandbox {

class Canvas;

class Gestures {
 public:
  explicit Gestures(Stage& stage) : stage_(stage) {}

  bool down(const Pointer& pointer);
  void move(const Pointer& pointer);
  void up(const Pointer& pointer);
  void cancel(std::int32_t id);
  void cancelAll();
  /// Moves each held ball's grip to its pointer.
  void beforeStep();

  /// Whether a pointer has this ball, or one of its arrows.
  [[nodiscard]] bool has(BallId id) const;
  [[nodiscard]] bool dragging() const { return count(Grip::Role::Drag) > 0; }
  [[nodiscard]] bool holdsArrow() const {
    return count(Grip::Role::Velocity) + count(Grip::Role::Momentum) > 0;
  }
  [[nodiscard]] std::vector<Aim> aims() const;
  [[nodiscard]] Cursor cursor() const;
  /// Rings the held balls, and ties each to its pointer.
  void draw(Canvas& canvas) const;

 private:
  struct Stamp {
    Vec2 position;
    double time = 0;
  };

  /// A pointer that is down.
  struct Press {
    std::int32_t id = 0;
    PointerKind kind = PointerKind::Mouse;
    Grip grip;
    Vec2 start;
    bool moved = false;       ///< further than a tap would
    std::vector<Stamp> path;  ///< its last moments; never empty

    [[nodiscard]] Vec2 position() const { return path.back().position; }
  };

  Press* find(std::int32_t id);
  [[nodiscard]] int count(Grip::Role role) const;
  std::optional<Grip> choose(const Pointer& pointer);
  bool turnIntoPinch();
  void follow(const Press& press);
  void moveCamera(const Press& press, Vec2 from);
  void letGo(const Press& press, Vec2 velocity);
  [[nodiscard]] Vec2 targetOf(const Press& press) const;
  [[nodiscard]] Vec2 throwOf(const Press& press, double time) const;
  [[nodiscard]] std::optional<Aim> aimOf(const Press& press) const;

  Stage& stage_;
  std::vector<Press> presses_;
  std::optional<Vec2> hover_;
};

}  // namespace carom::sandbox
