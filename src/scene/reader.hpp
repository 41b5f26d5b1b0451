// Follows a stream of tokens through a description of what may come, and names whatever does not fit.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <carom/scene/edits.hpp>

#include "scene/draft.hpp"

namespace carom::scene {

class Reader;
using Read = void (*)(Reader& in, Draft& to);

struct Field {
  std::string_view name;
  Read read = nullptr;
  bool required = false;
};

/// An object if it has `fields`; otherwise a list.
struct Shape {
  const char* expected = "";  ///< completes "must be ..."
  std::span<const Field> fields;
  Read item = nullptr;
  std::size_t fewest = 0;
  std::size_t most = 0;
  Read finish = nullptr;  ///< an Error from it starts with a field's name, and gets the path put before it
};

/// The start of `text` in quotes, on one line, for a message.
std::string quoted(std::string_view text);

class Reader final : public TokenSink {
 public:
  /// A `partial` object need not have its required fields.
  Reader(Draft& draft, const Shape& root, const char* rootName, bool partial = false)
      : draft_(draft), root_(root), rootName_(rootName), partial_(partial) {}

  void take(const Token& token) override;
  [[nodiscard]] std::string path() const override;

  // For a Read: the value at hand, or an Error if it is of another kind.

  [[nodiscard]] bool is(Token::Kind kind) const { return token_.kind == kind; }
  [[nodiscard]] double number() const;
  [[nodiscard]] std::optional<double> numberOrNull() const;
  [[nodiscard]] std::uint32_t whole(std::uint32_t least, std::uint32_t most) const;
  [[nodiscard]] bool boolean() const;
  [[nodiscard]] std::string_view text(std::size_t mostBytes) const;
  [[nodiscard]] std::optional<Color> color() const;
  /// Which of the names it is.
  [[nodiscard]] std::size_t choice(std::span<const std::string_view, 3> names) const;
  void enter(const Shape& shape);
  /// Its place in its list.
  [[nodiscard]] std::size_t index() const { return frames_.back().index; }

 private:
  /// An object or list that has begun and not ended.
  struct Frame {
    const Shape* shape = nullptr;
    const Field* field = nullptr;  ///< whose value comes next
    std::size_t index = 0;
    std::uint32_t seen = 0;  ///< a bit for each field
  };

  void takeKey();
  void takeValue();
  void takeEnd();
  [[noreturn]] void refuseLength();
  [[noreturn]] void fail(const std::string& complaint) const;
  [[noreturn]] void refuse(const std::string& expected) const;

  Draft& draft_;
  const Shape& root_;
  const char* rootName_;
  bool partial_;
  std::vector<Frame> frames_;
  Token token_;
};

}  // namespace carom::scene
