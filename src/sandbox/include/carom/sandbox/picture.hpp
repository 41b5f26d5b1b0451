// One frame, as data. Lengths are CSS pixels from the canvas's top left corner.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <carom/geometry.hpp>
#include <carom/sandbox/options.hpp>

namespace carom::sandbox {

/// One instance for the renderer, which reads this layout as it is.
struct Shape {
  enum class Kind : std::uint8_t {
    Ball,     ///< centred on a; b is the offset to the end of its heading line
    Capsule,  ///< every point within `radius` of a-b: also a line or a dot
    Dashes,   ///< a capsule, broken along its length
    Tip,      ///< a triangle with its point at b, and a base of half-width `radius` at a
  };

  float ax = 0, ay = 0, bx = 0, by = 0;
  float radius = 0;
  float outline = 0;  ///< the width of the rim to draw, or 0 to fill
  Rgba color;
  Kind kind = Kind::Capsule;
  bool clipped = false;  ///< cut off at the field's edges
};

/// One line of plain text, for the host to draw centred on `position`.
struct Label {
  enum class Role {
    Ball,     ///< a ball's own label
    Measure,  ///< a number or symbol from an instrument; reads best on a plate of the field's colour
    Hint,     ///< the invitation to touch, in English; a host may reword it
  };

  Role role = Role::Measure;
  std::string text;
  Vec2 position;
  double size = 13;  ///< of the font
  Rgba color;
};

struct Picture {
  double width = 0;
  double height = 0;
  int pixelWidth = 0;  ///< the size in device pixels, rounded: give the canvas this size
  int pixelHeight = 0;
  Rgba background;
  Box field;  ///< the part of the canvas inside the world's bounds
  Rgba fieldColor;
  std::vector<Shape> shapes;  ///< back to front
  std::vector<Label> labels;
};

}  // namespace carom::sandbox
