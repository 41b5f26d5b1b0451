#include "playground/ui/widgets.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace carom::playground {
namespace {

const Colors& colors() { return theme().colors; }

bool byTouch() { return ImGui::GetIO().MouseSource == ImGuiMouseSource_TouchScreen; }

/// Paints a button's background, and returns the colour for what goes on it.
ImU32 paintButton(const Press& press, Emphasis emphasis) {
  if (emphasis == Emphasis::Disabled) return colors().track;
  const bool lit = press.hovered || press.held;
  ImRect box = press.box;
  if (press.held) box.Expand(-px(1));
  if (emphasis == Emphasis::Primary) {
    paintBox(box, lit ? colors().accentHover : colors().accent, theme().rounding);
    return colors().onAccent;
  }
  if (emphasis == Emphasis::Quiet && !lit) return colors().muted;
  paintBox(box, lit ? colors().controlHover : colors().control, theme().rounding);
  return colors().text;
}

void tooltip(const Press& press, std::string_view text) {
  if (!press.hovered || press.held || byTouch()) return;
  constexpr float delay = 0.5f;  // s
  if (ImGui::GetCurrentContext()->HoveredIdTimer < delay) return keepAnimating();
  const ImVec2 padding(px(8), px(5));
  const ImVec2 size = measure(theme().small, text) + padding * 2;
  const ImVec2 limit = ImGui::GetIO().DisplaySize - size - padding;
  const ImVec2 corner = ImFloor(
      ImClamp({press.box.GetCenter().x - size.x / 2, press.box.Min.y - size.y - px(6)}, padding, limit));
  ImDrawList* front = ImGui::GetForegroundDrawList();
  front->AddRectFilled(corner, corner + size, colors().text, px(6));
  front->AddText(theme().small, theme().small->FontSize, corner + padding, colors().panel, text.data(),
                 text.data() + text.size());
}

void paintWrapped(ImVec2 corner, float width, std::string_view text) {
  if (text.empty()) return;
  ImGui::GetWindowDrawList()->AddText(theme().small, theme().small->FontSize, corner, colors().muted,
                                      text.data(), text.data() + text.size(), width);
}

void paintKnob(ImVec2 centre, float radius, ImU32 color) {
  const ImVec2 corner(radius, radius);
  paintShadow({centre - corner, centre + corner}, radius, px(3));
  ImGui::GetWindowDrawList()->AddCircleFilled(centre, radius, color);
}

/// Lays equal cells across the box that was just reserved, one for each option.
bool chooseAmong(const ImRect& box, std::span<const Option> options, int& chosen, ImU32 chosenColor) {
  const float width = box.GetWidth() / static_cast<float>(options.size());
  bool pressed = false;
  for (int index = 0; const Option& option : options) {
    ImGui::SetCursorScreenPos({box.Min.x + width * static_cast<float>(index), box.Min.y});
    const Press press = pressArea(option.label, {width, box.GetHeight()});
    if (press.clicked) chosen = index;
    pressed = pressed || press.clicked;
    const ImU32 idle = press.hovered ? colors().text : colors().muted;
    paintCaption(option.icon, option.label, index == chosen ? theme().strong : theme().body,
                 index == chosen ? chosenColor : idle, press.box);
    ++index;
  }
  return pressed;
}

/// The cell of the chosen option, which slides when the choice changes.
ImRect chosenCell(const ImRect& box, std::size_t count, int chosen) {
  const float width = box.GetWidth() / static_cast<float>(count);
  const float left = box.Min.x + width * ease("chosen", static_cast<float>(chosen));
  return {left, box.Min.y, left + width, box.Max.y};
}

/// Whether the pointer sets a slider now. A finger that has only landed on one may yet mean to scroll.
bool sliding(const Press& press) {
  const ImGuiIO& io = ImGui::GetIO();
  if (!ImGui::IsMousePosValid() || !(io.MouseDown[0] || io.MouseReleased[0])) return false;
  return press.clicked || (press.held && (!byTouch() || io.MouseDragMaxDistanceSqr[0] > px(8) * px(8)));
}

/// -1, 0 or 1, from the arrow keys, while the last item has the focus.
int arrowKeys() {
  if (!ImGui::IsItemFocused()) return 0;
  const ImGuiID id = ImGui::GetItemID();
  ImGui::SetKeyOwner(ImGuiKey_LeftArrow, id);
  ImGui::SetKeyOwner(ImGuiKey_RightArrow, id);
  return static_cast<int>(ImGui::IsKeyPressed(ImGuiKey_RightArrow)) -
         static_cast<int>(ImGui::IsKeyPressed(ImGuiKey_LeftArrow));
}

float knobRadius() { return px(theme().appearance.touch ? 11 : 8); }

/// Works and paints a slider's track, at height `y`.
bool slide(const Press& press, float y, double& value, const Range& range) {
  const float radius = knobRadius();
  const float left = press.box.Min.x + radius;
  const float length = press.box.GetWidth() - 2 * radius;

  const double before = value;
  const int keys = arrowKeys();
  if (keys != 0 || sliding(press)) {
    const double pointed = std::lerp(range.min, range.max, (ImGui::GetMousePos().x - left) / length);
    const double wanted = keys != 0 ? value + keys * range.step : pointed;
    // Dividing by the steps in a unit gives 0.3 where multiplying by the step gives 0.30000000000000004.
    value = std::clamp(std::round(wanted / range.step) / (1 / range.step), range.min, range.max) + 0.0;
  }

  const auto along = [&](double at) {
    const double span = range.max - range.min;
    return left + (span > 0 ? length * ImSaturate(static_cast<float>((at - range.min) / span)) : 0);
  };
  const float x = along(value);
  const float zero = range.min < 0 ? along(0) : press.box.Min.x;
  paintBox({press.box.Min.x, y - px(2), press.box.Max.x, y + px(2)}, colors().track, px(2));
  paintBox({std::min(zero, x), y - px(2), std::max(zero, x), y + px(2)}, colors().accent, px(2));
  paintKnob({x, y}, radius, colors().accent);
  ImGui::GetWindowDrawList()->AddCircleFilled({x, y}, radius - px(press.hovered || press.held ? 4 : 2),
                                              IM_COL32_WHITE);
  return value != before;
}

}  // namespace

