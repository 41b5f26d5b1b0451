// What the widgets are made of: an area that takes presses, and text, icons and boxes drawn in it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <imgui.h>
#include <imgui_internal.h>

#include "fonts.hpp"
#include "playground/ui/theme.hpp"

namespace carom::playground {

struct Press {
  ImRect box;
  bool clicked = false;
  bool hovered = false;
  bool held = false;
};

/// What comes before any "##", after which Dear ImGui reads only an id.
std::string_view visibleName(const char* name);

/// Takes the next `size` of the layout. A width of 0 takes the rest of the line.
Press pressArea(const char* name, ImVec2 size, std::string_view value = {});
/// The same with nothing to press.
ImRect reserve(ImVec2 size);

/// A control or readout of the last frame, even if scrolled out of sight.
struct Placed {
  std::string name;
  std::string value;
  ImRect box;
  bool visible = false;  ///< whether its centre is
};

/// Lists the last item in `placed`, which is how a script reads a panel that is only pixels.
void place(std::string_view name, std::string_view value = {});
const std::vector<Placed>& placed();

/// Follows `target` smoothly. `key` tells apart the values of one window and id scope.
float ease(const char* key, float target);
/// Asks for one more frame after this one.
void keepAnimating();
/// Whether this frame asked.
bool animating();

ImVec2 measure(ImFont* font, std::string_view text, float wrapWidth = 0);
/// `align` runs from 0, the left of the box, to 1, its right. The text is centred vertically.
void paintText(ImFont* font, ImU32 color, const ImRect& box, float align, std::string_view text);
void paintIcon(Icon icon, ImU32 color, ImVec2 centre);
/// An icon and a text side by side, centred. The icon is left out if it does not fit.
void paintCaption(Icon icon, std::string_view text, ImFont* font, ImU32 color, const ImRect& box);
void paintBox(const ImRect& box, ImU32 color, float rounding);
void paintShadow(const ImRect& box, float rounding, float spread);

}  // namespace carom::playground
