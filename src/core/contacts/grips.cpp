#include "core/contacts/grips.hpp"

#include <algorithm>
#include <utility>

#include "core/broadphase/cast.hpp"

namespace carom {
namespace {

Vec2 limited(Vec2 vector, double most) { return length(vector) > most ? direction(vector) * most : vector; }

/// As much of the way as walls and fixed balls leave: up to the first, and then along it up to the next.
Vec2 openWay(const State& state, Slot slot, Vec2 way) {
  Circle ball = state.circleOf(slot);
  const Vec2 start = ball.centre;
  for (int surfaces = 0; surfaces < 3 && way != Vec2{}; ++surfaces) {
    const auto hit = firstHit(state, {ball, direction(way), length(way), slot, obstaclesIn(state)});
    const Vec2 open = hit ? direction(way) * hit->distance : way;
    ball.centre += open;
    way -= open;
    if (hit) way -= hit->normal * dot(way, hit->normal);
  }
  return ball.centre - start;
}

Vec2 velocityTowards(const State& state, Slot slot, Vec2 target, double gripSpeed, double lag) {
  const Space space = state.space();
  const Circle ball = state.circleOf(slot);
  const double pushSpeed = tuning::pushSpeed * ball.radius;
  const double topSpeed = std::max(tuning::gripTopSpeed * length(space.box().max), pushSpeed);
  const Vec2 way = space.shortest(space.inside({target, ball.radius}) - ball.centre);
  const Vec2 velocity = openWay(state, slot, limited(way, topSpeed * lag)) / lag;
  if (state.settings.response == Response::Detect || velocity == Vec2{}) return velocity;

  const auto hit = firstHit(state, {ball, direction(velocity), length(velocity) * lag, slot});
  if (!hit || hit->target.kind != Target::Kind::Ball) return velocity;
  const Slot other = *state.find(hit->target.id);
  if (state.modes[other] == Mode::Fixed) return velocity;
  const double least = tuning::leastCatchUp * std::min(ball.radius, state.bodies[other].radius);
  // `separate` shares overlaps once a slice, so there it must not pass the centre of a ball in that time.
  const double arrival = state.bounces() ? std::max(tuning::catchUp * gripSpeed, least) : pushSpeed;
  return limited(velocity, std::max(hit->distance / lag, arrival));
}

}  // namespace

void Grips::grab(State& state, Slot slot) {
  grips_.push_back({state.ids[slot], state.positionOf(slot), state.positionOf(slot)});
  state.details[slot].held = true;
}

bool Grips::move(BallId id, Vec2 target) {
  return std::exchange(std::ranges::find(grips_, id, &Grip::id)->target, target) != target;
}

void Grips::release(State& state, Slot slot) {
  std::erase_if(grips_, [&](const Grip& grip) { return grip.id == state.ids[slot]; });
  state.details[slot].held = false;
}

Motor Grips::motorOf(const State& state, Slot slot, double smallestPushed) {
  Grip& grip = *std::ranges::find(grips_, state.ids[slot], &Grip::id);
  const double now = state.seconds();
  const bool moved = grip.target != grip.lastTarget;
  // It holds its course from one move of the grip to the next, or its speed would rise and fall like a saw.
  if (moved || partsOf(std::max(tuning::frame, 1.5 * grip.interval), now - grip.aimed) == 1) {
    const double interval = now - grip.moved;
    grip.interval = moved && interval < tuning::pushSeconds ? interval : 0;
    const double lag = std::max(tuning::gripLag, 2 * grip.interval), since = std::min(now - grip.aimed, lag);
    const double way = length(state.space().shortest(grip.target - grip.lastTarget));
    grip.speed += (way - grip.speed * since) / lag;
    grip.velocity = velocityTowards(state, slot, grip.target, grip.speed, lag);
    grip.lastTarget = grip.target;
    grip.aimed = now;
    if (moved) grip.moved = now;
  }

  const double topSpeed =
      std::min(tuning::pushSpeed * state.bodies[slot].radius, tuning::pushSpeedOfOthers * smallestPushed);
  const double acceleration =
      topSpeed / tuning::pushSeconds + tuning::pushWeights * length(state.accelerationOf(slot));
  if (smallestPushed == never) return {grip.velocity, acceleration};
  // Slow enough to stop at the grip.
  const double stoppable = std::sqrt(acceleration * length(grip.velocity) * tuning::gripLag);
  return {limited(grip.velocity, std::min(topSpeed, stoppable)), acceleration};
}

bool Grips::allowBat(const State& state, Encounter& encounter) {
  const Touch& touch = encounter.touch;
  const bool heldA = encounter.inverseMassA == 0;
  if (heldA && encounter.inverseMassB == 0) return false;  // against a wall, or another hand
  if (!heldA && (encounter.inverseMassB > 0 || state.isStatic(touch.other))) return true;

  const double now = state.seconds();
  const auto faded = [&](const Bat& bat) {
    return std::max(0.0, 1 - (now - bat.time) / tuning::squeezeSeconds);
  };
  std::erase_if(bats_, [&](const Bat& bat) { return faded(bat) == 0; });
  const Slot slot = heldA ? touch.other.index() : touch.ball;
  const BallId id = state.ids[slot];
  auto bat = std::ranges::find(bats_, id, &Bat::id);
  if (bat == bats_.end()) bat = bats_.insert(bat, {id, now});
  const int atOnce = now - bat->time < tuning::sameMoment ? bat->atOnce + 1 : 1;

  const Vec2 hand = heldA ? encounter.velocityA : encounter.velocityB;
  const double advance = dot(hand, heldA ? touch.normal : -touch.normal),
               gain = std::min(bat->gain * faded(*bat), encounter.approach());
  const double wild =
      2 * std::max(tuning::squeezeBats * advance, tuning::leastCatchUp * state.bodies[slot].radius);
  // A ball that is fast by itself, in a hot gas, may meet the hand as often as it likes.
  const bool caught =
      (bat->caught && now - bat->time < tuning::pushSeconds) ||
      (advance > 0 && (atOnce > tuning::pinnedBats || (gain >= wild && 4 * gain > encounter.approach())));
  *bat = {id, now, std::max(0.0, gain + 2 * advance), atOnce, caught};
  if (!caught) return true;
  encounter.restitution = 0;
  return encounter.approach() > tuning::squeezeBats * length(hand);
}

}  // namespace carom
