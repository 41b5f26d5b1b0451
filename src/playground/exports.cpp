// What web/playground calls. The sandbox's own exports are in src/bindings.
#include <cmath>
#include <optional>
#include <string>

#include "bindings/reply.hpp"
#include "fonts.hpp"
#include "playground/host.hpp"
#include "playground/page.hpp"

namespace carom::playground {
namespace {

using bindings::answer;
using bindings::put;

Host* host = nullptr;

/// Like `answer`, for a call that may change the picture.
template <class Body>
const bindings::Reply* change(const Body& body) {
  host->wake();
  return answer(body);
}

/// A field left blank crosses as NaN.
std::optional<double> unlessBlank(double value) {
  return std::isnan(value) ? std::nullopt : std::optional(value);
}

}  // namespace

CAROM_EXPORT playground_start() {
  return answer([] {
    host = new Host();
    return &host->app.sandbox;
  });
}

/// The address and size of the regular font, then of the strong one.
CAROM_EXPORT playground_fonts() {
  return answer([] {
    put(ttf::regular);
    put(sizeof ttf::regular);
    put(ttf::strong);
    put(sizeof ttf::strong);
  });
}

CAROM_EXPORT playground_list(const char* name, std::size_t nameSize, const char* title, std::size_t titleSize,
                             const char* description, std::size_t descriptionSize) {
  return change([&] {
    host->app.gallery.push_back({{name, nameSize}, {title, titleSize}, {description, descriptionSize}});
  });
}

CAROM_EXPORT playground_present(const char* name, std::size_t size) {
  return change([&] { presentScene(host->app, {name, size}); });
}

CAROM_EXPORT playground_surface(double width, double height, double header, float pixelRatio, bool dark,
                                bool touch, bool reducedMotion) {
  return answer([&] { host->setSurface({width, height, header, {pixelRatio, dark, touch, reducedMotion}}); });
}

CAROM_EXPORT playground_wake() {
  return change([] {});
}

CAROM_EXPORT playground_context_restored() {
  return answer([] { host->contextRestored(); });
}

CAROM_EXPORT playground_pointer(Phase phase, std::int32_t id, sandbox::PointerKind kind,
                                sandbox::Button button, double x, double y, double time) {
  return change([&] { host->input.pointer(phase, {id, kind, button, {x, y}, time}); });
}

CAROM_EXPORT playground_building() {
  return answer([] { return host->app.tab == Tab::Build; });
}

CAROM_EXPORT playground_controls() {
  return answer([] {
    const double ratio = theme().appearance.pixelRatio;
    for (const auto& [name, value, box, visible] : placed()) {
      callPage("control", std::string(name).append("\n").append(value),
               {box.Min.x / ratio, box.Min.y / ratio, box.GetWidth() / ratio, box.GetHeight() / ratio,
                visible ? 1.0 : 0.0});
    }
  });
}

// Typed values, which go through the editor so that they can be undone.

CAROM_EXPORT playground_has_own_mass(BallId id) {
  return answer([&] { return host->app.sandbox.world().ball(id).mass.has_value(); });
}

CAROM_EXPORT playground_set_ball(BallId id, const char* text, std::size_t size, double x, double y, double vx,
                                 double vy, double radius, double mass, double ax, double ay,
                                 double restitution) {
  return change([&] {
    App& app = host->app;
    const std::string_view label(text, size);
    Looks().setLabel(0, label);  // refuses a long label before anything has changed
    const Ball before = app.sandbox.world().ball(id);
    const Ball ball{{x, y},      {vx, vy}, {ax, ay}, radius, unlessBlank(mass), unlessBlank(restitution),
                    before.fixed};
    if (ball != before) app.editor.setBall(id, ball);
    if (label != app.sandbox.scene().looks.label(id)) app.editor.setLabel(id, label);
    app.editor.endChange();
  });
}

CAROM_EXPORT playground_set_wall(WallId id, double x1, double y1, double x2, double y2, double radius,
                                 double restitution) {
  return change([&] {
    host->app.editor.setWall(id, {{x1, y1}, {x2, y2}, radius, unlessBlank(restitution)});
    host->app.editor.endChange();
  });
}

CAROM_EXPORT playground_set_scene(const char* title, std::size_t titleSize, const char* description,
                                  std::size_t descriptionSize, double width, double height, double gravityX,
                                  double gravityY, double restitution, double drag) {
  return change([&] {
    App& app = host->app;
    Settings settings = app.sandbox.world().settings();
    settings.bounds = {width, height, settings.bounds.edges};
    settings.gravity = {gravityX, gravityY};
    settings.restitution = restitution;
    settings.drag = drag;
    if (settings != app.sandbox.world().settings()) app.editor.setSettings(settings);
    const std::string_view newTitle(title, titleSize);
    const std::string_view newDescription(description, descriptionSize);
    if (newTitle != app.sandbox.scene().title || newDescription != app.sandbox.scene().description) {
      app.editor.setText(newTitle, newDescription);
    }
    app.editor.endChange();
  });
}

}  // namespace carom::playground
