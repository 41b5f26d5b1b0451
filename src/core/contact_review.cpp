#include "core/contact_review.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace carom {
namespace {

constexpr double reviewInterval = 3.5 * longestSlice;
constexpr float secondsToSleep = 1;

// The stiffest spring that one sweep a substep keeps steady, in radians a substep.
constexpr double stiffnessPerSubstep = 1.1;
// The deepest overlap to aim for, in radii: where it is cheap, and in any world.
constexpr double fineOverlap = 0.01;
constexpr double coarseOverlap = 0.12;
constexpr std::size_t cheapQuadSubsteps = 2048;
constexpr int fewestSubsteps = 4, mostCoarseSubsteps = 16, mostSubsteps = 64;

double cheapSubsteps(const ContactPairs& pairs) {
  const std::size_t affordable = cheapQuadSubsteps / (pairs.quads.size() + 1);
  return static_cast<double>(std::min<std::size_t>(affordable, mostSubsteps));
}

}  // namespace

double ContactReview::stiffness() const { return stiffnessPerSubstep * substeps_ / longestSlice; }

/// `load` is the hardest push, as an acceleration in radii a second squared.
int ContactReview::substepsFor(double load, const ContactPairs& pairs) {
  const auto needed = [&](double overlap, double most) {
    return static_cast<int>(
        std::min(std::ceil(std::sqrt(load / overlap) * longestSlice / stiffnessPerSubstep), most));
  };
  return std::max(
      {fewestSubsteps, needed(coarseOverlap, mostCoarseSubsteps), needed(fineOverlap, cheapSubsteps(pairs))});
}

void ContactReview::pairsChanged(const State& state, const ContactPairs& pairs) {
  anyBouncy_ = std::any_of(pairs.members.begin() + 1, pairs.members.end(),
                           [&](const auto& member) { return state.agendas[member.slot].restitution > 0; });
  // A light ball may have to bear a heavy neighbour at any moment, and the sweeps take longer to pass on its
  // push. Where it is cheap, be ready.
  leastSubsteps_ = fewestSubsteps;
  if (pairs.quads.size() * fewestSubsteps < cheapQuadSubsteps) {
    float ratio = 0, load = 0;
    pairs.forEachBallPair([&](const Quad& quad, std::size_t lane) {
      const float inverseShare = 1 / (std::min(quad.shareA[lane], quad.shareB[lane]) + 1e-12F);
      ratio = std::max(ratio, inverseShare);
      load = std::max(load, inverseShare / quad.size[lane]);
    });
    const double wanted =
        std::max(2 * std::sqrt(double{ratio}), 64.0 / static_cast<double>(pairs.quads.size() + 1));
    leastSubsteps_ = std::max(substepsFor(load * length(state.settings.gravity), pairs),
                              static_cast<int>(std::min(wanted, cheapSubsteps(pairs))));
  }
  substeps_ = std::max(substeps_, leastSubsteps_);
}

/// Returns the largest impulse, in radii a second.
double ContactReview::inspect(const ContactPairs& pairs, std::span<const Mover> movers) {
  findings_.assign(movers.size(), {});
  float largest = 0;
  for (const Quad& quad : pairs.quads) {
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      const Mover &a = movers[quad.a[lane]], &b = movers[quad.b[lane]];
      const float gap =
          quad.gap[lane] + quad.normalX[lane] * (b.dx - a.dx) + quad.normalY[lane] * (b.dy - a.dy);
      const float size = quad.size[lane];
      const bool pressing = quad.impulse[lane] > 1e-6F * size, pair = quad.b[lane] != 0;
      const bool near = gap < 0.02F * size;
 if (quad.impulse[lane] > largest * size) largest = quad.impulse[lane] / size;
      for (Finding* finding : {&findings_[quad.a[lane]], &findings_[quad.b[lane]]}) {
        finding->supported |= pressing & !pair;
 finding->wedged |= near & !pair & finding->nearSupport;
 finding->nearSupport |= near & !pair;
        finding->loaded |= pressing & pair;
        finding->overlaps |= gap < quad.softBelow[lane] - 1e-4F * size;
        finding->crushed |= gap < -0.05F * size;
        finding->huddled |= near & pair;
      }
    }
  }
  return largest;
}

