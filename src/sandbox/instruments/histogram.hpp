// The spread of speeds, beside the one that a gas in equilibrium would have.
#pragma once

#include <span>

#include <carom/sandbox/readings.hpp>

namespace carom::sandbox {

Histogram histogramOf(std::span<const BallView> balls, int bins);

}  // namespace carom::sandbox
