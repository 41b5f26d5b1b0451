// One tick of one island.
#pragma once

#include <vector>

#include "core/contacts/fast/kernel.hpp"
#include "core/contacts/grips.hpp"
#include "core/contacts/pairs.hpp"
#include "core/contacts/review.hpp"

namespace carom {

/// What a tick works with, besides its island. It is kept only so that its memory can be used again.
struct TickSpace {
  /// A held member.
  struct Drive {
    Seat seat = 0;
    Motor motor;
    Vec2 impulse;  ///< m/s, in the last substep
  };

  PairFinder pairs;
  SolverBodies bodies;
  std::vector<Drive> drives;
  std::vector<Float2> firstMoves;   ///< by seat, at the start of the tick
  std::vector<Float2> unnudged;     ///< the moves, before overlaps were pushed apart
  std::vector<std::uint8_t> flags;  ///< by seat, for the bounces and then for the review

  [[nodiscard]] std::size_t memoryUsed() const {
    return pairs.memoryUsed() + bytesOf(bodies.velocities, bodies.moves, bodies.unpushed, bodies.pulls,
                                        bodies.weights, bodies.leashes, drives, firstMoves, unnudged, flags);
  }
};

/// Real impacts bounce first. Then come substeps, in each of which one sweep finds impulses that stop every
/// contact from closing, starting from those of the last. Last, overlaps are pushed apart by moving balls,
/// which launches nothing.
class Tick {
 public:
  /// The island must be stopped and pruned.
  Tick(State& state, Island& island, TickSpace& space) : state_(state), island_(island), space_(space) {}

  /// Gives each member its path for at most `seconds`. Returns false, with the island still stopped, if it is
  /// elastic and has had a real impact: its balls can then only keep their energy by flying.
  bool run(Grips& grips, double seconds);

 private:
  // tick.cpp
  void survey();
  void readMembers();
  void steer(Grips& grips);
  void chooseFrameAcceleration();
  void load();
  void shortenTo(double seconds);
  [[nodiscard]] double chooseSubstep();
  [[nodiscard]] Vec2 keptClear(const Member& member, Vec2 move) const;
  void storePaths();

  // bounces.cpp
  [[nodiscard]] double leastImpactSpeed() const;
  void bounce(Grips& grips);
  bool strike(Grips& grips, const Touch& touch, double radius);

  // substeps.cpp
  [[nodiscard]] double keptShare() const;
  void solve(double substep, int substeps);
  [[nodiscard]] Substep planSubstep(const PushSums& sums, Vec2 frameVelocity) const;
  void solveMotors(Vec2 frameVelocity);
  double solveSupports(Vec2 frameMove, Vec2 frameVelocity);

  // overlaps.cpp
  void pushOverlapsApart();
  bool nudgePairs();
  void nudgeSupports();

  [[nodiscard]] Clearance clearanceAt(const Support& support, Vec2 move) const {
    const double radius = state_.bodies[island_.members[support.seat].slot].radius;
    return clearanceOf(state_, {support.start + move, radius * (1 - skin)}, support.other);
  }

  State& state_;
  Island& island_;
  TickSpace& space_;
  double left_ = 0;     // s to the end of the frame
  double seconds_ = 0;  // of the tick: as planned, and then as run
  double mass_ = 0;
  Vec2 meanAcceleration_;
  double smallest_ = never;     // radius
  double strongest_ = 0;        // m/s^2: no member accelerates more within the frame
  double fastest_ = 0;          // radii a second: no member moves faster within the frame
  double topSpeed_ = 0;         // m/s, likewise
  std::uint8_t nextRound_ = 0;  // of bounces
  bool bouncy_ = false, bounced_ = false;
};

}  // namespace carom
