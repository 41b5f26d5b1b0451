// What stands still: the field, its grid and the walls.
#include <algorithm>
#include <array>
#include <cmath>

#include "sandbox/draw/draw.hpp"
#include "sandbox/instruments/format.hpp"
#include "sandbox/stage.hpp"

namespace carom::sandbox {
namespace {

void drawGrid(const Stage& stage, Canvas& canvas, const Box& field) {
  const Camera& camera = stage.camera;
  const double spacing = roundedUp(20 / camera.scale(), {1, 2, 5});
  const double pixels = spacing * camera.scale();
  const Vec2 corner = camera.toWorld(field.min);
  const Vec2 first =
      camera.toScreen(Vec2{std::ceil(corner.x / spacing), std::floor(corner.y / spacing)} * spacing);
  const Palette& palette = stage.options.palette;
  const int lines = static_cast<int>(std::min(length(field.max - field.min) / pixels, 1000.0));
  canvas.clipped = true;
  for (int line = 0; line <= lines; ++line) {
    const Vec2 at = first + Vec2{pixels, pixels} * line;
    canvas.line({at.x, field.min.y}, {at.x, field.max.y}, 1, palette.grid);
    canvas.line({field.min.x, at.y}, {field.max.x, at.y}, 1, palette.grid);
  }
  canvas.clipped = false;

  // A bar as long as one square gives the scale.
  const Vec2 left = nearestInBox(field, {camera.view().min.x, camera.view().max.y}) + Vec2{12, -14};
  const Vec2 right = left + Vec2{pixels, 0};
  canvas.line(left, right, 1.5, palette.ink);
  for (const Vec2 end : {left, right}) canvas.line(end - Vec2{0, 4}, end + Vec2{0, 4}, 1.5, palette.ink);
  canvas.note(withNumbers("# m", {spacing}), right, {1, 0}, palette.ink);
}

}  // namespace

void drawField(Stage& stage, Canvas& canvas) {
  const Bounds& bounds = stage.bounds();
  const Box whole =
      boxAround(stage.camera.toScreen({}), stage.camera.toScreen({bounds.width, bounds.height}));
  const auto cropped = [&whole](const Box& to) {
    return Box{nearestInBox(to, whole.min), nearestInBox(to, whole.max)};
  };
  const Box field = bounds.edges == Edges::Open ? canvas.box() : cropped(canvas.box());
  stage.picture.field = field;
  // The inspector draws to a scale of its own.
  if (stage.options.show.grid && !stage.inspector) drawGrid(stage, canvas, field);
  if (bounds.edges == Edges::Open) return;

  // A solid edge is a line just outside the field, and one that wraps is broken.
  const Box rim = grown(cropped(grown(canvas.box(), 9)), 0.75);
  const std::array<Vec2, 4> corners{{rim.min, {rim.max.x, rim.min.y}, rim.max, {rim.min.x, rim.max.y}}};
  for (std::size_t side = 0; side < 4; ++side) {
    canvas.add(bounds.edges == Edges::Wrap ? Shape::Kind::Dashes : Shape::Kind::Capsule, corners[side],
               corners[(side + 1) % 4], 0.75, 0, stage.options.palette.border);
  }
}

void drawWalls(const Stage& stage, Canvas& canvas) {
  const Camera& camera = stage.camera;
  for (const WallId id : stage.world.wallIds()) {
    const Wall wall = stage.world.wall(id);
    canvas.line(camera.toScreen(wall.from), camera.toScreen(wall.to),
                std::max(2 * wall.radius * camera.scale(), 2.0), stage.options.palette.wall);
  }
}

}  // namespace carom::sandbox
