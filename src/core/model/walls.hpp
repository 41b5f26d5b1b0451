// The walls of a world.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <carom/definitions.hpp>

#include "core/broadphase/box_tree.hpp"

namespace carom {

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

  /// Built when first needed, so that many edits cost one build.
  const BoxTree& tree() const {
    if (tree_.empty() && !walls_.empty()) buildTree();
    return tree_;
  }

  [[nodiscard]] std::size_t memoryUsed() const { return bytesOf(walls_, ids_) + tree().memoryUsed(); }

 private:
  void buildTree() const;

  std::vector<Wall> walls_;
  std::vector<WallId> ids_;
  WallId nextId_ = 0;
  mutable BoxTree tree_;
};

}  // namespace carom
