// Worlds that several tests start from.
#pragma once

#include <cstdint>

#include <carom/world.hpp>

#include "random.hpp"

namespace carom::test {

inline constexpr double dt = 1.0 / 60;
inline constexpr Vec2 gravity{0, -10};

/// Adds balls of radius 0.5 at `speed`, on a jittered square lattice that fills the square `region`.
void addGas(World& world, int count, const Box& region, double speed, std::uint32_t seed);

/// Elastic balls at 5 m/s that cover 30% of their box.
World gas(int count, Edges edges = Edges::Solid, std::uint32_t seed = 1);

/// The benchmark's pile: radii 0.4 to 0.6, about to fall into a wide box. Lengths are times `scale`.
World pile(int count, double restitution = 0, bool sleep = true, double scale = 1);

/// Up to 40 balls and 4 walls, with every setting drawn at random. Balls may start overlapping.
World randomWorld(Random& random);

/// Makes one legal edit of any kind.
void editAtRandom(World& world, Random& random);

}  // namespace carom::test
