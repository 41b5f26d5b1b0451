// The laws of motion, in and around lasting contact. Each expected value is worked out from them.
#include <cmath>

#include "support/measures.hpp"

namespace carom::test {
namespace {

constexpr Vec2 earth{0, -9.81};

/// Balls of radius 0.5 in a pen from x = `left`, to settle and never sleep. The world must be 30 wider than
/// that.
void addFarPile(World& world, double left) {
  world.addWall({{left, 0}, {left, 80}});
  Random random(1);
  for (int i = 0; i < 1500; i++) {
    const int row = i / 27;
    world.addBall({.position = {left + 0.6 + 1.1 * (i % 27) + random.between(0, 0.05), 0.6 + 1.05 * row},
                   .restitution = 0});
  }
}

/// Packs touching balls in rows, each in the hollows of the one below.
void addLattice(World& world, Vec2 corner, int columns, int rows, double radius) {
  for (int row = 0; row < rows; row++) {
    for (int column = 0; column < columns; column++) {
      const Vec2 place{2.0 * column + row % 2, std::sqrt(3.0) * row};
      world.addBall({.position = corner + place * radius, .radius = radius});
    }
  }
}

void expectToRestUncrushed(World& world, double seconds) {
  run(world, seconds);
  EXPECT_TRUE(world.atRest());
  EXPECT_LE(overlapsOf(world).mean, 0.02);
  EXPECT_LE(overlapsOf(world).worst, 0.1);
  EXPECT_TRUE(isLegal(world, 0.1));
}

TEST(Locality, OneBallPushesAnotherJustTheSameBesideAFarPile) {
  World alone({.bounds = {80, 80}, .gravity = earth, .restitution = 0});
  alone.addBall({.position = {5, 0.5}, .acceleration = {0.5, 0}});
  alone.addBall({{6, 0.5}});
  World beside = alone;
  addFarPile(beside, 50);
  run(alone, 4);
  run(beside, 4);
  for (const BallId id : {0, 1}) {
    EXPECT_NEAR(alone.ball(id).position.x, 7 + id, 0.002);  // both at half of 0.5 m/s^2
    EXPECT_TRUE(near(beside.ball(id).position, alone.ball(id).position, 5e-7));
  }
}

TEST(Locality, EditsFarAwayLeaveAPileAsleep) {
  World world({.bounds = {80, 20, Edges::Wrap}, .gravity = earth, .restitution = 0});
  world.addWall({{0, 1}, {10, 1}});
  for (const double y : {1.5, 2.5, 3.5}) world.addBall({{5, y}});
  run(world, 2);
  const BallId far = world.addBall({{60, 10}});
  world.applyImpulse(far, {1, 0});
  world.removeWall(world.addWall({{50, 5}, {55, 5}}));
  world.grab(far);
  run(world, 0.5, [&] { EXPECT_EQ(world.status().asleep, 3U); });
}

TEST(Relativity, ALayerSlidesDownAFrictionlessSlope) {
  World world({.bounds = {60, 10, Edges::Wrap}, .gravity = {1, -9.81}, .restitution = 0});
  world.addWall({{-1, 1}, {61, 1}});
  addLattice(world, {0.1, 1.1}, 300, 5, 0.1);
  run(world, 5);
  for (const BallView& ball : ballsOf(world)) ASSERT_TRUE(near(ball.velocity, {5, 0}, 0.05));
  EXPECT_NEAR(world.totals().momentum.x / world.totals().mass, 5, 1e-3);
  EXPECT_NEAR(world.ball(0).position.x, 0.1 + 12.5, 0.05);
}

TEST(Relativity, TwoSmallBallsPushedAlongGoAsFarAsTheirSpeedSays) {
  World world({.bounds = {16, 9, Edges::Open}, .restitution = 0});
  world.addBall({.position = {0, 0}, .acceleration = {20, 0}, .radius = 0.01});
  world.addBall({.position = {0.02, 0}, .radius = 0.01});
  run(world, 5);
  EXPECT_NEAR(world.ball(0).position.x, 125, 1e-4);
  EXPECT_NEAR(world.ball(1).position.x, 125.02, 1e-4);
  EXPECT_NEAR(world.ball(1).velocity.x, 50, 1e-4);
}

TEST(Relativity, AClumpFallsAsOneBallDoes) {
  for (const double radius : {0.01, 0.001}) {
    World world({.bounds = {16, 9, Edges::Open}, .gravity = earth, .restitution = 0});
    addLattice(world, {}, 10, 10, radius);
    // Drawing it together makes it collapse into lasting contact.
    const Vec2 centre = world.totals().centreOfMass;
    for (const BallView& ball : ballsOf(world))
      world.applyImpulse(ball.id, (centre - ball.position) * ball.mass);
    run(world, 0.1);
    ASSERT_GT(world.status().contact, 50U);
    run(world, 3.9);
    EXPECT_TRUE(near(world.totals().centreOfMass, centre + earth * 8, 1e-3 * radius));
    EXPECT_TRUE(near(world.totals().momentum / world.totals().mass, earth * 4, 1e-9));
  }
}

TEST(Relativity, AMovingStackLosesNoMotionAsItSettles) {
  World world({.bounds = {40, 9}, .gravity = earth, .restitution = 0});
  for (const double y : {0.5, 1.5}) world.addBall({{2, y}, {10, 0}});
  run(world, 2 * dt);
  for (const BallId id : {0, 1}) EXPECT_NEAR(world.ball(id).position.x, 2 + 20 * dt, 1e-9);
  run(world, 3);
  EXPECT_NEAR(world.ball(1).position.y, 1.5, 0.001);
}

TEST(Time, ASlidingBallReboundsInStepsOfAnyLength) {
  for (const double step : {1e-5, 1.0 / 2000, dt, 1.0}) {
    for (int timing = 0; timing < (step < 1e-4 ? 2 : 20); timing++) {
      World world({.gravity = earth, .restitution = 0.5});
      world.addBall({{15 - 0.00731 * timing, 0.5}, {4, 0}});
      while (world.time() < 0.3) advance(world, step);
      ASSERT_TRUE(near(world.ball(0).velocity, {-2, 0}, 1e-9)) << step << ", " << timing;
    }
  }
}

TEST(Time, APileSleepsAsSoonInUnevenSteps) {
  World world({.bounds = {600, 800}, .gravity = {0, -1000}, .restitution = 0.5});
  Random random(3);
  for (int i = 0; i < 100; i++) {
    const int row = i / 10;
    world.addBall({.position = Vec2{30.0 + 59 * (i % 10), 30.0 + 59 * row} + random.point({0, 0}, {8, 8}),
                   .radius = random.between(15, 25)});
  }
  while (world.time() < 10 && !world.atRest()) advance(world, random.chance(0.3) ? 1e-4 : dt);
  expectToRestUncrushed(world, 0);
}

TEST(Bounce, TwoBallsPressedTogetherReboundFromAWall) {
  for (int timing = 0; timing < 24; timing++) {
    World world({.bounds = {80, 80}, .gravity = earth, .restitution = 0.8});
    world.addWall({{20, 0}, {20, 9}});
    const double back = 4 * dt * timing / 24;
    world.addBall({{17 - back, 0.5}, {4, 0}, {1, 0}});
    world.addBall({{18 - back, 0.5}, {4, 0}});
    if (timing % 12 == 0) addFarPile(world, 50);
    // They arrive at v. The front one goes wall, rear, wall, rear, which leaves the two at 0.638 v between
    // them.
    const double arrival = std::sqrt(16 + (1.5 + back)), seconds = (arrival - 4) / 0.5;
    run(world, 0.5);
    const double velocity = (world.ball(0).velocity.x + world.ball(1).velocity.x) / 2;
    EXPECT_NEAR(velocity, -0.638 * arrival + 0.5 * (0.5 - seconds), 0.01) << timing;
  }
}

TEST(Conservation, AHeavyBallBouncesOnAnElasticStackForEver) {
  for (const double mass : {10.0, 30.0}) {
    for (const double wait : {0.0, 2.0}) {
      World world({.bounds = {16, 400}, .gravity = earth});
      for (const double y : {0.5, 1.5}) world.addBall({.position = {8, y}, .mass = 1});
      run(world, wait);
      world.addBall({.position = {8, 5}, .mass = mass});
      const double before = energy(world), drop = mass * 9.81 * 2.5;
      run(world, 10,
          [&] { EXPECT_NEAR(energy(world), before, 0.01 * drop) << mass << " at " << world.time(); });
    }
  }
}

TEST(Conservation, AGasBearsAPistonOfThreeMillionTimesItsBallsMass) {
  World world({.bounds = {4, 12}, .gravity = earth});
  Random random(1);
  for (int i = 0; i < 100; i++) {
    const int row = i / 20;
    world.addBall({{0.1 + 0.2 * (i % 20), 0.1 + 0.2 * row}, random.heading() * 5, {}, 0.05, 0.01});
  }
  world.addBall({.position = {2, 4}, .radius = 2, .mass = 30'000});
  const double before = energy(world), drop = 30'000 * 9.81 * 2;
  run(world, 1, [&] { EXPECT_NEAR(energy(world), before, 0.01 * drop); });
}

TEST(Conservation, ElasticBallsThatSlideOverEachOtherKeepTheirEnergy) {
  World world({.gravity = earth});
  for (const Vec2 place : {Vec2{7.5, 0.5}, {8.5, 0.5}, {8, 0.5 + std::sqrt(0.75)}}) world.addBall({place});
  const double before = energy(world), drop = massOf({}) * 9.81 * std::sqrt(0.75);
  run(world, 10, [&] { EXPECT_NEAR(energy(world), before, 0.01 * drop); });
}

TEST(Conservation, AZigzagInANarrowBoxNeverGainsEnergy) {
  World world({.bounds = {0.4, 2}, .gravity = earth, .restitution = 0.3});
  for (const Vec2 place : {Vec2{0.218, 0.1}, {0.247, 0.3}, {0.266, 0.5}})
    world.addBall({.position = place, .radius = 0.1});
  const double before = energy(world), lift = world.totals().mass * 9.81 * 0.001;
  double lowest = before;
  run(world, 5, [&] {
    EXPECT_LE(energy(world), std::min(before + 1e-12, lowest + lift));
    lowest = std::min(lowest, energy(world));
  });
}

TEST(Conservation, AnInelasticRowStopsDeadAtAWall) {
  World world({.bounds = {60, 9}, .restitution = 0});
  for (int i = 0; i < 30; i++) world.addBall({{28.0 + i, 4}, {5, 0}});
  const double before = energy(world);
  run(world, 1);
  EXPECT_LT(energy(world), 0.01 * before);
}

TEST(Size, RealBeadsAndSandKeepIt) {
  for (const auto& [count, least, most] : {std::tuple{1000, 0.0018, 0.002}, {2000, 0.0005, 0.0005}}) {
    World world({.bounds = {0.06, 0.6}, .gravity = earth, .restitution = 0.3});
    Random random(1);
    const int rows = count / 10;
    const double pitch = 0.6 / rows;
    for (int i = 0; i < count; i++) {
      const int row = i / 10;
      const Vec2 play = random.point({-1, -1}, {1, 1}) * (pitch / 2 - most);
      world.addBall({.position = Vec2{0.003 + 0.006 * (i % 10), pitch * (row + 0.5)} + play,
                     .radius = random.between(least, most)});
    }
    expectToRestUncrushed(world, 4);
  }
}

TEST(Size, ABallThatFallsFiveHundredRadiiDoesNotStickInOthers) {
  World world({.bounds = {0.025, 6}, .gravity = earth, .restitution = 0});
  for (const Vec2 place : {Vec2{0.0124, 0.01}, {0.0146, 0.03}, {0.0138, 5.05}})
    world.addBall({.position = place, .radius = 0.01});
  expectToRestUncrushed(world, 5);
}

TEST(Size, AGiantSwallowsNoneOfTheBedThatItLandsOn) {
  World world({.bounds = {300, 800}, .gravity = {0, -1000}, .restitution = 0.2});
  Random random(1);
  for (int i = 0; i < 300; i++) {
    const int row = i / 43;
    world.addBall({.position = {3.5 + 6.9 * (i % 43) + random.between(0, 0.8), 3.5 + 7 * row}, .radius = 3});
  }
  world.addBall({.position = {150, 500}, .radius = 100});
  run(world, 3, [&] { EXPECT_LE(overlapsOf(world).worst, 0.5) << world.time(); });
}

TEST(Size, BallsThatAreCalledExactDoNotOverlap) {
  World world({.bounds = {0.25, 2}, .gravity = earth, .restitution = 0.8});
  world.addBall({.position = {0.133, 0.1}, .radius = 0.1});
  world.addBall({.position = {0.135, 0.3}, .radius = 0.1});
  world.addBall({.position = {0.121, 1}, .radius = 0.1, .mass = 1000});
  run(world, 3, [&] { EXPECT_LE(worstExactOverlap(world), 1e-6) << world.time(); });
  EXPECT_LE(overlapsOf(world).worst, 0.1);
}

TEST(Graze, ABallPassesThroughAGapOfExactlyItsWidth) {
  for (const bool pegs : {false, true}) {
    for (const double angle : {0.0, 0.3, 2.0}) {
      const Vec2 along{std::cos(angle), std::sin(angle)}, across = perpendicular(along);
      World world({.bounds = {16, 9, Edges::Open}});
      for (const double side : {-1, 1}) {
        if (pegs)
          world.addBall({.position = along * 200 + across * (30 * side), .radius = 10, .fixed = true});
        if (!pegs) world.addWall({along * 200 + across * (20 * side), along * 400 + across * (20 * side)});
      }
      const BallId id = world.addBall({.velocity = along * 200, .radius = 20});
      run(world, 3);
      EXPECT_TRUE(near(world.ball(id).position, along * 600, 1e-8)) << pegs << ", " << angle;
      EXPECT_EQ(world.collisionCount(), 0U);
    }
  }
}

TEST(Graze, JointsInAFloorOrASlopeAreNoImpacts) {
  for (const double e : {0.0, 0.5, 1.0}) {
    for (const Vec2 along : {Vec2{1, 0}, Vec2{0.96, -0.28}}) {
      World world({.bounds = {16, 9, Edges::Open}, .gravity = earth, .restitution = e});
      for (int i = 0; i < 20; i++) world.addWall({along * i, along * (i + 1)});
      world.addBall({along * 0.3 + perpendicular(along) * 0.5, along * 5});
      run(world, 2);
      EXPECT_EQ(world.collisionCount(), 0U);
      EXPECT_TRUE(near(world.ball(0).velocity, along * (5 + 2 * dot(earth, along)), 1e-9));
    }
  }
}

TEST(Graze, SlidingOffAPegIsOneImpact) {
  for (const double offset : {0.01, 0.1, 0.3}) {
    World world({.bounds = {16, 9, Edges::Open}, .gravity = earth, .restitution = 0});
    world.addBall({.fixed = true});
    world.addBall({{offset, 1.5}});
    run(world, 4);
    EXPECT_LT(world.ball(1).position.y, -1);
    EXPECT_EQ(world.collisionCount(), 1U) << offset;
  }
}

TEST(Rest, ABallWedgedInANarrowVHasNoVelocity) {
  World world({.bounds = {16, 9, Edges::Open}, .gravity = {0, -1000}, .restitution = 0.3, .sleep = false});
  const double halfAngle = 2 * std::numbers::pi / 180;
  for (const double side : {-1, 1})
    world.addWall({{}, Vec2{side * std::sin(halfAngle), std::cos(halfAngle)} * 1000});
  world.addBall({.position = {0, 800}, .radius = 20});
  run(world, 5);
  EXPECT_LT(topSpeed(world), 0.01);
  EXPECT_NEAR(world.ball(0).position.y * std::sin(halfAngle), 20, 0.2);
}

TEST(Rest, AHeavierBallWedgedOnALighterOneSleeps) {
  for (const double mass : {1.0, 5.0, 10.0, 30.0}) {
    World world({.bounds = {0.38, 2}, .gravity = earth, .restitution = 0.3});
    world.addBall({.position = {0.1, 0.1}, .radius = 0.1, .mass = 1});
    world.addBall({.position = {0.28, 0.19}, .radius = 0.1, .mass = mass});
    expectToRestUncrushed(world, 5);
  }
}

TEST(Rest, APileStaysAtRestWhenItIsMadeElastic) {
  World world = pile(120);
  run(world, 20);
  world.setSettings({world.settings().bounds, gravity, 1});
  for (int i = 0; i < 300; i++) ASSERT_EQ(world.step(dt), dt);
  EXPECT_LT(rmsSpeed(world), 0.05);
}

TEST(Size, AHeapMadeInOnePatchSpreadsOutBeforeItSleeps) {
  World world({.gravity = earth, .restitution = 0.5});
  Random random(1);
  for (int i = 0; i < 600; i++)
    world.addBall({.position = random.point({7.7, 0}, {8.3, 0.6}), .radius = 0.1});
  expectToRestUncrushed(world, 30);
}

TEST(Hand, AGasGainsItsWork) {
  World world({.bounds = {20, 20}});
  addGas(world, 100, {{0, 0}, {20, 20}}, 5, 1);
  const BallId held = world.addBall({.position = {10, 10}, .radius = 1});
  world.untangle();
  const double before = energy(world);
  world.grab(held);
  run(world, 60, [&] { world.moveGrip(held, {10 + 3 * std::sin(world.time() * std::numbers::pi / 5), 10}); });
  run(world, 1);
  EXPECT_GT(energy(world), 1.2 * before);
  EXPECT_NEAR((energy(world) - before) / world.ledger().handWork, 1, 0.01);
}

TEST(Hand, BatsAPuckAtItsOwnSpeedAndTheRebound) {
  for (const double speed : {1.0, 3.0, 6.0}) {
    for (const double step : {dt, dt / 4, 0.025, 0.05}) {
      for (const Vec2 pull : {Vec2{}, earth}) {
        World world({.bounds = {60, 9}, .gravity = pull, .restitution = 0.9});
        world.addBall({{2, 0.5}});
        world.addBall({{3 + 0.77 * speed, 0.5}});
        world.grab(0);
        while (world.time() < 1) {
          world.moveGrip(0, {2 + speed * world.time(), 0.5});
          advance(world, step);
        }
        EXPECT_TRUE(near(world.ball(1).velocity, {1.9 * speed, 0}, 0.01 * speed)) << speed << ", " << step;
      }
    }
  }
}

TEST(Hand, BatsEveryBallOfARow) {
  World world({.bounds = {60, 9}});
  for (const double x : {2.0, 5.0, 6.0, 7.0}) world.addBall({{x, 4}});
  world.grab(0);
  run(world, 1, [&] { world.moveGrip(0, {2 + 3 * world.time(), 4}); });
  for (const BallId id : {1, 2, 3}) EXPECT_TRUE(near(world.ball(id).velocity, {6, 0}, 0.01)) << id;
}

TEST(Hand, GivesNoWildSpeedToABallThatItTrapsAgainstAWall) {
  for (const double speed : {1.0, 4.0, 12.0}) {
    World world;
    world.addBall({{2, 4}});
    world.addBall({{6, 4}});
    world.grab(0);
    run(world, 16 / speed, [&] {
      world.moveGrip(0, {2 + speed * world.time(), 4});
      EXPECT_LT(topSpeed(world), std::max(12 * speed, 20.0));
      EXPECT_TRUE(isLegal(world, 0.01));
    });
    run(world, 1);
    EXPECT_NEAR(world.ball(0).position.x, 14.5, 0.05);
  }
}

TEST(Overlap, ALightBallDoesNotShoveAHeavyOne) {
  for (const Response response : {Response::Bounce, Response::Separate}) {
    World world({.response = response});
    world.addBall({.position = {8, 4}, .mass = 1e6});
    world.addBall({.position = {8.5, 4}, .mass = 1});
    const Vec2 centre = world.totals().centreOfMass;
    run(world, dt);
    EXPECT_NEAR(world.ball(1).position.x - world.ball(0).position.x, 1, 1e-9);
    EXPECT_TRUE(
        near(world.totals().centreOfMass, centre - Vec2{response == Response::Bounce ? 0 : 0.25, 0}, 1e-6));
  }
}

}  // namespace
}  // namespace carom::test