bool button(const char* label, Icon icon, float width, Emphasis emphasis) {
  const Press press = pressArea(label, {width, theme().control});
  paintCaption(icon, label, theme().body, paintButton(press, emphasis), press.box);
  return press.clicked;
}

bool valueButton(const char* name, std::string_view value, float width) {
  const Press press = pressArea(name, {width, theme().control}, value);
  paintText(theme().strong, paintButton(press, Emphasis::Quiet), press.box, 0.5f, value);
  tooltip(press, name);
  return press.clicked;
}

bool chip(const char* label, bool& on, float width) {
  const Press press = pressArea(label, {width, theme().control}, on ? "on" : "off");
  if (press.clicked) on = !on;
  if (on) paintBox(press.box, colors().accentWash, theme().rounding);
  const ImU32 color = on ? colors().accent : paintButton(press, Emphasis::Normal);
  paintText(on ? theme().strong : theme().body, color, press.box, 0.5f, label);
  return press.clicked;
}

bool swatch(const char* name, ImU32 color, bool chosen, float width) {
  const Press press = pressArea(name, {width, theme().control});
  const float radius = std::min(width, theme().control) / 2 - px(5);
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddCircleFilled(press.box.GetCenter(), radius, color);
  if (chosen || press.hovered) list->AddCircle(press.box.GetCenter(), radius + px(3), color, 0, px(2));
  return press.clicked;
}

bool iconButton(const char* name, Icon icon, Emphasis emphasis) {
  const Press press = pressArea(name, {theme().control, theme().control});
  paintIcon(icon, paintButton(press, emphasis), press.box.GetCenter());
  tooltip(press, visibleName(name));
  return press.clicked && emphasis != Emphasis::Disabled;
}

bool listItem(const char* title, std::string_view detail, bool selected, Icon icon) {
  const ImVec2 padding(px(12), px(9));
  const float indent = icon == Icon::none ? 0 : theme().icons->FontSize + padding.x;
  const float textWidth = ImGui::GetContentRegionAvail().x - 2 * padding.x - indent;
  const float titleHeight = theme().strong->FontSize + px(2);
  const float height = titleHeight + measure(theme().small, detail, textWidth).y + 2 * padding.y;

  const Press press = pressArea(title, {0, height});
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - theme().gap + px(2));
  if (selected || press.hovered) {
    paintBox(press.box, selected ? colors().accentWash : colors().control, theme().rounding);
  }
  if (icon != Icon::none) {
    paintIcon(icon, colors().accent, {press.box.Min.x + (padding.x + indent) / 2, press.box.GetCenter().y});
  }
  const ImVec2 corner = press.box.Min + padding + ImVec2(indent, 0);
  paintText(theme().strong, selected ? colors().accent : colors().text,
            {corner, corner + ImVec2(textWidth, theme().strong->FontSize)}, 0, title);
  paintWrapped(corner + ImVec2(0, titleHeight), textWidth, detail);
  return press.clicked;
}

