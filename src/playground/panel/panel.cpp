#include "playground/panel/panel.hpp"

#include <algorithm>
#include <cmath>

#include "playground/ui/scroll.hpp"

namespace carom::playground {
namespace {

constexpr Option tabNames[] = {{"Scenes"}, {"World"}, {"Measure"}, {"Build"}};

void paintCard(const ImRect& box) {
  const float rounding = px(16);
  paintShadow(box, rounding, px(14));
  paintBox(box, theme().colors.panel, rounding);
  ImGui::GetWindowDrawList()->AddRect(box.Min, box.Max, theme().colors.border, rounding, 0, px(1));
}

/// Lays out what `draw` makes inside `box`, with padding at the sides.
template <class Draw>
void region(const char* name, const ImRect& box, Draw draw) {
  ImGui::SetCursorScreenPos(box.Min);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {theme().padding, 0});
  ImGui::BeginChild(
      name, box.GetSize(), ImGuiChildFlags_AlwaysUseWindowPadding,
      ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NavFlattened);
  ImGui::PopStyleVar();
  draw();
  ImGui::EndChild();
}

ImRect cutTop(ImRect& box, float height) {
  box.Min.y += height;
  return {box.Min.x, box.Min.y - height, box.Max.x, box.Min.y};
}

ImRect cutBottom(ImRect& box, float height) {
  box.Max.y -= height;
  return {box.Min.x, box.Max.y, box.Max.x, box.Max.y + height};
}

void paintRule(const ImRect& under) {
  paintBox({under.Min.x, under.Max.y, under.Max.x, under.Max.y + px(1)}, theme().colors.border, 0);
}

/// A second press on the open tab closes a sheet.
void drawTabs(App& app, bool closable) {
  int index = static_cast<int>(app.tab);
  if (!tabs(tabNames, index)) return;
  const auto pressed = static_cast<Tab>(index);
  app.tab = closable && pressed == app.tab ? Tab::None : pressed;
}

void drawContents(App& app, const ImRect& box, bool withStatus) {
  if (app.tab == Tab::None || box.GetHeight() < 1) return;
  beginScroll(tabNames[static_cast<int>(app.tab)].label, box);
  if (app.tab == Tab::Scenes) drawGallery(app);
  if (app.tab == Tab::World) drawWorld(app);
  if (app.tab == Tab::Measure) drawMeasure(app);
  if (app.tab == Tab::Build) drawBuild(app);
  if (app.tab == Tab::World && withStatus) {
    divider();
    drawStatus(app);
  }
  endScroll();
}

Layout drawSidebar(App& app, ImVec2 size) {
  const float margin = px(12);
  const float control = theme().control;
  const float width = std::min(px(theme().appearance.touch ? 360 : 336), std::floor(size.x * 0.55f));
  Layout layout{.card = {size.x - width - margin, margin, size.x - margin, size.y - margin}};
  layout.stage = {layout.card.Min.x, size.y};
  const bool roomy = layout.stage.x >= px(700) && size.y >= px(520);
  if (app.tab == Tab::None) app.tab = Tab::Scenes;  // a sidebar never closes

  paintCard(layout.card);
  ImRect rest = layout.card;
  cutTop(rest, theme().gap);
  const ImRect top = cutTop(rest, control + theme().gap);
  paintRule(top);
  cutTop(rest, px(1));
  region("tabs", top, [&] { drawTabs(app, false); });

  const ImRect foot = cutBottom(rest, roomy ? px(106) : 2 * control + theme().gap + px(4));
  paintRule(rest);
  drawContents(app, rest, !roomy);
  const ImRect inner(foot.Min.x, foot.Min.y + (roomy ? px(12) : theme().gap), foot.Max.x, foot.Max.y);
  region("foot", inner, [&] { roomy ? drawStatus(app) : drawTransport(app, false); });
  if (!roomy) return layout;

  const float barWidth = std::min(px(820), layout.stage.x - 2 * margin);
  const float left = std::floor((layout.stage.x - barWidth) / 2);
  layout.bar = {left, size.y - margin - control - 2 * px(10), left + barWidth, size.y - margin};
  layout.stage.y = layout.bar.Min.y;
  paintCard(layout.bar);
  ImRect row = layout.bar;
  row.Expand({theme().padding - px(10), -px(10)});
  region("bar", row, [&] { drawTransport(app, true); });
  return layout;
}

/// The contents open above the transport and tabs, so that neither moves under a finger.
Layout drawSheet(App& app, ImVec2 size) {
  const float control = theme().control;
  const float closed = 3 * control + px(16);
  const float room = std::max(size.y * 0.5f - closed, std::min(px(180), size.y * 0.75f - closed));
  const float open = std::round(std::max(room, 0.0f) * ease("open", app.tab == Tab::None ? 0 : 1));
  Layout layout{.card = {0, size.y - closed - open, size.x, size.y}};
  layout.stage = {size.x, layout.card.Min.y};
  paintCard({layout.card.Min, size + ImVec2(0, px(24))});

  ImRect rest = layout.card;
  const ImRect bottom = cutBottom(rest, control + px(6));
  const ImRect transport = cutBottom(rest, 2 * control);
  cutBottom(rest, px(10));
  if (app.tab != Tab::None) paintRule(rest);
  cutTop(rest, px(6));
  drawContents(app, rest, true);
  region("transport", transport, [&] { drawTransport(app, false); });
  region("tabs", bottom, [&] { drawTabs(app, true); });
  return layout;
}

/// A line of text on a plate, centred above `foot`, which moves up past it.
void drawBadge(ImVec2& foot, const char* name, const std::string& text, ImU32 color) {
  const ImVec2 size = measure(theme().strong, text) + ImVec2(px(28), px(14));
  foot.y -= size.y + theme().gap;
  ImGui::SetCursorScreenPos(ImFloor({foot.x - size.x / 2, foot.y}));
  const ImRect box = reserve(size);
  place(name, text);
  paintShadow(box, size.y / 2, px(6));
  paintBox(box, theme().colors.panel, size.y / 2);
  paintText(theme().strong, color, box, 0.5f, text);
}

void drawBadges(const App& app, ImVec2 stage) {
  ImVec2 foot(stage.x / 2, stage.y);
  if (app.showCounter) {
    const std::uint64_t count = app.sandbox.world().collisionCount();
    drawBadge(foot, "Counter", grouped(count) + (count == 1 ? " impact" : " impacts"), theme().colors.text);
  }
  const sandbox::Pace pace = app.sandbox.pace();
  if (pace.slowed && app.sandbox.playing()) {
    const std::string share = quantity(std::max(1.0, 100 * pace.achieved), 0);
    drawBadge(foot, "Slowed", "Slowed to " + share + "% to keep up", theme().colors.warning);
  }
}

/// The editor and some instruments work only while their part of the panel shows.
void followTab(App& app) {
  const auto showing = [&](Instrument one) { return app.tab == Tab::Measure && app.instrument == one; };
  if (app.editor.isOpen() != (app.tab == Tab::Build)) app.editor.setOpen(app.tab == Tab::Build);
  if (!showing(Instrument::Impact) && app.sandbox.inspection()) app.sandbox.closeInspection();
  app.options.show.overlap = showing(Instrument::Overlap) && !app.overlapWithPoint;
  app.options.show.point = showing(Instrument::Overlap) && app.overlapWithPoint;
  app.options.charts = app.options.charts || showing(Instrument::Plots);
  app.options.hint = app.options.hint && app.tab != Tab::Build && app.tab != Tab::Measure;
}

}  // namespace

Layout drawPanel(App& app) {
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(size);
  ImGui::Begin("Carom", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoScrollWithMouse);
  const bool wide = size.x >= px(560) && size.x > size.y;
  const Layout layout = wide ? drawSidebar(app, size) : drawSheet(app, size);
  drawBadges(app, layout.stage);
  ImGui::End();
  followTab(app);
  return layout;
}

}  // namespace carom::playground
