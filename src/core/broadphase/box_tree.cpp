#include "core/broadphase/box_tree.hpp"

#include <algorithm>
#include <span>

#include "core/geometry/clearance.hpp"

namespace carom {

void BoxTree::build(std::vector<Item> items) {
  nodes_.clear();
  nodes_.reserve(2 * items.size());
  if (!items.empty()) add(items.data(), items.data() + items.size());
}

void BoxTree::add(Item* first, Item* last) {
  const auto middleOf = [](const Item& item) { return (item.box.min + item.box.max) / 2; };
  Box all = first->box, middles{middleOf(*first), middleOf(*first)};
  double indices = 0;
  for (const Item& item : std::span(first, last)) {
    all = merged(all, item.box);
    middles = merged(middles, {middleOf(item), middleOf(item)});
    indices += item.index;
  }
  const std::size_t at = nodes_.size();
  nodes_.push_back({all, first->index});
  if (last - first > 1) {
    // Across the longer side, or by index if they all but share one middle. Neither depends on their order.
    const Vec2 spread = middles.max - middles.min, centre = (middles.min + middles.max) / 2;
    const bool coincide = spread.x + spread.y <= roundingAt(centre, 1);
    Item* half = std::partition(first, last, [&](const Item& item) {
      if (coincide) return item.index * static_cast<double>(last - first) < indices;
      return spread.x > spread.y ? middleOf(item).x < centre.x : middleOf(item).y < centre.y;
    });
    add(first, half);
    add(half, last);
  }
  nodes_[at].after = static_cast<std::uint32_t>(nodes_.size());
}

}  // namespace carom
