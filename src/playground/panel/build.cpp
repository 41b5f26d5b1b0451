#include <algorithm>
#include <cmath>

#include "playground/page.hpp"
#include "playground/panel/panel.hpp"

namespace carom::playground {
namespace {

using sandbox::formatNumber;

/// From a hundredth or so of the field's shorter side up to `part` of it, in round steps.
Range sizeRange(const Bounds& bounds, double part, bool fromZero) {
  const double side = std::min(bounds.width, bounds.height);
  double step = 1e-12;
  while (step * 2000 < side) step *= 10;
  return {fromZero ? 0 : step, side * part, step};
}

void drawColors(App& app, BallId id) {
  struct Swatch {
    const char* name;
    Color color;
  };
  static constexpr Swatch swatches[] = {{"Red", {242, 92, 84}},      {"Orange", {247, 147, 76}},
                                        {"Yellow", {246, 195, 67}},  {"Green", {82, 199, 126}},
                                        {"Teal", {46, 196, 198}},    {"Blue", {76, 141, 246}},
                                        {"Violet", {139, 108, 240}}, {"Pink", {238, 111, 181}}};
  const float width = ImGui::GetContentRegionAvail().x / std::size(swatches);
  for (const Swatch& one : swatches) {
    if (&one != swatches) ImGui::SameLine(0, 0);
    const auto [red, green, blue] = one.color;
    if (swatch(one.name, IM_COL32(red, green, blue, 255), app.sandbox.scene().looks.color(id) == one.color,
               width)) {
      app.editor.setColor(id, one.color);
    }
  }
}

void drawBall(App& app, BallId id) {
  const World& world = app.sandbox.world();
  drawColors(app, id);
  Ball ball = world.ball(id);
  const bool resized = slider("Radius", ball.radius, sizeRange(world.settings().bounds, 0.25, false),
                              formatNumber(ball.radius) + " m");
  const bool pinned = toggle("Pinned in place", ball.fixed);
  if (resized || pinned) app.editor.setBall(id, ball);
  labelRow("Mass", formatNumber(massOf(ball)) + " kg");
}

void drawWall(App& app, WallId id) {
  const World& world = app.sandbox.world();
  Wall wall = world.wall(id);
  if (slider("Radius", wall.radius, sizeRange(world.settings().bounds, 0.08, true),
             formatNumber(wall.radius) + " m")) {
    app.editor.setWall(id, wall);
  }
  labelRow("Length", formatNumber(length(wall.to - wall.from)) + " m");
}

void drawSelection(App& app, Target target) {
  const bool isBall = target.kind == Target::Kind::Ball;
  const float width = ImGui::GetContentRegionAvail().x - 2 * (theme().control + theme().gap);
  if (button(isBall ? "Values and label" : "Values", Icon::keyboard, width)) {
    callPage(isBall ? "editBall" : "editWall", {}, {static_cast<double>(target.id)});
  }
  ImGui::SameLine();
  if (iconButton("Duplicate", Icon::copy)) return app.editor.duplicate();
  ImGui::SameLine();
  if (iconButton("Delete", Icon::trash2)) return app.editor.remove();
  isBall ? drawBall(app, target.id) : drawWall(app, target.id);
  divider();
}

void drawScene(App& app) {
  if (button("Add a ball", Icon::plus, share(2))) app.editor.addBall();
  ImGui::SameLine();
  if (button("Add a wall", Icon::plus)) app.editor.addWall();
  if (button("Title and size", Icon::keyboard, share(2))) callPage("editScene");
  ImGui::SameLine();
  if (button("Remove all", Icon::trash2)) app.editor.clear();
}

}  // namespace

void drawBuild(App& app) {
  static constexpr Option tools[] = {{"Select", Icon::mousePointer2},
                                     {"Ball", Icon::circlePlus},
                                     {"Wall", Icon::slash},
                                     {"Erase", Icon::eraser}};
  static constexpr const char* uses[] = {
      "Pick a ball or wall, then drag it or its handles.", "Tap the field to add a ball, or drag to size it.",
      "Drag across the field to draw a wall.", "Tap or stroke whatever should go."};
  sandbox::EditTool tool = app.editor.tool();
  if (choose("tool", tools, tool)) {
    app.editor.setTool(tool);
    app.sandbox.pause();
  }
  if (app.sandbox.world().time() != app.sandbox.startScene().world.time()) {
    if (button("Edit the start, not this moment", Icon::rotateCcw)) {
      app.sandbox.reset();
      app.sandbox.pause();
    }
  }
  attempt([&] {
    if (const auto selection = app.editor.selection()) {
      drawSelection(app, *selection);
    } else {
      note(app.sandbox.playing() ? "Pause to go on building." : uses[static_cast<int>(tool)]);
    }
    drawScene(app);
  });
  if (ImGui::IsMouseReleased(0)) app.editor.endChange();
}

}  // namespace carom::playground
