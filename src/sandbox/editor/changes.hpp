// Undo and redo, by whole scenes.
#pragma once

#include <cstddef>
#include <deque>
#include <optional>

#include <carom/scene.hpp>

namespace carom::sandbox {

/// The scene and the selection, before or after a change.
struct Draft {
  Scene scene;
  std::optional<Target> selection;
  std::optional<Scene> start;  ///< what `reset` went back to, if the scene had moved on from it

  [[nodiscard]] std::size_t bytes() const {
    return scene.world.memoryUsed() + (start ? start->world.memoryUsed() : 0);
  }
};

class Changes {
 public:
  explicit Changes(std::size_t budgetBytes) : budgetBytes_(budgetBytes) {}

  /// Notes how things were before a change. The latest change can always be undone, whatever its size.
  void remember(Draft before);
  /// Each takes the present and returns what replaces it.
  Draft undo(Draft present) { return trade(std::move(present), past_, future_); }
  Draft redo(Draft present) { return trade(std::move(present), future_, past_); }
  void clear();

  [[nodiscard]] bool canUndo() const { return !past_.empty(); }
  [[nodiscard]] bool canRedo() const { return !future_.empty(); }

 private:
  static Draft trade(Draft present, std::deque<Draft>& from, std::deque<Draft>& to);

  std::size_t budgetBytes_;
  std::deque<Draft> past_, future_;
};

}  // namespace carom::sandbox
