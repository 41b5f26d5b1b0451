#include <random>

#include <gtest/gtest.h>

#include "support.hpp"

namespace carom {
namespace {

constexpr double rounding = 1e-9;

std::vector<BallView> ballsOf(const Scene& scene) {
  std::vector<BallView> balls;
  scene.world.readBalls(balls);
  return balls;
}

/// The deepest overlap, by all pairs, of a ball from id `first` on with any other ball, wall or edge.
double deepestOverlap(const Scene& scene, BallId first = 0) {
  const std::vector<BallView> balls = ballsOf(scene);
  const Bounds bounds = scene.world.settings().bounds;
  double deepest = 0;
  for (std::size_t i = first; i < balls.size(); ++i) {
    const Vec2 centre = balls[i].position;
    double room = std::min({centre.x, centre.y, bounds.width - centre.x, bounds.height - centre.y});
    for (std::size_t j = 0; j < i; ++j) {
      Vec2 gap = balls[j].position - centre;
      if (bounds.edges == Edges::Wrap) {
        gap = {std::remainder(gap.x, bounds.width), std::remainder(gap.y, bounds.height)};
      }
      room = std::min(room, length(gap) - balls[j].radius);
    }
    for (const WallId id : scene.world.wallIds()) {
      const Wall wall = scene.world.wall(id);
      room = std::min(room, length(nearestOnSegment(wall.from, wall.to, centre) - centre) - wall.radius);
    }
    deepest = std::max(deepest, balls[i].radius - room);
  }
  return deepest;
}

TEST(Fill, BallsKeepToTheirRegionRadiusAndSpeed) {
  const Scene scene = parseScene(R"({"fill": [{"count": 400, "radius": [0.02, 0.08], "speed": 3,
                                               "region": {"x": 2, "y": 1, "width": 6, "height": 4}}]})");
  ASSERT_EQ(scene.world.ballCount(), 400);
  double radii = 0;
  Vec2 positions;
  Vec2 velocities;
  for (const BallView& ball : ballsOf(scene)) {
    EXPECT_EQ(nearestInBox(grown({{2, 1}, {8, 5}}, -ball.radius), ball.position), ball.position);
    EXPECT_NEAR(ball.radius, 0.05, 0.03);
    EXPECT_NEAR(length(ball.velocity), 3, 1e-12);
    radii += ball.radius;
    positions += ball.position;
    velocities += ball.velocity;
  }
  // Each within four standard errors of an even spread.
  EXPECT_NEAR(radii / 400, 0.05, 0.0035);
  EXPECT_LT(length(positions / 400 - Vec2{5, 3}), 0.42);
  EXPECT_LT(length(velocities / 400), 0.6);
}

TEST(Fill, IdsRiseWithHeight) {
  const Scene scene = parseScene(R"({"fill": [{"count": 200, "radius": [0.05, 0.2]}]})");
  EXPECT_TRUE(
      std::ranges::is_sorted(ballsOf(scene), {}, [](const BallView& ball) { return ball.position.y; }));
}

TEST(Fill, TheSeedDecidesTheResult) {
  const auto stateOf = [](const std::string& seed) {
    return parseScene(R"({"fill": [{"count": 20, "speed": 1, "seed": )" + seed + "}]}").world.state();
  };
  EXPECT_EQ(stateOf("5"), stateOf("5"));
  EXPECT_NE(stateOf("5"), stateOf("6"));
}

TEST(Fill, NothingOverlapsAmongRandomBallsAndWalls) {
  std::mt19937 random(1);
  const auto upTo = [&](double most) { return most * static_cast<double>(random() % 1000 + 1) / 1000; };
  for (int round = 0; round < 40; ++round) {
    Scene start{World({.bounds = {20, 12, round % 2 == 0 ? Edges::Solid : Edges::Wrap}})};
    for (int i = 0; i < 5; ++i) {
      start.world.addBall({.position = {upTo(20), upTo(12)}, .radius = upTo(2)});
      start.world.addWall({{upTo(30) - 5, upTo(20) - 4}, {upTo(20), upTo(12)}, i * upTo(0.05)});
    }
    // From sparse to denser than scattering can reach.
    const std::string fills = R"({"fill": [{"count": 20, "radius": [0.05, 0.4]}, {"radius": 0.2, "count": )" +
                              std::to_string(20 * round) + "}],";
    const Scene scene = parseScene(fills + writeScene(start).substr(1));
    EXPECT_EQ(scene.world.ballCount(), 25 + 20 * round);
    EXPECT_LT(deepestOverlap(scene, 5), rounding) << round;
  }
}

TEST(Fill, ReachesDensePackings) {
  for (const char* json : {
           R"({"fill": [{"count": 4000, "radius": 0.1}]})",  // covers 87%
           R"({"fill": [{"count": 2500, "radius": [0.1, 0.12]}]})",
           R"({"fill": [{"count": 400, "radius": [0.05, 0.45]}]})",
           R"({"bounds": {"width": 0.6, "height": 0.6}, "fill": [{"count": 9, "radius": 0.1}]})",
           R"({"bounds": {"width": 30, "height": 1}, "fill": [{"count": 30}]})",
       }) {
    EXPECT_LT(deepestOverlap(parseScene(json)), rounding) << json;
  }
}

TEST(Fill, OneThatCannotFitIsRefusedByName) {
  for (
      const char* json : {
          R"({"fill": [{}, {"count": 200}]})",
          R"({"fill": [{}, {"count": 175}]})",
          R"({"fill": [{}, {"radius": 5}]})",
          R"({"fill": [{"count": 150}, {"radius": 2}]})",
          R"({"balls": [{"x": 8, "y": 4, "radius": 99, "fixed": true}], "fill": [{"count": 0}, {"radius": 1e-9}]})",
      }) {
    EXPECT_TRUE(refusalOf(json).starts_with("fill[1] cannot fit")) << json << "\n  gave: " << refusalOf(json);
  }
}

TEST(Fill, AHopelessSearchEndsWhenItsCountOfWorkIsSpent) {
  // One ball covers the bounds, and the finest lattice would have 10^11 sites to try.
  const char* json = R"({"bounds": {"width": 1000, "height": 1000},
                         "balls": [{"x": 500, "y": 500, "radius": 800, "fixed": true}],
                         "fill": [{"count": 400000, "radius": 0.001}]})";
  EXPECT_TRUE(refusalOf(json).starts_with("fill[0] cannot fit: the search for room takes too long"));
}

TEST(Fill, TheLargestSceneFits) {
  const Scene scene =
      parseScene(R"({"bounds": {"width": 1000, "height": 900}, "fill": [{"count": 500000}]})");
  EXPECT_EQ(scene.world.ballCount(), limits::balls);
}

TEST(Fill, EverySceneOfTheGalleryLoads) {
  int count = 0;
  for (const auto& file : std::filesystem::directory_iterator(CAROM_SOURCE_DIR "/web/scenes")) {
    if (file.path().extension() != ".json") continue;
    EXPECT_EQ(refusalOf(fileText(file)), "(accepted)") << file;
    ++count;
  }
  EXPECT_GE(count, 13);
}

}  // namespace
}  // namespace carom
