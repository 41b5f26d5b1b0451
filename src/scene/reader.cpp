#include "scene/reader.hpp"

#include <algorithm>
#include <cmath>

#include <carom/scene/number.hpp>

namespace carom::scene {
namespace {

using enum Token::Kind;

std::string describe(const Token& token) {
  switch (token.kind) {
    case Null:
      return "null";
    case Boolean:
      return token.number > 0 ? "true" : "false";
    case Number:
      return writeNumber(token.number);
    case Text:
      return "the text " + quoted(token.text);
    case Object:
      return "an object";
    case List:
      return "a list";
    default:
      return token.text == "Undefined" ? "undefined" : "of type " + std::string(token.text);
  }
}

}  // namespace

std::string quoted(std::string_view text) {
  constexpr std::size_t enough = 40;
  std::string shown = "\"";
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool withinCharacter = (byte & 0xc0) == 0x80;
    if (shown.size() > enough + (withinCharacter ? 3 : 0)) return shown + "...\"";
    shown += byte < ' ' ? ' ' : letter;
  }
  return shown + '"';
}

void Reader::take(const Token& token) {
  token_ = token;
  if (frames_.empty()) return enter(root_);
  if (is(Key)) return takeKey();
  if (is(End)) {
    takeEnd();
  } else {
    const std::size_t depth = frames_.size();
    takeValue();
    if (frames_.size() > depth) return;
  }
  if (frames_.empty()) return;
  frames_.back().field = nullptr;
  ++frames_.back().index;
}

void Reader::takeKey() {
  Frame& frame = frames_.back();
  const std::span<const Field> fields = frame.shape->fields;
  const auto found = std::ranges::find(fields, token_.text, &Field::name);
  if (found == fields.end()) {
    std::string known;
    for (const Field& field : fields) known.append(known.empty() ? "" : ", ").append(field.name);
    fail(" has no key " + quoted(token_.text) + "; its keys are " + known);
  }
  frame.field = &*found;
  const std::uint32_t bit = 1U << (found - fields.begin());
  if ((frame.seen & bit) != 0) fail(" is given twice");
  frame.seen |= bit;
}

void Reader::takeValue() {
  const Frame& frame = frames_.back();
  if (frame.field != nullptr) return frame.field->read(*this, draft_);
  if (frame.index == frame.shape->most) refuseLength();
  frame.shape->item(*this, draft_);
}

void Reader::takeEnd() {
  Frame& frame = frames_.back();
  const Shape& shape = *frame.shape;
  if (frame.index < shape.fewest) refuseLength();
  for (std::size_t i = 0; i < shape.fields.size() && !partial_; ++i) {
    frame.field = &shape.fields[i];
    if (frame.field->required && (frame.seen >> i & 1) == 0) fail(" is missing");
  }
  frames_.pop_back();
  try {
    if (shape.finish != nullptr) shape.finish(*this, draft_);
  } catch (const Error& error) {
    throw Error(path() + "." + error.what());
  }
}

void Reader::enter(const Shape& shape) {
  if (!is(shape.fields.empty() ? List : Object)) refuse(shape.expected);
  frames_.push_back({&shape});
  if (is(List) && token_.number > static_cast<double>(shape.most)) refuseLength();
}

std::string Reader::path() const {
  std::string path = root_.fields.empty() ? rootName_ : "";
  for (const Frame& frame : frames_) {
    if (frame.shape->fields.empty()) path.append("[").append(std::to_string(frame.index)).append("]");
    if (frame.field != nullptr) path.append(path.empty() ? "" : ".").append(frame.field->name);
  }
  return path;
}

void Reader::fail(const std::string& complaint) const {
  const std::string where = path();
  throw Error((where.empty() ? rootName_ : where) + complaint);
}

void Reader::refuse(const std::string& expected) const {
  fail(" must be " + expected + ", not " + describe(token_));
}

void Reader::refuseLength() {
  const Shape& shape = *frames_.back().shape;
  frames_.pop_back();
  if (shape.fewest > 0) fail(std::string(" must be ") + shape.expected);
  fail(" must have at most " + std::to_string(shape.most) + " items");
}

double Reader::number() const {
  if (!is(Number) || !std::isfinite(token_.number)) refuse("a number");
  return token_.number;
}

std::optional<double> Reader::numberOrNull() const {
  return is(Null) ? std::nullopt : std::optional(number());
}

std::uint32_t Reader::whole(std::uint32_t least, std::uint32_t most) const {
  const double value = token_.number;
  if (!is(Number) || value < least || value > most || value != std::floor(value)) {
    refuse("a whole number from " + std::to_string(least) + " to " + std::to_string(most));
  }
  return static_cast<std::uint32_t>(value);
}

bool Reader::boolean() const {
  if (!is(Boolean)) refuse("true or false");
  return token_.number > 0;
}

std::string_view Reader::text(std::size_t mostBytes) const {
  if (!is(Text)) refuse("text in quotes");
  if (token_.text.size() > mostBytes) fail(" must be at most " + std::to_string(mostBytes) + " bytes");
  return token_.text;
}

std::optional<Color> Reader::color() const {
  const std::optional<Color> color = is(Text) ? parseColor(token_.text) : std::nullopt;
  if (!color && !is(Null)) refuse(R"(a colour such as "#f80", "#ff8800" or "orange")");
  return color;
}

std::size_t Reader::choice(std::span<const std::string_view, 3> names) const {
  const auto found = std::ranges::find(names, token_.text);
  if (!is(Text) || found == names.end()) {
    refuse(quoted(names[0]) + ", " + quoted(names[1]) + " or " + quoted(names[2]));
  }
  return static_cast<std::size_t>(found - names.begin());
}

}  // namespace carom::scene
