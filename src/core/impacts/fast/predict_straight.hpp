// A short cut for `predict`.
#pragma once

#include "core/impacts/predict.hpp"

namespace carom {

/// Gives what `predict` does, to within rounding, and calls that for all but a ball that goes straight among
/// others that do.
Prediction predictQuickly(State& state, Slot slot, Partner justHit = {});

}  // namespace carom
