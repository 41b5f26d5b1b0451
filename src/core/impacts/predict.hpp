// A forecast for any ball: one on a curve, at a seam, against a wall, or touching others.
#pragma once

#include "core/impacts/fast/predict_straight.hpp"

namespace carom {

/// A little too large, so that rounding hides nothing from a search.
inline double sweptRadius(const Body& body) { return body.radius * (1 + 1e-8); }

Prediction predictAny(State& state, Slot slot, Partner justHit);
/// Adds walls and edges to a forecast of balls alone. The whole ball stays within `swept`.
Prediction predictWalls(State& state, Slot slot, Partner justHit, const Prediction& balls, const Box& swept);

}  // namespace carom
