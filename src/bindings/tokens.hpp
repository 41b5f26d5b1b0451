// A JavaScript value, as web/engine/tokens.ts flattens it.
#pragma once

#include <cstddef>
#include <span>

#include <carom/scene/edits.hpp>

namespace carom::bindings {

class Tokens final : public TokenSource {
 public:
  Tokens(const double* numbers, std::size_t size) : numbers_(numbers, size) {}
  void feed(TokenSink& sink) const override;

 private:
  std::span<const double> numbers_;
};

}  // namespace carom::bindings
