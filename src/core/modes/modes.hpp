// Who moves each ball. Anything may read this; only a Transition changes it.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/model/partner.hpp"

namespace carom {

enum class Mode : std::uint8_t {
  Exact,    ///< in free flight, by the impact solver
  Sliding,  ///< the same, along one flat surface that bears part of its weight
  Contact,  ///< in an island, by the contact solver
  Asleep,   ///< in an island that has stopped
  Fixed,
  Gone,  ///< removed, or not yet made; its slot waits to be reclaimed
};

using IslandId = std::uint32_t;
inline constexpr IslandId noIsland = UINT32_MAX;

class Modes {
 public:
  [[nodiscard]] Mode operator[](Slot slot) const { return modes_[slot]; }
  [[nodiscard]] std::uint32_t count(Mode mode) const { return counts_[static_cast<std::size_t>(mode)]; }
  /// Whether the impact solver moves it.
  [[nodiscard]] bool isFree(Slot slot) const { return modes_[slot] <= Mode::Sliding; }
  [[nodiscard]] IslandId islandOf(Slot slot) const { return islands_[slot]; }
  /// What it slides on, or nothing.
  [[nodiscard]] Partner surfaceOf(Slot slot) const { return surfaces_[slot]; }

  /// Calls `change` on each array that is indexed by slot. New slots are Gone; call `recount` after.
  template <class Change>
  void forEachArray(Change change) {
    change(modes_, Mode::Gone);
    change(islands_, noIsland);
    change(surfaces_, Partner{});
  }
  void recount();
  [[nodiscard]] std::size_t memoryUsed() const { return bytesOf(modes_, islands_, surfaces_); }

 private:
  friend struct Transition;

  std::vector<Mode> modes_;
  std::vector<IslandId> islands_;
  std::vector<Partner> surfaces_;
  std::array<std::uint32_t, static_cast<std::size_t>(Mode::Gone) + 1> counts_{};
};

inline void Modes::recount() {
  counts_.back() = static_cast<std::uint32_t>(modes_.size());
  for (std::size_t mode = 0; mode + 1 < counts_.size(); ++mode) counts_.back() -= counts_[mode];
}

}  // namespace carom
