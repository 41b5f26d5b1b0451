// Scatters many balls without overlap, in linear time and with the same bits everywhere.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include <carom/scene.hpp>

namespace carom::scene {

struct Range {
  double min = 0;
  double max = 0;
};

struct Fill {
  std::uint32_t count = 1;
  Range radius{0.5, 0.5};
  Range speed;
  bool hasRegion = false;  ///< if not, the whole of the bounds
  Vec2 corner;
  Vec2 size;
  std::uint32_t seed = 0;
  std::optional<double> mass;
  std::optional<double> restitution;
  std::optional<Color> color;
};

/// Throws an Error that starts with the field's name.
void validate(const Fill& fill);

/// Adds the balls of each fill in turn, clear of the scene's balls and of `walls`. Throws Error if one cannot
/// fit.
void addFills(Scene& scene, std::span<const Fill> fills, std::span<const Wall> walls);

}  // namespace carom::scene
