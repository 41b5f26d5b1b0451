// Many impacts close together in time or space, where the engine takes short cuts.
#include <algorithm>
#include <cmath>

#include "support/measures.hpp"

namespace carom::test {
namespace {

TEST(Crowds, ImpactsAnInstantApartComeInOrderOfTime) {
  for (const double spread : {0.0, 1e-9, 1e-5, 1e-2}) {
    SCOPED_TRACE(spread);
    Random random(1);
    World world({.bounds = {100, 1000, Edges::Open}});
    world.logImpacts(1000);
    std::vector<double> times;
    for (int row = 0; row < 500; row++) {
      // Each pair closes at 2 m/s, from twice its time away.
      times.push_back(0.105 + random.between(0, spread));
      world.addBall({.position = {0, 2.0 * row}, .velocity = {1, 0}, .radius = 0.5});
      world.addBall({.position = {1 + 2 * times.back(), 2.0 * row}, .velocity = {-1, 0}, .radius = 0.5});
    }
    run(world, 0.5);

    const std::vector<Impact> impacts = world.takeImpacts();
    ASSERT_EQ(impacts.size(), times.size());
    EXPECT_TRUE(std::ranges::is_sorted(impacts, {}, &Impact::time));
    for (const Impact& impact : impacts) ASSERT_NEAR(impact.time, times[impact.ball / 2], 1e-12);
    for (const BallView& ball : ballsOf(world))
      ASSERT_TRUE(near(ball.velocity, {ball.id % 2 == 0 ? -1.0 : 1.0, 0}, 1e-12));
  }
}

TEST(Crowds, FiftyThousandBallsMissNoImpact) {
  World world = gas(50'000);
  const double before = energy(world);
  run(world, 0.2);
  EXPECT_GT(world.collisionCount(), 10'000U);
  EXPECT_NEAR(energy(world) / before, 1, 1e-12);
  EXPECT_LT(overlapsOf(world).worst, 1e-9);
}

TEST(Crowds, EveryBallOfAHeapIsFoundAsOthersComeAndGo) {
  Random random(2);
  World world({.bounds = {100, 100}, .response = Response::Detect});
  const auto inHeap = [&] { return Ball{.position = random.point({49, 49}, {52, 52}), .radius = 0.5}; };
  for (int i = 0; i < 60; i++) world.addBall(inHeap());
  for (int edit = 0; edit < 1000; edit++) {
    const std::vector<BallId> ids = world.ballIds();
    const BallId id = ids[random.below(60)];
    if (random.chance(0.5)) {
      world.updateBall(id, inHeap());
    } else {
      world.removeBall(id);
      world.addBall(inHeap());
    }
    ASSERT_EQ(world.ballsIn({{48, 48}, {53, 53}}), world.ballIds());
  }
}

TEST(Crowds, BallsOfEveryLegalSizeAreFound) {
  std::vector<Ball> balls;
  // Sizes that call for as many levels of the grid as there can be.
  for (double radius = 1e-9; radius < 4e8; radius *= 2.51) {
    for (int i = 0; i < 20; i++) balls.push_back({.radius = i == 0 ? radius : 2.4 * radius, .fixed = true});
  }
  World world({.bounds = {1, 1, Edges::Open}});
  world.addBalls(balls);
  EXPECT_EQ(world.ballsIn({{0, 0}, {1, 1}}), world.ballIds());
}

}  // namespace
}  // namespace carom::test
