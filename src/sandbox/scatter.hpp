// Adds more balls like those that a scene has.
#pragma once

#include <cstddef>

#include <carom/scene.hpp>

namespace carom::sandbox {

/// Each takes the size, speed and colour of a ball already there, and touches nothing. Returns how many found
/// room.
std::size_t scatterBalls(Scene& scene, std::size_t count);

}  // namespace carom::sandbox
