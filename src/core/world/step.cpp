// How time advances.
#include <algorithm>
#include <array>
#include <cmath>

#include "core/world/engine.hpp"

namespace carom {
namespace {

// The work that one call may do, in State::work's units.
constexpr std::uint64_t workLimit = 2'000'000;
constexpr std::uint64_t workLimitPerBall = 40;
// However fast guided balls move, 1/60 s is cut no finer than this; the leash holds them back instead.
constexpr int mostCuts = 8;
constexpr std::uint32_t slicesPerGridReview = 16;

}  // namespace

double World::step(double seconds) { return engine_->advance(seconds, false); }

double World::stepToImpact(double maxSeconds) { return engine_->advance(maxSeconds, true); }

double World::Engine::advance(double seconds, bool stopAtImpact) {
  if (!(seconds >= 0 && seconds <= 1e9)) throw Error("seconds must be a number from 0 to 1e9");
  ++revision;
  state.work = 0;
  const Stop stop{workLimit + workLimitPerBall * state.slots(),
                  stopAtImpact ? state.collisions + 1 : UINT64_MAX};
  const double start = state.time;
  double left = seconds;
  while (left > 0 && !stop.reached(state)) {
    knownAtRest = atRest();
    if (knownAtRest) {
      left = 0;
    } else {
      const double slicesLeft = std::max(1.0, std::ceil(left / fitSlice() - 1e-6));
      left -= advanceSlice(left / slicesLeft, stop);
    }
    state.time = start + (seconds - left);
  }
  return seconds - left;
}

/// The whole algorithm. Returns the seconds advanced.
double World::Engine::advanceSlice(double seconds, const Stop& stop) {
  const double drag = state.settings.drag;
  const Moment end = momentAt(glideAfter(seconds, drag), drag);
  if (++slices % slicesPerGridReview == 0) state.reviewGrid();

  untangler.afterEdits(state);
  steerHeldBalls(state, seconds, motors);
  // Balls in lasting contact get a straight path each. All others then go from impact to impact.
  contacts.guide(state, end, motors);
  const Moment reached = impacts.advance(state, end, stop);
  contacts.finish(state, reached.glide / end.glide);
  if (state.settings.response == Response::Separate) untangler.separateAll(state);

  return reached.glide == end.glide ? seconds : std::min(seconds, secondsAt(reached, drag));
}

/// A guided ball should move little more than its radius in a slice. If only a few of many are faster, those
/// fly again, rather than shorten everyone's slice.
double World::Engine::fitSlice() {
  const double forDrag = 0.8 * dragHorizon / std::max(state.settings.drag, 1.0);
  if (state.count(Mode::Contact) == 0) return std::min(longestSlice, forDrag);

  const double fallSquared = lengthSquared(state.settings.gravity * longestSlice);
  const auto cutsFor = [&](Slot slot) {
    if (state.modes[slot] != Mode::Contact) return 1;
    const double speedSquared = lengthSquared(state.details[slot].guidedVelocity) + fallSquared;
    const double limit = state.bodies[slot].radius * (1.25 / longestSlice);
    if (speedSquared <= limit * limit) return 1;
    return static_cast<int>(std::min<double>(std::sqrt(speedSquared) / limit + 1, mostCuts));
  };
  std::array<std::uint32_t, mostCuts + 1> needing{};
  for (Slot slot = 0; slot < state.slots(); ++slot) {
    if (const int cuts = cutsFor(slot); cuts > 1)
      needing[cuts] += state.details[slot].held ? state.slots() : 1;
  }
  int cuts = mostCuts;
  std::uint32_t few = 0;
  for (; cuts > 1 && few + needing[cuts] <= state.count(Mode::Contact) / 64; --cuts) few += needing[cuts];
  for (Slot slot = 0; few > 0 && slot < state.slots(); ++slot) {
    if (cutsFor(slot) <= cuts) continue;
    state.fly(slot);
    --few;
  }
  return std::min(longestSlice / cuts, forDrag);
}

bool World::Engine::atRest() const {
  if (knownAtRest) return true;
  if (state.count(Mode::Contact) > 0 || !state.tangled.empty() || state.unsettled) return false;
  return std::ranges::all_of(
      state.bodies, [](const Body& body) { return body.velocity == Vec2{} && body.acceleration == Vec2{}; });
}

}  // namespace carom
