#include "core/contacts/pairs.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

#include "core/broadphase/nearby.hpp"

namespace carom {
namespace {

// Pairs of one colour share no ball, so they can share a batch. Those left without get a batch each.
constexpr std::uint32_t uncoloured = 32;
// Radii. More padding makes longer lists, which last longer.
constexpr double largeIslandPadding = 0.12, smallIslandPadding = 0.4, longestLead = 0.8;
// Balls of its own size. Only a heap of overlapping balls has more, and it parts just as well with these.
constexpr float mostNeighbours = 32;
constexpr std::uint32_t endOfChain = UINT32_MAX;

}  // namespace

void dropStalePairs(Island& island) {
  const auto keep = [&](Seat seat, Partner other, double impulse) {
    if (impulse > 0)
      island.warmStarts.push_back(
          {island.members[seat].slot, other, static_cast<float>(impulse / island.substep)});
  };
  for (const Support& support : island.supports) keep(support.seat, support.other, support.impulse);
  island.supports.clear();
  if (std::ranges::none_of(island.balls(), &Member::stale)) return;

  const ContactBatch empty;
  Island::forEachPair(island, [&](ContactBatch& batch, std::size_t lane) {
    const Member& b = island.members[batch.b[lane]];
    if (!(island.members[batch.a[lane]].stale | b.stale)) return;
    keep(batch.a[lane], Partner::ball(b.slot), batch.impulse[lane]);
    batch.a[lane] = batch.b[lane] = 0;
    batch.offset[lane] = empty.offset[lane];
    batch.impulse[lane] = batch.reach[lane] = batch.inverseSize[lane] = 0;
  });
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
  for (auto seat = fresh_.rbegin(); seat != fresh_.rend(); ++seat) {
    island.members[*seat] = island.members.back();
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
  for (Seat seat = 1; seat < island.seats(); ++seat) findSupports(state, island, seat, seconds, pull);
  island.warmStarts.clear();
  state.work += fresh_.size() + island.supports.size() / 4;
}

/// Finds the members that have changed or will outrun their padding, and anchors them afresh.
void PairFinder::anchor(const State& state, Island& island, double seconds) {
  const Space space = state.space();
  const double leastPadding = island.isLarge() ? largeIslandPadding : smallIslandPadding;
  fresh_.clear();
  for (Seat seat = 1; seat < island.seats(); ++seat) {
    Member& member = island.members[seat];
    const Body& body = state.bodies[member.slot];
    const Vec2 position = positionAfter(body, state.now), moved = space.shortest(position - member.anchor);
    const Vec2 travel = (velocityAfter(body, state.now) - island.frame.velocity) * seconds;
    if (space.wraps()) member.anchor = position - moved;
    const double padding = member.padding;
    member.stale |= std::max(lengthSquared(moved), lengthSquared(moved + travel)) > padding * padding;
    if (!member.stale) continue;

    // Anchored where it will be after this tick, a ball that keeps its course keeps its pairs for the next
    // too.
    const double lead = std::min(length(travel), longestLead * body.radius);
    member.anchor = position + direction(travel) * lead;
    member.padding = static_cast<float>(leastPadding * body.radius + lead);
    fresh_.push_back(seat);
  }
}

void PairFinder::indexWarmStarts(const State& state, const Island& island) {
  firstWarmStart_.assign(island.seats(), endOfChain);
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

void PairFinder::findPairs(State& state, const Island& island, Seat seat) {
  const Member& self = island.members[seat];
  const double extent = self.radius + self.padding;
  near_.clear();
  forBallsNear(state, boxOf(Circle{self.anchor, extent}), Grid::hasty,
               [&](std::span<const Slot> near, Vec2 shift) {
                 for (const Slot slot : near) {
                   const Seat otherSeat = seats_[slot] < island.seats() ? seats_[slot] : 0;
                   const Member& other = island.members[otherSeat];
                   const Vec2 offset = other.anchor - shift - self.anchor;
                   const double reach = extent + (other.radius + other.padding);
                   // Of two fresh members, the first lists their pair.
                   const bool mine = (other.slot == slot) & (!other.stale | (otherSeat > seat));
                   if (mine & (lengthSquared(offset) < reach * reach))
                     near_.push_back({seat, otherSeat, 0, narrow(offset)});
                 }
               });
  std::ranges::sort(near_, {},
                    [](const Pair& pair) { return std::tuple(Seat{pair.b}, pair.offset.x, pair.offset.y); });

  float room = mostNeighbours;
  for (Pair pair : near_) {
    const Member& other = island.members[pair.b];
    const float ratio = std::min(other.radius / self.radius, 1.F);
    if ((room -= ratio * ratio) < 0) break;
    // The smaller ball comes first and keeps the warm start: it has the fewer neighbours.
    if (std::pair(other.radius, other.slot) < std::pair(self.radius, self.slot))
      pair = {pair.b, pair.a, 0, {-pair.offset.x, -pair.offset.y}};
    pair.impulse = recall(island, pair.a, Partner::ball(island.members[pair.b].slot));
    found_.push_back(pair);
  }
}

void PairFinder::findSupports(const State& state, Island& island, Seat seat, double seconds, double pull) {
  const Member& member = island.members[seat];
  const double range = Island::range * island.leashOf(member) + pull * seconds * seconds / 2;
  const Vec2 travel = island.frame.velocity * seconds;
  const Box box = grown(boxAround(member.anchor, member.anchor + travel), member.radius + range);
  const std::size_t first = island.supports.size();
  const auto consider = [&](Partner other, Vec2 shift) {
    const Vec2 start = member.anchor + shift;
    const double radius = state.bodies[member.slot].radius;
    // It lies behind its tangent, so it is out of reach if that is.
    const Clearance fromAnchor = clearanceOf(state, {start, radius}, other);
    if (fromAnchor.gap > range + std::max(dot(travel, fromAnchor.normal), 0.0)) return;
    island.supports.push_back({clearanceOf(state, {state.positionOf(member.slot) + shift, radius}, other),
                               seat, other, start, recall(island, seat, other)});
  };
  forEachWallNear(state, box, consider);
  if (state.bounces()) {
    forEachNear(state, pegsOf(state), box,
                [&](Slot peg, Vec2 shift) { consider(Partner::ball(peg), shift); });
  }
  if (island.supports.size() > first + 1) {
    std::ranges::sort(std::span(island.supports).subspan(first), {}, [](const Support& support) {
      return std::tuple(support.other, support.start.x, support.start.y);
    });
  }
}

/// Appends the pairs found, in batches of one colour. Once the batches are too full of holes, it packs all
/// anew.
void PairFinder::pack(const State& state, Island& island) {
  const bool whole =
      island.batches.size() + found_.size() / lanes > island.packedBatches * 5 / 4 || !island.isLarge();
  if (whole) {
    Island::forEachPair(island, [&](const ContactBatch& batch, std::size_t lane) {
      found_.push_back({batch.a[lane], batch.b[lane], 0, batch.offset[lane], batch.impulse[lane]});
    });
    island.batches.clear();
  }

  colours_.assign(island.seats(), 0);
  std::array<std::size_t, uncoloured + 1> next{};  // by colour: first how many lanes, then the next free one
  for (Pair& pair : found_) {
    pair.colour = std::countr_one(colours_[pair.a] | colours_[pair.b]);
    const auto bit = static_cast<std::uint32_t>(std::uint64_t{1} << pair.colour);
    colours_[pair.a] |= bit;
    colours_[pair.b] |= bit;
    next[pair.colour] += pair.colour == uncoloured ? lanes : 1;
  }
  std::size_t places = island.batches.size() * lanes;
  for (std::size_t& start : next) places += (std::exchange(start, places) + lanes - 1) / lanes * lanes;
  makeRoom(island.batches, places / lanes);
  island.batches.resize(places / lanes);
  if (whole) island.packedBatches = island.batches.size();

  for (const Pair& pair : found_) {
    const std::size_t place = next[pair.colour], lane = place % lanes;
    next[pair.colour] += pair.colour == uncoloured ? lanes : 1;
    ContactBatch& batch = island.batches[place / lanes];
    const Member &a = island.members[pair.a], &b = island.members[pair.b];
    const double reach = state.bodies[a.slot].radius + state.bodies[b.slot].radius, mass = a.mass + b.mass;
    batch.a[lane] = pair.a;
    batch.b[lane] = pair.b;
    batch.offset[lane] = pair.offset;
    const Vec2 offset =
        widen(pair.offset) + (state.positionOf(b.slot) - b.anchor) - (state.positionOf(a.slot) - a.anchor);
    batch.normal[lane] = pair.impulse > 0 ? narrow(direction(offset)) : Float2{};
    batch.shareA[lane] = static_cast<float>(b.mass / mass);
    batch.shareB[lane] = static_cast<float>(a.mass / mass);
    batch.impulse[lane] = pair.impulse;
    batch.reach[lane] = static_cast<float>(reach * (1 - skin));
    // Floats cannot place a ball more finely than the skin, however small it is.
    batch.inverseSize[lane] =
        static_cast<float>(1 / std::max<double>(a.radius, reach * skin / island.slop()));
  }
}

}  // namespace carom
