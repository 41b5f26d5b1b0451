// Each piece of core/*/fast against the plain code that it stands in for.
#include <algorithm>
#include <cmath>

#include "core/contacts/fast/kernel.hpp"
#include "core/geometry/time_of_impact.hpp"
#include "core/impacts/fast/list_due.hpp"
#include "core/impacts/fast/time_to_touch.hpp"
#include "support/scenes.hpp"

namespace carom::test {
namespace {

TEST(Twins, TheBallsThatAreDueAreThoseThatALoopFinds) {
  forSeeds(50, [](Random& random) {
    std::vector<double> due(random.below(300));
    for (double& time : due) time = random.chance(0.2) ? never : random.below(10);
    std::vector<Slot> plain, fast(due.size());
    for (Slot slot = 0; slot < due.size(); slot++) {
      if (due[slot] <= 2) plain.push_back(slot);
    }
    fast.resize(listDue(due, 2, fast.data()));
    EXPECT_EQ(fast, plain);
  });
}

TEST(Twins, TheBallsOnCourseAreThoseThatTimeToTouchFinds) {
  forSeeds(200, [](Random& random) {
    std::vector<Body> bodies{{{{}, random.heading() * 5}, 0.5}};
    std::vector<Slot> near, plain, fast;
    for (Slot slot = 1, count = 1 + random.below(70); slot <= count; slot++) {
      const Vec2 place = random.heading();
      bodies.push_back({{place * random.between(1.3, 4), random.heading() * 5}, random.between(0.2, 0.7)});
      near.push_back(slot);
      const Path path = bodies[0] - bodies[slot];
      if (timeToTouch(path.position, path.velocity, 0.5 + bodies[slot].radius) <= 0.3) plain.push_back(slot);
    }
    near.push_back(0);
    for (const bool curving : {false, true}) {
      fast.clear();
      const auto touches =
          forEachOnCourse({bodies[0], 0.5}, 0.3, bodies.data(), std::span(near).first(near.size() - 1), false,
                          curving, [&](Slot slot) { fast.push_back(slot); });
      EXPECT_EQ(fast, plain);
      EXPECT_EQ(touches, 0U);
    }
  });
}

// One accelerating ball turns off the straight prediction, and so many balls turn on reading ahead.
TEST(Twins, AGasHasTheSameBitsWithTheShortCutsAsWithout) {
  const World start = gas(300);
  World plain = start, fast = start, large = start;
  for (World* world : {&plain, &fast, &large}) {
    const Bounds& bounds = start.settings().bounds;
    world->setSettings({.bounds = {bounds.width, bounds.height, Edges::Open}});
  }
  plain.addBall({.position = {-500, -500}, .acceleration = {0, -1}});
  addGas(large, 13'000, {{1000, 0}, {1200, 200}}, 5, 2);
  for (World* world : {&plain, &fast, &large}) run(*world, 2);
  ASSERT_GT(fast.collisionCount(), 500U);
  for (const BallView& ball : ballsOf(fast)) {
    ASSERT_EQ(plain.ball(ball.id).position, ball.position);
    ASSERT_EQ(large.ball(ball.id).position, ball.position);
  }
}

TEST(Twins, ASweepOfABatchIsFourSweepsOfAPair) {
  forSeeds(200, [](Random& random) {
    constexpr double substep = 0.002;
    SolverBodies bodies{{{}}, {{}}};
    ContactBatch batch;
    std::vector<Vec2> expected{{}};
    std::vector<double> impulses;
    for (std::size_t lane = 0; lane < lanes; lane++) {
      batch.a[lane] = 1 + 2 * lane;
      batch.b[lane] = 2 + 2 * lane;
      for (int ball = 0; ball < 2; ball++) {
        bodies.velocities.push_back(narrow(random.heading() * 3));
        bodies.moves.push_back(narrow(random.heading() * 0.004));
      }
      const Vec2 heading = random.heading();
      batch.offset[lane] = narrow(heading);
      batch.normal[lane] = narrow(direction(heading + random.heading() * 0.01));
      batch.shareA[lane] = static_cast<float>(random.between(0, 1));
      batch.shareB[lane] = 1 - batch.shareA[lane];
      batch.impulse[lane] = static_cast<float>(std::max(random.between(-1, 2), 0.0));
      batch.reach[lane] = 1;
      batch.inverseSize[lane] = 2;

      const Vec2 a = widen(bodies.velocities[batch.a[lane]]), b = widen(bodies.velocities[batch.b[lane]]);
      const Vec2 offset = heading + widen(bodies.moves[batch.b[lane]]) - widen(bodies.moves[batch.a[lane]]);
      const double closing = dot(a - b, direction(offset)) - std::max(length(offset) - 1, 0.0) / substep;
      impulses.push_back(std::max(batch.impulse[lane] + closing, 0.0));
      const Vec2 change =
          direction(offset) * impulses.back() - widen(batch.normal[lane]) * batch.impulse[lane];
      expected.push_back(a - change * batch.shareA[lane]);
      expected.push_back(b + change * batch.shareB[lane]);
    }

    const float hardest = solvePairs({&batch, 1}, bodies, {substep});
    const double rounding = 2e-7 / substep;  // of a gap in floats
    EXPECT_NEAR(hardest, 2 * std::ranges::max(impulses), 2 * rounding);
    for (std::size_t lane = 0; lane < lanes; lane++)
      EXPECT_NEAR(batch.impulse[lane], impulses[lane], rounding);
    for (Seat seat = 0; seat < expected.size(); seat++)
      EXPECT_TRUE(near(widen(bodies.velocities[seat]), expected[seat], rounding));
  });
}

}  // namespace
}  // namespace carom::test
