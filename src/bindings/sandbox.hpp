// What the sandbox's exports share. JavaScript's handle to a sandbox is its address.
#pragma once

#include <string_view>

#include <carom/sandbox/sandbox.hpp>

#include "bindings/reply.hpp"

namespace carom::bindings {

/// Appends a short text among the reply's numbers: its length, then its bytes.
inline void putText(std::string_view text) {
  put(text.size());
  for (const char byte : text) put(static_cast<unsigned char>(byte));
}

}  // namespace carom::bindings
