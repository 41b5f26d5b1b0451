// The walls of a world, and a tree of boxes that finds those near a place.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <carom/definitions.hpp>
#include <carom/geometry.hpp>

#include "core/geometry/lanes.hpp"
#include "core/geometry/time_of_impact.hpp"
#include "core/model/body.hpp"

namespace carom {

inline Clearance clearanceOf(const Circle& ball, const Circle& other) {
  const Vec2 offset = other.centre - ball.centre;
  return {length(offset) - (ball.radius + other.radius), direction(offset)};
}

Clearance clearanceOf(const Circle& ball, const Wall& wall);

/// In id order. A wall's index changes when an earlier one is removed.
class Walls {
 public:
  WallId add(const Wall& wall);
  void update(std::uint32_t index, const Wall& wall);
  void remove(std::uint32_t index);

  [[nodiscard]] std::optional<std::uint32_t> find(WallId id) const;
  [[nodiscard]] const Wall& operator[](std::uint32_t index) const { return walls_[index]; }
  [[nodiscard]] const std::vector<WallId>& ids() const { return ids_; }
  [[nodiscard]] bool empty() const { return walls_.empty(); }
  /// The box round them all. There must be at least one.
  [[nodiscard]] const Box& extent() const { return tree().front().box; }

  /// Calls `visit(index)` for each wall whose box meets this one.
  template <class Visit>
  void forEachNear(const Box& box, Visit visit) const {
    const std::vector<Node>& nodes = tree();
    const DoubleLanes low = lanesOf(box.min), high = lanesOf(box.max);
    for (std::uint32_t at = 0, count = static_cast<std::uint32_t>(nodes.size()); at < count;) {
      const Node& node = nodes[at];
      const bool near = ((lanesOf(node.box.min) <= high) & (low <= lanesOf(node.box.max))).mask() == 3;
      if (near && node.after == at + 1) visit(node.wall);
      at = near ? at + 1 : node.after;
    }
  }

  [[nodiscard]] std::size_t memoryUsed() const { return bytesOf(walls_, ids_, tree()); }

 private:
  /// Each node is followed by its descendants.
  struct Node {
    Box box;
    std::uint32_t after = 0;  ///< the first node that is not a descendant
    std::uint32_t wall = 0;   ///< of a leaf
  };

  /// Built when first needed, so that many edits cost one build.
  const std::vector<Node>& tree() const {
    if (nodes_.empty() && !walls_.empty()) build();
    return nodes_;
  }
  void build() const;
  void build(Node* first, Node* last) const;

  std::vector<Wall> walls_;
  std::vector<WallId> ids_;
  WallId nextId_ = 0;
  mutable std::vector<Node> nodes_;
};

}  // namespace carom
