// Writes shapes and labels into a picture. Lengths are CSS pixels.
#pragma once

#include <cstddef>
#include <string>

#include <carom/sandbox/picture.hpp>

namespace carom::sandbox {

Rgba blend(Rgba from, Rgba to, double share);
/// Keeps `share` of its opacity.
Rgba faded(Rgba color, double share);
/// Roughly, since only the host knows the font.
double widthOf(const std::string& text, double size);

class Canvas {
 public:
  /// Draws over the picture's old shapes, which saves clearing 100,000 of them in every frame.
  Canvas(Picture& picture, const Palette& palette, const Box& view);
  /// Cuts off what is left of the old shapes.
  void finish() { picture_.shapes.resize(count_); }

  /// Room for `most` shapes, to be filled in order and then handed to `commit`.
  Shape* reserve(std::size_t most);
  void commit(const Shape* end) { count_ = static_cast<std::size_t>(end - picture_.shapes.data()); }

  [[nodiscard]] std::size_t count() const { return count_; }

  /// With `outline` 0 it is filled.
  void add(Shape::Kind kind, Vec2 a, Vec2 b, double radius, double outline, Rgba color);
  void line(Vec2 from, Vec2 to, double width, Rgba color);
  void dashes(Vec2 from, Vec2 to, double width, Rgba color);
  void dot(Vec2 centre, double radius, Rgba color);
  void ring(Vec2 centre, double radius, double width, Rgba color);
  /// Edged in the field's colour, so that it reads over any ball.
  void arrow(Vec2 from, Vec2 to, double width, Rgba color);
  /// Something to drag.
  void handle(Vec2 centre, Rgba color);

  void label(Label label);
  /// A label beside `anchor`, on the side that `away` points to. It stays in view and clear of other labels.
  void note(std::string text, Vec2 anchor, Vec2 away, Rgba color, Label::Role role = Label::Role::Measure);

  /// The whole canvas.
  [[nodiscard]] Box box() const { return {{}, {picture_.width, picture_.height}}; }

  bool clipped = false;  ///< whether the next shapes end at the field's edges

 private:
  Picture& picture_;
  const Palette& palette_;
  Box view_;
  std::size_t count_ = 0;
};

}  // namespace carom::sandbox
