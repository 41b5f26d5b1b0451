// How an exported function answers JavaScript. The other half is web/engine/core.ts.
//
//   CAROM_EXPORT world_step(Scene* scene, double seconds) {
//     return answer([&] { return scene->world.step(seconds); });
//   }
//
// A string argument arrives as (const char*, size_t), and an array as (const double*, size_t).
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <type_traits>

#include <emscripten/em_macros.h>

#include <carom/reports.hpp>

#define CAROM_EXPORT extern "C" EMSCRIPTEN_KEEPALIVE const carom::bindings::Reply*

namespace carom::bindings {

/// It lasts until the next exported call.
struct Reply {
  std::uint32_t failed = 0;  ///< if 1, the data is the error's text
  const void* data = nullptr;
  std::size_t size = 0;  ///< in numbers or in bytes
};

/// Each appends to the reply's numbers.
void put(double number);
void put(std::initializer_list<double> numbers);
void put(Vec2 vector);
void put(Target target);
void put(const Impact& impact);
template <class Enum>
requires std::is_enum_v<Enum>
void put(Enum value) { put(static_cast<double>(value)); }
/// An address, which JavaScript hands back as a handle.
void put(const void* handle);
/// Makes the reply this text instead.
void put(std::string text);
/// Makes the reply `count` numbers, all of which the caller writes.
std::span<double> replyOf(std::size_t count);

const Reply* answer(void (*call)(const void*), const void* context) noexcept;

/// Runs `body`, and replies with what it `put` and returned. What it throws becomes a JavaScript Error.
template <class Body>
const Reply* answer(const Body& body) noexcept {
  const auto call = [](const void* context) {
    const Body& run = *static_cast<const Body*>(context);
    if constexpr (std::is_void_v<decltype(run())>) {
      run();
    } else {
      put(run());
    }
  };
  return answer(call, &body);
}

}  // namespace carom::bindings
