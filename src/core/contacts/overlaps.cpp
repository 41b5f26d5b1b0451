// The last part of a tick: overlaps are pushed apart.
#include <algorithm>
#include <bit>

#include "core/contacts/tick.hpp"

namespace carom {

/// Moves balls out of overlaps that their loads do not explain. It changes no velocity.
[[gnu::noinline]] void Tick::pushOverlapsApart() {
  space_.unnudged = space_.bodies.moves;
  bool any = true;
  for (int sweep = 0; any && sweep < tuning::nudgeSweeps; ++sweep) {
    any = nudgePairs();
    nudgeSupports();
    state_.work += island_.batches.size() / 16;
  }
}

bool Tick::nudgePairs() {
  std::vector<Float2>& moves = space_.bodies.moves;
  const auto unloaded = static_cast<float>(island_.slop());
  const auto loaded =
      static_cast<float>(island_.isCrushed() ? 2 * unloaded : tuning::mostGive * island_.tolerance);
  // By mass, so that the centre of mass stays; but a light ball crushed on a wall has nowhere to go.
  const bool byHalves = island_.isCrushed() && !island_.supports.empty();
  bool any = false;
  for (const ContactBatch& batch : island_.batches) {
    for (unsigned mask = lanesTooDeep(batch, space_.bodies, unloaded, loaded); mask != 0; mask &= mask - 1) {
      const auto lane = static_cast<std::size_t>(std::countr_zero(mask));
      const Seat a = batch.a[lane], b = batch.b[lane];
      const Vec2 offset = widen(batch.offset[lane]) + widen(moves[b]) - widen(moves[a]);
      const double size = 1 / batch.inverseSize[lane];
      // To well within what is allowed, so that it ends; and a little at a time, so that a heap is calm.
      const double left = (batch.impulse[lane] > 0 ? loaded : unloaded) - unloaded / 2;
      const double excess =
          std::min((batch.reach[lane] - length(offset)) / size - left, tuning::coarsestTolerance);
      Vec2 push = direction(offset) * (excess * size);
      // A row that is too long for its room must buckle.
      if (excess > tuning::coarsestTolerance / 2) push += perpendicular(push) / 4;
      const double shareA = byHalves ? 0.5 : batch.shareA[lane];
      moves[a] = narrow(widen(moves[a]) - push * shareA);
      moves[b] = narrow(widen(moves[b]) + push * (1 - shareA));
      any = true;
    }
  }
  return any;
}

/// Supports do not give: a ball is moved right out of each, and a nudge that wedges it deeper is taken back.
void Tick::nudgeSupports() {
  const Vec2 frameMove = moveAfter(island_.frame, momentAfter(seconds_, state_.settings.drag));
  std::vector<Float2>& moves = space_.bodies.moves;
  forEachSupported(island_, [&](Seat seat, std::span<Support> supports) {
    const auto depthAt = [&](Vec2 move) {
      double deepest = 0;
      for (Support& support : supports) {
        static_cast<Clearance&>(support) = clearanceAt(support, frameMove + move);
        deepest = std::max(deepest, -support.gap);
      }
      return deepest;
    };
    const Vec2 unnudged = widen(space_.unnudged[seat]);
    Vec2 move = widen(moves[seat]);
    const double slop = island_.slop() * island_.members[seat].radius;
    if (depthAt(move) <= (move == unnudged ? slop : 0)) return;

    for (const Support& support : supports) {
      const Clearance clearance = clearanceAt(support, frameMove + move);
      move += clearance.normal * std::min(clearance.gap, 0.0);
    }
    const double before = depthAt(unnudged);
    moves[seat] = narrow(depthAt(move) > std::max(before, slop) ? unnudged : move);
  });
}

}  // namespace carom
