// The data of the contact solver's inner loops, which take four pairs at a time.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <carom/vec.hpp>

namespace carom {

inline constexpr std::size_t lanes = 4;

/// Floats suffice, because they hold only what is left once an island's own place and motion are taken out.
struct alignas(8) Float2 {
  float x = 0;
  float y = 0;
};

constexpr Float2 narrow(Vec2 v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }
constexpr Vec2 widen(Float2 v) { return {v.x, v.y}; }

/// A ball's place in its island. The first is no ball: it fills the lanes that hold no pair.
using Seat = std::uint32_t;

/// The balls of the island in hand, by seat, as seen from its frame. The lengths are even.
struct SolverBodies {
  std::vector<Float2> velocities;
  std::vector<Float2> moves;     ///< m from each one's anchor
  std::vector<Float2> unpushed;  ///< the velocity that it would have, if nothing touched it in this substep
  std::vector<Float2> pulls;     ///< m/s that its acceleration adds in a substep
  std::vector<Float2> weights;   ///< its share of the island's mass, twice
  std::vector<Float2> leashes;   ///< 1 / how far it may move from its anchor, twice
};

/// Four pairs that share no ball.
struct alignas(16) ContactBatch {
  using Seats = std::array<Seat, lanes>;
  using Floats = std::array<float, lanes>;
  using Vectors = std::array<Float2, lanes>;

  Seats a{}, b{};                                    ///< a is the smaller ball
  Vectors offset{{{1, 0}, {1, 0}, {1, 0}, {1, 0}}};  ///< m from a's anchor to b's
  Vectors normal{};                                  ///< from a to b, as in the last substep
  /// Each one's part of a change in their relative velocity. With shares in place of masses, any masses fit.
  Floats shareA{}, shareB{};
  Floats impulse{};      ///< m/s of relative velocity, in the last substep
  Floats reach{};        ///< m between their centres when they touch
  Floats inverseSize{};  ///< 1 / the smaller radius
};

}  // namespace carom
