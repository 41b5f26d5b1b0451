#include "core/modes/untangle.hpp"

#include <algorithm>

#include "core/broadphase/nearby.hpp"
#include "core/model/ledger.hpp"
#include "core/modes/transition.hpp"

namespace carom {
namespace {

// The work that one slice may spend, besides a little for each ball. What is left waits for the next.
constexpr std::uint64_t workAfterEdit = 100'000, workOnRetry = 10'000, workToSeparate = 4'000,
                        workPerBall = 4;

/// m: an island's own small overlaps are the contact solver's business.
double allowedOverlap(const State& state, const ContactSolver& contacts, Slot a, Slot b) {
  if (state.modes.islandOf(a) == noIsland) std::swap(a, b);
  const IslandId island = state.modes.islandOf(a);
  if (island == noIsland || (island != state.modes.islandOf(b) && state.modes[b] != Mode::Fixed)) return 0;
  return contacts.islandOf(state, a).tolerance * std::min(state.bodies[a].radius, state.bodies[b].radius);
}

void moveTo(State& state, ContactSolver& contacts, Slot slot, Vec2 position) {
  if (position == state.bodies[slot].position) return;
  contacts.stopIslandOf(state, slot);
  if (state.modes[slot] == Mode::Sliding) Transition::toExact(state, slot);
  Body& body = state.bodies[slot];
  const Space space = state.space();
  const Vec2 inside = space.inside({position, body.radius});
  const Vec2 move = space.shortest(inside - body.position);
  state.ledger.overlapWork += liftOf(state, slot, move);
  state.ledger.wrapWork += liftOf(state, slot, inside - body.position - move);
  body.position = inside;
  state.grid.place(slot, inside);
  if (state.modes.isFree(slot)) state.pathChanged(slot);
}

}  // namespace

void Untangler::afterEdits(State& state, ContactSolver& contacts) {
  if (tangled_.empty()) return;
  run(state, contacts, (slices_ == 0 ? workAfterEdit : workOnRetry) + workPerBall * tangled_.size());
  for (const Slot slot : tangled_) handOver(state, contacts, slot);
  // Carry on in the next slices, but not for ever: there may be no room at all.
  slices_ = tangled_.empty() || slices_ == tuning::untangleSlices ? 0 : slices_ + 1;
  if (slices_ == 0) unmarkAll();
}

void Untangler::separateAll(State& state, ContactSolver& contacts) {
  unsettled_ = false;
  if (state.settings.response != Response::Separate) return;
  for (Slot slot = 0; slot < state.slots(); ++slot) mark(slot);
  run(state, contacts, workToSeparate + workPerBall * state.slots());
  unsettled_ = !tangled_.empty();
  unmarkAll();
}

void Untangler::unmarkAll() {
  for (const Slot slot : tangled_) marked_[slot] = 0;
  tangled_.clear();
}

void Untangler::relist() {
  tangled_.clear();
  for (Slot slot = 0; slot < marked_.size(); ++slot) {
    if (marked_[slot] != 0) tangled_.push_back(slot);
  }
}

void Untangler::run(State& state, ContactSolver& contacts, std::uint64_t work) {
  const std::uint64_t limit = state.work + work;
  spread_ = 0;
  for (int round = 0; round < tuning::untangleRounds && !tangled_.empty() && state.work < limit; ++round) {
    round_.swap(tangled_);
    tangled_.clear();
    for (const Slot slot : round_) {
      marked_[slot] = 0;
      if (state.modes[slot] == Mode::Gone) continue;
      ++state.work;
      if (state.modes[slot] != Mode::Fixed) {
        Circle ball = state.circleOf(slot);
        const bool wedged = leaveWalls(state, ball) > 0;
        moveTo(state, contacts, slot, ball.centre);
        if (wedged) contacts.join(state, {{}, slot}, Reason::Crowded);
      }
      if (state.settings.response != Response::Detect) partFromBalls(state, contacts, slot, round);
    }
  }
}

/// Puts the ball in one island with those that it still overlaps.
void Untangler::handOver(State& state, ContactSolver& contacts, Slot slot) {
  if (!state.bounces() || state.modes[slot] >= Mode::Fixed) return;
  touches_.clear();
  findBallTouches(state, slot, Grid::hasty, touches_);
  sortTouches(touches_);
  for (const Touch& touch : touches_) {
    const Slot other = touch.other.index();
    const bool together =
        !state.modes.isFree(slot) && state.modes.islandOf(slot) == state.modes.islandOf(other);
    if (together && contacts.islandOf(state, slot).reason == Reason::Crowded) continue;
    if (-touch.gap > allowedOverlap(state, contacts, slot, other) +
                         touchingGap(state.positionOf(slot), smallerRadius(state, touch)))
      contacts.join(state, touch, Reason::Crowded);
  }
}

void Untangler::partFromBalls(State& state, ContactSolver& contacts, Slot slot, int round) {
  touches_.clear();
  findBallTouches(state, slot, Grid::hasty, touches_);
  sortTouches(touches_);
  state.work += touches_.size() / 2;
  spreadHeap(state, contacts, slot);
  // Exact shares alone would take for ever to finish, so after some rounds an edit's pushes go a little
  // further, and a little aside, to free a ball that is caught dead centre.
  const double overshoot = state.bounces() && round >= tuning::exactRounds ? tuning::overshoot : 0;
  const bool weighed = state.bounces() && round < tuning::weighedRounds && slices_ == 0;
  const auto easeOf = [&](Slot ball) {
    return state.modes[ball] == Mode::Fixed ? 0 : weighed ? state.bodies[ball].inverseMass : 1;
  };
  // A ball deep in a heap can get clear of no more in one round than could ring it.
  constexpr int ring = 6;
  int deepOnes = 0;
  for (const Touch& touch : touches_) {
    const Slot first = std::min(slot, touch.other.index()), second = std::max(slot, touch.other.index());
    const Circle a = state.circleOf(first);
    const Circle b{state.space().shortest(state.positionOf(second) - a.centre), state.bodies[second].radius};
    const double radius = std::min(a.radius, b.radius), ease = easeOf(first) + easeOf(second);
    const double allowed = state.bounces() ? allowedOverlap(state, contacts, first, second) : 0;
    const double depth = a.radius + b.radius - allowed - length(b.centre);
    if (ease == 0 || depth <= touchingGap(a.centre, radius) / 2) continue;
    if (depth > state.bodies[slot].radius && ++deepOnes > ring) break;

    Vec2 apart = 2 * halfSeparation({{}, a.radius - allowed + overshoot * radius}, b);
    apart += perpendicular(apart) * overshoot;
    if (easeOf(first) > 0) shove(state, contacts, first, apart * (-easeOf(first) / ease));
    if (easeOf(second) > 0) shove(state, contacts, second, apart * (easeOf(second) / ease));
  }
}

/// Near a wall, the move is made in steps too short to carry the centre across it.
void Untangler::shove(State& state, ContactSolver& contacts, Slot slot, Vec2 move) {
  constexpr double mostSteps = 16;  // the rest waits for the next round
  Circle ball = state.circleOf(slot);
  bool nearWall = false;
  forEachNear(state, state.walls.tree(), grown(boxAround(ball.centre, ball.centre + move), ball.radius),
              [&](std::uint32_t, Vec2) { nearWall = true; });
  if (!nearWall) ball.centre += move;
  const double steps = nearWall ? std::ceil(length(move) / (ball.radius / 2)) : 0;
  double depth = nearWall ? leaveWalls(state, ball) : 0;
  for (int step = 0; step < std::min(steps, mostSteps); ++step) {
    Circle next{state.space().inside({ball.centre + move / steps, ball.radius}), ball.radius};
    const double allowed = std::max(depth, tuning::overshoot * ball.radius);
    depth = leaveWalls(state, next);
    if (depth > allowed) break;  // it does not fit there
    ball = next;
  }
  moveTo(state, contacts, slot, ball.centre);
  mark(slot);
}

/// Moves a circle out of walls. Returns how deep it is still in one, if it is wedged.
double Untangler::leaveWalls(State& state, Circle& ball) {
  constexpr int mostTries = 32;
  const Space space = state.space();
  for (int tries = 0; !state.walls.empty(); ++tries) {
    Touch deepest;
    forEachWallNear(state, boxOf(ball), [&](Partner wall, Vec2 shift) {
      const Clearance clearance = clearanceOf(state, {ball.centre + shift, ball.radius}, wall);
      if (std::pair(clearance.gap, wall) < std::pair(deepest.gap, deepest.other))
        deepest = {clearance, 0, wall};
      state.work += clearance.gap < 0;
    });
    if (-deepest.gap <= touchingGap(ball.centre, ball.radius) / 2) break;
    if (tries == mostTries) return -deepest.gap;
    const Vec2 wanted = ball.centre + deepest.normal * deepest.gap;
    Vec2 reached = space.inside({wanted, ball.radius});
    // Squeezed between a wall and an edge, it goes to the wall's other side if there is room.
    if (tries == mostTries / 2 && space.solid() && reached != wanted && deepest.other.isWall() &&
        -deepest.gap > ball.radius / 2) {
      const double across = 2 * (ball.radius + state.walls[deepest.other.index()].radius) + deepest.gap;
      reached = space.inside({ball.centre + deepest.normal * across, ball.radius});
    }
    ball.centre = reached;
  }
  return 0;
}

/// Balls with one centre would all part along one line. Three or more are laid out like a sunflower's seeds.
void Untangler::spreadHeap(State& state, ContactSolver& contacts, Slot slot) {
  const Vec2 centre = state.bodies[slot].position;
  const auto apart = [&](const Touch& touch) {
    return state.bodies[touch.other.index()].position != centre || !state.modes.isFree(touch.other.index());
  };
  if (touches_.size() - std::ranges::count_if(touches_, apart) < 2 || spread_ >= state.slots()) return;
  touches_.clear();
  findBallTouches(state, slot, Grid::everything, touches_);
  spread_ += touches_.size();
  std::erase_if(touches_, apart);
  sortTouches(touches_);

  constexpr Vec2 goldenTurn{-0.7373688780783197, 0.6754902942615238};
  constexpr double spacing = 1.15;  // at which equal seeds just clear each other
  Vec2 heading{1, 0};
  double area = state.bodies[slot].radius * state.bodies[slot].radius;
  for (const Touch& touch : touches_) {
    const double radius = state.bodies[touch.other.index()].radius;
    area += radius * radius;
    shove(state, contacts, touch.other.index(), heading * (spacing * std::sqrt(area + radius * radius)));
    heading = heading * goldenTurn.x + perpendicular(heading) * goldenTurn.y;
  }
  touches_.clear();
}

}  // namespace carom
