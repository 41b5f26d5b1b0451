// Balls in lasting contact with each other. All that is decided about them is decided from them alone.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/contacts/batch.hpp"
#include "core/model/touch.hpp"

namespace carom {

struct Member {
  Slot slot = 0;
  float radius = 0;
  double mass = 0;

  Vec2 anchor;        ///< it moves with the frame. The ball's pairs hold while it is within `padding` of here
  float padding = 0;  ///< m
  bool stale = true;  ///< its pairs must be listed again

  /// Its velocity less its path's, at the start and the end of the tick.
  Vec2 firstSlip, lastSlip;
  Vec2 restPlace;  ///< where it was when the island last began to count as still
};

/// A member and a wall, an edge or a fixed ball that it may reach in this tick.
struct Support : Clearance {
  Seat seat = 0;
  Partner other;
  Vec2 start;  ///< the ball's centre, in the image of a wrapping world where `other` is, less its move
  double impulse = 0;  ///< m/s, in the last substep
  double room = 0;     ///< m/s at which the ball could close on it then
};

/// The force between two things, kept while they are not listed as a pair.
struct WarmStart {
  Slot ball = 0;
  Partner other;
  float force = 0;  ///< m/s^2 of relative acceleration
};

/// What an island has taken from outside, or will over its tick.
struct Exchange {
  Vec2 wallImpulse, handImpulse;
  double handWork = 0;
};

/// An island moves in ticks. Each gives every member a path: the frame's, plus a straight line within it.
struct Island {
  enum class Phase : std::uint8_t {
    Unused,
    Stopped,  ///< between ticks: each path has its ball's true velocity
    Running,
    Asleep,
  };

  Phase phase = Phase::Unused;
  Reason reason = Reason::None;
  bool elastic = false;  ///< every member is
  double jamSpeed = 0;   ///< m/s: until they have died out, slower impacts of what touches get no rebound
  double tolerance = tuning::finestTolerance;  ///< radii
  double overlap = 0;  ///< radii: the deepest at the last review, or the mean times `worstOverMean`

  std::vector<Member> members{1};  ///< by seat
  std::vector<ContactBatch> batches;
  std::size_t packedBatches = 0;  ///< how many there were when they were last packed tight
  std::vector<Support> supports;  ///< in order of seat
  std::vector<WarmStart> warmStarts;

  /// The members' common motion from the start of the tick, which is followed exactly. Its position is 0.
  Path frame;
  double substep = 0;  ///< s, to which the impulses refer
  double load = 0;     ///< radii/s^2: the hardest of them, as a force

  // Each tick's advice to the next, in s.
  double nextSubstep = never;
  double nextLength = tuning::frame;

  // s from the start of the slice.
  double start = 0, end = 0;  ///< of the tick
  double due = 0;             ///< its next turn: the end, or sooner to look round

  double pace = 0;   ///< radii a second: no member is faster over the ground
  double speed = 0;  ///< m/s, likewise
  Box box;           ///< round the members, all through the tick
  Exchange exchange;
  double bookedShare = 0, bookedEnergy = 0;  ///< how much of the tick is in the ledger

  // The review at the end of the tick, if there was one.
  std::vector<Seat> parts;  ///< by seat: the first of those that it is bound to, or 0 if it can fly
  bool mayRest = false;
  int unreviewedTicks = 0;
  double depths = 0;    ///< radii of overlap in all
  double restTime = 0;  ///< s
  double unrest = 0;    ///< radii a second, summed over the members, half-way to sleep

  [[nodiscard]] Seat seats() const { return static_cast<Seat>(members.size()); }
  [[nodiscard]] std::size_t size() const { return members.size() - 1; }
  [[nodiscard]] std::span<Member> balls() { return std::span(members).subspan(1); }
  [[nodiscard]] std::span<const Member> balls() const { return std::span(members).subspan(1); }
  [[nodiscard]] bool isLarge() const { return size() >= tuning::largeIsland && !elastic; }

  /// Call when a tick has run to its end.
  void lengthenTicks() {
    const double longer = nextLength < tuning::frame ? 1.5 * nextLength : nextLength + tuning::frame / 4;
    nextLength = std::min(longer, isLarge() ? tuning::longestTick : tuning::frame);
  }
  /// Call when the members have changed.
  void chooseTolerance() {
    const double forSize = tuning::tolerancePerBall * static_cast<double>(size());
    tolerance = std::clamp(forSize, tuning::finestTolerance, tuning::coarsestTolerance) *
                (elastic ? tuning::elasticShare : 1);
  }
  [[nodiscard]] bool isCrushed() const { return overlap > tuning::crushedGive * tolerance; }
  [[nodiscard]] double halo() const { return tuning::halo * tolerance; }
  [[nodiscard]] double slop() const { return tuning::slop * tolerance; }
  /// m that a member may go from its anchor in a tick. Beyond its padding it may sink into a ball that is not
  /// listed with it, but by no more than contacts may anyway.
  [[nodiscard]] double leashOf(const Member& member) const { return member.padding + halo() * member.radius; }

  /// Leashes from its anchor within which its supports are listed. The last substep may overrun the leash.
  static constexpr double range = 1.5;

  [[nodiscard]] std::size_t memoryUsed() const {
    return bytesOf(members, batches, supports, warmStarts, parts);
  }
};

/// Calls `visit(seat, supports)` for each member that has any.
template <class Visit>
void forEachSupported(Island& island, Visit visit) {
  for (auto first = island.supports.begin(), last = first; first != island.supports.end(); first = last) {
    while (last != island.supports.end() && last->seat == first->seat) ++last;
    visit(first->seat, std::span(first, last));
  }
}

/// Contacts close to this share of the distance between centres past touching. It is a few roundings of a
/// float, so that things which rest on each other always count as touching.
inline constexpr double skin = 4e-7;

}  // namespace carom
