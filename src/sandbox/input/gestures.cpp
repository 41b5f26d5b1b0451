#include "sandbox/input/gestures.hpp"

#include <algorithm>

#include "sandbox/draw/canvas.hpp"
#include "sandbox/instruments/overlap.hpp"
#include "sandbox/stage.hpp"

namespace carom::sandbox {
namespace {

using Role = Grip::Role;

constexpr double throwSeconds = 0.08;  // a throw has the pointer's mean velocity over this long
constexpr double stillSeconds = 0.12;  // a pointer that has not moved for this long throws nothing
constexpr double slowestThrow = 40;    // pixels a second; less is the tremble of putting a ball down
constexpr double fastestThrow = 3500;
constexpr std::size_t longestPath = 128;

}  // namespace

Gestures::Press* Gestures::find(std::int32_t id) {
  const auto found = std::ranges::find(presses_, id, &Press::id);
  return found == presses_.end() ? nullptr : &*found;
}

int Gestures::count(Role role) const {
  return static_cast<int>(
      std::ranges::count(presses_, role, [](const Press& press) { return press.grip.role; }));
}

bool Gestures::has(BallId id) const {
  return std::ranges::any_of(
      presses_, [id](const Press& press) { return press.grip.onBall() && press.grip.ball == id; });
}

/// Whether a second finger means a pinch. Where balls are specks, there is no empty space to start one from.
bool Gestures::turnIntoPinch() {
  if (!stage_.options.panAndZoom || presses_.size() != 1) return false;
  Press& first = presses_.front();
  if (first.kind != PointerKind::Touch) return false;
  const World& world = stage_.world;
  const bool onSpeck = first.grip.onBall() && world.ballCount() > 1000 && world.hasBall(first.grip.ball) &&
                       world.ball(first.grip.ball).radius * stage_.camera.scale() < 10;
  if (first.grip.onBall() ? !onSpeck : first.grip.role == Role::Probe) return false;
  letGo(first, {});
  first.grip = {};
  return true;
}

std::optional<Grip> Gestures::choose(const Pointer& pointer) {
  const std::optional<Grip> pan = stage_.options.panAndZoom ? std::optional(Grip{}) : std::nullopt;
  if (pointer.button == Button::Middle) return pan;
  if (pointer.kind == PointerKind::Touch && turnIntoPinch()) return pan;
  if (stage_.options.locked) return pan;

  if (pointer.button == Button::Secondary) {
    const std::optional<BallId> id = ballUnder(stage_, pointer.position, pointer.kind, false);
    return id ? Grip{Role::Cue, *id} : pan;
  }
  if (stage_.editing()) return count(Role::Edit) == 0 && stage_.mode->down(pointer) ? Grip{Role::Edit} : pan;
  const std::optional<Grip> grip = gripAt(stage_, pointer.position, pointer.kind);
  return grip ? grip : pan;
}

bool Gestures::down(const Pointer& pointer) {
  cancel(pointer.id);  // its release was never reported
  const std::optional<Grip> grip = choose(pointer);
  if (!grip) return false;
  presses_.push_back(
      {pointer.id, pointer.kind, *grip, pointer.position, false, {{pointer.position, pointer.time}}});
  stage_.dirty = true;
  if (grip->role != Role::Pan) stage_.touched = true;
  if (!grip->onBall()) return true;

  stage_.keyboard.cancel();
  stage_.picked = grip->ball;
  stage_.focusRing = false;
  if (grip->onArrow()) return true;
  if (grip->role == Role::Drag && stage_.playing) follow(presses_.back());
  stage_.emit(Event::Kind::Grab, grip->ball);
  return true;
}

void Gestures::move(const Pointer& pointer) {
  if (pointer.kind != PointerKind::Touch) hover_ = pointer.position;
  Press* press = find(pointer.id);
  if (press == nullptr || pointer.position == press->position()) return;
  const Vec2 from = press->position();
  std::vector<Stamp>& path = press->path;
  path.push_back({pointer.position, pointer.time});
  while (path.size() > longestPath || (path.size() > 2 && pointer.time - path.front().time > throwSeconds)) {
    path.erase(path.begin());
  }
  press->moved = press->moved || length(pointer.position - press->start) > tapPixels;
  stage_.dirty = true;

  if (press->grip.role == Role::Pan) {
    moveCamera(*press, from);
  } else if (press->grip.role != Role::Drag || carriesAtOnce(stage_)) {
    follow(*press);
  }
}

void Gestures::moveCamera(const Press& press, Vec2 from) {
  const Vec2 to = press.position();
  for (const Press& other : presses_) {
    if (&other == &press || other.grip.role != Role::Pan) continue;
    // The world stays under both fingers, as nearly as it can without turning.
    const Vec2 still = other.position();
    const auto spread = [still](Vec2 finger) { return std::max(length(finger - still), tapPixels); };
    stage_.camera.zoom(mix(from, still, 0.5), spread(to) / spread(from));
    return stage_.camera.pan((to - from) / 2);
  }
  // A finger that misses a ball should not nudge the field.
  if (press.moved) stage_.camera.pan(to - from);
}

Vec2 Gestures::targetOf(const Press& press) const {
  return stage_.camera.toWorld(press.position()) + press.grip.offset;
}

void Gestures::follow(const Press& press) {
  const Grip& grip = press.grip;
  const Vec2 target = targetOf(press);
  if (grip.role == Role::Edit) stage_.mode->move(press.position());
  if (grip.role == Role::Drag) carry(stage_, grip.ball, target);
  if (grip.role == Role::Probe) stage_.probe = snapToTouch(stage_, std::nullopt, withinLimits(target));
  if (grip.onArrow() && canMove(stage_.world, grip.ball)) {
    const Ball ball = stage_.world.ball(grip.ball);
    Vec2 arrow = target - ball.position;
    if (length(arrow) * stage_.camera.scale() < tapPixels) arrow = {};  // so that a finger can stop a ball
    const Vec2 velocity = stage_.arrows.velocityOf(arrow, grip.role == Role::Momentum, massOf(ball));
    stage_.perform({Command::Kind::Velocity, grip.ball, withinLimits(velocity)});
    stage_.emit(Event::Kind::Change);
  }
}

void Gestures::beforeStep() {
  for (const Press& press : presses_) {
    if (press.grip.role == Role::Drag) follow(press);
  }
}

Vec2 Gestures::throwOf(const Press& press, double time) const {
  const Stamp& first = press.path.front();
  const Stamp& last = press.path.back();
  if (!stage_.playing || !press.moved || time - last.time > stillSeconds) return {};
  // Events that were delivered together can share one time.
  const Vec2 pixels = (last.position - first.position) / std::max(last.time - first.time, stepSeconds / 2);
  const double speed = length(pixels);
  if (speed < slowestThrow) return {};
  // The ball leaves the hand as fast as the hand was seen to move, short of making slow motion violent.
  const double pixelsPerMetre = stage_.camera.scale() * std::max(stage_.options.speed, 0.25);
  return flipped(pixels) * (std::min(1.0, fastestThrow / speed) / pixelsPerMetre);
}

std::optional<Aim> Gestures::aimOf(const Press& press) const {
  const BallId id = press.grip.ball;
  if (press.grip.role != Role::Cue || !press.moved || !canMove(stage_.world, id)) return std::nullopt;
  // The press may have been on the part of a ball that shows at the far side of a wrapping field.
  const Vec2 centre = stage_.world.ball(id).position;
  const Vec2 start = stage_.camera.toWorld(press.start);
  const Vec2 pull =
      start + offsetBetween(stage_.bounds(), start, centre) - stage_.camera.toWorld(press.position());
  if (length(pull) * stage_.camera.scale() < 2 * tapPixels) return std::nullopt;  // brought back: no shot
  return Aim{id, pull * cueStrength};
}

std::vector<Aim> Gestures::aims() const {
  std::vector<Aim> aims;
  for (const Press& press : presses_) {
    if (const std::optional<Aim> aim = aimOf(press)) aims.push_back(*aim);
  }
  return aims;
}

void Gestures::letGo(const Press& press, Vec2 velocity) {
  const Grip& grip = press.grip;
  if (grip.role == Role::Edit) stage_.mode->cancel();
  if (grip.role == Role::Drag) drop(stage_, grip.ball, velocity);
  if (grip.role == Role::Drag || grip.role == Role::Cue) stage_.emit(Event::Kind::Release, grip.ball);
  stage_.dirty = true;
}

void Gestures::up(const Pointer& pointer) {
  move(pointer);
  const Press* press = find(pointer.id);
  if (press == nullptr) return;
  if (press->grip.role == Role::Edit) stage_.mode->up();
  if (const std::optional<Aim> aim = aimOf(*press)) shoot(stage_, *aim);
  letGo(*press, throwOf(*press, pointer.time));
  presses_.erase(presses_.begin() + (press - presses_.data()));
}

void Gestures::cancel(std::int32_t id) {
  hover_.reset();
  const Press* press = find(id);
  if (press == nullptr) return;
  letGo(*press, {});
  presses_.erase(presses_.begin() + (press - presses_.data()));
}

void Gestures::cancelAll() {
  while (!presses_.empty()) cancel(presses_.back().id);
}

Cursor Gestures::cursor() const {
  if (!presses_.empty()) {
    const Role role = presses_.front().grip.role;
    return role == Role::Cue ? Cursor::Crosshair : role == Role::Pan ? Cursor::Move : Cursor::Grabbing;
  }
  if (!hover_) return Cursor::Default;
  if (stage_.editing()) return stage_.mode->cursorAt(*hover_);
  const std::optional<Grip> grip = gripAt(stage_, *hover_, PointerKind::Mouse);
  if (!grip) return Cursor::Default;
  return grip->role == Role::Cue ? Cursor::Crosshair : Cursor::Grab;
}

void Gestures::draw(Canvas& canvas) const {
  const Rgba accent = stage_.options.palette.accent;
  for (const Press& press : presses_) {
    const std::optional<BallView> ball = stage_.motion.find(press.grip.ball);
    if (!ball || !press.grip.onBall() || press.grip.onArrow()) continue;
    const Vec2 centre = stage_.camera.toScreen(ball->position);
    const double radius = ball->radius * stage_.camera.scale();
    canvas.ring(centre, std::max(radius + 4, 11.0), 2, accent);
    const bool lagging = length(press.position() - centre) > radius + 2 * reachOf(press.kind);
    if (press.grip.role == Role::Drag && lagging && stage_.bounds().edges != Edges::Wrap) {
      canvas.dashes(centre, press.position(), 1.5, accent);
    }
  }
}

}  // namespace carom::sandbox
