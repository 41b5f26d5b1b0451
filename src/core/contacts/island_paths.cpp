#include "core/contacts/island_paths.hpp"

#include <algorithm>

namespace carom {
namespace {

double shareDone(const State& state, const Island& island) {
  const double now = state.elapsed();
  if (now >= island.end - tuning::sameMoment && now > island.start) return 1;
  return std::clamp((now - island.start) / std::max(island.end - island.start, 1e-300), 0.0, 1.0);
}

Vec2 slipAt(const Member& member, double share) {
  return member.firstSlip * (1 - share) + member.lastSlip * share;
}

/// Along its path, only drag changes a ball's energy, and the slice books that. So whatever changes this, its
/// true energy less its path's, is the work of its contacts and its motor.
[[gnu::always_inline]] inline double offPathEnergy(const State& state, const Member& member, Vec2 slip) {
  const Body& body = state.bodies[member.slot];
  return member.mass *
         (dot(slip, velocityAfter(body, state.now) + slip / 2) +
          dot(body.acceleration - state.accelerationOf(member.slot), state.positionOf(member.slot)));
}

/// Books the tick up to now, and calls `visit(member, slip)` for each.
template <class Visit>
void book(State& state, Island& island, Visit visit) {
  const double share = shareDone(state, island), more = share - island.bookedShare;
  const bool booked = share == 1 && more == 0;
  double energy = booked ? island.bookedEnergy : 0;
  for (Member& member : island.balls()) {
    const Vec2 slip = slipAt(member, share);
    if (!booked) energy += offPathEnergy(state, member, slip);
    visit(member, slip);
  }
  Ledger& ledger = state.ledger;
  ledger.wallImpulse += island.exchange.wallImpulse * more;
  ledger.handImpulse += island.exchange.handImpulse * more;
  ledger.handWork += island.exchange.handWork * more;
  ledger.contactLoss += island.exchange.handWork * more - (energy - island.bookedEnergy);
  island.bookedShare = share;
  island.bookedEnergy = energy;
}

/// Returns whether it was outside.
bool wrap(State& state, Island& island, const Member& member) {
  const Vec2 before = state.positionOf(member.slot), shift = state.wrapAround(member.slot) - before;
  island.bookedEnergy +=
      member.mass * dot(island.frame.acceleration - state.accelerationOf(member.slot), shift);
  return shift != Vec2{};
}

}  // namespace

[[gnu::noinline]] void startPaths(State& state, Island& island, double seconds) {
  island.phase = Island::Phase::Running;
  island.start = state.elapsed();
  island.end = island.start + seconds;
  island.bookedShare = island.bookedEnergy = 0;
  for (const Member& member : island.balls())
    island.bookedEnergy += offPathEnergy(state, member, member.firstSlip);
}

[[gnu::noinline]] void refile(State& state, Island& island) {
  for (const Member& member : island.balls()) {
    if (state.space().wraps()) wrap(state, island, member);
    state.grid.place(member.slot, state.positionOf(member.slot));
  }
}

void publish(State& state, Island& island) {
  book(state, island, [&](const Member& member, Vec2 slip) { state.slips[member.slot] = slip; });
  if (!state.space().wraps()) return;
  for (const Member& member : island.balls()) {
    if (wrap(state, island, member)) state.pathChanged(member.slot);
  }
}

void stopPaths(State& state, Island& island) {
  const double seconds = std::max(state.elapsed() - island.start, 0.0);
  const Vec2 frameMove = moveAfter(island.frame, momentAfter(seconds, state.settings.drag));
  book(state, island, [&](Member& member, Vec2 slip) {
    state.addVelocity(member.slot, slip);
    state.slips[member.slot] = {};
    member.anchor += frameMove;
  });
  island.phase = Island::Phase::Stopped;
  refile(state, island);
}

}  // namespace carom
