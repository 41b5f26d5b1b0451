#include "table.hpp"

namespace carom::sandbox {
namespace {

TEST(Camera, FitsPortraitLandscapeAndPanels) {
  Table table("{}");
  table.setViewport({320, 800, 2.625});
  EXPECT_TRUE(isNear(table.toScreen({0, 0}), {0, 490}));
  EXPECT_TRUE(isNear(table.toScreen({16, 9}), {320, 310}));
  EXPECT_EQ(table.picture().pixelWidth, 840);

  table.setViewport({1000, 180, 1, {.right = 200}});
  EXPECT_TRUE(isNear(table.toScreen({0, 0}), {240, 180}));
  EXPECT_TRUE(isNear(table.toWorld({560, 0}), {16, 9}));
}

TEST(Camera, SurvivesBeingHidden) {
  Table table(R"({"balls": [{"x": 2, "y": 4}]})");
  table.setViewport({});
  table.picture();
  table.setViewport({800, 450});
  EXPECT_TRUE(isNear(table.shown(0), {2, 4}));
}

TEST(Camera, TheWheelZoomsAboutThePointer) {
  Table table("{}");
  EXPECT_TRUE(table.wheel({200, 100}, -300));
  EXPECT_TRUE(isNear(table.toScreen({4, 7}), {200, 100}));
  EXPECT_GT(table.toScreen({5, 7}).x, 260);
  table.act(Action::Fit);
  EXPECT_TRUE(isNear(table.toScreen({5, 7}), {250, 100}));
}

TEST(Camera, APinchKeepsTheWorldUnderBothFingers) {
  Table table("{}");
  table.press({6, 4}, 1);
  table.press({10, 4}, 2);
  table.pointerMove({.id = 1, .kind = PointerKind::Touch, .position = {250, 250}});
  table.pointerMove({.id = 2, .kind = PointerKind::Touch, .position = {650, 250}});
  EXPECT_TRUE(isNear(table.toScreen({6, 4}), {250, 250}));
  EXPECT_TRUE(isNear(table.toScreen({10, 4}), {650, 250}));
}

TEST(Camera, APinchWorksWhereBallsLeaveNoEmptySpace) {
  Table table(R"({"fill": [{"count": 2000, "radius": 0.08}]})");
  table.press({6, 4}, 1);
  table.press({10, 4}, 2);
  table.pointerMove({.id = 2, .kind = PointerKind::Touch, .position = {700, 250}});
  EXPECT_TRUE(isNear(table.toScreen({10, 4}), {700, 250}));
}

TEST(Camera, AFigureLeavesEmptySpaceAndTheWheelToItsPage) {
  Table table(R"({"balls": [{"x": 2, "y": 4}]})");
  table.configure([](Options& options) { options.panAndZoom = false; });
  EXPECT_FALSE(table.wheel({200, 100}, 100));
  EXPECT_FALSE(table.wouldTake(table.toScreen({8, 4}), PointerKind::Touch));
  EXPECT_FALSE(table.press({8, 4}));
  EXPECT_FALSE(table.act(Action::Down));
  EXPECT_TRUE(table.wouldTake(table.toScreen({2, 4}), PointerKind::Touch));
}

}  // namespace
}  // namespace carom::sandbox
