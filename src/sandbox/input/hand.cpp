#include "sandbox/input/hand.hpp"

#include "sandbox/instruments/overlap.hpp"
#include "sandbox/stage.hpp"

namespace carom::sandbox {

using Kind = Command::Kind;

std::vector<Aim> aimsOf(const Stage& stage) {
  std::vector<Aim> aims = stage.gestures.aims();
  if (const std::optional<Aim> aim = stage.keyboard.aim()) aims.push_back(*aim);
  return aims;
}

void shoot(Stage& stage, const Aim& aim) {
  stage.perform({Kind::Velocity, aim.ball, withinLimits(aim.velocity)});
  stage.emit(Event::Kind::Shot, aim.ball);
}

bool carriesAtOnce(const Stage& stage) {
  return !stage.playing || (stage.measuring() && stage.world.settings().response == Response::Detect);
}

void carry(Stage& stage, BallId id, Vec2 target) {
  const World& world = stage.world;
  if (!canMove(world, id)) return;
  // In a replay the ball may be held by a hand of the past, which the first command takes away.
  const bool held = world.isHeld(id) && !stage.timeline.replaying();
  target = withinLimits(snapToTouch(stage, id, target));
  if (!carriesAtOnce(stage)) {
    if (!held) stage.perform({Kind::Grab, id});
    return stage.perform({Kind::MoveGrip, id, target});
  }

  if (held) stage.perform({Kind::Release, id});
  const Ball ball = world.ball(id);
  if (stage.playing && ball.velocity != Vec2{}) stage.perform({Kind::Velocity, id, {}});
  if (ball.position == target) return;
  stage.perform({Kind::Position, id, target});
  // An overlap stays where there is something to learn from it.
  if (world.settings().response == Response::Bounce && !stage.measuring()) stage.perform({Kind::Untangle});
  stage.motion.settle();
  stage.emit(Event::Kind::Change);
}

void drop(Stage& stage, BallId id, Vec2 velocity) {
  if (!stage.world.hasBall(id) || !stage.world.isHeld(id) || stage.timeline.replaying()) return;
  stage.perform({Kind::Release, id});
  if (!canMove(stage.world, id)) return;
  stage.perform({Kind::Velocity, id, stage.measuring() ? Vec2{} : withinLimits(velocity)});
}

}  // namespace carom::sandbox
