#include "sandbox/input/picking.hpp"

#include <algorithm>
#include <limits>

#include "sandbox/instruments/overlap.hpp"
#include "sandbox/stage.hpp"

namespace carom::sandbox {

std::optional<BallId> ballUnder(const Stage& stage, Vec2 position, PointerKind kind, bool fixedToo) {
  const double scale = stage.camera.scale();
  const double reach = reachOf(kind);
  const Vec2 point = withinLimits(stage.camera.toWorld(position));
  const Box around = grown({point, point}, reach / scale);
  const Bounds& bounds = stage.bounds();
  if (bounds.edges == Edges::Wrap && !intersects(around, boxOf(bounds))) return std::nullopt;

  std::optional<BallId> best;
  double bestRank = std::numeric_limits<double>::infinity();
  for (const BallId id : stage.world.ballsIn({withinLimits(around.min), withinLimits(around.max)})) {
    const Ball ball = stage.world.ball(id);
    if ((ball.fixed && !fixedToo) || stage.gestures.has(id)) continue;
    const double radius = ball.radius * scale;
    const double gap = length(offsetBetween(bounds, point, ball.position)) * scale - radius;
    const double rank = gap > 0 ? gap : -1 / radius;
    if (gap <= std::max(reach / 2, reach - radius) && rank < bestRank) {
      best = id;
      bestRank = rank;
    }
  }
  return best;
}

std::optional<Grip> gripAt(Stage& stage, Vec2 position, PointerKind kind) {
  if (stage.options.locked) return std::nullopt;
  const Vec2 point = stage.camera.toWorld(position);
  const double scale = stage.camera.scale();
  std::optional<Grip> grip;
  double nearest = reachOf(kind) / scale;

  if (const std::optional<BallId> id = ballUnder(stage, position, kind, false)) {
    const Vec2 offset = offsetBetween(stage.bounds(), point, stage.world.ball(*id).position);
    grip = {stage.options.tool == Tool::Cue ? Grip::Role::Cue : Grip::Role::Drag, *id, offset};
    // A handle wins over a ball only if it is nearer than the ball's centre.
    nearest = std::min(nearest, length(offset));
  }
  const auto consider = [&](Grip::Role role, BallId id, Vec2 handle, Vec2 held) {
    if (length(handle - point) >= nearest) return;
    nearest = length(handle - point);
    grip = {role, id, held - point};
  };
  for (const Arrow& arrow : stage.arrows.list(stage)) {
    if (!arrow.handle || stage.gestures.has(arrow.ball.id)) continue;
    consider(arrow.isMomentum ? Grip::Role::Momentum : Grip::Role::Velocity, arrow.ball.id, *arrow.handle,
             *arrow.handle);
  }
  if (const std::optional<OverlapReading> reading = measureOverlap(stage); reading && !reading->other) {
    nearest = reachOf(kind) / scale;  // the point must be easy to take back out of a ball
    consider(Grip::Role::Probe, 0, reading->b.centre, reading->b.centre);
  }
  return grip;
}

}  // namespace carom::sandbox
