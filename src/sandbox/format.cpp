#include <carom/sandbox/readings.hpp>

#include <array>
#include <cmath>
#include <cstdio>

namespace carom::sandbox {

std::string formatNumber(double value) {
  std::array<char, 32> text{};
  const bool whole = std::abs(value) >= 9999.5 && std::abs(value) < 1e7;  // 12345 reads better than 1.234e+04
  std::snprintf(text.data(), text.size(), whole ? "%.0f" : "%.4g", value + 0.0);  // adding 0 turns -0 into 0
  return text.data();
}

}  // namespace carom::sandbox
