// What a world is made of. Metres, kilograms and seconds; the origin is at the bottom left and y is up.
#pragma once

#include <cstddef>
#include <cstdint>
#include <numbers>
#include <optional>
#include <stdexcept>

#include <carom/vec.hpp>

namespace carom {

/// Balls and walls each count from 0, in the order added. An id is never reused.
using BallId = std::uint32_t;
using WallId = std::uint32_t;

enum class Edges { Solid, Wrap, Open };

/// What balls do when they meet each other. Walls and solid edges bounce them in every case.
enum class Response {
  Detect,    ///< pass through; `World::contacts` reports the overlap
  Separate,  ///< each moves half the overlap, with velocities untouched
  Bounce,    ///< exchange an impulse
};

struct Bounds {
  double width = 16;
  double height = 9;
  Edges edges = Edges::Solid;

  friend bool operator==(const Bounds&, const Bounds&) = default;
};

struct Settings {
  Bounds bounds;
  Vec2 gravity;
  double restitution = 1;  ///< 0 to 1: parting speed over meeting speed
  double drag = 0;         ///< 1/s: dv/dt = -drag * v
  Response response = Response::Bounce;
  bool sleep = true;  ///< whether resting piles stop being simulated

  friend bool operator==(const Settings&, const Settings&) = default;
};

struct Ball {
  Vec2 position;
  Vec2 velocity;
  Vec2 acceleration;  ///< in addition to gravity
  double radius = 0.5;
  std::optional<double> mass;         ///< pi r^2 if not given
  std::optional<double> restitution;  ///< the world's if not given; a pair uses the lower of its two
  bool fixed = false;                 ///< never moves; its velocity is 0

  friend bool operator==(const Ball&, const Ball&) = default;
};

constexpr double massOf(const Ball& ball) {
  return ball.mass.value_or(std::numbers::pi * ball.radius * ball.radius);
}

/// A capsule: every point within `radius` of the segment.
struct Wall {
  Vec2 from;
  Vec2 to;
  double radius = 0;
  std::optional<double> restitution;

  friend bool operator==(const Wall&, const Wall&) = default;
};

namespace limits {
inline constexpr std::size_t balls = 500'000;
inline constexpr std::size_t walls = 50'000;
inline constexpr double minLength = 1e-9;  ///< of a ball's radius and of the bounds
inline constexpr double maxLength = 1e9;   ///< of those, and of any coordinate
inline constexpr double maxSpeed = 1e9;    ///< of each component; also of acceleration and gravity
inline constexpr double minMass = 1e-30;
inline constexpr double maxMass = 1e30;
inline constexpr double maxDrag = 1000;
}  // namespace limits

/// A bad argument or a stale id. The call that throws it has changed nothing.
class Error : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// Each throws an Error that starts with the field's name in a scene file: "radius must be above 0",
/// "vx must be ...", "x1 must be ...", "bounds.width must be ...".
void validate(const Settings& settings);
void validate(const Wall& wall);
/// Also refuses a moving ball that is wider than solid or wrapping `bounds`.
void validate(const Ball& ball, const Bounds& bounds);

}  // namespace carom
