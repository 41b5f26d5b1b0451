// The panel's colours, fonts and sizes. Dear ImGui works in device pixels here, so that text and edges fall
// on whole pixels at any pixel ratio; `px` converts from CSS pixels.
#pragma once

#include <imgui.h>

namespace carom::playground {

struct Appearance {
  float pixelRatio = 1;
  bool dark = false;
  bool touch = false;  ///< whether controls are sized for a finger
  bool reducedMotion = false;

  friend bool operator==(const Appearance&, const Appearance&) = default;
};

struct Colors {
  ImU32 panel, border, shadow;
  ImU32 control, controlHover, raised, track;
  ImU32 text, muted;
  ImU32 accent, accentHover, onAccent, accentWash;
  ImU32 warning;
};

struct Theme {
  Appearance appearance;
  Colors colors{};
  ImFont* body = nullptr;
  ImFont* strong = nullptr;
  ImFont* small = nullptr;
  ImFont* icons = nullptr;
  float control = 0;  ///< the height of a button
  float gap = 0;      ///< between controls
  float padding = 0;  ///< inside the panel's edge
  float rounding = 0;
};

const Theme& theme();

/// Call between frames. It draws the fonts again when their size in device pixels changes.
void applyTheme(const Appearance& appearance);

/// CSS pixels to whole device pixels.
float px(float css);

}  // namespace carom::playground
