#include "sandbox/instruments/arrows.hpp"

#include <algorithm>
#include <cmath>

#include "sandbox/draw/draw.hpp"
#include "sandbox/instruments/format.hpp"
#include "sandbox/stage.hpp"

namespace carom::sandbox {
namespace {

constexpr std::size_t mostArrows = 400;
constexpr std::size_t mostHandles = 24;
constexpr std::size_t mostChained = 64;
constexpr double shortestHandled = 14;  // pixels; the tip of a shorter arrow is too near the ball's centre

/// The balls that can move and are in view, or none if there are over `most`.
std::vector<BallView> ballsInView(const Stage& stage, std::size_t most) {
  const Camera& camera = stage.camera;
  const Box view =
      boxAround(camera.toWorld({}), camera.toWorld({stage.viewport.width, stage.viewport.height}));
  std::vector<BallView> balls;
  for (const BallView& ball : stage.motion.balls()) {
    if (ball.fixed || !holds(grown(view, ball.radius), ball.position)) continue;
    if (balls.size() == most) return {};
    balls.push_back(ball);
  }
  for (BallView& ball : balls) ball = stage.motion.find(ball.id).value_or(ball);
  return balls;
}

}  // namespace

void Arrows::calibrate(const Stage& stage) {
  const double size = extent(stage.bounds());
  double count = 0, mass = 0, squares = 0, speed = 0, momentum = 0;
  for (const BallView& ball : stage.motion.balls()) {
    if (ball.fixed) continue;
    const double own = length(ball.velocity);
    ++count;
    mass += ball.mass;
    squares += own * own;
    speed = std::max(speed, own);
    momentum = std::max(momentum, ball.mass * own);
  }
  // What is still now may fall, or be thrown.
  const double falling = std::sqrt(length(stage.world.settings().gravity) * size);
  const double likely = std::max(falling, speed > size * 1e-9 ? 0 : size / 2);
  const double meanMass = count > 0 ? mass / count : 1;
  startSpeed_ = std::max(count > 0 ? std::sqrt(squares / count) : 0, likely / 2);
  const double span = size / std::max(3.6, std::sqrt(count) / 1.5);
  velocity_.now = velocity_.start = span / std::max(speed, likely);
  momentum_.now = momentum_.start = 0.65 * span / std::max(momentum, meanMass * likely);
}

std::vector<Arrow> Arrows::list(Stage& stage) {
  const Overlays& show = stage.options.show;
  if (!show.velocity && !show.momentum && !show.total) return {};
  stage.showMoment();
  std::vector<BallView> balls = ballsInView(stage, mostArrows);
  const std::optional<BallView> picked = stage.picked ? stage.motion.find(*stage.picked) : std::nullopt;
  if (balls.empty() && picked && !picked->fixed) balls.push_back(*picked);

  if (!stage.gestures.holdsArrow()) {
    const double longest = 0.55 * shortSide(boxOf(stage.bounds()));
    velocity_.now = velocity_.start;
    momentum_.now = momentum_.start;
    for (const BallView& ball : balls) {
      const double speed = length(ball.velocity);
      if (speed * velocity_.now > longest) velocity_.now = longest / speed;
      if (speed * ball.mass * momentum_.now > longest) momentum_.now = longest / (speed * ball.mass);
    }
  }

  std::vector<Arrow> arrows;
  const double pixel = 1 / stage.camera.scale();
  for (const bool isMomentum : {true, false}) {
    if (!(isMomentum ? show.momentum : show.velocity)) continue;
    for (const BallView& ball : balls) {
      const Vec2 span = ball.velocity * (isMomentum ? ball.mass * momentum_.now : velocity_.now);
      Arrow arrow{ball, isMomentum, ball.position + span};
      const bool isPicked = stage.picked == ball.id;
      if (length(span) >= shortestHandled * pixel) {
        if (isPicked || balls.size() <= mostHandles) arrow.handle = arrow.tip;
      } else if (isPicked && !stage.playing && !stage.gestures.has(ball.id)) {
        arrow.handle =
            ball.position + Vec2{0, ball.radius + 18 * pixel};  // to draw an arrow out of a still ball
      }
      if (stage.options.locked || stage.editing()) arrow.handle.reset();
      arrows.push_back(arrow);
    }
  }
  return arrows;
}

void Arrows::draw(Stage& stage, Canvas& canvas) {
  const Camera& camera = stage.camera;
  const Palette& palette = stage.options.palette;
  const std::vector<Arrow> arrows = list(stage);
  const bool roomy = arrows.size() <= 4 && !stage.options.show.total;
  for (const Arrow& arrow : arrows) {
    const Rgba color = arrow.isMomentum ? palette.momentum : palette.velocity;
    const Vec2 from = camera.toScreen(arrow.ball.position);
    const Vec2 tip = camera.toScreen(arrow.tip);
    const double width = std::clamp(arrow.ball.radius * camera.scale() / 5, 1.2, 2.5);
    if (arrow.handle && !stage.running()) {
      const Vec2 handle = camera.toScreen(*arrow.handle);
      canvas.dot(handle, 12, faded(color, 0.14));
      canvas.ring(handle, 12, 1, faded(color, 0.55));
    }
    canvas.arrow(from, tip, arrow.isMomentum ? 1.8 * width : width, color);
    // Numbers can be read only while they stand still.
    const double speed = length(arrow.ball.velocity);
    if (speed > 0 && !stage.running() && (roomy || stage.picked == arrow.ball.id)) {
      // Beyond the tip, and to one side, where the other kind of arrow is not.
      const Vec2 along = direction(tip - from);
      const Vec2 side =
          direction(along + perpendicular(along) * (arrow.isMomentum == (along.x > 0) ? 1.5 : -1.5));
      canvas.note(arrow.isMomentum ? withNumbers("# kg m/s", {speed * arrow.ball.mass})
                                   : withNumbers("# m/s", {speed}),
                  tip + side * 11, side, color);
    }
  }
  if (stage.options.show.total) drawTotal(stage, canvas);
}

void Arrows::drawTotal(const Stage& stage, Canvas& canvas) const {
  const Palette& palette = stage.options.palette;
  const Vec2 total = stage.account().latest().momentum;
  std::vector<BallView> chain;
  if (stage.world.ballCount() <= mostChained) chain = stage.motion.balls();

  // The chain is drawn larger than the arrows, unless it would then wander out of view.
  const Box room = common(stage.camera.view(), stage.picture.field);
  if (shortSide(room) <= 0) return;
  double reach = length(total) / 2;
  Vec2 sum = -total / 2;
  for (const BallView& ball : chain) reach = std::max(reach, length(sum += ball.velocity * ball.mass));
  double scale = 2.2 * momentum_.now * stage.camera.scale();
  if (reach * scale > 0.28 * shortSide(room)) scale = 0.28 * shortSide(room) / reach;

  const Vec2 anchor{middle(room).x, room.max.y - 0.24 * (room.max.y - room.min.y)};
  const Vec2 tail = anchor - flipped(total) * (scale / 2);
  const Vec2 tip = anchor + flipped(total) * (scale / 2);
  canvas.arrow(tail, tip, 5, palette.momentum);
  Vec2 from = tail;
  double lowest = std::max(tail.y, tip.y);
  for (const BallView& ball : chain) {
    const Vec2 to = from + flipped(ball.velocity) * (ball.mass * scale);
    canvas.arrow(from, to, 2.5, colorOf(stage, ball.id));
    from = to;
    lowest = std::max(lowest, to.y);
  }
  canvas.dot(tail, 3.5, palette.momentum);
  // What rounding leaves of momenta that cancel is not worth four digits.
  const double size = length(total) > reach * 1e-12 ? length(total) : 0;
  canvas.note(withNumbers("total p = # kg m/s", {size}), {anchor.x, lowest + 6}, {0, 1}, palette.momentum);
}

}  // namespace carom::sandbox
