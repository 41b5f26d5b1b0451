// A sandbox with a host's clock and fingers, for tests.
#pragma once

#include <carom/sandbox/sandbox.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <string_view>
#include <vector>

namespace carom::sandbox {

inline constexpr double tick = 1.0 / 60;

/// A stopwatch that stands still, so that no test depends on the machine's speed.
inline double stillStopwatch() { return 0; }

/// Its canvas shows the default 16 x 9 field at 50 pixels a metre, with no margin.
class Table : public Sandbox {
 public:
  explicit Table(std::string_view json, const Budget& budget = {.stopwatch = stillStopwatch})
      : Sandbox(budget) {
    setViewport({800, 450});
    configure([](Options& options) { options.margin = 0; });
    load(parseScene(json));
    frame(now);
    takeEvents();
  }

  template <class Change>
  void configure(Change change) {
    Options changed = options();
    change(changed);
    setOptions(changed);
  }

  void run(double seconds, double hertz = 60) {
    frame(now);
    for (long frames = std::lround(seconds * hertz); frames > 0; --frames) frame(now += 1 / hertz);
  }

  [[nodiscard]] Ball ball(BallId id) const { return world().ball(id); }

  // Fingers are placed in metres.

  [[nodiscard]] Pointer finger(Vec2 at, int id = 1) const {
    return {id, PointerKind::Touch, Button::Primary, toScreen(at), now};
  }
  bool press(Vec2 at, int id = 1) { return pointerDown(finger(at, id)); }
  void lift(Vec2 at, int id = 1) { pointerUp(finger(at, id)); }
  /// At a steady speed, with a frame after each move.
  void slide(Vec2 from, Vec2 to, double seconds, int id = 1) {
    const long frames = std::lround(seconds / tick);
    for (long done = 1; done <= frames; ++done) {
      now += tick;
      pointerMove(finger(from + (to - from) * (static_cast<double>(done) / static_cast<double>(frames)), id));
      frame(now);
    }
  }
  void stroke(Vec2 from, Vec2 to, double seconds = 0.25) {
    press(from);
    slide(from, to, seconds);
    lift(to);
  }
  void tap(Vec2 at) { stroke(at, at, 0); }

  template <class Test>
  std::vector<Shape> shapesWhere(Test test) {
    std::vector<Shape> found = picture().shapes;
    std::erase_if(found, [&](const Shape& shape) { return !test(shape); });
    return found;
  }
  std::vector<Shape> shapesOf(Shape::Kind kind) {
    return shapesWhere([kind](const Shape& shape) { return shape.kind == kind; });
  }
  std::vector<Shape> shapesIn(Rgba color) {
    return shapesWhere([color](Shape shape) {
      shape.color.a = color.a;
      return shape.color == color;
    });
  }
  /// Where a ball is drawn, in metres.
  Vec2 shown(std::size_t index) {
    const Shape shape = shapesOf(Shape::Kind::Ball).at(index);
    return toWorld({shape.ax, shape.ay});
  }
  bool says(std::string_view text) {
    return std::ranges::any_of(picture().labels, [text](const Label& label) { return label.text == text; });
  }
  /// Among those since the last call.
  long eventsOf(Event::Kind kind) { return std::ranges::count(takeEvents(), kind, &Event::kind); }

  double now = 100;
};

inline testing::AssertionResult isNear(Vec2 actual, Vec2 expected, double tolerance = 1e-9) {
  if (length(actual - expected) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "(" << actual.x << ", " << actual.y << ") is not within " << tolerance
                                     << " of (" << expected.x << ", " << expected.y << ")";
}

/// The value in an optional that a test needs to be there.
template <class Value>
Value must(const std::optional<Value>& optional) {
  if (!optional) throw std::logic_error("there is no value");
  return *optional;
}

}  // namespace carom::sandbox
