// What a world is now. The solvers read this, and keep all that is their own to themselves.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <carom/definitions.hpp>
#include <carom/reports.hpp>

#include "core/broadphase/grid.hpp"
#include "core/model/body.hpp"
#include "core/model/impact_log.hpp"
#include "core/model/space.hpp"
#include "core/model/walls.hpp"
#include "core/modes/modes.hpp"

namespace carom {

/// The part of a ball that a gas's inner loops do not read.
struct Details {
  Vec2 ownAcceleration;
  double mass = 0;
  double restitution = 0;  ///< if it has its own
  bool ownMass = false;
  bool ownRestitution = false;
  bool held = false;
};

/// A step is cut into slices. Each ball's Path starts afresh with each.
struct Slice {
  double seconds = 0;
  Moment end;
  double horizon = 0;     ///< by the glide clock: as far as a prediction may look
  bool straight = false;  ///< no ball accelerates
};

/// News for the impact solver, which empties it.
struct Changes {
  std::vector<Slot> paths;       ///< their meetings are off, and they must look ahead again
  std::vector<Slot> quietPaths;  ///< their meetings are off, but all that they could meet are in `paths`
  bool everything = false;
};

struct State;

/// At the end of a slice, drag is booked along each ball's last path as if that had held from the start. So a
/// ball that has just changed path books the difference.
void bookDragOfOldPath(State& state, Slot slot, const Path& old);

struct State {
  Settings settings;
  double time = 0;  ///< s, at the start of the slice
  Moment now;       ///< within the slice; zero between slices
  Slice slice;

  // By slot.
  std::vector<BallId> ids;
  std::vector<Body> bodies;
  std::vector<Details> details;
  std::vector<Vec2> slips;  ///< of a ball in Contact, between slices: its velocity less its path's
  Modes modes;
  std::uint32_t ownAccelerations = 0, ownRestitutions = 0;  ///< how many balls have one

  Walls walls;
  Grid grid;
  mutable BoxTree pegs;                ///< the fixed balls; empty until needed
  mutable std::optional<Vec2> weight;  ///< N, of all that can move; empty until needed

  Changes changes;
  Ledger ledger;
  ImpactLog log;
  std::uint64_t collisions = 0;
  std::uint64_t work = 0;  ///< in this step. A unit costs about as much as one prediction

  [[nodiscard]] Slot slots() const { return static_cast<Slot>(ids.size()); }
  [[nodiscard]] std::optional<Slot> find(BallId id) const;
  [[nodiscard]] Space space() const { return {settings.bounds}; }
  [[nodiscard]] bool bounces() const { return settings.response == Response::Bounce; }
  [[nodiscard]] bool accelerates() const { return ownAccelerations > 0 || settings.gravity != Vec2{}; }
  /// s since the start of the slice.
  [[nodiscard]] double elapsed() const { return secondsAt(now, settings.drag); }
  /// s since the world was made.
  [[nodiscard]] double seconds() const { return time + elapsed(); }

  [[nodiscard, gnu::always_inline]] Vec2 positionOf(Slot slot) const {
    return positionAfter(bodies[slot], now);
  }
  [[nodiscard]] Circle circleOf(Slot slot) const { return {positionOf(slot), bodies[slot].radius}; }
  /// Within a slice, a ball's island must be stopped first.
  [[nodiscard]] Vec2 velocityOf(Slot slot) const {
    const Vec2 velocity = velocityAfter(bodies[slot], now);
    return modes[slot] == Mode::Contact ? velocity + slips[slot] : velocity;
  }
  /// What gravity and its own acceleration would do to it, if nothing were in the way.
  [[nodiscard]] Vec2 accelerationOf(Slot slot) const {
    return ownAccelerations == 0 ? settings.gravity : settings.gravity + details[slot].ownAcceleration;
  }
  [[nodiscard]] double restitutionOf(Slot slot) const {
    return ownRestitutions > 0 && details[slot].ownRestitution ? details[slot].restitution
                                                               : settings.restitution;
  }
  [[nodiscard]] bool isStatic(Partner partner) const {
    return !partner.isBall() || modes[partner.index()] == Mode::Fixed;
  }

  template <class Change>
  void forEachArray(Change change) {
    change(ids, BallId{});
    change(bodies, Body{});
    change(details, Details{});
    change(slips, Vec2{});
    modes.forEachArray(change);
  }

  // Changes of path. They may come in the middle of a slice, and keep the ledger right.

  /// From now on, the ball follows the path that has this position, velocity and acceleration now.
  void setPath(Slot slot, const Path& fromNow) {
    const Path old = bodies[slot];
    static_cast<Path&>(bodies[slot]) =
        pathThrough(fromNow.position, fromNow.velocity, fromNow.acceleration, now);
    notePathBefore(slot, old);
  }
  /// Calls off the ball's meetings, and has it look ahead again.
  void pathChanged(Slot slot) {
    if (changes.paths.size() < 2 * ids.size()) return changes.paths.push_back(slot);
    changes.everything = true;
  }
  void addVelocity(Slot slot, Vec2 change) {
    const Path old = bodies[slot];
    kick(bodies[slot], change, now);
    notePathBefore(slot, old);
  }
  /// For a change that was made straight to the Body.
  void notePathBefore(Slot slot, const Path& old) {
    if (now.fade != 1) bookDragOfOldPath(*this, slot, Path(old));
  }
  /// Brings a ball that has crossed a wrapping edge in at the other side. Returns where it is.
  Vec2 wrapAround(Slot slot);
  void rebuildGrid();
};

}  // namespace carom
