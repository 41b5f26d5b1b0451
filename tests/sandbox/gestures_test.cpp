#include "table.hpp"

#include <limits>

namespace carom::sandbox {
namespace {

constexpr auto pair = R"({"balls": [{"x": 2, "y": 4}, {"x": 6, "y": 7}]})";
constexpr auto row = R"({"drag": 3, "balls": [{"x": 2, "y": 4}, {"x": 4, "y": 4}]})";

TEST(Gestures, LettingGoThrowsAtTheHandsVelocity) {
  Table table(pair);
  table.stroke({2, 4}, {5, 2.5}, 0.5);
  EXPECT_TRUE(isNear(table.ball(0).velocity, {6, -3}, 1e-6));
  EXPECT_FALSE(table.world().isHeld(0));
}

TEST(Gestures, AHandThatHasStoppedPutsTheBallDown) {
  Table table(pair);
  table.press({2.2, 4});
  table.slide({2.2, 4}, {5.2, 4}, 0.3);
  table.run(0.5);
  table.lift({5.2, 4});
  EXPECT_TRUE(isNear(table.ball(0).position, {5, 4}, 0.01));  // held where it was touched
  EXPECT_EQ(table.ball(0).velocity, Vec2{});
}

TEST(Gestures, ADragPushesOtherBallsPlayingOrPaused) {
  for (const bool paused : {false, true}) {
    Table table(row);
    if (paused) table.pause();
    table.stroke({2, 4}, {6, 4}, 1);
    EXPECT_GT(table.ball(1).position.x, table.ball(0).position.x + 0.95);
    EXPECT_GT(table.ball(0).position.x, 5.5);
  }
}

TEST(Gestures, TwoFingersHoldTwoBalls) {
  Table table(pair);
  table.press({2, 4}, 1);
  table.press({6, 7}, 2);
  table.slide({2, 4}, {2, 1}, 0.2, 1);
  table.run(0.5);
  table.lift({2, 1}, 1);
  table.slide({6, 7}, {12, 7}, 0.2, 2);
  table.run(0.5);
  EXPECT_TRUE(isNear(table.ball(0).position, {2, 1}, 0.01));
  EXPECT_TRUE(isNear(table.ball(1).position, {12, 7}, 0.01));
  EXPECT_FALSE(table.world().isHeld(0));
  EXPECT_TRUE(table.world().isHeld(1));
}

TEST(Gestures, ATouchBesideATinyBallPicksItAndNeverAPeg) {
  Table table(
      R"({"balls": [{"x": 2, "y": 4, "radius": 0.02}, {"x": 2.3, "y": 4, "radius": 0.1, "fixed": true}]})");
  table.press({2.22, 4});
  EXPECT_TRUE(table.world().isHeld(0));
}

TEST(Gestures, ABallCanBeTakenByItsPartAcrossAWrappingEdge) {
  Table table(R"({"bounds": {"edges": "wrap"}, "balls": [{"x": 0.2, "y": 4, "radius": 1}]})");
  table.press({15.7, 4});
  table.slide({15.7, 4}, {13.7, 4}, 0.3);
  table.run(0.5);
  EXPECT_TRUE(isNear(table.ball(0).position, {14.2, 4}, 0.01));
}

TEST(Gestures, ACancelThrowsAndShootsNothing) {
  for (const Tool tool : {Tool::Drag, Tool::Cue}) {
    Table table(pair);
    table.configure([tool](Options& options) { options.tool = tool; });
    table.press({2, 4});
    table.slide({2, 4}, {5, 4}, 0.2);
    table.pointerCancel(1);
    EXPECT_FALSE(table.world().isHeld(0));
    EXPECT_EQ(table.ball(0).velocity, Vec2{});
    EXPECT_EQ(table.eventsOf(Event::Kind::Release), 1);
  }
}

TEST(Gestures, AReleaseOutsideTheCanvasLeavesNothingHeld) {
  Table table(pair);
  table.stroke({2, 4}, {-50, 4});
  table.run(0.2);
  EXPECT_FALSE(table.world().isHeld(0));
  EXPECT_GE(table.ball(0).position.x, 0.49);
}

TEST(Gestures, TheRightButtonShootsOppositeToThePull) {
  Table table(pair);
  table.pointerDown({.button = Button::Secondary, .position = table.toScreen({2, 4})});
  table.pointerMove({.position = table.toScreen({1, 4.5})});
  EXPECT_TRUE(isNear(must(table.aim()), {6, -3}));
  EXPECT_EQ(table.ball(0).velocity, Vec2{});
  table.pointerUp({.position = table.toScreen({1, 4.5})});
  EXPECT_TRUE(isNear(table.ball(0).velocity, {6, -3}));
  EXPECT_EQ(table.eventsOf(Event::Kind::Shot), 1);
}

TEST(Gestures, AFingerShootsWithTheCueUnlessItComesBack) {
  Table table(pair);
  table.configure([](Options& options) { options.tool = Tool::Cue; });
  table.press({2, 4});
  table.slide({2, 4}, {1, 4}, 0.1);
  table.lift({2, 4});
  EXPECT_EQ(table.ball(0).velocity, Vec2{});
  table.stroke({2, 4}, {1, 4});
  EXPECT_TRUE(isNear(table.ball(0).velocity, {6, 0}));
}

TEST(Gestures, ALockedSandboxMovesNothing) {
  Table table(pair);
  table.configure([](Options& options) { options.locked = true; });
  table.stroke({2, 4}, {5, 4});
  table.pick(0);
  EXPECT_FALSE(table.act(Action::Right));
  EXPECT_EQ(table.ball(0).position, (Vec2{2, 4}));
}

TEST(Gestures, AHeldBallMayBeRemovedAndAPointerMayBeNonsense) {
  Table table(pair);
  table.press({2, 4});
  table.scene().world.removeBall(0);
  table.slide({2, 4}, {5, 4}, 0.1);
  table.lift({5, 4});
  EXPECT_FALSE(table.picked());

  table.press({6, 7});
  table.pointerMove({.id = 1, .position = {1e300, 0}});
  table.run(0.1);
  table.pointerUp({.id = 1, .position = {std::numeric_limits<double>::quiet_NaN(), 0}});
  EXPECT_FALSE(table.world().isHeld(1));
  EXPECT_LE(table.ball(1).position.x, 15.51);
}

TEST(Gestures, TheCursorShowsWhatAPressWouldDo) {
  Table table(pair);
  table.pointerMove({.position = table.toScreen({9, 4})});
  EXPECT_EQ(table.cursor(), Cursor::Default);
  table.pointerMove({.position = table.toScreen({2, 4})});
  EXPECT_EQ(table.cursor(), Cursor::Grab);
  table.pointerDown({.position = table.toScreen({2, 4})});
  EXPECT_EQ(table.cursor(), Cursor::Grabbing);
}

TEST(Keyboard, PicksMovesAndShoots) {
  for (const bool paused : {false, true}) {
    Table table(pair);
    if (paused) table.pause();
    EXPECT_TRUE(table.act(Action::NextBall));
    table.act(Action::Right);
    table.act(Action::Right);
    table.run(1);
    EXPECT_TRUE(isNear(table.ball(0).position, {2.6, 4}, 0.01));  // 15 pixels a press
    EXPECT_EQ(table.ball(0).velocity, Vec2{});

    table.act(Action::Shoot);
    table.act(Action::Up);
    const Vec2 aim = must(table.aim());
    EXPECT_GT(aim.y, 0);
    table.act(Action::Shoot);
    EXPECT_EQ(table.ball(0).velocity, aim);
  }
}

TEST(Keyboard, ThePickRunsOffEitherEnd) {
  Table table(pair);
  table.act(Action::PreviousBall);
  EXPECT_EQ(table.picked(), 1);
  EXPECT_FALSE(table.act(Action::NextBall));
  EXPECT_FALSE(table.picked());

  table.pick(0);
  table.act(Action::Shoot);
  table.act(Action::Cancel);
  EXPECT_FALSE(table.aim());
  EXPECT_EQ(table.picked(), 0);
  table.act(Action::Cancel);
  EXPECT_FALSE(table.act(Action::Cancel));
}

}  // namespace
}  // namespace carom::sandbox
