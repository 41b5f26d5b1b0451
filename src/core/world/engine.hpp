// What lies behind a World.
#pragma once

#include <carom/world.hpp>

#include "core/contacts/contact_solver.hpp"
#include "core/impacts/impact_solver.hpp"
#include "core/model/state.hpp"
#include "core/modes/untangle.hpp"

namespace carom {

struct World::Engine {
  State state;
  ImpactSolver impacts;
  ContactSolver contacts;
  Untangler untangler;
  BallId nextId = 0;
  std::uint64_t revision = 0;
  std::uint32_t slices = 0;
  bool knownAtRest = false;

  // step.cpp
  double advance(double seconds, bool stopAtImpact);
  double advanceSlice(double seconds, const Stop& stop);
  [[nodiscard]] bool atRest() const;

  // edits.cpp
  /// Throws if there is no such ball or wall.
  [[nodiscard]] Slot slotOf(BallId id) const;
  [[nodiscard]] std::uint32_t wallIndexOf(WallId id) const;
  void beginEdit();
  BallId add(std::span<const Ball> balls);
  void addSlots(std::size_t more);
  void write(Slot slot, const Ball& ball);
  void reclaimSlots();
  void clearPlaceFor(const Wall& wall);

  /// Calls `change(array, blank)` on each array that is indexed by slot, whoever owns it.
  template <class Change>
  void forEachArray(Change change) {
    state.forEachArray(change);
    impacts.forEachArray(change);
    untangler.forEachArray(change);
  }
};

/// Throws unless both components are numbers within the limit of lengths and speeds.
void validate(Vec2 vector, const char* name);

}  // namespace carom
