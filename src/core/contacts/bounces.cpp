// Real impacts within an island. The substeps would absorb them, so they get their rebound first.
#include <algorithm>
#include <bit>

#include "core/contacts/tick.hpp"

namespace carom {

/// m/s: anything slower would hop too little to be seen, with a force on it or without.
double Tick::leastImpactSpeed() const {
  const auto size = static_cast<double>(island_.size());
  // Freeing a whole elastic pile for a tremor would only start a flurry of impacts too small to see.
  const double least = island_.elastic ? std::min(tuning::leastElasticHop * size * size, tuning::leastHop)
                                       : std::max(tuning::leastHop, 2 * island_.slop());
  const double unpressed = island_.elastic ? tuning::leastElasticHop : least;
  return std::max(std::sqrt(2 * strongest_ * least * smallest_), unpressed * smallest_ / tuning::frame);
}

/// One pair at a time, round after round.
[[gnu::noinline]] void Tick::bounce(Grips& grips) {
  const SolverBodies& bodies = space_.bodies;
  const double leastSpeed = leastImpactSpeed();
  std::vector<std::uint8_t>& lastRounds = space_.flags;  // by seat: the last in which it is to be looked at
  lastRounds.assign(island_.seats(), 0);
  bool closing = false;
  for (std::uint8_t round = 0; round < tuning::bounceRounds; ++round) {
    nextRound_ = round + 1;
    const std::uint64_t before = state_.collisions;
    for (const ContactBatch& batch : island_.batches) {
      // After the first round, only a ball that has just bounced can set a pair closing.
      const auto fresh = [&](Seat seat) { return lastRounds[seat] >= round; };
      if (std::ranges::none_of(batch.a, fresh) && std::ranges::none_of(batch.b, fresh)) continue;
      unsigned mask =
          strikingLanes(batch, bodies, static_cast<float>(seconds_), static_cast<float>(leastSpeed));
      for (; mask != 0; mask &= mask - 1) {
        const auto lane = static_cast<std::size_t>(std::countr_zero(mask));
        const Member &a = island_.members[batch.a[lane]], &b = island_.members[batch.b[lane]];
        closing |= strike(grips, touchBetween(state_, a.slot, b.slot), a.radius);
      }
    }
    for (const Support& support : island_.supports) {
      const Member& member = island_.members[support.seat];
      const double approach =
          dot(island_.frame.velocity + widen(bodies.velocities[support.seat]), support.normal);
      if (approach > explainedImpulses * support.impulse + leastSpeed && approach * seconds_ > support.gap)
        closing |= strike(grips, {support, member.slot, support.other}, member.radius);
    }
    state_.work += island_.batches.size() / 16 + (state_.collisions - before) / 2;
    if (state_.collisions == before) break;
    bounced_ = true;
    if (island_.elastic) break;
  }
  if (!closing) island_.jamSpeed = 0;
}

/// Bounces a pair that is all but touching. For one further apart, it ends the tick in time to do so. Returns
/// whether they were on course to meet.
bool Tick::strike(Grips& grips, const Touch& touch, double radius) {
  Encounter encounter = encounterAt(state_, touch);
  const Vec2 velocity = encounter.velocityA - encounter.velocityB;
  if (touch.curvature > 0) {
    const double reach = 1 / touch.curvature;
    if (timeToTouch(touch.normal * -(touch.gap + reach), velocity, reach) > seconds_) return false;  // a miss
  }
  if (encounter.restitution == 0 || encounter.approach() <= 0) return true;
  if (encounter.approach() < island_.jamSpeed && touch.gap < island_.slop() * radius) return true;
  const double halo = island_.halo() * radius;
  if (touch.gap > 2 * halo) {
    shortenTo((touch.gap - halo) / encounter.approach());
    return true;
  }
  if (!grips.allow(state_, encounter)) return true;

  const double impulse = encounter.impulse();
  applyImpulse(state_, encounter, impulse);
  recordImpact(state_, encounter, impulse, encounter.parting());
  for (const Slot slot : {touch.ball, state_.isStatic(touch.other) ? touch.ball : touch.other.index()}) {
    const Seat seat = space_.pairs.seatOf(slot);
    space_.bodies.velocities[seat] = narrow(state_.velocityOf(slot) - island_.frame.velocity);
    space_.flags[seat] = nextRound_;
  }
  return true;
}

}  // namespace carom
