// Takes one impact apart, page by page, or one overlap before and after `separate`.
#pragma once

#include <array>
#include <optional>

#include <carom/sandbox/readings.hpp>

namespace carom::sandbox {

class Canvas;
struct Stage;

struct Inspector {
  /// One of the two that meet. A wall or an edge has no radius.
  struct Body {
    BallId id = 0;
    Circle circle;
    double inverseMass = 0;
    Vec2 before, after;  ///< velocities
  };

  enum ImpactPage { Contact, Axes, Split, Impulse, Result };

  /// Of the impacts at this instant, one between balls if there is one.
  static std::optional<Inspector> ofLastImpact(const Stage& stage);
  /// The deepest overlap now, or else the first to come, to which the world is advanced.
  static std::optional<Inspector> ofNextOverlap(Stage& stage);

  /// Dims the field, and draws the page on show over it.
  void draw(const Stage& stage, Canvas& canvas) const;

  Inspection inspection;
  std::array<Body, 2> bodies;
};

}  // namespace carom::sandbox
