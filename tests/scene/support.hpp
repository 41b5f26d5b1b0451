#pragma once

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <string_view>

#include <carom/scene.hpp>

namespace carom {

/// `path` is relative to the repository.
inline std::string fileText(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(CAROM_SOURCE_DIR / path).rdbuf();
  return text.str();
}

inline std::string refusalOf(std::string_view json) {
  try {
    parseScene(json);
  } catch (const Error& error) {
    return error.what();
  }
  return "(accepted)";
}

inline std::string repeated(const std::string& text, std::size_t times) {
  std::string all;
  for (std::size_t i = 0; i < times; ++i) all += text;
  return all;
}

}  // namespace carom
