// Holding, dragging and throwing.
#include "support/measures.hpp"

namespace carom::test {
namespace {

TEST(Grip, ABallFollowsItAndHangsThereWhateverItsMassOrScale) {
  for (const double scale : {1.0, 1e-3, 1e3}) {
    for (const double mass : {1e-3, 1e6}) {
      World world({.bounds = {16 * scale, 9 * scale}, .gravity = gravity * scale});
      world.addBall({Vec2{2, 2} * scale, {}, {}, scale / 2, mass});
      world.grab(0);
      EXPECT_TRUE(world.isHeld(0));
      world.moveGrip(0, Vec2{10, 6} * scale);
      run(world, 1);
      EXPECT_TRUE(near(world.ball(0).position / scale, {10, 6}, 0.05));
      EXPECT_LT(topSpeed(world), 0.05 * scale);
    }
  }
}

TEST(Grip, LettingGoThrows) {
  World world({.bounds = {40, 9}});
  world.addBall({{2, 4}});
  world.grab(0);
  run(world, 1, [&] { world.moveGrip(0, {2 + 6 * world.time(), 4}); });
  const Vec2 velocity = world.ball(0).velocity;
  EXPECT_TRUE(near(velocity, {6, 0}, 1));
  world.release(0);
  EXPECT_FALSE(world.isHeld(0));
  run(world, 1);
  EXPECT_TRUE(near(world.ball(0).velocity, velocity, 1e-5));
  EXPECT_EQ(world.status(0).method, Method::Exact);
  EXPECT_NEAR(world.ledger().handWork / energy(world), 1, 0.05);
  EXPECT_TRUE(near(world.ledger().handImpulse, world.totals().momentum, 0.01));
}

TEST(Grip, AJumpFarPastAWallLeavesTheBallAgainstIt) {
  for (const double scale : {1.0, 1e-3, 1e3}) {
    for (const double radius : {0.5, 0.05}) {
      for (const double lean : {0.0, 2.0}) {
        World world({.bounds = {16 * scale, 9 * scale}});
        const Wall wall{Vec2{8 - lean, 0} * scale, Vec2{8 + lean, 9} * scale};
        world.addWall(wall);
        world.addBall({.position = Vec2{2, 4} * scale, .radius = radius * scale});
        world.grab(0);
        world.moveGrip(0, Vec2{58, 4} * scale);
        const auto clearance = [&] {
          return cross(direction(wall.to - wall.from), world.ball(0).position - wall.from) / (radius * scale);
        };
        run(world, 2, [&] { EXPECT_GT(clearance(), 0.5); });
        EXPECT_NEAR(clearance(), 1, 0.15);
        world.release(0);
        run(world, 0.5, [&] { EXPECT_LT(topSpeed(world), scale); });
      }
    }
  }
}

TEST(Grip, AJumpAcrossAWrappingEdgeStopsAtWhatLiesBeyond) {
  for (const bool wall : {true, false}) {
    World world({.bounds = {16, 9, Edges::Wrap}});
    world.addBall({.position = {15, 4}, .radius = 0.25});
    if (wall) {
      world.addWall({{1, 0}, {1, 9}});
    } else {
      world.addBall({.position = {1.5, 4}, .radius = 0.5, .fixed = true});
    }
    world.grab(0);
    world.moveGrip(0, {3, 4});
    run(world, 0.5);
    EXPECT_TRUE(near(world.ball(0).position, {0.75, 4}, 0.01));
  }
}

TEST(Grip, CrushingBallsIntoACornerSendsNoneThroughOrFlying) {
  for (const double heldRadius : {0.5, 2.0}) {
    for (const double restitution : {0.0, 1.0}) {
      SCOPED_TRACE(testing::Message() << "radius " << heldRadius << ", restitution " << restitution);
      World world({.bounds = {20, 20}, .restitution = restitution});
      world.addWall({{4, 4}, {20, 4}});
      world.addWall({{4, 4}, {4, 20}});
      addGas(world, 25, {{4, 4}, {10, 10}}, 0, 1);
      const BallId held = world.addBall({.position = {13, 13}, .radius = heldRadius});
      world.grab(held);
      run(world, 6, [&] {
        world.moveGrip(held, Vec2{13, 13} - Vec2{3, 3} * world.time());
        EXPECT_LT(topSpeed(world), 45);  // ten times the hand's
        EXPECT_TRUE(isLegal(world, 0.5));
        for (const BallView& ball : ballsOf(world)) EXPECT_GT(std::min(ball.position.x, ball.position.y), 4);
      });
    }
  }
}

TEST(Grip, AMovingBallBouncesOffAHeldOne) {
  World world;
  world.addBall({.position = {8, 4}, .radius = 1, .mass = 1000});
  world.addBall({.position = {4, 4}, .velocity = {5, 0}, .mass = 1});
  world.grab(0);
  run(world, 1);
  EXPECT_TRUE(near(world.ball(1).velocity, {-5, 0}, 0.05));
}

TEST(Grip, SeveralBallsCanBeHeldAndOneRemoved) {
  World world;
  for (const double x : {2.0, 6.0, 10.0}) {
    const BallId id = world.addBall({{x, 2}});
    world.grab(id);
    world.moveGrip(id, {x, 7});
  }
  run(world, 2 * dt);
  world.removeBall(0);
  run(world, 1);
  EXPECT_TRUE(near(world.ball(1).position, {6, 7}, 0.01));
  EXPECT_TRUE(near(world.ball(2).position, {10, 7}, 0.01));
}

}  // namespace
}  // namespace carom::test
