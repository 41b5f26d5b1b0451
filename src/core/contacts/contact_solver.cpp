// Whose turn it is, and what an island does in one.
#include "core/contacts/contact_solver.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/contacts/island_paths.hpp"

namespace carom {
namespace {

using Phase = Island::Phase;

/// Radii that a member may travel before it is filed in the grid again. More makes every search wider.
constexpr double mostDrift = 1.25;

constexpr auto later = [](const auto& a, const auto& b) {
  return std::tie(a.due, a.first) > std::tie(b.due, b.first);
};

bool isAwake(const Island& island) {
  return island.phase == Phase::Stopped || island.phase == Phase::Running;
}

Grid::Drift driftOf(const Island& island) {
  const double seconds = std::min(island.end - island.start, mostDrift / island.pace);
  return {island.pace * seconds, island.speed * seconds};
}

}  // namespace

void ContactSolver::beginSlice(State& state) {
  turns_.clear();
  Grid::Drift drift;
  for (IslandId id = 0; id < islands_.size(); ++id) {
    const Island& island = islands_[id];
    if (isAwake(island)) schedule(id, island.due);
    if (island.phase == Phase::Running) drift = drift.with(driftOf(island));
  }
  state.grid.setDrift(drift);
}

void ContactSolver::schedule(IslandId id, double due) {
  Island& island = islands_[id];
  island.due = due;
  turns_.push_back({due, island.members.back().slot, id});
  std::ranges::push_heap(turns_, later);
  rescheduled_ = true;
}

double ContactSolver::nextTurn(const State& state) {
  rescheduled_ = false;
  for (; !turns_.empty(); turns_.pop_back()) {
    const Turn turn = turns_.front();
    const Island& island = islands_[turn.island];
    if (isAwake(island) && island.due == turn.due && island.members.back().slot == turn.first) {
      // A turn at the very end is left to the next slice, so that it sees the edits made in between.
      if (turn.due > 0 && turn.due > state.slice.seconds - tuning::sameMoment) return never;
      return momentAfter(turn.due, state.settings.drag).glide;
    }
    std::ranges::pop_heap(turns_, later);
  }
  return never;
}

void ContactSolver::takeTurn(State& state) {
  const IslandId id = turns_.front().island;
  std::ranges::pop_heap(turns_, later);
  turns_.pop_back();
  rescheduled_ = true;
  Island& island = islands_[id];
  state.now = momentAfter(island.due, state.settings.drag);
  if (island.phase == Phase::Running && island.due < island.end) {
    refile(state, island);
    return lookRound(state, id);
  }

  if (island.phase == Phase::Running) {
    stopPaths(state, island);
    island.lengthenTicks();
    if (hasComeToRest(state, island) && state.settings.sleep) return sleep(state, id);
    split(state, id);
  }
  tick(state, id);
}

void ContactSolver::tick(State& state, IslandId id) {
  if (islands_[id].isLarge() && state.bounces()) absorbNeighbours(state, id);
  Island& island = islands_[id];
  space_.pairs.prune(state, island, id);
  if (island.size() == 0) return retire(id);

  const double now = state.elapsed();
  const bool nextFrame = now > frameEnd_ - tuning::sameMoment;
  double end = nextFrame ? frameEnd_ + tuning::frame : frameEnd_;
  if (island.nextLength >= tuning::longestTick) end += tuning::longestTick - tuning::frame;
  // The impulses of a sliver of a substep are no guide to the next, so a tick runs on rather than be one.
  const double substep = std::min(island.nextSubstep, tuning::frame / tuning::fewestSubsteps);
  if (end - now < std::min(substep, island.substep) / 4) end += substep / 2;
  if (!Tick(state, island, space_).run(grips_, end - now)) return dissolve(state, id);
  if (std::abs(island.end - end) < tuning::sameMoment) island.end = std::max(end, island.start);
  lookRound(state, id);
}

/// The members have new paths, or have moved on along them. It is enough if either they or the balls around
/// them look out for the others, so the fewer do.
void ContactSolver::lookRound(State& state, IslandId id) {
  const Island& island = islands_[id];
  const double until = std::min(island.end, state.elapsed() + mostDrift / island.pace);
  state.grid.setDrift(state.grid.drift().with(driftOf(island)));
  state.work += 1 + island.size() / 8;
  const bool outsidersLook = !state.bounces() || listOutsiders(state, id, until, 0);
  for (const Member& member : island.balls())
    (outsidersLook ? state.changes.quietPaths : state.changes.paths).push_back(member.slot);
  if (outsidersLook && state.bounces())
    state.changes.paths.insert(state.changes.paths.end(), outsiders_.begin(), outsiders_.end());
  schedule(id, until);
}

/// Lists the balls that may come within `margin` of the island's box by then, if they are fewer than its own.
bool ContactSolver::listOutsiders(State& state, IslandId id, double until, double margin) {
  const Island& island = islands_[id];
  outsiders_.clear();
  const Modes& modes = state.modes;
  if (island.size() + modes.count(Mode::Fixed) + modes.count(Mode::Gone) == state.slots() &&
      island.phase == Phase::Running)
    return true;
  // A search costs about as much as passing over this many balls.
  constexpr std::size_t searchCost = 32;
  if (island.size() * searchCost < state.slots()) return false;

  const double seconds = until - state.elapsed();
  const Box box = grown(island.box, margin);
  for (Slot slot = 0; slot < state.slots() && outsiders_.size() <= island.size(); ++slot) {
    if (state.modes.islandOf(slot) == id || state.modes[slot] >= Mode::Fixed) continue;
    const Body& body = state.bodies[slot];
    const Vec2 position = positionAfter(body, state.now);
    const Box swept = grown(boxAround(position, position + velocityAfter(body, state.now) * seconds),
                            body.radius + sizeOf(body.acceleration) * seconds * seconds / 2);
    if (intersects(swept, box) || state.space().wraps()) outsiders_.push_back(slot);
  }
  return outsiders_.size() <= island.size();
}

void ContactSolver::endSlice(State& state) {
  const double seconds = state.elapsed();
  const auto rebase = [&](double& time) {
    time = std::abs(time - seconds) < tuning::sameMoment ? 0 : time - seconds;
  };
  for (Island& island : islands_) {
    if (island.phase == Phase::Running) publish(state, island);
    if (!isAwake(island)) continue;
    island.start -= seconds;
    rebase(island.end);
    rebase(island.due);
    island.due = std::max(island.due, 0.0);
  }
  skip(seconds);
}

void ContactSolver::skip(double seconds) {
  const double frames = std::floor((seconds - frameEnd_ + tuning::sameMoment) / tuning::frame) + 1;
  frameEnd_ += frames * tuning::frame - seconds;
  if (frameEnd_ > tuning::frame - tuning::sameMoment || frameEnd_ <= 0) frameEnd_ = tuning::frame;
}

std::size_t ContactSolver::memoryUsed() const {
  std::size_t bytes = bytesOf(islands_, unused_, turns_, outsiders_, newcomers_, touches_, byPart_) +
                      grips_.memoryUsed() + space_.memoryUsed();
  for (const Island& island : islands_) bytes += island.memoryUsed();
  return bytes;
}

}  // namespace carom
