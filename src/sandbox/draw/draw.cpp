#include "sandbox/draw/draw.hpp"

#include <algorithm>
#include <cmath>

#include "sandbox/instruments/overlap.hpp"
#include "sandbox/stage.hpp"

namespace carom::sandbox {
namespace {

/// With more balls in view, red lines would hide them all.
constexpr std::size_t mostJoined = 1200;

void drawCentreOfMass(const Stage& stage, Canvas& canvas) {
  const Account account = stage.account();
  if (account.mass() == 0) return;
  const Vec2 velocity = account.latest().momentum / account.mass();
  const Vec2 centre = stage.camera.toScreen(account.centreOfMass() +
                                            velocity * (stage.motion.time() - account.latest().time));
  const Palette& palette = stage.options.palette;
  canvas.dot(centre, 9, faded(palette.field, 0.9));
  canvas.ring(centre, 7, 1.5, palette.ink);
  for (const Vec2 arm : {Vec2{11, 0}, Vec2{0, 11}}) canvas.line(centre - arm, centre + arm, 1.5, palette.ink);
}

void drawFocus(const Stage& stage, Canvas& canvas) {
  const std::optional<BallView> ball = stage.picked ? stage.motion.find(*stage.picked) : std::nullopt;
  if (!ball || !stage.focusRing) return;
  const Vec2 centre = stage.camera.toScreen(ball->position);
  const double radius = std::max(ball->radius * stage.camera.scale() + 5, 11.0);
  canvas.ring(centre, radius, 6, stage.options.palette.field);
  canvas.ring(centre, radius, 3, stage.options.palette.accent);
}

/// Marks the largest ball, or the overlap instrument's point. A crowd needs no invitation.
void drawHint(const Stage& stage, Canvas& canvas) {
  const Options& options = stage.options;
  if (!options.hint || options.locked || stage.touched || stage.picked) return;
  if (stage.world.ballCount() > 200) return;
  const BallView* largest = nullptr;
  for (const BallView& ball : stage.motion.balls()) {
    if (!ball.fixed && (largest == nullptr || ball.radius > largest->radius)) largest = &ball;
  }
  if (largest == nullptr) return;
  Circle marked{stage.motion.find(largest->id).value_or(*largest).position, largest->radius};
  const std::optional<OverlapReading> reading = measureOverlap(stage);
  if (reading && !reading->other) marked = reading->b;

  const Vec2 centre = stage.camera.toScreen(marked.centre);
  const double radius = std::max(marked.radius * stage.camera.scale() + 5, 15.0);
  const Rgba accent = options.palette.accent;
  canvas.ring(centre, radius, 2, accent);
  // It pulses only while frames are being drawn anyway.
  if (stage.running() && !options.reducedMotion) {
    const double cycles = stage.motion.time() / options.speed / 1.6;
    const double phase = cycles - std::floor(cycles);
    canvas.ring(centre, radius + 16 * phase, 2, faded(accent, 0.6 * (1 - phase)));
  }
  // The momenta are laid tip to tail in the lower half.
  const bool below = !options.show.total && centre.y + radius + 34 < stage.camera.view().max.y;
  const Vec2 away{0, below ? 1.0 : -1.0};
  canvas.note(options.tool == Tool::Cue && marked.radius > 0 ? "Pull back to shoot" : "Drag me",
              centre + away * (radius + 2), away, accent, Label::Role::Hint);
}

}  // namespace

void draw(Stage& stage) {
  const Options& options = stage.options;
  const Overlays& show = options.show;
  Picture& picture = stage.picture;
  picture.width = stage.viewport.width;
  picture.height = stage.viewport.height;
  picture.pixelWidth = static_cast<int>(std::lround(picture.width * stage.viewport.pixelRatio));
  picture.pixelHeight = static_cast<int>(std::lround(picture.height * stage.viewport.pixelRatio));
  picture.background = options.palette.background;
  picture.fieldColor = options.palette.field;
  stage.showMoment();

  Canvas canvas(picture, options.palette, stage.camera.view());
  drawField(stage, canvas);
  canvas.clipped = true;
  if (show.trails) stage.trails.draw(stage, canvas);
  drawWalls(stage, canvas);
  const BallsInView inView = drawBalls(stage, canvas);
  if (show.contacts && inView.large > 1 && inView.all <= mostJoined && !stage.inspector)
    drawContacts(stage, canvas);
  canvas.clipped = false;

  if (stage.inspector) {
    stage.inspector->draw(stage, canvas);
  } else {
    if (show.labels) drawLabels(stage, canvas);
    if (show.centreOfMass) drawCentreOfMass(stage, canvas);
    stage.arrows.draw(stage, canvas);
    drawOverlap(stage, canvas);
    stage.gestures.draw(canvas);
    drawAims(stage, canvas);
    if (stage.editing()) {
      stage.mode->draw(canvas);
    } else {
      drawFocus(stage, canvas);
      drawHint(stage, canvas);
    }
  }
  canvas.finish();
}

}  // namespace carom::sandbox
