// Everything in a world, as the solvers share it.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

#include <carom/definitions.hpp>
#include <carom/reports.hpp>

#include "core/broadphase/grid.hpp"
#include "core/model/body.hpp"
#include "core/model/walls.hpp"

namespace carom {

/// s: a step is cut into slices no longer than this.
inline constexpr double longestSlice = 1.0 / 60;

/// In radii: no guided ball moves further in one slice, which keeps every search for one short.
inline constexpr double leash = 1.5;

/// Who moves a ball.
enum class Mode : std::uint8_t {
  Exact,    ///< the impact solver
  Contact,  ///< the contact solver, which gives it a straight path for each slice
  Asleep,
  Fixed,
  Gone,  ///< removed; its slot waits to be reclaimed
};

constexpr unsigned bitOf(Mode mode) { return 1U << static_cast<unsigned>(mode); }

/// What a ball can meet, in one word: a slot, a wall's index or an edge.
class Partner {
 public:
  constexpr Partner() = default;
  static constexpr Partner ball(Slot slot) { return Partner(slot); }
  /// Or nothing. It takes no branch.
  static constexpr Partner ballIf(bool any, Slot slot) { return Partner(slot | (std::uint32_t{any} - 1)); }
  static constexpr Partner wall(std::uint32_t index) { return Partner(firstWall + index); }
  static constexpr Partner edge(Edge edge) { return Partner(firstEdge + static_cast<std::uint32_t>(edge)); }

  [[nodiscard]] constexpr bool isBall() const { return code_ < firstWall; }
  [[nodiscard]] constexpr bool isWall() const { return code_ >= firstWall && code_ < firstEdge; }
  [[nodiscard]] constexpr std::uint32_t index() const { return code_ % firstWall; }
  [[nodiscard]] constexpr Slot ballOr(Slot otherwise) const { return isBall() ? code_ : otherwise; }
  [[nodiscard]] constexpr std::uint32_t code() const { return code_; }
  friend constexpr bool operator==(Partner, Partner) = default;

 private:
  static constexpr std::uint32_t firstWall = 1U << 30;
  static constexpr std::uint32_t firstEdge = 2U << 30;
  constexpr explicit Partner(std::uint32_t code) : code_(code) {}
  std::uint32_t code_ = UINT32_MAX;  // nothing
};

/// What impacts need to know of a ball, besides its Body.
struct alignas(32) NextEvent {
  Partner partner;                   ///< what it meets when it is due; nothing, if it need only look again
  std::uint32_t partnerVersion = 0;  ///< the meeting is off if the partner's version has moved on
  float recheckDelay = 0;            ///< if the meeting is off, how much later it need look again
  float collapseScore = 0;           ///< how thickly its impacts have come of late
  double lastImpact = -1;            ///< s
  double restitution = 1;
};

/// The rest of a ball.
struct Details {
  Vec2 ownAcceleration;
  Vec2 guidedVelocity;  ///< a guided ball's true velocity; its Body has only the path for this slice
  double mass = 0;
  double slideEnd = 0;           ///< by the glide clock
  Slot nextAsleep = 0;           ///< a ring through the balls that fell asleep together
  float driftX = 0, driftY = 0;  ///< m moved since the last review of guided balls
  float restTime = 0;            ///< s for which it has hardly moved
  Reason reason : 8 = Reason::None;
  bool ownMass : 1 = false;
  bool ownRestitution : 1 = false;
  bool held : 1 = false;
  bool loaded : 1 = false;   ///< guided, and pressing on another ball
  bool sliding : 1 = false;  ///< flying along a surface that bears part of its weight
  bool tangled : 1 = false;  ///< listed in State::tangled
};

/// The impulses that a ball last bore, kept while its pairs are not listed: while it sleeps, for one.
struct WarmStart {
  static constexpr std::size_t size = 5;  ///< of a pair, only the smaller ball keeps a memory
  std::array<std::uint32_t, size> keys{};
  std::array<float, size> impulses{};
  std::uint32_t count = 0;

