// A world's past: a tape of commands, and snapshots from which to replay it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include <carom/sandbox/sandbox.hpp>

#include "sandbox/instruments/account.hpp"
#include "sandbox/time/command.hpp"

namespace carom::sandbox {

/// The world's log keeps this many impacts of a step.
inline constexpr std::size_t loggedImpacts = 256;

/// Over its budget it first thins out old snapshots, which only makes seeking slower, and then forgets the
/// oldest moments. It always keeps two snapshots.
class Timeline {
 public:
  Timeline(Scene& scene, std::size_t budgetBytes);

  /// The present becomes the first moment.
  void restart();
  /// Whether something other than a command has changed the world.
  [[nodiscard]] bool missedChange() const;
  void recordMissedChange();

  /// Applies and records a command, in place of any recorded future. `seek` stops after a step, or after a
  /// command that `isMoment`; any other belongs to the step that follows it.
  void perform(const Command& command, bool isMoment);

  /// Whether the present is before the end of the tape.
  [[nodiscard]] bool replaying() const { return cursor_ < tape_.size(); }
  /// The length of the next recorded step, or `otherwise`.
  [[nodiscard]] double nextStep(double otherwise) const;
  /// Replays up to and including that step.
  void replayStep();
  /// Does one piece of the work of seeking. Returns whether it has arrived.
  bool approach(double time);
  [[nodiscard]] TimeSpan span() const;

  /// Lets go, in `world`, of the balls that the tape holds at present.
  void releaseHeld(World& world) const;
  /// The latest impacts of the last step.
  [[nodiscard]] const std::vector<Impact>& impacts() const { return impacts_; }
  [[nodiscard]] const Account& account() const { return account_; }
  [[nodiscard]] const Series& series() const { return series_; }

 private:
  struct Entry {
    Command command;
    double time = 0;  ///< after the command
    bool isMoment = false;
  };

  struct Snapshot {
    std::size_t cursor = 0;  ///< how many entries lead up to it
    World world;
    Looks looks;
    Account account;
    std::vector<BallId> held;
  };

  void run(const Command& command);
  void replayEntry();
  void dropFuture();
  void markSeen();
  /// Copies the present. It may run out of memory, so the tape must not yet rely on it.
  std::unique_ptr<Snapshot> capture();
  void keep(std::unique_ptr<Snapshot> snapshot);
  void restore(const Snapshot& snapshot);
  [[nodiscard]] const Snapshot& snapshotBefore(std::size_t cursor) const;
  [[nodiscard]] std::size_t bytes() const;
  bool thin();
  void forgetOldest();

  World& world_;
  Looks& looks_;
  std::size_t budgetBytes_;
  std::vector<Entry> tape_;
  std::vector<std::unique_ptr<Snapshot>> snapshots_;
  std::size_t cursor_ = 0;
  std::size_t spacing_ = 0;  ///< entries from the last snapshot to the next
  std::uint64_t seenRevision_ = 0;
  double seenTime_ = 0;

  std::vector<BallId> held_;
  std::vector<Impact> impacts_;
  Account account_;
  Series series_;
};

}  // namespace carom::sandbox
