// Balls that slide along walls and over each other. With no friction, sliding costs no energy.
#include <cmath>

#include "support/measures.hpp"

namespace carom::test {
namespace {

TEST(Slide, AJointInAFlatFloorIsNotFelt) {
  for (const double radius : {0.0, 0.2}) {
    for (const double restitution : {0.0, 1.0}) {
      World world({.bounds = {40, 9}, .gravity = gravity, .restitution = restitution});
      for (int i = 0; i < 40; i++) world.addWall({{i + 0.0, 2}, {i + 1.0, 2}, radius});
      world.addBall({{1.3, 2.5 + radius}, {5, 0}});
      run(world, 6, [&] { EXPECT_NEAR(world.ball(0).position.y, 2.5 + radius, 0.01); });
      EXPECT_TRUE(near(world.ball(0).velocity, {5, 0}, 0.05)) << radius << ", " << restitution;
    }
  }
}

TEST(Slide, SlidingIsNotAnImpact) {
  World world({.bounds = {400, 9}, .gravity = gravity});
  world.addBall({{2.5, 0.5}, {1, 0}});
  world.addBall({{6, 0.5}});
  run(world, 5);
  EXPECT_EQ(world.collisionCount(), 1U);
}

TEST(Slide, ABallLeavesADomeAtTwoThirdsOfItsHeight) {
  for (const double restitution : {0.0, 1.0}) {
    World world({.bounds = {16, 9, Edges::Open}, .gravity = gravity, .restitution = restitution});
    world.addBall({.radius = 5.5, .fixed = true});
    world.addBall({Vec2{std::sin(0.02), std::cos(0.02)} * 6});
    const double before = energy(world);
    run(world, 6);
    // It leaves at a height of 4 m, at sqrt(40) m/s, of which two thirds is level.
    EXPECT_NEAR(world.ball(1).velocity.x, std::sqrt(40.0) * 2 / 3, 0.05);
    EXPECT_NEAR(energy(world) / before, 1, 0.02);
  }
}

TEST(Slide, ABallFliesLevelOffTheEndOfAShelf) {
  World world({.bounds = {40, 20}, .gravity = gravity, .restitution = 0.5});
  world.addWall({{0, 15}, {7, 15}});
  world.addBall({{2, 15.5}, {5, 0}});
  run(world, 2);
  EXPECT_TRUE(near(world.ball(0).position, {12, 10.5}, 0.05));
}

TEST(Slide, ABallOnTheFloorBouncesBetweenTheEdgesForEver) {
  for (const double speed : {5.0, 0.5}) {
    World world({.bounds = {4, 4}, .gravity = gravity});
    world.addBall({{2, 0.5}, {speed, 0}});
    run(world, 30);
    EXPECT_NEAR(topSpeed(world), speed, 0.01 * speed);
  }
}

TEST(Slide, BallsOnTheFloorCollideByTheFormula) {
  for (const double speed : {5.0, 0.2}) {
    for (const double e : {1.0, 0.5}) {
      World world({.bounds = {40, 4}, .gravity = gravity, .restitution = e});
      world.addBall({{19 - 1.01 * speed, 0.5}, {speed, 0}, {}, 0.5, 1});
      world.addBall({{20, 0.5}, {}, {}, 0.5, 3});
      run(world, 2);
      EXPECT_TRUE(near(world.ball(0).velocity, {speed * (1 - 3 * e) / 4, 0}, 0.01 * speed));
      EXPECT_TRUE(near(world.ball(1).velocity, {speed * (1 + e) / 4, 0}, 0.01 * speed));
    }
  }
}

TEST(Slide, ABallOffCentreOnAnotherFallsRatherThanSleeps) {
  World world({.gravity = gravity, .restitution = 0});
  world.addBall({{8, 0.5}});
  world.addBall({{8.001, 1.5}});
  run(world, 5);
  EXPECT_NEAR(world.ball(1).position.y, 0.5, 0.01);
}

TEST(Slide, ABallComesToRestInANarrowWedge) {
  for (const double sine : {0.5, 0.1, 0.03}) {
    const Vec2 side = Vec2{sine, std::sqrt(1 - sine * sine)} * 60;
    World world({.bounds = {16, 9, Edges::Open}, .gravity = gravity, .restitution = 0.5});
    world.addWall({{0, 0}, side});
    world.addWall({{0, 0}, {-side.x, side.y}});
    world.addBall({{0.01, 0.5 / sine + 5}});
    run(world, 15);
    EXPECT_TRUE(world.atRest()) << sine;
    EXPECT_NEAR(world.ball(0).position.y * sine, 0.5, 0.01) << sine;
  }
}

TEST(Slide, ABallDroppedOnARestingOneBouncesBackUp) {
  for (const bool sleep : {true, false}) {
    World world({.gravity = gravity, .sleep = sleep});
    world.addBall({{8, 0.5}});
    run(world, 3);
    world.addBall({{8, 6.5}});
    run(world, 2);
    EXPECT_NEAR(world.ball(1).position.y, 6.5, 0.1);
  }
}

}  // namespace
}  // namespace carom::test