  void keep(std::uint32_t key, float impulse) {
    if (count == size || recall(key) != 0) return;
    keys[count] = key;
    impulses[count++] = impulse;
  }
  [[nodiscard]] float recall(std::uint32_t key) const {
    std::uint32_t bits = 0;  // picked without a branch
    for (std::size_t i = 0; i < size; ++i)
      bits |= std::bit_cast<std::uint32_t>(impulses[i]) & -std::uint32_t{keys[i] == key};
    return std::bit_cast<float>(bits);
  }
};

struct Grip {
  BallId id = 0;
  Vec2 target;
};

/// Keeps the latest impacts.
class ImpactLog {
 public:
  [[nodiscard]] bool on() const { return capacity_ > 0; }
  void setCapacity(std::size_t capacity);
  void add(const Impact& impact);
  std::vector<Impact> take();
  [[nodiscard]] std::size_t memoryUsed() const { return bytesOf(ring_); }

 private:
  std::vector<Impact> ring_;
  std::size_t oldest_ = 0;
  std::size_t capacity_ = 0;
};

/// What holds while the impact solver runs through one slice.
struct Slice {
  double end = 0;         ///< by the glide clock
  double horizon = 0;     ///< the same: as far as a forecast may look
  bool straight = false;  ///< no ball accelerates
};

struct State {
  Settings settings;
  double time = 0;  ///< s, at the start of the slice
  Moment now;       ///< within the slice; zero between slices

  Slice slice;

  // By slot.
  std::vector<BallId> ids;
  std::vector<Body> bodies;
  std::vector<Mode> modes;
  std::vector<double> due;  ///< by the glide clock: when its agenda next needs attention
  std::vector<NextEvent> nextEvents;
  std::vector<std::uint32_t> versions;  ///< counts changes of path
  std::vector<Details> details;
  std::vector<WarmStart> memories;

  Walls walls;
  Grid grid;
  std::vector<Grip> grips;

  // What has to be looked at again.
  std::vector<Slot> replan;   ///< their paths changed
  std::vector<Slot> tangled;  ///< an edit may have left them overlapping something
  bool unsettled = false;     ///< `separate` has overlaps left to remove

  std::uint32_t ownAccelerations = 0;  ///< how many balls have one
  bool replanAll = false;
  bool pairsStale = false;  ///< who is guided has changed

  std::array<std::uint32_t, 5> counts{};  ///< by Mode
  std::uint64_t collisions = 0;
  std::uint64_t work =
      0;  ///< in this step; one unit costs about as much as predicting one ball's next impact
  Ledger ledger;
  ImpactLog log;

  [[nodiscard]] Slot slots() const { return static_cast<Slot>(ids.size()); }
  [[nodiscard]] std::uint32_t count(Mode mode) const { return counts[static_cast<std::size_t>(mode)]; }
  [[nodiscard]] std::optional<Slot> find(BallId id) const;
  [[nodiscard]] Box home() const { return {{}, {settings.bounds.width, settings.bounds.height}}; }
  [[nodiscard]] bool wraps() const { return settings.bounds.edges == Edges::Wrap; }
  [[nodiscard]] bool solid() const { return settings.bounds.edges == Edges::Solid; }
  [[nodiscard]] bool bounces() const { return settings.response == Response::Bounce; }
  [[nodiscard]] bool accelerates() const { return ownAccelerations > 0 || settings.gravity != Vec2{}; }
  [[nodiscard]] double seconds() const { return time + secondsAt(now, settings.drag); }

  [[nodiscard]] Vec2 positionOf(Slot slot) const { return positionAfter(bodies[slot], now); }
  [[nodiscard]] Circle circleOf(Slot slot) const { return {positionOf(slot), bodies[slot].radius}; }
  [[nodiscard]] Vec2 velocityOf(Slot slot) const {
    return modes[slot] == Mode::Contact ? details[slot].guidedVelocity : velocityAfter(bodies[slot], now);
  }
  [[nodiscard]] Vec2 accelerationOf(Slot slot) const {
    return settings.gravity + details[slot].ownAcceleration;
  }
  /// m/s: a ball this slow, with nothing leaning on it, counts as still.
  [[nodiscard]] double restSpeedOf(Slot slot) const;
  /// m/s: the same in a pile, where the solver leaves a tremor and loose balls creep about for minutes.
  [[nodiscard]] double pileSpeedOf(Slot slot) const { return 15 * restSpeedOf(slot); }
  [[nodiscard]] bool isStatic(Partner partner) const {
    return !partner.isBall() || modes[partner.index()] == Mode::Fixed;
  }

