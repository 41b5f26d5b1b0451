// What a world tells about itself.
#pragma once

#include <cstddef>
#include <cstdint>

#include <carom/definitions.hpp>

namespace carom {

enum class Edge : std::uint32_t { Left, Right, Bottom, Top };

/// Something that a ball can meet.
struct Target {
  enum class Kind { Ball, Wall, Edge };
  Kind kind = Kind::Ball;
  std::uint32_t id = 0;  ///< a BallId, a WallId or an Edge

  friend auto operator<=>(const Target&, const Target&) = default;  // NOLINT(modernize-use-nullptr)
};

/// A ball that touches or overlaps something. Of two balls, `ball` has the lower id.
struct Contact {
  BallId ball = 0;
  Target other;
  Vec2 point;
  Vec2 normal;       ///< unit, from `ball` towards `other`
  double depth = 0;  ///< m; 0 when just touching
};

/// Of two balls, `ball` has the lower id, even if it is fixed.
struct Impact {
  double time = 0;
  BallId ball = 0;
  Target other;
  Vec2 point;
  Vec2 normal;         ///< unit, from `ball` towards `other`
  double impulse = 0;  ///< kg m/s: `other` receives impulse * normal, and `ball` its opposite
  double restitution = 0;
  /// Velocities. When a ball has several impacts at one instant, `after` includes them all.
  Vec2 ballBefore, ballAfter, otherBefore, otherAfter;
};

/// The first thing in the way of a cast.
struct Hit {
  Target target;
  double distance = 0;  ///< m travelled by the ray, or by the circle's centre
  Vec2 point;
  Vec2 normal;  ///< unit, out of the target
};

/// A ball as a reader of many needs it.
struct BallView {
  BallId id = 0;
  Vec2 position;
  Vec2 velocity;
  double radius = 0;
  double mass = 0;
  bool fixed = false;
};

/// Sums over the balls that are not fixed.
struct Totals {
  double mass = 0;
  double kineticEnergy = 0;
  double potentialEnergy = 0;  ///< of gravity and each ball's own acceleration; 0 at the origin
  Vec2 momentum;
  Vec2 centreOfMass;
};

/// Running sums since the world was made empty, each measured where its cause acts. So the energy of `Totals`
/// is the works less the losses, and its momentum is the sum of the impulses.
struct Ledger {
  double ballLoss = 0;  ///< J lost to restitution in impacts between moving balls
  double wallLoss = 0;  ///< J lost to restitution against walls, edges and fixed balls
  double handWork = 0;  ///< J given to the world through held balls
  Vec2 handImpulse;     ///< kg m/s, likewise

  double contactLoss = 0;   ///< J absorbed by lasting contact, and as balls settle into it
  double dragLoss = 0;      ///< J
  double editWork = 0;      ///< J from adding, changing and removing balls
  double settingsWork = 0;  ///< J of potential energy from changes of gravity and bounds
  double wrapWork = 0;      ///< J of potential energy from passing through wrapping edges
  double overlapWork = 0;   ///< J of potential energy from pushing apart what edits or `Separate` overlap

  Vec2 gravityImpulse;  ///< kg m/s, with that of the balls' own accelerations
  Vec2 wallImpulse;     ///< from walls, edges and fixed balls, in impacts and in lasting contact
  Vec2 dragImpulse;
  Vec2 editImpulse;
};

/// Which method moves a ball.
enum class Method {
  Exact,    ///< from one impact to the next
  Contact,  ///< by the solver for lasting contact
  Asleep,
  Fixed,
};

/// Why a ball is in lasting contact.
enum class Reason {
  None,
  Resting,   ///< a force presses it against something
  Collapse,  ///< its impacts came too thick to follow one by one
  Crowded,   ///< there is no room to remove its overlap
  Held,      ///< it is held, or in the way of a held ball
  Touched,   ///< it ran into a ball in lasting contact
};

struct BallStatus {
  Method method = Method::Exact;
  Reason reason = Reason::None;
};

/// How many balls each method has.
struct Status {
  std::size_t exact = 0;
  std::size_t contact = 0;
  std::size_t asleep = 0;
  std::size_t fixed = 0;
  Reason reason = Reason::None;  ///< the commonest among the `contact` balls
};

}  // namespace carom
