#include "core/contacts/pairs.hpp"

#include <algorithm>
#include <bit>

namespace carom {
namespace {

// Pairs of one colour share no ball, so they can share a quad. Those left without get a quad each.
constexpr std::uint32_t uncoloured = 32;
// In radii.
constexpr double leastPadding = 0.12, heldPadding = 0.5, longestLead = 0.8;
// Only a heap of overlapping balls meets these limits, and it parts just as well with fewer pairs.
constexpr float mostNeighbours = 24;
constexpr std::size_t mostSupports = 32;

// A memory names its partner by id, which outlasts any change of slots.
std::uint32_t keyOf(const State& state, Partner partner) {
  return partner.isBall() ? state.ids[partner.index()] : partner.code();
}

}  // namespace

void ContactPairs::clear(State& state) {
  if (members.size() == 1) return;
  for (std::uint32_t mover = 1; mover < members.size(); ++mover) members[mover].stale = true;
  dropStalePairs(state);
  members.resize(1);
  quads.clear();
  moverOf_.clear();
  reminded_.clear();
  wholeQuads_ = 0;
  state.pairsStale = true;
}

bool ContactPairs::update(State& state, double seconds) {
  int rounds = 0;
  // Waking a sleeper makes more balls guided, and those may wake others.
  for (state.pairsStale = true; state.pairsStale; ++rounds) {
    markLeavers(state);
    const auto stale = static_cast<std::size_t>(std::ranges::count(members, true, &Member::stale));
    if (quads.size() + stale > wholeQuads_ + wholeQuads_ / 5 + 4) clear(state);
    const bool whole = members.size() == 1;
    dropStalePairs(state);
    enlist(state, seconds);
    state.pairsStale = false;

    found_.clear();
    colours_.assign(members.size(), 0);
    const std::size_t firstSupport = supports.size();
    // A ball that keeps its pairs may be anywhere within its padding, and go anywhere else within it.
    float padding = 0;
    for (std::uint32_t mover = 1; !whole && mover < members.size(); ++mover) {
      if (members[mover].padding > padding * members[mover].radius)
        padding = members[mover].padding / members[mover].radius;
    }
    state.grid.allowDrift(2 * padding);
    for (const std::uint32_t mover : fresh_) findPairs(state, mover);
    state.grid.endDrift();
    pack(state, firstSupport);
    state.work += fresh_.size() + members.size() / 32;
    if (whole) wholeQuads_ = quads.size();
  }
  return rounds == 1;
}

/// The last members will fill the places of those that leave, so they need new pairs too.
void ContactPairs::markLeavers(const State& state) {
  std::size_t leavers = 0;
  for (std::uint32_t mover = 1; mover < members.size(); ++mover) {
    if (state.modes[members[mover].slot] == Mode::Contact) continue;
    members[mover].stale = true;
    ++leavers;
  }
  for (Member& member : std::span(members).last(leavers)) member.stale = true;
}

void ContactPairs::drop(State& state, ContactBatch& quad, std::size_t lane, std::uint32_t key) {
  const Slot slot = members[quad.a[lane]].slot;
  // The forces in a crowd that had no room must not outlast that: they would launch it.
  if (quad.impulse[lane] > 0 && state.details[slot].reason != Reason::Crowded) {
    state.memories[slot].keep(key, quad.impulse[lane]);
    reminded_.push_back(slot);
  }
  quad.a[lane] = quad.b[lane] = 0;
  quad.offset[lane] = {};
  quad.impulse[lane] = quad.reach[lane] = quad.shareA[lane] = quad.shareB[lane] = 0;
}

void ContactPairs::dropStalePairs(State& state) {
  std::erase_if(supports, [&](const Support& support) {
    if (!members[support.mover].stale) return false;
    drop(state, quads[support.place / lanes], support.place % lanes, keyOf(state, support.other));
    return true;
  });
  for (ContactBatch& quad : quads) {
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      const Member& b = members[quad.b[lane]];
      if (members[quad.a[lane]].stale | b.stale) drop(state, quad, lane, state.ids[b.slot]);
    }
  }
}

