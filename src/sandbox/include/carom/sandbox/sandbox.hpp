// A scene that people can watch, touch, measure and rewind. A host feeds it input, calls `frame` for as long
// as `needsFrame`, and hands `picture` to the renderer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include <carom/sandbox/input.hpp>
#include <carom/sandbox/options.hpp>
#include <carom/sandbox/picture.hpp>
#include <carom/sandbox/readings.hpp>
#include <carom/scene.hpp>

namespace carom::sandbox {

struct Event {
  enum class Kind {
    Grab,
    Release,
    Shot,       ///< by the cue or the keyboard; it does not start a paused sandbox
    Change,     ///< the world was edited, reset or sought, or play started or stopped
    Collision,  ///< only the latest of a busy frame; `World::collisionCount` counts all
  };

  Kind kind = Kind::Change;
  BallId ball = 0;  ///< not for Change
  Impact impact;    ///< for Collision
};

/// What a sandbox may spend.
struct Budget {
  std::size_t historyBytes = std::size_t{96} << 20;
  double frameSeconds = 0.012;      ///< of stepping in one frame, after which the simulation slows down
  double (*stopwatch)() = nullptr;  ///< reads seconds; the system's steady clock if null
};

struct Pace {
  double stepSeconds = 0;  ///< what one step costs, smoothed
  double achieved = 1;     ///< the share of the speed asked for that the device manages
  bool slowed = false;     ///< worth telling the user
};

/// The times that `seek` can reach.
struct TimeSpan {
  double start = 0;
  double end = 0;
};

struct Stage;

/// A call that the world refuses throws carom::Error and changes nothing. Input never throws.
class Sandbox {
 public:
  /// Starts empty and playing.
  explicit Sandbox(const Budget& budget = {});
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  // The scene

  /// Forgets the history and fits the camera. Keeps the options, and whether it is playing.
  void load(Scene scene);
  /// Back to the scene as loaded or last edited in the editor, keeping the three changes below.
  void reset();
  /// Its address never changes. Edit or step its world freely: the sandbox notices, and history holds. After
  /// changing only a colour or label, call `touch`. The sandbox owns the world's log of impacts.
  [[nodiscard]] Scene& scene();
  [[nodiscard]] const Scene& scene() const;
  [[nodiscard]] const World& world() const { return scene().world; }
  void touch();
  /// What `reset` goes back to: the thing to autosave.
  [[nodiscard]] const Scene& startScene() const;

  /// For sliders: these outlast `reset`, and cost the history almost nothing.
  void setSettings(const Settings& settings);
  void setMass(BallId id, double mass);
  /// Adds balls like those present, in free space. Returns how many found room. The start gets as many,
  /// or, if it has no room for them, moves to this moment.
  std::size_t addBalls(std::size_t count);

  [[nodiscard]] const Options& options() const;
  void setOptions(const Options& options);

  // Time

  void play();
  void pause();
  [[nodiscard]] bool playing() const;
  /// These pause, and move by 1/60 s.
  void step();
  void stepBack();
  /// Pauses just after the next impact. If none comes soon it returns false, and time has not moved.
  bool nextImpact();
  /// Pauses at the last recorded moment up to `time`, with the bits it had. Playing on from there replays
  /// what happened, drags included, until something is touched or edited.
  void seek(double time);
  /// For a slider: like `seek`, but a long replay is spread over the coming frames.
  void scrub(double time);
  [[nodiscard]] TimeSpan history() const;
  [[nodiscard]] Pace pace() const;

  // Frames

  void setViewport(const Viewport& viewport);
  /// Advances to `time`, in seconds on the host's clock. A long gap counts as one step.
  void frame(double time);
  /// Draws the present state. The reference lasts until the next call.
  const Picture& picture();
  /// Whether the next picture would differ from the last. Ask again after any other call.
  [[nodiscard]] bool needsFrame() const;
  /// What happened since the last call, oldest first.
  std::vector<Event> takeEvents();

  // Input. A call that returns bool says whether the sandbox took it.

  bool pointerDown(const Pointer& pointer);
  /// Also for a mouse with no button down.
  void pointerMove(const Pointer& pointer);
  void pointerUp(const Pointer& pointer);
  /// Throws and shoots nothing. Also for a mouse that has left the canvas.
  void pointerCancel(std::int32_t id);
  /// For a window that has lost focus.
  void cancelPointers();
  /// `pixels` is the DOM's deltaY: above 0 zooms out, and a notch is about 100.
  bool wheel(Vec2 position, double pixels);
  /// NextBall past the last ball, and PreviousBall before the first, drop the pick and return false.
  bool act(Action action);

  /// Whether a press here would take a ball or a handle.
  [[nodiscard]] bool wouldTake(Vec2 position, PointerKind kind) const;
  [[nodiscard]] Cursor cursor() const;
  /// The ball last touched, or picked by keyboard.
  [[nodiscard]] std::optional<BallId> picked() const;
  /// Picks a ball, with the keyboard's focus ring, or none.
  void pick(std::optional<BallId> id);
  /// The velocity that the cue or keyboard would give, while either aims.
  [[nodiscard]] std::optional<Vec2> aim() const;

  [[nodiscard]] Vec2 toScreen(Vec2 world) const;
  [[nodiscard]] Vec2 toWorld(Vec2 screen) const;

  // Instruments

  /// While `show.overlap` or `show.point` is on, and the world has balls enough.
  [[nodiscard]] std::optional<OverlapReading> overlapReading() const;
  /// Jumps to the next impact and takes it apart; under `separate`, the next overlap. False if there is none.
  bool inspect();
  /// Null when closed. It closes by itself when the world changes.
  [[nodiscard]] const Inspection* inspection() const;
  void showInspectionPage(int page);
  void closeInspection();
  /// While `Options::charts` is on: at most 2,048 samples from the start to now, thinned evenly as time goes
  /// on.
  [[nodiscard]] const std::vector<Sample>& series() const;
  [[nodiscard]] Histogram speedHistogram(int bins = 24) const;

 private:
  friend class Editor;
  std::unique_ptr<Stage> stage_;
};

}  // namespace carom::sandbox
