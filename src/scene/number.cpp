#include <carom/scene/number.hpp>

#include <array>
#include <cmath>
#include <string_view>

#include <nlohmann/json.hpp>

namespace carom {

std::string writeNumber(double value) {
  if (std::isnan(value)) return "NaN";
  if (std::isinf(value)) return value > 0 ? "Infinity" : "-Infinity";
  // The JSON library's routine, because the tables of std::to_chars are as large as a whole figure.
  std::array<char, 32> digits{};
  std::string_view text(digits.data(), nlohmann::detail::to_chars(digits.data(), &digits.back(), value));
  if (text.ends_with(".0") && text != "-0.0") text.remove_suffix(2);  // "-0" would be read as the integer 0
  return std::string(text);
}

}  // namespace carom
