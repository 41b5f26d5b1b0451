#include <carom/scene.hpp>

#include <algorithm>
#include <array>

namespace carom {
namespace {

constexpr std::string_view digits = "0123456789abcdef";

struct NamedColor {
  std::string_view name;
  std::uint32_t rgb;
};

constexpr auto namedColors = std::to_array<NamedColor>({
    {"aqua", 0x00ffff},   {"black", 0x000000},   {"blue", 0x0000ff},   {"brown", 0xa52a2a},
    {"cyan", 0x00ffff},   {"fuchsia", 0xff00ff}, {"gold", 0xffd700},   {"gray", 0x808080},
    {"green", 0x008000},  {"grey", 0x808080},    {"lime", 0x00ff00},   {"magenta", 0xff00ff},
    {"maroon", 0x800000}, {"navy", 0x000080},    {"olive", 0x808000},  {"orange", 0xffa500},
    {"pink", 0xffc0cb},   {"purple", 0x800080},  {"red", 0xff0000},    {"silver", 0xc0c0c0},
    {"teal", 0x008080},   {"white", 0xffffff},   {"yellow", 0xffff00},
});

Color unpack(std::uint32_t rgb) {
  return {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8),
          static_cast<std::uint8_t>(rgb)};
}

}  // namespace

std::optional<Color> parseColor(std::string_view text) {
  if (text.starts_with('#') && (text.size() == 4 || text.size() == 7)) {
    std::uint32_t rgb = 0;
    for (const char letter : text.substr(1)) {
      const auto digit = std::min(digits.find(letter), std::string_view("0123456789ABCDEF").find(letter));
      if (digit == std::string_view::npos) return std::nullopt;
      rgb = text.size() == 4 ? rgb << 8 | digit * 0x11 : rgb << 4 | digit;
    }
    return unpack(rgb);
  }
  const auto sameLetter = [](char given, char lower) {
    return given == lower || given + ('a' - 'A') == lower;
  };
  for (const auto& [name, rgb] : namedColors) {
    if (std::ranges::equal(text, name, sameLetter)) return unpack(rgb);
  }
  return std::nullopt;
}

std::string writeColor(Color color) {
  std::string text = "#";
  for (const std::uint8_t channel : {color.red, color.green, color.blue}) {
    text += digits[channel / 16];
    text += digits[channel % 16];
  }
  return text;
}

std::size_t Looks::placeOf(BallId id) const {
  const auto fits = [&](std::size_t place) {
    return place <= colors_.size() && (place == 0 || colors_[place - 1].id < id) &&
           (place == colors_.size() || colors_[place].id >= id);
  };
  // Most callers go through the balls in order.
  if (!fits(lastPlace_) && !fits(++lastPlace_))
    lastPlace_ = std::ranges::lower_bound(colors_, id, {}, &Colored::id) - colors_.begin();
  return lastPlace_;
}

std::optional<Color> Looks::color(BallId id) const {
  const std::size_t place = placeOf(id);
  return place < colors_.size() && colors_[place].id == id ? std::optional(colors_[place].color)
                                                           : std::nullopt;
}

void Looks::setColor(BallId id, std::optional<Color> color) {
  const auto place = colors_.begin() + static_cast<std::ptrdiff_t>(placeOf(id));
  const bool had = place != colors_.end() && place->id == id;
  if (color && had) place->color = *color;
  if (color && !had) colors_.insert(place, {id, *color});
  if (!color && had) colors_.erase(place);
}

void Looks::forget(BallId id) {
  setColor(id, std::nullopt);
  labels_.erase(id);
}

std::string_view Looks::label(BallId id) const {
  const auto found = labels_.find(id);
  return found == labels_.end() ? std::string_view() : found->second;
}

void Looks::setLabel(BallId id, std::string_view label) {
  if (label.size() > limits::labelBytes) {
    throw Error("label must be at most " + std::to_string(limits::labelBytes) + " bytes");
  }
  if (label.empty()) {
    labels_.erase(id);
  } else {
    labels_[id] = label;
  }
}

}  // namespace carom