  /// The shortest equivalent of an offset, in a world that may wrap.
  [[nodiscard]] Vec2 shortest(Vec2 offset) const { return wraps() ? shortestWrapped(offset) : offset; }
  /// The nearest place inside solid bounds, or the same place inside wrapping ones.
  [[nodiscard]] Vec2 inside(const Circle& ball) const;

  /// Calls `visit(shift)` for each copy of a wrapping world that comes within `margin` of the box: the box,
  /// moved by `shift`, lies over the real one. Other worlds have only the one, with no shift.
  template <class Visit>
  void forEachImage(const Box& box, double margin, Visit visit) const {
    if (!wraps()) return visit(Vec2{});
    const auto [width, height, edges] = settings.bounds;
    for (int y = box.max.y + margin > height ? -1 : 0; y <= (box.min.y < margin ? 1 : 0); ++y) {
      for (int x = box.max.x + margin > width ? -1 : 0; x <= (box.min.x < margin ? 1 : 0); ++x) {
        visit(Vec2{x * width, y * height});
      }
    }
  }

  /// Calls `visit(slots, shift)` with the balls that may reach into the box.
  template <class Visit>
  void forBallsNear(const Box& box, std::uint32_t patience, Visit visit) const {
    forEachImage(box, wraps() ? grid.overhang() : 0, [&](Vec2 shift) {
      visit(grid.collect({box.min + shift, box.max + shift}, patience), shift);
    });
  }

  /// Calls `visit(index, shift)` for each wall that may reach into the box.
  template <class Visit>
  void forEachWallNear(const Box& box, Visit visit) const {
    if (walls.empty()) return;
    const Box& all = walls.extent();
    const Vec2 beyond = all.max - home().max;
    forEachImage(box, std::max({0.0, -all.min.x, -all.min.y, beyond.x, beyond.y}), [&](Vec2 shift) {
      walls.forEachNear({box.min + shift, box.max + shift},
                        [&](std::uint32_t index) { visit(index, shift); });
    });
  }

  // Changes of mode and path. They may come in the middle of a slice.

  void setMode(Slot slot, Mode mode);
  /// Calls off the ball's meetings, and has it plan again.
  void pathChanged(Slot slot) {
    ++versions[slot];
    if (replan.size() < 2 * ids.size()) return replan.push_back(slot);
    replanAll = true;
  }
  /// Hands a ball to the impact solver, or restores the whole acceleration of one that was sliding.
  void fly(Slot slot);
  /// Hands a ball to the contact solver. It stands still for the rest of the slice, and keeps its velocity.
  void guide(Slot slot, Reason reason);
  /// Between slices: files a guided ball where its path has taken it.
  void endPath(Slot slot) {
    Body& body = bodies[slot];
    body.velocity = {};
    if (wraps()) body.position = inside({body.position});
    grid.place(slot, body.position);
  }
  /// Wakes the ball, if it sleeps, and all that fell asleep with it.
  void wake(Slot slot);
  void wakeAll();
  void addVelocity(Slot slot, Vec2 change);
  /// Between slices: moves a ball and leaves its velocity alone.
  void moveTo(Slot slot, Vec2 position);
  /// Brings a flying ball that has crossed a wrapping edge in at the other side. Returns where it is.
  Vec2 wrapAround(Slot slot);
  void markTangled(Slot slot);
  void rebuildGrid();
  /// Rebuilds the grid if its cells no longer suit the balls.
  void reviewGrid();

 private:
  [[nodiscard]] Vec2 shortestWrapped(Vec2 offset) const;
};

}  // namespace carom
