// The part of a ball that the inner loops read.
#pragma once

#include <cstdint>
#include <vector>

#include "core/geometry/flight.hpp"

namespace carom {

/// A ball's place in the engine's arrays. Slots are in id order.
using Slot = std::uint32_t;

/// One cache line.
struct alignas(64) Body : Path {
  double radius = 0;
  double inverseMass = 0;  ///< 0 for a fixed ball
};

/// Makes room for `count` items and an eighth more. Left to itself, a vector may take twice what it needs.
template <class Item>
void makeRoom(std::vector<Item>& items, std::size_t count) {
  if (count > items.capacity()) items.reserve(count + count / 8 + 8);
}

/// The same as `assign`, which in wasm is shared with code that is compiled for size.
template <class Item>
[[gnu::always_inline]] inline void refill(std::vector<Item>& items, std::size_t count, Item value) {
  items.resize(count);
  for (Item& item : items) item = value;
}

template <class... Items>
std::size_t bytesOf(const std::vector<Items>&... vectors) {
  return ((vectors.size() * sizeof(Items)) + ...);
}

}  // namespace carom
