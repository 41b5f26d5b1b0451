#include "bindings/tokens.hpp"

#include <string>
#include <vector>

namespace carom::bindings {

void Tokens::feed(TokenSink& sink) const {
  using enum Token::Kind;
  std::vector<std::string> texts;
  for (std::size_t next = 0; next < numbers_.size();) {
    Token token{static_cast<Token::Kind>(numbers_[next]), numbers_[next + 1]};
    next += 2;
    if (token.kind == Text || token.kind == Key || token.kind == Other) {
      const auto index = static_cast<std::size_t>(token.number);
      if (index == texts.size()) {
        texts.emplace_back(static_cast<std::size_t>(numbers_[next++]), '\0');
        for (char& byte : texts.back()) byte = static_cast<char>(static_cast<int>(numbers_[next++]));
      }
      token.text = texts[index];
    }
    sink.take(token);
  }
}

}  // namespace carom::bindings
