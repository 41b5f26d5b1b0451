#include "core/broadphase/cast.hpp"

#include <algorithm>

#include "core/broadphase/nearby.hpp"
#include "core/geometry/time_of_impact.hpp"
#include "core/model/touch.hpp"

namespace carom {
namespace {

class Caster {
 public:
  Caster(const State& state, const Cast& cast) : state_(state), cast_(cast), limit_(cast.distance) {}

  std::optional<Hit> run() {
    meetEdges();
    // Most casts end soon, so search a short way first, and then twice as far each time.
    double from = 0;
    double stretch =
        std::max({4 * state_.grid.overhang(), cast_.circle.radius, state_.settings.bounds.width / 64});
    do {
      const double to = std::min(from + stretch, limit_);
      const Box box = grown(boxAround(centreAt(from), centreAt(to)), cast_.circle.radius);
      if (cast_.meets != Cast::Meets::NoBall) {
        forBallsNear(state_, box, Grid::everything, [&](std::span<const Slot> near, Vec2 shift) {
          for (const Slot slot : near) meetBall(slot, shift);
        });
      }
      forEachNear(state_, state_.walls.tree(), box,
                  [&](std::uint32_t index, Vec2 shift) { meetWall(index, shift); });
      from = to;
      stretch *= 2;
    } while (from < limit_);
    return best_;
  }

 private:
  [[nodiscard]] Vec2 centreAt(double distance) const {
    return cast_.circle.centre + cast_.heading * distance;
  }

  void consider(Partner partner, double distance, Vec2 normal) {
    const Target target = targetOf(state_, partner);
    if (distance > limit_ || (best_ && distance == limit_ && best_->target < target)) return;
    limit_ = distance;
    best_ = {target, distance, centreAt(distance) + normal * cast_.circle.radius, -normal};
  }

  [[nodiscard]] bool startsInside(const Clearance& clearance) const {
    return cast_.circle.radius == 0 && clearance.gap < 0;
  }

  void meetEdges() {
    if (!state_.space().solid() && !(state_.space().wraps() && cast_.endsAtSeam)) return;
    for (const Edge edge : allEdges) {
      const Circle circle{cast_.circle.centre, state_.space().solid() ? cast_.circle.radius : 0};
      const Clearance clearance = clearanceOf(circle, edge, state_.settings.bounds);
      const double distance =
          timeToCover(std::max(clearance.gap, 0.0), dot(cast_.heading, clearance.normal), 0);
      if (state_.space().solid()) {
        consider(Partner::edge(edge), distance, clearance.normal);
      } else {
        limit_ = std::min(limit_, distance);
      }
    }
  }

  void meetBall(Slot slot, Vec2 shift) {
    if (slot == cast_.ignore || (cast_.meets == Cast::Meets::FixedBalls && state_.modes[slot] != Mode::Fixed))
      return;
    const Circle other{state_.positionOf(slot) - shift, state_.bodies[slot].radius};
    const double distance = startsInside(clearanceOf(cast_.circle, other))
                                ? 0
                                : timeToTouch(cast_.circle.centre - other.centre, cast_.heading,
                                              cast_.circle.radius + other.radius);
    if (distance <= limit_)
      consider(Partner::ball(slot), distance, direction(other.centre - centreAt(distance)));
  }

  void meetWall(std::uint32_t index, Vec2 shift) {
    const Wall& wall = state_.walls[index];
    const double rounding = roundingAt(cast_.circle.centre, length(wall.to - wall.from) + wall.radius);
    // A ray needs some width, or rounding could carry it through a wall that has none.
    const double radius = std::max(cast_.circle.radius, 16 * rounding);
    const auto clearanceAt = [&](Vec2 centre) { return clearanceOf({centre + shift, radius}, wall); };
    const double distance = startsInside(clearanceAt(cast_.circle.centre))
                                ? 0
                                : timeToSurface({cast_.circle.centre, cast_.heading},
                                                {.until = limit_, .rounding = rounding}, clearanceAt)
                                      .time;
    if (distance <= limit_) consider(Partner::wall(index), distance, clearanceAt(centreAt(distance)).normal);
  }

  const State& state_;
  const Cast& cast_;
  double limit_;
  std::optional<Hit> best_;
};

}  // namespace

std::optional<Hit> firstHit(const State& state, const Cast& cast) { return Caster(state, cast).run(); }

}  // namespace carom
