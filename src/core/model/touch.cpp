#include "core/model/touch.hpp"

#include <algorithm>
#include <tuple>

#include "core/broadphase/nearby.hpp"

namespace carom {

Touch touchBetween(const State& state, Slot ball, Partner other) {
  if (other.isBall()) return touchBetween(state, ball, other.index());
  const Circle circle = state.circleOf(ball);
  Clearance nearest{never};
  state.space().forEachImage(boxOf(circle), never, [&](Vec2 shift) {
    const Clearance image = clearanceOf(state, {circle.centre + shift, circle.radius}, other);
    if (image.gap < nearest.gap) nearest = image;
  });
  return {nearest, ball, other};
}

void findWallTouches(const State& state, Slot ball, std::vector<Touch>& touches) {
  const Circle circle = state.circleOf(ball);
  const double margin = touchingGap(circle.centre, circle.radius);
  forEachWallNear(state, grown(boxOf(circle), margin), [&](Partner other, Vec2 shift) {
    const Clearance clearance = clearanceOf(state, {circle.centre + shift, circle.radius}, other);
    if (clearance.gap <= margin) touches.push_back({clearance, ball, other});
  });
}

void findBallTouches(const State& state, Slot ball, std::uint32_t patience, std::vector<Touch>& touches,
                     double margin) {
  const Circle circle = state.circleOf(ball);
  const Box box = grown(boxOf(circle), margin + touchingGap(circle.centre, circle.radius));
  forBallsNear(state, box, patience, [&](std::span<const Slot> near, Vec2 shift) {
    const Circle image{circle.centre + shift, circle.radius};
    for (const Slot slot : near) {
      const Circle other = state.circleOf(slot);
      const double slack = margin + touchingGap(circle.centre, circle.radius + other.radius);
      if (!collides(Circle{image.centre, image.radius + slack}, other) || slot == ball) continue;
      // Of two balls with one centre, the later one always goes to the right.
      Clearance clearance = slot > ball ? clearanceOf(image, other) : clearanceOf(other, image);
      if (slot < ball) clearance.normal = -clearance.normal;
      touches.push_back({clearance, ball, Partner::ball(slot)});
    }
  });
}

void sortTouches(std::vector<Touch>& touches) {
  std::ranges::sort(touches, {}, [](const Touch& touch) {
    return std::tuple(touch.other, touch.gap, touch.normal.x, touch.normal.y);
  });
}

Target targetOf(const State& state, Partner partner) {
  if (partner.isBall()) return {Target::Kind::Ball, state.ids[partner.index()]};
  if (partner.isWall()) return {Target::Kind::Wall, state.walls.ids()[partner.index()]};
  return {Target::Kind::Edge, partner.index()};
}

}  // namespace carom
