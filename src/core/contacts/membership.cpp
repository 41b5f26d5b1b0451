// How islands begin, grow, part, sleep and end.
#include <algorithm>
#include <utility>

#include "core/contacts/contact_solver.hpp"
#include "core/contacts/island_paths.hpp"
#include "core/modes/transition.hpp"

namespace carom {
namespace {

using Phase = Island::Phase;

}  // namespace

void ContactSolver::forgetPairs(Island& island) {
  for (Member& member : island.balls()) member.stale = true;
  space_.pairs.dropStalePairs(island);
  island.batches.clear();
}

IslandId ContactSolver::create(const State& state, Reason reason) {
  if (unused_.empty()) {
    unused_.push_back(static_cast<IslandId>(islands_.size()));
    islands_.emplace_back();
  }
  const IslandId id = unused_.back();
  unused_.pop_back();
  islands_[id].phase = Phase::Stopped;
  islands_[id].reason = reason;
  islands_[id].due = state.elapsed();
  return id;
}

/// Its lists keep their memory, for the next island.
void ContactSolver::retire(IslandId id) {
  Island& island = islands_[id];
  island = {.members = std::move(island.members),
            .batches = std::move(island.batches),
            .supports = std::move(island.supports),
            .warmStarts = std::move(island.warmStarts),
            .parts = std::move(island.parts)};
  island.members.resize(1);
  island.batches.clear();
  island.supports.clear();
  island.warmStarts.clear();
  island.parts.clear();
  unused_.push_back(id);
}

void ContactSolver::stop(State& state, IslandId id) {
  Island& island = islands_[id];
  if (island.phase == Phase::Stopped || island.phase == Phase::Unused) return;
  if (island.phase == Phase::Running) {
    stopPaths(state, island);
    // What is left of the tick was solved in vain, so the next is not planned as long.
    const double run = state.elapsed() - island.start;
    if (island.bookedShare < 1) {
      island.nextLength = std::max({run, (island.end - island.start) / 2, island.substep});
    } else {
      island.lengthenTicks();
      split(state, id);
    }
  } else {
    island.phase = Phase::Stopped;
    for (const Member& member : island.balls()) Transition::toContact(state, member.slot, id);
  }
  islands_[id].restTime = 0;
  schedule(id, state.elapsed());
}

void ContactSolver::stopIslandOf(State& state, Slot slot) {
  if (state.modes.islandOf(slot) != noIsland) stop(state, state.modes.islandOf(slot));
}

void ContactSolver::stopIslandsIn(State& state, const Box& box) {
  for (IslandId id = 0; id < islands_.size(); ++id) {
    const Island& island = islands_[id];
    const double margin = island.halo() * island.members.back().radius;
    const Box near = grown(island.box, margin);
    state.space().forEachImage(near, never, [&](Vec2 shift) {
      if (intersects({near.min + shift, near.max + shift}, box)) stop(state, id);
    });
  }
}

void ContactSolver::forgetAllPairs() {
  for (Island& island : islands_) forgetPairs(island);
}

void ContactSolver::enrol(State& state, IslandId id, Slot slot) {
  Island& island = islands_[id];
  Transition::toContact(state, slot, id);
  if (state.space().wraps()) state.wrapAround(slot);
  state.grid.place(slot, state.positionOf(slot));
  makeRoom(island.members, island.members.size() + 1);
  island.members.push_back({.slot = slot, .radius = static_cast<float>(state.bodies[slot].radius)});
  island.box =
      island.size() == 1 ? boxOf(state.circleOf(slot)) : merged(island.box, boxOf(state.circleOf(slot)));
  island.restTime = 0;
}

/// Brings a ball into a stopped island, with all of its own island if it has one.
void ContactSolver::absorb(State& state, IslandId id, Slot slot) {
  stopIslandOf(state, slot);
  const IslandId otherId = state.modes.islandOf(slot);
  if (otherId == id) return;
  if (otherId == noIsland) return enrol(state, id, slot);

  Island &island = islands_[id], &other = islands_[otherId];
  forgetPairs(other);
  island.warmStarts.insert(island.warmStarts.end(), other.warmStarts.begin(), other.warmStarts.end());
  if (island.substep == 0) island.substep = other.substep;
  island.jamSpeed = std::max(island.jamSpeed, other.jamSpeed);
  if (other.reason == Reason::Crowded) island.reason = Reason::Crowded;
  for (const Member& member : other.balls()) {
    if (state.modes.islandOf(member.slot) == otherId) enrol(state, id, member.slot);
  }
  retire(otherId);
}

void ContactSolver::join(State& state, const Touch& touch, Reason reason) {
  Slot a = touch.ball, b = state.isStatic(touch.other) ? a : touch.other.index();
  stopIslandOf(state, a);
  stopIslandOf(state, b);
  const auto sizeOf = [&](Slot slot) { return state.modes.isFree(slot) ? 0 : islandOf(state, slot).size(); };
  if (std::pair(sizeOf(a), b) < std::pair(sizeOf(b), a)) std::swap(a, b);

  const IslandId id = state.modes.isFree(a) ? create(state, reason) : state.modes.islandOf(a);
  absorb(state, id, a);
  absorb(state, id, b);
  Island& island = islands_[id];
  if (reason == Reason::Crowded) island.reason = reason;
  schedule(id, state.elapsed());
}

void ContactSolver::collapse(State& state, const Encounter& last) {
  join(state, last.touch, Reason::Collapse);
  // Elastic balls would only be set free by their next bounce, to jam again.
  double& jamSpeed = islands_[state.modes.islandOf(last.touch.ball)].jamSpeed;
  if (last.restitution == 1) jamSpeed = std::max(jamSpeed, 2 * last.approach());
}

/// Takes in every ball within the halo of a member, and of those in turn. So nothing can meet the island
/// until it has crossed the halo, and a rain of balls costs a few ticks rather than one each.
void ContactSolver::absorbNeighbours(State& state, IslandId id) {
  const double halo = islands_[id].halo();
  const auto search = [&](Slot slot) {
    touches_.clear();
    findBallTouches(state, slot, Grid::hasty, touches_, halo * state.bodies[slot].radius);
    ++state.work;
    for (const Touch& touch : touches_) {
      const Slot other = touch.other.index();
      const bool inside = state.modes.islandOf(slot) == id;
      if (inside == (state.modes.islandOf(other) == id) || state.modes[other] == Mode::Fixed) continue;
      if (touch.gap < halo * smallerRadius(state, touch)) newcomers_.push_back(inside ? other : slot);
    }
  };

  float largest = 0;
  for (const Member& member : islands_[id].balls()) largest = std::max(largest, member.radius);
  Seat searched = 1;
  newcomers_.clear();
  if (listOutsiders(state, id, state.elapsed(), halo * largest)) {
    for (const Slot slot : outsiders_) search(slot);
    searched = islands_[id].seats();
  }
  for (bool firstRound = true; firstRound || searched < islands_[id].seats(); firstRound = false) {
    for (; searched < islands_[id].seats(); ++searched) {
      const Slot slot = islands_[id].members[searched].slot;
      if (state.modes.islandOf(slot) == id) search(slot);
    }
    std::ranges::sort(newcomers_);
    for (const Slot slot : newcomers_) absorb(state, id, slot);
    newcomers_.clear();
  }
}

/// Carries out the review: frees the balls that can fly, and gives each part but the largest an island.
void ContactSolver::split(State& state, IslandId id) {
  const auto seats = static_cast<Seat>(islands_[id].parts.size());
  if (seats == 0) return;
  byPart_.assign(seats, 0);
  for (const Seat part : islands_[id].parts) byPart_[part] += part != 0;
  const auto largest = static_cast<Seat>(std::ranges::max_element(byPart_) - byPart_.begin());
  const bool whole = byPart_[largest] == seats - 1;

  for (Seat seat = 1; !whole && seat < seats; ++seat) {
    const Seat part = islands_[id].parts[seat];
    const Slot slot = islands_[id].members[seat].slot;
    if (part == 0) Transition::toExact(state, slot);
    if (part == 0 || part == largest) continue;
    if (part == seat) byPart_[part] = create(state, islands_[id].reason);
    Island& other = islands_[byPart_[part]];
    other.substep = islands_[id].substep;
    other.nextSubstep = islands_[id].nextSubstep;
    enrol(state, byPart_[part], slot);
    islands_[id].members[seat].stale = true;
  }
  if (!whole) {
    Island& island = islands_[id];
    space_.pairs.dropStalePairs(island);
    for (const WarmStart& warmStart : island.warmStarts) {
      const IslandId home = state.modes.islandOf(warmStart.ball);
      if (home != id && home != noIsland) islands_[home].warmStarts.push_back(warmStart);
    }
    for (Seat seat = 1; seat < seats; ++seat) {
      if (island.parts[seat] == seat && seat != largest) schedule(byPart_[seat], state.elapsed());
    }
  }
  islands_[id].parts.clear();
}

void ContactSolver::dissolve(State& state, IslandId id) {
  for (const Member& member : islands_[id].balls()) Transition::toExact(state, member.slot);
  retire(id);
}

void ContactSolver::sleep(State& state, IslandId id) {
  for (const Member& member : islands_[id].balls()) Transition::toAsleep(state, member.slot);
  islands_[id].phase = Phase::Asleep;
}

void ContactSolver::renumber(const State& state, const std::function<Partner(Partner)>& renumbered) {
  const auto slotFor = [&](Slot slot) { return renumbered(Partner::ball(slot)).ballOr(UINT32_MAX); };
  for (IslandId id = 0; id < islands_.size(); ++id) {
    Island& island = islands_[id];
    if (island.phase == Phase::Stopped) space_.pairs.prune(state, island, id);
    for (Member& member : island.balls()) member.slot = slotFor(member.slot);
    for (Support& support : island.supports) support.other = renumbered(support.other);
    for (WarmStart& warmStart : island.warmStarts)
      warmStart = {slotFor(warmStart.ball), renumbered(warmStart.other), warmStart.force};
    std::erase_if(island.warmStarts, [](const WarmStart& warmStart) { return warmStart.ball == UINT32_MAX; });
  }
}

}  // namespace carom
