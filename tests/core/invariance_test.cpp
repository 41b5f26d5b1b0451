// The laws as properties: a random scene is run twice, in two ways that physics cannot tell apart. Piles are
// chaotic, so the runs are short enough that rounding has not yet grown.
#include <algorithm>
#include <array>
#include <cmath>
#include <iostream>

#include "support/scenes.hpp"

namespace carom::test {
namespace {

constexpr double seconds = 0.25;

/// In radii: how far any ball of `a` is from where `place` puts its twin in `b`.
double worstDifference(const World& a, const World& b,
                       const std::function<Vec2(Vec2)>& place = std::identity{}) {
  double worst = 0;
  for (const BallView& ball : ballsOf(a))
    worst = std::max(worst, length(place(b.ball(ball.id).position) - ball.position) / ball.radius);
  return worst;
}

World after(const Heap& heap) {
  World world = heap.world();
  run(world, seconds);
  return world;
}

/// A change of frame, unit or step rounds every number differently. Now and then that tips a decision of the
/// contact solver, which is right only to its tolerance either way, and a heap that is toppling magnifies the
/// difference.
void expectAlike(const std::function<double(Random&)>& differenceOfTwins) {
  std::vector<double> differences;
  forSeeds(200, [&](Random& random) { differences.push_back(differenceOfTwins(random)); });
  std::ranges::sort(differences);
  const auto quantile = [&](double share) {
    return differences[static_cast<std::size_t>(share * (differences.size() - 1))];
  };
  std::cout << "radii: half within " << quantile(0.5) << ", 99% within " << quantile(0.99) << ", all within "
            << quantile(1) << '\n';
  EXPECT_LE(quantile(0.5), 1e-6);
  EXPECT_LE(quantile(0.99), 0.02);
  EXPECT_LE(quantile(1), 1);
}

TEST(AnyHeap, IsTheSameBesideAnotherThatIsStirred) {
  forSeeds(100, [](Random& random) {
    const Heap heap = randomHeap(random, 12), other = randomHeap(random, 100).scaled(random.between(0.3, 2));
    World beside = heap.world();
    const Vec2 away{100, 0};
    for (const Wall& wall : std::span(other.walls).subspan(1))
      beside.addWall({wall.from + away, wall.to + away});
    BallId last = 0;
    for (Ball ball : other.balls) {
      ball.position += away;
      ball.restitution = 0;
      last = beside.addBall(ball);
    }
    beside.grab(last);
    beside.moveGrip(last, away);
    run(beside, seconds, [&] { beside.applyImpulse(last - 1, {0.1, 0}); });
    EXPECT_LE(worstDifference(after(heap), beside), 1e-6);
  });
}

TEST(AnyHeap, IsTheSameSlidingAlongItsFloor) {
  expectAlike([](Random& random) {
    Heap heap = randomHeap(random, 12);
    heap.walls.resize(1);
    heap.settings.drag = 0;
    Heap moving = heap;
    const double speed = random.between(-50, 50), pull = random.between(-20, 20);
    moving.settings.gravity.x += pull;
    for (Ball& ball : moving.balls) ball.velocity.x += speed;
    const Vec2 shift{(speed + pull * seconds / 2) * seconds, 0};
    return worstDifference(after(heap), after(moving), [&](Vec2 place) { return place - shift; });
  });
}

TEST(AnyHeap, IsTheSameInFreeFall) {
  expectAlike([](Random& random) {
    Heap heap = randomHeap(random, 12);
    heap.walls.clear();
    heap.settings.gravity = {};
    heap.settings.drag = 0;
    for (Ball& ball : heap.balls) ball.acceleration = (heap.balls[0].position - ball.position) * 3;
    Heap falling = heap;
    const Vec2 velocity = random.heading() * 100;
    falling.settings.gravity = random.heading() * 30;
    for (Ball& ball : falling.balls) ball.velocity += velocity;
    const Vec2 shift = (velocity + falling.settings.gravity * (seconds / 2)) * seconds;
    return worstDifference(after(heap), after(falling), [&](Vec2 place) { return place - shift; });
  });
}

TEST(AnyHeap, IsTheSameAtAnyScale) {
  expectAlike([](Random& random) {
    const Heap heap = randomHeap(random, 12);
    const double factor = std::array{1e-3, 0.037, 40.0, 1e3}[random.below(4)];
    return worstDifference(after(heap), after(heap.scaled(factor)),
                           [&](Vec2 place) { return place / factor; });
  });
}

TEST(AnyHeap, IsTheSameInStepsOfAnyLength) {
  expectAlike([](Random& random) {
    const Heap heap = randomHeap(random, 12);
    World uneven = heap.world();
    for (double left = seconds; left > 0;) {
      const double step =
          std::min(left, std::array{1e-5, 1e-4, 1e-3, 0.01, 1.0}[random.below(5)] * random.between(0.5, 1));
      left -= random.chance(0.5) ? uneven.step(step) : uneven.stepToImpact(step);
    }
    return worstDifference(after(heap), uneven);
  });
}

/// J to lift every ball by its radius.
double liftOf(const World& world) {
  double lift = 0;
  for (const BallId id : world.ballIds()) {
    const Ball ball = world.ball(id);
    lift += massOf(ball) * ball.radius * length(world.settings().gravity + ball.acceleration);
  }
  return lift;
}

TEST(AnyHeap, NeverGainsEnergyAndKeepsItsSize) {
  forSeeds(60, [](Random& random) {
    World world = randomHeap(random, 40).world();
    const double lift = liftOf(world);
    double lowest = energy(world), rise = 0, exactOverlap = 0;
    run(world, 3, [&] {
      lowest = std::min(lowest, energy(world));
      rise = std::max(rise, energy(world) - lowest);
      exactOverlap = std::max(exactOverlap, worstExactOverlap(world));
    });
    EXPECT_LE(rise / lift, 0.01);
    EXPECT_LE(exactOverlap, 1e-3);
    EXPECT_LE(overlapsOf(world).worst, 0.1);
  });
}

TEST(AnyHeap, KeepsItsEnergyIfElastic) {
  forSeeds(30, [](Random& random) {
    Heap heap = randomHeap(random, 20);
    heap.settings.restitution = 1;
    heap.settings.drag = 0;
    World world = heap.world();
    const double before = energy(world);
    run(world, 3);
    EXPECT_LE(std::abs(energy(world) - before) / liftOf(world), 0.01);
  });
}

TEST(AnyClump, KeepsItsMomentumAndItsCentreOfMassOnCourse) {
  forSeeds(30, [](Random& random) {
    Heap heap = randomHeap(random, 150);
    heap.walls.clear();
    heap.settings = {.bounds = heap.settings.bounds, .restitution = random.between(0, 0.5)};
    const Vec2 centre = heap.world().totals().centreOfMass;
    for (Ball& ball : heap.balls) {
      ball.velocity += centre - ball.position;
      ball.acceleration = {};
    }
    World world = heap.world();
    const Totals before = world.totals();
    double lowest = before.kineticEnergy, rise = 0;
    run(world, 2, [&] {
      lowest = std::min(lowest, energy(world));
      rise = std::max(rise, energy(world) - lowest);
    });
    EXPECT_LE(rise / before.kineticEnergy, 0.01);
    EXPECT_TRUE(near(world.totals().momentum / before.mass, before.momentum / before.mass, 1e-9));
    EXPECT_TRUE(near(world.totals().centreOfMass, centre + before.momentum * (2 / before.mass), 1e-4));
  });
}

}  // namespace
}  // namespace carom::test
