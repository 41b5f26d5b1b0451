#include "sandbox/time/command.hpp"

namespace carom::sandbox {

void apply(const Command& command, World& world) {
  using enum Command::Kind;
  const auto& [kind, id, value] = command;
  switch (kind) {
    case Step:
      world.step(value.x);
      break;
    case StepToImpact:
      world.stepToImpact(value.x);
      break;
    case Grab:
      world.grab(id);
      break;
    case MoveGrip:
      world.moveGrip(id, value);
      break;
    case Release:
      world.release(id);
      break;
    case Position:
    case Velocity:
    case Mass: {
      Ball ball = world.ball(id);
      if (kind == Position) ball.position = value;
      if (kind == Velocity) ball.velocity = value;
      if (kind == Mass) ball.mass = value.x;
      world.updateBall(id, ball);
      break;
    }
    case Untangle:
      world.untangle();
      break;
    case Gravity:
    case Losses: {
      Settings settings = world.settings();
      if (kind == Gravity) {
        settings.gravity = value;
      } else {
        settings.restitution = value.x;
        settings.drag = value.y;
      }
      world.setSettings(settings);
      break;
    }
    case Outside:
      break;
  }
}

}  // namespace carom::sandbox
