#include <carom/sandbox/editor.hpp>

#include <string>

#include "sandbox/editor/bench.hpp"

namespace carom::sandbox {
namespace {

/// The nearest of a few places round `wanted` where a new ball touches no other.
Vec2 freePlace(const World& world, Vec2 wanted, double radius) {
  const Box inside = grown(boxOf(world.settings().bounds), -radius);
  for (int ring = 0; ring <= 6; ++ring) {
    for (const Vec2 way : {Vec2{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}) {
      const Vec2 place = withinLimits(wanted + way * (2.5 * radius * ring));
      const bool fits = world.settings().bounds.edges == Edges::Open || holds(inside, place);
      if (fits && !world.ballAt(place, radius)) return place;
    }
  }
  return wanted;
}

void checkSize(const char* field, std::string_view text, std::size_t most) {
  if (text.size() > most) throw Error(field + (" must be at most " + std::to_string(most) + " bytes"));
}

void checkBall(const World& world, BallId id) {
  if (!world.hasBall(id)) throw Error("there is no ball " + std::to_string(id));
}

}  // namespace

Editor::Editor(Sandbox& sandbox) : bench_(std::make_unique<Bench>(*sandbox.stage_)) {}
Editor::~Editor() = default;

void Editor::setOpen(bool open) {
  if (open == bench_->open) return;
  Stage& stage = bench_->stage;
  stage.sync();
  stage.gestures.cancelAll();
  stage.inspector.reset();
  bench_->open = open;
  if (open) stage.setPlaying(false);
  stage.dirty = true;
}

bool Editor::isOpen() const { return bench_->open; }

void Editor::setTool(EditTool tool) {
  if (tool == bench_->tool) return;
  bench_->stage.gestures.cancelAll();
  bench_->tool = tool;
  bench_->stage.dirty = true;
}

EditTool Editor::tool() const { return bench_->tool; }
std::optional<Target> Editor::selection() const { return bench_->selection(); }

void Editor::select(std::optional<Target> target) {
  bench_->stage.gestures.cancelAll();
  bench_->select(target);
}

void Editor::addBall() {
  Bench& bench = *bench_;
  bench.change({}, [&] {
    const Camera& camera = bench.stage.camera;
    const double radius = bench.usualRadius();
    const Vec2 centre = bench.rounded(camera.toWorld(middle(camera.view())));
    bench.placeBall({.position = freePlace(bench.world, centre, radius), .radius = radius});
  });
}

void Editor::addWall() {
  Bench& bench = *bench_;
  bench.change({}, [&] {
    const Camera& camera = bench.stage.camera;
    const Vec2 centre = middle(camera.view());
    const Vec2 half{shortSide(camera.view()) / 5, 0};
    bench.placeWall({bench.rounded(camera.toWorld(centre - half)),
                     bench.rounded(camera.toWorld(centre + half)), bench.usualThickness()});
  });
}

void Editor::duplicate() {
  Bench& bench = *bench_;
  bench.prepare();
  const std::optional<Target> original = selection();
  if (!original) return;
  bench.change({}, [&] {
    if (original->kind == Target::Kind::Wall) {
      Wall wall = bench.world.wall(original->id);
      const Vec2 aside = perpendicular(direction(wall.to - wall.from));
      const Vec2 offset = bench.rounded(aside * (2 * wall.radius + 24 / bench.stage.camera.scale()));
      wall.from += offset;
      wall.to += offset;
      return bench.placeWall(wall);
    }
    Ball ball = bench.world.ball(original->id);
    ball.position = freePlace(bench.world, ball.position, ball.radius);
    const BallId copy = bench.placeBall(ball);
    Looks& looks = bench.stage.scene.looks;
    looks.setColor(copy, looks.color(original->id));
    looks.setLabel(copy, looks.label(original->id));
  });
}

void Editor::remove() {
  bench_->prepare();
  if (const std::optional<Target> target = selection()) bench_->change({}, [&] { bench_->erase(*target); });
}

void Editor::clear() {
  Stage& stage = bench_->stage;
  bench_->change({}, [&] {
    stage.world = World(stage.world.settings());
    stage.scene.looks = {};
    bench_->select(std::nullopt);
    stage.restart();
  });
}

void Editor::setBall(BallId id, const Ball& ball) {
  Ball next = ball;
  if (next.fixed) next.velocity = {};
  bench_->change(Bench::Run{Bench::Run::Field::Ball, id}, [&] { bench_->world.updateBall(id, next); });
}

void Editor::setColor(BallId id, std::optional<Color> color) {
  checkBall(bench_->world, id);
  bench_->change(Bench::Run{Bench::Run::Field::Color, id},
                 [&] { bench_->stage.scene.looks.setColor(id, color); });
}

void Editor::setLabel(BallId id, std::string_view label) {
  checkBall(bench_->world, id);
  bench_->change(Bench::Run{Bench::Run::Field::Label, id},
                 [&] { bench_->stage.scene.looks.setLabel(id, label); });
}

void Editor::setWall(WallId id, const Wall& wall) {
  bench_->change(Bench::Run{Bench::Run::Field::Wall, id}, [&] { bench_->world.updateWall(id, wall); });
}

void Editor::setSettings(const Settings& settings) {
  bench_->change(Bench::Run{Bench::Run::Field::Settings}, [&] { bench_->world.setSettings(settings); });
}

void Editor::setText(std::string_view title, std::string_view description) {
  checkSize("title", title, limits::titleBytes);
  checkSize("description", description, limits::descriptionBytes);
  bench_->change(Bench::Run{Bench::Run::Field::Text}, [&] {
    bench_->stage.scene.title = title;
    bench_->stage.scene.description = description;
  });
}

void Editor::endChange() { bench_->run.reset(); }

void Editor::undo() {
  bench_->prepare();
  if (canUndo()) bench_->adopt(bench_->changes.undo(bench_->draft()));
}

void Editor::redo() {
  bench_->prepare();
  if (canRedo()) bench_->adopt(bench_->changes.redo(bench_->draft()));
}

bool Editor::canUndo() const { return bench_->changes.canUndo(); }
bool Editor::canRedo() const { return bench_->changes.canRedo(); }
std::uint64_t Editor::revision() const { return bench_->revision; }

}  // namespace carom::sandbox
