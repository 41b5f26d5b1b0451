#include "sandbox/time/timeline.hpp"

#include <algorithm>

#include "sandbox/time/clock.hpp"

namespace carom::sandbox {
namespace {

using Kind = Command::Kind;

// Bounds the replay behind any seek, in steps times balls. A step's own overhead is like that of 200 balls.
constexpr double longestReplay = 2e7;
constexpr double overheadBalls = 200;

}  // namespace

Timeline::Timeline(Scene& scene, std::size_t budgetBytes)
    : world_(scene.world), looks_(scene.looks), budgetBytes_(budgetBytes) {
  restart();
}

void Timeline::restart() {
  tape_.clear();
  snapshots_.clear();
  cursor_ = 0;
  held_.clear();
  impacts_.clear();
  world_.takeImpacts();
  world_.logImpacts(loggedImpacts);
  account_ = Account(world_);
  series_.restart(account_.latest());
  keep(capture());
  markSeen();
}

bool Timeline::missedChange() const {
  return snapshots_.empty() || world_.revision() != seenRevision_ || world_.time() != seenTime_;
}

void Timeline::recordMissedChange() {
  if (snapshots_.empty() || world_.time() < seenTime_) return restart();
  if (replaying()) {
    releaseHeld(world_);
    held_.clear();
    dropFuture();
  }
  impacts_ = world_.takeImpacts();
  world_.logImpacts(loggedImpacts);
  account_.update(world_);
  series_.offer(account_.latest());

  // A run of changes at one moment needs only its last snapshot.
  if (!tape_.empty() && tape_.back().command.kind == Kind::Outside && tape_.back().time == world_.time()) {
    tape_.pop_back();
    snapshots_.pop_back();
    --cursor_;
  }
  std::unique_ptr<Snapshot> snapshot = capture();
  tape_.push_back({{Kind::Outside}, world_.time(), true});
  ++cursor_;
  keep(std::move(snapshot));
  markSeen();
}

void Timeline::perform(const Command& command, bool isMoment) {
  const auto record = [&](const Command& done) {
    tape_.push_back({done, world_.time(), isMoment || done.isStep()});
    cursor_ = tape_.size();
  };
  if (replaying()) {
    // The hands that held balls at this moment are no longer there.
    dropFuture();
    while (!held_.empty()) {
      const Command release{Kind::Release, held_.back()};
      run(release);
      record(release);
    }
  }
  run(command);
  record(command);
  if (command.isStep()) series_.offer(account_.latest());
  if (cursor_ - snapshots_.back()->cursor >= spacing_) keep(capture());
}

void Timeline::run(const Command& command) {
  apply(command, world_);
  if (command.isStep()) {
    account_.stepped(world_);
    impacts_ = world_.takeImpacts();
  } else if (command.kind != Kind::MoveGrip) {
    account_.update(world_);
  }
  if (command.kind == Kind::Grab) held_.push_back(command.ball);
  std::erase_if(held_, [&](BallId id) { return !world_.hasBall(id) || !world_.isHeld(id); });
  markSeen();
}

void Timeline::releaseHeld(World& world) const {
  for (const BallId id : held_) {
    if (world.hasBall(id) && world.isHeld(id)) world.release(id);
  }
}

void Timeline::markSeen() {
  seenRevision_ = world_.revision();
  seenTime_ = world_.time();
}

void Timeline::dropFuture() {
  tape_.resize(cursor_);
  while (snapshots_.back()->cursor > cursor_) snapshots_.pop_back();
  series_.dropAfter(seenTime_);
}

double Timeline::nextStep(double otherwise) const {
  for (std::size_t at = cursor_; at < tape_.size(); ++at) {
    if (tape_[at].command.isStep()) return tape_[at].time - world_.time();
  }
  return otherwise;
}

void Timeline::replayEntry() {
  const Command& command = tape_[cursor_++].command;
  if (command.kind == Kind::Outside) {
    restore(snapshotBefore(cursor_));
  } else {
    run(command);
  }
}

void Timeline::replayStep() {
  impacts_.clear();
  const double began = world_.time();
  while (replaying() && world_.time() == began) replayEntry();
}

bool Timeline::approach(double time) {
  const double limit = std::max(time, span().start) + sameMoment;
  auto goal =
      static_cast<std::size_t>(std::ranges::upper_bound(tape_, limit, {}, &Entry::time) - tape_.begin());
  while (goal > 0 && goal < tape_.size() && !tape_[goal - 1].isMoment) --goal;

  const Snapshot& snapshot = snapshotBefore(goal);
  if (cursor_ > goal || cursor_ < snapshot.cursor) {
    restore(snapshot);
  } else if (cursor_ < goal) {
    replayEntry();
  }
  return cursor_ == goal;
}

TimeSpan Timeline::span() const {
  const double start = snapshots_.front()->world.time();
  return {start, tape_.empty() ? start : tape_.back().time};
}

const Timeline::Snapshot& Timeline::snapshotBefore(std::size_t cursor) const {
  const auto cursorOf = [](const auto& snapshot) { return snapshot->cursor; };
  return **(std::ranges::upper_bound(snapshots_, cursor, {}, cursorOf) - 1);
}

void Timeline::restore(const Snapshot& snapshot) {
  // A ball that comes back looks as it did. The others keep their looks, which are no part of the motion.
  for (const BallId id : snapshot.world.ballIds()) {
    if (world_.hasBall(id)) continue;
    looks_.setColor(id, snapshot.looks.color(id));
    looks_.setLabel(id, snapshot.looks.label(id));
  }
  world_ = snapshot.world;
  account_ = snapshot.account;
  held_ = snapshot.held;
  cursor_ = snapshot.cursor;
  impacts_.clear();
  markSeen();
}

std::unique_ptr<Timeline::Snapshot> Timeline::capture() {
  // Room is made first, so that a large world is never held once more than the budget allows.
  const std::size_t size = world_.memoryUsed() + sizeof(Snapshot);
  while (snapshots_.size() > 1 && bytes() + size > budgetBytes_) {
    if (!thin()) forgetOldest();
  }

  // The fewer that fit, the further apart they stand.
  spacing_ = std::clamp<std::size_t>(3600 / (budgetBytes_ / size + 1), 60, 240);
  return std::make_unique<Snapshot>(Snapshot{0, world_, looks_, account_, held_});
}

void Timeline::keep(std::unique_ptr<Snapshot> snapshot) {
  snapshot->cursor = cursor_;
  snapshots_.push_back(std::move(snapshot));
}

std::size_t Timeline::bytes() const {
  std::size_t sum = 2 * tape_.size() * sizeof(Entry);  // a growing vector may be half empty
  for (const auto& snapshot : snapshots_) sum += snapshot->world.memoryUsed() + sizeof(Snapshot);
  return sum;
}

/// Removes the snapshot that will be missed least: the one that leaves the smallest gap for its age.
bool Timeline::thin() {
  std::size_t best = 0;
  double bestScore = 0;
  for (std::size_t at = 1; at < snapshots_.size(); ++at) {
    const Snapshot& snapshot = *snapshots_[at];
    const std::size_t next = at + 1 < snapshots_.size() ? snapshots_[at + 1]->cursor : cursor_;
    const auto gap = static_cast<double>(next - snapshots_[at - 1]->cursor);
    const double replay = gap * (static_cast<double>(snapshot.world.ballCount()) + overheadBalls);
    if (replay > longestReplay || tape_[snapshot.cursor - 1].command.kind == Kind::Outside) continue;
    const double score = static_cast<double>(cursor_ - snapshot.cursor) / gap;
    if (score > bestScore) {
      best = at;
      bestScore = score;
    }
  }
  // The tape never thins, so it may take only half of the budget.
  if (best == 0 || 4 * tape_.size() * sizeof(Entry) > budgetBytes_) return false;
  snapshots_.erase(snapshots_.begin() + static_cast<std::ptrdiff_t>(best));
  return true;
}

void Timeline::forgetOldest() {
  snapshots_.erase(snapshots_.begin());
  const std::size_t forgotten = snapshots_.front()->cursor;
  tape_.erase(tape_.begin(), tape_.begin() + static_cast<std::ptrdiff_t>(forgotten));
  cursor_ -= forgotten;
  for (const auto& snapshot : snapshots_) snapshot->cursor -= forgotten;
}

}  // namespace carom::sandbox
