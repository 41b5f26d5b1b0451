// The contact solver's inner loops, four pairs at a time. One source serves wasm SIMD128, SSE and NEON.
#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace carom {

inline constexpr std::size_t lanes = 4;

/// A guided ball. Floats suffice because no absolute position is kept. Mover 0 is the unmoving ground.
struct alignas(16) Mover {
  float vx = 0, vy = 0;
  float dx = 0, dy = 0;  ///< m moved since the pairs were listed
};

/// Four pairs that share no ball. An unused lane joins the ground to itself.
struct alignas(16) Quad {
  using Floats = std::array<float, lanes>;

  std::array<std::uint32_t, lanes> a{}, b{};  ///< movers
  Floats normalX{}, normalY{};                ///< from a to b, fixed for the slice
  Floats gap{};                               ///< m along the normal, before either moved
  /// Each one's part of a change in their relative velocity. With shares in place of masses, any masses fit.
  Floats shareA{}, shareB{};
  Floats impulse{};                       ///< m/s of relative velocity, in each substep
  Floats size{};                          ///< m: the smaller radius
  Floats softBelow{};                     ///< m: at any wider gap the contact is rigid
  Floats offsetX{1, 1, 1, 1}, offsetY{};  ///< m from a to b, before either moved
  Floats reach{};                         ///< m: the length of the offset when they touch
};

/// A contact as a stiff, heavily damped spring; see Erin Catto's "Solver2D".
struct Spring {
  Spring(double angularFrequency, double substep);

  float inverseSubstep, pushRate, massScale, impulseScale;
};

/// Sets each normal and gap for a slice of `seconds`, and multiplies each impulse by `scale`.
void aimContacts(std::span<Quad> quads, const Mover* movers, float seconds, float substeps, float scale);
/// Applies each pair's impulse as it stands.
void warmContacts(std::span<const Quad> quads, Mover* movers);
/// One sweep towards impulses that stop every pair from closing, and push overlaps apart.
void pushContacts(std::span<Quad> quads, Mover* movers, const Spring& spring);
/// One sweep that takes back the speed of that push, so that removing an overlap launches nothing.
void relaxContacts(std::span<Quad> quads, Mover* movers, const Spring& spring);
/// A bit for each lane whose pair will meet within `seconds`, faster than its lasting load explains.
unsigned strikingLanes(const Quad& quad, const Mover* movers, float seconds, float substeps,
                       float leastSpeed);

}  // namespace carom
