// A queue of the events that fall within one slice.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/body.hpp"

namespace carom {

/// Events are dropped, unsorted, into pages that each cover a short time. Only the open page is kept in
/// order.
class Calendar {
 public:
  struct Entry {
    double time = 0;
    Slot slot = 0;
    std::uint32_t next = 0;  ///< on the same page, or among the spare entries
  };

  /// Empties it, and spreads about `expected` events over the times from 0 to `end`.
  void start(double end, std::size_t expected) {
    if (pages_.capacity() <= expected) {
      // Room to spare, so that a slightly busier slice allocates nothing.
      pages_.reserve(2 * expected + 64);
      entries_.reserve(2 * expected + 64);
      open_.reserve(64);
    }
    pages_.assign(expected + 1, none);
    pagesPerTime_ = static_cast<double>(expected) / std::max(end, 1e-100);
    entries_.clear();
    open_.clear();
    page_ = 0;
    spare_ = none;
  }

  void add(double time, Slot slot) {
    const auto page = static_cast<std::uint32_t>(time * pagesPerTime_);
    if (page <= page_) return addToOpenPage({time, slot});
    std::uint32_t at = spare_;
    if (at == none) {
      at = static_cast<std::uint32_t>(entries_.size());
      entries_.emplace_back();
    } else {
      spare_ = entries_[at].next;
    }
    entries_[at] = {time, slot, pages_[page]};
    pages_[page] = at;
  }

  /// Removes the earliest event. Returns false if there is none.
  bool take(Entry& earliest) {
    while (open_.empty()) {
      if (page_ + 1 == pages_.size()) return false;
      for (std::uint32_t at = pages_[++page_]; at != none;) {
        const Entry entry = entries_[at];
        entries_[at].next = spare_;
        spare_ = at;
        at = entry.next;
        addToOpenPage(entry);
      }
    }
    std::pop_heap(open_.begin(), open_.end(), Later{});
    earliest = open_.back();
    open_.pop_back();
    return true;
  }

  [[nodiscard]] std::size_t memoryUsed() const { return bytesOf(pages_, entries_, open_); }

 private:
  static constexpr std::uint32_t none = UINT32_MAX;

  struct Later {
    bool operator()(const Entry& a, const Entry& b) const {
      return a.time > b.time || (a.time == b.time && a.slot > b.slot);
    }
  };

  void addToOpenPage(const Entry& entry) {
    open_.push_back(entry);
    std::push_heap(open_.begin(), open_.end(), Later{});
  }

  std::vector<std::uint32_t> pages_;
  std::vector<Entry> entries_;
  std::vector<Entry> open_;  // a heap
  double pagesPerTime_ = 0;
  std::uint32_t page_ = 0;
  std::uint32_t spare_ = none;
};

}  // namespace carom
