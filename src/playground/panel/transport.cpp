#include <algorithm>
#include <iterator>

#include "playground/page.hpp"
#include "playground/panel/panel.hpp"

namespace carom::playground {
namespace {

void drawButtons(sandbox::Sandbox& sandbox) {
  // One id for both names, so that the keyboard's focus stays on the button.
  const bool playing = sandbox.playing();
  if (iconButton(playing ? "Pause###play" : "Play###play", playing ? Icon::pause : Icon::play,
                 Emphasis::Primary)) {
    playing ? sandbox.pause() : sandbox.play();
  }
  ImGui::SameLine(0, px(4));
  if (iconButton("Step back", Icon::stepBack, Emphasis::Quiet)) sandbox.stepBack();
  ImGui::SameLine(0, 0);
  if (iconButton("Step", Icon::stepForward, Emphasis::Quiet)) sandbox.step();
  ImGui::SameLine(0, 0);
  if (iconButton("Reset", Icon::rotateCcw, Emphasis::Quiet)) sandbox.reset();
}

void drawTool(App& app, float width) {
  static constexpr Option tools[] = {{"Grab", Icon::hand}, {"Cue", Icon::crosshair}};
  if (app.tab != Tab::Build) {
    choose("tool", tools, app.options.tool, width);
    return;
  }
  const auto emphasis = [](bool can) { return can ? Emphasis::Normal : Emphasis::Disabled; };
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + width - 2 * theme().control - px(4));
  if (iconButton("Undo", Icon::undo2, emphasis(app.editor.canUndo()))) app.editor.undo();
  ImGui::SameLine(0, px(4));
  if (iconButton("Redo", Icon::redo2, emphasis(app.editor.canRedo()))) app.editor.redo();
}

void drawSpeed(double& speed, float width) {
  static constexpr double speeds[] = {1, 0.5, 0.25, 0.1, 0.02, 2};
  if (!valueButton("Speed", sandbox::formatNumber(speed) + "×", width)) return;
  const auto index = std::ranges::find(speeds, speed) - speeds;
  speed = speeds[(index + 1) % std::size(speeds)];
}

void drawTimeline(App& app, float width) {
  const float clockWidth = px(62);
  const float speedWidth = px(48);
  const sandbox::TimeSpan span = app.sandbox.history();
  double time = app.sandbox.world().time();
  const std::string clock = quantity(time, time < 100 ? 2 : 0, "s");
  if (track("Timeline", time, {span.start, span.end, 1.0 / 60}, width - clockWidth - speedWidth - px(4))) {
    app.sandbox.scrub(time);
  }
  ImGui::SameLine(0, 0);
  paintText(theme().body, theme().colors.muted, reserve({clockWidth, theme().control}), 1, clock);
  place("Time", clock);
  ImGui::SameLine(0, px(4));
  drawSpeed(app.options.speed, speedWidth);
  ImGui::SameLine(0, 0);
  if (iconButton("Fit the view", Icon::scan, Emphasis::Quiet)) app.sandbox.act(sandbox::Action::Fit);
}

}  // namespace

void drawTransport(App& app, bool oneRow) {
  const auto rest = [] { return ImGui::GetContentRegionAvail().x; };
  const float toolWidth = px(176);
  attempt([&] { drawButtons(app.sandbox); });
  ImGui::SameLine();
  if (oneRow) {
    drawTimeline(app, rest() - theme().control - theme().gap - toolWidth);
    ImGui::SameLine();
    drawTool(app, toolWidth);
  } else {
    drawTool(app, rest());
    ImGui::SetCursorPosY(theme().control);
    drawTimeline(app, rest() - theme().control);
  }
}

}  // namespace carom::playground
