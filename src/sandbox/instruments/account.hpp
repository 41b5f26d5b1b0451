// Where a world's energy and momentum have gone.
#pragma once

#include <vector>

#include <carom/sandbox/readings.hpp>
#include <carom/world.hpp>

namespace carom::sandbox {

/// The engine's ledger since some moment, under the headings that a reader sees. Small enough to be saved
/// with every snapshot, so that it rewinds with the world.
class Account {
 public:
  Account() = default;
  explicit Account(const World& world);

  /// Brings it up to the present.
  void update(const World& world);
  /// The same, after each step of a small world and every few steps of a large one.
  void stepped(const World& world);

  [[nodiscard]] const Sample& latest() const { return sample_; }
  /// Of all the balls that can move.
  [[nodiscard]] double mass() const { return mass_; }
  [[nodiscard]] Vec2 centreOfMass() const { return centreOfMass_; }

 private:
  Sample sample_;
  Ledger opening_;  ///< the world's, when the account began
  double mass_ = 0;
  Vec2 centreOfMass_;
  int unbooked_ = 0;  ///< steps
};

/// Samples at even intervals, which double whenever there are too many.
class Series {
 public:
  void restart(const Sample& first);
  void offer(const Sample& sample);
  void dropAfter(double time);
  /// The samples before `present`, and then that.
  void readUpTo(const Sample& present, std::vector<Sample>& out) const;

 private:
  std::vector<Sample> samples_;
  double interval_ = 0;
};

}  // namespace carom::sandbox
