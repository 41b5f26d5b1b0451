#include <gtest/gtest.h>

#include "support.hpp"

namespace carom {
namespace {

TEST(Parse, AnEmptyObjectGivesTheDefaults) {
  const Scene scene = parseScene("{}");
  EXPECT_EQ(scene.world.settings(), Settings());
  EXPECT_EQ(scene.world.ballCount(), 0);
  EXPECT_EQ(parseScene(R"({"balls": [{"x": 4, "y": 3}]})").world.ball(0), (Ball{.position = {4, 3}}));
}

TEST(Parse, AVersion1SceneOpensWhole) {
  const Scene scene = parseScene(fileText("tests/scene/fixtures/version-1.json"));
  EXPECT_EQ(scene.title, "Version 1");
  EXPECT_EQ(scene.description, "Every key, “quoted” and éscaped.");
  EXPECT_EQ(scene.world.settings(),
            (Settings{{20, 10, Edges::Wrap}, {0.5, -9.81}, 0.75, 0.125, Response::Separate, false}));
  EXPECT_EQ(scene.world.ball(0), (Ball{{1, 2}, {3, -4}, {5, -6}, 0.25, 7, 0.5}));
  EXPECT_EQ(scene.looks.color(0), (Color{0xff, 0x88, 0}));
  EXPECT_EQ(scene.looks.label(0), "first");
  EXPECT_EQ(scene.world.ball(1), (Ball{.position = {5, 5}, .fixed = true}));
  EXPECT_EQ(scene.looks.color(1), (Color{0, 0x80, 0x80}));
  EXPECT_EQ(scene.looks.label(1), "");
  EXPECT_EQ(scene.world.wall(0), (Wall{{1, 8}, {9, 7}, 0.1, 0.25}));
  ASSERT_EQ(scene.world.ballCount(), 30);
  EXPECT_EQ(scene.world.ball(4).mass, 2);
  EXPECT_EQ(scene.world.ball(4).restitution, 1);
  EXPECT_EQ(scene.looks.color(4), (Color{0x4c, 0x8d, 0xf6}));
  EXPECT_EQ(scene.looks.color(5), std::nullopt);
}

TEST(Parse, TextAsEditorsSaveItLoadsLikeCleanText) {
  const std::string clean = writeScene(parseScene(R"({"balls": [{"x": 4, "y": 3, "label": "a // b"}]})"));
  for (const char* text : {
           "\xef\xbb\xbf{\"balls\": [{\"x\": 4, \"y\": 3, \"label\": \"a // b\"}]}",
           "{\r\n\t\"balls\": [{\"x\": 4.0, \"y\": 30E-1,\r\n\"label\": \"a // b\"}]\r\n}\r\n\r\n",
           "// one\r\n{\"balls\": /* two */ [{\"label\": \"a // b\", \"y\": 3, \"x\": 4}]} // three",
       }) {
    EXPECT_EQ(writeScene(parseScene(text)), clean) << text;
  }
}

TEST(Parse, BoundsMayFollowTheBalls) {
  const Scene scene =
      parseScene(R"({"balls": [{"x": 50, "y": 60, "radius": 20}], "bounds": {"width": 99, "height": 99}})");
  EXPECT_EQ(scene.world.ball(0).position, (Vec2{50, 60}));
}

struct Refusal {
  std::string json;
  std::string start;  ///< of the message
};

void expectRefusals(std::initializer_list<Refusal> refusals) {
  for (const auto& [json, start] : refusals) {
    const std::string message = refusalOf(json);
    EXPECT_TRUE(message.starts_with(start)) << json.substr(0, 100) << "\n  gave: " << message;
    EXPECT_LT(message.size(), 300);
  }
}

TEST(Parse, AnErrorGivesThePathAndTheRule) {
  expectRefusals({
      {"[]", "a scene must be an object, not a list"},
      {R"({"balls": {}})", "balls must be a list, not an object"},
      {R"({"balls": [3]})", "balls[0] must be an object, not 3"},
      {R"({"balls": [{"x": 1, "y": 1}, {"x": 1, "y": 1, "radius": 0}]})", "balls[1].radius must be above 0"},
      {R"({"balls": [{"x": 1, "y": 1, "radius": 5}]})", "balls[0].radius must be at most half"},
      {R"({"balls": [{"x": 1}]})", "balls[0].y is missing"},
      {R"({"balls": [{"x": "1,5", "y": 1}]})", R"(balls[0].x must be a number, not the text "1,5")"},
      {R"({"balls": [{"x": null, "y": 1}]})", "balls[0].x must be a number, not null"},
      {R"({"balls": [{"x": 1e10, "y": 1}]})", "balls[0].x must be a number from"},
      {R"({"balls": [{"x": 1, "y": 1, "fixed": 1}]})", "balls[0].fixed must be true or false, not 1"},
      {R"({"balls": [{"x": 1, "y": 1, "color": "#12"}]})", "balls[0].color must be a colour"},
      {R"({"walls": [{"x1": 1, "y1": 1, "x2": 1}]})", "walls[0].y2 is missing"},
      {R"({"walls": [{"x1": 1, "y1": 1, "x2": 1, "y2": 1, "radius": -1}]})",
       "walls[0].radius must be from 0"},
      {R"({"gravity": -10})", "gravity must be two numbers, [x, y], not -10"},
      {R"({"gravity": [1]})", "gravity must be two numbers"},
      {R"({"gravity": [0, -9,81]})", "gravity must be two numbers"},
      {R"({"gravity": [0, [1]]})", "gravity[1] must be a number, not a list"},
      {R"({"restitution": 1.5})", "restitution must be from 0 to 1"},
      {R"({"bounds": {"width": 0}})", "bounds.width must be above 0"},
      {R"({"bounds": {"edges": "hard"}})", R"(bounds.edges must be "solid", "wrap" or "open", not)"},
      {R"({"fill": [{"count": 1.5}]})", "fill[0].count must be a whole number"},
      {R"({"fill": [{"radius": [2, 1]}]})", "fill[0].radius must be [min, max]"},
      {R"({"fill": [{}, {"radius": [0, 1]}]})", "fill[1].radius must be above 0"},
      {R"({"fill": [{"speed": -1}]})", "fill[0].speed must be from 0"},
      {R"({"fill": [{"region": {"x": 0, "y": 0, "width": 1}}]})", "fill[0].region.height is missing"},
      {R"({"fill": [{"region": {"x": 20, "y": 0, "width": 1, "height": 1}}]})",
       "fill[0].region lies outside"},
  });
}

TEST(Parse, AMisspeltOrRepeatedKeyIsNamed) {
  expectRefusals({
      {R"({"gravty": [0, 1]})", R"(a scene has no key "gravty"; its keys are bounds, gravity)"},
      {R"({"balls": [{"x": 1, "y": 1, "raduis": 1}]})", R"(balls[0] has no key "raduis")"},
      {R"({"bounds": {"Width": 1}})", R"(bounds has no key "Width")"},
      {R"({"balls": [{"x": 1, "y": 1, "x": 2}]})", "balls[0].x is given twice"},
      {R"({"balls": [], "balls": []})", "balls is given twice"},
  });
}

TEST(Parse, ASyntaxErrorGivesTheLineAndColumn) {
  expectRefusals({
      {"", "the scene's text is empty"},
      {"{", "line 1, column 2: unexpected end of input"},
      {"{\r\n  \"drag\": NaN\r\n}", R"(line 2, column 11, in drag, near "NaN": invalid literal)"},
      {"{\"title\": \"éé\" x}", "line 1, column 16"},
      {R"({"drag": 1,5})", R"(line 1, column 12, near "1,5}")"},
      {R"({"drag": 1e999})", R"(line 1, column 14, in drag, near "1e999}": the number is too large)"},
      {R"({"drag": 1, })", R"(line 1, column 13, near "}": the last item must have no comma)"},
      {"{} {}", "line 1, column 4"},
      {std::string("{}\0", 3), "line 1, column 3: a zero byte"},
  });
}

TEST(Parse, ANewerVersionIsRefusedAsSuchWhereverItStands) {
  expectRefusals({
      {R"({"version": 2, "springs": []})", "version 2 is newer"},
      {R"({"springs": [{"version": 1}], "version": 3})", "version 3 is newer"},
      {R"({"springs": [{"version": 3}]})", "a scene has no key"},
      {R"({"version": 0})", "version must be"},
  });
}

TEST(Parse, InputPastALimitIsRefused) {
  const std::string wall = R"({"x1":0,"y1":0,"x2":1,"y2":1})";
  expectRefusals({
      {std::string(limits::sceneBytes + 1, ' '), "a scene must be at most 128 MB"},
      {R"({"balls":[)" + repeated(R"({"x":1,"y":1},)", limits::balls + 1), "balls must have at most 500000"},
      {R"({"walls":[)" + repeated(wall + ",", limits::walls + 1), "walls must have at most 50000"},
      {R"({"fill":[)" + repeated("{},", limits::fills + 1), "fill must have at most 1000"},
      {R"({"fill":[{"count":400000},{"count":400000}]})", "fill[1].count takes the scene past"},
      {R"({"title":")" + std::string(limits::titleBytes + 1, 'a') + "\"}",
       "title must be at most 1000 bytes"},
      {R"({"title":")" + std::string(2 * limits::tokenBytes, 'a'), "line 1, column 9: one value or comment"},
      {R"({"balls":)" + std::string(5'000'000, '['), "balls[0] must be an object"},
      {"{\"" + std::string(100'000, 'k') + "\": 1}", "a scene has no key"},
  });
}

TEST(Looks, TakeRoomForTheBallsThereAreAndNotForEveryId) {
  Looks looks;
  for (const BallId id : {4'000'000'000U, 7U, 12U})
    looks.setColor(id, Color{1, 2, static_cast<std::uint8_t>(id)});
  looks.forget(7);
  EXPECT_EQ(looks.color(12), (Color{1, 2, 12}));
  EXPECT_EQ(looks.color(7), std::nullopt);
  EXPECT_EQ(looks.color(4'000'000'000), (Color{1, 2, 0}));
  EXPECT_EQ(looks.color(13), std::nullopt);
}

}  // namespace
}  // namespace carom
