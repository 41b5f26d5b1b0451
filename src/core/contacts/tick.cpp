#include "core/contacts/tick.hpp"

#include <algorithm>
#include <cmath>

#include "core/broadphase/cast.hpp"
#include "core/contacts/island_paths.hpp"
#include "core/model/ledger.hpp"

namespace carom {

bool Tick::run(Grips& grips, double seconds) {
  left_ = seconds_ = seconds;
  readMembers();
  steer(grips);
  survey();
  shortenTo(std::min({island_.nextLength, longestFlight(state_.settings.drag), 1 / fastest_}));
  space_.pairs.update(state_, island_, seconds_, length(meanAcceleration_));
  chooseFrameAcceleration();
  load();

  if (bouncy_) {
    // A bounce is foreseen from velocities alone, so forces must not close a gap much within the tick.
    shortenTo(std::sqrt(island_.halo() * smallest_ / strongest_));
    bounce(grips);
    if (bounced_ && island_.elastic) return false;
  }

  const double substep = chooseSubstep();
  shortenTo(tuning::mostSubsteps * substep);
  const double substeps = partsOf(seconds_, substep);
  solve(seconds_ / substeps, static_cast<int>(substeps));
  island_.parts.clear();
  if (!island_.isLarge() || island_.reason == Reason::Crowded ||
      ++island_.unreviewedTicks >= tuning::ticksBetweenReviews) {
    pushOverlapsApart();
    review(state_, island_, space_.bodies, space_.flags);
    island_.unreviewedTicks = 0;
  }
  storePaths();
  return true;
}

/// Ticks share out what is left of the frame, so that the last ends with it.
void Tick::shortenTo(double seconds) {
  if (seconds < seconds_) seconds_ = left_ / partsOf(left_, seconds);
}

/// An edit may have changed a member's size or mass, or taken hold of it.
[[gnu::noinline]] void Tick::readMembers() {
  space_.drives.clear();
  for (Seat seat = 1; seat < island_.seats(); ++seat) {
    Member& member = island_.members[seat];
    const Details& details = state_.details[member.slot];
    const auto radius = static_cast<float>(state_.bodies[member.slot].radius);
    member.stale |= member.mass != details.mass || member.radius != radius;
    member.mass = details.mass;
    member.radius = radius;
    smallest_ = std::min<double>(smallest_, radius);
    if (details.held) space_.drives.push_back({seat});
  }
}

/// A held ball that is alone takes its new velocity at once, so it keeps up with any pointer.
void Tick::steer(Grips& grips) {
  for (TickSpace::Drive& drive : space_.drives) {
    const Member& member = island_.members[drive.seat];
    drive.motor = grips.motorOf(state_, member.slot, island_.size() > 1 ? smallest_ : never);
    if (island_.size() > 1) continue;
    const Vec2 velocity = state_.velocityOf(member.slot), change = drive.motor.velocity - velocity;
    state_.ledger.handWork += kineticGain(state_, member.slot, velocity, drive.motor.velocity);
    state_.ledger.handImpulse += change * member.mass;
    state_.addVelocity(member.slot, change);
  }
}

/// The frame moves with the centre of mass.
[[gnu::noinline]] void Tick::survey() {
  // Sums are taken from the first member, so that members which move alike leave exactly nothing over.
  const Slot first = island_.members[1].slot;
  const Vec2 velocity = state_.velocityOf(first), acceleration = state_.accelerationOf(first);
  Vec2 momentum, force;
  island_.elastic = true;
  for (const Member& member : island_.balls()) {
    mass_ += member.mass;
    momentum += (velocityAfter(state_.bodies[member.slot], state_.now) - velocity) * member.mass;
    force += (state_.accelerationOf(member.slot) - acceleration) * member.mass;
    island_.elastic &= state_.restitutionOf(member.slot) == 1;
    bouncy_ |= state_.restitutionOf(member.slot) > 0;
  }
  island_.elastic &= space_.drives.empty() && island_.reason != Reason::Crowded;
  island_.chooseTolerance();
  island_.frame = {{}, velocity + momentum / mass_};
  meanAcceleration_ = acceleration + force / mass_;
  double squared = 0, topSquared = 0;
  for (const Member& member : island_.balls()) {
    const Body& body = state_.bodies[member.slot];
    const double speed = lengthSquared(velocityAfter(body, state_.now) - island_.frame.velocity);
    topSquared = std::max(topSquared, speed);
    if (speed > squared * body.radius * body.radius) squared = speed / (body.radius * body.radius);
  }
  fastest_ = std::sqrt(squared);
  topSpeed_ = std::sqrt(topSquared);
}

/// The frame falls with the island in each direction that nothing holds it in.
void Tick::chooseFrameAcceleration() {
  Freedom freedom;
  for (const Support& support : island_.supports) {
    if (support.impulse > 0 || support.gap < island_.slop() * island_.members[support.seat].radius)
      freedom.restrict(support.normal);
  }
  if (space_.drives.empty()) island_.frame.acceleration = freedom.of(meanAcceleration_);
}

[[gnu::noinline]] void Tick::load() {
  SolverBodies& bodies = space_.bodies;
  for (std::vector<Float2>* bySeat : {&bodies.velocities, &bodies.moves, &bodies.unpushed, &bodies.pulls,
                                      &bodies.weights, &bodies.leashes}) {
    makeRoom(*bySeat, island_.seats() + 1);
    bySeat->resize((island_.seats() + 1) / 2 * 2);
    bySeat->front() = bySeat->back() = {};
  }
  const auto twice = [](double value) { return narrow({value, value}); };
  const double perMass = 1 / mass_;
  double squared = 0;
  for (Seat seat = 1; seat < island_.seats(); ++seat) {
    const Member& member = island_.members[seat];
    const Body& body = state_.bodies[member.slot];
    const Vec2 acceleration = state_.accelerationOf(member.slot) - island_.frame.acceleration;
    squared = std::max(squared, lengthSquared(acceleration));
    bodies.velocities[seat] = narrow(velocityAfter(body, state_.now) - island_.frame.velocity);
    bodies.moves[seat] = narrow(positionAfter(body, state_.now) - member.anchor);
    bodies.pulls[seat] = narrow(acceleration);
    bodies.weights[seat] = twice(member.mass * perMass);
    bodies.leashes[seat] = twice(1 / island_.leashOf(member));
  }
  strongest_ = std::sqrt(squared);
  for (const TickSpace::Drive& drive : space_.drives) {
    if (island_.size() > 1) strongest_ = std::max(strongest_, drive.motor.acceleration);
  }
  space_.firstMoves = bodies.moves;
}

/// So short that no speed, force or load moves a contact by more than the tolerance in it.
double Tick::chooseSubstep() {
  const double tolerance = island_.tolerance;
  const double forForce = island_.batches.empty() && island_.supports.empty()
                              ? never
                              : std::sqrt(tolerance * smallest_ / strongest_);
  const double substep = std::min({tuning::frame / tuning::fewestSubsteps, island_.nextSubstep, forForce});
  const bool calm = !bounced_ && 2 * topSpeed_ * substep < tolerance * smallest_;  // then no pair can matter
  double pace = calm ? 0 : fastestContact(island_.batches, space_.bodies, static_cast<float>(seconds_));
  for (const Support& support : island_.supports) {
    const double radius = island_.members[support.seat].radius, halo = island_.halo() * radius;
    const Vec2 velocity = island_.frame.velocity + widen(space_.bodies.velocities[support.seat]);
    const double approach = dot(velocity, support.normal);
    const double pull = dot(island_.frame.acceleration, support.normal);
    if (support.gap > halo + radius) {
      shortenTo(timeToCover(support.gap - radius, approach, pull));  // no need for short substeps until then
    } else if (support.impulse > 0 || timeToCover(std::max(support.gap, 0.0), approach, pull) < seconds_) {
      pace = std::max(pace, (support.curvature > 0 ? length(velocity) : approach) / radius);
    }
  }
  // In a large island a fast ball has neighbours to share its blow, and the substeps stop if it does not.
  return std::min(substep, (island_.isLarge() ? 2 : 1) * tolerance / pace);
}

/// For a ball that has been thrown out of range, and so may reach a support that is not listed.
Vec2 Tick::keptClear(const Member& member, Vec2 move) const {
  const auto hit = firstHit(state_, {state_.circleOf(member.slot), direction(move), length(move), member.slot,
                                     obstaclesIn(state_)});
  return hit ? direction(move) * hit->distance : move;
}

[[gnu::noinline]] void Tick::storePaths() {
  const SolverBodies& bodies = space_.bodies;
  const Path frame = island_.frame;
  const Moment end = momentAfter(seconds_, state_.settings.drag);
  const double perGlide = 1 / end.glide;
  const Vec2 frameMove = moveAfter(frame, end);

  // Momentum changes only by forces, walls and the hand, so what the floats' rounding adds is taken out.
  Vec2 excess = (meanAcceleration_ - frame.acceleration) * (-seconds_ * mass_) -
                island_.exchange.wallImpulse - island_.exchange.handImpulse;
  DoubleLanes low(never), high(-never), fastest(0.0);  // squared: in radii a second, and in m/s
  for (Seat seat = 1; seat < island_.seats(); ++seat) {
    Member& member = island_.members[seat];
    const Body& body = state_.bodies[member.slot];
    const Vec2 position = positionAfter(body, state_.now);
    Vec2 move = widen(bodies.moves[seat]) - widen(space_.firstMoves[seat]);
    if (lengthSquared(widen(bodies.moves[seat]) * bodies.leashes[seat].x) > Island::range * Island::range)
      move = keptClear(member, move + frameMove) - frameMove;
    const Vec2 within = move * perGlide, velocity = frame.velocity + within;
    member.firstSlip = velocityAfter(body, state_.now) - velocity;
    member.lastSlip = widen(bodies.velocities[seat]) - within * end.fade;
    excess += (member.lastSlip - member.firstSlip) * member.mass;
    state_.setPath(member.slot, {position, velocity, frame.acceleration});

    const DoubleLanes from(position.x, position.y),
        to = from + DoubleLanes(move.x + frameMove.x, move.y + frameMove.y);
    low = smaller(low, smaller(from, to) - body.radius);
    high = larger(high, larger(from, to) + body.radius);
    fastest = larger(fastest, DoubleLanes(1 / (body.radius * body.radius), 1) * lengthSquared(velocity));
  }
  const Vec2 rounding = excess / mass_;
  for (Member& member : island_.balls()) member.lastSlip -= rounding;

  const double fall = length(frame.acceleration);
  const auto [pace, speed] = vectorOf(xsimd::sqrt(fastest));
  island_.box = grown({vectorOf(low), vectorOf(high)}, fall * end.fall);
  island_.pace = pace + fall * seconds_ / smallest_;
  island_.speed = speed + fall * seconds_;
  startPaths(state_, island_, seconds_);
}

}  // namespace carom
