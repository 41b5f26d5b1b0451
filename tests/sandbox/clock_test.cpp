#include "table.hpp"

namespace carom::sandbox {
namespace {

constexpr auto gas = R"({"gravity": [0, -3], "fill": [{"count": 30, "radius": 0.3, "speed": 5}]})";
constexpr auto glider = R"({"balls": [{"x": 2, "y": 4, "vx": 3}]})";

TEST(Clock, EveryFrameRateGivesTheSameBits) {
  Table reference(gas);
  reference.run(2);
  EXPECT_NEAR(reference.world().time(), 2, 1e-9);
  for (const double hertz : {30, 144}) {
    Table table(gas);
    table.run(2, hertz);
    EXPECT_EQ(table.world().state(), reference.world().state()) << hertz;
  }
}

TEST(Clock, FramesBetweenStepsAreDrawnBetweenStates) {
  Table table(glider);
  for (int frame = 1; frame <= 144; ++frame) {
    table.run(1.0 / 144, 144);
    ASSERT_TRUE(isNear(table.shown(0), {2 + 3.0 * frame / 144, 4}, 1e-5));
  }
}

TEST(Clock, ABounceIsDrawnWithItsCorner) {
  Table table(R"({"balls": [{"x": 15, "y": 4, "vx": 20}]})");
  for (int frame = 1; frame <= 30; ++frame) {
    table.run(1.0 / 600, 600);
    ASSERT_TRUE(isNear(table.shown(0), {15.5 - std::abs(0.5 - 20.0 * frame / 600), 4}, 1e-5)) << frame;
  }
}

TEST(Clock, ALongGapBringsNoBurst) {
  Table table(glider);
  table.run(1);
  table.frame(table.now += 60);
  EXPECT_NEAR(table.world().time(), 1 + tick, 1e-9);
  EXPECT_FALSE(table.pace().slowed);
}

TEST(Clock, SpeedScalesTime) {
  for (const double speed : {0.001, 0.25, 4.0}) {
    Table table(glider);
    table.configure([speed](Options& options) { options.speed = speed; });
    table.run(1);
    EXPECT_TRUE(isNear(table.ball(0).position, {2 + 3 * speed, 4}));
  }
  Table table(glider);
  EXPECT_THROW(table.configure([](Options& options) { options.speed = 0; }), Error);
}

TEST(Clock, APausedOrRestingWorldAsksForNoFrames) {
  Table moving(glider);
  moving.picture();
  EXPECT_TRUE(moving.needsFrame());
  moving.pause();
  moving.picture();
  EXPECT_FALSE(moving.needsFrame());

  Table resting(R"({"drag": 5, "balls": [{"x": 2, "y": 4, "vx": 3}]})");
  resting.run(10);
  resting.picture();
  EXPECT_FALSE(resting.needsFrame());
  resting.scene().world.applyImpulse(0, {1, 0});
  resting.picture();
  EXPECT_TRUE(resting.needsFrame());
}

TEST(Clock, AHeavyWorldSlowsSaysSoAndRecovers) {
  static double reading = 0;
  static double cost = 0.05;
  Table table(glider, {.stopwatch = [] { return reading += cost; }});
  table.run(3, 20);
  EXPECT_NEAR(table.world().time(), 1, 1e-9);  // one step in each frame
  EXPECT_TRUE(table.pace().slowed);
  EXPECT_NEAR(table.pace().achieved, 1.0 / 3, 0.02);

  cost = 0;
  table.run(3, 20);
  EXPECT_NEAR(table.world().time(), 4, 1e-9);  // what was lost is not made up
  EXPECT_FALSE(table.pace().slowed);
}

TEST(Clock, ALightWorldKeepsTimeThroughSlowFramesAndShrugsOffStalls) {
  Table table(glider, {.stopwatch = [] { return 0.0; }});
  table.run(2, 5);
  EXPECT_NEAR(table.world().time(), 2, 1e-9);
  for (int stall = 0; stall < 2; ++stall) table.frame(table.now += 0.9);
  EXPECT_FALSE(table.pace().slowed);
}

TEST(Clock, AStepByHandIsTimed) {
  static double reading = 0;
  Table table(glider, {.stopwatch = [] { return reading += 0.002; }});
  table.step();
  EXPECT_NEAR(table.pace().stepSeconds, 0.002, 1e-9);
}

TEST(Clock, StepPausesAndResetKeepsTheSliders) {
  Table table(glider);
  table.step();
  EXPECT_FALSE(table.playing());
  EXPECT_TRUE(isNear(table.ball(0).position, {2.05, 4}));
  table.setSettings({.restitution = 0.5});
  table.setMass(0, 7);
  EXPECT_THROW(table.setMass(0, -1), Error);
  EXPECT_THROW(table.setSettings({.restitution = 2}), Error);
  table.reset();
  EXPECT_EQ(table.world().time(), 0);
  EXPECT_EQ(table.ball(0).position, (Vec2{2, 4}));
  EXPECT_EQ(table.world().settings().restitution, 0.5);
  EXPECT_EQ(massOf(table.ball(0)), 7);
}

}  // namespace
}  // namespace carom::sandbox