/// Makes the members those that are guided, and anchors the stale ones afresh.
void ContactPairs::enlist(const State& state, double seconds) {
  moverOf_.resize(state.slots());
  for (auto mover = static_cast<std::uint32_t>(members.size() - 1); mover > 0; --mover) {
    const Slot slot = members[mover].slot;
    if (!members[mover].stale || state.modes[slot] == Mode::Contact) continue;
    members[mover] = members.back();
    moverOf_[members[mover].slot] = mover;
    moverOf_[slot] = 0;
    members.pop_back();
  }
  makeRoom(members, state.count(Mode::Contact) + 1);
  for (Slot slot = 0; members.size() <= state.count(Mode::Contact); ++slot) {
    if (state.modes[slot] != Mode::Contact || moverOf_[slot] != 0) continue;
    moverOf_[slot] = static_cast<std::uint32_t>(members.size());
    members.push_back({.slot = slot, .stale = true});
  }

  fresh_.clear();
  for (std::uint32_t mover = 1; mover < members.size(); ++mover) {
    Member& member = members[mover];
    if (!member.stale) continue;
    const Body& body = state.bodies[member.slot];
    const Details& ball = state.details[member.slot];
    // Anchored where it will be after this slice, a ball that keeps its course keeps its pairs for the next
    // too.
    const double travel = length(ball.guidedVelocity) * seconds;
    const double lead = std::min(travel, longestLead * body.radius);
    member.anchor = body.position + (travel > 0 ? ball.guidedVelocity * (seconds * lead / travel) : Vec2{});
    member.radius = static_cast<float>(body.radius);
    member.padding = static_cast<float>((ball.held ? heldPadding : leastPadding) * body.radius + 1.1 * lead);
    fresh_.push_back(mover);
  }
}

void ContactPairs::add(std::uint32_t a, std::uint32_t b) {
  const auto colour = static_cast<std::uint32_t>(std::countr_one(colours_[a] | colours_[b]));
  const auto bit = static_cast<std::uint32_t>(std::uint64_t{1} << colour);
  colours_[a] |= bit;
  colours_[b] |= bit;
  colours_[0] = 0;
  found_.push_back({a, b, colour});
}

void ContactPairs::findPairs(State& state, std::uint32_t a) {
  const Member self = members[a];
  touches_.clear();
  findWallTouches(state, self.slot, 2.0 * self.padding, touches_);

  float room = mostNeighbours;
  const auto consider = [&](std::span<Slot> near, Vec2 shift) {
    const Vec2 centre = self.anchor + shift;
    if (state.count(Mode::Fixed) + state.count(Mode::Asleep) > 0) meetStrangers(state, self, near, centre);
    std::size_t kept = 0;
    const auto sift = [&, rank = self.rank(), extent = self.radius + self.padding, movers = moverOf_.data(),
                       all = members.data()](auto anchorOf) {
      for (const Slot slot : near) {
        const std::uint32_t b = movers[slot];
        const Member& other = all[b];
        const double reach = extent + (other.radius + other.padding);
        near[kept] = b;
        kept += int{lengthSquared(anchorOf(other) - centre) < reach * reach} & int{other.rank() < rank};
      }
    };
    if (state.wraps()) {
      sift([&](const Member& other) {
        const Vec2 filed = state.bodies[other.slot].position;
        return filed + state.shortest(other.anchor - filed);
      });
    } else {
      sift([](const Member& other) { return other.anchor; });
    }
    for (const std::uint32_t b : near.first(kept)) {
      const Member& other = members[b];
      if (room <= 0) break;
      const float ratio = std::min(other.radius / self.radius, 1.F);
      room -= ratio * ratio;
      // The smaller ball comes first and keeps the memory: it has the fewer neighbours.
      const bool first =
          (self.radius < other.radius) | ((self.radius == other.radius) & (self.slot < other.slot));
      add(first ? a : b, first ? b : a);
    }
  };
  // It lists only partners with no more padding than its own. Such a one reaches that far from its anchor,
  // and the grid has it nearly as far again from there.
  const double beyond = 2.0 * self.padding - leastPadding * self.radius;
  if (state.bounces())
    state.forBallsNear(grown({self.anchor, self.anchor}, self.radius + self.padding + beyond), Grid::hasty,
                       consider);

  const Vec2 lead = self.anchor - state.bodies[self.slot].position;
  while (touches_.size() > mostSupports) touches_.erase(std::ranges::max_element(touches_, {}, &Touch::gap));
  for (const Touch& touch : touches_) {
    // A support lies behind its tangent, so the gap at the anchor is at least this.
    if (touch.gap - dot(lead, touch.normal) > self.padding) continue;
    supports.push_back({touch, a});
    add(a, 0);
  }
}

