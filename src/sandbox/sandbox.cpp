#include <carom/sandbox/sandbox.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

#include "sandbox/draw/draw.hpp"
#include "sandbox/input/picking.hpp"
#include "sandbox/instruments/histogram.hpp"
#include "sandbox/instruments/overlap.hpp"
#include "sandbox/scatter.hpp"
#include "sandbox/stage.hpp"

namespace carom::sandbox {
namespace {

using Kind = Command::Kind;

Stage& synced(const std::unique_ptr<Stage>& stage) {
  stage->sync();
  return *stage;
}

bool isFinite(Vec2 vector) { return std::isfinite(vector.x + vector.y); }
bool isSound(const Pointer& pointer) { return isFinite(pointer.position) && std::isfinite(pointer.time); }

void letGo(Stage& stage) {
  stage.gestures.cancelAll();
  stage.keyboard.cancel();
}

/// Steps a copy, to learn how many steps away the next impact is. Looks less far ahead in a large world.
std::optional<std::size_t> stepsToImpact(const Stage& stage) {
  World trial = stage.world;
  if (stage.timeline.replaying()) stage.timeline.releaseHeld(trial);
  for (std::size_t steps = 1; steps <= lookAhead(trial) && !trial.atRest(); ++steps) {
    const double advanced = trial.stepToImpact(stepSeconds);
    if (trial.collisionCount() != stage.world.collisionCount()) return steps;
    if (advanced < stepSeconds - sameMoment) break;  // each further step would take its whole limit of work
  }
  return std::nullopt;
}

}  // namespace

Sandbox::Sandbox(const Budget& budget) : stage_(std::make_unique<Stage>(budget)) {}
Sandbox::~Sandbox() = default;

// The scene

void Sandbox::load(Scene scene) {
  Stage& stage = synced(stage_);
  Scene start = scene;  // first, since it may run out of memory
  letGo(stage);
  stage.start = std::move(start);
  stage.scene = std::move(scene);
  stage.picked.reset();
  stage.probe.reset();
  stage.restart();
  stage.camera.fit();
  if (stage.mode) stage.mode->loaded();
}

void Sandbox::reset() {
  Stage& stage = synced(stage_);
  letGo(stage);
  stage.scene = stage.start;
  stage.probe.reset();
  stage.restart();
}

Scene& Sandbox::scene() { return stage_->scene; }
const Scene& Sandbox::scene() const { return stage_->scene; }
void Sandbox::touch() { stage_->dirty = true; }
const Scene& Sandbox::startScene() const { return stage_->start; }

void Sandbox::setSettings(const Settings& settings) {
  Stage& stage = synced(stage_);
  const Settings old = stage.world.settings();
  if (settings == old) return;
  const Settings oldStart = stage.start.world.settings();
  stage.start.world.setSettings(settings);
  if (settings.bounds == old.bounds && settings.response == old.response && settings.sleep == old.sleep) {
    if (settings.gravity != old.gravity) stage.perform({Kind::Gravity, 0, settings.gravity});
    if (settings != stage.world.settings()) {
      stage.perform({Kind::Losses, 0, {settings.restitution, settings.drag}});
    }
    stage.emit(Event::Kind::Change);
    return;
  }
  try {
    stage.world.setSettings(settings);
  } catch (const Error&) {  // a ball added since the start is too wide for the new bounds
    stage.start.world.setSettings(oldStart);
    throw;
  }
  stage.sync();
}

void Sandbox::setMass(BallId id, double mass) {
  Stage& stage = synced(stage_);
  Ball ball = stage.world.ball(id);
  ball.mass = mass;
  validate(ball, stage.bounds());
  const Command command{Kind::Mass, id, {mass, 0}};
  stage.perform(command);
  if (stage.start.world.hasBall(id)) apply(command, stage.start.world);
  stage.emit(Event::Kind::Change);
}

std::size_t Sandbox::addBalls(std::size_t count) {
  Stage& stage = synced(stage_);
  letGo(stage);
  const std::size_t added = scatterBalls(stage.scene, count);
  stage.sync();
  if (scatterBalls(stage.start, added) < added) {
    stage.start = stage.scene;
    stage.timeline.releaseHeld(stage.start.world);
  }
  return added;
}

const Options& Sandbox::options() const { return stage_->options; }

void Sandbox::setOptions(const Options& options) {
  Stage& stage = synced(stage_);
  if (options == stage.options) return;
  if (!(options.speed >= 0.001 && options.speed <= 16)) throw Error("speed must be from 0.001 to 16");
  if (options.locked && !stage.options.locked) letGo(stage);
  if (!options.show.trails) stage.trails.clear();
  stage.options = options;
  stage.frameCamera();
  stage.dirty = true;
}

// Time

void Sandbox::play() { synced(stage_).setPlaying(true); }
void Sandbox::pause() { synced(stage_).setPlaying(false); }
bool Sandbox::playing() const { return stage_->playing; }

void Sandbox::step() {
  pause();
  Stage& stage = *stage_;
  stage.sought.reset();
  stage.clock.beginWork();
  // What was recorded in slow motion has shorter steps.
  double advanced = 0;
  while (stage.timeline.replaying() && advanced < stepSeconds - sameMoment) advanced += stage.advance({});
  if (advanced == 0) stage.advance({Kind::Step, 0, {stepSeconds, 0}});
  stage.clock.endWork(1);
  stage.emit(Event::Kind::Change);
}

void Sandbox::stepBack() { seek(stage_->sought.value_or(world().time()) - stepSeconds); }

bool Sandbox::nextImpact() {
  pause();
  Stage& stage = *stage_;
  letGo(stage);
  const std::optional<std::size_t> steps = stepsToImpact(stage);
  if (!steps) return false;
  for (std::size_t step = 0; step < *steps; ++step) stage.advance({Kind::StepToImpact, 0, {stepSeconds, 0}});
  stage.emit(Event::Kind::Change);
  return true;
}

void Sandbox::seek(double time) {
  scrub(time);
  while (stage_->sought) stage_->approach();
}

void Sandbox::scrub(double time) {
  if (std::isnan(time)) throw Error("time must be a number");
  Stage& stage = synced(stage_);
  letGo(stage);
  pause();
  stage.sought = time;
}

TimeSpan Sandbox::history() const { return synced(stage_).timeline.span(); }
Pace Sandbox::pace() const { return stage_->clock.pace(); }

// Frames

void Sandbox::setViewport(const Viewport& viewport) {
  if (viewport == stage_->viewport) return;
  stage_->viewport = viewport;
  stage_->frameCamera();
  stage_->dirty = true;
}

void Sandbox::frame(double time) {
  Stage& stage = synced(stage_);
  Clock& clock = stage.clock;
  if (stage.sought) {
    clock.beginFrame(time, 0);
    for (; stage.sought && clock.hasTime(); clock.stepped(0)) stage.approach();
    return clock.stop();
  }
  if (!stage.running()) return clock.stop();

  // Slow motion takes shorter steps, so that it still answers the hand in every frame.
  const double length = stepSeconds * std::min(stage.options.speed, 1.0);
  clock.beginFrame(time, stage.options.speed);
  while (clock.owed() > sameMoment && clock.hasTime()) {
    const double expected = stage.timeline.nextStep(length);
    if (expected >= clock.owed()) stage.motion.beginStep();
    const double advanced = stage.advance({Kind::Step, 0, {length, 0}});
    clock.stepped(advanced);
    if (advanced < expected - sameMoment) break;  // the world is at its limit of work
  }
  clock.endFrame();
  if (!stage.running()) clock.stop();
  stage.dirty = true;
}

const Picture& Sandbox::picture() {
  Stage& stage = synced(stage_);
  if (stage.dirty) draw(stage);
  stage.dirty = false;
  return stage.picture;
}

bool Sandbox::needsFrame() const {
  const Stage& stage = synced(stage_);
  return stage.dirty || stage.sought || stage.running();
}

std::vector<Event> Sandbox::takeEvents() { return std::exchange(synced(stage_).events, {}); }

// Input

bool Sandbox::pointerDown(const Pointer& pointer) {
  return isSound(pointer) && synced(stage_).gestures.down(pointer);
}

void Sandbox::pointerMove(const Pointer& pointer) {
  if (isSound(pointer)) synced(stage_).gestures.move(pointer);
}

void Sandbox::pointerUp(const Pointer& pointer) {
  if (!isSound(pointer)) return pointerCancel(pointer.id);
  synced(stage_).gestures.up(pointer);
}

void Sandbox::pointerCancel(std::int32_t id) { synced(stage_).gestures.cancel(id); }
void Sandbox::cancelPointers() { synced(stage_).gestures.cancelAll(); }

bool Sandbox::wheel(Vec2 position, double pixels) {
  if (!options().panAndZoom || !isFinite(position) || std::isnan(pixels)) return false;
  const double factor = 1 + std::min(std::abs(pixels), 400.0) / 500;
  stage_->camera.zoom(position, pixels < 0 ? factor : 1 / factor);
  stage_->dirty = true;
  return true;
}

bool Sandbox::act(Action action) { return synced(stage_).keyboard.act(action); }

bool Sandbox::wouldTake(Vec2 position, PointerKind kind) const {
  return isFinite(position) && gripAt(synced(stage_), position, kind).has_value();
}

Cursor Sandbox::cursor() const { return synced(stage_).gestures.cursor(); }
std::optional<BallId> Sandbox::picked() const { return synced(stage_).picked; }
void Sandbox::pick(std::optional<BallId> id) { synced(stage_).keyboard.pick(id); }

std::optional<Vec2> Sandbox::aim() const {
  const std::vector<Aim> aims = aimsOf(synced(stage_));
  return aims.empty() ? std::nullopt : std::optional(aims.front().velocity);
}

Vec2 Sandbox::toScreen(Vec2 world) const { return synced(stage_).camera.toScreen(world); }
Vec2 Sandbox::toWorld(Vec2 screen) const { return synced(stage_).camera.toWorld(screen); }

// Instruments

std::optional<OverlapReading> Sandbox::overlapReading() const {
  std::optional<OverlapReading> reading = measureOverlap(synced(stage_));
  if (reading) reading->page = explain(*reading);
  return reading;
}

bool Sandbox::inspect() {
  pause();
  Stage& stage = *stage_;
  letGo(stage);
  std::optional<Inspector> next;
  if (stage.world.settings().response == Response::Separate) {
    next = Inspector::ofNextOverlap(stage);
  } else if (nextImpact()) {
    next = Inspector::ofLastImpact(stage);
  }
  if (!next) return false;
  stage.inspector = std::move(next);
  stage.dirty = true;
  return true;
}

const Inspection* Sandbox::inspection() const {
  const Stage& stage = synced(stage_);
  return stage.inspector ? &stage.inspector->inspection : nullptr;
}

void Sandbox::showInspectionPage(int page) {
  Stage& stage = synced(stage_);
  if (!stage.inspector) return;
  Inspection& inspection = stage.inspector->inspection;
  inspection.page = std::clamp(page, 0, static_cast<int>(inspection.pages.size()) - 1);
  stage.dirty = true;
}

void Sandbox::closeInspection() {
  stage_->inspector.reset();
  stage_->dirty = true;
}

const std::vector<Sample>& Sandbox::series() const {
  Stage& stage = synced(stage_);
  stage.series.clear();
  if (!stage.options.charts) return stage.series;
  stage.timeline.series().readUpTo(stage.account().latest(), stage.series);
  return stage.series;
}

Histogram Sandbox::speedHistogram(int bins) const {
  Stage& stage = synced(stage_);
  // It keeps pace with the account, so a large world is not counted in every frame.
  const double time = stage.timeline.account().latest().time;
  if (!stage.running() || stage.histogramTime != time ||
      std::cmp_not_equal(stage.histogram.counts.size(), bins)) {
    stage.showMoment();
    stage.histogram = histogramOf(stage.motion.balls(), bins);
    stage.histogramTime = time;
  }
  return stage.histogram;
}

}  // namespace carom::sandbox
