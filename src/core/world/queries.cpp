// Questions about places.
#include <algorithm>
#include <tuple>

#include "core/broadphase/cast.hpp"
#include "core/broadphase/nearby.hpp"
#include "core/world/engine.hpp"

namespace carom {
namespace {

/// In a wrapping world, the shift that brings a point inside. In any other, none.
Vec2 shiftInside(const State& state, Vec2 point) {
  return state.space().wraps() ? state.space().inside({point}) - point : Vec2{};
}

std::optional<Hit> checkedCast(const State& state, Cast cast) {
  validate(cast.circle.centre, "origin");
  if (!(cast.circle.radius >= 0 && cast.circle.radius <= limits::maxLength))
    throw Error("radius must be from 0 to 1e9");
  if (!(lengthSquared(cast.heading) > 0 && lengthSquared(cast.heading) < never)) {
    throw Error("heading must be two finite numbers, not both 0");
  }
  if (!(cast.distance >= 0)) throw Error("maxDistance must be 0 or more");
  cast.heading = direction(cast.heading);
  cast.distance = std::min(cast.distance, 1e4 * limits::maxLength);
  cast.circle.centre += shiftInside(state, cast.circle.centre);
  cast.endsAtSeam = true;
  return firstHit(state, cast);
}

}  // namespace

std::optional<BallId> World::ballAt(Vec2 point, double reach) const {
  validate(point, "point");
  if (!(reach >= 0)) throw Error("reach must be 0 or more");
  const State& state = engine_->state;
  point += shiftInside(state, point);
  std::optional<std::tuple<bool, double, BallId>> best;  // outside it?, distance from its rim, id
  forBallsNear(state, grown({point, point}, reach), Grid::everything,
               [&](std::span<const Slot> near, Vec2 shift) {
                 for (const Slot slot : near) {
                   const Circle ball = state.circleOf(slot);
                   if (!collides(Circle{point + shift, reach}, ball)) continue;
                   const double gap = clearanceOf({point + shift}, ball).gap;
                   const std::tuple rank{gap > 0, std::abs(gap), state.ids[slot]};
                   if (!best || rank < *best) best = rank;
                 }
               });
  return best ? std::optional(std::get<BallId>(*best)) : std::nullopt;
}

std::vector<BallId> World::ballsIn(const Box& region) const {
  validate(region.min, "region");
  validate(region.max, "region");
  if (region.min.x > region.max.x || region.min.y > region.max.y)
    throw Error("region must have its min below its max");
  const State& state = engine_->state;
  const Vec2 inward = shiftInside(state, region.min);
  const Box box{region.min + inward, region.max + inward};
  std::vector<BallId> ids;
  forBallsNear(state, box, Grid::everything, [&](std::span<const Slot> near, Vec2 shift) {
    for (const Slot slot : near) {
      const Circle ball = state.circleOf(slot);
      if (collides(ball, nearestInBox({box.min + shift, box.max + shift}, ball.centre)))
        ids.push_back(state.ids[slot]);
    }
  });
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  return ids;
}

std::optional<Hit> World::castRay(Vec2 origin, Vec2 heading, double maxDistance) const {
  return checkedCast(engine_->state, {{origin}, heading, maxDistance});
}

std::optional<Hit> World::castCircle(const Circle& circle, Vec2 heading, double maxDistance,
                                     std::optional<BallId> ignore) const {
  const auto slot = ignore ? std::optional(engine_->slotOf(*ignore)) : std::nullopt;
  return checkedCast(engine_->state, {circle, heading, maxDistance, slot});
}

std::vector<Contact> World::contacts(std::size_t limit) const {
  const State& state = engine_->state;
  std::vector<Contact> contacts;
  std::vector<Touch> touches;
  for (Slot slot = 0; slot < state.slots() && contacts.size() < limit; ++slot) {
    if (state.modes[slot] == Mode::Gone) continue;
    touches.clear();
    findBallTouches(state, slot, Grid::everything, touches);
    if (state.modes[slot] != Mode::Fixed) findWallTouches(state, slot, touches);
    sortTouches(touches);
    Partner last = Partner::ball(slot);
    for (const Touch& touch : touches) {
      if (touch.other <= last || contacts.size() == limit) continue;
      last = touch.other;
      const double depth = std::max(0.0, -touch.gap);
      const Vec2 point = state.positionOf(slot) + touch.normal * (state.bodies[slot].radius - depth / 2);
      contacts.push_back({state.ids[slot], targetOf(state, touch.other), point, touch.normal, depth});
    }
  }
  return contacts;
}

}  // namespace carom
