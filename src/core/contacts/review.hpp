// Looks over the guided balls now and then: how stiff must contacts be, who can fly again, and who can sleep?
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/contacts/pairs.hpp"

namespace carom {

/// In quads: a smaller pile can afford more than the fewest substeps.
inline constexpr std::size_t largePile = 512;

class ContactReview {
 public:
  void pairsChanged(const State& state, const ContactPairs& pairs);
  void afterSlice(State& state, const ContactPairs& pairs, const SolverBodies& movers, double substep,
                  double seconds);

  /// For each 1/60 s.
  [[nodiscard]] int substeps() const { return substeps_; }
  /// rad/s: the contacts' natural frequency.
  [[nodiscard]] double stiffness() const;
  [[nodiscard]] bool anyBouncy() const { return anyBouncy_; }
  [[nodiscard]] std::size_t memoryUsed() const { return bytesOf(findings_, neighbours_, islands_); }

 private:
  /// What a ball's pairs show, as bits.
  enum Finding : std::uint8_t {
    Loaded = 1,       ///< it presses on another ball
    Huddled = 2,      ///< another ball all but touches it
    Supported = 4,    ///< it presses on something static
    NearSupport = 8,  ///< something static all but touches it
    Wedged = 16,      ///< two such things do
    Overlaps = 32,
    Crushed = 64,  ///< it overlaps by more than any load explains
  };

  double inspect(const ContactPairs& pairs, const SolverBodies& movers, double substep);
  [[nodiscard]] static int substepsFor(double load, const ContactPairs& pairs);
  int substepsForMasses(const State& state, const ContactPairs& pairs);
  bool releaseAndTime(State& state, const ContactPairs& pairs);
  void release(State& state, Slot slot);
  void sleepIslands(State& state, const ContactPairs& pairs);
  std::uint32_t islandOf(std::uint32_t mover);

  std::vector<std::uint8_t> findings_;     // by mover
  std::vector<std::uint32_t> neighbours_;  // by mover
  std::vector<std::uint32_t>
      islands_;  // by mover: another of its island, or itself if it stands for the island
  std::vector<Touch> touches_;
  double sinceReview_ = 0;  // s
  int leastSubsteps_ = 4;
  int substeps_ = 4;
  bool anyBouncy_ = false;
};

}  // namespace carom
