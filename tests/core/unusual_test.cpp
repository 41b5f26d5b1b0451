// Everyday physics in settings far from those of the other tests.
#include <cmath>

#include "support/measures.hpp"

namespace carom::test {
namespace {

void expectToSettle(World& world, double seconds) {
  run(world, seconds);
  EXPECT_TRUE(world.atRest());
  EXPECT_LE(overlapsOf(world).worst, 0.02);
}

TEST(Unusual, ALightBallDroppedOnAHeavyOneIsShotUpAtNearlyThriceTheSpeed) {
  for (const double gap : {0.0, 1e-6}) {
    World world({.bounds = {16, 90}, .gravity = gravity});
    world.addBall({{8, 6}, {}, {}, 1, 100});
    world.addBall({{8, 7.25 + gap}, {}, {}, 0.25, 1});
    run(world, 1.2);  // they land after 1 s, at 10 m/s
    EXPECT_NEAR(world.ball(1).velocity.y, 10.0 * 299 / 101 - 2, 1e-5);
  }
}

TEST(Unusual, AnImpactIsExactAfterThirtyYears) {
  World world;
  world.step(1e9);
  world.addBall({{2, 4}, {5, 0}});
  world.addBall({{6, 4.5}});
  run(world, 1);
  EXPECT_TRUE(near(world.ball(1).velocity, Vec2{3, std::sqrt(3.0)} * 1.25, 5e-9));
}

TEST(Unusual, ABallFallsOnFarBelowSmallOnes) {
  World world({{16, 9, Edges::Open}, gravity});
  for (int i = 0; i < 100; i++) world.addBall({.position = {0.3 * i, 0}, .radius = 0.1, .fixed = true});
  const BallId far = world.addBall({.position = {0, -9e8}, .radius = 0.1});
  for (int i = 0; i < 60; i++) ASSERT_EQ(world.step(dt), dt);
  EXPECT_NEAR(world.ball(far).position.y, -9e8 - 5, 1e-5);
}

TEST(Unusual, TwoPilesSettleTenThousandKilometresApart) {
  World world({.bounds = {16, 9, Edges::Open}, .gravity = gravity, .restitution = 0.3});
  for (const double x : {0.0, 1e7}) {
    world.addWall({{x, 0}, {x + 8, 0}});
    for (const double side : {x, x + 8}) world.addWall({{side, 0}, {side, 20}});
    addGas(world, 25, {{x, 0}, {x + 8, 8}}, 1, 1);
  }
  expectToSettle(world, 20);
}

TEST(Unusual, APileSettlesWhateverTheLengthOfAStep) {
  for (const double step : {0.001, 1.0}) {
    World world = pile(100, 0.5);
    while (world.time() < 20) advance(world, step);
    expectToSettle(world, 0);
  }
}

TEST(Unusual, BallsPouredInAtOnePointFallAndSettle) {
  World world({.bounds = {16, 20}, .gravity = gravity, .restitution = 0.3});
  run(world, 200 * dt, [&] {
    world.addBall({{8, 10}});
    EXPECT_LT(topSpeed(world), 20);  // a fall from the top of the box
  });
  expectToSettle(world, 25);
}

TEST(Unusual, AWallMovedALittleEachStepSweepsBallsAheadOfIt) {
  World world({.gravity = gravity, .restitution = 0.3});
  world.addWall({{8, 0}, {8, 9}});
  addGas(world, 16, {{0, 0}, {7, 7}}, 0, 1);
  run(world, 10);
  run(world, 15 * dt, [&] {
    const double x = world.wall(0).from.x - 0.3;
    world.updateWall(0, {{x, 0}, {x, 9}});
  });
  for (const BallView& ball : ballsOf(world)) EXPECT_LT(ball.position.x, world.wall(0).from.x);
}

}  // namespace
}  // namespace carom::test
