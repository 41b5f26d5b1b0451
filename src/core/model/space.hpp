// What the bounds do to places: hold them in, wrap them round, or nothing.
#pragma once

#include <cmath>

#include <carom/definitions.hpp>
#include <carom/geometry.hpp>

namespace carom {

struct Space : Bounds {
  [[nodiscard]] Box box() const { return {{}, {width, height}}; }
  [[nodiscard]] bool wraps() const { return edges == Edges::Wrap; }
  [[nodiscard]] bool solid() const { return edges == Edges::Solid; }

  /// The shortest equivalent of an offset.
  [[nodiscard]] Vec2 shortest(Vec2 offset) const {
    return wraps() ? Vec2{shortest(offset.x, width), shortest(offset.y, height)} : offset;
  }

  /// The nearest place inside solid bounds, or the same place inside wrapping ones.
  [[nodiscard]] Vec2 inside(const Circle& ball) const {
    if (solid()) return nearestInBox(grown(box(), -ball.radius), ball.centre);
    return wraps() ? Vec2{wrapped(ball.centre.x, width), wrapped(ball.centre.y, height)} : ball.centre;
  }

  /// Calls `visit(shift)` for each copy of a wrapping world that comes within `margin` of `region`: that,
  /// moved by `shift`, lies over the real one. Other worlds have only the one, with no shift.
  template <class Visit>
  void forEachImage(const Box& region, double margin, Visit visit) const {
    if (!wraps()) return visit(Vec2{});
    for (int y = region.max.y + margin > height ? -1 : 0; y <= (region.min.y < margin ? 1 : 0); ++y) {
      for (int x = region.max.x + margin > width ? -1 : 0; x <= (region.min.x < margin ? 1 : 0); ++x) {
        visit(Vec2{x * width, y * height});
      }
    }
  }

 private:
  static double shortest(double offset, double size) {
    return std::abs(offset) > size / 2 ? offset - size * std::floor(offset / size + 0.5) : offset;
  }

  static double wrapped(double coordinate, double size) {
    if (coordinate >= 0 && coordinate < size) return coordinate;
    const double within = coordinate - size * std::floor(coordinate / size);
    return within >= 0 && within < size ? within : 0;
  }
};

}  // namespace carom
