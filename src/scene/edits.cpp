#include <carom/scene/edits.hpp>

#include <utility>

#include <carom/scene/number.hpp>

#include "scene/format.hpp"

namespace carom {
namespace {

using scene::Draft;
using scene::Reader;

constexpr bool partial = true;

/// A newer scene may well have unknown keys before its `version`. So this holds the reader's first complaint
/// back, and looks a little further for the real cause.
class VersionCheck final : public TokenSink {
 public:
  explicit VersionCheck(Reader& reader) : reader_(reader) {}

  void take(const Token& token) override {
    using enum Token::Kind;
    if (atVersion_ && token.kind == Number && token.number > sceneVersion) {
      complaint_ = "version " + writeNumber(token.number) +
                   " is newer than this Carom, which reads version " + std::to_string(sceneVersion);
      complain();
    }
    atVersion_ = depth_ == 1 && token.kind == Key && token.text == "version";
    if (token.kind == Object || token.kind == List) ++depth_;
    if (token.kind == End) --depth_;
    if (!complaint_.empty()) {
      if (--patience_ == 0) complain();
      return;
    }
    try {
      reader_.take(token);
    } catch (const Error& error) {
      complaint_ = error.what();
    }
  }

  [[nodiscard]] std::string path() const override { return reader_.path(); }

  void complain() const {
    if (!complaint_.empty()) throw Error(complaint_);
  }

 private:
  Reader& reader_;
  std::string complaint_;
  int depth_ = 0;
  int patience_ = 200'000;  ///< tokens
  bool atVersion_ = false;
};

void read(Draft& draft, const scene::Shape& shape, const char* name, const TokenSource& source,
          bool isPartial = false) {
  Reader reader(draft, shape, name, isPartial);
  source.feed(reader);
}

void dress(Scene& scene, BallId id, const Draft& draft) {
  scene.looks.setColor(id, draft.color);
  scene.looks.setLabel(id, draft.label);
}

}  // namespace

Scene readScene(const TokenSource& source) {
  Draft draft;
  Reader reader(draft, scene::sceneShape, "a scene");
  VersionCheck check(reader);
  try {
    source.feed(check);
  } catch (const Error&) {
    check.complain();
    throw;
  }
  check.complain();

  Scene scene{World(draft.settings), std::move(draft.title), std::move(draft.description),
              std::move(draft.looks)};
  for (const Wall& wall : draft.walls) scene.world.addWall(wall);
  scene.world.addBalls(std::exchange(draft.balls, {}));
  if (!draft.fills.empty()) addFills(scene, draft.fills, draft.walls);
  return scene;
}

void updateSettings(Scene& scene, const TokenSource& changes) {
  Draft draft{.settings = scene.world.settings()};
  read(draft, scene::settingsShape, "changes", changes);
  scene.world.setSettings(draft.settings);
}

BallId addBall(Scene& scene, const TokenSource& ball) {
  Draft draft;
  read(draft, scene::ballShape, "a ball", ball);
  const BallId id = scene.world.addBall(draft.ball);
  dress(scene, id, draft);
  return id;
}

BallId addBalls(Scene& scene, const TokenSource& balls) {
  Draft draft;
  read(draft, scene::ballsShape, "balls", balls);
  const BallId first = scene.world.addBalls(draft.balls);
  for (BallId i = 0; i < draft.balls.size(); ++i) {
    scene.looks.setColor(first + i, draft.looks.color(i));
    scene.looks.setLabel(first + i, draft.looks.label(i));
  }
  return first;
}

void updateBall(Scene& scene, BallId id, const TokenSource& changes) {
  const Ball before = scene.world.ball(id);
  Draft draft{.ball = before, .color = scene.looks.color(id), .label = std::string(scene.looks.label(id))};
  read(draft, scene::ballShape, "a ball", changes, partial);
  // A new colour must not wake a pile, nor change a bit of the motion.
  if (draft.ball != before) scene.world.updateBall(id, draft.ball);
  dress(scene, id, draft);
}

WallId addWall(Scene& scene, const TokenSource& wall) {
  Draft draft;
  read(draft, scene::wallShape, "a wall", wall);
  return scene.world.addWall(draft.wall);
}

void updateWall(Scene& scene, WallId id, const TokenSource& changes) {
  Draft draft{.wall = scene.world.wall(id)};
  read(draft, scene::wallShape, "a wall", changes, partial);
  scene.world.updateWall(id, draft.wall);
}

}  // namespace carom
