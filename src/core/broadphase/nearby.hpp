// What is near a place, seen across wrapping edges too; and which of it can collide.
#pragma once

#include <algorithm>
#include <span>

#include "core/model/state.hpp"

namespace carom {

/// Whether the impact solver must find the meeting of two balls. Within an island, and between an island and
/// a fixed ball, that is the contact solver's job.
inline bool mayMeet(const State& state, Slot a, Slot b) {
  const Modes& modes = state.modes;
  if (modes.isFree(a) || modes.isFree(b)) return a != b;
  if (modes[a] == Mode::Fixed || modes[b] == Mode::Fixed) return false;
  return modes.islandOf(a) != modes.islandOf(b) && (modes[a] == Mode::Contact || modes[b] == Mode::Contact);
}

// Each search passes a `shift`: the box, moved by that, lies over what was found.

/// Calls `visit(slots, shift)` with the balls that may reach into the box. `patience` is one of Grid's.
template <class Visit>
void forBallsNear(const State& state, const Box& box, std::uint32_t patience, Visit visit) {
  const Space space = state.space();
  space.forEachImage(box, space.wraps() ? state.grid.overhang() : 0, [&](Vec2 shift) {
    visit(state.grid.collect({box.min + shift, box.max + shift}, patience), shift);
  });
}

/// Calls `visit(index, shift)` for each item of the tree that may reach into the box.
template <class Visit>
void forEachNear(const State& state, const BoxTree& tree, const Box& box, Visit visit) {
  if (tree.empty()) return;
  const Space space = state.space();
  const Box& all = tree.extent();
  const Vec2 beyond = all.max - space.box().max;
  space.forEachImage(box, std::max({0.0, -all.min.x, -all.min.y, beyond.x, beyond.y}), [&](Vec2 shift) {
    tree.forEachNear({box.min + shift, box.max + shift}, [&](std::uint32_t index) { visit(index, shift); });
  });
}

/// The tree of fixed balls, by slot.
const BoxTree& pegsOf(const State& state);

/// Calls `visit(partner, shift)` for each wall and solid edge that may reach into the box.
template <class Visit>
void forEachWallNear(const State& state, const Box& box, Visit visit) {
  forEachNear(state, state.walls.tree(), box,
              [&](std::uint32_t index, Vec2 shift) { visit(Partner::wall(index), shift); });
  const Space space = state.space();
  if (!space.solid()) return;
  if (box.min.x <= 0) visit(Partner::edge(Edge::Left), Vec2{});
  if (box.max.x >= space.width) visit(Partner::edge(Edge::Right), Vec2{});
  if (box.min.y <= 0) visit(Partner::edge(Edge::Bottom), Vec2{});
  if (box.max.y >= space.height) visit(Partner::edge(Edge::Top), Vec2{});
}

}  // namespace carom
