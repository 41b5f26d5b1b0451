#include "core/model/walls.hpp"

#include <algorithm>
#include <span>

namespace carom {

Clearance clearanceOf(const Circle& ball, const Wall& wall) {
  const Vec2 along = wall.to - wall.from;
  const double reached = dot(ball.centre - wall.from, along);
  if (reached <= 0 || reached >= lengthSquared(along)) {
    return clearanceOf(ball, Circle{nearestOnSegment(wall.from, wall.to, ball.centre), wall.radius});
  }
  // Beside the wall, its own direction gives a truer normal than two nearby points would.
  const Vec2 left = perpendicular(direction(along));
  const double height = dot(ball.centre - wall.from, left);
  return {std::abs(height) - (ball.radius + wall.radius), height >= 0 ? -left : left};
}

WallId Walls::add(const Wall& wall) {
  ids_.reserve(ids_.size() == ids_.capacity() ? 2 * ids_.size() + 1 : 0);  // so that nothing throws half-way
  walls_.push_back(wall);
  ids_.push_back(nextId_);
  nodes_.clear();
  return nextId_++;
}

void Walls::update(std::uint32_t index, const Wall& wall) {
  walls_[index] = wall;
  nodes_.clear();
}

void Walls::remove(std::uint32_t index) {
  walls_.erase(walls_.begin() + index);
  ids_.erase(ids_.begin() + index);
  nodes_.clear();
}

std::optional<std::uint32_t> Walls::find(WallId id) const {
  const auto found = std::ranges::lower_bound(ids_, id);
  if (found == ids_.end() || *found != id) return std::nullopt;
  return static_cast<std::uint32_t>(found - ids_.begin());
}

void Walls::build() const {
  std::vector<Node> leaves(walls_.size());
  for (std::uint32_t index = 0; index < walls_.size(); ++index) {
    const Wall& wall = walls_[index];
    leaves[index] = {.box = grown(boxAround(wall.from, wall.to), wall.radius), .wall = index};
  }
  nodes_.reserve(2 * leaves.size());
  build(leaves.data(), leaves.data() + leaves.size());
}

void Walls::build(Node* first, Node* last) const {
  const auto middleOf = [](const Node& leaf) { return (leaf.box.min + leaf.box.max) / 2; };
  Node node = *first;
  Box middles{middleOf(node), middleOf(node)};
  double indices = 0;
  for (const Node& leaf : std::span(first, last)) {
    node.box = merged(node.box, leaf.box);
    middles = merged(middles, {middleOf(leaf), middleOf(leaf)});
    indices += leaf.wall;
  }
  const std::size_t at = nodes_.size();
  nodes_.push_back(node);
  if (last - first > 1) {
    // Across the longer side, or by index if the walls all but share one middle. Neither depends on their
    // order.
    const Vec2 spread = middles.max - middles.min, centre = (middles.min + middles.max) / 2;
    const bool coincide = spread.x + spread.y <= roundingAt(centre, 1);
    Node* half = std::partition(first, last, [&](const Node& leaf) {
      if (coincide) return leaf.wall * static_cast<double>(last - first) < indices;
      return spread.x > spread.y ? middleOf(leaf).x < centre.x : middleOf(leaf).y < centre.y;
    });
    build(first, half);
    build(half, last);
  }
  nodes_[at].after = static_cast<std::uint32_t>(nodes_.size());
}

}  // namespace carom