bool segmented(const char* name, std::span<const Option> options, int& chosen, float width) {
  ImGui::PushID(name);
  ImGui::BeginGroup();
  const ImRect box = reserve({width, theme().control});
  paintBox(box, colors().control, theme().rounding);
  ImRect thumb = chosenCell(box, options.size(), chosen);
  thumb.Expand(-px(3));
  paintShadow(thumb, theme().rounding - px(3), px(2));
  paintBox(thumb, colors().raised, theme().rounding - px(3));
  const bool pressed = chooseAmong(box, options, chosen, colors().text);
  ImGui::EndGroup();
  ImGui::PopID();
  return pressed;
}

bool tabs(std::span<const Option> options, int& chosen) {
  ImGui::PushID("tabs");
  const ImRect box = reserve({0, theme().control});
  if (chosen >= 0) {
    ImRect pill = chosenCell(box, options.size(), chosen);
    pill.Expand({0, -px(3)});
    paintBox(pill, colors().accentWash, theme().rounding);
  }
  const bool pressed = chooseAmong(box, options, chosen, colors().accent);
  ImGui::PopID();
  return pressed;
}

bool toggle(const char* label, bool& on) {
  const Press press = pressArea(label, {0, theme().control}, on ? "on" : "off");
  if (press.clicked) on = !on;
  paintText(theme().body, colors().text, press.box, 0, label);

  const float radius = px(theme().appearance.touch ? 13 : 10);
  const float travel = std::round(1.5f * radius);
  const ImVec2 right = ImFloor({press.box.Max.x - radius, press.box.GetCenter().y});
  paintBox({right - ImVec2(travel + radius, radius), right + ImVec2(radius, radius)},
           on ? colors().accent : colors().track, radius);
  paintKnob(right - ImVec2(travel * ease(label, on ? 0 : 1), 0), radius - px(2), IM_COL32_WHITE);
  return press.clicked;
}

bool slider(const char* label, double& value, const Range& range, std::string_view shown) {
  const float textHeight = theme().body->FontSize;
  const Press press = pressArea(label, {0, textHeight + 2 * knobRadius() + px(8)}, shown);
  const ImRect text(press.box.Min, {press.box.Max.x, press.box.Min.y + textHeight});
  paintText(theme().body, colors().text, text, 0, label);
  paintText(theme().body, press.held ? colors().accent : colors().muted, text, 1, shown);
  return slide(press, text.Max.y + px(4) + knobRadius(), value, range);
}

bool track(const char* name, double& value, const Range& range, float width) {
  const Press press = pressArea(name, {width, theme().control});
  return slide(press, press.box.GetCenter().y, value, range);
}

void labelRow(std::string_view label, std::string_view value) {
  const ImRect box = reserve({0, theme().body->FontSize});
  place(label, value);
  paintText(theme().body, colors().text, box, 0, label);
  paintText(theme().body, colors().muted, box, 1, value);
}

void heading(std::string_view text, std::string_view value) {
  const ImRect box = reserve({0, theme().strong->FontSize + px(4)});
  place(text, value);
  paintText(theme().strong, colors().text, box, 0, text);
  paintText(theme().body, colors().muted, box, 1, value);
}

void note(std::string_view text) {
  if (text.empty()) return;
  const float width = ImGui::GetContentRegionAvail().x;
  paintWrapped(reserve({width, measure(theme().small, text, width).y}).Min, width, text);
}

void divider() {
  ImRect line = reserve({0, px(1) + 2 * px(4)});
  line.Expand({0, -px(4)});
  paintBox(line, colors().border, 0);
}

float share(int count) {
  const auto controls = static_cast<float>(count);
  return std::floor((ImGui::GetContentRegionAvail().x + theme().gap) / controls - theme().gap);
}

std::string grouped(unsigned long long count) {
  std::string text = std::to_string(count);
  for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, ",");
  return text;
}

std::string quantity(double value, int decimals, std::string_view unit) {
  char digits[32];
  std::snprintf(digits, sizeof digits, "%s%.*f", value < 0 ? "−" : "", decimals, std::abs(value));
  return unit.empty() ? digits : std::string(digits).append(" ").append(unit);
}

}  // namespace carom::playground
