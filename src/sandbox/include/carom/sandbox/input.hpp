// What a host tells a sandbox. Lengths are CSS pixels from the canvas's top left corner, and times are
// seconds on one clock, shared by pointers and frames.
#pragma once

#include <cstdint>

#include <carom/vec.hpp>

namespace carom::sandbox {

/// How much of each side a panel covers. The scene is fitted into the rest.
struct Insets {
  double left = 0;
  double top = 0;
  double right = 0;
  double bottom = 0;

  friend bool operator==(const Insets&, const Insets&) = default;
};

struct Viewport {
  double width = 0;
  double height = 0;
  double pixelRatio = 1;
  Insets insets;

  friend bool operator==(const Viewport&, const Viewport&) = default;
};

enum class PointerKind { Mouse, Touch, Pen };

/// Numbered as in the DOM.
enum class Button { Primary, Middle, Secondary };

struct Pointer {
  std::int32_t id = 0;  ///< the same from down to up
  PointerKind kind = PointerKind::Mouse;
  Button button = Button::Primary;  ///< read only when it goes down
  Vec2 position;
  double time = 0;
};

/// What the primary button, or a finger, does to a ball. The secondary button always aims the cue.
enum class Tool { Drag, Cue };

/// What keys can do. Hosts choose the keys.
enum class Action {
  NextBall,
  PreviousBall,
  Left,  ///< the four directions move the picked ball, or the aim while there is one
  Right,
  Up,
  Down,
  Shoot,   ///< starts to aim the picked ball; a second time, shoots it
  Cancel,  ///< drops the aim, or else the pick
  ZoomIn,
  ZoomOut,
  Fit,
};

/// Named as in CSS.
enum class Cursor { Default, Grab, Grabbing, Crosshair, Move };

}  // namespace carom::sandbox
