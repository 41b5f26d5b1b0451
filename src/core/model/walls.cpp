#include "core/model/walls.hpp"

#include <algorithm>
#include <utility>

#include "core/geometry/clearance.hpp"

namespace carom {

WallId Walls::add(const Wall& wall) {
  makeRoom(ids_, ids_.size() + 1);  // so that nothing throws half-way
  walls_.push_back(wall);
  ids_.push_back(nextId_);
  tree_.clear();
  return nextId_++;
}

void Walls::update(std::uint32_t index, const Wall& wall) {
  walls_[index] = wall;
  tree_.clear();
}

void Walls::remove(std::uint32_t index) {
  walls_.erase(walls_.begin() + index);
  ids_.erase(ids_.begin() + index);
  tree_.clear();
}

std::optional<std::uint32_t> Walls::find(WallId id) const {
  const auto found = std::ranges::lower_bound(ids_, id);
  if (found == ids_.end() || *found != id) return std::nullopt;
  return static_cast<std::uint32_t>(found - ids_.begin());
}

void Walls::buildTree() const {
  std::vector<BoxTree::Item> items(walls_.size());
  for (std::uint32_t index = 0; index < walls_.size(); ++index) items[index] = {boxOf(walls_[index]), index};
  tree_.build(std::move(items));
}

}  // namespace carom
