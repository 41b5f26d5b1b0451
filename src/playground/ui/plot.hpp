// Charts for the instruments. Each takes the next place in the layout.
#pragma once

#include <span>

#include <carom/sandbox/readings.hpp>

#include "playground/ui/paint.hpp"

namespace carom::playground {

struct Curve {
  const char* name = "";
  ImU32 color = 0;
  double (*read)(const sandbox::Sample&) = nullptr;
};

/// Curves against time, over a key that gives the latest value of each. `series` must not be empty.
void plotSeries(std::span<const sandbox::Sample> series, std::span<const Curve> curves);
/// Bars for the counts, under a line for what is expected.
void plotHistogram(const sandbox::Histogram& histogram);

}  // namespace carom::playground
