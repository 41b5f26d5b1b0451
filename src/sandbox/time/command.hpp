// Everything that a sandbox does to its world, as data, so that it can be done again with the same bits.
#pragma once

#include <cstdint>

#include <carom/world.hpp>

namespace carom::sandbox {

struct Command {
  enum class Kind : std::uint8_t {
    Step,          ///< by value.x seconds
    StepToImpact,  ///< likewise, at most
    Grab,
    MoveGrip,
    Release,
    Position,
    Velocity,
    Mass,  ///< value.x
    Untangle,
    Gravity,
    Losses,   ///< restitution and drag
    Outside,  ///< any other change: only a snapshot of its result can repeat it
  };

  Kind kind = Kind::Step;
  BallId ball = 0;
  Vec2 value;

  [[nodiscard]] bool isStep() const { return kind == Kind::Step || kind == Kind::StepToImpact; }
};

void apply(const Command& command, World& world);

}  // namespace carom::sandbox
