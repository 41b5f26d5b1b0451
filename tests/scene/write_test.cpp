#include <bit>
#include <random>

#include <gtest/gtest.h>

#include "support.hpp"

namespace carom {
namespace {

TEST(Write, DefaultsAreLeftOutAndEachItemHasALine) {
  EXPECT_EQ(writeScene(Scene()), "{\n  \"version\": 1\n}\n");
  const std::string text = R"({
  "version": 1,
  "title": "Two",
  "gravity": [0, -9.81],
  "balls": [
    { "x": 1, "y": 2.5 },
    { "x": 3, "y": 4, "radius": 0.1, "fixed": true, "color": "#ff8800" }
  ]
}
)";
  EXPECT_EQ(writeScene(parseScene(text)), text);
}

TEST(Write, EveryFieldReadsBack) {
  const Scene scene = parseScene(fileText("tests/scene/fixtures/version-1.json"));
  const Scene again = parseScene(writeScene(scene));
  EXPECT_EQ(again.description, scene.description);
  EXPECT_EQ(again.world.settings(), scene.world.settings());
  EXPECT_EQ(again.world.wall(0), scene.world.wall(0));
  for (const BallId id : scene.world.ballIds()) {
    EXPECT_EQ(again.world.ball(id), scene.world.ball(id));
    EXPECT_EQ(again.looks.color(id), scene.looks.color(id));
    EXPECT_EQ(again.looks.label(id), scene.looks.label(id));
  }
}

TEST(Write, NumbersKeepTheirBits) {
  std::mt19937_64 random(1);
  const auto anyNumber = [&] {
    for (;;) {
      const auto number = std::bit_cast<double>(random());
      if (std::abs(number) < limits::maxLength) return number;
    }
  };
  Scene scene{World({.bounds = {.edges = Edges::Open}})};
  scene.world.addBall({.position = {1e9, 5e-324}, .velocity = {-0.0, 0.1 + 0.2}});
  for (int i = 0; i < 1000; ++i)
    scene.world.addBall({{anyNumber(), anyNumber()}, {anyNumber(), anyNumber()}});
  const std::vector<double> before = scene.world.state();
  const std::vector<double> after = parseScene(writeScene(scene)).world.state();
  ASSERT_EQ(after.size(), before.size());
  for (std::size_t i = 0; i < before.size(); ++i) {
    EXPECT_EQ(std::bit_cast<std::uint64_t>(after[i]), std::bit_cast<std::uint64_t>(before[i])) << before[i];
  }
}

TEST(Write, TextStaysTextAndLabelsFollowTheirBalls) {
  Scene scene = parseScene(R"({"balls": [{"x": 1, "y": 1}, {"x": 3, "y": 1}]})");
  const std::string label = "</script>\"\\\n\t\x01 é";
  scene.looks.setLabel(1, label);
  scene.world.removeBall(0);
  const std::string text = writeScene(scene);
  EXPECT_EQ(text.find('<'), std::string::npos);
  EXPECT_EQ(parseScene(text).looks.label(0), label);
}

}  // namespace
}  // namespace carom
