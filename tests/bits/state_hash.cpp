// Prints a hash of the bits of each of several long runs. Every build must print the same.
#include <bit>
#include <cinttypes>
#include <cstdio>

#include "../core/support/worlds.hpp"

using namespace carom;
using namespace carom::test;

namespace {

/// Hashes the state at every hundredth of 10,000 steps.
void printHash(const char* name, World world, double editsPerStep = 0) {
  Random random(1);
  std::uint64_t hash = 0xcbf29ce484222325;
  for (int step = 1; step <= 10'000; step++) {
    if (random.chance(editsPerStep)) editAtRandom(world, random);
    world.step(dt);
    if (step % 100 != 0) continue;
    for (const double number : world.state()) {
      hash = std::rotl(hash ^ std::bit_cast<std::uint64_t>(number), 5) * 0x100000001b3;
    }
  }
  std::printf("%s: %016" PRIx64 " after %" PRIu64 " impacts\n", name, hash, world.collisionCount());
}

}  // namespace

int main() {
  printHash("gas", gas(100));
  printHash("wrapping gas", gas(100, Edges::Wrap));
  printHash("pile", pile(100, 0.8, false));
  for (std::uint32_t seed = 0; seed < 4; seed++) {
    Random random(seed);
    printHash("random edits", randomWorld(random), 0.02);
  }
}
