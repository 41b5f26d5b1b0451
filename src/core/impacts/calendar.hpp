// Which ball is due next, within one slice.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/geometry/lanes.hpp"
#include "core/model/body.hpp"

namespace carom {

/// Each ball is written on the page that covers its time. Pages are so short that few hold more than one, so
/// there is next to no sorting. Branches here would be guessed wrong half the time, so there are few of those
/// too.
class Calendar {
 public:
  static constexpr Slot nobody = UINT32_MAX;

  /// Empties it, and spreads about `expected` events over the times from 0 to `end`.
  void start(Slot slots, double end, std::size_t expected);

  /// Moves a ball to a time no earlier than the last that was due, but for rounding. One well past the end is
  /// left out.
  [[gnu::always_inline]] void move(Slot slot, double time) {
    const std::uint32_t node = nodeOf(slot);
    erase(node);
    const DoubleLanes place = smaller(DoubleLanes(lastPlace_), DoubleLanes(time) * pagesPerTime_);
    const std::uint32_t page = std::max(wholeOf(place + rounder)[0], page_);
    // A ball that is left out heads a list of its own.
    const std::uint32_t head = page < lastPage_ ? page : node;
    next_[node] = lastPage_;
    const std::uint32_t next = std::exchange(next_[head], node);
    next_[node] = next;
    previousOf(node) = head;
    previousOf(next) = node;
    written_[page / 64] |= std::uint64_t{1} << page % 64;
  }

  /// The ball that is due first, by these times, or `nobody`. It may be due a little after the end, and must
  /// be moved before the next call.
  Slot earliest(std::span<const double> due) {
    if (!crowd_.empty()) return earliestOfMany(due);
    std::uint32_t word = page_ / 64;
    while (written_[word] == 0) ++word;
    page_ = 64 * word + std::countr_zero(written_[word]);
    const std::uint32_t first = next_[page_];
    return next_[first] == lastPage_ ? slotOf(first) : earliestOfMany(due);
  }

  [[nodiscard]] std::uint32_t openPage() const { return page_; }
  /// Looks at as many pages as `balls` has places, from the open one on, and lists a ball from each that has
  /// any.
  [[nodiscard]] std::span<Slot> peek(std::span<Slot> balls) const;

  [[nodiscard]] std::size_t memoryUsed() const { return bytesOf(next_, previous_, written_, crowd_); }

 private:
  struct Entry {
    double time = 0;
    Slot slot = 0;
  };

  // The nodes of the lists are the pages, and then the balls. The last page ends every list.
  [[nodiscard]] std::uint32_t nodeOf(Slot slot) const { return lastPage_ + 1 + slot; }
  [[nodiscard]] Slot slotOf(std::uint32_t node) const { return node - lastPage_ - 1; }
  std::uint32_t& previousOf(std::uint32_t node) { return previous_[node - lastPage_]; }

  [[gnu::always_inline]] void erase(std::uint32_t node) {
    const std::uint32_t previous = previousOf(node), next = next_[node];
    next_[previous] = next;
    previousOf(next) = previous;
    const bool emptied = (previous < lastPage_) & (next == lastPage_);
    written_[std::min(previous, lastPage_) / 64] ^= std::uint64_t{emptied} << previous % 64;
  }
  Slot earliestOfMany(std::span<const double> due);

  std::vector<std::uint32_t> next_, previous_;
  std::vector<std::uint64_t> written_;  // a bit for each page that is not empty, and for the last
  std::vector<Entry> crowd_;            // a heap, which takes over the open page if that holds many
  double pagesPerTime_ = 0, lastPlace_ = 0;
  std::uint32_t page_ = 0, lastPage_ = 0;
};

}  // namespace carom
