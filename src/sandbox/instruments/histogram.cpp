#include "sandbox/instruments/histogram.hpp"

#include <algorithm>
#include <cmath>

#include "sandbox/instruments/format.hpp"

namespace carom::sandbox {
namespace {

constexpr std::size_t mostMasses = 256;  // a fair sample of them gives the curve

/// exp(-x), for x of 0 or more, without the library's tables: a short series for a sliver of x, then squared
/// up.
double decay(double x) {
  const double sliver = x / 4096;
  double result = 1 / (1 + sliver * (1 + sliver / 2 * (1 + sliver / 3)));
  for (int squarings = 0; squarings < 12; ++squarings) result *= result;
  return result;
}

}  // namespace

Histogram histogramOf(std::span<const BallView> balls, int bins) {
  if (bins < 1 || bins > 1000) throw Error("bins must be from 1 to 1000");
  const auto binCount = static_cast<std::size_t>(bins);
  Histogram histogram{1, std::vector<double>(binCount), std::vector<double>(binCount)};

  std::size_t count = 0;
  double energy = 0;
  double inverseMasses = 0;
  for (const BallView& ball : balls) {
    if (ball.fixed) continue;
    ++count;
    energy += ball.mass * lengthSquared(ball.velocity) / 2;
    inverseMasses += 1 / ball.mass;
  }
  const auto population = static_cast<double>(count);
  if (energy < 1e-200) {
    histogram.counts[0] = histogram.expected[0] = population;
    return histogram;
  }
  // In two dimensions each ball has kT on average, and is faster than v with chance exp(-m v^2 / 2 kT).
  const double kT = energy / population;
  histogram.maxSpeed =
      roundedUp(2.4 * std::sqrt(2 * kT * inverseMasses / population), {1, 1.5, 2, 3, 4, 6, 8});
  const double width = histogram.maxSpeed / bins;

  const std::size_t stride = (count / mostMasses) | 1;  // odd, so that two alternating kinds are both seen
  std::size_t untilSample = 0;
  double sampled = 0;
  for (const BallView& ball : balls) {
    if (ball.fixed) continue;
    ++histogram.counts[static_cast<std::size_t>(std::min(length(ball.velocity) / width, bins - 1.0))];
    if (untilSample-- > 0) continue;
    untilSample = stride - 1;
    ++sampled;
    double faster = 1;
    for (std::size_t bin = 0; bin < binCount; ++bin) {
      const double top = width * static_cast<double>(bin + 1);
      const double fasterStill = bin + 1 < binCount ? decay(ball.mass * top * top / (2 * kT)) : 0;
      histogram.expected[bin] += faster - fasterStill;
      faster = fasterStill;
    }
  }
  for (double& expected : histogram.expected) expected *= population / sampled;
  return histogram;
}

}  // namespace carom::sandbox
