#include "core/contacts/review.hpp"

#include <algorithm>
#include <limits>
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
constexpr double coarseOverlap = 0.14;

constexpr int fewestSubsteps = 4, mostCoarseSubsteps = 16, mostSubsteps = 64;

double cheapSubsteps(const ContactPairs& pairs) {
  const std::size_t affordable = largePile * fewestSubsteps / (pairs.quads.size() + 1);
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

/// A light ball may have to bear a heavy neighbour at any moment, and the sweeps take longer to pass on its
/// push. Where it is cheap, be ready.
int ContactReview::substepsForMasses(const State& state, const ContactPairs& pairs) {
  neighbours_.assign(pairs.members.size(), 0);
  pairs.forEachBallPair([&](const ContactBatch& quad, std::size_t lane) {
    ++neighbours_[quad.a[lane]];
    ++neighbours_[quad.b[lane]];
  });
  float leastShare = 1, leastRoom = std::numeric_limits<float>::max();
  pairs.forEachBallPair([&](const ContactBatch& quad, std::size_t lane) {
    // About a third of the heavier ball's neighbours are under it, and bear it together.
    const std::uint32_t heavier = quad.shareA[lane] < quad.shareB[lane] ? quad.a[lane] : quad.b[lane];
    const float bearers = static_cast<float>(std::max(neighbours_[heavier], 3U)) * (1.F / 3);
    const float share = std::min(quad.shareA[lane], quad.shareB[lane]) * bearers + 1e-12F;
    leastShare = std::min(leastShare, share);
    leastRoom = std::min(leastRoom, share * quad.size[lane]);
  });
  const double wanted = std::max(0.1 / leastShare, 64.0 / static_cast<double>(pairs.quads.size() + 1));
  return std::max(substepsFor(length(state.settings.gravity) / leastRoom, pairs),
                  static_cast<int>(std::min(wanted, cheapSubsteps(pairs))));
}

void ContactReview::pairsChanged(const State& state, const ContactPairs& pairs) {
  anyBouncy_ = std::any_of(pairs.members.begin() + 1, pairs.members.end(),
                           [&](const auto& member) { return state.nextEvents[member.slot].restitution > 0; });
  leastSubsteps_ = pairs.quads.size() < largePile ? substepsForMasses(state, pairs) : fewestSubsteps;
  substeps_ = std::max(substeps_, leastSubsteps_);
}

/// Returns the load. Only slow balls count: the jolts in a flow are over before they can sink far.
double ContactReview::inspect(const ContactPairs& pairs, const SolverBodies& movers, double substep) {
  findings_.assign(pairs.members.size(), 0);
  float lasting = 0;
  const auto weigh = [&](const ContactBatch& quad, std::size_t lane) {
    const float impulse = quad.impulse[lane], size = quad.size[lane], gap = quad.gap[lane];
    if (impulse > lasting * size) {
      const auto slow = [&](std::uint32_t mover) { return length(widen(movers.velocities[mover])) < size; };
      if (slow(quad.a[lane]) && slow(quad.b[lane])) lasting = impulse / size;
    }
    const float rigid = quad.b[lane] == 0 ? rigidSupport : 0;
    return (impulse > 1e-6F * size) * Loaded | (gap < 0.02F * size) * Huddled |
           (gap < -(rigid + 1e-4F) * size) * Overlaps | (gap < -0.05F * size) * Crushed;
  };
  pairs.forEachBallPair([&](const ContactBatch& quad, std::size_t lane) {
    const int found = weigh(quad, lane);
    findings_[quad.a[lane]] |= found;
    findings_[quad.b[lane]] |= found;
  });
  for (const ContactPairs::Support& support : pairs.supports) {
    const int found = weigh(pairs.quads[support.place / lanes], support.place % lanes);
    std::uint8_t& finding = findings_[support.mover];
    if ((found & Loaded) != 0) finding |= Supported;
    if ((found & Huddled) != 0) finding |= (finding & NearSupport) != 0 ? Wedged : NearSupport;
    finding |= found & (Overlaps | Crushed);
  }
  return lasting / substep;
}

void ContactReview::afterSlice(State& state, const ContactPairs& pairs, const SolverBodies& movers,
                               double substep, double seconds) {
  sinceReview_ += seconds;
  if (sinceReview_ < reviewInterval) return;
  // A change of stiffness makes a pile heave a little, so go softer only with some to spare.
  const double load = inspect(pairs, movers, substep);
  const int least = std::max(leastSubsteps_, substepsFor(load, pairs));
  const int ample = std::max(least, substepsFor(load * (pairs.quads.size() < largePile ? 1.6 : 1.1), pairs));
  substeps_ = std::clamp(std::max(ample, 3 * substeps_ / 4), least, std::max(least, substeps_));
  if (releaseAndTime(state, pairs) && state.settings.sleep) sleepIslands(state, pairs);
  sinceReview_ = 0;
}

/// A ball stays if it overlaps one that is too new to be listed with it.
void ContactReview::release(State& state, Slot slot) {
  touches_.clear();
  if (state.bounces()) findBallTouches(state, slot, Grid::hasty, touches_);
  std::erase_if(touches_, [&](const Touch& touch) { return touch.gap > -1e-3 * state.bodies[slot].radius; });
  for (const Touch& touch : touches_) state.guide(touch.other.index(), Reason::Touched);
  if (touches_.empty()) state.fly(slot);
}

/// Returns whether any ball has been still for long enough to sleep.
bool ContactReview::releaseAndTime(State& state, const ContactPairs& pairs) {
  bool sleepy = false;
  for (std::uint32_t mover = 1; mover < findings_.size(); ++mover) {
    const Slot slot = pairs.members[mover].slot;
    const auto has = [found = findings_[mover]](int any) { return (found & any) != 0; };
    Details& ball = state.details[slot];
    if (state.modes[slot] != Mode::Contact) continue;
    ball.loaded = has(Loaded);
    // Over several slices, the solver's tremor cancels out.
    const Vec2 drift{std::exchange(ball.driftX, 0), std::exchange(ball.driftY, 0)};
    const bool bound = ball.held || has(Loaded | Overlaps) || (has(Wedged) && has(Supported)) ||
                       (has(Huddled | Wedged) && state.nextEvents[slot].restitution < 1);
    const bool pressed = has(Supported | Loaded);
    if (pressed && !ball.held && ball.reason != Reason::Resting &&
        !(ball.reason == Reason::Crowded && has(Crushed)) && state.accelerationOf(slot) != Vec2{}) {
      ball.reason = Reason::Resting;
    }
    if (bound && !state.settings.sleep) continue;

    const bool piled = has(Loaded | Huddled) || state.nextEvents[slot].restitution < 1;
    const double limit =
        (piled ? state.pileSpeedOf(slot) : 2 * state.restSpeedOf(slot)) + 1e-4 * state.bodies[slot].radius;
    const double speed = length(bound ? drift / sinceReview_ : ball.guidedVelocity);
    // One that slides along a single surface is exact again as a flying ball.
    if (!bound && (!has(Supported) || speed > limit)) {
      release(state, slot);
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
  pairs.forEachBallPair(
      [&](const ContactBatch& quad, std::size_t lane) { join(quad.a[lane], quad.b[lane]); });
  for (std::uint32_t mover = 1; mover < islands_.size(); ++mover) {
    const Slot slot = pairs.members[mover].slot;
    // Island 0 stays awake.
    if (state.modes[slot] != Mode::Contact || state.details[slot].restTime < secondsToSleep) join(mover, 0);
  }

  for (std::uint32_t mover = 1; mover < islands_.size(); ++mover) {
    if (islandOf(mover) == 0) continue;
    const Slot slot = pairs.members[mover].slot;
    Details &ball = state.details[slot], &first = state.details[pairs.members[islandOf(mover)].slot];
    ball.nextAsleep = first.nextAsleep;
    first.nextAsleep = slot;
    ball.guidedVelocity = {};
    state.setMode(slot, Mode::Asleep);
    state.pathChanged(slot);
  }
}

}  // namespace carom
