// Seeded numbers that are the same on every platform.
#pragma once

#include <cstdint>
#include <random>

#include <carom/vec.hpp>

namespace carom::test {

/// The standard fixes the output of its engines but not of its distributions, so those are written here.
/// Draw inside braces or in separate statements: compilers order a call's arguments as they like.
class Random {
 public:
  explicit Random(std::uint32_t seed) : engine_(seed * 7919 + 104729) {}

  double between(double low, double high) {
    return low + (high - low) * (static_cast<double>(engine_()) / std::minstd_rand::modulus);
  }
  std::uint32_t below(std::uint32_t count) { return engine_() % count; }
  bool chance(double probability) { return between(0, 1) < probability; }
  Vec2 point(Vec2 low, Vec2 high) { return {between(low.x, high.x), between(low.y, high.y)}; }

  /// A unit vector, made with no sine or cosine.
  Vec2 heading() {
    for (;;) {
      const Vec2 v = point({-1, -1}, {1, 1});
      if (length(v) > 0.1 && length(v) < 1) return v / length(v);
    }
  }

 private:
  std::minstd_rand engine_;
};

}  // namespace carom::test
