// The contact solver's inner loops. One source serves wasm SIMD128, SSE and NEON.
#pragma once

#include <span>

#include "core/contacts/batch.hpp"

namespace carom {

/// Multiplies each impulse by `scale`, and takes what they would do off `velocities`.
void unapplyImpulses(std::span<ContactBatch> batches, Float2* velocities, float scale);

/// Sums over the bodies, by weight, of the pushes that contacts gave them in the last substep.
struct PushSums {
  double work = 0;     ///< push . velocity
  double squared = 0;  ///< push . push
};

/// Starts a substep: each velocity fades, gains its pull, and is pushed as it was in the last one.
PushSums repeatPushes(SolverBodies& bodies, float fade);

struct Substep {
  float seconds = 0;
  float unloading = 0;  ///< the share of its impulse that a pair gives up, unless it is in too deep
  float slop = 0;       ///< radii: too deep is this, and what its load explains
};

/// One sweep towards impulses that let no pair close by more than its gap. Returns the largest, in radii/s.
float solvePairs(std::span<ContactBatch> batches, SolverBodies& bodies, const Substep& substep);

/// Ends a substep. Returns whether every body is still within its leash.
bool moveBodies(SolverBodies& bodies, float substep);

/// In radii of the smaller ball.
ContactBatch::Floats gapsOf(const ContactBatch& batch, const SolverBodies& bodies);
/// A bit for each lane that overlaps by more radii than is allowed without a load, or with one.
unsigned lanesTooDeep(const ContactBatch& batch, const SolverBodies& bodies, float unloaded, float loaded);
/// A bit for each lane whose pair will meet within `seconds`, faster than `leastSpeed` and its load explain.
unsigned strikingLanes(const ContactBatch& batch, const SolverBodies& bodies, float seconds,
                       float leastSpeed);
/// Radii a second: the greatest relative speed of the pairs that press on each other, or will within
/// `seconds`.
float fastestContact(std::span<const ContactBatch> batches, const SolverBodies& bodies, float seconds);

/// A load explains an approach of this many of its impulses: the sweeps leave that much while it builds up.
inline constexpr float explainedImpulses = 4;

}  // namespace carom
