// The exports by which a figure hosts a sandbox. The other half is web/figure/sandbox.ts.
#include <emscripten/em_js.h>

#include <algorithm>
#include <cmath>

#include <carom/render/renderer.hpp>

#include "bindings/sandbox.hpp"

// JavaScript makes the context, so that Emscripten never looks for a canvas in the author's page.
EM_JS_DEPS(figure, "$GL")
EM_JS(void, adoptContext, (),
      { GL.makeContextCurrent(GL.registerContext(Module["gl"], {majorVersion : 2})); })

namespace carom::bindings {
namespace {

using namespace sandbox;

// Several figures may be running at once, and thirty may be holding their histories.
constexpr Budget budget{.historyBytes = std::size_t{16} << 20, .frameSeconds = 0.008};

/// One for the page.
render::Renderer renderer;

/// `channels` has red, green, blue and alpha, from 0 to 1, for each colour in turn.
void readPalette(Palette& palette, std::span<const double> channels) {
  const auto read = [&](Rgba& color) {
    if (channels.size() < 4) return;
    for (std::uint8_t* channel : {&color.r, &color.g, &color.b, &color.a}) {
      *channel = static_cast<std::uint8_t>(std::rint(255 * std::clamp(channels.front(), 0.0, 1.0)));
      channels = channels.subspan(1);
    }
  };
  for (Rgba* color :
       {&palette.field, &palette.border, &palette.grid, &palette.wall, &palette.ink, &palette.accent,
        &palette.contact, &palette.velocity, &palette.momentum, &palette.normal, &palette.tangent}) {
    read(*color);
  }
  for (Rgba& color : palette.balls) read(color);
}

/// A bit for each, in order.
void readOverlays(Overlays& show, unsigned bits) {
  for (bool* overlay :
       {&show.contacts, &show.heading, &show.labels, &show.velocity, &show.momentum, &show.total,
        &show.centreOfMass, &show.trails, &show.grid, &show.speedColors, &show.overlap, &show.point}) {
    *overlay = (bits & 1) != 0;
    bits >>= 1;
  }
}

}  // namespace

CAROM_EXPORT figure_adopt_context() {
  return answer([] { adoptContext(); });
}

CAROM_EXPORT figure_context_restored() {
  return answer([] { renderer.contextRestored(); });
}

CAROM_EXPORT figure_create() {
  return answer([] { return new Sandbox(budget); });
}

CAROM_EXPORT figure_free(Sandbox* box) {
  return answer([&] { delete box; });
}

CAROM_EXPORT figure_configure(Sandbox* box, const double* channels, std::size_t size, unsigned overlays,
                              Tool tool, double speed, bool wireframe, bool locked, bool reducedMotion,
                              bool charts) {
  return answer([&] {
    Options options{.tool = tool,
                    .speed = speed,
                    .margin = 10,
                    .wireframe = wireframe,
                    .locked = locked,
                    .panAndZoom = false,
                    .reducedMotion = reducedMotion,
                    .charts = charts};
    // The figure's frame shows through.
    options.palette.background = {};
    readPalette(options.palette, {channels, size});
    readOverlays(options.show, overlays);
    box->setOptions(options);
  });
}

CAROM_EXPORT figure_viewport(Sandbox* box, double width, double height, double pixelRatio) {
  return answer([&] { box->setViewport({width, height, pixelRatio}); });
}

CAROM_EXPORT figure_frame(Sandbox* box, double time) {
  return answer([&] { box->frame(time); });
}

CAROM_EXPORT figure_draw(Sandbox* box) {
  return answer([&] {
    const Picture& picture = box->picture();
    renderer.draw(picture);
    put(picture.pixelWidth);
    put(picture.pixelHeight);
    put(box->pace().slowed);
    for (const Label& label : picture.labels) {
      put(label.role);
      putText(label.text);
      put(label.position);
      put(label.size);
      for (const std::uint8_t channel : {label.color.r, label.color.g, label.color.b, label.color.a}) {
        put(channel);
      }
    }
  });
}

CAROM_EXPORT figure_status(const Sandbox* box) {
  return answer([&] {
    put(box->needsFrame());
    put(box->cursor());
    if (const auto id = box->picked()) put(*id);
  });
}

CAROM_EXPORT figure_aim(const Sandbox* box) {
  return answer([&] {
    if (const auto velocity = box->aim()) put(*velocity);
  });
}

CAROM_EXPORT figure_events(Sandbox* box) {
  return answer([&] {
    for (const Event& event : box->takeEvents()) {
      put(event.kind);
      if (event.kind == Event::Kind::Collision) {
        put(event.impact);
      } else if (event.kind != Event::Kind::Change) {
        put(event.ball);
      }
    }
  });
}

enum class Phase { Down, Move, Up };

CAROM_EXPORT figure_pointer(Sandbox* box, Phase phase, int id, PointerKind kind, Button button, double x,
                            double y, double time) {
  return answer([&] {
    const Pointer pointer{id, kind, button, {x, y}, time};
    if (phase == Phase::Down) put(box->pointerDown(pointer));
    if (phase == Phase::Move) box->pointerMove(pointer);
    if (phase == Phase::Up) box->pointerUp(pointer);
  });
}

CAROM_EXPORT figure_cancel_pointer(Sandbox* box, int id) {
  return answer([&] { box->pointerCancel(id); });
}

CAROM_EXPORT figure_act(Sandbox* box, Action action) {
  return answer([&] { return box->act(action); });
}

}  // namespace carom::bindings
