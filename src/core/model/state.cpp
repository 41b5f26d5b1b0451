#include "core/model/state.hpp"

#include <algorithm>

#include "core/model/ledger.hpp"

namespace carom {

std::optional<Slot> State::find(BallId id) const {
  const bool unmoved = id < ids.size() && ids[id] == id;
  const Slot slot = unmoved ? id : static_cast<Slot>(std::ranges::lower_bound(ids, id) - ids.begin());
  if (slot == ids.size() || ids[slot] != id || modes[slot] == Mode::Gone) return std::nullopt;
  return slot;
}

Vec2 State::wrapAround(Slot slot) {
  const Vec2 before = positionOf(slot), after = space().inside({before});
  if (after == before) return after;
  bodies[slot].position += after - before;
  ledger.wrapWork += liftOf(*this, slot, after - before);
  grid.place(slot, after);
  return after;
}

void State::rebuildGrid() {
  grid.rebuild(bodies, space().box());
  changes.everything = true;
}

}  // namespace carom
