// Sends each pointer, wheel turn and key to either the panel or the sandbox.
#pragma once

#include <SDL_events.h>

#include <optional>
#include <vector>

#include "playground/panel/panel.hpp"

namespace carom::playground {

enum class Phase { Down, Move, Up, Cancel };

class Input {
 public:
  Input(App& app, const Layout& layout) : app_(app), layout_(layout) {}

  /// Pointers come from the page, because SDL's stop at the canvas's edge, lose the time at which they moved,
  /// and report a cancelled touch as a release, which would throw the ball.
  void pointer(Phase phase, const sandbox::Pointer& pointer);
  /// Keys, the wheel and the window's focus.
  void handle(const SDL_Event& event);

  /// Whether a button or finger is down.
  [[nodiscard]] bool pressed() const { return onPanel_ || !onStage_.empty(); }
  [[nodiscard]] bool hoveringPanel() const;

 private:
  void toPanel(Phase phase, const sandbox::Pointer& pointer);
  void key(const SDL_KeyboardEvent& event);
  void shortcut(const SDL_Keysym& key);

  App& app_;
  const Layout& layout_;
  std::optional<std::int32_t> onPanel_;  ///< Dear ImGui follows one pointer at a time
  std::vector<std::int32_t> onStage_;
  Vec2 latest_;  ///< where any pointer last was
};

}  // namespace carom::playground
