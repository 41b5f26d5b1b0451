// Which members of an island may touch each other, or something static, in the coming tick.
#pragma once

#include <span>
#include <vector>

#include "core/contacts/island.hpp"

namespace carom {

/// Moves the impulses of an island's stale members, and of all its supports, to its warm starts.
void dropStalePairs(Island& island);

/// Each ball is padded by what it may soon travel within the frame, so its pairs last until it outruns its
/// padding. Then only its own are listed again. The lists' order depends on nothing outside the island.
class PairFinder {
 public:
  /// Drops the members that have left the island since its last tick.
  void prune(const State& state, Island& island, IslandId id);
  /// Call after `prune`, with the frame's velocity set. `pull` bounds the frame's acceleration.
  void update(State& state, Island& island, double seconds, double pull);
  /// Of a member of the island that was last pruned.
  [[nodiscard]] Seat seatOf(Slot slot) const { return seats_[slot]; }

  [[nodiscard]] std::size_t memoryUsed() const {
    return bytesOf(seats_, fresh_, near_, found_, colours_, firstWarmStart_, nextWarmStart_);
  }

 private:
  struct Pair {
    Seat a = 0;
    Seat b : 26 = 0;
    std::uint32_t colour : 6 = 0;
    Float2 offset;
    float impulse = 0;
  };

  void anchor(const State& state, Island& island, double seconds);
  void indexWarmStarts(const State& state, const Island& island);
  [[nodiscard]] float recall(const Island& island, Seat seat, Partner other) const;
  void findPairs(State& state, const Island& island, Seat seat);
  void findSupports(const State& state, Island& island, Seat seat, double seconds, double pull);
  void pack(const State& state, Island& island);

  std::vector<Seat> seats_;  // by slot
  std::vector<Seat> fresh_;  // whose pairs are being listed
  std::vector<Pair> near_, found_;
  std::vector<std::uint32_t> colours_;  // by seat: a bit for each colour that one of its new pairs has
  std::vector<std::uint32_t> firstWarmStart_, nextWarmStart_;  // a chain for each seat
};

}  // namespace carom
