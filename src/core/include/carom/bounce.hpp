// What an impact does to two velocities.
#pragma once

#include <carom/vec.hpp>

namespace carom {

/// The impulse (kg m/s) along the unit `normal` from a to b: b receives it, and a its opposite.
/// They part at `restitution` times the speed at which they met. A wall's inverse mass is 0.
constexpr double bounceImpulse(Vec2 velocityA, Vec2 velocityB, double inverseMassA, double inverseMassB,
                               Vec2 normal, double restitution) {
  const double approach = dot(velocityA - velocityB, normal);
  if (approach <= 0) return 0;  // already parting
  return (1 + restitution) * approach / (inverseMassA + inverseMassB);
}

}  // namespace carom
