#pragma once

#include <algorithm>
#include <functional>

namespace carom {

/// A heap sort, for what is sorted seldom: each use of std::sort adds a kilobyte to every figure's download.
template <class Range, class Key = std::identity>
void heapSort(Range& range, Key key = {}) {
  std::ranges::make_heap(range, {}, key);
  std::ranges::sort_heap(range, {}, key);
}

}  // namespace carom
