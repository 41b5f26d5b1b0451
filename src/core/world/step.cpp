// How time advances.
#include <algorithm>
#include <cmath>

#include "core/check.hpp"
#include "core/model/ledger.hpp"
#include "core/world/engine.hpp"

namespace carom {
namespace {

// The work that one call may do, in State::work's units. It decides only when the call returns.
constexpr std::uint64_t workLimit = 2'000'000;
constexpr std::uint64_t workLimitPerBall = 40;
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
  const double start = state.time, longestSlice = std::min(tuning::frame, longestFlight(state.settings.drag));
  double left = seconds;
  while (left > 0 && !stop.reached(state)) {
    knownAtRest = atRest();
    if (knownAtRest) {
      bookRest(state, left);
      contacts.skip(left);
      left = 0;
    } else {
      left -= advanceSlice(left / partsOf(left, longestSlice), stop);
    }
    state.time = start + (seconds - left);
  }
  return seconds - left;
}

/// The whole algorithm. Returns the seconds advanced.
double World::Engine::advanceSlice(double seconds, const Stop& stop) {
  const double drag = state.settings.drag;
  state.slice = {seconds, momentAfter(seconds, drag), drag > 0 ? dragHorizon / drag : never,
                 !state.accelerates()};
  if (++slices % slicesPerGridReview == 0 && state.grid.outgrown(state.bodies, state.space().box()))
    state.rebuildGrid();

  untangler.afterEdits(state, contacts);
  contacts.beginSlice(state);
  // Free balls go from impact to impact, and islands from tick to tick, all in order of time.
  impacts.run(state, contacts, stop);
  const double reached =
      state.now.glide == state.slice.end.glide ? seconds : std::min(seconds, state.elapsed());
  contacts.endSlice(state);
  impacts.moveAll(state);
  untangler.separateAll(state, contacts);

  if constexpr (checking) checkInvariants(state, contacts);
  return reached;
}

bool World::Engine::atRest() const {
  if (knownAtRest) return true;
  if (state.modes.count(Mode::Contact) > 0 || untangler.hasWork()) return false;
  return std::ranges::all_of(
      state.bodies, [](const Body& body) { return body.velocity == Vec2{} && body.acceleration == Vec2{}; });
}

}  // namespace carom
