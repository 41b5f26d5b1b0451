// The scene format, as shapes for the reader.
#pragma once

#include <array>
#include <string_view>

#include "scene/reader.hpp"

namespace carom::scene {

// In the order of the enums.
inline constexpr std::array<std::string_view, 3> edgesNames = {"solid", "wrap", "open"};
inline constexpr std::array<std::string_view, 3> responseNames = {"detect", "separate", "bounce"};

extern const Shape sceneShape;
extern const Shape settingsShape;
extern const Shape ballsShape;
/// These leave what they read in the draft's `ball`, `color` and `label`, and in its `wall`.
extern const Shape ballShape;
extern const Shape wallShape;

}  // namespace carom::scene
