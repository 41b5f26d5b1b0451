// Piles, stacks, crowds and sleep.
#include <cmath>

#include "support/measures.hpp"

namespace carom::test {
namespace {

World settledPile(int count = 60) {
  World world = pile(count);
  run(world, 30);
  EXPECT_TRUE(world.atRest());
  return world;
}

TEST(Pile, TenThousandBallsSettleWithLittleOverlap) {
  World world = pile(10'000, 0, false);
  run(world, 10);
  const Overlaps overlaps = overlapsOf(world);
  EXPECT_LE(overlaps.mean, 0.02);
  EXPECT_LE(overlaps.worst, 0.15);
  EXPECT_LE(rmsSpeed(world), 0.04);
  EXPECT_TRUE(isLegal(world));
}

TEST(Pile, BouncyBallsComeToRestAtAnyScale) {
  for (const double scale : {1.0, 1e-3, 1e3}) {
    SCOPED_TRACE(scale);
    World world = pile(200, 0.8, true, scale);
    const double before = energy(world);
    run(world, 60, [&] { EXPECT_LE(energy(world), before * (1 + 1e-9)); });
    EXPECT_TRUE(world.atRest());
    EXPECT_EQ(world.status().asleep, 200U);
    EXPECT_EQ(topSpeed(world), 0);
    EXPECT_LE(overlapsOf(world).worst, 0.02);
    EXPECT_TRUE(isLegal(world, 0.02));
  }
}

TEST(Clump, DriftingAsAWholeAddsNoOverlap) {
  World world = gas(200, Edges::Wrap);
  for (const BallView& ball : ballsOf(world)) world.applyImpulse(ball.id, {30 * ball.mass, 0});
  world.setSettings({.bounds = world.settings().bounds, .restitution = 0});
  run(world, 10);
  EXPECT_LE(overlapsOf(world).worst, 0.05);
}

TEST(Crowd, ABallCaughtDeadUnderAPegGetsOut) {
  World world({.gravity = gravity, .restitution = 0.3});
  world.addBall({.position = {8, 1.2}, .radius = 1, .fixed = true});
  world.addBall({{8, 0.5}});
  run(world, 1);
  EXPECT_LE(overlapsOf(world).worst, 0.02);
}

TEST(Sleep, AWorldAtRestDoesNotChangeButItsClockRuns) {
  World world = settledPile();
  const auto before = world.state();
  EXPECT_EQ(world.step(1000), 1000);
  EXPECT_EQ(world.state(), before);
  EXPECT_NEAR(world.time(), 1030, 1e-9);
}

TEST(Sleep, ABallWakesWhenStruck) {
  World world({.gravity = gravity});
  const BallId sleeper = world.addBall({.position = {8, 0.5}});
  run(world, 3);
  ASSERT_TRUE(world.atRest());
  const BallId cue = world.addBall({{5, 0.5}, {4, 0}});
  EXPECT_FALSE(world.atRest());
  run(world, 1);
  EXPECT_TRUE(near(world.ball(sleeper).velocity, {4, 0}, 0.04));
  EXPECT_TRUE(near(world.ball(cue).velocity, {0, 0}, 0.04));
}

TEST(Sleep, APileWakesWhenStruck) {
  World world = settledPile();
  world.addBall({.position = {9, 8}, .velocity = {0, -20}, .mass = 20});
  std::size_t fewestAsleep = 60;
  run(world, 0.5, [&] { fewestAsleep = std::min(fewestAsleep, world.status().asleep); });
  EXPECT_LT(fewestAsleep, 55U);
  run(world, 30);
  EXPECT_TRUE(world.atRest());
  EXPECT_LE(overlapsOf(world).worst, 0.02);
}

TEST(Sleep, AStackFallsWhenItsSupportGoes) {
  const std::function<void(World&)> removals[] = {
      [](World& world) { world.removeWall(0); },
      [](World& world) {
        world.updateWall(0, {{0, 1}, {1, 1}});
      },
      [](World& world) { world.removeBall(0); },
      [](World& world) {
        world.updateBall(0, {{2, 2}});
      },
      [](World& world) { world.updateBall(0, {.position = world.ball(0).position, .radius = 0.05}); },
  };
  for (const auto& removeSupport : removals) {
    World world({.gravity = gravity, .restitution = 0});
    world.addWall({{6, 4}, {10, 4}});
    for (const double y : {4.5, 5.5, 6.5}) world.addBall({{8, y}});
    run(world, 3);
    ASSERT_TRUE(world.atRest());
    removeSupport(world);
    run(world, 0.25);
    EXPECT_NEAR(world.ball(2).velocity.y, -2.5, 0.2) << "removal " << &removeSupport - removals;
  }
}

TEST(Sleep, APileWakesWhenGravityTurnsOrTheFloorWidens) {
  const World settled = settledPile();
  const Vec2 centre = settled.totals().centreOfMass;
  for (const bool turn : {true, false}) {
    World world = settled;
    Settings settings = world.settings();
    if (turn) settings.gravity = {10, 0};
    if (!turn) settings.bounds.width *= 2;
    world.setSettings(settings);
    run(world, 3);
    EXPECT_GT(world.totals().centreOfMass.x, centre.x + 1);
  }
}

TEST(Sleep, CanBeTurnedOff) {
  World world = pile(20, 0, false);
  run(world, 10);
  EXPECT_EQ(world.status().asleep, 0U);
  EXPECT_EQ(world.status().contact + world.status().exact, 20U);
  EXPECT_EQ(world.status().reason, Reason::Resting);
}

TEST(Sleep, NeverStopsABallThatSlidesSlowly) {
  World world({.gravity = gravity, .restitution = 0});
  world.addBall({{2, 0.5}, {0.1, 0}});
  run(world, 20);
  EXPECT_NEAR(world.ball(0).position.x, 4, 0.02);
}

TEST(Slope, ABallSlidesDownAtGSinTheta) {
  for (const double sine : {0.6, 0.1, 0.01}) {
    const Vec2 down{std::sqrt(1 - sine * sine), -sine};
    World world({.bounds = {16, 9, Edges::Open}, .gravity = gravity, .restitution = 0.5});
    world.addWall({down * -5, down * 100});
    world.addBall({perpendicular(down) * 0.5});
    run(world, 3);
    EXPECT_TRUE(near(world.ball(0).velocity, down * (30 * sine), 0.3 * sine));
  }
}

TEST(Stack, ALightBallBearsAHeavyOne) {
  for (const double scale : {1.0, 1e-3, 1e3}) {
    for (const auto& [mass, allowed] : {std::pair{100.0, 0.02}, {1000.0, 0.05}}) {
      for (const double restitution : {0.0, 0.5, 1.0}) {
        SCOPED_TRACE(testing::Message() << "scale " << scale << ", mass " << mass << ", e " << restitution);
        World world({{20 * scale, 20 * scale}, gravity * scale, restitution});
        world.addBall({Vec2{10, 0.5} * scale, {}, {}, scale / 2, 1});
        world.addBall({Vec2{10, 1.5} * scale, {}, {}, scale / 2, mass});
        run(world, 10);
        EXPECT_LE(overlapsOf(world).worst, allowed);
        EXPECT_TRUE(isLegal(world, allowed));
        EXPECT_NEAR(world.ball(1).position.y / scale, 1.5, allowed);
      }
    }
  }
}

TEST(Stack, HoldsBesideAPile) {
  for (const auto& [mass, allowed] : {std::pair{100.0, 0.02}, {1000.0, 0.05}}) {
    World world({{40, 20}, gravity, 0});
    world.addBall({{30, 0.5}, {}, {}, 0.5, 1});
    world.addBall({{30, 1.5}, {}, {}, 0.5, mass});
    world.addWall({{15, 0}, {15, 20}});
    addGas(world, 60, {{0, 0}, {14, 14}}, 1, 1);
    run(world, 10);
    EXPECT_NEAR(world.ball(1).position.y - world.ball(0).position.y, 1, allowed * 0.5) << "mass " << mass;
  }
}

TEST(Crowd, BallsMadeAtOnePointPartWithoutFlyingOff) {
  for (const double scale : {1.0, 1e-3, 1e3}) {
    for (const double restitution : {0.5, 1.0}) {
      World world({.bounds = {200 * scale, 200 * scale}, .restitution = restitution});
      const Vec2 centre = Vec2{100, 100} * scale;
      for (int i = 0; i < 100; i++) world.addBall({.position = centre, .radius = scale / 2});
      run(world, 10, [&] { EXPECT_LT(topSpeed(world), 0.5 * scale); });
      EXPECT_LE(overlapsOf(world).worst, 0.02);
      // Packed, they make a disc of radius 5.5.
      for (const BallView& ball : ballsOf(world)) ASSERT_TRUE(near(ball.position, centre, 15 * scale));
    }
  }
}

TEST(Crowd, ABallEnlargedBesideAWallStaysOnItsSide) {
  World world;
  world.addWall({{8, 0}, {8, 9}});
  world.addBall({{7.5, 4}});
  world.addBall({{6.5, 4.1}});
  world.updateBall(0, {.position = {7.5, 4}, .radius = 3});
  run(world, 2, [&] { EXPECT_LT(topSpeed(world), 0.01); });
  EXPECT_LT(world.ball(0).position.x, 5.06);
  EXPECT_LE(overlapsOf(world).worst, 0.02);
  EXPECT_TRUE(isLegal(world));
}

TEST(Crowd, MoreBallsThanFitStayInsideAndCalm) {
  for (const Vec2 pull : {Vec2{}, gravity}) {
    World world({.bounds = {8, 8}, .gravity = pull});
    addGas(world, 120, {{0, 0}, {8, 8}}, 0, 1);
    run(world, 5, [&] {
      EXPECT_TRUE(isLegal(world, 1));
      EXPECT_LT(topSpeed(world), 13);  // a fall from top to bottom
    });
    EXPECT_LT(rmsSpeed(world), 0.5);
    world.setSettings({.bounds = {40, 40}, .gravity = pull});
    run(world, dt);
    EXPECT_LT(topSpeed(world), 1);
    // Making room lifts them. As they fall again, elastic impacts may pass much of that energy to one ball.
    const double lifted = energy(world);
    run(world, 5, [&] { EXPECT_LE(energy(world), 1.01 * lifted + 1e-9); });
    EXPECT_LE(overlapsOf(world).worst, 0.05);
  }
}

TEST(Mixed, AGasKeepsItsEnergyBesideAPile) {
  World world({.bounds = {50, 30}, .gravity = gravity, .sleep = false});
  world.addWall({{30, 0}, {30, 30}});
  addGas(world, 200, {{0, 0}, {30, 30}}, 10, 1);
  for (int i = 0; i < 60; i++) {
    world.addBall({.position = {31 + 1.1 * (i % 16), 0.5 + 0.07 * i}, .restitution = 0});
  }
  const auto gasEnergy = [&] {
    double sum = 0;
    for (BallId id = 0; id < 200; id++) {
      const Ball ball = world.ball(id);
      sum += lengthSquared(ball.velocity) / 2 - dot(gravity, ball.position);
      EXPECT_LT(ball.position.x, 30);
    }
    return sum;
  };
  const double before = gasEnergy();
  run(world, 20, [&] { EXPECT_LE(gasEnergy(), before * (1 + 1e-6)); });
  EXPECT_NEAR(gasEnergy() / before, 1, 0.01);
  EXPECT_GE(world.status().contact, 50U);
}

TEST(Mixed, ABulletDoesNotTunnelThroughAPileOrItsFloor) {
  for (const double speed : {300.0, 10'000.0}) {
    World world({.gravity = gravity, .restitution = 0.3});
    world.addWall({{0, 2}, {16, 2}});
    for (int i = 0; i < 16; i++) world.addBall({{0.5 + i, 2.5}});
    run(world, 2);
    world.addBall({{8.4, 8}, {0, -speed}, {}, 0.1});
    const double before = energy(world);
    run(world, 1, [&] {
      for (const BallView& ball : ballsOf(world)) EXPECT_GT(ball.position.y, 2) << speed;
      EXPECT_TRUE(isLegal(world, 1));
      EXPECT_LE(energy(world), before);
    });
  }
}

TEST(Mixed, ACradleWorksWhileItSlidesOnTheFloor) {
  World world({.bounds = {30, 9}, .gravity = gravity});
  world.addBall({{7.03, 0.5}, {5, 0}});
  for (int i = 0; i < 4; i++) world.addBall({{10.0 + i, 0.5}});
  run(world, 1);
  for (BallId id = 0; id < 5; id++) EXPECT_TRUE(near(world.ball(id).velocity, {id < 4 ? 0.0 : 5.0, 0}, 0.05));
}

TEST(Status, NamesEachBallsMethodAndReason) {
  World world({.gravity = gravity, .sleep = false});
  const BallId flying = world.addBall({{2, 8}});
  const BallId resting = world.addBall({.position = {5, 0.5}, .restitution = 0});
  const BallId peg = world.addBall({.position = {8, 4}, .fixed = true});
  const BallId held = world.addBall({{12, 4}});
  world.grab(held);
  run(world, 1);
  EXPECT_EQ(world.status(flying).method, Method::Exact);
  EXPECT_EQ(world.status(flying).reason, Reason::None);
  EXPECT_EQ(world.status(resting).method, Method::Contact);
  EXPECT_EQ(world.status(resting).reason, Reason::Resting);
  EXPECT_EQ(world.status(peg).method, Method::Fixed);
  EXPECT_EQ(world.status(held).reason, Reason::Held);
  const Status status = world.status();
  EXPECT_EQ((std::vector{status.exact, status.contact, status.asleep, status.fixed}),
            (std::vector<std::size_t>{1, 2, 0, 1}));
}

TEST(Status, ABallThrownFromAPileIsExactAgain) {
  World world({.gravity = gravity, .restitution = 0.5});
  world.addBall({{8, 0.5}});
  run(world, 3);
  ASSERT_EQ(world.status(0).method, Method::Asleep);
  world.applyImpulse(0, Vec2{0, 10} * massOf(world.ball(0)));
  run(world, 0.5);
  EXPECT_EQ(world.status(0).method, Method::Exact);
  EXPECT_NEAR(world.ball(0).velocity.y, 5, 0.05);
}

}  // namespace
}  // namespace carom::test
