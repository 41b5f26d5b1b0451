// Maps the world (metres, y up) to the canvas (CSS pixels, y down).
#pragma once

#include <carom/geometry.hpp>
#include <carom/sandbox/input.hpp>

#include "sandbox/space.hpp"

namespace carom::sandbox {

/// The same arrow with y turned over, from the world's way up to the screen's or back.
constexpr Vec2 flipped(Vec2 vector) { return {vector.x, -vector.y}; }

/// Zoom is kept relative to the fitted view, so a resized canvas shows the same part of the world.
class Camera {
 public:
  /// Bounds of a new size are fitted afresh.
  void frame(const Viewport& viewport, const Bounds& bounds, double margin);
  void fit();
  void pan(Vec2 pixels);
  /// Keeps the world's point under `pivot` where it is.
  void zoom(Vec2 pivot, double factor);

  /// Pixels per metre.
  [[nodiscard]] double scale() const { return fitScale_ * zoom_; }
  [[nodiscard]] Vec2 toScreen(Vec2 world) const { return middle(view_) + flipped(world - centre_) * scale(); }
  [[nodiscard]] Vec2 toWorld(Vec2 screen) const {
    return centre_ + flipped(screen - middle(view_)) / scale();
  }
  /// The part of the canvas that no panel covers.
  [[nodiscard]] const Box& view() const { return view_; }

 private:
  Bounds bounds_;
  Box view_;
  Vec2 centre_ = middle(boxOf(bounds_));
  double fitScale_ = 1;
  double zoom_ = 1;
};

}  // namespace carom::sandbox
