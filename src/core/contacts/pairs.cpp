#include "core/contacts/pairs.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

#include "core/broadphase/nearby.hpp"

namespace carom {
namespace {

// Pairs of one colour share no ball, so they can share a batch. Those left without get a batch each.
constexpr std::uint8_t uncoloured = 32;
// Balls of its own size. Only a heap of overlapping balls has more, and it parts just as well with these.
constexpr float mostNeighbours = 32;
constexpr std::uint32_t endOfChain = UINT32_MAX;

void setLane(ContactBatch& to, std::size_t lane, const ContactBatch& from, std::size_t fromLane) {
  const auto copy = [&](auto... field) { (((to.*field)[lane] = (from.*field)[fromLane]), ...); };
  using Batch = ContactBatch;
  copy(&Batch::a, &Batch::b, &Batch::offset, &Batch::normal, &Batch::shareA, &Batch::shareB, &Batch::impulse,
       &Batch::reach, &Batch::inverseSize);
}

}  // namespace

void PairFinder::dropStalePairs(Island& island) {
  const auto keep = [&](Seat seat, Partner other, double impulse) {
    if (impulse > 0)
      island.warmStarts.push_back(
          {island.members[seat].slot, other, static_cast<float>(impulse / island.substep)});
  };
  for (const Support& support : island.supports) keep(support.seat, support.other, support.impulse);
  island.supports.clear();
  stale_.resize(island.seats());
  std::uint8_t any = stale_[0] = 0;
  for (Seat seat = 1; seat < island.seats(); ++seat) any |= stale_[seat] = island.members[seat].stale;
  if (any == 0) return;

  const ContactBatch empty;
  for (ContactBatch& batch : island.batches) {
    unsigned mask = 0;
    for (std::size_t lane = 0; lane < lanes; ++lane)
      mask |= (stale_[batch.a[lane]] | stale_[batch.b[lane]]) << lane;
    for (; mask != 0; mask &= mask - 1) {
      const auto lane = static_cast<std::size_t>(std::countr_zero(mask));
      keep(batch.a[lane], Partner::ball(island.members[batch.b[lane]].slot), batch.impulse[lane]);
      setLane(batch, lane, empty, 0);
    }
  }
}

void PairFinder::prune(const State& state, Island& island, IslandId id) {
  seats_.resize(state.slots());
  for (Seat seat = 1; seat < island.seats(); ++seat) seats_[island.members[seat].slot] = seat;
  // A ball that has left and come back is listed twice.
  const auto hasLeft = [&](Seat seat) {
    const Slot slot = island.members[seat].slot;
    return state.modes.islandOf(slot) != id || seats_[slot] != seat;
  };
  fresh_.clear();
  for (Seat seat = 1; seat < island.seats(); ++seat) {
    if (hasLeft(seat)) fresh_.push_back(seat);
  }
  if (fresh_.empty()) return;

  // The last members fill the empty seats, so they need new pairs too.
  for (const Seat seat : fresh_) island.members[seat].stale = true;
  for (Member& member : std::span(island.members).last(fresh_.size())) member.stale = true;
  dropStalePairs(island);
  for (; !fresh_.empty(); fresh_.pop_back()) {
    island.members[fresh_.back()] = island.members.back();
    island.members.pop_back();
  }
  for (Seat seat = 1; seat < island.seats(); ++seat) seats_[island.members[seat].slot] = seat;
}

void PairFinder::update(State& state, Island& island, double seconds, double pull) {
  anchor(state, island, seconds);
  dropStalePairs(island);
  indexWarmStarts(state, island);

  if (!fresh_.empty() && state.bounces() && island.size() > 1) {
    // The grid has each ball where it is: up to its padding from its anchor, from which it reaches as far.
    Grid::Drift widest;
    for (const Member& member : island.balls())
      widest = widest.with({2 * member.padding / member.radius, 2 * member.padding});
    const Grid::Drift drift = state.grid.drift();
    state.grid.setDrift(widest);
    found_.clear();
    for (const Seat seat : fresh_) findPairs(state, island, seat);
    state.grid.setDrift(drift);
    pack(state, island);
  }
  if (island.size() == 1) island.batches.clear();
  for (const Seat seat : fresh_) island.members[seat].stale = false;
  findSupports(state, island, seconds, pull);
  island.warmStarts.clear();
  state.work += fresh_.size() + island.supports.size() / 4;
}

/// Finds the members that have changed or will outrun their padding, and anchors them afresh.
[[gnu::noinline]] void PairFinder::anchor(const State& state, Island& island, double seconds) {
  const Space space = state.space();
  const double leastPadding = island.isLarge() ? tuning::largeIslandPadding : tuning::padding;
  fresh_.clear();
  for (Seat seat = 1; seat < island.seats(); ++seat) {
    Member& member = island.members[seat];
    const Body& body = state.bodies[member.slot];
    const Vec2 position = positionAfter(body, state.now), moved = space.shortest(position - member.anchor);
    const Vec2 travel = (velocityAfter(body, state.now) - island.frame.velocity) * seconds;
    if (space.wraps()) member.anchor = position - moved;
    const double padding = member.padding;
    member.stale |=
        lengthSquared(moved) > padding * padding || lengthSquared(moved + travel) > padding * padding;
    if (!member.stale) continue;

    // Anchored where this tick takes it, a ball that keeps its course keeps its pairs for the next too.
    const double lead = std::min(length(travel), 2 * tuning::padding * body.radius);
    member.anchor = position + direction(travel) * lead;
    member.padding = static_cast<float>(leastPadding * body.radius + lead);
    fresh_.push_back(seat);
  }
}

void PairFinder::indexWarmStarts(const State& state, const Island& island) {
  refill(firstWarmStart_, island.seats(), endOfChain);
  nextWarmStart_.resize(island.warmStarts.size());
  for (std::uint32_t index = 0; index < island.warmStarts.size(); ++index) {
    const Slot slot = island.warmStarts[index].ball;
    const Seat seat = slot < state.slots() ? seats_[slot] : 0;
    if (seat < island.seats() && island.members[seat].slot == slot)
      nextWarmStart_[index] = std::exchange(firstWarmStart_[seat], index);
  }
}

float PairFinder::recall(const Island& island, Seat seat, Partner other) const {
  for (std::uint32_t index = firstWarmStart_[seat]; index != endOfChain; index = nextWarmStart_[index]) {
    if (island.warmStarts[index].other == other)
      return static_cast<float>(island.warmStarts[index].force * island.substep);
  }
  return 0;
}

[[gnu::noinline]] void PairFinder::findPairs(State& state, const Island& island, Seat seat) {
  const Member& self = island.members[seat];
  const double extent = self.radius + self.padding;
  near_.clear();
  const Vec2 anchor = self.anchor;
  const Seat *seats = seats_.data(), end = island.seats();
  const Member* members = island.members.data();
  forBallsNear(state, boxOf(Circle{anchor, extent}), Grid::hasty, [&](std::span<Slot> near, Vec2 shift) {
    // Which are near cannot be guessed, so they are picked out with no branch.
    std::size_t kept = 0;
    for (const Slot slot : near) {
      const Seat otherSeat = seats[slot] * (seats[slot] < end);
      const Member& other = members[otherSeat];
      const double reach = extent + (other.radius + other.padding);
      // Of two fresh members, the first lists their pair.
      const int mine = int{other.slot == slot} & (int{!other.stale} | int{otherSeat > seat});
      near[kept] = otherSeat;
      kept += mine & int{lengthSquared(other.anchor - shift - anchor) < reach * reach};
    }
    for (const Seat other : near.first(kept))
      near_.push_back({seat, other, narrow(members[other].anchor - shift - anchor)});
  });
  if (near_.size() > 1) {
    std::ranges::sort(near_, [](const Pair& p, const Pair& q) {
      return p.b != q.b ? p.b < q.b : std::pair(p.offset.x, p.offset.y) < std::pair(q.offset.x, q.offset.y);
    });
  }

  float room = mostNeighbours;
  for (Pair pair : near_) {
    const Member& other = island.members[pair.b];
    const float ratio = std::min(other.radius / self.radius, 1.F);
    if ((room -= ratio * ratio) < 0) break;
    // The smaller ball comes first and keeps the warm start: it has the fewer neighbours.
    if (std::pair(other.radius, other.slot) < std::pair(self.radius, self.slot))
      pair = {pair.b, pair.a, {-pair.offset.x, -pair.offset.y}};
    found_.push_back(pair);
  }
}

[[gnu::noinline]] void PairFinder::findSupports(const State& state, Island& island, double seconds,
                                                double pull) {
  const Vec2 travel = island.frame.velocity * seconds;
  const Box sweep = grown(boxAround({}, travel), pull * seconds * seconds / 2);
  const BoxTree none, &pegs = state.bounces() ? pegsOf(state) : none;
  for (Seat seat = 1; seat < island.seats(); ++seat) {
    const Member& member = island.members[seat];
    const double range = Island::range * island.leashOf(member);
    const Box box = grown({member.anchor + sweep.min, member.anchor + sweep.max}, member.radius + range);
    const std::size_t first = island.supports.size();
    const auto consider = [&](Partner other, Vec2 shift) {
      addSupport(state, island, {{}, seat, other, member.anchor + shift}, shift, sweep);
    };
    forEachWallNear(state, box, consider);
    forEachNear(state, pegs, box, [&](Slot peg, Vec2 shift) { consider(Partner::ball(peg), shift); });
    if (island.supports.size() <= first + 1) continue;
    std::ranges::sort(std::span(island.supports).subspan(first), {}, [](const Support& support) {
      return std::tuple(support.other, support.start.x, support.start.y);
    });
  }
}

/// Unless it is out of reach. The frame stays within `sweep`.
void PairFinder::addSupport(const State& state, Island& island, Support support, Vec2 shift,
                            const Box& sweep) const {
  const Member& member = island.members[support.seat];
  const double radius = state.bodies[member.slot].radius;
  // It lies behind its tangent, so it is out of reach if that is.
  const auto [gap, normal, curvature] = clearanceOf(state, {support.start, radius}, support.other);
  const Vec2 furthest{normal.x > 0 ? sweep.max.x : sweep.min.x, normal.y > 0 ? sweep.max.y : sweep.min.y};
  if (gap > Island::range * island.leashOf(member) + dot(furthest, normal)) return;
  static_cast<Clearance&>(support) =
      clearanceOf(state, {state.positionOf(member.slot) + shift, radius}, support.other);
  support.impulse = recall(island, support.seat, support.other);
  island.supports.push_back(support);
}

/// Appends the pairs found, in batches of one colour. Once there are too many holes, it packs all anew.
[[gnu::noinline]] void PairFinder::pack(const State& state, Island& island) {
  const bool whole =
      !island.isLarge() || island.batches.size() + found_.size() / lanes > island.packedBatches * 9 / 8;
  std::vector<ContactBatch>& batches = island.batches;
  oldBatches_.clear();
  if (whole) oldBatches_.swap(batches);
  const auto forEachOldPair = [&](auto visit) {
    for (const ContactBatch& batch : oldBatches_) {
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        if (batch.a[lane] != 0) visit(batch, lane);
      }
    }
  };

