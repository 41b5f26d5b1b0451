// Turns a stage into its picture.
#pragma once

#include <carom/world.hpp>

#include "sandbox/draw/canvas.hpp"

namespace carom::sandbox {

struct Stage;

void draw(Stage& stage);

struct BallsInView {
  std::size_t all = 0;
  std::size_t large = 0;  ///< enough to show a line
};

// Its layers, from back to front.

/// Colours the field, and draws its border and grid.
void drawField(Stage& stage, Canvas& canvas);
void drawWalls(const Stage& stage, Canvas& canvas);
BallsInView drawBalls(const Stage& stage, Canvas& canvas);
void drawContacts(const Stage& stage, Canvas& canvas);
void drawLabels(const Stage& stage, Canvas& canvas);
void drawAims(const Stage& stage, Canvas& canvas);

/// The scene's colour for a ball, or else the palette's.
Rgba colorOf(const Stage& stage, BallId id, bool fixed = false);

}  // namespace carom::sandbox
