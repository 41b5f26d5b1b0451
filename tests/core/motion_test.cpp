// Flight under gravity, acceleration and drag, and what long runs conserve.
#include <cmath>

#include "support/stage.hpp"

namespace carom::test {
namespace {

void expectEnergyKept(World& world, double seconds) {
  const double before = energy(world);
  run(world, seconds, [&] { EXPECT_NEAR(energy(world) / before, 1, 1e-9) << "at " << world.time() << " s"; });
  EXPECT_TRUE(isLegal(world, 1e-9));
}

TEST(Gravity, ADroppedBallFollowsItsParabolasForAMinute) {
  for (const double scale : {1.0, 1e-3, 1e3}) {
    World world({.bounds = {20 * scale, 20 * scale}, .gravity = gravity * scale});
    world.addBall({.position = Vec2{10, 10.5} * scale, .radius = scale / 2});
    run(world, 60, [&] {
      const double sinceApex = std::remainder(world.time(), 2 * std::sqrt(2.0));
      EXPECT_NEAR(world.ball(0).position.y / scale, 10.5 - 5 * sinceApex * sinceApex, 1e-8);
    });
    EXPECT_EQ(world.collisionCount(), 21U);
  }
}

TEST(Gravity, EnergyIsKeptThroughPegsAndOnWallEnds) {
  for (const double scale : {1.0, 1e-3, 1e3}) {
    for (const bool pegs : {true, false}) {
      SCOPED_TRACE(testing::Message() << "scale " << scale << (pegs ? ", pegs" : ", wall ends"));
      World world({.bounds = {20 * scale, 20 * scale}, .gravity = gravity * scale});
      for (int i = 0; i < 12; i++) {
        const Vec2 at = Vec2{1.5 + 1.5 * i, 3.0 + 3 * (i % 2)} * scale;
        if (pegs) world.addBall({.position = at, .radius = 0.3 * scale, .fixed = true});
        if (!pegs) world.addWall({at, at - Vec2{0.2, 1} * scale, 0.1 * (i % 3) * scale});
      }
      for (const double x : {4.6, 9.1, 13.3}) world.addBall({Vec2{x, 10.5} * scale, {}, {}, scale / 2});
      expectEnergyKept(world, 60);
      EXPECT_GT(world.collisionCount(), 100U);
    }
  }
}

TEST(Gravity, ElasticBallsKeepTheirEnergyInACrowd) {
  World world = pile(100, 1);
  expectEnergyKept(world, 10);
}

TEST(Gravity, BouncesShrinkByTheRestitutionAndThenEnd) {
  for (const double scale : {1.0, 1e-3, 1e3}) {
    World world({.bounds = {9 * scale, 9 * scale}, .gravity = gravity * scale, .restitution = 0.5});
    world.addBall({.position = Vec2{4, 5.5} * scale, .radius = scale / 2});
    for (const double time : {1.0, 2.0, 2.5, 2.75}) {
      world.stepToImpact(5);
      EXPECT_NEAR(world.time(), time, 1e-9);
    }
    run(world, 5);
    EXPECT_TRUE(world.atRest());
    EXPECT_NEAR(world.ball(0).position.y / scale, 0.5, 0.01);
  }
}

TEST(Gas, KeepsItsEnergyForAMinute) {
  World world = gas(500);
  expectEnergyKept(world, 60);
  EXPECT_GT(world.collisionCount(), 100'000U);
  EXPECT_LT(overlapsOf(world).worst, 1e-9);
  EXPECT_EQ(world.status().exact, 500U);
}

TEST(Gas, KeepsItsMomentumTooWhenEdgesWrap) {
  World world = gas(500, Edges::Wrap);
  const Totals before = world.totals();
  expectEnergyKept(world, 60);
  EXPECT_TRUE(near(world.totals().momentum, before.momentum, 1e-9 * length(before.momentum)));
  for (const Contact& contact : world.contacts()) EXPECT_LT(contact.depth, 1e-9);
}

TEST(Wrap, BallsCollideAcrossTheSeamsAndTheCorner) {
  for (const Vec2 heading : {Vec2{1, 0}, Vec2{0, -1}, Vec2{0.6, 0.8}, Vec2{-0.8, 0.6}}) {
    const Bounds bounds{16, 9, Edges::Wrap};
    World world({.bounds = bounds});
    const Vec2 seam{heading.x == 0 ? 8.0 : 0.0, heading.y == 0 ? 4.0 : 0.0};
    world.addBall({seam - heading * 1.7, heading * 5});
    world.addBall({seam + heading * 0.3});
    run(world, 0.5);
    EXPECT_TRUE(near(world.ball(0).velocity, {}, 5e-9));
    EXPECT_TRUE(near(offsetBetween(seam, world.ball(1).position, bounds), heading * 1.8, 1e-9));
    EXPECT_TRUE(isLegal(world));
  }
}

TEST(Wrap, ABallMayCrossTheWorldManyTimesInAStep) {
  World world({.bounds = {16, 9, Edges::Wrap}});
  world.addBall({{1, 1}, Vec2{16 * 7 + 2, -9 * 5 + 3} / dt});
  advance(world, dt);
  EXPECT_TRUE(near(world.ball(0).position, {3, 4}, 1e-9));
  EXPECT_EQ(world.collisionCount(), 0U);
}

TEST(Wrap, AWallIsFeltAcrossTheSeam) {
  World world({.bounds = {16, 9, Edges::Wrap}});
  world.addWall({{0.1, 1}, {0.1, 8}});
  world.addBall({{14.6, 4}, {1, 0}});
  world.stepToImpact(5);
  EXPECT_NEAR(world.time(), 1, 1e-9);
  EXPECT_TRUE(near(world.ball(0).velocity, {-1, 0}, 1e-9));
}

TEST(Open, BallsCollideFarOutsideTheBounds) {
  World world({.bounds = {16, 9, Edges::Open}});
  world.addBall({{8, 4}, {-101, 0}});
  world.addBall({{-43, 4}, {-100, 0}});
  run(world, 60);
  EXPECT_EQ(world.collisionCount(), 1U);
  EXPECT_TRUE(near(world.ball(0).position, {8 - 101 * 50 - 100 * 10, 4}, 1e-6));
}

TEST(Acceleration, AddsToGravity) {
  World world({.bounds = {16, 9, Edges::Open}, .gravity = gravity});
  world.addBall({{1, 2}, {3, 4}, {2, 6}});
  run(world, 3);
  EXPECT_TRUE(near(world.ball(0).position, {19, -4}, 1e-9));
  EXPECT_TRUE(near(world.ball(0).velocity, {9, -8}, 1e-9));
}

TEST(Acceleration, BringsABallToItsImpactOnTime) {
  onEveryStage([](Stage& stage) {
    const double time = 1 + stage.phase * dt;
    const BallId pushed = stage.add(Ball{{-0.8 - 2 * time * time, 0}, {}, {4, 0}});
    const BallId target = stage.add(Ball{{0, 0.6}});
    EXPECT_NEAR(stage.world.stepToImpact(2), time, 1e-9);
    EXPECT_TRUE(near(stage.velocity(target), Vec2{0.8, 0.6} * (3.2 * time), 4e-9));
    EXPECT_TRUE(near(stage.velocity(pushed), Vec2{0.6, -0.8} * (2.4 * time), 4e-9));
  });
}

TEST(Drag, SpeedDecaysExponentiallyToAFullStop) {
  for (const double scale : {1.0, 1e-3, 1e3}) {
    for (const double step : {dt, 0.001, 0.5}) {
      World world({.bounds = {40 * scale, 40 * scale}, .drag = 0.8});
      const Vec2 start = Vec2{5, 5} * scale;
      const Vec2 launch = Vec2{6, 8} * scale;
      world.addBall({start, launch, {}, scale / 2});
      while (world.time() < 5) {
        advance(world, step);
        const double decay = std::exp(-0.8 * world.time());
        ASSERT_TRUE(near(world.ball(0).velocity, launch * decay, 1e-6 * decay * length(launch)));
        ASSERT_TRUE(near(world.ball(0).position, start + launch * ((1 - decay) / 0.8), 1e-6 * scale));
      }
      run(world, 25);
      EXPECT_EQ(world.ball(0).velocity, Vec2{});
      EXPECT_TRUE(near(world.ball(0).position, start + launch / 0.8, 0.1 * scale));
      EXPECT_TRUE(world.atRest());
    }
  }
}

TEST(Drag, AnImpactComesWhenTheSlowingBallArrives) {
  World world({.drag = 0.8});
  world.addBall({{2, 4}, {10, 0}});
  world.addBall({{8, 4}});
  world.stepToImpact(5);
  EXPECT_NEAR(world.time(), -std::log(0.6) / 0.8, 1e-9);  // speed falls by 0.8 m/s in each metre
  EXPECT_TRUE(near(world.ball(1).velocity, {6, 0}, 6e-9));
}

TEST(Drag, AFallReachesTerminalSpeed) {
  for (const double drag : {2.0, limits::maxDrag}) {
    World world({.bounds = {16, 9, Edges::Open}, .gravity = gravity, .drag = drag});
    world.addBall({{8, 4}});
    run(world, 20, [&] {
      const Vec2 expected = gravity * ((1 - std::exp(-drag * world.time())) / drag);
      EXPECT_TRUE(near(world.ball(0).velocity, expected, 1e-6 * length(expected)));
    });
  }
}

TEST(Drag, TakesTheSameShareOfAGasWhateverItsImpacts) {
  World world = gas(200);
  world.setSettings({.bounds = world.settings().bounds, .drag = 0.5});
  const double before = energy(world);
  run(world, 3);
  EXPECT_NEAR(energy(world) / before, std::exp(-3), 1e-6);
}

TEST(Scale, AGasIsTheSameInMillimetresAndKilometres) {
  const World metres = gas(30);
  World expected = metres;
  run(expected, 1);
  for (const double scale : {1e-3, 1e3}) {
    const Bounds& bounds = metres.settings().bounds;
    World world({.bounds = {bounds.width * scale, bounds.height * scale}});
    for (const BallView& ball : ballsOf(metres)) {
      world.addBall({ball.position * scale, ball.velocity * scale, {}, ball.radius * scale});
    }
    run(world, 1);
    EXPECT_EQ(world.collisionCount(), expected.collisionCount());
    for (const BallView& ball : ballsOf(expected)) {
      EXPECT_TRUE(near(world.ball(ball.id).position / scale, ball.position, 1e-6));
    }
  }
}

TEST(Scale, AGasAroundABallAThousandTimesWiderStaysExact) {
  World world({.bounds = {1010, 1010}});
  world.addBall({{505, 505}, {-3, -3}, {}, 500});
  addGas(world, 400, {{90, 90}, {145, 145}}, 30, 4);
  expectEnergyKept(world, 10);
  EXPECT_LT(overlapsOf(world).worst, 1e-9);
}

TEST(Steps, TheirLengthDoesNotChangeTheMotion) {
  World often = gas(30);
  World once = often;
  for (int i = 0; i < 1000; i++) advance(often, 0.001);
  advance(once, 1);
  EXPECT_EQ(once.collisionCount(), often.collisionCount());
  for (const BallView& ball : ballsOf(once))
    EXPECT_TRUE(near(often.ball(ball.id).position, ball.position, 1e-6));
}

}  // namespace
}  // namespace carom::test
