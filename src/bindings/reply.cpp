#include "bindings/reply.hpp"

#include <new>
#include <string_view>
#include <utility>
#include <vector>

namespace carom::bindings {
namespace {

// Reading a world in every frame reuses the buffer. One that has grown beyond this is given back.
constexpr std::size_t keptNumbers = 1 << 20;

Reply reply;
std::vector<double> buffer;
std::string message;

void replyError(std::string_view text) { reply = {1, text.data(), text.size()}; }

}  // namespace

std::span<double> replyOf(std::size_t count) {
  if (count > buffer.size()) buffer.resize(count);
  reply = {.data = buffer.data(), .size = count};
  return {buffer.data(), count};
}

void put(double number) { replyOf(reply.size + 1).back() = number; }

void put(std::initializer_list<double> numbers) {
  for (const double number : numbers) put(number);
}

void put(Vec2 vector) { put({vector.x, vector.y}); }

void put(Target target) {
  put(target.kind);
  put(target.id);
}

void put(const Impact& impact) {
  put(impact.time);
  put(impact.ball);
  put(impact.other);
  put({impact.impulse, impact.restitution});
  for (const Vec2 vector : {impact.point, impact.normal, impact.ballBefore, impact.ballAfter,
                            impact.otherBefore, impact.otherAfter}) {
    put(vector);
  }
}

void put(const void* handle) { put(static_cast<double>(reinterpret_cast<std::uintptr_t>(handle))); }

void put(std::string text) {
  message = std::move(text);
  reply = {.data = message.data(), .size = message.size()};
}

const Reply* answer(void (*call)(const void*), const void* context) noexcept {
  reply = {};
  std::string().swap(message);
  if (buffer.size() > keptNumbers) buffer = std::vector<double>();
  try {
    try {
      call(context);
    } catch (const std::bad_alloc&) {
      throw;
    } catch (const std::exception& error) {
      message = error.what();
      replyError(message);
    }
  } catch (const std::bad_alloc&) {
    replyError("out of memory");
  }
  return &reply;
}

}  // namespace carom::bindings
