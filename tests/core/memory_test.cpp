// A steady step allocates nothing. To see that, this file replaces the test program's allocator.
#include <cstdlib>
#include <new>

#include "support/measures.hpp"

namespace {

std::size_t allocations = 0;

void* allocate(std::size_t size, std::size_t alignment = alignof(std::max_align_t)) {
  allocations++;
  void* memory = nullptr;
  if (posix_memalign(&memory, std::max(alignment, sizeof(void*)), size) != 0) throw std::bad_alloc();
  return memory;
}

}  // namespace

void* operator new(std::size_t size) { return allocate(size); }
void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
  allocations++;
  return std::malloc(size);
}
void* operator new(std::size_t size, std::align_val_t alignment) {
  return allocate(size, static_cast<std::size_t>(alignment));
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept { std::free(memory); }

namespace carom::test {
namespace {

std::size_t allocationsInASecondAfter(World& world, double warmUp) {
  run(world, warmUp);
  std::vector<double> state = world.state();
  const std::size_t before = allocations;
  for (int i = 0; i < 60; i++) {
    world.step(dt);
    world.readState(state);
  }
  return allocations - before;
}

TEST(Memory, ASteadyGasAllocatesNothing) {
  for (const Edges edges : {Edges::Solid, Edges::Wrap}) {
    World world = gas(1000, edges);
    EXPECT_EQ(allocationsInASecondAfter(world, 3), 0U);
  }
}

TEST(Memory, ASteadyPileAllocatesNothing) {
  for (const bool sleep : {false, true}) {
    World world = pile(500, 0, sleep);
    EXPECT_EQ(allocationsInASecondAfter(world, 10), 0U);
  }
}

TEST(Memory, DoesNotGrowAsBallsComeAndGo) {
  World world = gas(100);
  const auto churn = [&](int count) {
    for (int i = 0; i < count; i++) {
      const BallId oldest = world.ballIds().front();
      const Ball ball = world.ball(oldest);
      world.removeBall(oldest);
      world.addBall(ball);
      if (i % 50 == 0) world.step(dt);
    }
    return world.memoryUsed();
  };
  const std::size_t early = churn(1000);
  EXPECT_GT(early, 100U * 4 * sizeof(double));
  EXPECT_LT(churn(30'000), 2 * early);
}

}  // namespace
}  // namespace carom::test
