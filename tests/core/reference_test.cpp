// The engine's impacts against those of a slow, plain simulation that shares none of its methods.
#include <algorithm>
#include <cmath>

#include "support/measures.hpp"

namespace carom::test {
namespace {

/// Tries every pair a millisecond apart, then bisects for the moment of touching.
class Reference {
 public:
  explicit Reference(const World& world) : settings_(world.settings()) {
    for (const BallId id : world.ballIds()) balls.push_back(world.ball(id));
    for (const WallId id : world.wallIds()) walls_.push_back(world.wall(id));
    if (settings_.bounds.edges != Edges::Solid) return;
    const Vec2 corners[] = {{0, 0},
                            {settings_.bounds.width, 0},
                            {settings_.bounds.width, settings_.bounds.height},
                            {0, settings_.bounds.height}};
    for (int i = 0; i < 4; i++) walls_.push_back({corners[i], corners[(i + 1) % 4]});
  }

  /// False if there is none within two seconds.
  bool goToNextImpact() {
    constexpr double stride = 1e-3;
    double before = 0;
    for (; !firstCollision(after(before + stride)); before += stride) {
      if (before > 2) return false;
    }
    double past = before + stride;
    for (int i = 0; i < 50; i++) {
      const double middle = (before + past) / 2;
      (firstCollision(after(middle)) ? past : before) = middle;
    }
    balls = after(past);
    time += past;
    if (const auto collision = firstCollision(balls)) bounce(*collision);
    return true;
  }

  std::vector<Ball> balls;
  double time = 0;

 private:
  struct Collision {
    std::size_t a;
    std::optional<std::size_t> b;  ///< none for a wall
    Vec2 normal;
  };

  [[nodiscard]] std::vector<Ball> after(double t) const {
    const double k = settings_.drag;
    const double glide = k > 0 ? -std::expm1(-k * t) / k : t;
    const double fall = k > 0 ? (t - glide) / k : t * t / 2;
    std::vector<Ball> later = balls;
    for (Ball& ball : later) {
      if (ball.fixed) continue;
      const Vec2 pull = settings_.gravity + ball.acceleration;
      ball.position += ball.velocity * glide + pull * fall;
      ball.velocity = ball.velocity * (1 - k * glide) + pull * glide;
    }
    return later;
  }

  [[nodiscard]] std::optional<Collision> firstCollision(const std::vector<Ball>& now) const {
    for (std::size_t i = 0; i < now.size(); i++) {
      const Ball& a = now[i];
      for (std::size_t j = i + 1; j < now.size(); j++) {
        const Vec2 offset = offsetBetween(a.position, now[j].position, settings_.bounds);
        if (length(offset) < a.radius + now[j].radius && dot(offset, a.velocity - now[j].velocity) > 0) {
          return Collision{i, j, direction(offset)};
        }
      }
      for (const Wall& wall : walls_) {
        const Vec2 offset = nearestOnSegment(wall.from, wall.to, a.position) - a.position;
        if (length(offset) < a.radius + wall.radius && dot(offset, a.velocity) > 0) {
          return Collision{i, std::nullopt, direction(offset)};
        }
      }
    }
    return std::nullopt;
  }

  void bounce(const Collision& collision) {
    Ball wall{.fixed = true};
    Ball& a = balls[collision.a];
    Ball& b = collision.b ? balls[*collision.b] : wall;
    const double shareOfA = a.fixed ? 0 : b.fixed ? 1 : massOf(b) / (massOf(a) + massOf(b));
    const Vec2 change =
        collision.normal * ((1 + settings_.restitution) * dot(a.velocity - b.velocity, collision.normal));
    a.velocity -= change * shareOfA;
    b.velocity += change * (1 - shareOfA);
  }

  Settings settings_;
  std::vector<Wall> walls_;
};

/// Nine balls, one to a cell of a 3 by 3 grid, with a wall along one of the grid's lines.
World sparseWorld(Random& random) {
  Settings settings{.bounds = {12, 12, random.chance(0.3) ? Edges::Wrap : Edges::Solid}};
  if (random.chance(0.5)) settings.gravity = random.heading() * 5;
  if (random.chance(0.5)) settings.restitution = random.between(0.7, 1);
  if (random.chance(0.4)) settings.drag = random.between(0, 0.5);
  World world(settings);
  if (settings.bounds.edges == Edges::Solid) world.addWall({{4, 3}, {4, 8}, random.chance(0.5) ? 0 : 0.2});
  const bool ownPulls = random.chance(0.4);
  for (const double x : {2, 6, 10}) {
    for (const double y : {2, 6, 10}) {
      Ball ball{Vec2{x, y} + random.point({-0.5, -0.5}, {0.5, 0.5}), random.point({-9, -9}, {9, 9})};
      ball.radius = random.between(0.2, 1.2);
      if (ownPulls) ball.acceleration = random.point({-4, -4}, {4, 4});
      if (random.chance(0.15)) ball = {.position = ball.position, .radius = ball.radius, .fixed = true};
      world.addBall(ball);
    }
  }
  return world;
}

// Each impact magnifies the rounding of those before it, so the reference starts afresh after each.
TEST(Reference, RandomWorldsHaveTheSameImpactsAsAllPairs) {
  for (std::uint32_t seed = 0; seed < 200; seed++) {
    Random random(seed);
    World world = sparseWorld(random);
    for (std::uint64_t count = 1; count <= 20; count++) {
      Reference reference(world);
      reference.time = world.time();
      if (!reference.goToNextImpact()) break;
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", impact " << count);
      while (world.collisionCount() < count && world.time() < reference.time + 1) world.stepToImpact(dt);
      ASSERT_NEAR(world.time(), reference.time, 1e-9);
      for (const BallView& ball : ballsOf(world)) {
        const Ball& expected = reference.balls[ball.id];
        ASSERT_TRUE(near(offsetBetween(expected.position, ball.position, world.settings().bounds), {}, 1e-9));
        ASSERT_TRUE(near(ball.velocity, expected.velocity, 1e-8));
      }
    }
  }
}

}  // namespace
}  // namespace carom::test
