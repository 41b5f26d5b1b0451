// The contact solver's inner loops, four pairs at a time. One source serves wasm SIMD128, SSE and NEON.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <carom/vec.hpp>

namespace carom {

inline constexpr std::size_t lanes = 4;

/// Floats suffice, because the contact solver keeps no absolute position.
struct alignas(8) Float2 {
  float x = 0;
  float y = 0;
};

constexpr Float2 narrow(Vec2 v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }
constexpr Vec2 widen(Float2 v) { return {v.x, v.y}; }

/// The guided balls. Mover 0 is the unmoving ground.
struct SolverBodies {
  std::vector<Float2> velocities;
  std::vector<Float2> moves;  ///< m from each one's anchor
};

/// Four pairs that share no ball. An unused lane joins the ground to itself.
struct alignas(16) ContactBatch {
  using Indices = std::array<std::uint32_t, lanes>;
  using Floats = std::array<float, lanes>;
  using Vectors = std::array<Float2, lanes>;

  Indices a{}, b{};  ///< movers
  Vectors normal{};  ///< from a to b, fixed for the slice
  /// Each one's part of a change in their relative velocity. With shares in place of masses, any masses fit.
  Floats shareA{}, shareB{};
  Floats impulse{};    ///< m/s of relative velocity, in each substep
  Floats gap{};        ///< m along the normal, now
  Floats anchorGap{};  ///< m along the normal, with both at their anchors
  Floats size{};       ///< m: the smaller radius
  Vectors offset{};    ///< m from a's anchor to b's
  Floats reach{};      ///< m between their centres when they touch
};

/// In radii: a support is rigid up to this overlap. No ball is let into a wall, so a spring there would never
/// be loaded.
inline constexpr float rigidSupport = 0.02F;

/// A contact as a stiff, heavily damped spring; see Erin Catto's "Solver2D".
struct Spring {
  Spring(double angularFrequency, double substep);

  float inverseSubstep, pushRate, massScale, impulseScale;
};

/// Sets each normal and gap for a slice of `seconds`, and multiplies each impulse by `scale`.
void aimContacts(std::span<ContactBatch> quads, const SolverBodies& movers, float seconds, float substeps,
                 float scale);
/// Applies each pair's impulse as it stands.
void warmContacts(std::span<const ContactBatch> quads, Float2* velocities);
/// One sweep towards impulses that stop every pair from closing, and push overlaps apart.
void pushContacts(std::span<ContactBatch> quads, SolverBodies& movers, const Spring& spring);
/// Measures the gaps again, and in one sweep takes back the speed of that push, so that it launches nothing.
void relaxContacts(std::span<ContactBatch> quads, SolverBodies& movers, const Spring& spring);
/// A bit for each lane whose pair will meet within `seconds`, faster than its lasting load explains.
unsigned strikingLanes(const ContactBatch& quad, const SolverBodies& movers, float seconds, float substeps,
                       float leastSpeed);

}  // namespace carom
