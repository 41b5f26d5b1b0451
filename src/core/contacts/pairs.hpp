// Which guided balls may touch each other soon, arranged for the kernel.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "core/contacts/kernel.hpp"
#include "core/model/touch.hpp"

namespace carom {

/// Each ball is padded by what it may soon travel, so its pairs last until it outruns its padding. Then only
/// its own are listed again, until the list is so patched that a new one is cheaper.
class ContactPairs {
 public:
  struct Member {
    Vec2 anchor{never, never};  ///< the ball's pairs hold while it stays within `padding` of here
    float radius = 0;
    float padding = 0;  ///< m
    Slot slot = 0;
    bool stale = false;

    /// Of two stale members, the higher lists their pair.
    [[nodiscard]] std::uint64_t rank() const {
      return (std::uint64_t{std::bit_cast<std::uint32_t>(padding)} << 32 | slot) * std::uint64_t{stale};
    }
  };

  /// A ball against a wall, an edge or a fixed ball, as at the start of the slice.
  struct Support : Touch {
    std::uint32_t mover = 0;
    std::uint32_t place = 0;  ///< quad * lanes + lane
  };

  /// Brings the list up to date with who is guided and who is stale. Wakes the sleepers that they come near.
  /// Returns whether only the `fresh` members have changed.
  bool update(State& state, double seconds);
  [[nodiscard]] std::span<const std::uint32_t> fresh() const { return fresh_; }
  /// Empties the list, leaving each impulse in the memory of a ball. Needed before slots or static things
  /// move.
  void clear(State& state);

  [[nodiscard]] std::uint32_t moverOf(Slot slot) const { return slot < moverOf_.size() ? moverOf_[slot] : 0; }

  /// Calls `visit(quad, lane)` for each pair of two guided balls.
  template <class Visit>
  void forEachBallPair(Visit visit) const {
    for (const ContactBatch& quad : quads) {
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        if (quad.b[lane] != 0) visit(quad, lane);
      }
    }
  }

  [[nodiscard]] std::size_t memoryUsed() const {
    return bytesOf(members, quads, supports, moverOf_, fresh_, reminded_, found_, colours_, touches_);
  }

  std::vector<Member> members{1};  ///< by mover
  std::vector<ContactBatch> quads;
  std::vector<Support> supports;  ///< each mover's lie together

 private:
  struct Found {
    std::uint32_t a = 0;
    std::uint32_t b : 26 = 0;
    std::uint32_t colour : 6 = 0;
  };

  void markLeavers(const State& state);
  void dropStalePairs(State& state);
  void drop(State& state, ContactBatch& quad, std::size_t lane, std::uint32_t key);
  void enlist(const State& state, double seconds);
  void findPairs(State& state, std::uint32_t a);
  void meetStrangers(State& state, const Member& self, std::span<const Slot> near, Vec2 centre);
  void add(std::uint32_t a, std::uint32_t b);
  void pack(State& state, std::size_t firstSupport);

  std::vector<std::uint32_t> moverOf_;  // by slot; 0 if not listed
  std::vector<std::uint32_t> fresh_;    // the movers whose pairs are being listed
  std::vector<Slot> reminded_;          // the balls whose memories hold the impulses of dropped pairs
  std::vector<Found> found_;
  std::vector<std::uint32_t> colours_;  // by mover: a bit for each colour that one of its new pairs has
  std::vector<Touch> touches_;
  std::size_t wholeQuads_ = 0;  // how many the list had when it was last made whole
};

}  // namespace carom
