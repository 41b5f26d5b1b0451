// Scenes that are legal but extreme. Every step must return, and leave a legal world.
#include "support/measures.hpp"

namespace carom::test {
namespace {

void expectToSurvive(World& world, int steps) {
  for (int i = 0; i < steps; i++) {
    const double advanced = world.step(dt);
    ASSERT_GE(advanced, 0);
    ASSERT_LE(advanced, dt);
    ASSERT_TRUE(isLegal(world, 1));
  }
  EXPECT_GT(world.time(), 0);
}

TEST(Nasty, TwoHundredThousandBallsAtOnePoint) {
  World world({.bounds = {1000, 1000}});
  world.addBalls(std::vector<Ball>(200'000, Ball{{500, 500}}));
  expectToSurvive(world, 2);
  EXPECT_LE(world.contacts(1000).size(), 1000U);
  EXPECT_LT(world.memoryUsed(), 200'000U * 2000);
}

TEST(Nasty, ThousandsOfBallsInABoxMadeForOne) {
  World world({.bounds = {1, 1}, .gravity = gravity});
  world.addBalls(std::vector<Ball>(5000, Ball{{0.5, 0.5}, {1, 2}}));
  expectToSurvive(world, 3);
}

TEST(Nasty, ABallAsWideAsItsBox) {
  for (const Edges edges : {Edges::Solid, Edges::Wrap}) {
    for (const double width : {1.0, 1 + 1e-12, 1 + 1e-6}) {
      World world({.bounds = {width, 20, edges}});
      world.addBall({{0.5, 5}, {3, 1}});
      expectToSurvive(world, 10);
      EXPECT_NEAR(world.ball(0).position.y, 5 + world.time(), 1e-5);
      EXPECT_LE(topSpeed(world), length({3, 1}) * (1 + 1e-6));
    }
  }
}

TEST(Nasty, ARowThatExactlySpansItsBox) {
  for (const Edges edges : {Edges::Solid, Edges::Wrap}) {
    World world({.bounds = {20, 9, edges}});
    for (int i = 0; i < 20; i++) world.addBall({{0.5 + i, 4}, {i == 3 ? 5.0 : 0.0, 0}});
    const double before = energy(world);
    expectToSurvive(world, 10);
    EXPECT_LE(energy(world), before * (1 + 1e-6));
  }
}

TEST(Nasty, TwentyThousandBallsInOneLine) {
  for (const double restitution : {0.0, 1.0}) {
    World world({.bounds = {30'000, 9}, .restitution = restitution});
    for (int i = 0; i < 20'000; i++) world.addBall({{5.0 + i, 4}, {i == 0 ? 5.0 : 0.0, 0}});
    const Vec2 before = world.totals().momentum;
    expectToSurvive(world, 3);
    EXPECT_TRUE(near(world.totals().momentum, before, 1e-4));
  }
}

TEST(Nasty, TheHeaviestBallCrushesTheLightest) {
  for (const Vec2 pull : {Vec2{}, gravity}) {
    World world({.gravity = pull});
    world.addBall({.position = {8, 0.6}, .mass = limits::minMass});
    world.addBall({.position = {8, 1.7}, .velocity = {0, -3}, .mass = limits::maxMass});
    expectToSurvive(world, 6);  // it is caught in the fourth
  }
}

TEST(Nasty, TheFastestBallsInASmallBox) {
  World world;
  world.addBall({{4, 4}, {limits::maxSpeed, 0.7 * limits::maxSpeed}});
  world.addBall({{9, 4}});
  const double before = energy(world);
  expectToSurvive(world, 2);
  EXPECT_LE(energy(world), before * (1 + 1e-6));
}

TEST(Nasty, TheStrongestGravity) {
  World world = pile(20, 0.5);
  world.setSettings({world.settings().bounds, {0, -limits::maxSpeed}, 0.5});
  expectToSurvive(world, 3);
}

TEST(Nasty, TheSmallestAndLargestBallsTogether) {
  for (const Edges edges : {Edges::Solid, Edges::Wrap, Edges::Open}) {
    World world({.bounds = {limits::maxLength, limits::maxLength, edges}, .gravity = gravity});
    world.addBall({.position = {5e8, 5e8}, .radius = 4e8});
    for (const double x : {1.0, 5e8, 1e9}) world.addBall({{x, 1}, {1000, -100}, {}, limits::minLength});
    world.addWall({{0, 0}, {1e9, 1e7}});
    expectToSurvive(world, 3);
  }
}

TEST(Nasty, TwentyThousandWallsThroughOnePoint) {
  World world({.gravity = gravity});
  Random random(1);
  for (int i = 0; i < 20'000; i++) {
    const Vec2 half = random.heading() * 4;
    world.addWall({Vec2{8, 4.5} - half, Vec2{8, 4.5} + half});
  }
  for (int i = 0; i < 10; i++) world.addBall({{1.0 + i, 4.5}, {3, 0}});
  expectToSurvive(world, 3);
}

TEST(Nasty, AStepOfAYearStopsShort) {
  for (World world : {gas(50), pile(50, 0, false)}) {
    const double advanced = world.step(3e7);
    EXPECT_GT(advanced, 0);
    EXPECT_LT(advanced, 3e7);
    EXPECT_NEAR(world.time(), advanced, 1e-9 * advanced);
    EXPECT_TRUE(isLegal(world));
  }
}

}  // namespace
}  // namespace carom::test
