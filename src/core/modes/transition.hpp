// The only ways in which a ball changes mode. Each gives the ball a path that suits the new one.
#pragma once

#include "core/model/state.hpp"
#include "core/model/touch.hpp"

namespace carom {

/// Whether a ball may go from one mode to another.
constexpr bool isTransition(Mode from, Mode to) {
  constexpr bool o = true, _ = false;
  // clang-format off
  constexpr bool table[6][6] = {
      // to Exact Sliding Contact Asleep Fixed Gone
      {     o,    o,      o,      _,     o,    o},  // from Exact
      {     o,    _,      o,      _,     o,    o},  //      Sliding
      {     o,    _,      o,      o,     o,    o},  //      Contact
      {     _,    _,      o,      _,     _,    _},  //      Asleep: its whole island wakes first
      {     o,    _,      _,      _,     o,    o},  //      Fixed
      {     o,    _,      _,      _,     o,    _},  //      Gone: a new ball
  };
  // clang-format on
  return table[static_cast<int>(from)][static_cast<int>(to)];
}

/// A ball keeps its place and its velocity unless told otherwise. Its island, if it has one, must be stopped.
struct Transition {
  static void toExact(State& state, Slot slot);
  /// Along the flat surface that it touches. What is left of its hop is lost.
  static void toSliding(State& state, const Touch& touch);
  /// Also from one island to another, and on waking.
  static void toContact(State& state, Slot slot, IslandId island);
  static void toAsleep(State& state, Slot slot);
  static void toFixed(State& state, Slot slot);
  static void toGone(State& state, Slot slot);
  /// Call when the wall with this index is about to move or go. Balls that slide on it fly.
  static void leaveWall(State& state, std::uint32_t index, bool removed);

 private:
  static void change(State& state, Slot slot, Mode mode, const Path& fromNow, IslandId island = noIsland);
};

}  // namespace carom
