#include "core/contacts/review.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/contacts/fast/kernel.hpp"

namespace carom {
namespace {

Seat firstOfPart(std::vector<Seat>& parts, Seat seat) {
  while (parts[seat] != seat) seat = parts[seat] = parts[parts[seat]];
  return seat;
}

/// What holds a ball in lasting contact, in steps: a ball needs two to stay. So one that only presses on one
/// flat surface flies again, and the impact solver lets it slide.
constexpr std::uint8_t bound = 2;

}  // namespace

[[gnu::noinline]] void review(const State& state, Island& island, const SolverBodies& bodies,
                              std::vector<std::uint8_t>& flags) {
  std::vector<Seat>& parts = island.parts;
  parts.resize(island.seats());
  std::iota(parts.begin(), parts.end(), 0);
  flags.assign(island.seats(), 0);

  // Inelastic neighbours would soon collapse again. Elastic ones must fly to keep their energy.
  const auto near = static_cast<float>(island.elastic ? 0 : island.halo());
  double deepest = 0, depths = 0, overlaps = 0;
  bool loaded = false;
  for (const ContactBatch& batch : island.batches) {
    const ContactBatch::Floats gaps = gapsOf(batch, bodies);
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      if (batch.a[lane] == 0 || (gaps[lane] >= near && batch.impulse[lane] == 0)) continue;
      deepest = std::max<double>(deepest, -gaps[lane]);
      depths += std::max(-gaps[lane], 0.F);
      overlaps += gaps[lane] < 0;
      loaded |= batch.impulse[lane] > 0;
      flags[batch.a[lane]] = flags[batch.b[lane]] = bound;
      const Seat a = firstOfPart(parts, batch.a[lane]), b = firstOfPart(parts, batch.b[lane]);
      parts[std::max(a, b)] = std::min(a, b);
    }
  }

  Freedom freedom;
  for (const Support& support : island.supports) {
    const double depth = -support.gap / island.members[support.seat].radius;
    deepest = std::max(deepest, depth);
    if (support.impulse == 0 && depth < -island.slop()) continue;
    freedom.restrict(support.normal);
    loaded |= support.impulse > 0;
    const bool binds = depth > island.slop() || (support.impulse > 0 && support.curvature > 0);
    flags[support.seat] = std::min<int>(flags[support.seat] + (binds ? bound : support.impulse > 0), bound);
  }

  bool held = false, accelerates = false;
  for (Seat seat = 1; seat < island.seats(); ++seat) {
    const Slot slot = island.members[seat].slot;
    parts[seat] = firstOfPart(parts, seat);
    if (state.details[slot].held) flags[seat] = bound;
    held |= state.details[slot].held;
    accelerates |= state.accelerationOf(slot) != Vec2{};
  }
  for (Seat seat = 1; seat < island.seats(); ++seat) {
    if (flags[seat] < bound) parts[seat] = 0;
  }

  island.overlap = std::max(deepest, tuning::worstOverMean * depths / std::max(overlaps, 1.0));
  const bool keepsItsSize = island.overlap <= tuning::crushedGive * tuning::coarsestTolerance;
  if (island.reason != Reason::Crowded || keepsItsSize) {
    if (held) {
      island.reason = Reason::Held;
    } else if (loaded && accelerates) {
      island.reason = Reason::Resting;
    } else if (island.reason == Reason::Held || island.reason == Reason::Crowded) {
      island.reason = Reason::Touched;
    }
  }
  const bool recovering =
      island.isCrushed() && depths < std::exchange(island.depths, depths) - island.slop() / 100;
  // With no friction, what can slide as a whole goes on sliding, however slowly.
  const double least =
      island.members[1].radius * (tuning::stillSpeed + tuning::dragStop * state.settings.drag);
  const Vec2 drift = freedom.of(island.frame.velocity + island.frame.acceleration * tuning::secondsToSleep);
  island.mayRest =
      !held && length(drift) < least && (keepsItsSize || island.reason == Reason::Crowded) && !recovering;
}

bool hasComeToRest(const State& state, Island& island) {
  const bool counting = island.restTime > 0;
  island.restTime += island.end - island.start;
  if (counting && island.parts.empty()) return false;

  const Space space = state.space();
  const auto isStill = [&](const Member& member) {
    const double pull = length(state.accelerationOf(member.slot));
    const double speed = std::min(std::sqrt(pull * member.radius), pull * tuning::secondsToSleep / 2);
    const double limit =
        (tuning::stillShare * speed + tuning::stillSpeed * member.radius) * tuning::secondsToSleep;
    return lengthSquared(space.shortest(state.positionOf(member.slot) - member.restPlace)) <= limit * limit;
  };
  if (counting && island.mayRest && std::ranges::all_of(island.balls(), isStill)) {
    // A ball that starts to topple is slow too, but gains speed.
    double unrest = 0;
    for (const Member& member : island.balls())
      unrest += sizeOf(state.velocityOf(member.slot)) / member.radius;
    if (island.restTime < tuning::secondsToSleep / 2) island.unrest = unrest;
    if (island.restTime < tuning::secondsToSleep) return false;
    if (unrest <= 2 * island.unrest + skin * static_cast<double>(island.size())) return true;
  }
  for (Member& member : island.balls()) member.restPlace = state.positionOf(member.slot);
  island.restTime = tuning::sameMoment;
  return false;
}

}  // namespace carom
