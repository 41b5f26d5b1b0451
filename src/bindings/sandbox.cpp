// The exports that control a sandbox and read its instruments, in a figure or in the playground.
// web/sandbox/index.ts reads the numbers in the same order.
#include "bindings/sandbox.hpp"

#include <memory>
#include <utility>

namespace carom::bindings {
namespace {

using sandbox::Sandbox;

void putPage(const sandbox::Page& page) {
  for (const std::string* text : {&page.key, &page.title, &page.text}) putText(*text);
  put(page.rows.size());
  for (const sandbox::Row& row : page.rows) {
    for (const std::string* text : {&row.key, &row.name, &row.formula, &row.working, &row.result}) {
      putText(*text);
    }
    put(row.value);
  }
}

}  // namespace

// The scene

CAROM_EXPORT sandbox_scene(Sandbox* box) {
  return answer([&] { return &box->scene(); });
}

// Takes over a scene from scene_parse or scene_read.
CAROM_EXPORT sandbox_load(Sandbox* box, Scene* scene) {
  const std::unique_ptr<Scene> owned(scene);
  return answer([&] { box->load(std::move(*owned)); });
}

CAROM_EXPORT sandbox_write(const Sandbox* box, bool start) {
  return answer([&] { return writeScene(start ? box->startScene() : box->scene()); });
}

CAROM_EXPORT sandbox_reset(Sandbox* box) {
  return answer([&] { box->reset(); });
}

CAROM_EXPORT sandbox_touch(Sandbox* box) {
  return answer([&] { box->touch(); });
}

CAROM_EXPORT sandbox_set_sliders(Sandbox* box, double restitution, double gravity, double drag) {
  return answer([&] {
    Settings settings = box->world().settings();
    settings.restitution = restitution;
    settings.gravity.y = 0 - gravity;  // not -gravity, which would make -0
    settings.drag = drag;
    box->setSettings(settings);
  });
}

CAROM_EXPORT sandbox_set_mass(Sandbox* box, BallId id, double mass) {
  return answer([&] { box->setMass(id, mass); });
}

CAROM_EXPORT sandbox_to_screen(const Sandbox* box, double x, double y) {
  return answer([&] { return box->toScreen({x, y}); });
}

// Time

CAROM_EXPORT sandbox_play(Sandbox* box, bool playing) {
  return answer([&] { playing ? box->play() : box->pause(); });
}

CAROM_EXPORT sandbox_playing(const Sandbox* box) {
  return answer([&] { return box->playing(); });
}

CAROM_EXPORT sandbox_step(Sandbox* box, bool back) {
  return answer([&] { back ? box->stepBack() : box->step(); });
}

CAROM_EXPORT sandbox_next_impact(Sandbox* box) {
  return answer([&] { return box->nextImpact(); });
}

CAROM_EXPORT sandbox_seek(Sandbox* box, double time, bool gradually) {
  return answer([&] { gradually ? box->scrub(time) : box->seek(time); });
}

CAROM_EXPORT sandbox_history(const Sandbox* box) {
  return answer([&] {
    const auto [start, end] = box->history();
    put({start, end});
  });
}

// Instruments

CAROM_EXPORT sandbox_overlap(const Sandbox* box) {
  return answer([&] {
    const auto reading = box->overlapReading();
    if (!reading) return;
    put({reading->distance, reading->radii});
    put(reading->verdict);
    putPage(reading->page);
  });
}

CAROM_EXPORT sandbox_inspect(Sandbox* box) {
  return answer([&] { return box->inspect(); });
}

CAROM_EXPORT sandbox_inspection(const Sandbox* box) {
  return answer([&] {
    const sandbox::Inspection* inspection = box->inspection();
    if (!inspection) return;
    put(inspection->page);
    for (const sandbox::Page& page : inspection->pages) putPage(page);
  });
}

CAROM_EXPORT sandbox_show_page(Sandbox* box, int page) {
  return answer([&] { box->showInspectionPage(page); });
}

CAROM_EXPORT sandbox_close_inspection(Sandbox* box) {
  return answer([&] { box->closeInspection(); });
}

CAROM_EXPORT sandbox_series(const Sandbox* box) {
  return answer([&] {
    for (const sandbox::Sample& at : box->series()) {
      put({at.time, at.kinetic, at.potential, at.energy, at.momentum.x, at.momentum.y,
           static_cast<double>(at.impacts), at.restitution, at.walls, at.drag, at.hand, at.other, at.wrapping,
           at.settings, at.separation});
      for (const Vec2 impulse : {at.gravityImpulse, at.dragImpulse, at.handImpulse, at.wallImpulse}) {
        put(impulse);
      }
    }
  });
}

CAROM_EXPORT sandbox_csv(const Sandbox* box) {
  return answer([&] { return sandbox::toCsv(box->series()); });
}

CAROM_EXPORT sandbox_histogram(const Sandbox* box, int bins) {
  return answer([&] {
    const sandbox::Histogram histogram = box->speedHistogram(bins);
    put(histogram.maxSpeed);
    for (const double count : histogram.counts) put(count);
    for (const double count : histogram.expected) put(count);
  });
}

}  // namespace carom::bindings