/// Fixed balls become supports, and sleepers wake.
void ContactPairs::meetStrangers(State& state, const Member& self, std::span<const Slot> near, Vec2 centre) {
  for (const Slot slot : near) {
    const Mode mode = state.modes[slot];
    if (mode != Mode::Fixed && mode != Mode::Asleep) continue;
    if (!collides(Circle{centre, self.radius + self.padding}, state.circleOf(slot))) continue;
    if (mode == Mode::Fixed) touches_.push_back(touchBetween(state, self.slot, Partner::ball(slot)));
    state.wake(slot);
  }
}

void ContactPairs::pack(State& state, std::size_t firstSupport) {
  std::array<std::uint32_t, uncoloured + 1> next{};  // by colour: first how many, then the next free place
  for (const Found& pair : found_) next[pair.colour] += pair.colour == uncoloured ? lanes : 1;
  auto places = static_cast<std::uint32_t>(quads.size() * lanes);
  for (std::uint32_t& start : next) {
    const std::uint32_t count = (start + lanes - 1) / lanes * lanes;
    start = places;
    places += count;
  }
  makeRoom(quads, places / lanes);
  quads.resize(places / lanes);

  Support* support = supports.data() + firstSupport;
  for (const auto [a, b, colour] : found_) {
    const std::uint32_t place = next[colour], lane = place % lanes;
    next[colour] += colour == uncoloured ? lanes : 1;
    ContactBatch& quad = quads[place / lanes];
    const Member &first = members[a], &second = members[b];
    const WarmStart& memory = state.memories[first.slot];
    quad.a[lane] = a;
    quad.b[lane] = b;
    quad.size[lane] = first.radius;
    if (b == 0) {
      quad.shareA[lane] = 1;
      quad.impulse[lane] = memory.recall(keyOf(state, support->other));
      (support++)->place = place;
      continue;
    }
    const Body &bodyA = state.bodies[first.slot], &bodyB = state.bodies[second.slot];
    const double mass = 1 / (bodyA.inverseMass + bodyB.inverseMass);
    quad.offset[lane] = narrow(state.shortest(second.anchor - first.anchor));
    quad.reach[lane] = static_cast<float>(bodyA.radius + bodyB.radius);
    quad.shareA[lane] = static_cast<float>(bodyA.inverseMass * mass);
    quad.shareB[lane] = static_cast<float>(bodyB.inverseMass * mass);
    quad.impulse[lane] = memory.recall(state.ids[second.slot]);
  }

  for (const std::uint32_t mover : fresh_) {
    members[mover].stale = false;
    reminded_.push_back(members[mover].slot);
  }
  for (const Slot slot : reminded_) {
    if (state.modes[slot] == Mode::Contact && moverOf_[slot] != 0) state.memories[slot] = {};
  }
  reminded_.clear();
}

}  // namespace carom
