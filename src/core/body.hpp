// The part of a ball that the inner loops read.
#pragma once

#include <cstdint>
#include <vector>

#include "core/flight.hpp"

namespace carom {

/// A ball's place in the engine's arrays. Slots are in id order.
using Slot = std::uint32_t;

/// One cache line.
struct alignas(64) Body : Path {
  double radius = 0;
  double inverseMass = 0;  ///< 0 for a fixed ball
};

template <class... Items>
std::size_t bytesOf(const std::vector<Items>&... vectors) {
  return ((vectors.size() * sizeof(Items)) + ...);
}

}  // namespace carom
