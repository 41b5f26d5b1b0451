#include "core/walls.hpp"

#include <algorithm>
#include <utility>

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
  const std::size_t at = nodes_.size();
  nodes_.push_back(*first);
  for (const Node* leaf = first; leaf != last; ++leaf) nodes_[at].box = merged(nodes_[at].box, leaf->box);
  if (last - first > 1) {
    const Vec2 extent = nodes_[at].box.max - nodes_[at].box.min;
    const auto place = [wide = extent.x > extent.y](const Node& leaf) {
      const Vec2 middle = leaf.box.min + leaf.box.max;
      return std::pair{wide ? middle.x : middle.y, leaf.wall};  // no ties, so every library splits alike
    };
    Node* half = first + (last - first) / 2;
    std::nth_element(first, half, last, [&](const Node& a, const Node& b) { return place(a) < place(b); });
    build(first, half);
    build(half, last);
  }
  nodes_[at].after = static_cast<std::uint32_t>(nodes_.size());
}

}  // namespace carom
