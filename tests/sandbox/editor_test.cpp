#include "table.hpp"

#include <carom/sandbox/editor.hpp>

namespace carom::sandbox {
namespace {

class Editing : public testing::Test {
 protected:
  Editing() { editor.setOpen(true); }

  Table table{R"({"balls": [{"x": 4, "y": 4, "radius": 1, "color": "red", "label": "A"}]})"};
  Editor editor{table};
};

TEST_F(Editing, ATapAddsABallAndADragSizesIt) {
  EXPECT_FALSE(table.playing());
  editor.setTool(EditTool::Ball);
  table.tap({8, 2});
  table.stroke({12, 6}, {13.5, 6});
  EXPECT_EQ(table.ball(1).position, (Vec2{8, 2}));
  EXPECT_EQ(table.ball(2).radius, 1.5);
  EXPECT_EQ(editor.selection(), (Target{Target::Kind::Ball, 2}));
  EXPECT_EQ(table.startScene().world.ballCount(), 3);
}

TEST_F(Editing, HandlesMoveResizeAndLaunchABall) {
  table.stroke({4, 4}, {5.1, 5});
  EXPECT_EQ(table.ball(0).position, (Vec2{5.1, 5}));
  table.stroke({5.1, 4}, {5.1, 3});
  EXPECT_EQ(table.ball(0).radius, 2);
  table.stroke({7.46, 5}, {5.1, 8});
  EXPECT_NEAR(table.ball(0).velocity.x, 0, 1e-9);
  EXPECT_GT(table.ball(0).velocity.y, 0);
}

TEST_F(Editing, WallsAreDrawnJoinedSquaredAndReshaped) {
  editor.setTool(EditTool::Wall);
  table.tap({8, 8});
  EXPECT_FALSE(editor.canUndo());
  table.stroke({8, 1}, {12, 1.05});
  table.stroke({12.1, 1.1}, {14, 5});
  EXPECT_EQ(table.world().wall(0).to, (Vec2{12, 1}));
  EXPECT_EQ(table.world().wall(1).from, (Vec2{12, 1}));

  editor.setTool(EditTool::Select);
  table.stroke({14, 5}, {15, 7});
  EXPECT_EQ(table.world().wall(1).to, (Vec2{15, 7}));
  table.stroke({10, 1}, {10, 2});
  EXPECT_EQ(table.world().wall(0).from, (Vec2{8, 2}));
  EXPECT_EQ(table.world().wall(0).to, (Vec2{12, 2}));
}

TEST_F(Editing, OneStrokeOfTheEraserIsOneChange) {
  editor.addWall();
  editor.setTool(EditTool::Erase);
  table.stroke({1, 4}, {15, 4.6}, tick);
  EXPECT_EQ(table.world().ballCount() + table.world().wallCount(), 0);
  editor.undo();
  EXPECT_EQ(table.world().ballCount() + table.world().wallCount(), 2);
}

TEST_F(Editing, ACancelOrAPinchTakesTheStrokeBack) {
  editor.setTool(EditTool::Ball);
  table.press({8, 2});
  table.pointerCancel(1);
  table.press({8, 2});
  table.press({12, 2}, 2);
  table.lift({8, 2});
  EXPECT_EQ(table.world().ballCount(), 1);
  EXPECT_FALSE(editor.canUndo());
}

TEST_F(Editing, EveryKindOfChangeIsUndoneAndRedone) {
  std::vector<std::string> texts{writeScene(table.scene())};
  const auto note = [&] { texts.push_back(writeScene(table.scene())); };
  editor.addBall(), note();
  editor.setColor(1, Color{1, 2, 3}), note();
  editor.setLabel(1, "B"), note();
  editor.setBall(1, {.position = {9, 2}, .velocity = {1, 0}, .fixed = true}), note();
  editor.duplicate(), note();
  table.act(Action::Up), note();
  editor.remove(), note();
  editor.addWall(), note();
  editor.setWall(0, {{1, 1}, {2, 1}}), note();
  editor.setSettings({.bounds = {20, 20}}), note();
  editor.setText("Title", "Words"), note();
  editor.clear(), note();

  for (std::size_t at = texts.size() - 1; at > 0; --at) {
    EXPECT_NE(texts[at], texts[at - 1]) << at;
    editor.undo();
    EXPECT_EQ(writeScene(table.scene()), texts[at - 1]) << at;
  }
  EXPECT_FALSE(editor.canUndo());
  for (std::size_t at = 1; at < texts.size(); ++at) {
    editor.redo();
    EXPECT_EQ(writeScene(table.startScene()), texts[at]) << at;
  }
  EXPECT_FALSE(editor.canRedo());
}

TEST_F(Editing, ASliderIsOneChangeUntilItIsLetGo) {
  for (const double radius : {1.1, 1.2, 1.3}) editor.setBall(0, {.position = {4, 4}, .radius = radius});
  editor.endChange();
  editor.setBall(0, {.position = {4, 4}, .radius = 2});
  editor.undo();
  EXPECT_EQ(table.ball(0).radius, 1.3);
  editor.undo();
  EXPECT_EQ(table.ball(0).radius, 1);
}

TEST_F(Editing, ARefusedEditChangesNothing) {
  const std::string before = writeScene(table.scene());
  EXPECT_THROW(editor.setBall(0, {.radius = -1}), Error);
  EXPECT_THROW(editor.setColor(7, Color{}), Error);
  EXPECT_THROW(editor.setLabel(0, std::string(999, 'x')), Error);
  EXPECT_THROW(editor.setText(std::string(9999, 'x'), ""), Error);
  EXPECT_THROW(editor.setSettings({.bounds = {1, 1}}), Error);
  EXPECT_EQ(writeScene(table.scene()), before);
  EXPECT_FALSE(editor.canUndo());
  EXPECT_EQ(editor.revision(), 0);
}

TEST_F(Editing, UndoingAnEditMadeInMidFlightBringsBackTheStart) {
  editor.setBall(0, {.position = {6, 6}, .velocity = {1, 0}});
  table.play();
  table.run(1);
  editor.setBall(0, {.position = {2, 2}});
  editor.undo();
  EXPECT_TRUE(isNear(table.ball(0).position, {7, 6}));
  table.reset();
  EXPECT_EQ(table.ball(0).position, (Vec2{6, 6}));
}

TEST_F(Editing, ResetReturnsToTheEditedSceneAndLoadForgetsIt) {
  editor.setBall(0, {.position = {6, 6}, .velocity = {1, 0}});
  table.play();
  table.run(1);
  table.reset();
  EXPECT_EQ(table.ball(0).position, (Vec2{6, 6}));
  table.load(parseScene("{}"));
  EXPECT_FALSE(editor.canUndo());
}

}  // namespace
}  // namespace carom::sandbox
