#include <carom/scene/number.hpp>

#include <array>
#include <cmath>
#include <string_view>

#include <nlohmann/json.hpp>

#ifdef __EMSCRIPTEN__
#include <emscripten/em_js.h>

// The host has a routine already, which spares every figure the download of one. It writes up to 25 bytes.
// clang-format off
EM_JS(std::size_t, carom_write_float, (double value, char* out), {
  const text = String(value);
  for (let i = 0; i < text.length; i++) HEAPU8[out + i] = text.charCodeAt(i);
  return text.length;
})
// clang-format on
#endif

namespace carom {

std::string writeNumber(double value) {
  if (value == 0 && std::signbit(value)) return "-0.0";  // "-0" would be read as the integer 0
  std::array<char, 32> digits{};
#ifdef __EMSCRIPTEN__
  return {digits.data(), carom_write_float(value, digits.data())};
#else
  if (std::isnan(value)) return "NaN";
  if (std::isinf(value)) return value > 0 ? "Infinity" : "-Infinity";
  // The JSON library's routine, because std::to_chars writes 100000 as 1e+05.
  std::string_view text(digits.data(), nlohmann::detail::to_chars(digits.data(), &digits.back(), value));
  if (text.ends_with(".0")) text.remove_suffix(2);
  return std::string(text);
#endif
}

}  // namespace carom
