#include "sandbox/camera.hpp"

#include <algorithm>

namespace carom::sandbox {

void Camera::frame(const Viewport& viewport, const Bounds& bounds, double margin) {
  const bool resized = bounds.width != bounds_.width || bounds.height != bounds_.height;
  bounds_ = bounds;
  if (resized) fit();

  // A hidden canvas has no size, but the scale must stay above 0.
  const Insets& insets = viewport.insets;
  const Vec2 size{std::max(1.0, viewport.width - insets.left - insets.right),
                  std::max(1.0, viewport.height - insets.top - insets.bottom)};
  view_.min = {insets.left, insets.top};
  view_.max = view_.min + size;
  const double spare = std::min(2 * margin, shortSide(view_) / 2);
  fitScale_ = std::min((size.x - spare) / bounds.width, (size.y - spare) / bounds.height);
}

void Camera::fit() {
  zoom_ = 1;
  centre_ = middle(boxOf(bounds_));
}

void Camera::pan(Vec2 pixels) {
  centre_ -= flipped(pixels) / scale();
  // A closed field cannot be pushed out of sight.
  centre_ = bounds_.edges == Edges::Open ? withinLimits(centre_) : nearestInBox(boxOf(bounds_), centre_);
}

void Camera::zoom(Vec2 pivot, double factor) {
  const Vec2 anchor = toWorld(pivot);
  zoom_ = std::clamp(zoom_ * factor, bounds_.edges == Edges::Open ? 0.001 : 0.5, 2000.0);
  pan(pivot - toScreen(anchor));
}

}  // namespace carom::sandbox
