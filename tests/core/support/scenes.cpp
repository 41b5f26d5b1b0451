#include "scenes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

namespace carom::test {

World Heap::world() const {
  World world(settings);
  for (const Wall& wall : walls) world.addWall(wall);
  world.addBalls(balls);
  return world;
}

Heap Heap::scaled(double factor) const {
  Heap heap = *this;
  heap.settings.gravity = settings.gravity * factor;
  for (Wall& wall : heap.walls) wall = {wall.from * factor, wall.to * factor, wall.radius * factor};
  for (Ball& ball : heap.balls) {
    ball = {ball.position * factor, ball.velocity * factor, ball.acceleration * factor, ball.radius * factor,
            ball.mass};
  }
  return heap;
}

Heap randomHeap(Random& random, std::uint32_t most) {
  Heap heap;
  const std::uint32_t count = 2 + random.below(most - 1);
  const double width = random.between(1.7, 3) * std::sqrt(count);
  heap.settings = {.bounds = {16, 9, Edges::Open},
                   .gravity = {random.chance(0.3) ? random.between(-2, 2) : 0, -random.between(5, 15)},
                   .restitution = std::array{0.0, 0.0, 0.3, 0.6, 0.9, 1.0}[random.below(6)],
                   .drag = random.chance(0.2) ? random.between(0, 2) : 0};
  heap.walls = {{{-1000, 0}, {1000, 0}}, {{0, 0}, {0, 1000}}, {{width, 0}, {width, 1000}}};

  while (heap.balls.size() < count) {
    Ball ball{.radius = random.between(0.25, 0.75), .mass = random.between(0.2, random.chance(0.1) ? 50 : 2)};
    // Lowered from above until it touches, or to a little short of that.
    ball.position = {random.between(ball.radius, width - ball.radius), ball.radius};
    for (const Ball& other : heap.balls) {
      const double reach = ball.radius + other.radius, across = ball.position.x - other.position.x;
      if (std::abs(across) < reach)
        ball.position.y =
            std::max(ball.position.y, other.position.y + std::sqrt(reach * reach - across * across));
    }
    if (random.chance(0.3)) ball.position.y += random.between(0, 0.3);
    if (random.chance(0.2)) ball.velocity = random.point({-3, -3}, {3, 3});
    if (random.chance(0.1)) ball.acceleration = random.point({-3, -3}, {3, 3});
    heap.balls.push_back(ball);
  }
  return heap;
}

void forSeeds(std::uint32_t count, const std::function<void(Random&)>& check) {
  const char* wanted = std::getenv("CAROM_SEEDS");
  if (wanted != nullptr) count = std::strtoul(wanted, nullptr, 10);
  for (std::uint32_t seed = 0; seed < count && (wanted != nullptr || !testing::Test::HasFailure()); seed++) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    Random random(seed);
    check(random);
  }
}

}  // namespace carom::test
