#include "core/broadphase/nearby.hpp"

#include <utility>

#include "core/geometry/clearance.hpp"

namespace carom {

const BoxTree& pegsOf(const State& state) {
  if (state.pegs.empty() && state.modes.count(Mode::Fixed) > 0) {
    std::vector<BoxTree::Item> items;
    for (Slot slot = 0; slot < state.slots(); ++slot) {
      if (state.modes[slot] == Mode::Fixed) items.push_back({boxOf(state.circleOf(slot)), slot});
    }
    state.pegs.build(std::move(items));
  }
  return state.pegs;
}

}  // namespace carom
