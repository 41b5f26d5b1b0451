#include "core/modes/handover.hpp"

#include <algorithm>

#include "core/broadphase/cast.hpp"

namespace carom {
namespace {

// Strain is about the number of times that a ball has lost its whole relative speed within a slice. Few balls
// can afford a high limit, and so follow a long flurry exactly.
constexpr float calmStrainLimit = 48;
constexpr float busyStrainLimit = 2;
constexpr std::uint64_t calmWork = 1500;

/// Whether a ball that leaves a surface at `parting`, against `press`, would be back too soon to be seen.
bool hopIsNegligible(double parting, double press, double radius, double restitution) {
  const double seconds = 2 * parting / press;
  if (restitution == 1) return seconds < longestSlice / 64;
  return seconds < longestSlice && parting * seconds / 4 < 0.002 * radius;
}

/// How long a sliding ball can go straight: to the end of a wall, or a very short way round a curve.
double straightRun(const State& state, const Touch& touch, Vec2 velocity, Vec2 acceleration) {
  if (!touch.other.isBall() && !touch.other.isWall()) return never;
  const Circle ball = state.circleOf(touch.ball);
  const Vec2 tangent = perpendicular(touch.normal);
  const double speed = dot(velocity, tangent), pull = dot(acceleration, tangent);
  const double curve = ball.radius + (touch.other.isBall() ? state.bodies[touch.other.index()].radius
                                                           : state.walls[touch.other.index()].radius);
  double ahead = 0, behind = 0;
  if (touch.other.isWall()) {
    const Wall& wall = state.walls[touch.other.index()];
    const double from = dot(wall.from - ball.centre, tangent), to = dot(wall.to - ball.centre, tangent);
    const bool beside = std::abs(dot(wall.to - wall.from, touch.normal)) <= 1e-9 * std::abs(to - from);
    if (beside) {
      ahead = std::max({from, to, 0.0});
      behind = std::max({-from, -to, 0.0});
    }
  }
  constexpr double turn = 0.002;  // rad
  return std::min(timeToCover(ahead + turn * curve, speed, pull),
                  timeToCover(behind + turn * curve, -speed, -pull));
}

}  // namespace

void Handover::guideBoth(State& state, const Touch& touch, Reason reason) {
  // They go on together until the contact solver takes over, or a moving clump would run into them.
  const Body& a = state.bodies[touch.ball];
  Vec2 rate = rateAfter(a, state.now);
  if (state.isStatic(touch.other)) {
    rate -= touch.normal * dot(rate, touch.normal);
  } else {
    const Body& b = state.bodies[touch.other.index()];
    double shareB = a.inverseMass / (a.inverseMass + b.inverseMass);
    if (state.modes[touch.other.index()] != Mode::Exact) shareB = 1;
    if (state.modes[touch.ball] != Mode::Exact) shareB = 0;
    rate += (rateAfter(b, state.now) - rate) * shareB;
  }
  const auto guide = [&](Slot slot) {
    const bool flying = state.modes[slot] == Mode::Exact;
    state.guide(slot, reason);
    if (flying) coast(state, slot, rate);
  };
  guide(touch.ball);
  if (touch.other.isBall()) guide(touch.other.index());
}

/// Gives a newly guided ball a straight path for the rest of the slice, as far as nothing still is in the
/// way.
void Handover::coast(State& state, Slot slot, Vec2 rate) {
  Body& body = state.bodies[slot];
  const double left = state.slice.end - state.now.glide;
  double distance = std::min(length(rate) * left, leash * body.radius);
  if (distance < 1e-3 * body.radius) return;
  const unsigned still = state.bounces() ? bitOf(Mode::Fixed) | bitOf(Mode::Asleep) : 0;
  if (const auto hit =
          firstHit(state, {{body.position, body.radius}, direction(rate), distance, slot, still})) {
    distance = hit->distance;
  }
  // Height is paid for with speed.
  Vec2& velocity = state.details[slot].guidedVelocity;
  const double price = -2 * dot(state.accelerationOf(slot), direction(rate)) * distance;
  if (price > lengthSquared(velocity)) return;
  if (price > 0) velocity = velocity * std::sqrt(1 - price / lengthSquared(velocity));

  kick(body, direction(rate) * (distance / left), {state.now.glide});
  state.grid.allowDrift(distance / body.radius);
  coasting_.push_back(slot);
  state.work += 2;
}

void Handover::prepare(State& state, const Encounter& encounter, double impulse) {
  const auto free = [&](Slot slot, double inverseMass) {
    if (inverseMass == 0) return;
    state.wake(slot);
    const Details& ball = state.details[slot];
    if (state.modes[slot] == Mode::Exact) {
      if (ball.sliding) state.fly(slot);
      return;
    }
    const bool lone = !ball.loaded && ball.reason == Reason::Resting;
    const bool violent = impulse * inverseMass * longestSlice > state.bodies[slot].radius;
    if (lone || (violent && state.nextEvents[slot].collapseScore < calmStrainLimit)) state.fly(slot);
  };
  free(encounter.touch.ball, encounter.inverseMassA);
  if (encounter.touch.other.isBall()) free(encounter.touch.other.index(), encounter.inverseMassB);
}

[[gnu::noinline]] bool Handover::addStrain(State& state, const Encounter& before, Slot slot,
                                           double since) const {
  NextEvent& agenda = state.nextEvents[slot];
  const double approach = std::max(before.approach(), 0.0);
  const double flight = approach * since / state.bodies[slot].radius;
  const double shareA = before.inverseMassA / (before.inverseMassA + before.inverseMassB);
  const double share = slot == before.touch.ball ? shareA : 1 - shareA;
  // Elastic impacts cannot collapse, but they can jam. A light ball that rattles between heavy things is
  // not jammed, and an event that did nothing must not come back for ever.
  double weight = (1 - before.restitution) * share;
  if (flight < jammedFlight) weight += std::min(share, 1 - share) / 16;
  if (approach == 0) weight += 0.25;
  agenda.collapseScore = static_cast<float>(agenda.collapseScore / (1 + since / (4 * longestSlice)) + weight);
  const bool busy = state.work - workAtStart_ > calmWork + state.count(Mode::Exact) / 2;
  return agenda.collapseScore > (busy && before.restitution < 1 ? busyStrainLimit : calmStrainLimit);
}

void Handover::settle(State& state, const Touch& touch, double restitution) {
  const Slot slot = touch.ball;
  const bool withBall = touch.other.isBall();
  const bool flyingA = state.modes[slot] == Mode::Exact;
  const bool flyingB = withBall && state.modes[touch.other.index()] == Mode::Exact;
  if (!flyingA && !flyingB) return;
  Body& body = state.bodies[slot];
  const Path other = withBall ? state.bodies[touch.other.index()] : Path{};
  const double press = dot(body.acceleration - other.acceleration, touch.normal);
  if (press <= 0 && flyingA && flyingB) return;

  const bool fixed = state.isStatic(touch.other);
  const Vec2 velocity = velocityAfter(body, state.now), otherVelocity = velocityAfter(other, state.now);
  const double parting = dot(otherVelocity - velocity, touch.normal);
  // A guided ball keeps to its path whatever hits it, so the impact may not have cleared the way.
  if (!fixed && !(flyingA && flyingB)) {
    const Slot flyer = flyingA ? slot : touch.other.index();
    const bool creeps = restitution < 1 && length(state.velocityOf(flyer)) < state.pileSpeedOf(flyer);
    if (creeps || -parting > negligibleApproach(velocity, otherVelocity, body.radius))
      return guideBoth(state, touch, Reason::Touched);
  }

  const double radius =
      withBall ? std::min(body.radius, state.bodies[touch.other.index()].radius) : body.radius;
  if (press <= 1e-12 * radius || !hopIsNegligible(parting, press, radius, restitution)) return;
  if (!fixed || state.details[slot].sliding) {
    // What rounding leaves of a force that a surface already bears is no second force.
    if (press > 1e-12 * length(state.accelerationOf(slot))) guideBoth(state, touch, Reason::Resting);
    return;
  }

  const Vec2 along = velocity + touch.normal * parting;
  const Vec2 pull = body.acceleration - touch.normal * press;
  const double sunk = -touch.gap < touchingGap(body.position, body.radius) ? std::min(touch.gap, 0.0) : 0;
  static_cast<Path&>(body) =
      pathThrough(state.positionOf(slot) + touch.normal * sunk, along, pull, state.now);
  state.details[slot].slideEnd = state.now.glide + straightRun(state, touch, along, pull);
  state.ledger.wallLoss += parting * parting / (2 * body.inverseMass);
  state.details[slot].sliding = true;
  state.pathChanged(slot);
  sliding_.push_back(slot);
  if (length(pull) < 1e-6 * press && length(along) < state.restSpeedOf(slot)) {
    state.guide(slot, Reason::Resting);
    state.details[slot].loaded = false;
  }
}

void Handover::endSlice(State& state) {
  for (const Slot slot : sliding_) {
    if (state.details[slot].sliding) state.fly(slot);
  }
  sliding_.clear();
  for (const Slot slot : coasting_) {
    if (state.modes[slot] == Mode::Contact) state.endPath(slot);
  }
  coasting_.clear();
}

}  // namespace carom
