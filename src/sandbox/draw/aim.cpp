// The cue, and the line that a shot would follow to its first hit.
#include <algorithm>

#include "sandbox/draw/draw.hpp"
#include "sandbox/instruments/format.hpp"
#include "sandbox/stage.hpp"

namespace carom::sandbox {
namespace {

/// Where a shot's centre would go, as a line of dots, if everything else stood still.
void drawPath(const Stage& stage, Canvas& canvas, const Aim& aim) {
  const World& world = stage.world;
  const Settings& settings = world.settings();
  const Camera& camera = stage.camera;
  const Palette& palette = stage.options.palette;
  const Ball ball = world.ball(aim.ball);
  const Vec2 acceleration = settings.gravity + ball.acceleration;
  const double stride = 10 / camera.scale();
  const double radius = ball.radius * camera.scale();
  Vec2 position = ball.position;
  Vec2 velocity = aim.velocity;

  for (int strides = 0; strides < 160; ++strides) {
    // The time to go one stride, at this speed or in falling from rest.
    const double pace = std::max(length(velocity), std::sqrt(length(acceleration) * stride / 2));
    if (pace == 0 || (acceleration == Vec2{} && pace <= settings.drag * stride))
      return;  // drag stops it here
    const double seconds = stride / pace;
    const Vec2 change = acceleration * seconds - velocity * std::min(settings.drag * seconds, 1.0);
    const Vec2 move = (velocity + (acceleration == Vec2{} ? Vec2{} : change / 2)) * seconds;
    if (move == Vec2{} || withinLimits(position + move) != position + move) return;

    const std::optional<Hit> hit = world.castCircle({position, ball.radius}, move, length(move), aim.ball);
    const bool wrapped =
        hit && hit->target.kind == Target::Kind::Edge && settings.bounds.edges == Edges::Wrap;
    if (hit && !wrapped) {
      const Vec2 centre = camera.toScreen(position + direction(move) * hit->distance);
      canvas.dot(centre, radius, faded(palette.accent, 0.12));
      canvas.ring(centre, radius - 0.75, 1.5, palette.accent);
      canvas.dot(camera.toScreen(hit->point), 3.5, palette.contact);
      if (hit->target.kind != Target::Kind::Ball || !canMove(world, hit->target.id)) return;
      // The ball that is hit leaves along the line of centres, and the fuller the hit the faster.
      const Ball target = world.ball(hit->target.id);
      const Vec2 from = camera.toScreen(target.position);
      const double fullness = -dot(hit->normal, direction(move));
      const double span = target.radius * camera.scale() + 10 + 40 * fullness;
      return canvas.arrow(from, from - flipped(hit->normal) * span, 2, palette.accent);
    }
    const Vec2 centreOfField = middle(boxOf(settings.bounds));
    position = centreOfField + offsetBetween(settings.bounds, centreOfField, position + move);
    velocity += change;
    if (length(position - ball.position) > ball.radius)
      canvas.dot(camera.toScreen(position), 1.7, palette.accent);
  }
}

}  // namespace

void drawAims(const Stage& stage, Canvas& canvas) {
  const Palette& palette = stage.options.palette;
  for (const Aim& aim : aimsOf(stage)) {
    drawPath(stage, canvas, aim);
    const Vec2 centre = stage.camera.toScreen(stage.world.ball(aim.ball).position);
    const Vec2 pull = flipped(aim.velocity) * (-stage.camera.scale() / cueStrength);
    canvas.line(centre, centre + pull, 5, faded(palette.field, 0.7));
    canvas.line(centre, centre + pull, 3, palette.accent);
    canvas.handle(centre + pull, palette.accent);
    // Above the finger, which would hide it.
    canvas.note(withNumbers("# m/s", {length(aim.velocity)}), centre + pull - Vec2{0, 26}, {0, -1},
                palette.accent);
  }
}

}  // namespace carom::sandbox
