// How the editor takes over a sandbox's input, without the sandbox having to link it.
#pragma once

#include <carom/sandbox/input.hpp>

namespace carom::sandbox {

class Canvas;

/// It follows one pointer at a time.
class Mode {
 public:
  [[nodiscard]] virtual bool isOpen() const = 0;
  /// Returns whether it wants this pointer.
  virtual bool down(const Pointer& pointer) = 0;
  virtual void move(Vec2 position) = 0;
  virtual void up() = 0;
  /// Takes back what the pointer did. Does nothing after `up`.
  virtual void cancel() = 0;
  virtual bool act(Action action) = 0;
  [[nodiscard]] virtual Cursor cursorAt(Vec2 position) const = 0;
  virtual void draw(Canvas& canvas) const = 0;
  /// The sandbox has another scene.
  virtual void loaded() = 0;

 protected:
  ~Mode() = default;
};

}  // namespace carom::sandbox