void ContactReview::afterSlice(State& state, const ContactPairs& pairs, std::span<const Mover> movers,
                               double substep, double seconds) {
  sinceReview_ += seconds;
  if (sinceReview_ < reviewInterval) return;
  // A change of stiffness makes a pile heave a little, so go softer only when far too stiff.
  const int wanted = std::max(leastSubsteps_, substepsFor(inspect(pairs, movers) / substep, pairs));
  if (wanted > substeps_) {
    substeps_ = wanted;
  } else if (4 * wanted <= 3 * substeps_ + 1) {
    substeps_ = std::max(wanted, 3 * substeps_ / 4);
  }
  if (releaseAndTime(state, pairs) && state.settings.sleep) sleepIslands(state, pairs);
  sinceReview_ = 0;
}

/// Returns whether any ball has been still for long enough to sleep.
bool ContactReview::releaseAndTime(State& state, const ContactPairs& pairs) {
  bool sleepy = false;
  for (std::uint32_t mover = 1; mover < findings_.size(); ++mover) {
    const Slot slot = pairs.members[mover].slot;
    const Finding& finding = findings_[mover];
    Details& ball = state.details[slot];
    if (state.roles[slot] != Role::Guided) continue;
    ball.loaded = finding.loaded;
    // Over several slices, the solver's tremor cancels out.
    const Vec2 drift{std::exchange(ball.driftX, 0), std::exchange(ball.driftY, 0)};
    const bool bound = ball.held || finding.loaded || finding.overlaps || (finding.wedged && finding.supported) ||
                       ((finding.huddled || finding.wedged) && state.agendas[slot].restitution < 1);
    const bool pressed = finding.supported || finding.loaded;
    if (pressed && !ball.held && ball.reason != Reason::Resting &&
        !(ball.reason == Reason::Crowded && finding.crushed) && state.accelerationOf(slot) != Vec2{}) {
      ball.reason = Reason::Resting;
    }
    if (bound && !state.settings.sleep) continue;

    const bool piled = finding.loaded || finding.huddled || state.agendas[slot].restitution < 1;
    const double limit =
        (piled ? state.pileSpeedOf(slot) : 2 * state.restSpeedOf(slot)) + 1e-4 * state.bodies[slot].radius;
    const double speed = length(bound ? drift / sinceReview_ : ball.guidedVelocity);
    // One that slides along a single surface is exact again as a flying ball.
    if (!bound && (!finding.supported || speed > limit)) {
      state.fly(slot);
      continue;
    }
    ball.restTime = speed <= limit && !ball.held ? ball.restTime + static_cast<float>(sinceReview_) : 0;
    sleepy |= ball.restTime >= secondsToSleep;
  }
  return sleepy;
}

std::uint32_t ContactReview::islandOf(std::uint32_t mover) {
  while (islands_[mover] != mover) mover = islands_[mover] = islands_[islands_[mover]];
  return mover;
}

/// Balls that are near each other sleep all together or not at all.
void ContactReview::sleepIslands(State& state, const ContactPairs& pairs) {
  islands_.resize(pairs.members.size());
  std::iota(islands_.begin(), islands_.end(), 0);
  const auto join = [&](std::uint32_t a, std::uint32_t b) {
    a = islandOf(a);
    b = islandOf(b);
    islands_[std::max(a, b)] = std::min(a, b);
  };
  pairs.forEachBallPair([&](const Quad& quad, std::size_t lane) { join(quad.a[lane], quad.b[lane]); });
  for (std::uint32_t mover = 1; mover < islands_.size(); ++mover) {
    const Slot slot = pairs.members[mover].slot;
    // Island 0 stays awake.
    if (state.roles[slot] != Role::Guided || state.details[slot].restTime < secondsToSleep) join(mover, 0);
  }

  for (std::uint32_t mover = 1; mover < islands_.size(); ++mover) {
    if (islandOf(mover) == 0) continue;
    const Slot slot = pairs.members[mover].slot;
    Details &ball = state.details[slot], &first = state.details[pairs.members[islandOf(mover)].slot];
    ball.nextAsleep = first.nextAsleep;
    first.nextAsleep = slot;
    ball.guidedVelocity = {};
    state.setRole(slot, Role::Asleep);
    state.pathChanged(slot);
  }
}

}  // namespace carom
