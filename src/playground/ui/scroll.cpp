#include "playground/ui/scroll.hpp"

#include <algorithm>
#include <cmath>

namespace carom::playground {
namespace {

float flingSpeed = 0;  // device pixels per second

/// Takes a finger away from the control under it once it has moved more up or down than sideways.
void followFinger() {
  const ImGuiIO& io = ImGui::GetIO();
  const ImGuiID id = ImGui::GetID("finger");
  ImGuiWindow* window = ImGui::GetCurrentWindow();
  static bool undecided = false;

  if (io.MouseClicked[0]) {
    undecided = io.MouseSource == ImGuiMouseSource_TouchScreen && window->Rect().Contains(io.MousePos);
    flingSpeed = 0;
  }
  if (undecided && ImGui::IsMouseDragging(0, px(8))) {
    undecided = false;
    const ImVec2 moved = io.MousePos - io.MouseClickedPos[0];
    if (std::abs(moved.y) > std::abs(moved.x)) ImGui::SetActiveID(id, window);
  }

  if (ImGui::GetActiveID() == id) {
    ImGui::KeepAliveID(id);
    if (!io.MouseDown[0]) return ImGui::ClearActiveID();
    ImGui::SetScrollY(ImGui::GetScrollY() - io.MouseDelta.y);
    flingSpeed = ImLerp(flingSpeed, io.MouseDelta.y / io.DeltaTime, 0.4f);
    keepAnimating();
  } else if (std::abs(flingSpeed) > px(30) && !theme().appearance.reducedMotion) {
    constexpr float friction = 4;  // 1/s
    ImGui::SetScrollY(ImGui::GetScrollY() - flingSpeed * io.DeltaTime);
    flingSpeed *= std::exp(-friction * io.DeltaTime);
    const bool atEnd = flingSpeed > 0 ? window->Scroll.y <= 0 : window->Scroll.y >= window->ScrollMax.y;
    if (atEnd) flingSpeed = 0;
    keepAnimating();
  }
}

}  // namespace

void beginScroll(const char* name, const ImRect& box) {
  ImGui::SetCursorScreenPos(box.Min);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {theme().padding, theme().gap});
  ImGui::BeginChild(name, box.GetSize(), ImGuiChildFlags_AlwaysUseWindowPadding,
                    ImGuiWindowFlags_NavFlattened);
  ImGui::PopStyleVar();
  // The scrollbar sits in the padding, so that controls keep their width.
  ImGuiWindow* window = ImGui::GetCurrentWindow();
  window->ContentRegionRect.Max.x += window->ScrollbarSizes.x;
  ImGui::PushClipRect(window->InnerRect.Min, window->InnerRect.Max, false);
  followFinger();
}

void endScroll() {
  ImGui::PopClipRect();
  ImGui::EndChild();
}

}  // namespace carom::playground
