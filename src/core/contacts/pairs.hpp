// Which members of an island may touch each other, or something static, in the coming tick.
#pragma once

#include <span>
#include <vector>

#include "core/contacts/island.hpp"

namespace carom {

/// Each ball is padded by what it may soon travel within the frame, so its pairs last until it outruns its
/// padding. Then only its own are listed again. The lists' order depends on nothing outside the island.
class PairFinder {
 public:
  /// Drops the members that have left the island since its last tick.
  void prune(const State& state, Island& island, IslandId id);
  /// Call after `prune`, with the frame's velocity set. `pull` bounds the frame's acceleration.
  void update(State& state, Island& island, double seconds, double pull);
  /// Moves the impulses of its stale members, and of all its supports, to its warm starts.
  void dropStalePairs(Island& island);
  /// Of a member of the island that was last pruned.
  [[nodiscard]] Seat seatOf(Slot slot) const { return seats_[slot]; }

  [[nodiscard]] std::size_t memoryUsed() const {
    return bytesOf(seats_, fresh_, near_, found_, stale_, colours_, taken_, firstWarmStart_, nextWarmStart_);
  }

 private:
  struct Pair {
    Seat a = 0, b = 0;
    Float2 offset;
  };

  void anchor(const State& state, Island& island, double seconds);
  void indexWarmStarts(const State& state, const Island& island);
  [[nodiscard]] float recall(const Island& island, Seat seat, Partner other) const;
  void findPairs(State& state, const Island& island, Seat seat);
  void findSupports(const State& state, Island& island, double seconds, double pull);
  void addSupport(const State& state, Island& island, Support support, Vec2 shift, const Box& sweep) const;
  void pack(const State& state, Island& island);
  void write(const State& state, const Island& island, const Pair& pair, ContactBatch& batch,
             std::size_t lane) const;

  std::vector<Seat> seats_;  // by slot
  std::vector<Seat> fresh_;  // whose pairs are being listed
  std::vector<Pair> near_, found_;
  std::vector<ContactBatch> oldBatches_;
  std::vector<std::uint8_t> stale_;    // by seat
  std::vector<std::uint8_t> colours_;  // of each pair that is being packed
  std::vector<std::uint32_t> taken_;   // by seat: a bit for each colour that one of those has
  std::vector<std::uint32_t> firstWarmStart_, nextWarmStart_;  // a chain for each seat
};

}  // namespace carom
