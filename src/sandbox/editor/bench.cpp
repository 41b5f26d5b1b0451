#include "sandbox/editor/bench.hpp"

#include <algorithm>
#include <cmath>

#include "sandbox/instruments/format.hpp"

namespace carom::sandbox {

Editor::Bench::Bench(Stage& owner) : stage(owner), changes(owner.budget.historyBytes) { stage.mode = this; }

Editor::Bench::~Bench() {
  stage.gestures.cancelAll();
  stage.mode = nullptr;
}

void Editor::Bench::loaded() {
  changes.clear();
  run.reset();
  selection_.reset();
  lastRadius_.reset();
}

void Editor::Bench::prepare() {
  stage.sync();
  stage.gestures.cancelAll();
  stage.keyboard.cancel();
  stage.timeline.releaseHeld(world);
}

void Editor::Bench::publish() {
  stage.sync();
  stage.start = stage.scene;
  stage.dirty = true;
  stage.emit(Event::Kind::Change);
  ++revision;
}

Draft Editor::Bench::draft() const {
  const bool atStart =
      world.revision() == stage.start.world.revision() && world.time() == stage.start.world.time();
  return {stage.scene, selection(), atStart ? std::nullopt : std::optional(stage.start)};
}

void Editor::Bench::adopt(Draft draft) {
  stage.scene = std::move(draft.scene);
  stage.restart();
  select(draft.selection);
  run.reset();
  publish();
  if (draft.start) stage.start = std::move(*draft.start);
}

std::optional<Target> Editor::Bench::selection() const {
  if (!selection_) return std::nullopt;
  const auto [kind, id] = *selection_;
  const bool exists =
      kind == Target::Kind::Ball ? world.hasBall(id) : kind == Target::Kind::Wall && world.hasWall(id);
  return exists ? selection_ : std::nullopt;
}

void Editor::Bench::select(std::optional<Target> target) {
  if (target != selection_) run.reset();
  selection_ = target;
  selection_ = selection();
  stage.dirty = true;
  if (selection_ && selection_->kind == Target::Kind::Ball) lastRadius_ = world.ball(selection_->id).radius;
}

BallId Editor::Bench::placeBall(const Ball& ball) {
  const BallId id = world.addBall(ball);
  // After a rewind, the id may be that of a ball from the future.
  stage.scene.looks.forget(id);
  select(Target{Target::Kind::Ball, id});
  return id;
}

void Editor::Bench::placeWall(const Wall& wall) { select(Target{Target::Kind::Wall, world.addWall(wall)}); }

void Editor::Bench::erase(Target target) {
  if (target.kind == Target::Kind::Ball) {
    world.removeBall(target.id);
  } else {
    world.removeWall(target.id);
  }
}

Vec2 Editor::Bench::anchorOf(Target target) const {
  return target.kind == Target::Kind::Ball ? world.ball(target.id).position : world.wall(target.id).from;
}

void Editor::Bench::shift(Target target, Vec2 offset) {
  reshape(target, Part::Whole, anchorOf(target) + offset);
}

double Editor::Bench::fitted(double radius) const {
  return std::max(std::min(radius, shortSide(boxOf(stage.bounds())) / 2), limits::minLength);
}

double Editor::Bench::usualRadius() const {
  const double visible = lastRadius_.value_or(0) * stage.camera.scale();
  const bool suits = visible >= 3 && visible <= shortSide(stage.camera.view()) / 6;
  return fitted(suits ? lastRadius_.value_or(0)
                      : roundedUp(16 / stage.camera.scale(), {1, 1.5, 2, 3, 4, 5, 8}));
}

double Editor::Bench::rounded(double metres) const {
  // Dividing by a whole power of ten gives the double that the short decimal would be read as.
  const double pixel = 1 / stage.camera.scale();
  const double unit = roundedUp(pixel / 5, {1});
  return unit < 1 ? std::round(metres / unit) / std::round(1 / unit) : std::round(metres / unit) * unit;
}

void Editor::Bench::reshape(Target target, Part part, Vec2 point) {
  if (target.kind == Target::Kind::Wall) {
    Wall wall = world.wall(target.id);
    if (part == Part::Whole) {
      const Vec2 from = rounded(point);
      wall.to = withinLimits(wall.to + (from - wall.from));
      wall.from = from;
    } else {
      (part == Part::From ? wall.from : wall.to) = snappedEnd(point, target.id);
    }
    return world.updateWall(target.id, wall);
  }

  Ball ball = world.ball(target.id);
  const double pixel = 1 / stage.camera.scale();
  const Vec2 arm = point - ball.position;
  if (part == Part::Whole) ball.position = rounded(point);
  if (part == Part::Radius) lastRadius_ = ball.radius = fitted(rounded(std::max(length(arm), 3 * pixel)));
  if (part == Part::Velocity) {
    ball.velocity = length(arm) < 8 * pixel ? Vec2{} : withinLimits(arm / stage.arrows.velocityScale());
  }
  world.updateBall(target.id, ball);
}

/// Joins a wall's end to another's, or else squares it with its own other end, if it is nearly there.
Vec2 Editor::Bench::snappedEnd(Vec2 point, std::optional<WallId> drawn) const {
  const double pixel = 1 / stage.camera.scale();
  Vec2 snapped = rounded(point);
  if (drawn) {
    const Wall own = world.wall(*drawn);
    const Vec2 far = length(own.from - point) > length(own.to - point) ? own.from : own.to;
    if (std::abs(point.x - far.x) < 5 * pixel) snapped.x = far.x;
    if (std::abs(point.y - far.y) < 5 * pixel) snapped.y = far.y;
  }
  double nearest = 14 * pixel;
  for (const WallId id : world.wallIds()) {
    const Wall wall = world.wall(id);
    for (const Vec2 end : {wall.from, wall.to}) {
      if (id == drawn || length(end - point) >= nearest) continue;
      nearest = length(end - point);
      snapped = end;
    }
  }
  return snapped;
}

bool Editor::Bench::act(Action action) {
  const std::optional<Target> target = selection();
  if (!target) return false;
  if (action == Action::Cancel) {
    stage.gestures.cancelAll();
    select(std::nullopt);
    return true;
  }
  const Vec2 way = directionOf(action);
  if (way == Vec2{}) return false;
  change(Run{Run::Field::Nudge}, [&] {
    if (selection() == target) shift(*target, way * roundedUp(4 / stage.camera.scale(), {1, 2, 5}));
  });
  return true;
}

}  // namespace carom::sandbox
