// What the fuzzers hold every world to, beyond not crashing.
#pragma once

#include <cmath>
#include <cstdio>
#include <cstdlib>

#include <carom/world.hpp>

namespace carom::fuzz {

inline void check(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "Broken: %s\n", promise);
  std::abort();
}

inline void checkLegal(const World& world) {
  const Bounds& bounds = world.settings().bounds;
  std::vector<BallView> balls;
  world.readBalls(balls);
  for (const BallView& ball : balls) {
    const auto [x, y] = ball.position;
    check(std::isfinite(x + y + ball.velocity.x + ball.velocity.y), "every number is finite");
    if (ball.fixed || bounds.edges == Edges::Open) continue;
    check(x >= 0 && x <= bounds.width && y >= 0 && y <= bounds.height, "balls stay inside the bounds");
  }
}

}  // namespace carom::fuzz
