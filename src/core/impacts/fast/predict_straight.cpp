#include "core/impacts/fast/predict_straight.hpp"

#include "core/impacts/fast/time_to_touch.hpp"
#include "core/impacts/sweep.hpp"

namespace carom {
namespace {

/// Keeps the two most urgent neighbours. Each one's index rides in the last bits of its urgency, where it
/// changes the time by little more than rounding has.
class Ranking {
 public:
  static constexpr std::uint32_t room = 64;

  void add(DoubleLanes urgency) {
    urgency = xsimd::bitwise_cast<double>((wordsOf(urgency) & ~std::uint64_t{room - 1}) | index_);
    index_ += 2;
    second_ = larger(second_, smaller(urgency, first_));
    first_ = larger(first_, urgency);
  }
  /// The first and the second.
  [[nodiscard]] DoubleLanes urgencies() const {
    const DoubleLanes even = xsimd::zip_lo(first_, second_), odd = xsimd::zip_hi(first_, second_);
    return larger(larger(even, odd), xsimd::zip_lo(even, smaller(even, odd)));
  }
  [[nodiscard]] std::uint32_t firstIndex() const { return wholeOf(urgencies())[0] % room; }

 private:
  DoubleLanes first_{tiny}, second_ = first_;
  WordLanes index_{0, 1};
};

bool reachesEdge(const State& state, const Box& box) {
  const DoubleLanes size(state.settings.bounds.width, state.settings.bounds.height);
  return xsimd::any((lanesOf(box.min) <= 0.0) | (lanesOf(box.max) >= size));
}

}  // namespace

Prediction predictQuickly(State& state, Slot slot, Partner justHit) {
  ++state.work;
  if (!state.slice.straight || !state.bounces() || state.modes[slot] != Mode::Exact)
    return predict(state, slot, justHit);

  const Body* bodies = state.bodies.data();
  const Body& body = bodies[slot];
  const double now = state.now.glide, reach = sweptRadius(body);
  // A ball that dwarfs others has too many neighbours to rank.
  if (reach > 3 * state.grid.finestCell()) return predict(state, slot, justHit);
  const Vec2 position = vectorOf(lanesOf(body.position) + lanesOf(body.velocity) * now);
  const Box cell = state.grid.place(slot, position);
  const Sweep sweep = sweepStraight(cell, position, body.velocity, now, horizonOf(state, slot));
  const Box swept = grown(sweep.box, reach);
  const std::span<Slot> near = state.grid.collectAround(slot, reach, swept);
  if (near.size() >= Ranking::room) return predict(state, slot, justHit);

  Ranking ranking;
  const std::uint32_t touches =
      urgenciesOf<false>({body, body.radius, position, state.now}, bodies, near,
                         [&](std::size_t, DoubleLanes urgency) { ranking.add(urgency); });
  const DoubleLanes times = now + 1.0 / ranking.urgencies();
  const Slot soonest = near.data()[ranking.firstIndex()];
  const Partner partner = Partner::ballIf(times.first() <= sweep.until.first(), soonest);
  // Rounding decides what a touch does, even with the ball just hit.
  if (touches != justHit.isBall() || (justHit.isBall() && partner == justHit))
    return predict(state, slot, justHit);

  const auto [time, clear] = vectorOf(smaller(times, sweep.until));
  if (state.space().wraps() && reachesEdge(state, grown(swept, state.grid.overhang())))
    return predict(state, slot, justHit);
  if (state.walls.empty() && !(state.space().solid() && reachesEdge(state, swept)))
    return {time, clear, partner};
  return predictWalls(state, slot, justHit, {time, clear, partner}, Box(swept));
}

}  // namespace carom
