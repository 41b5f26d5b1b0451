// JSON text to tokens.
#include <algorithm>
#include <iterator>
#include <string>

#include <nlohmann/json.hpp>

#include <carom/scene/edits.hpp>

#include "scene/reader.hpp"

namespace carom {
namespace {

using Json = nlohmann::json;

/// The text, and how far the parser may read before it must have found another token. It keeps copies of all
/// that it reads until then.
struct Input {
  std::string_view all;
  std::size_t stop = limits::tokenBytes;

  [[noreturn]] void fail(std::size_t offset, const std::string& complaint) const {
    std::size_t line = 1;
    std::size_t column = 1;
    for (std::size_t i = 0; i < offset; ++i) {
      if ((static_cast<unsigned char>(all[i]) & 0xc0) != 0x80) ++column;  // characters, not bytes
      if (all[i] == '\n') {
        ++line;
        column = 1;
      }
    }
    throw Error("line " + std::to_string(line) + ", column " + std::to_string(column) + complaint);
  }

  [[noreturn]] void failTooLong() const {
    fail(stop - limits::tokenBytes,
         ": one value or comment must be at most " + std::to_string(limits::tokenBytes) + " bytes");
  }
};

/// What the parser needs of an iterator.
struct Cursor {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = char;

  const Input* text;
  std::size_t* offset;

  char operator*() const {
    if (*offset > text->stop) text->failTooLong();
    return text->all[*offset];
  }
  Cursor& operator++() {
    ++*offset;
    return *this;
  }
  /// It is only ever compared with the end.
  bool operator==(const Cursor& /*end*/) const { return *offset == text->all.size(); }
};

using Adapter = nlohmann::detail::iterator_input_adapter<Cursor>;

}  // namespace
}  // namespace carom

// Messages here quote the text themselves. The library's way of doing it would link printf.
template <>
std::string nlohmann::detail::lexer<carom::Json, carom::Adapter>::get_token_string() const {
  return {};
}

namespace carom {
namespace {

/// The library's SAX interface.
struct Events {
  using enum Token::Kind;

  Input text;
  TokenSink& sink;
  std::size_t offset = 0;

  bool emit(const Token& token) {
    text.stop = offset + limits::tokenBytes;
    sink.take(token);
    return true;
  }

  bool null() { return emit({Null}); }
  bool boolean(bool value) { return emit({Boolean, value ? 1.0 : 0.0}); }
  bool number_integer(std::int64_t value) { return emit({Number, static_cast<double>(value)}); }
  bool number_unsigned(std::uint64_t value) { return emit({Number, static_cast<double>(value)}); }
  bool number_float(double value, const std::string& /*digits*/) { return emit({Number, value}); }
  bool string(const std::string& value) { return emit({Text, 0, value}); }
  bool key(const std::string& name) { return emit({Key, 0, name}); }
  bool start_object(std::size_t /*size*/) { return emit({Object}); }
  bool start_array(std::size_t /*size*/) { return emit({List}); }
  bool end_object() { return emit({End}); }
  bool end_array() { return emit({End}); }
  static bool binary(const Json::binary_t& /*bytes*/) { return false; }

  bool parse_error(std::size_t bytesRead, const std::string& /*last*/, const Json::exception& error) const {
    // The library's message has a position of its own before the reason, and raw input after it.
    std::string_view reason = error.what();
    const std::size_t dash = reason.find(" - ");
    reason = dash == std::string_view::npos ? "the number is too large" : reason.substr(dash + 3);
    reason = reason.substr(0, reason.find("; last read"));

    const std::size_t at = std::min(bytesRead - 1, text.all.size());
    const std::string_view before = text.all.substr(0, text.all.find_last_not_of(" \t\r\n", at - 1) + 1);
    if (before.ends_with(',') &&
        (reason.starts_with("unexpected ']'") || reason.starts_with("unexpected '}'"))) {
      reason = "the last item must have no comma after it";
    }
    const std::size_t start = at == 0 ? 0 : text.all.find_last_of(" \t\r\n:[{", at - 1) + 1;
    const std::string_view near = text.all.substr(start, text.all.find_first_of(" \t\r\n", at) - start);
    const std::string path = sink.path();
    text.fail(at, (path.empty() ? "" : ", in " + path) +
                      (near.empty() ? "" : ", near " + scene::quoted(near)) + ": " + std::string(reason));
  }
};

class JsonSource final : public TokenSource {
 public:
  explicit JsonSource(std::string_view text) : text_(text) {}

  void feed(TokenSink& sink) const override {
    Events events{{text_}, sink};
    const Cursor cursor{&events.text, &events.offset};
    // Json::sax_parse would bring the readers of five binary formats into every figure's download.
    constexpr bool exceptions = true;
    constexpr bool comments = true;
    nlohmann::detail::parser<Json, Adapter>(Adapter(cursor, cursor), nullptr, exceptions, comments)
        .sax_parse(&events);
  }

 private:
  std::string_view text_;
};

}  // namespace

void checkSceneSize(std::size_t bytes) {
  if (bytes <= limits::sceneBytes) return;
  throw Error("a scene must be at most " + std::to_string(limits::sceneBytes / 1'000'000) + " MB of text");
}

Scene parseScene(std::string_view json) {
  checkSceneSize(json.size());
  if (json.empty()) throw Error("the scene's text is empty");
  // The parser would take one for the end of the text.
  if (const std::size_t zero = json.find('\0'); zero != std::string_view::npos) {
    Input{json}.fail(zero, ": a zero byte; a scene must be JSON text saved as UTF-8");
  }
  return readScene(JsonSource(json));
}

}  // namespace carom
