// The panel: a sidebar where the canvas is wide, and a sheet along the bottom where it is tall.
#pragma once

#include <string_view>

#include "playground/app.hpp"
#include "playground/ui/widgets.hpp"

namespace carom::playground {

/// Where the panel was drawn, in device pixels.
struct Layout {
  ImRect card;   ///< the sidebar or the sheet
  ImRect bar;    ///< the transport's own card, where there is room for one
  ImVec2 stage;  ///< the size of what is left, from the top left corner

  [[nodiscard]] bool covers(ImVec2 point) const { return card.Contains(point) || bar.Contains(point); }
};

/// Call between ImGui::NewFrame and ImGui::Render.
Layout drawPanel(App& app);

// Its parts, one to a file.

/// Play, step, reset, the timeline and the tool.
void drawTransport(App& app, bool oneRow);
void drawGallery(App& app);
/// Turns on what shows this built-in scene best. Any other name gets the defaults.
void presentScene(App& app, std::string_view name);
void drawWorld(App& app);
/// The ball count, the step time and the solver in use.
void drawStatus(const App& app);
void drawMeasure(App& app);
void drawBuild(App& app);

/// A segmented control over an enum whose values count from 0.
template <class Enum>
bool choose(const char* name, std::span<const Option> options, Enum& value, float width = 0) {
  int index = static_cast<int>(value);
  const bool pressed = segmented(name, options, index, width);
  value = static_cast<Enum>(index);
  return pressed;
}

inline ImU32 toColor(sandbox::Rgba color) { return IM_COL32(color.r, color.g, color.b, color.a); }

}  // namespace carom::playground
