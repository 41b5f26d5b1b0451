// In wasm, the C library reads a number with emulated 128-bit arithmetic, which is large and slow. The host's
// parseFloat rounds to the same double, so CMakeLists.txt points the JSON parser's strtod here.
#ifdef __EMSCRIPTEN__
#include <cstring>

#include <emscripten/em_js.h>

// clang-format off
EM_JS(double, carom_parse_float, (const char* text), {
  let digits = "";
  while (HEAPU8[text]) digits += String.fromCharCode(HEAPU8[text++]);
  return parseFloat(digits);
})
// clang-format on

/// The parser passes one whole JSON number.
extern "C" double carom_strtod(const char* text, char** end) {
  *end = const_cast<char*>(text) + std::strlen(text);
  return carom_parse_float(text);
}
#endif
