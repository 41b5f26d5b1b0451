#include "core/impacts/calendar.hpp"

#include <algorithm>
#include <numeric>

namespace carom {
namespace {

constexpr std::size_t pagesPerEvent = 4;
constexpr int mostScanned = 8;

constexpr auto later = [](const auto& a, const auto& b) {
  return a.time > b.time || (a.time == b.time && a.slot > b.slot);
};

}  // namespace

void Calendar::start(Slot slots, double end, std::size_t expected) {
  lastPage_ = static_cast<std::uint32_t>(pagesPerEvent * expected + 63);
  if (next_.capacity() < nodeOf(slots)) {
    // Room to spare, so that a slightly busier slice allocates nothing.
    next_.reserve(nodeOf(slots) + lastPage_);
    written_.reserve(lastPage_ / 32 + 1);
    crowd_.reserve(64);
  }
  refill(next_, nodeOf(slots), lastPage_);
  refill(previous_, slots + 1, lastPage_);
  written_.assign(lastPage_ / 64 + 1, 0);
  written_.back() = std::uint64_t{1} << lastPage_ % 64;
  crowd_.clear();
  lastPlace_ = lastPage_;
  pagesPerTime_ = (lastPlace_ - 1) / std::max(end, 1e-100);
  page_ = 0;
}

std::span<Slot> Calendar::peek(std::span<Slot> balls) const {
  std::size_t count = 0;
  for (const std::uint32_t first :
       std::span(next_).subspan(page_, std::min<std::size_t>(balls.size(), lastPage_ - page_))) {
    balls[count] = slotOf(first);
    count += first != lastPage_;
  }
  return balls.first(count);
}

[[gnu::noinline]] Slot Calendar::earliestOfMany(std::span<const double> due) {
  const auto entryOf = [&](std::uint32_t node) { return Entry{due[slotOf(node)], slotOf(node)}; };
  if (crowd_.empty()) {
    std::uint32_t node = next_[page_];
    Entry first = entryOf(node);
    for (int scanned = 0; scanned < mostScanned; ++scanned) {
      node = next_[node];
      if (node == lastPage_) return first.slot;
      if (later(first, entryOf(node))) first = entryOf(node);
    }
  }
  while (next_[page_] != lastPage_) {
    crowd_.push_back(entryOf(next_[page_]));
    move(crowd_.back().slot, never);
    std::push_heap(crowd_.begin(), crowd_.end(), later);
  }
  while (!crowd_.empty()) {
    std::pop_heap(crowd_.begin(), crowd_.end(), later);
    const Entry first = crowd_.back();
    crowd_.pop_back();
    if (first.time == due[first.slot]) return first.slot;  // otherwise it has been moved since
  }
  return earliest(due);
}

}  // namespace carom
