#include "core/model/touch.hpp"

#include <algorithm>

namespace carom {
namespace {

Box boxOf(const Circle& circle, double margin) {
  return grown({circle.centre, circle.centre}, circle.radius + margin);
}

double inverseMassOf(const State& state, Slot slot) {
  const bool held = state.modes[slot] == Mode::Contact && state.details[slot].held;
  return held ? 0 : state.bodies[slot].inverseMass;
}

}  // namespace

Touch touchBetween(const State& state, Slot ball, Partner other) {
  const Circle circle = state.circleOf(ball);
  if (other.isBall()) {
    const Circle second = state.circleOf(other.index());
    const Vec2 offset = state.shortest(second.centre - circle.centre);
    return {clearanceOf({{}, circle.radius}, Circle{offset, second.radius}), ball, other};
  }
  if (!other.isWall()) {
    return {clearanceOf(circle, static_cast<Edge>(other.index()), state.settings.bounds), ball, other};
  }
  Clearance nearest{never};
  state.forEachImage(boxOf(circle, 0), never, [&](Vec2 shift) {
    const Clearance image = clearanceOf({circle.centre + shift, circle.radius}, state.walls[other.index()]);
    if (image.gap < nearest.gap) nearest = image;
  });
  return {nearest, ball, other};
}

void findWallTouches(const State& state, Slot ball, double margin, std::vector<Touch>& touches) {
  const Circle circle = state.circleOf(ball);
  margin += touchingGap(circle.centre, circle.radius);
  state.forEachWallNear(boxOf(circle, margin), [&](std::uint32_t index, Vec2 shift) {
    const Clearance clearance = clearanceOf({circle.centre + shift, circle.radius}, state.walls[index]);
    if (clearance.gap <= margin) touches.push_back({clearance, ball, Partner::wall(index)});
  });
  if (!state.solid()) return;
  for (const Edge edge : allEdges) {
    const Clearance clearance = clearanceOf(circle, edge, state.settings.bounds);
    if (clearance.gap <= margin) touches.push_back({clearance, ball, Partner::edge(edge)});
  }
}

void findSupports(const State& state, Slot ball, double margin, std::vector<Touch>& touches) {
  findWallTouches(state, ball, margin, touches);
  if (state.count(Mode::Fixed) == 0 || !state.bounces()) return;
  state.forBallsNear(boxOf(state.circleOf(ball), margin), Grid::hasty, [&](std::span<const Slot> near, Vec2) {
    for (const Slot slot : near) {
      if (state.modes[slot] == Mode::Fixed) touches.push_back(touchBetween(state, ball, Partner::ball(slot)));
    }
  });
}

void findBallTouches(const State& state, Slot ball, std::uint32_t patience, std::vector<Touch>& touches) {
  const Circle circle = state.circleOf(ball);
  const Box box = boxOf(circle, touchingGap(circle.centre, circle.radius));
  state.forBallsNear(box, patience, [&](std::span<const Slot> near, Vec2 shift) {
    const Circle image{circle.centre + shift, circle.radius};
    for (const Slot slot : near) {
      const Circle other = state.circleOf(slot);
      const double slack = touchingGap(circle.centre, circle.radius + other.radius);
      if (!collides(Circle{image.centre, image.radius + slack}, other) || slot == ball) continue;
      // Of two balls with one centre, the later one always goes to the right.
      const Clearance clearance = slot > ball ? clearanceOf(image, other) : clearanceOf(other, image);
      touches.push_back(
          {{clearance.gap, slot > ball ? clearance.normal : -clearance.normal}, ball, Partner::ball(slot)});
    }
  });
}

Target targetOf(const State& state, Partner partner) {
  if (partner.isBall()) return {Target::Kind::Ball, state.ids[partner.index()]};
  if (partner.isWall()) return {Target::Kind::Wall, state.walls.ids()[partner.index()]};
  return {Target::Kind::Edge, partner.index()};
}

Encounter encounterAt(const State& state, const Touch& touch) {
  Encounter encounter{.touch = touch,
                      .velocityA = state.velocityOf(touch.ball),
                      .inverseMassA = inverseMassOf(state, touch.ball)};
  const std::uint32_t other = touch.other.index();
  double restitution = state.settings.restitution;
  if (touch.other.isBall()) {
    encounter.velocityB = state.velocityOf(other);
    encounter.inverseMassB = inverseMassOf(state, other);
    restitution = state.nextEvents[other].restitution;
    // A hand pushes and never bats: a ball between it and a wall would gain speed without limit.
    if (encounter.inverseMassA == 0)
      encounter.velocityA -= touch.normal * std::max(dot(encounter.velocityA, touch.normal), 0.0);
    if (encounter.inverseMassB == 0)
      encounter.velocityB -= touch.normal * std::min(dot(encounter.velocityB, touch.normal), 0.0);
  } else if (touch.other.isWall()) {
    restitution = state.walls[other].restitution.value_or(restitution);
  }
  encounter.restitution = std::min(state.nextEvents[touch.ball].restitution, restitution);
  return encounter;
}

void applyImpulse(State& state, const Encounter& encounter, double impulse) {
  const Touch& touch = encounter.touch;
  state.addVelocity(touch.ball, touch.normal * (-impulse * encounter.inverseMassA));
  if (touch.other.isBall()) {
    state.addVelocity(touch.other.index(), touch.normal * (impulse * encounter.inverseMassB));
  }
}

[[gnu::noinline]] void reportImpact(State& state, const Encounter& before, double impulse) {
  const Touch& touch = before.touch;
  const bool fixed = state.isStatic(touch.other);
  if (!fixed && (before.inverseMassA == 0 || before.inverseMassB == 0)) {
    const bool heldA = before.inverseMassA == 0;
    const Vec2 given = touch.normal * (heldA ? impulse : -impulse);
    state.ledger.handImpulse += given;
    state.ledger.handWork += dot(given, heldA ? before.velocityA : before.velocityB);
  }
  if (!state.log.on()) return;

  Impact impact{.time = state.seconds(),
                .ball = state.ids[touch.ball],
                .other = targetOf(state, touch.other),
                .point = state.positionOf(touch.ball) + touch.normal * state.bodies[touch.ball].radius,
                .normal = touch.normal,
                .impulse = impulse,
                .restitution = before.restitution,
                .ballBefore = before.velocityA,
                .ballAfter = state.velocityOf(touch.ball),
                .otherBefore = before.velocityB,
                .otherAfter = fixed ? Vec2{} : state.velocityOf(touch.other.index())};
  if (!fixed && impact.other.id < impact.ball) {
    std::swap(impact.ball, impact.other.id);
    std::swap(impact.ballBefore, impact.otherBefore);
    std::swap(impact.ballAfter, impact.otherAfter);
    impact.normal = -impact.normal;
  }
  state.log.add(impact);
}

}  // namespace carom
