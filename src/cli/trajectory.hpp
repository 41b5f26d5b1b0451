#pragma once

#include <carom/world.hpp>

namespace carom::cli {

struct Schedule {
  double seconds = 0;
  double every = 0;  ///< seconds between printed moments; 0 for the end only
};

/// Steps the world and writes CSV to standard output. How often it prints does not change the motion.
void printTrajectory(World& world, const Schedule& schedule);

}  // namespace carom::cli
