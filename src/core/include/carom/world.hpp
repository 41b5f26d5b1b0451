// A world of balls and walls. The same calls give the same bits on every platform.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <carom/definitions.hpp>
#include <carom/geometry.hpp>
#include <carom/reports.hpp>

namespace carom {

/// A call with a bad argument or a stale id throws carom::Error and leaves the world as it was.
/// A copy is a snapshot: it goes on exactly as the original would, and assigning it back restores that
/// moment. One world must not be used by two threads at once, even to read.
class World {
 public:
  explicit World(const Settings& settings = {});
  World(const World& other);
  World(World&& other) noexcept;
  World& operator=(const World& other);
  World& operator=(World&& other) noexcept;
  ~World();

  /// Goes back to a snapshot, as assigning does, but leaves the present its own: the log stays on or off and
  /// starts empty, and a ball that has been let go since is let go there too.
  void restore(const World& snapshot);

  // Time

  /// Returns the seconds advanced: less than asked only when the work limit is hit.
  double step(double seconds);
  /// Like `step`, but stops just after the next impact. `collisionCount` tells whether there was one.
  double stepToImpact(double maxSeconds);
  [[nodiscard]] double time() const;
  /// Impacts so far, with balls, walls and edges.
  [[nodiscard]] std::uint64_t collisionCount() const;
  /// Nothing will move until the world is edited, and a step costs almost nothing.
  [[nodiscard]] bool atRest() const;
  /// Goes up with every step and every edit, so that a watcher can tell when nothing has changed.
  [[nodiscard]] std::uint64_t revision() const;

  // Edits. None changes a velocity that it was not asked to. A ball is brought inside the bounds at once;
  // overlaps are removed before time next moves, or by `untangle`.

  [[nodiscard]] const Settings& settings() const;
  void setSettings(const Settings& settings);

  BallId addBall(const Ball& ball);
  /// Adds all or none; an Error starts with "balls[3].". Returns the first id; the others follow it.
  BallId addBalls(std::span<const Ball> balls);
  void updateBall(BallId id, const Ball& ball);
  void removeBall(BallId id);
  /// Changes the ball's momentum by `impulse` (kg m/s).
  void applyImpulse(BallId id, Vec2 impulse);

  WallId addWall(const Wall& wall);
  void updateWall(WallId id, const Wall& wall);
  void removeWall(WallId id);

  /// Pushes overlapping balls apart now, for an editor that shows a paused world.
  void untangle();

  // Holding. A held ball follows its grip. It bats what it hits, pushes gently, and stops at walls.

  /// The grip starts at the ball's centre. A fixed ball cannot be held: move it with `updateBall`.
  void grab(BallId id);
  void moveGrip(BallId id, Vec2 target);
  /// The ball keeps its velocity.
  void release(BallId id);
  [[nodiscard]] bool isHeld(BallId id) const;

  // Reading. Lists are in id order. No read changes what the world does next.

  [[nodiscard]] std::size_t ballCount() const;
  [[nodiscard]] bool hasBall(BallId id) const;
  [[nodiscard]] Ball ball(BallId id) const;
  [[nodiscard]] std::vector<BallId> ballIds() const;
  /// x, y, vx, vy for each ball.
  [[nodiscard]] std::vector<double> state() const;
  /// The same, into 4 * ballCount() numbers of the caller's.
  void readState(std::span<double> out) const;
  /// Replaces the contents of `out`, so that a caller can reuse its memory.
  void readBalls(std::vector<BallView>& out) const;

  [[nodiscard]] std::size_t wallCount() const;
  [[nodiscard]] bool hasWall(WallId id) const;
  [[nodiscard]] Wall wall(WallId id) const;
  [[nodiscard]] std::vector<WallId> wallIds() const;

  [[nodiscard]] Totals totals() const;
  [[nodiscard]] const Ledger& ledger() const;
  [[nodiscard]] Status status() const;
  [[nodiscard]] BallStatus status(BallId id) const;
  /// Bytes that a copy of this world takes.
  [[nodiscard]] std::size_t memoryUsed() const;

  // Queries. They see across wrapping edges, except that a cast ends at one.

  /// The ball whose rim is nearest to `point`, among those that hold it or come within `reach` of it.
  [[nodiscard]] std::optional<BallId> ballAt(Vec2 point, double reach = 0) const;
  /// The balls that touch or overlap the region.
  [[nodiscard]] std::vector<BallId> ballsIn(const Box& region) const;
  /// `heading` need not be a unit vector. What the ray starts inside is hit at distance 0.
  [[nodiscard]] std::optional<Hit> castRay(Vec2 origin, Vec2 heading, double maxDistance) const;
  /// Slides a circle along `heading`. What it starts against is hit only if it heads further in.
  [[nodiscard]] std::optional<Hit> castCircle(const Circle& circle, Vec2 heading, double maxDistance,
                                              std::optional<BallId> ignore = {}) const;
  /// Everything that touches now, to within rounding, up to `limit` contacts.
  [[nodiscard]] std::vector<Contact> contacts(std::size_t limit = 4'000'000) const;

  // The log of impacts is off at first.

  /// Keeps the latest `capacity` impacts; 0 turns the log off. It does not change the motion.
  void logImpacts(std::size_t capacity);
  /// Empties the log, oldest first.
  std::vector<Impact> takeImpacts();

 private:
  struct Engine;
  std::unique_ptr<Engine> engine_;
};

}  // namespace carom
