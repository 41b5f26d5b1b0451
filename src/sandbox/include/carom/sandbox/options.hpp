// How a sandbox looks and what it lets people do.
#pragma once

#include <array>
#include <cstdint>

#include <carom/sandbox/input.hpp>

namespace carom::sandbox {

/// sRGB, not premultiplied.
struct Rgba {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
  std::uint8_t a = 0;

  friend bool operator==(Rgba, Rgba) = default;
};

/// From 0xRRGGBB.
constexpr Rgba rgb(std::uint32_t hex, std::uint8_t alpha = 255) {
  return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8),
          static_cast<std::uint8_t>(hex), alpha};
}

struct Palette {
  Rgba background;  ///< around the field; may be transparent
  Rgba field;       ///< inside the bounds
  Rgba border;
  Rgba grid;
  Rgba wall;     ///< and fixed balls
  Rgba ink;      ///< text, wireframes and measuring lines
  Rgba accent;   ///< the hint, focus ring, grip and cue
  Rgba contact;  ///< lines between colliding balls
  Rgba velocity;
  Rgba momentum;
  Rgba normal;
  Rgba tangent;
  std::array<Rgba, 6> balls;  ///< taken in turn by balls with no colour of their own

  friend bool operator==(const Palette&, const Palette&) = default;
};

inline constexpr Palette lightPalette{
    .background = rgb(0xeeebe4),
    .field = rgb(0xfdfcf9),
    .border = rgb(0xc9c4b8),
    .grid = rgb(0x232a38, 24),
    .wall = rgb(0x687284),
    .ink = rgb(0x232a38),
    .accent = rgb(0x2563eb),
    .contact = rgb(0xe11d2e),
    .velocity = rgb(0x0b6b4b),
    .momentum = rgb(0x8a2fc4),
    .normal = rgb(0xc2500a),
    .tangent = rgb(0x0a72a8),
    .balls = {rgb(0x4f8ff0), rgb(0xf6b23c), rgb(0x35bfa4), rgb(0xf58a6e), rgb(0x9b87f0), rgb(0x6cc6e8)}};

inline constexpr Palette darkPalette{
    .background = rgb(0x0d1017),
    .field = rgb(0x161b26),
    .border = rgb(0x364055),
    .grid = rgb(0xe6eaf2, 22),
    .wall = rgb(0x7c889f),
    .ink = rgb(0xe6eaf2),
    .accent = rgb(0x7db1ff),
    .contact = rgb(0xff4554),
    .velocity = rgb(0x8ff5c4),
    .momentum = rgb(0xe2b0ff),
    .normal = rgb(0xffab66),
    .tangent = rgb(0x7fdbff),
    .balls = {rgb(0x4d8bea), rgb(0xeeab3a), rgb(0x2fb59b), rgb(0xee8468), rgb(0x9681ea), rgb(0x5fbbdf)}};

/// What is drawn besides the balls and walls.
struct Overlays {
  bool contacts = true;   ///< red lines between colliding pairs
  bool heading = true;    ///< a line from each moving ball's centre
  bool labels = true;     ///< the scene's own
  bool velocity = false;  ///< arrows whose tips can be dragged
  bool momentum = false;  ///< likewise
  bool total = false;     ///< momenta tip to tail, and their sum
  bool centreOfMass = false;
  bool trails = false;
  bool grid = false;
  bool speedColors = false;
  bool overlap = false;  ///< the overlap instrument, between two balls
  bool point = false;    ///< the overlap instrument, between a ball and a point that can be dragged

  friend bool operator==(const Overlays&, const Overlays&) = default;
};

struct Options {
  Palette palette = lightPalette;
  Overlays show;
  Tool tool = Tool::Drag;
  double speed = 1;            ///< simulated seconds per second, 0.001 to 16
  double margin = 12;          ///< CSS pixels around the fitted scene
  bool wireframe = false;      ///< outlines in place of discs
  bool locked = false;         ///< pointers and keys move nothing in the world
  bool panAndZoom = true;      ///< a figure turns this off, so that its page scrolls
  bool hint = true;            ///< marks one ball until the first touch
  bool reducedMotion = false;  ///< no pulsing, fading or gliding
  bool charts = false;         ///< whether `Sandbox::series` gives its samples

  friend bool operator==(const Options&, const Options&) = default;
};

}  // namespace carom::sandbox
