#include "table.hpp"

#include <map>

namespace carom::sandbox {
namespace {

constexpr auto lossy = R"({"gravity": [0, -5], "restitution": 0.6, "drag": 0.1,
  "balls": [{"x": 2, "y": 4, "radius": 0.8}], "fill": [{"count": 25, "radius": [0.2, 0.5], "speed": 4}]})";
constexpr auto glider = R"({"balls": [{"x": 2, "y": 4, "vx": 3}]})";

using Film = std::map<double, std::vector<double>>;

/// Plays, drags, throws, moves sliders and edits from outside, and keeps the state after every frame.
Film film(Table& table) {
  Film states;
  for (int frame = 0; frame < 400; ++frame) {
    const Vec2 finger{2 + (frame - 30) * 0.1, 1.5};
    if (frame == 30) table.press(table.ball(0).position);
    if (frame > 30 && frame < 130) table.pointerMove(table.finger(finger));
    if (frame == 130) table.lift(finger);
    if (frame == 170) table.setSettings({.gravity = {2, -8}, .restitution = 0.3});
    if (frame == 200) table.setMass(3, 20);
    if (frame == 250) table.configure([](Options& options) { options.speed = 0.3; });
    if (frame == 300) {
      table.scene().world.addBall({.position = {8, 8}});
      states[table.world().time()] = table.world().state();
    }
    table.run(tick);
    states[table.world().time()] = table.world().state();
  }
  return states;
}

TEST(Timeline, SeekGivesBackEveryMomentsBits) {
  Table table(lossy);
  const Film states = film(table);
  for (int visit = 0; visit < 100; ++visit) {
    const auto& [time, state] = *std::next(states.begin(), visit * 173 % 400);
    table.seek(time);
    ASSERT_EQ(table.world().time(), time);
    ASSERT_EQ(table.world().state(), state) << time;
  }
}

TEST(Timeline, PlayingOnReplaysTheDragsToo) {
  Table table(lossy);
  const Film states = film(table);
  table.seek(0);
  while (table.world().time() < table.history().end) table.step();
  EXPECT_EQ(table.world().state(), states.rbegin()->second);
}

TEST(Timeline, StepBackUndoesAnInelasticImpact) {
  Table table(R"({"restitution": 0, "balls": [{"x": 2, "y": 4, "vx": 6}, {"x": 3.05, "y": 4}]})");
  const std::vector<double> before = table.world().state();
  table.step();
  EXPECT_TRUE(isNear(table.ball(1).velocity, {3, 0}));
  table.stepBack();
  EXPECT_EQ(table.world().state(), before);
  table.stepBack();
  EXPECT_EQ(table.world().time(), 0);
}

TEST(Timeline, ATouchInThePastReplacesTheFutureAndFreesOldHands) {
  Table table(R"({"balls": [{"x": 2, "y": 4}, {"x": 8, "y": 7}]})");
  table.stroke({2, 4}, {6, 4}, 1);
  table.seek(0.5);
  EXPECT_TRUE(table.world().isHeld(0));
  table.stroke({8, 7}, {9, 7});
  EXPECT_FALSE(table.world().isHeld(0));
  EXPECT_NEAR(table.history().end, 0.5, 1e-9);
}

TEST(Timeline, ABallTakenInThePastStaysInHandWhenPlayResumes) {
  Table table(glider);
  table.run(2);
  table.seek(1);
  table.press({5, 4});
  table.play();
  table.slide({5, 4}, {5, 7}, 0.2);
  table.run(0.5);
  EXPECT_TRUE(isNear(table.ball(0).position, {5, 7}, 0.01));
}

TEST(Timeline, AScrubIsSpreadOverFrames) {
  static double reading = 0;
  Table table(glider, {.stopwatch = [] { return reading += 0.002; }});
  table.run(2);
  table.scrub(0.9);
  int frames = 0;
  for (; table.needsFrame(); table.picture()) table.frame(table.now + tick * ++frames);
  EXPECT_GT(frames, 3);
  EXPECT_TRUE(isNear(table.ball(0).position, {4.7, 4}));
}

TEST(Timeline, ASmallBudgetThinsSnapshotsAndThenForgets) {
  Table table(lossy, {.historyBytes = 400'000, .stopwatch = stillStopwatch});
  table.setSettings({});
  table.run(1);
  const std::vector<double> early = table.world().state();
  table.run(20);
  table.seek(1);
  EXPECT_EQ(table.world().state(), early);

  table.seek(21);
  table.play();
  table.run(120);
  EXPECT_GT(table.history().start, 21);
  table.seek(0);
  EXPECT_EQ(table.world().time(), table.history().start);
}

TEST(Timeline, AWorldSteppedOrRestoredFromOutsideIsFollowed) {
  Table table(glider);
  const World saved = table.world();
  table.run(1);
  table.scene().world.step(1);
  EXPECT_NEAR(table.history().end, 2, 1e-9);
  EXPECT_TRUE(isNear(table.shown(0), {8, 4}, 1e-5));
  table.seek(0.5);
  EXPECT_TRUE(isNear(table.ball(0).position, {3.5, 4}));
  table.scene().world = saved;
  EXPECT_EQ(table.history().end, 0);
}

TEST(Timeline, ARemovedBallComesBackInItsColour) {
  Table table(
      R"({"balls": [{"x": 2, "y": 4, "vx": 1, "color": "red", "label": "A"}, {"x": 9, "y": 2, "vx": 1}]})");
  table.run(1);
  table.scene().world.removeBall(0);
  table.scene().looks.forget(0);
  table.run(1);
  table.seek(0.5);
  EXPECT_EQ(table.scene().looks.color(0), parseColor("red"));
  EXPECT_EQ(table.scene().looks.label(0), "A");
}

}  // namespace
}  // namespace carom::sandbox
