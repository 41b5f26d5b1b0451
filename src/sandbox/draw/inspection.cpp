// The diagram for each of the inspector's pages.
#include <algorithm>
#include <cmath>

#include "sandbox/draw/draw.hpp"
#include "sandbox/instruments/inspector.hpp"
#include "sandbox/stage.hpp"

namespace carom::sandbox {
namespace {

using Body = Inspector::Body;

/// Stands where the two meet, or as near as leaves room for its arrows. Small balls are enlarged.
struct Diagram {
  const Stage& stage;
  Canvas& canvas;
  Vec2 point;   ///< m
  Vec2 origin;  ///< the same, in pixels
  double scale = 1;

  [[nodiscard]] Vec2 at(Vec2 world) const { return origin + flipped(world - point) * scale; }

  void ball(const Body& body, Vec2 shift) const {
    const Vec2 centre = at(body.circle.centre + shift);
    const double radius = body.circle.radius * scale;
    const Rgba color = colorOf(stage, body.id, body.inverseMass == 0);
    canvas.dot(centre, radius, faded(color, 0.3));
    canvas.ring(centre, radius - 1, 2, color);
    canvas.dot(centre, 3, stage.options.palette.ink);
  }

  void arrow(Vec2 from, Vec2 pixels, Rgba color, const std::string& name, double width = 3) const {
    if (length(pixels) < 3) return;
    canvas.arrow(from, from + pixels, width, color);
    canvas.note(name, from + pixels, pixels, color);
  }
};

void drawSeparation(const Diagram& diagram, const std::array<Body, 2>& bodies, int page) {
  const Palette& palette = diagram.stage.options.palette;
  const Vec2 half = halfSeparation(bodies[0].circle, bodies[1].circle);
  const Vec2 normal = flipped(direction(half));
  for (std::size_t which = 0; which < 2; ++which) {
    const Body& body = bodies[which];
    const Vec2 move = which == 0 ? -half : half;
    const Vec2 centre = diagram.at(body.circle.centre);
    const Vec2 moved = diagram.at(body.circle.centre + move);
    if (page > 0) {
      diagram.canvas.ring(page == 1 ? moved : centre, body.circle.radius * diagram.scale - 0.5, 1,
                          faded(palette.ink, 0.4));
    }
    diagram.ball(body, page == 2 ? move : Vec2{});
    if (page == 1) diagram.arrow(centre, moved - centre, palette.normal, "s");
    diagram.canvas.note(which == 0 ? "1" : "2", page == 2 ? moved : centre, perpendicular(normal),
                        palette.ink);
  }
  const Vec2 reach = flipped(half) * diagram.scale;
  const Vec2 meeting =
      diagram.at(bodies[0].circle.centre - half) + normal * (bodies[0].circle.radius * diagram.scale);
  if (page == 2) return diagram.canvas.dot(meeting, 4.5, palette.contact);
  diagram.canvas.line(meeting - reach, meeting + reach, 4, palette.contact);
  diagram.canvas.note("overlap", meeting - perpendicular(normal) * 4, -perpendicular(normal),
                      palette.contact);
}

void drawImpact(const Diagram& diagram, const std::array<Body, 2>& bodies, const Impact& impact, int page) {
  Canvas& canvas = diagram.canvas;
  const Palette& palette = diagram.stage.options.palette;
  const Vec2 origin = diagram.origin;
  const Vec2 n = flipped(impact.normal);
  const Vec2 t = flipped(perpendicular(impact.normal));
  const double span = std::clamp(0.3 * shortSide(diagram.stage.camera.view()), 50.0, 150.0);
  double fastest = 0;
  for (const Body& body : bodies) fastest = std::max({fastest, length(body.before), length(body.after)});
  const auto pixels = [&](Vec2 velocity) {
    return fastest > 0 ? flipped(velocity) / fastest * span : Vec2{};
  };

  for (const Body& body : bodies) {
    if (body.circle.radius > 0) diagram.ball(body, {});
  }
  if (bodies[1].circle.radius == 0) canvas.line(origin - t * span, origin + t * span, 3, palette.wall);
  if (page != Inspector::Contact) {
    const double strength = page == Inspector::Axes ? 0.9 : 0.45;
    canvas.dashes(origin - n * (1.5 * span), origin + n * (1.5 * span), 1.2, faded(palette.normal, strength));
    canvas.dashes(origin - t * span, origin + t * span, 1.2, faded(palette.tangent, strength));
  }
  if (page == Inspector::Axes) {
    diagram.arrow(origin, n * (0.6 * span), palette.normal, "n");
    diagram.arrow(origin, t * (0.6 * span), palette.tangent, "t");
  }

  for (std::size_t which = 0; which < 2; ++which) {
    const Body& body = bodies[which];
    if (body.inverseMass == 0) continue;
    const std::string number = which == 0 ? "1" : "2";
    const Vec2 centre = diagram.at(body.circle.centre);
    const Vec2 before = pixels(body.before);
    if (page == Inspector::Contact) diagram.arrow(centre, before, palette.velocity, "v" + number);
    if (page == Inspector::Split || page == Inspector::Result) {
      canvas.arrow(centre, centre + before, 2, faded(palette.velocity, 0.4));
    }
    if (page == Inspector::Split) {
      for (const Vec2 axis : {n, t}) {
        canvas.dashes(centre + axis * dot(before, axis), centre + before, 1, faded(palette.ink, 0.45));
      }
      diagram.arrow(centre, n * dot(before, n), palette.normal, "v" + number + " · n");
      diagram.arrow(centre, t * dot(before, t), palette.tangent, "v" + number + " · t");
    }
    if (page == Inspector::Impulse) {
      diagram.arrow(origin, n * (which == 0 ? -0.8 * span : 0.8 * span), palette.momentum,
                    which == 0 ? "-J" : "J", 5);
    }
    if (page == Inspector::Result) {
      canvas.dashes(centre + before, centre + pixels(body.after), 1.5, palette.momentum);
      diagram.arrow(centre, pixels(body.after), palette.velocity, "v" + number + " after");
    }
    // The number goes where no arrow does.
    const Vec2 busy = page == Inspector::Result ? pixels(body.after) : before;
    canvas.note(number, centre, dot(busy, t) > 0 ? -t : t, palette.ink);
  }
  canvas.dot(origin, 4.5, palette.contact);
}

}  // namespace

void Inspector::draw(const Stage& stage, Canvas& canvas) const {
  const Camera& camera = stage.camera;
  canvas.clipped = true;
  canvas.dot(middle(canvas.box()), length(canvas.box().max), faded(stage.options.palette.field, 0.92));
  canvas.clipped = false;

  const Circle& a = bodies[0].circle;
  const Circle& b = bodies[1].circle;
  const Vec2 point = inspection.impact ? inspection.impact->point : mix(a.centre, b.centre, 0.5);
  const double legible = std::min(0.15 * shortSide(camera.view()), 48.0);  // pixels of radius
  const double scale = std::max(camera.scale(), legible / std::max(a.radius, b.radius));
  const Vec2 origin = camera.toScreen(point);

  const Box inner = grown(camera.view(), -std::min(0.42 * shortSide(camera.view()), 200.0));
  const Diagram diagram{stage, canvas, point, nearestInBox(inner, origin), scale};
  if (length(diagram.origin - origin) > legible) {  // marks where it really is
    canvas.ring(origin, 6, 1.5, faded(stage.options.palette.contact, 0.6));
  }
  if (inspection.impact) {
    drawImpact(diagram, bodies, *inspection.impact, inspection.page);
  } else {
    drawSeparation(diagram, bodies, inspection.page);
  }
}

}  // namespace carom::sandbox
