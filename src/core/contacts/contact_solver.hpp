// Moves balls that are in lasting contact: piles, clumps, and what a hand pushes.
#pragma once

#include <span>
#include <vector>

#include "core/contacts/grip.hpp"
#include "core/contacts/pairs.hpp"
#include "core/contacts/review.hpp"

namespace carom {

/// Soft contacts, solved in substeps, each starting from the impulses of the last. The result is a straight
/// path for each ball, along which the impact solver then carries it.
class ContactSolver {
 public:
  /// Gives each guided ball its path up to `end`, and its velocity there.
  void guide(State& state, const Moment& end, std::span<const Motor> motors);
  /// Call when the balls have been moved, by this share of their paths.
  void finish(State& state, double share);
  /// Call before slots or walls' indices change.
  void forget(State& state) { pairs_.clear(state); }
  /// Call when an edit moves a ball, or changes its size or mass.
  void ballChanged(State& state, Slot slot, bool fixed);

  [[nodiscard]] std::size_t memoryUsed() const {
    return pairs_.memoryUsed() + review_.memoryUsed() +
           bytesOf(movers_.velocities, movers_.moves, starts_, pushes_, pulls_);
  }

 private:
  struct Pull {
    std::uint32_t mover = 0;
    Vec2 velocity;
    double most = 0;  ///< m/s in a substep
    Vec2 impulse;     ///< m/s in a substep
  };

  void loadMovers(State& state);
  bool loadMover(const State& state, std::uint32_t mover);
  void aimSupports(const State& state);
  void bounce(State& state, double seconds, int substeps);
  bool bouncePair(State& state, const Touch& touch, const ContactBatch& quad, std::size_t lane,
                  double seconds);
  void solve(State& state, const Moment& end, int substeps, std::span<const Motor> motors);
  void pull(State& state, bool account);
  void storeVelocities(State& state, const Moment& end);
  void storePaths(State& state, const Moment& end);
  Vec2 lookAndKeepClear(State& state, Slot slot, Vec2 move);

  ContactPairs pairs_;
  ContactReview review_;
  SolverBodies movers_;
  std::vector<Float2> starts_;  // each one's move at the start of the slice
  std::vector<Float2>
      pushes_;  // each velocity at the start of the substep; at the end, its change in the slice
  std::vector<Pull> pulls_;
  std::vector<Touch> touches_;
  double substep_ = longestSlice / 4;  // s, to which the impulses refer
  double seconds_ = 0;                 // of this slice; 0 if no ball was guided
};

}  // namespace carom
