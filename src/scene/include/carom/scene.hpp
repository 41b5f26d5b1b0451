// A world with what a scene file adds to it, and that file's JSON form.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <carom/world.hpp>

namespace carom {

/// The format that `writeScene` writes, and the newest that `parseScene` reads.
inline constexpr int sceneVersion = 1;

namespace limits {
inline constexpr std::size_t sceneBytes = 128'000'000;
inline constexpr std::size_t tokenBytes =
    1'000'000;  ///< of one value, with the comments and spaces before it
inline constexpr std::size_t titleBytes = 1'000;
inline constexpr std::size_t descriptionBytes = 10'000;
inline constexpr std::size_t labelBytes = 200;
inline constexpr std::size_t fills = 1'000;
}  // namespace limits

/// sRGB.
struct Color {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  friend bool operator==(Color, Color) = default;
};

/// Reads "#f80", "#ff8800" or a basic CSS name such as "orange".
std::optional<Color> parseColor(std::string_view text);
/// As "#ff8800".
std::string writeColor(Color color);

/// Each ball's colour and label, by id.
class Looks {
 public:
  /// Nothing if the scene leaves the choice to whoever draws it.
  [[nodiscard]] std::optional<Color> color(BallId id) const;
  void setColor(BallId id, std::optional<Color> color);

  /// Empty if the ball has none.
  [[nodiscard]] std::string_view label(BallId id) const;
  /// An empty label removes it. Throws Error if it is over `limits::labelBytes`.
  void setLabel(BallId id, std::string_view label);
  [[nodiscard]] const std::map<BallId, std::string>& labels() const { return labels_; }

  /// Frees what a ball that has been removed had.
  void forget(BallId id);

 private:
  struct Colored {
    BallId id = 0;
    Color color;
  };
  /// Where the id is, or would be.
  [[nodiscard]] std::size_t placeOf(BallId id) const;

  std::vector<Colored> colors_;  // in id order
  mutable std::size_t lastPlace_ = 0;
  std::map<BallId, std::string> labels_;
};

/// A copy is a snapshot. Text is UTF-8.
struct Scene {
  World world;
  std::string title;
  std::string description;
  Looks looks;
};

/// Throws an Error that gives the path and the rule ("balls[3].radius must be above 0"), or the line and
/// column of a syntax error. The listed balls take the first ids, then those of each `fill` in turn.
Scene parseScene(std::string_view json);

/// The scene as it is now, one ball or wall to a line, with defaults left out. Every number reads back to
/// the same bits. Ids are not written: they count from 0 again when the text is read.
std::string writeScene(const Scene& scene);

}  // namespace carom
