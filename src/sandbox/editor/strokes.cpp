// What a pointer does in the editor, and the handles that it can take.
#include <algorithm>
#include <cmath>

#include "sandbox/draw/canvas.hpp"
#include "sandbox/editor/bench.hpp"
#include "sandbox/instruments/format.hpp"

namespace carom::sandbox {
namespace {

constexpr double handleClearance = 34;  // pixels from a ball's centre, which leaves a finger room to move it

}  // namespace

std::vector<Editor::Bench::Handle> Editor::Bench::handles() const {
  const std::optional<Target> target = selection();
  if (!target || tool == EditTool::Erase) return {};
  if (target->kind == Target::Kind::Wall) {
    const Wall wall = world.wall(target->id);
    return {{Part::From, wall.from, wall.from}, {Part::To, wall.to, wall.to}};
  }

  const Ball ball = world.ball(target->id);
  const double pixel = 1 / stage.camera.scale();
  const double clear = std::max(ball.radius, handleClearance * pixel);
  const Vec2 arrow = ball.velocity * stage.arrows.velocityScale();
  const Vec2 inwards{ball.position.x > stage.bounds().width / 2 ? -1.0 : 1.0, 0};
  const Vec2 heading = arrow == Vec2{} ? inwards : direction(arrow);
  // The radius is taken from across the heading, so the two handles never meet.
  const Vec2 side = perpendicular(heading) * (heading.x > 0 ? -1 : 1);
  std::vector<Handle> found{{Part::Radius, ball.position + side * clear, ball.position + side * ball.radius}};
  if (ball.fixed) return found;
  const bool dragged = stroke_ && stroke_->part == Part::Velocity && stroke_->moved;
  const bool cramped = !dragged && length(arrow) < handleClearance * pixel;
  const Vec2 tip = ball.position + (cramped ? heading * (clear + 18 * pixel) : arrow);
  found.push_back({Part::Velocity, tip, tip});
  return found;
}

std::optional<Editor::Bench::Handle> Editor::Bench::handleAt(Vec2 position, PointerKind kind) const {
  const std::optional<Target> target = selection();
  // The wall tool starts the next wall from the end of the last.
  if (!target || tool == EditTool::Wall) return std::nullopt;
  const auto distanceTo = [&](Vec2 point) { return length(stage.camera.toScreen(point) - position); };
  double nearest = reachOf(kind);
  if (target->kind == Target::Kind::Ball) nearest = std::min(nearest, distanceTo(anchorOf(*target)));
  std::optional<Handle> found;
  for (const Handle& handle : handles()) {
    if (distanceTo(handle.position) >= nearest) continue;
    nearest = distanceTo(handle.position);
    found = handle;
  }
  return found;
}

std::optional<Target> Editor::Bench::targetAt(Vec2 position, PointerKind kind) const {
  const Vec2 point = stage.camera.toWorld(position);
  std::optional<Target> found;
  double nearest = reachOf(kind) * 0.7 / stage.camera.scale();
  if (const std::optional<BallId> id = ballUnder(stage, position, kind, true)) {
    const Ball ball = world.ball(*id);
    found = {Target::Kind::Ball, *id};
    nearest = length(offsetBetween(stage.bounds(), point, ball.position)) - ball.radius;
    if (nearest <= 0) return found;
  }
  for (const WallId id : world.wallIds()) {
    const Wall wall = world.wall(id);
    const double gap = length(nearestOnSegment(wall.from, wall.to, point) - point) - wall.radius;
    if (gap >= nearest) continue;
    nearest = gap;
    found = {Target::Kind::Wall, id};
  }
  return found;
}

bool Editor::Bench::down(const Pointer& pointer) {
  const Vec2 position = pointer.position;
  const Vec2 point = stage.camera.toWorld(position);
  const std::optional<Handle> handle = handleAt(position, pointer.kind);
  // The ball tool takes only what it is right on, so that balls can be set close together.
  const std::optional<Target> target =
      targetAt(position, tool == EditTool::Ball ? PointerKind::Mouse : pointer.kind);
  const bool inField = stage.bounds().edges == Edges::Open || holds(boxOf(stage.bounds()), point);
  const bool adds = tool == EditTool::Wall || (tool == EditTool::Ball && !handle && !target && inField);
  if (tool != EditTool::Erase && !handle && !target && !adds) {
    select(std::nullopt);
    return false;
  }
  if (adds && (world.ballCount() == limits::balls || world.wallCount() == limits::walls)) return false;

  stage.timeline.releaseHeld(world);
  Stroke& stroke = stroke_.emplace(Stroke{draft(), Part::Whole, pointer.kind, position, position});
  if (tool == EditTool::Erase) {
    stroke.part = Part::Eraser;
    eraseAlong(stroke, position);
  } else if (tool == EditTool::Wall) {
    stroke.part = Part::To;  // the wall is made once the pointer moves
    stroke.created = true;
    select(target);
  } else if (adds) {
    placeBall({.position = rounded(point), .radius = usualRadius()});
    stroke.part = Part::Radius;
    stroke.created = stroke.changed = true;
  } else if (handle) {
    stroke.part = handle->part;
    stroke.offset = handle->value - point;
  } else if (target) {
    select(target);
    stroke.offset = anchorOf(*target) - point;
  }
  return true;
}

void Editor::Bench::eraseAlong(Stroke& stroke, Vec2 position) {
  const int samples = 1 + static_cast<int>(std::min(length(position - stroke.last) / tapPixels, 200.0));
  for (int sample = 1; sample <= samples; ++sample) {
    const Vec2 at = mix(stroke.last, position, static_cast<double>(sample) / samples);
    if (const std::optional<Target> target = targetAt(at, stroke.kind)) {
      erase(*target);
      stroke.changed = true;
    }
  }
  stroke.last = position;
}

void Editor::Bench::move(Vec2 position) {
  if (!stroke_) return;
  Stroke& stroke = *stroke_;
  // A trembling tap must not shrink the ball that it adds.
  stroke.moved = stroke.moved || length(position - stroke.start) > (stroke.created ? 2 : 1) * tapPixels;
  if (!stroke.moved) return;
  if (stroke.part == Part::Eraser) return eraseAlong(stroke, position);
  if (stroke.created && !stroke.changed) {
    const Vec2 from = snappedEnd(stage.camera.toWorld(stroke.start), std::nullopt);
    placeWall({from, from, usualThickness()});
  }
  if (const std::optional<Target> target = selection()) {
    reshape(*target, stroke.part, stage.camera.toWorld(position) + stroke.offset);
    stroke.changed = true;
  }
}

void Editor::Bench::up() {
  if (stroke_ && stroke_->changed) {
    if (world.settings().response == Response::Bounce) world.untangle();
    changes.remember(std::move(stroke_->before));
    run.reset();
    publish();
  }
  stroke_.reset();
}

void Editor::Bench::cancel() {
  if (stroke_ && stroke_->changed) {
    stage.scene = std::move(stroke_->before.scene);
    stage.restart();
    select(stroke_->before.selection);
  }
  stroke_.reset();
}

Cursor Editor::Bench::cursorAt(Vec2 position) const {
  if (tool == EditTool::Wall || tool == EditTool::Erase) return Cursor::Crosshair;
  if (handleAt(position, PointerKind::Mouse)) return Cursor::Grab;
  if (targetAt(position, PointerKind::Mouse)) return Cursor::Move;
  return tool == EditTool::Ball ? Cursor::Crosshair : Cursor::Default;
}

void Editor::Bench::draw(Canvas& canvas) const {
  const std::optional<Target> target = selection();
  if (!target) return;
  const Camera& camera = stage.camera;
  const Palette& palette = stage.options.palette;
  const Vec2 anchor = camera.toScreen(anchorOf(*target));
  const auto noteWhileDragged = [&](Part part, const char* pattern, double value, Vec2 at, Rgba color) {
    if (!stroke_ || !stroke_->moved || stroke_->part != part) return;
    canvas.note(withNumbers(pattern, {value}), at - Vec2{0, 30}, {0, -1}, color);
  };

  if (target->kind == Target::Kind::Wall) {
    const Wall wall = world.wall(target->id);
    canvas.add(Shape::Kind::Capsule, anchor, camera.toScreen(wall.to), wall.radius * camera.scale() + 5, 2,
               palette.accent);
    for (const Handle& handle : handles()) {
      const Vec2 at = camera.toScreen(handle.position);
      canvas.handle(at, palette.accent);
      noteWhileDragged(handle.part, "# m", length(wall.to - wall.from), at, palette.accent);
    }
    return;
  }

  const Ball ball = world.ball(target->id);
  canvas.ring(anchor, ball.radius * camera.scale() + 1, 2, palette.accent);
  for (const Handle& handle : handles()) {
    const Vec2 at = camera.toScreen(handle.position);
    const bool isRadius = handle.part == Part::Radius;
    const Rgba color = isRadius ? palette.accent : palette.velocity;
    const Vec2 tip =
        isRadius ? anchor : anchor + flipped(ball.velocity) * (stage.arrows.velocityScale() * camera.scale());
    canvas.dashes(tip, at, 1.2, faded(color, 0.7));
    canvas.handle(at, color);
    if (!isRadius)
      canvas.arrow(anchor, tip - direction(tip - anchor) * std::min(5.0, length(tip - anchor)), 2.5, color);
    noteWhileDragged(handle.part, isRadius ? "r = # m" : "# m/s",
                     isRadius ? ball.radius : length(ball.velocity), at, color);
  }
}

}  // namespace carom::sandbox
