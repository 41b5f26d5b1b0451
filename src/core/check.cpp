#include "core/check.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/contacts/contact_solver.hpp"

namespace carom {
namespace {

using Phase = Island::Phase;

void checkBall(const State& state, Slot slot) {
  const Body& body = state.bodies[slot];
  const Mode mode = state.modes[slot];
  check(slot == 0 || state.ids[slot - 1] < state.ids[slot], "slots are in id order");
  check(std::isfinite(sizeOf(body.position) + sizeOf(state.velocityOf(slot))), "every number is finite");
  check((body.inverseMass == 0) == (mode >= Mode::Fixed), "only a fixed ball has no inverse mass");
  check(mode < Mode::Asleep || (body.velocity == Vec2{} && body.acceleration == Vec2{}),
        "what is still has no path");
  check(mode != Mode::Exact || body.acceleration == state.accelerationOf(slot), "an exact ball falls freely");
  check(!state.details[slot].held || mode == Mode::Contact, "a held ball is in an island that is awake");
  check((state.modes.islandOf(slot) != noIsland) == (mode == Mode::Contact || mode == Mode::Asleep),
        "a ball has an island just when it is in contact or asleep");
  check((state.modes.surfaceOf(slot) != Partner{}) == (mode == Mode::Sliding),
        "only a sliding ball has a surface");
  check(mode == Mode::Gone || state.grid.holds(slot, body), "the grid has each ball near where it is");
}

/// Returns how many balls it lists. Until its next tick, one that has left and come back counts twice.
std::size_t checkIsland(const State& state, const Island& island, IslandId id) {
  check(island.phase != Phase::Unused || island.size() == 0, "an unused island is empty");
  std::size_t balls = 0;
  for (const Member& member : island.balls()) {
    // Balls leave a stopped island at any time, and are struck off at its next tick.
    const bool stays = state.modes.islandOf(member.slot) == id;
    check(stays || island.phase == Phase::Stopped, "no ball leaves an island in mid-tick");
    check(!stays || (state.modes[member.slot] == Mode::Asleep) == (island.phase == Phase::Asleep),
          "an island sleeps all together or not at all");
    balls += stays;
  }
  for (const ContactBatch& batch : island.batches) {
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      check(batch.impulse[lane] >= 0 && std::isfinite(batch.impulse[lane]), "a contact only pushes");
      for (const Seat seat : {batch.a[lane], batch.b[lane]}) {
        check(seat < island.seats(), "a pair is of members");
        check(seat == 0 || std::ranges::count(batch.a, seat) + std::ranges::count(batch.b, seat) == 1,
              "the pairs of a batch share no ball");
      }
    }
  }
  return balls;
}

}  // namespace

void checkInvariants(const State& state, const ContactSolver& contacts) {
  std::array<std::uint32_t, static_cast<std::size_t>(Mode::Gone) + 1> counts{};
  for (Slot slot = 0; slot < state.slots(); ++slot) {
    ++counts[static_cast<std::size_t>(state.modes[slot])];
    checkBall(state, slot);
  }
  for (std::size_t mode = 0; mode < counts.size(); ++mode)
    check(counts[mode] == state.modes.count(static_cast<Mode>(mode)), "the modes are counted rightly");

  std::size_t members = 0;
  for (IslandId id = 0; id < contacts.islands().size(); ++id)
    members += checkIsland(state, contacts.islands()[id], id);
  check(members >= state.modes.count(Mode::Contact) + state.modes.count(Mode::Asleep),
        "each ball's island lists it");
}

}  // namespace carom
