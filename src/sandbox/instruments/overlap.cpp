#include "sandbox/instruments/overlap.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "sandbox/draw/canvas.hpp"
#include "sandbox/instruments/format.hpp"
#include "sandbox/stage.hpp"

namespace carom::sandbox {
namespace {

constexpr double snapPixels = 5;
/// Few pairs of doubles are exactly a given length apart, so a touch is taken to within this share of it.
constexpr double rounding = 1e-10;

struct Neighbour {
  BallId id = 0;
  Circle circle;   ///< on this side of any wrapping edge
  double gap = 0;  ///< m, from the point to its rim
};

std::optional<Neighbour> nearestAmong(const Stage& stage, const std::vector<BallId>& ids, Vec2 point,
                                      std::optional<BallId> ignored) {
  std::optional<Neighbour> nearest;
  for (const BallId id : ids) {
    const Ball ball = stage.world.ball(id);
    const Vec2 offset = offsetBetween(stage.bounds(), point, ball.position);
    const double gap = length(offset) - ball.radius;
    if (id == ignored || (nearest && gap >= nearest->gap)) continue;
    nearest = {id, {offset == ball.position - point ? ball.position : point + offset, ball.radius}, gap};
  }
  return nearest;
}

/// The ball whose rim is nearest to `point`. In a crowd there is no need to look far.
std::optional<Neighbour> nearestTo(const Stage& stage, Vec2 point, std::optional<BallId> ignored) {
  const World& world = stage.world;
  const double reach =
      std::min(shortSide(boxOf(stage.bounds())) / 2,
               4 * extent(stage.bounds()) / std::sqrt(static_cast<double>(world.ballCount() + 1)));
  const Box around{withinLimits(point - Vec2{reach, reach}), withinLimits(point + Vec2{reach, reach})};
  const std::optional<Neighbour> nearby = nearestAmong(stage, world.ballsIn(around), point, ignored);
  return nearby && nearby->gap <= reach ? nearby : nearestAmong(stage, world.ballIds(), point, ignored);
}

/// Of a world that has balls.
BallId firstBall(const World& world) { return world.hasBall(0) ? 0 : world.ballIds().front(); }

/// Until it is dragged, the point waits beside the first ball, towards the middle of the field.
Vec2 probeOf(const Stage& stage) {
  if (stage.probe) return *stage.probe;
  const Box field = boxOf(stage.bounds());
  const World& start = stage.start.world;
  if (start.ballCount() == 0) return middle(field);
  const Ball first = start.ball(firstBall(start));
  const Vec2 way{first.position.x > middle(field).x ? -0.92 : 0.92, 0.39};
  return nearestInBox(grown(field, -0.08 * shortSide(field)),
                      first.position + way * (first.radius + 0.22 * shortSide(field)));
}

}  // namespace

std::optional<OverlapReading> measureOverlap(const Stage& stage) {
  if (!stage.measuring() || stage.world.ballCount() == 0) return std::nullopt;
  const bool point = stage.options.show.point;
  std::optional<BallId> own;
  OverlapReading reading;
  if (point) {
    reading.b = {probeOf(stage), 0};
  } else {
    own = stage.picked ? *stage.picked : firstBall(stage.world);
    const Ball ball = stage.world.ball(*own);
    reading.b = {ball.position, ball.radius};
  }
  const std::optional<Neighbour> nearest = nearestTo(stage, reading.b.centre, own);
  if (!nearest) return std::nullopt;
  reading.ball = nearest->id;
  reading.a = nearest->circle;
  reading.other = own;
  if (own && *own < nearest->id) {
    reading.ball = *own;
    reading.other = nearest->id;
    std::swap(reading.a, reading.b);
  }
  reading.distance = length(reading.b.centre - reading.a.centre);
  reading.radii = reading.a.radius + reading.b.radius;
  const bool touching = std::abs(reading.distance - reading.radii) <= rounding * reading.radii;
  reading.verdict = touching ? Overlap::Touching : overlap(reading.a, reading.b);
  return reading;
}

Vec2 snapToTouch(const Stage& stage, std::optional<BallId> moved, Vec2 target) {
  if (!stage.measuring()) return target;
  Circle reach;  // the places where the two would touch
  if (moved && stage.options.show.point) {
    reach = {probeOf(stage), 0};
  } else if (const std::optional<Neighbour> nearest = nearestTo(stage, target, moved)) {
    reach = nearest->circle;
  } else {
    return target;
  }
  if (moved) reach.radius += stage.world.ball(*moved).radius;
  const Vec2 offset = target - reach.centre;
  const bool near = std::abs(length(offset) - reach.radius) * stage.camera.scale() <= snapPixels;
  return near ? reach.centre + direction(offset) * reach.radius : target;
}

Page explain(const OverlapReading& reading) {
  // By verdict: its key, its title, and the reason for a point and for two circles.
  static constexpr std::array<std::array<const char*, 4>, 3> words{{
      {"apart", "Apart", "The point is further from the centre than the radius.",
       "The centres are further apart than the sum of the radii."},
      {"touching", "Touching", "The point is exactly one radius from the centre.",
       "The distance between the centres equals the sum of the radii."},
      {"overlapping", "Overlapping", "The point is nearer to the centre than the radius.",
       "The centres are closer than the sum of the radii."},
  }};
  const auto& word = words[static_cast<std::size_t>(reading.verdict)];
  Page page{word[0], word[1], word[reading.other ? 3 : 2]};
  const Vec2 offset = reading.b.centre - reading.a.centre;
  const double radii = reading.radii;
  addRow(page, {"distance", "Distance", "d", "", "m"}, reading.distance);
  if (reading.other) {
    addRow(page, {"radii", "Sum of radii", "r1 + r2", "# + #", "m"}, radii,
           {reading.a.radius, reading.b.radius});
  } else {
    addRow(page, {"radius", "Radius", "r", "", "m"}, radii);
  }
  addRow(page, {"distanceSquared", "Distance squared", "dx² + dy²", "#² + #²", "m²"}, lengthSquared(offset),
         {offset.x, offset.y});
  addRow(page,
         reading.other ? RowText{"radiiSquared", "Sum squared", "(r1 + r2)²", "#²", "m²"}
                       : RowText{"radiusSquared", "Radius squared", "r²", "#²", "m²"},
         radii * radii, {radii});
  return page;
}

void drawOverlap(const Stage& stage, Canvas& canvas) {
  const std::optional<OverlapReading> reading = measureOverlap(stage);
  if (!reading) return;
  const Palette& palette = stage.options.palette;
  const Camera& camera = stage.camera;
  const Rgba verdict = reading->verdict == Overlap::Apart      ? palette.ink
                       : reading->verdict == Overlap::Touching ? palette.accent
                                                               : palette.contact;
  const Vec2 a = camera.toScreen(reading->a.centre);
  const Vec2 b = camera.toScreen(reading->b.centre);
  const Vec2 along = direction(b - a);
  const Vec2 up = perpendicular(along) * (along.x > 0 ? -1 : 1);

  // The distance runs from centre to centre, with the radii laid end to end beside it to compare.
  const Vec2 rail = a - up * 9;
  const Vec2 joint = rail + along * (reading->a.radius * camera.scale());
  const Vec2 end = rail + along * (reading->radii * camera.scale());
  canvas.line(rail, end, 6, faded(palette.field, 0.8));
  canvas.line(rail, end, 3, palette.normal);
  for (const Vec2 tick : {rail, joint, end}) canvas.line(tick - up * 4, tick + up * 4, 2, palette.normal);
  canvas.line(a, b, 4.5, faded(palette.field, 0.8));
  canvas.line(a, b, 2, verdict);
  canvas.dot(a, 4, verdict);
  canvas.dot(b, 4, verdict);
  if (!reading->other) canvas.handle(b, reading->verdict == Overlap::Apart ? palette.accent : verdict);
  if (reading->verdict == Overlap::Touching) canvas.ring(joint + up * 9, 9, 2, verdict);

  canvas.note(withNumbers("d = #", {reading->distance}), mix(a, b, 0.5) + up * 8, up, verdict);
  canvas.note(withNumbers(reading->other ? "r1 + r2 = #" : "r = #", {reading->radii}),
              mix(rail, end, 0.5) - up * 4, -up, palette.normal);
}

}  // namespace carom::sandbox
