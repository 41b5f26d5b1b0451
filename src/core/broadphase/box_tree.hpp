// Which of some boxes that do not move are near a place?
#pragma once

#include <cstdint>
#include <vector>

#include <carom/geometry.hpp>

#include "core/model/body.hpp"

namespace carom {

class BoxTree {
 public:
  struct Item {
    Box box;
    std::uint32_t index = 0;
  };

  void build(std::vector<Item> items);
  void clear() { nodes_.clear(); }
  [[nodiscard]] bool empty() const { return nodes_.empty(); }
  /// The box round them all. There must be at least one.
  [[nodiscard]] const Box& extent() const { return nodes_.front().box; }

  /// Calls `visit(index)` for each item whose box meets this one.
  template <class Visit>
  void forEachNear(const Box& box, Visit visit) const {
    for (std::uint32_t at = 0, count = static_cast<std::uint32_t>(nodes_.size()); at < count;) {
      const Node& node = nodes_[at];
      const bool near = intersects(node.box, box);
      if (near && node.after == at + 1) visit(node.index);
      at = near ? at + 1 : node.after;
    }
  }

  [[nodiscard]] std::size_t memoryUsed() const { return bytesOf(nodes_); }

 private:
  /// Each node is followed by its descendants.
  struct Node {
    Box box;
    std::uint32_t index = 0;  ///< of a leaf's item
    std::uint32_t after = 0;  ///< the first node that is not a descendant
  };

  void add(Item* first, Item* last);

  std::vector<Node> nodes_;
};

}  // namespace carom
