#include "stage.hpp"

#include <cmath>
#include <numbers>

namespace carom::test {
namespace {

constexpr double side = 400;
constexpr double degree = std::numbers::pi / 180;

}  // namespace

Stage::Stage(double scale, double degrees, double impactPhase, Company company)
    : world({.bounds = {side * scale, side * scale}, .sleep = company == Company::None}),
      phase(impactPhase),
      scale_(scale),
      axis_(Vec2{std::cos(degrees * degree), std::sin(degrees * degree)} * scale),
      origin_(Vec2{side, side} * (scale / 2)) {
  if (company != Company::None) addCompany(company);
}

/// Ten balls that their own acceleration presses into the corner.
void Stage::addCompany(Company company) {
  BallId last = 0;
  for (int column = 0; column < 4; column++) {
    for (int row = 0; row + column < 4; row++) {
      last = world.addBall({.position = Vec2{0.5 + 1.01 * column, 0.5 + 1.01 * row} * scale_,
                            .acceleration = Vec2{-5, -10} * scale_,
                            .radius = 0.5 * scale_,
                            .restitution = 0});
    }
  }
  if (company == Company::HeldBall) {
    world.grab(last);
    world.moveGrip(last, {0, 0});
  }
  run(world, 0.25);
}

BallId Stage::add(Ball ball) {
  ball.position = origin_ + toWorld(ball.position);
  ball.velocity = toWorld(ball.velocity);
  ball.acceleration = toWorld(ball.acceleration);
  ball.radius *= scale_;
  return world.addBall(ball);
}

WallId Stage::add(Wall wall) {
  return world.addWall(
      {origin_ + toWorld(wall.from), origin_ + toWorld(wall.to), wall.radius * scale_, wall.restitution});
}

void Stage::setRestitution(double restitution) {
  Settings settings = world.settings();
  settings.restitution = restitution;
  world.setSettings(settings);
}

void Stage::setResponse(Response response) {
  Settings settings = world.settings();
  settings.response = response;
  world.setSettings(settings);
}

Vec2 Stage::position(BallId id) const { return fromWorld(world.ball(id).position - origin_); }
Vec2 Stage::velocity(BallId id) const { return fromWorld(world.ball(id).velocity); }

void onEveryStage(const std::function<void(Stage&)>& experiment, Company company) {
  for (const double scale : {1.0, 1e-3, 1e3}) {
    for (const double degrees : {0, 90, 45, 163}) {
      for (const double phase : {0.37, 0.0, 0.5, 0.999}) {
        if (testing::Test::HasFailure()) return;
        SCOPED_TRACE(testing::Message()
                     << "scale " << scale << ", " << degrees << " degrees, phase " << phase);
        Stage stage(scale, degrees, phase, company);
        experiment(stage);
      }
    }
  }
}

}  // namespace carom::test
