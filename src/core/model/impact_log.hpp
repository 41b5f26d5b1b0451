// Keeps the latest impacts.
#pragma once

#include <vector>

#include <carom/reports.hpp>

#include "core/model/body.hpp"

namespace carom {

class ImpactLog {
 public:
  [[nodiscard]] std::size_t capacity() const { return capacity_; }
  void setCapacity(std::size_t capacity);
  void add(Impact impact);
  /// Empties it, oldest first.
  std::vector<Impact> take();
  [[nodiscard]] std::size_t memoryUsed() const { return bytesOf(ring_); }

 private:
  std::vector<Impact> ring_;
  std::size_t oldest_ = 0;
  std::size_t capacity_ = 0;
  double latest_ = 0;  // s
};

}  // namespace carom
