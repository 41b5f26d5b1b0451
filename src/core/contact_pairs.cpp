#include "core/contact_pairs.hpp"

#include <algorithm>
#include <bit>

namespace carom {
namespace {

// Pairs of one colour share no ball, so they can share a quad. Those left without get a quad each.
constexpr std::uint32_t uncoloured = 32;
// Only a heap of overlapping balls meets these limits, and it parts just as well with fewer pairs.
constexpr std::uint32_t patience = 32;
constexpr double mostNeighbours = 24;
constexpr std::size_t mostSupports = 32;
// In radii. A ball is never let into a wall, so a spring there would never be loaded.
constexpr double rigidSupport = 0.02;

// A memory names its partner by id, which outlasts any change of slots.
std::uint32_t keyOf(const State& state, Partner partner) {
  return partner.isBall() ? state.ids[partner.index()] : partner.code();
}

/// The forces in a crowd that has no room must not outlast the room's lack: they would launch it.
bool remembers(const State& state, Slot slot) { return state.details[slot].reason != Reason::Crowded; }

void remember(Memory& memory, std::uint32_t key, float impulse) {
  for (std::size_t i = 0; i < Memory::size; ++i) {
    if (memory.impulses[i] != 0) continue;
    memory.keys[i] = key;
    memory.impulses[i] = impulse;
    return;
  }
}

float recall(const Memory& memory, std::uint32_t key) {
  float impulse = 0;
  for (std::size_t i = 0; i < Memory::size; ++i)
    impulse += memory.impulses[i] * static_cast<float>(memory.keys[i] == key);
  return impulse;
}

}  // namespace

void ContactPairs::clear(State& state) {
  for (std::uint32_t mover = 1; mover < members.size(); ++mover) state.memories[members[mover].slot] = {};
  for (const Support& support : supports) {
    const float impulse = quads[support.place / lanes].impulse[support.place % lanes];
    if (impulse > 0)
      remember(state.memories[members[support.mover].slot], keyOf(state, support.other), impulse);
  }
  forEachBallPair([&](const Quad& quad, std::size_t lane) {
    if (quad.impulse[lane] == 0) return;
    remember(state.memories[members[quad.a[lane]].slot], state.ids[members[quad.b[lane]].slot],
             quad.impulse[lane]);
  });
  for (std::uint32_t mover = 1; mover < members.size(); ++mover) {
    if (!remembers(state, members[mover].slot)) state.memories[members[mover].slot] = {};
  }
  members.clear();
  quads.clear();
  supports.clear();
  state.pairsStale = true;
}

void ContactPairs::rebuild(State& state, double seconds) {
  clear(state);
  do {
    listMembers(state, seconds);
  } while (!findPairs(state));
  pack(state);
  state.pairsStale = false;
}

void ContactPairs::listMembers(const State& state, double seconds) {
  members.assign(1, {});
  moverOf_.assign(state.slots(), 0);
  for (Slot slot = 0; slot < state.slots(); ++slot) {
    if (state.roles[slot] != Role::Guided) continue;
    const Body& body = state.bodies[slot];
    const double travel = length(state.details[slot].guidedVelocity) * seconds;
    const double padding = state.details[slot].held
                               ? body.radius
                               : std::min(0.12 * body.radius + 1.5 * travel, 1.2 * body.radius);
    moverOf_[slot] = static_cast<std::uint32_t>(members.size());
    members.push_back({body.position, slot, static_cast<float>(padding)});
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

/// Returns false if it woke a ball, which the list of members then lacks.
bool ContactPairs::findPairs(State& state) {
  found_.clear();
  supports.clear();
  colours_.assign(members.size(), 0);
  const std::uint32_t guided = state.count(Role::Guided);
  const bool strangers = state.count(Role::Fixed) + state.count(Role::Asleep) > 0;
  state.work += members.size() / 2;

  for (std::uint32_t a = 1; a < members.size(); ++a) {
    const Member self = members[a];
    const double radius = state.bodies[self.slot].radius;
    const double range = self.padding + leash * radius;
    touches_.clear();
    findWallTouches(state, self.slot, range, touches_);

    // Of two balls, the one with more padding lists the pair, so each need search only twice its own.
    const double search = radius + (state.count(Role::Fixed) > 0 ? self.padding + range : 2 * self.padding);
    double room = mostNeighbours;
    const auto consider = [&](std::span<Slot> near, Vec2 shift) {
      const Vec2 centre = self.anchor + shift;
      std::size_t kept = 0;
      for (const Slot slot : near) {
        const Body& other = state.bodies[slot];
        const std::uint32_t b = moverOf_[slot];
        const float padding = members[b].padding;
        const double reach =
            b == 0 ? search + other.radius : radius + other.radius + (self.padding + padding);
        const int mine = int{padding < self.padding} | (int{padding == self.padding} & int{b > a});
        near[kept] = slot;
        kept += mine & int{lengthSquared(other.position - centre) < reach * reach} &
                (int{b != 0} | int{strangers});
      }
      for (const Slot slot : near.first(kept)) {
        const Body& other = state.bodies[slot];
        if (moverOf_[slot] != 0) {
          if (room <= 0) continue;
          const double ratio = std::min(other.radius / radius, 1.0);
          room -= ratio * ratio;
          // The smaller ball comes first and keeps the memory: it has the fewer neighbours.
          const bool first = radius < other.radius || (radius == other.radius && self.slot < slot);
          add(first ? a : moverOf_[slot], first ? moverOf_[slot] : a);
        } else if (state.roles[slot] == Role::Fixed) {
          touches_.push_back(touchBetween(state, self.slot, Partner::ball(slot)));
        } else if (state.roles[slot] == Role::Asleep) {
          if (touchBetween(state, self.slot, Partner::ball(slot)).gap < self.padding) state.wake(slot);
        }
      }
    };
    if (state.bounces()) state.forBallsNear(grown({self.anchor, self.anchor}, search), patience, consider);

    while (touches_.size() > mostSupports)
      touches_.erase(std::ranges::max_element(touches_, {}, &Touch::gap));
    for (const Touch& touch : touches_) {
      supports.push_back({a, touch.other});
      add(a, 0);
    }
  }
  return state.count(Role::Guided) == guided;
}

void ContactPairs::pack(const State& state) {
  std::array<std::uint32_t, uncoloured + 1> next{};  // by colour: first how many, then the next free place
  for (const Found& pair : found_) next[pair.colour] += pair.colour == uncoloured ? lanes : 1;
  std::uint32_t places = 0;
  for (std::uint32_t& start : next) {
    const std::uint32_t count = (start + lanes - 1) / lanes * lanes;
    start = places;
    places += count;
  }
  quads.assign(places / lanes, {});

  auto support = supports.begin();
  for (const auto& [a, b, colour] : found_) {
    const std::uint32_t place = next[colour], lane = place % lanes;
    next[colour] += colour == uncoloured ? lanes : 1;
    Quad& quad = quads[place / lanes];
    const Slot slot = members[a].slot;
    const Body& first = state.bodies[slot];
    quad.a[lane] = a;
    quad.b[lane] = b;
    if (b == 0) {
      quad.shareA[lane] = 1;
      quad.softBelow[lane] = static_cast<float>(-rigidSupport * first.radius);
      quad.size[lane] = static_cast<float>(first.radius);
      quad.impulse[lane] = recall(state.memories[slot], keyOf(state, support->other));
      (support++)->place = place;
      continue;
    }
    const Body& second = state.bodies[members[b].slot];
    const Vec2 offset = state.shortest(second.position - first.position);
    const double mass = 1 / (first.inverseMass + second.inverseMass);
    quad.offsetX[lane] = static_cast<float>(offset.x);
    quad.offsetY[lane] = static_cast<float>(offset.y);
    quad.reach[lane] = static_cast<float>(first.radius + second.radius);
    quad.size[lane] = static_cast<float>(first.radius);
    quad.shareA[lane] = static_cast<float>(first.inverseMass * mass);
    quad.shareB[lane] = static_cast<float>(second.inverseMass * mass);
    quad.impulse[lane] = recall(state.memories[slot], state.ids[members[b].slot]);
  }
}

}  // namespace carom
