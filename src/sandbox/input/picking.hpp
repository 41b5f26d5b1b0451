// What lies under a pointer.
#pragma once

#include <optional>

#include <carom/sandbox/input.hpp>
#include <carom/world.hpp>

namespace carom::sandbox {

struct Stage;

/// What a pointer has hold of.
struct Grip {
  enum class Role { Drag, Cue, Velocity, Momentum, Probe, Pan, Edit };

  Role role = Role::Pan;
  BallId ball = 0;
  Vec2 offset;  ///< m, from the pointer to the thing held

  [[nodiscard]] bool onBall() const { return role <= Role::Momentum; }
  [[nodiscard]] bool onArrow() const { return role == Role::Velocity || role == Role::Momentum; }
};

/// A press that strays no further than this many CSS pixels is a tap.
inline constexpr double tapPixels = 6;

/// CSS pixels from its centre within which anything, however small, can be taken.
constexpr double reachOf(PointerKind kind) { return kind == PointerKind::Touch ? 24 : 12; }

/// The ball that a press means: the smallest that holds it, or else the one whose rim is nearest. Not one
/// that another pointer has.
std::optional<BallId> ballUnder(const Stage& stage, Vec2 position, PointerKind kind, bool fixedToo);

/// The ball or handle that the primary button would take here.
std::optional<Grip> gripAt(Stage& stage, Vec2 position, PointerKind kind);

}  // namespace carom::sandbox
