// Builds a sandbox's scene by hand, with undo. Only the playground links it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include <carom/sandbox/sandbox.hpp>

namespace carom::sandbox {

/// What a press does. With Select and Ball, the selection's handles can be dragged.
enum class EditTool {
  Select,  ///< drags a ball or wall; empty space pans
  Ball,    ///< a tap adds a ball; a drag sizes it
  Wall,    ///< a drag draws a wall, whose ends snap to other ends
  Erase,   ///< removes what a tap or stroke touches
};

/// Each edit makes the scene as it is now the sandbox's `startScene`, and raises a Change event. An edit that
/// the world refuses throws carom::Error and changes nothing. The methods work whether it is open or not.
class Editor {
 public:
  /// The sandbox must outlive it. `Sandbox::load` drops the selection and what could be undone.
  explicit Editor(Sandbox& sandbox);
  Editor(const Editor&) = delete;
  Editor& operator=(const Editor&) = delete;
  ~Editor();

  /// Opening pauses. While it is open and the sandbox is paused, the sandbox's pointers and arrow keys edit,
  /// and its picture shows the selection's handles: a ball's radius and velocity, a wall's ends.
  void setOpen(bool open);
  [[nodiscard]] bool isOpen() const;
  void setTool(EditTool tool);
  [[nodiscard]] EditTool tool() const;

  /// A ball or wall that exists.
  [[nodiscard]] std::optional<Target> selection() const;
  void select(std::optional<Target> target);

  /// These select what they add, near the middle of the view.
  void addBall();
  void addWall();
  /// These do nothing with no selection.
  void duplicate();
  void remove();
  /// Removes every ball and wall.
  void clear();

  // Exact values. Calls to one of these for one id, in a row, are undone as one until `endChange`.

  /// Also resizes, and pins with `fixed`, which stops the ball.
  void setBall(BallId id, const Ball& ball);
  void setColor(BallId id, std::optional<Color> color);
  void setLabel(BallId id, std::string_view label);
  void setWall(WallId id, const Wall& wall);
  /// Fits the camera if the bounds change.
  void setSettings(const Settings& settings);
  void setText(std::string_view title, std::string_view description);
  /// For a slider let go, or a field left.
  void endChange();

  /// These also put back the `startScene` of the time.
  /// The oldest changes are forgotten once they take more than `Budget::historyBytes`.
  void undo();
  void redo();
  [[nodiscard]] bool canUndo() const;
  [[nodiscard]] bool canRedo() const;
  /// Grows with each edit, undo and redo: the cue to autosave.
  [[nodiscard]] std::uint64_t revision() const;

 private:
  class Bench;
  std::unique_ptr<Bench> bench_;
};

}  // namespace carom::sandbox
