#include "core/model/impact_log.hpp"

#include <algorithm>

namespace carom {

void ImpactLog::setCapacity(std::size_t capacity) {
  ring_ = take();
  if (ring_.size() > capacity)
    ring_.erase(ring_.begin(), ring_.end() - static_cast<std::ptrdiff_t>(capacity));
  capacity_ = capacity;
}

void ImpactLog::add(Impact impact) {
  // Rounding can swap two impacts that are all but simultaneous.
  latest_ = impact.time = std::max(impact.time, latest_);
  if (ring_.size() < capacity_) return ring_.push_back(impact);
  ring_[oldest_] = impact;
  oldest_ = (oldest_ + 1) % capacity_;
}

std::vector<Impact> ImpactLog::take() {
  std::vector<Impact> impacts(ring_.size());
  std::ranges::rotate_copy(ring_, ring_.begin() + static_cast<std::ptrdiff_t>(oldest_), impacts.begin());
  ring_.clear();
  oldest_ = 0;
  return impacts;
}

}  // namespace carom
