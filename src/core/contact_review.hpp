// Looks over the guided balls now and then: how stiff must contacts be, who can fly again, and who can sleep?
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/contact_pairs.hpp"

namespace carom {

class ContactReview {
 public:
  void pairsChanged(const State& state, const ContactPairs& pairs);
  void afterSlice(State& state, const ContactPairs& pairs, std::span<const Mover> movers, double substep,
                  double seconds);

  /// For each 1/60 s.
  [[nodiscard]] int substeps() const { return substeps_; }
  /// rad/s: the contacts' natural frequency.
  [[nodiscard]] double stiffness() const;
  [[nodiscard]] bool anyBouncy() const { return anyBouncy_; }
  [[nodiscard]] std::size_t memoryUsed() const { return bytesOf(findings_, islands_); }

 private:
  struct Finding {
    bool supported = false;  ///< it presses on something static
 bool nearSupport = false;
 bool wedged = false;  ///< two static things all but touch it
    bool loaded = false;        ///< it presses on another ball
    bool overlaps = false;
    bool crushed = false;  ///< it overlaps by more than any load explains
    bool huddled = false;  ///< another ball all but touches it
  };

  double inspect(const ContactPairs& pairs, std::span<const Mover> movers);
  [[nodiscard]] static int substepsFor(double load, const ContactPairs& pairs);
  bool releaseAndTime(State& state, const ContactPairs& pairs);
  void sleepIslands(State& state, const ContactPairs& pairs);
  std::uint32_t islandOf(std::uint32_t mover);

  std::vector<Finding> findings_;  // by mover
  std::vector<std::uint32_t>
      islands_;             // by mover: another of its island, or itself if it stands for the island
  double sinceReview_ = 0;  // s
  int leastSubsteps_ = 4;
  int substeps_ = 4;
  bool anyBouncy_ = false;
};

}  // namespace carom
