#include <carom/geometry.hpp>

#include "bindings/reply.hpp"

namespace carom::bindings {

// A circle is a sphere at z = 0, and a point is one of radius 0.
CAROM_EXPORT geometry_overlap(double ax, double ay, double az, double aRadius, double bx, double by,
                              double bz, double bRadius) {
  return answer([&] {
    const Sphere a{{ax, ay, az}, aRadius};
    const Sphere b{{bx, by, bz}, bRadius};
    put(overlap(a, b));
    put(collides(a, b));
  });
}

}  // namespace carom::bindings
