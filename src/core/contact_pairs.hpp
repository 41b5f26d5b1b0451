// Which guided balls may touch each other soon, arranged for the kernel.
#pragma once

#include <cstdint>
#include <vector>

#include "core/contact_kernel.hpp"
#include "core/touch.hpp"

namespace carom {

/// In radii: no guided ball moves further in one slice, so none can reach a wall that is not listed.
inline constexpr double leash = 1.5;

/// Each ball is padded by what it may soon travel, so the list lasts until some ball outruns its padding.
class ContactPairs {
 public:
  struct Member {
    Vec2 anchor;  ///< where it was when listed
    Slot slot = 0;
    float padding = 0;  ///< m
  };

  /// A ball against a wall, an edge or a fixed ball.
  struct Support {
    std::uint32_t mover = 0;
    Partner other;
    std::uint32_t place = 0;  ///< quad * lanes + lane
    Clearance clearance;      ///< at the start of the slice
  };

  /// Lists the pairs anew. Wakes the sleepers that guided balls come near.
  void rebuild(State& state, double seconds);
  /// Empties the list, leaving each impulse in the memory of a ball. Needed before slots or walls move.
  void clear(State& state);

  /// Calls `visit(quad, lane)` for each pair of two guided balls.
  template <class Visit>
  void forEachBallPair(Visit visit) const {
    for (const Quad& quad : quads) {
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        if (quad.b[lane] != 0) visit(quad, lane);
      }
    }
  }

  [[nodiscard]] std::size_t memoryUsed() const {
    return bytesOf(members, quads, supports, moverOf_, found_, colours_, touches_);
  }

  std::vector<Member> members;  ///< by mover
  std::vector<Quad> quads;
  std::vector<Support> supports;  ///< in order of mover

 private:
  struct Found {
    std::uint32_t a = 0, b = 0;
    std::uint32_t colour = 0;
  };

  void listMembers(const State& state, double seconds);
  bool findPairs(State& state);
  void add(std::uint32_t a, std::uint32_t b);
  void pack(const State& state);

  std::vector<std::uint32_t> moverOf_;  // by slot; 0 if not guided
  std::vector<Found> found_;
  std::vector<std::uint32_t> colours_;  // by mover: a bit for each colour that one of its pairs has
  std::vector<Touch> touches_;
};

}  // namespace carom
