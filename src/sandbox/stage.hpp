// The state behind a Sandbox, shared by the parts that act on it and draw it.
#pragma once

#include <optional>
#include <vector>

#include <carom/sandbox/sandbox.hpp>

#include "sandbox/camera.hpp"
#include "sandbox/input/gestures.hpp"
#include "sandbox/input/keyboard.hpp"
#include "sandbox/input/mode.hpp"
#include "sandbox/instruments/arrows.hpp"
#include "sandbox/instruments/inspector.hpp"
#include "sandbox/instruments/trails.hpp"
#include "sandbox/time/clock.hpp"
#include "sandbox/time/motion.hpp"
#include "sandbox/time/timeline.hpp"

namespace carom::sandbox {

struct Stage {
  explicit Stage(const Budget& spending);

  /// Takes in whatever was done to the world from outside. Every call from a host starts with this.
  void sync();
  /// Starts afresh from the scene as it is.
  void restart();
  /// Changes the world, on the record.
  void perform(const Command& command);
  /// Takes the next recorded step, or else `command`. Returns the seconds advanced.
  double advance(const Command& command);
  /// Does one piece of the work of seeking `sought`.
  void approach();
  void setPlaying(bool play);
  void emit(Event::Kind kind, BallId ball = 0, const Impact& impact = {});
  void frameCamera() { camera.frame(viewport, bounds(), options.margin); }
  /// Brings `motion` to the moment on show.
  void showMoment() { motion.show(clock.ahead(), timeline.impacts()); }

  [[nodiscard]] const Bounds& bounds() const { return world.settings().bounds; }
  /// While a large world runs, it may be a few steps old.
  [[nodiscard]] Account account() const;
  /// Whether time passes.
  [[nodiscard]] bool running() const;
  [[nodiscard]] bool editing() const { return mode != nullptr && mode->isOpen() && !playing; }
  /// Whether the overlap instrument is on.
  [[nodiscard]] bool measuring() const { return options.show.overlap || options.show.point; }

  Budget budget;
  Options options;
  Viewport viewport;
  Camera camera;

  Scene scene;
  Scene start;
  World& world = scene.world;

  Clock clock;
  Timeline timeline;
  Motion motion{world};
  bool playing = true;
  std::optional<double> sought;  ///< the time that a scrub has yet to reach

  Gestures gestures{*this};
  Keyboard keyboard{*this};
  Mode* mode = nullptr;
  std::optional<BallId> picked;
  bool focusRing = false;
  bool touched = false;  ///< the hint has done its job

  Arrows arrows;
  Trails trails;
  std::optional<Inspector> inspector;
  std::optional<Vec2> probe;   ///< the overlap instrument's point, once it has been dragged
  std::vector<Impact> recent;  ///< between balls, oldest first
  std::vector<Sample> series;
  Histogram histogram;
  std::optional<double> histogramTime;  ///< the account's, when `histogram` was counted

  std::vector<Event> events;
  Picture picture;
  bool dirty = true;  ///< whether `picture` is out of date

 private:
  void worldChanged();
  void timeAdvanced();
};

}  // namespace carom::sandbox