  refill(taken_, island.seats(), 0U);
  colours_.clear();
  std::array<std::size_t, uncoloured + 1> next{};  // by colour: first how many lanes, then the next free one
  const auto widthOf = [](std::uint8_t colour) { return colour == uncoloured ? lanes : 1; };
  const auto paint = [&](Seat a, Seat b) {
    const auto colour = static_cast<std::uint8_t>(std::countr_one(taken_[a] | taken_[b]));
    const auto bit = static_cast<std::uint32_t>(std::uint64_t{1} << colour);
    taken_[a] |= bit;
    taken_[b] |= bit;
    next[colour] += widthOf(colour);
    colours_.push_back(colour);
  };
  forEachOldPair([&](const ContactBatch& batch, std::size_t lane) { paint(batch.a[lane], batch.b[lane]); });
  for (const Pair& pair : found_) paint(pair.a, pair.b);

  std::size_t places = batches.size() * lanes;
  for (std::size_t& start : next) places += (std::exchange(start, places) + lanes - 1) / lanes * lanes;
  makeRoom(batches, places / lanes);
  batches.resize(places / lanes);
  if (whole) island.packedBatches = batches.size();

  const std::uint8_t* colour = colours_.data();
  const auto nextPlace = [&] { return std::exchange(next[*colour], next[*colour] + widthOf(*colour)); };
  forEachOldPair([&](const ContactBatch& batch, std::size_t lane) {
    const std::size_t place = nextPlace();
    setLane(batches[place / lanes], place % lanes, batch, lane);
    ++colour;
  });
  for (const Pair& pair : found_) {
    const std::size_t place = nextPlace();
    write(state, island, pair, batches[place / lanes], place % lanes);
    ++colour;
  }
  oldBatches_.clear();
}

void PairFinder::write(const State& state, const Island& island, const Pair& pair, ContactBatch& batch,
                       std::size_t lane) const {
  const Member &a = island.members[pair.a], &b = island.members[pair.b];
  const double reach = double{a.radius} + b.radius, perMass = 1 / (a.mass + b.mass);
  batch.a[lane] = pair.a;
  batch.b[lane] = pair.b;
  batch.offset[lane] = pair.offset;
  batch.shareA[lane] = static_cast<float>(b.mass * perMass);
  batch.shareB[lane] = static_cast<float>(a.mass * perMass);
  batch.reach[lane] = static_cast<float>(reach * (1 - skin));
  // Floats cannot place a ball more finely than the skin, however small it is.
  batch.inverseSize[lane] = static_cast<float>(1 / std::max<double>(a.radius, reach * skin / island.slop()));
  batch.impulse[lane] = recall(island, pair.a, Partner::ball(b.slot));
  if (batch.impulse[lane] > 0) batch.normal[lane] = narrow(touchBetween(state, a.slot, b.slot).normal);
}

}  // namespace carom
