#include "sandbox/input/keyboard.hpp"

#include <algorithm>

#include "sandbox/stage.hpp"

namespace carom::sandbox {

Vec2 directionOf(Action action) {
  const auto is = [action](Action which) { return action == which ? 1.0 : 0.0; };
  return {is(Action::Right) - is(Action::Left), is(Action::Up) - is(Action::Down)};
}

double Keyboard::stride() const {
  return std::clamp(shortSide(stage_.camera.view()) / 30, 8.0, 20.0) / stage_.camera.scale();
}

bool Keyboard::act(Action action) {
  if (action == Action::ZoomIn || action == Action::ZoomOut || action == Action::Fit)
    return moveCamera(action);
  if (stage_.editing() && stage_.mode->act(action)) return true;
  if (action == Action::NextBall || action == Action::PreviousBall) {
    return pickNeighbour(action == Action::NextBall);
  }
  if (action == Action::Cancel) {
    if (!stage_.picked) return false;
    pick(aim() ? stage_.picked : std::nullopt);
    return true;
  }
  if (!stage_.picked) return moveCamera(action);
  const BallId id = *stage_.picked;
  if (stage_.options.locked || !canMove(stage_.world, id) || stage_.gestures.has(id)) return false;

  stage_.focusRing = stage_.touched = stage_.dirty = true;
  std::optional<Aim> aimed = aim();
  if (action == Action::Shoot) {
    cancel();
    if (aimed) {
      shoot(stage_, *aimed);
    } else {
      aim_ = {id, {4 * stride() * cueStrength, 0}};
    }
  } else if (aimed) {
    aimed->velocity += directionOf(action) * (stride() * cueStrength);
    aim_ = aimed;
  } else {
    nudge(id, directionOf(action));
  }
  return true;
}

bool Keyboard::moveCamera(Action action) {
  Camera& camera = stage_.camera;
  if (action == Action::Fit) {
    camera.fit();
  } else if (!stage_.options.panAndZoom || action == Action::Shoot) {
    return false;
  } else if (action == Action::ZoomIn || action == Action::ZoomOut) {
    camera.zoom(middle(camera.view()), action == Action::ZoomIn ? 1.25 : 0.8);
  } else {
    camera.pan(flipped(directionOf(action)) * -40);
  }
  stage_.dirty = true;
  return true;
}

bool Keyboard::pickNeighbour(bool forwards) {
  stage_.showMoment();
  const std::optional<BallId> from = stage_.picked;
  std::optional<BallId> next;
  for (const BallView& ball : stage_.motion.balls()) {
    const bool beyond = !from || (forwards ? ball.id > *from : ball.id < *from);
    if (beyond && !ball.fixed && !(forwards && next)) next = ball.id;
  }
  pick(next);
  return next.has_value();
}

void Keyboard::pick(std::optional<BallId> id) {
  if (id && !stage_.world.hasBall(*id)) throw Error("there is no ball with that id");
  cancel();
  stage_.picked = id;
  stage_.focusRing = stage_.dirty = true;
}

void Keyboard::nudge(BallId id, Vec2 way) {
  const Vec2 position = stage_.world.ball(id).position;
  // Quick presses add up, but not into a long pull on a ball that is blocked.
  const Vec2 ahead = nudge_ ? offsetBetween(stage_.bounds(), position, nudge_->target) : Vec2{};
  const Vec2 target = position + nearestInBox(grown({}, 10 * stride()), ahead) + way * stride();
  carry(stage_, id, target);
  if (!carriesAtOnce(stage_)) nudge_ = {id, target, 0.3};
}

void Keyboard::beforeStep() {
  if (!nudge_) return;
  nudge_->seconds -= stepSeconds;
  if (nudge_->seconds <= 0) cancel();
}

void Keyboard::cancel() {
  if (nudge_) drop(stage_, nudge_->ball, {});
  if (aim_) stage_.dirty = true;
  nudge_.reset();
  aim_.reset();
}

std::optional<Aim> Keyboard::aim() const {
  return aim_ && canMove(stage_.world, aim_->ball) ? aim_ : std::nullopt;
}

}  // namespace carom::sandbox
