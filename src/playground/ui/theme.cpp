#include "playground/ui/theme.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include <imgui_impl_opengl3.h>

#include "fonts.hpp"

namespace carom::playground {
namespace {

constexpr ImU32 rgb(unsigned hex, unsigned alpha = 255) {
  return IM_COL32(hex >> 16, (hex >> 8) & 255, hex & 255, alpha);
}

constexpr Colors light{.panel = rgb(0xffffff),
                       .border = rgb(0xe3e0d8),
                       .shadow = rgb(0x1b2440, 3),
                       .control = rgb(0xf3f1ec),
                       .controlHover = rgb(0xe8e5dd),
                       .raised = rgb(0xffffff),
                       .track = rgb(0xd6d2c8),
                       .text = rgb(0x1a1f2e),
                       .muted = rgb(0x5f687d),
                       .accent = rgb(0x2563eb),
                       .accentHover = rgb(0x2a52cc),
                       .onAccent = rgb(0xffffff),
                       .accentWash = rgb(0xeaf0ff),
                       .warning = rgb(0xb45309)};

constexpr Colors dark{.panel = rgb(0x1b1f2a),
                      .border = rgb(0x2d3342),
                      .shadow = rgb(0x000000, 8),
                      .control = rgb(0x272c3a),
                      .controlHover = rgb(0x323949),
                      .raised = rgb(0x434b60),
                      .track = rgb(0x3d4558),
                      .text = rgb(0xeceff6),
                      .muted = rgb(0x9ba4b9),
                      .accent = rgb(0x7db1ff),
                      .accentHover = rgb(0x96b5ff),
                      .onAccent = rgb(0x0e1424),
                      .accentWash = rgb(0x253052),
                      .warning = rgb(0xf6b143)};

Theme current;

ImFont* addFont(std::span<unsigned char> file, float size) {
  // Whatever the subset holds, among the letters, punctuation and icons.
  static constexpr ImWchar ranges[] = {0x20, 0xff, 0x2010, 0x2212, 0xe000, 0xe8ff, 0};
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  // Small letters keep their spacing only if they may start between pixels.
  config.PixelSnapH = size >= 28 || file.data() == ttf::icons;
  config.OversampleH = config.PixelSnapH ? 1 : 3;
  config.RasterizerMultiply = 1.1f;
  return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(file.data(), static_cast<int>(file.size()), size, &config,
                                                    ranges);
}

void loadFonts() {
  constexpr float lineHeight = 1.21f;  // of Inter, in ems: Dear ImGui sizes a font by its line
  const float body = current.appearance.touch ? 15 : 14;
  ImGui::GetIO().Fonts->Clear();
  current.body = addFont(ttf::regular, px(body * lineHeight));
  current.strong = addFont(ttf::strong, px(body * lineHeight));
  current.small = addFont(ttf::regular, px((body - 1.5f) * lineHeight));
  current.icons = addFont(ttf::icons, px(body + 4));
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui_ImplOpenGL3_CreateFontsTexture();
}

void setStyle() {
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = {0, 0};
  style.WindowMinSize = {1, 1};
  style.WindowBorderSize = 0;
  style.ItemSpacing = {current.gap, current.gap};
  style.FrameRounding = current.rounding;
  style.ScrollbarSize = px(5) + 6;  // Dear ImGui keeps up to 3 pixels clear on each side
  style.ScrollbarRounding = px(3);
  style.GrabMinSize = px(24);
  style.Colors[ImGuiCol_ScrollbarBg] = {};
  style.Colors[ImGuiCol_ScrollbarGrab] = ImColor(current.colors.track);
  style.Colors[ImGuiCol_ScrollbarGrabHovered] = ImColor(current.colors.muted);
  style.Colors[ImGuiCol_ScrollbarGrabActive] = ImColor(current.colors.muted);
  style.Colors[ImGuiCol_NavHighlight] = ImColor(current.colors.accent);
}

}  // namespace

const Theme& theme() { return current; }

float px(float css) { return std::max(1.0f, std::round(css * current.appearance.pixelRatio)); }

void applyTheme(const Appearance& appearance) {
  const bool resized = current.body == nullptr || appearance.pixelRatio != current.appearance.pixelRatio ||
                       appearance.touch != current.appearance.touch;
  current.appearance = appearance;
  current.colors = appearance.dark ? dark : light;
  current.control = px(appearance.touch ? 44 : 36);
  current.gap = px(8);
  current.padding = px(appearance.touch ? 14 : 16);
  current.rounding = px(appearance.touch ? 11 : 9);
  if (resized) loadFonts();
  setStyle();
}

}  // namespace carom::playground
