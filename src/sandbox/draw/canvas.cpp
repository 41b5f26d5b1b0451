#include "sandbox/draw/canvas.hpp"

#include <algorithm>
#include <cmath>

#include "sandbox/space.hpp"

namespace carom::sandbox {
namespace {

using Kind = Shape::Kind;

/// Half the width and height of a label, with its plate.
Vec2 halfSizeOf(const Label& label) { return {widthOf(label.text, label.size) / 2 + 5, label.size / 2 + 4}; }

}  // namespace

Rgba blend(Rgba from, Rgba to, double share) {
  const auto channel = [share](double a, double b) { return static_cast<std::uint8_t>(a + (b - a) * share); };
  return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b), channel(from.a, to.a)};
}

Rgba faded(Rgba color, double share) { return blend({color.r, color.g, color.b, 0}, color, share); }

double widthOf(const std::string& text, double size) {
  const auto letters = std::ranges::count_if(text, [](char byte) { return (byte & 0xc0) != 0x80; });
  return static_cast<double>(letters) * size * 0.56;
}

Canvas::Canvas(Picture& picture, const Palette& palette, const Box& view)
    : picture_(picture), palette_(palette), view_(view) {
  picture.labels.clear();
}

Shape* Canvas::reserve(std::size_t most) {
  if (picture_.shapes.size() < count_ + most) picture_.shapes.resize(count_ + most);
  return picture_.shapes.data() + count_;
}

void Canvas::add(Kind kind, Vec2 a, Vec2 b, double radius, double outline, Rgba color) {
  if (!intersects(grown(boxAround(a, kind == Kind::Ball ? a : b), radius + 1), box())) return;
  const auto real = [](double value) { return static_cast<float>(std::clamp(value, -1e18, 1e18)); };
  *reserve(1) = {real(a.x),     real(a.y), real(b.x), real(b.y), real(radius),
                 real(outline), color,     kind,      clipped};
  ++count_;
}

void Canvas::line(Vec2 from, Vec2 to, double width, Rgba color) {
  add(Kind::Capsule, from, to, width / 2, 0, color);
}

void Canvas::dashes(Vec2 from, Vec2 to, double width, Rgba color) {
  add(Kind::Dashes, from, to, width / 2, 0, color);
}

void Canvas::dot(Vec2 centre, double radius, Rgba color) { line(centre, centre, 2 * radius, color); }

void Canvas::ring(Vec2 centre, double radius, double width, Rgba color) {
  add(Kind::Capsule, centre, centre, radius + width / 2, width, color);
}

void Canvas::arrow(Vec2 from, Vec2 to, double width, Rgba color) {
  const double span = length(to - from);
  if (span < 2) return;
  const Vec2 along = (to - from) / span;
  const double head = std::min(5 + 2.6 * width, span);
  const Vec2 neck = to - along * head;
  for (const double edge : {1.0, 0.0}) {
    const Rgba paint = edge > 0 ? faded(palette_.field, 0.7) : color;
    line(from, neck, std::min(width, head / 2) + 2 * edge, paint);
    add(Kind::Tip, neck - along * edge, to + along * (2.4 * edge), 0.45 * head + 1.5 * edge, 0, paint);
  }
}

void Canvas::handle(Vec2 centre, Rgba color) {
  dot(centre, 12, faded(color, 0.18));
  dot(centre, 6.5, color);
  dot(centre, 4, rgb(0xffffff));
}

void Canvas::label(Label label) { picture_.labels.push_back(std::move(label)); }

void Canvas::note(std::string text, Vec2 anchor, Vec2 away, Rgba color, Label::Role role) {
  if (!holds(grown(box(), 40), anchor)) return;
  Label note{role, std::move(text), anchor, role == Label::Role::Hint ? 15.0 : 13.0, color};
  const Vec2 half = halfSizeOf(note);
  const Vec2 way = direction(away);
  const double clearance = 4 + std::abs(way.x) * half.x + std::abs(way.y) * half.y;
  const Box room = boxAround(view_.min + half, view_.max - half);
  const Vec2 wanted = anchor + way * clearance;
  const double onwards = way.y > 0 ? 1 : -1;

  // Tries the lines above and below in turn.
  for (const double lines : {0, 1, -1, 2, -2, 0}) {
    note.position = nearestInBox(room, wanted + Vec2{0, onwards * lines * (2 * half.y + 1)});
    const auto covers = [&](const Label& other) {
      const Vec2 both = half + halfSizeOf(other);
      return holds({-both, both}, other.position - note.position);
    };
    if (std::ranges::none_of(picture_.labels, covers)) break;
  }
  label(std::move(note));
}

}  // namespace carom::sandbox
