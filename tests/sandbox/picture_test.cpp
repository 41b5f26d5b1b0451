#include "table.hpp"

namespace carom::sandbox {
namespace {

using Kind = Shape::Kind;

TEST(Picture, ABallHasItsPlaceSizeColourHeadingAndLabel) {
  Table table(
      R"({"balls": [{"x": 2, "y": 4, "vy": 3, "color": "#102030"}, {"x": 9, "y": 4, "label": "<b>"}]})");
  const Shape ball = table.shapesOf(Kind::Ball).at(0);
  EXPECT_TRUE(isNear({ball.ax, ball.ay}, {100, 250}));
  EXPECT_EQ(ball.radius, 25);
  EXPECT_EQ(ball.color, rgb(0x102030));
  EXPECT_EQ(ball.bx, 0);
  EXPECT_LT(ball.by, -10);  // up the screen
  EXPECT_TRUE(table.says("<b>"));

  table.configure([](Options& options) { options.wireframe = true; });
  EXPECT_GT(table.shapesOf(Kind::Ball).at(0).outline, 0);
}

TEST(Picture, ABallOnAWrappingCornerShowsInAllFour) {
  Table table(R"({"bounds": {"edges": "wrap"}, "balls": [{"x": 0.1, "y": 0.1}]})");
  ASSERT_EQ(table.shapesOf(Kind::Ball).size(), 4);
  EXPECT_TRUE(isNear(table.shown(3), {16.1, 9.1}, 1e-5));
}

TEST(Picture, ABallDoesNotStreakAcrossTheFieldAsItWraps) {
  Table table(R"({"bounds": {"edges": "wrap"}, "balls": [{"x": 15.9, "y": 4, "vx": 4}]})");
  for (int frame = 0; frame < 12; ++frame) {
    table.run(1.0 / 240, 240);
    EXPECT_GT(std::abs(table.shown(0).x - 8), 7.8);
  }
}

TEST(Picture, ARedLineJoinsEachCollidingPair) {
  Table table(R"({"response": "detect", "balls": [{"x": 2, "y": 4}, {"x": 2.8, "y": 4}, {"x": 9, "y": 4}]})");
  const std::vector<Shape> lines = table.shapesIn(lightPalette.contact);
  ASSERT_EQ(lines.size(), 1);
  EXPECT_TRUE(isNear({lines[0].ax, lines[0].bx}, {100, 140}, 1e-4));
  table.configure([](Options& options) { options.show.contacts = false; });
  EXPECT_TRUE(table.shapesIn(lightPalette.contact).empty());
}

TEST(Picture, AnImpactsLineLingersForAMoment) {
  Table table(R"({"balls": [{"x": 2, "y": 4, "vx": 2}, {"x": 4.01, "y": 4}]})");
  table.run(0.55);
  EXPECT_EQ(table.shapesIn(lightPalette.contact).size(), 1);
  EXPECT_EQ(table.eventsOf(Event::Kind::Collision), 1);
  table.run(0.5);
  EXPECT_TRUE(table.shapesIn(lightPalette.contact).empty());
}

TEST(Picture, TheInvitationGoesAtTheFirstTouch) {
  Table table(R"({"balls": [{"x": 2, "y": 4}]})");
  EXPECT_TRUE(table.says("Drag me"));
  table.tap({2, 4});
  EXPECT_FALSE(table.says("Drag me"));
}

TEST(Picture, TheGridHasARoundSpacingAndSaysIt) {
  Table table("{}");
  table.configure([](Options& options) { options.show.grid = true; });
  EXPECT_TRUE(table.says("0.5 m"));
  const auto upright =
      table.shapesWhere([](const Shape& s) { return s.color == lightPalette.grid && s.ax == s.bx; });
  ASSERT_EQ(upright.size(), 33);
  EXPECT_EQ(upright[3].ax, 75);
}

TEST(Picture, FastBallsAreRedAndSlowOnesBlue) {
  Table table(
      R"({"balls": [{"x": 2, "y": 4, "vx": 9}, {"x": 6, "y": 4}, {"x": 9, "y": 4}, {"x": 12, "y": 4}]})");
  table.configure([](Options& options) { options.show.speedColors = true; });
  const std::vector<Shape> balls = table.shapesOf(Kind::Ball);
  EXPECT_GT(balls[0].color.r, 2 * balls[0].color.b);
  EXPECT_GT(balls[1].color.b, 2 * balls[1].color.r);
}

TEST(Picture, TheCentreOfMassIsMarked) {
  Table table(R"({"balls": [{"x": 2, "y": 4, "mass": 1}, {"x": 10, "y": 4, "mass": 3}]})");
  table.configure([](Options& options) { options.show.centreOfMass = true; });
  const Shape ring = table.shapesIn(lightPalette.ink).at(0);
  EXPECT_TRUE(isNear(table.toWorld({ring.ax, ring.ay}), {8, 4}));
}

TEST(Picture, ATrailFollowsThePathIntoABounce) {
  Table table(R"({"balls": [{"x": 12.03, "y": 1, "vx": 6, "vy": 6}]})");
  table.configure([](Options& options) {
    options.show.trails = true;
    options.hint = false;
  });
  table.run(1);
  const auto pieces =
      table.shapesWhere([](const Shape& shape) { return shape.kind == Kind::Capsule && shape.clipped; });
  ASSERT_GT(pieces.size(), 50);
  double furthest = 0;
  for (const Shape& piece : pieces) {
    const Vec2 at = table.toWorld({piece.ax, piece.ay});
    EXPECT_NEAR(at.x, 15.5 - std::abs(at.y - 4.47), 1e-5);
    furthest = std::max(furthest, at.x);
  }
  EXPECT_NEAR(furthest, 15.5, 1e-5);
}

TEST(Picture, TheAimLineShowsWhereTheBallWillFirstHit) {
  Table table(R"({"balls": [{"x": 3, "y": 4}, {"x": 9, "y": 4.6}]})");
  table.configure([](Options& options) { options.tool = Tool::Cue; });
  table.press({3, 4});
  table.slide({3, 4}, {2, 4}, 0.1);
  // The centres are then 1 apart: 0.6 across, so 0.8 along.
  const Shape contact = table.shapesIn(lightPalette.contact).at(0);
  EXPECT_TRUE(isNear(table.toWorld({contact.ax, contact.ay}), {8.6, 4.3}, 1e-5));
  EXPECT_TRUE(table.says("6 m/s"));
}

TEST(Picture, TheAimLineFallsWithGravity) {
  Table table(R"({"gravity": [0, -10], "balls": [{"x": 3, "y": 5.5}]})");
  table.pause();
  table.configure([](Options& options) { options.tool = Tool::Cue; });
  table.press({3, 5.5});
  table.slide({3, 5.5}, {2, 5.5}, 0.1);
  const Shape contact = table.shapesIn(lightPalette.contact).at(0);
  EXPECT_TRUE(isNear(table.toWorld({contact.ax, contact.ay}), {9, 0}, 0.01));  // 5 m takes 1 s
}

TEST(Scatter, AddedBallsTouchNothing) {
  Table table(R"({"balls": [{"x": 8, "y": 4, "radius": 2}, {"x": 2, "y": 2, "radius": 0.2}],
                  "walls": [{"x1": 0, "y1": 8, "x2": 16, "y2": 7, "radius": 0.3}]})");
  EXPECT_EQ(table.addBalls(100), 100);
  const std::size_t more = table.addBalls(1000);
  EXPECT_EQ(table.world().ballCount(), 102 + more);
  EXPECT_TRUE(table.world().contacts().empty());
  EXPECT_EQ(Table("{}").addBalls(10), 10);
}

TEST(Scatter, AddedBallsOutlastAReset) {
  Table roomy(R"({"balls": [{"x": 2, "y": 4, "vx": 3}]})");
  roomy.run(1);
  roomy.addBalls(10);
  roomy.reset();
  EXPECT_EQ(roomy.world().ballCount(), 11);
  EXPECT_EQ(roomy.ball(0).position, (Vec2{2, 4}));

  // At the start this ball covers the whole field.
  Table full(R"({"bounds": {"width": 4, "height": 4, "edges": "open"},
                 "balls": [{"x": 2, "y": 2, "radius": 3, "vx": 10}]})");
  full.run(1);
  EXPECT_EQ(full.addBalls(10), 10);
  full.reset();
  EXPECT_EQ(full.world().ballCount(), 11);
}

}  // namespace
}  // namespace carom::sandbox
