// The responses other than bouncing, and overlaps that have no line of centres.
#include "support/stage.hpp"

namespace carom::test {
namespace {

TEST(Detect, BallsPassThroughAndTheOverlapIsReported) {
  onEveryStage([](Stage& stage) {
    stage.setResponse(Response::Detect);
    const BallId a = stage.add(Ball{{-2, 0}, {3, 0}});
    const BallId b = stage.add(Ball{{0, 0}});
    run(stage.world, 0.5);
    ASSERT_EQ(stage.world.contacts().size(), 1U);
    EXPECT_NEAR(stage.world.contacts()[0].depth / stage.world.ball(a).radius, 1, 1e-9);
    run(stage.world, 1);
    EXPECT_TRUE(near(stage.position(a), {2.5, 0}, 1e-9));
    EXPECT_TRUE(near(stage.position(b), {0, 0}, 1e-9));
    EXPECT_TRUE(stage.world.contacts().empty());
  });
}

TEST(Responses, WallsBounceBallsUnderEachOfThem) {
  for (const Response response : {Response::Detect, Response::Separate, Response::Bounce}) {
    onEveryStage([&](Stage& stage) {
      stage.setResponse(response);
      stage.add(Wall{{0, -5}, {0, 5}});
      const BallId ball = stage.add(Ball{{-1 - stage.phase, 0}, {60, 6}});
      run(stage.world, 0.1);
      EXPECT_TRUE(near(stage.velocity(ball), {-60, 6}, 60e-9));
    });
  }
}

TEST(Separate, EachBallMovesHalfTheOverlapWhateverItsMass) {
  for (const double mass : {1.0, 1000.0}) {
    onEveryStage([&](Stage& stage) {
      stage.setResponse(Response::Separate);
      const BallId a = stage.add(Ball{.position = {0, 0}, .radius = 2, .mass = 1});
      const BallId b = stage.add(Ball{.position = {3, 0}, .radius = 2, .mass = mass});
      stage.world.step(dt);
      EXPECT_TRUE(near(stage.position(a), {-0.5, 0}, 1e-9));
      EXPECT_TRUE(near(stage.position(b), {3.5, 0}, 1e-9));
      EXPECT_EQ(topSpeed(stage.world), 0);
    });
  }
}

TEST(Separate, VelocitiesAreUntouched) {
  onEveryStage([](Stage& stage) {
    stage.setResponse(Response::Separate);
    const BallId a = stage.add(Ball{{-1.5, 0}, {2, 0}});
    const BallId b = stage.add(Ball{{0, 0}, {-1, 0}});
    run(stage.world, 0.25);
    EXPECT_TRUE(near(stage.velocity(a), {2, 0}, 1e-12));
    EXPECT_TRUE(near(stage.velocity(b), {-1, 0}, 1e-12));
    EXPECT_GT(stage.position(b).x - stage.position(a).x, 0.94);  // 1, less a step's approach
  });
}

TEST(Separate, AFixedBallMakesTheOtherMoveAllTheWay) {
  World world({.response = Response::Separate});
  world.addBall({.position = {5, 4}, .radius = 2, .fixed = true});
  world.addBall({.position = {8, 4}, .radius = 2});
  world.untangle();
  EXPECT_EQ(world.ball(0).position, (Vec2{5, 4}));
  EXPECT_TRUE(near(world.ball(1).position, {9, 4}, 1e-9));
}

TEST(Separate, ADraggedBallPushesTheWholeChain) {
  for (const double scale : {1.0, 1e-3, 1e3}) {
    for (const Vec2 along : {Vec2{scale, 0}, Vec2{0, -scale}}) {
      SCOPED_TRACE(testing::PrintToString(along));
      World world({.bounds = {40 * scale, 40 * scale}, .response = Response::Separate});
      const Vec2 start = Vec2{20, 20} * scale;
      for (int i = 0; i <= 5; i++)
        world.addBall({.position = start + along * (1.2 * i), .radius = scale / 2});
      world.grab(0);
      run(world, 2, [&] { world.moveGrip(0, start + along * (2 * world.time())); });
      run(world, 1);
      const auto contacts = world.contacts();
      ASSERT_EQ(contacts.size(), 5U);
      for (BallId i = 0; i <= 5; i++) {
        EXPECT_TRUE(near(world.ball(i).position, start + along * (4 + i), 0.05 * scale));
        if (i == 0) continue;
        EXPECT_EQ(world.ball(i).velocity, Vec2{});
        EXPECT_EQ(contacts[i - 1].ball, i - 1);
        EXPECT_EQ(contacts[i - 1].other, (Target{Target::Kind::Ball, i}));
      }
    }
  }
}

/// Builds the scene twice. Ball 0 must come clear of `obstacle`, the same way both times and with no speed.
void expectARepeatableWayOut(const std::function<void(World&)>& addObstacle) {
  for (const Response response : {Response::Separate, Response::Bounce}) {
    const auto attempt = [&] {
      World world({.response = response});
      world.addBall({{8, 4}});
      addObstacle(world);
      run(world, 1);
      EXPECT_TRUE(isLegal(world));
      EXPECT_LT(topSpeed(world), 1e-9);
      for (const Contact& contact : world.contacts()) EXPECT_LT(contact.depth, 0.01);
      EXPECT_GT(length(world.ball(0).position - Vec2{8, 4}), 0.49);
      return world.state();
    };
    EXPECT_EQ(attempt(), attempt());
  }
}

TEST(NoLineOfCentres, TwoBallsWithOneCentrePart) {
  expectARepeatableWayOut([](World& world) { world.addBall({{8, 4}}); });
  expectARepeatableWayOut([](World& world) { world.addBall({.position = {8, 4}, .fixed = true}); });
}

TEST(NoLineOfCentres, ABallCentredOnAWallLeavesIt) {
  for (const Vec2 half : {Vec2{3, 0}, Vec2{0, 3}, Vec2{2, 2}}) {
    for (const double radius : {0.0, 0.25}) {
      expectARepeatableWayOut([&](World& world) {
        world.addWall({Vec2{8, 4} - half, Vec2{8, 4} + half, radius});
      });
    }
  }
}

TEST(NoLineOfCentres, ABallCentredOnAWallsEndLeavesIt) {
  for (const Vec2 end : {Vec2{12, 4}, Vec2{4, 4}, Vec2{8, 7}, Vec2{8, 4}}) {
    expectARepeatableWayOut([&](World& world) { world.addWall({{8, 4}, end}); });
  }
}

TEST(NoLineOfCentres, AWallOfNoLengthIsAPeg) {
  onEveryStage([](Stage& stage) {
    stage.add(Wall{{0, 0}, {0, 0}, 0.5});
    const BallId ball = stage.add(Ball{{-2 - stage.phase, 0.6}, {5, 0}});
    run(stage.world, 1);
    EXPECT_TRUE(near(stage.velocity(ball), {-1.4, 4.8}, 5e-9));  // reflected in the normal (-0.8, 0.6)
  });
}

}  // namespace
}  // namespace carom::test
