#include "worlds.hpp"

#include <array>
#include <cmath>
#include <numbers>

namespace carom::test {
namespace {

/// The centre of a lattice cell, moved at random as far as keeps the ball inside the cell.
Vec2 site(Random& random, int index, int columns, double pitch, double radius) {
  const double play = 0.95 * (pitch / 2 - radius);
  const int row = index / columns;
  return Vec2{index % columns + 0.5, row + 0.5} * pitch + random.point({-play, -play}, {play, play});
}

Vec2 anywhere(Random& random, const World& world) {
  const Bounds& bounds = world.settings().bounds;
  return random.point({0, 0}, {bounds.width, bounds.height});
}

double randomRestitution(Random& random) { return std::array{0.0, 0.3, 0.8, 1.0, 1.0}[random.below(5)]; }

Settings randomSettings(Random& random) {
  Settings settings;
  settings.bounds = {random.between(12, 24), random.between(12, 24),
                     std::array{Edges::Solid, Edges::Solid, Edges::Wrap, Edges::Open}[random.below(4)]};
  if (random.chance(0.5)) settings.gravity = random.chance(0.5) ? gravity : random.heading() * 10;
  settings.restitution = randomRestitution(random);
  if (random.chance(0.3)) settings.drag = random.between(0, 2);
  if (random.chance(0.2)) settings.response = random.chance(0.5) ? Response::Detect : Response::Separate;
  settings.sleep = random.chance(0.7);
  return settings;
}

Ball randomBall(Random& random, const World& world) {
  Ball ball{.position = anywhere(random, world), .radius = random.between(0.2, 0.9)};
  ball.fixed = random.chance(0.1);
  if (!ball.fixed && random.chance(0.8)) ball.velocity = random.point({-8, -8}, {8, 8});
  if (random.chance(0.1)) ball.acceleration = random.point({-5, -5}, {5, 5});
  if (random.chance(0.2)) ball.mass = random.between(0.1, 20);
  if (random.chance(0.1)) ball.restitution = randomRestitution(random);
  return ball;
}

Wall randomWall(Random& random, const World& world) {
  const Vec2 from = anywhere(random, world);
  return {from, from + random.point({-5, -5}, {5, 5}), random.chance(0.5) ? 0 : random.between(0, 0.4)};
}

void editBall(World& world, Random& random, BallId id) {
  Ball ball = world.ball(id);
  switch (random.below(7)) {
    case 0:
      return world.removeBall(id);
    case 1:
      return world.updateBall(id, randomBall(random, world));
    case 2:
      ball.radius = random.between(0.2, 2);
      return world.updateBall(id, ball);
    case 3:
      ball.mass = random.between(0.1, 20);
      return world.updateBall(id, ball);
    case 4:
      if (!ball.fixed) world.applyImpulse(id, random.heading() * massOf(ball) * 5);
      return;
    default:
      if (ball.fixed) return;
      if (world.isHeld(id)) return world.release(id);
      world.grab(id);
      world.moveGrip(id, ball.position + random.heading() * 3);
  }
}

}  // namespace

void addGas(World& world, int count, const Box& region, double speed, std::uint32_t seed) {
  Random random(seed);
  const int columns = static_cast<int>(std::ceil(std::sqrt(count)));
  const double pitch = (region.max.x - region.min.x) / columns;
  for (int i = 0; i < count; i++) {
    world.addBall({region.min + site(random, i, columns, pitch, 0.5), random.heading() * speed});
  }
}

World gas(int count, Edges edges, std::uint32_t seed) {
  const double side = std::sqrt(count * std::numbers::pi * 0.25 / 0.3);
  World world({.bounds = {side, side, edges}});
  addGas(world, count, {{0, 0}, {side, side}}, 5, seed);
  return world;
}

World pile(int count, double restitution, bool sleep, double scale) {
  constexpr double pitch = 1.25;
  const int columns = static_cast<int>(std::round(2 * std::sqrt(count)));
  const int rows = (count + columns - 1) / columns;
  World world({.bounds = {columns * pitch * scale, 2 * rows * pitch * scale},
               .gravity = gravity * scale,
               .restitution = restitution,
               .sleep = sleep});
  Random random(2);
  for (int i = 0; i < count; i++) {
    const double radius = random.between(0.4, 0.6);
    world.addBall({.position = site(random, i, columns, pitch, radius) * scale, .radius = radius * scale});
  }
  return world;
}

World randomWorld(Random& random) {
  World world(randomSettings(random));
  for (auto walls = random.below(5); walls > 0; walls--) world.addWall(randomWall(random, world));
  for (auto balls = 1 + random.below(40); balls > 0; balls--) world.addBall(randomBall(random, world));
  return world;
}

void editAtRandom(World& world, Random& random) {
  const auto balls = world.ballIds();
  const auto walls = world.wallIds();
  const auto kind = random.below(12);
  if (kind == 0) {
    world.setSettings(randomSettings(random));
  } else if (kind == 1 && walls.size() < 6) {
    world.addWall(randomWall(random, world));
  } else if (kind == 2 && !walls.empty()) {
    const WallId id = walls[random.below(walls.size())];
    world.updateWall(id, randomWall(random, world));
  } else if (kind == 3 && !walls.empty()) {
    world.removeWall(walls[random.below(walls.size())]);
  } else if (kind == 4 || balls.empty()) {
    world.addBall(randomBall(random, world));
  } else {
    editBall(world, random, balls[random.below(balls.size())]);
  }
}

}  // namespace carom::test
