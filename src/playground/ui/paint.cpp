#include "playground/ui/paint.hpp"

#include <cmath>

namespace carom::playground {
namespace {

std::vector<Placed> items;
int placedFrame = 0;
int animatingFrame = -1;

ImVec2 widen(ImVec2 size) { return {size.x > 0 ? size.x : ImGui::GetContentRegionAvail().x, size.y}; }

ImRect lastItem() { return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}; }

}  // namespace

std::string_view visibleName(const char* name) { return {name, ImGui::FindRenderedTextEnd(name)}; }

Press pressArea(const char* name, ImVec2 size, std::string_view value) {
  const bool clicked = ImGui::InvisibleButton(name, widen(size));
  const Press press{lastItem(), clicked, ImGui::IsItemHovered(ImGuiHoveredFlags_NoNavOverride),
                    ImGui::IsItemActive()};
  if (press.hovered) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  ImGui::RenderNavHighlight(press.box, ImGui::GetItemID());
  place(visibleName(name), value);
  return press;
}

ImRect reserve(ImVec2 size) {
  ImGui::Dummy(widen(size));
  return lastItem();
}

void place(std::string_view name, std::string_view value) {
  if (placedFrame != ImGui::GetFrameCount()) items.clear();
  placedFrame = ImGui::GetFrameCount();
  const bool visible = ImGui::GetCurrentWindow()->ClipRect.Contains(lastItem().GetCenter());
  items.push_back({std::string(name), std::string(value), lastItem(), visible});
}

const std::vector<Placed>& placed() { return items; }

float ease(const char* key, float target) {
  constexpr float rate = 22;  // 1/s
  float& value = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID(key), target);
  value = ImLerp(target, value, std::exp(-rate * ImGui::GetIO().DeltaTime));
  if (std::abs(value - target) < 0.002f || theme().appearance.reducedMotion) value = target;
  if (value != target) keepAnimating();
  return value;
}

void keepAnimating() { animatingFrame = ImGui::GetFrameCount(); }

bool animating() { return animatingFrame == ImGui::GetFrameCount(); }

ImVec2 measure(ImFont* font, std::string_view text, float wrapWidth) {
  if (text.empty()) return {};
  return font->CalcTextSizeA(font->FontSize, FLT_MAX, wrapWidth, text.data(), text.data() + text.size());
}

void paintText(ImFont* font, ImU32 color, const ImRect& box, float align, std::string_view text) {
  if (text.empty()) return;
  const ImVec2 corner = box.Min + (box.GetSize() - measure(font, text)) * ImVec2(align, 0.5f);
  ImGui::GetWindowDrawList()->AddText(font, font->FontSize, corner, color, text.data(),
                                      text.data() + text.size());
}

void paintIcon(Icon icon, ImU32 color, ImVec2 centre) {
  const ImFont* font = theme().icons;
  const float half = font->FontSize / 2;
  font->RenderChar(ImGui::GetWindowDrawList(), font->FontSize, centre - ImVec2(half, half), color,
                   static_cast<ImWchar>(icon));
}

void paintCaption(Icon icon, std::string_view text, ImFont* font, ImU32 color, const ImRect& box) {
  if (icon == Icon::none) return paintText(font, color, box, 0.5f, text);
  const float iconSize = theme().icons->FontSize;
  const float width = iconSize + px(6) + measure(font, text).x;
  const ImVec2 centre = box.GetCenter();
  if (text.empty()) return paintIcon(icon, color, centre);
  if (width + px(12) > box.GetWidth()) return paintText(font, color, box, 0.5f, text);
  paintIcon(icon, color, {centre.x - (width - iconSize) / 2, centre.y});
  paintText(font, color, {box.Min, {centre.x + width / 2, box.Max.y}}, 1, text);
}

void paintBox(const ImRect& box, ImU32 color, float rounding) {
  ImGui::GetWindowDrawList()->AddRectFilled(ImFloor(box.Min), ImFloor(box.Max), color, rounding);
}

/// As rings, since layers that filled the box would each cost as much as the box.
void paintShadow(const ImRect& box, float rounding, float spread) {
  constexpr int layers = 5;
  for (int layer = 1; layer <= layers; ++layer) {
    const float reach = spread * static_cast<float>(layer * layer) / (layers * layers);
    ImRect ring = box;
    ring.Expand(reach / 3);
    ring.TranslateY(reach / 4);
    ImGui::GetWindowDrawList()->AddRect(ring.Min, ring.Max, theme().colors.shadow, rounding + reach / 3, 0,
                                        1.25f * reach);
  }
}

}  // namespace carom::playground
