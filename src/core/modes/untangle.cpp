#include "core/modes/untangle.hpp"

#include <algorithm>

namespace carom {
namespace {

// In radii. A pile's own soft overlaps are the contact solver's business.
constexpr double smallPileOverlap = 0.04, largePileOverlap = 0.16;
constexpr std::uint32_t largePileBalls = 800;
// Halving alone would take for ever to finish, so after some rounds an edit's pushes go a little further, and
// a little aside, to free a ball that is caught dead centre.
constexpr int exactRounds = 8;
constexpr double editOvershoot = 0.002;
constexpr int mostRounds = 2000;
constexpr int mostRetries = 30;

bool inPile(const State& state, Slot slot) {
  return (state.modes[slot] == Mode::Contact || state.modes[slot] == Mode::Asleep) && state.bounces();
}

}  // namespace

void Untangler::afterEdits(State& state) {
  if (state.tangled.empty()) {
    retries_ = 0;
    return;
  }
  run(state, (retries_ == 0 ? 100'000 : 10'000) + 4 * state.tangled.size(), editOvershoot);

  if (state.bounces()) {
    for (const Slot slot : state.tangled) state.guide(slot, Reason::Crowded);
  }
  // Carry on in the next slices, but not for ever: there may be no room at all.
  retries_ = state.tangled.empty() || retries_ == mostRetries ? 0 : retries_ + 1;
  if (retries_ > 0) return;
  for (const Slot slot : state.tangled) state.details[slot].tangled = false;
  state.tangled.clear();
}

void Untangler::separateAll(State& state) {
  for (Slot slot = 0; slot < state.slots(); ++slot) state.markTangled(slot);
  run(state, 4'000 + 4 * state.slots(), 0);
  for (const Slot slot : state.tangled) state.details[slot].tangled = false;
  state.unsettled = !state.tangled.empty();
  state.tangled.clear();
}

void Untangler::run(State& state, std::uint64_t work, double overshoot) {
  const std::uint64_t limit = state.work + work;
  spread_ = 0;
  for (int round = 0; round < mostRounds && !state.tangled.empty() && state.work < limit; ++round) {
    round_.swap(state.tangled);
    state.tangled.clear();
    for (const Slot slot : round_) {
      state.details[slot].tangled = false;
      if (state.modes[slot] == Mode::Gone) continue;
      ++state.work;
      if (state.modes[slot] != Mode::Fixed) {
        const Vec2 before = state.bodies[slot].position;
        if (leaveWalls(state, slot) > 0) state.guide(slot, Reason::Crowded);
        if (state.bodies[slot].position != before) state.moveTo(slot, state.bodies[slot].position);
      }
      if (state.settings.response != Response::Detect)
        partFromBalls(state, slot, round < exactRounds ? 0 : overshoot);
    }
  }
}

void Untangler::partFromBalls(State& state, Slot slot, double overshoot) {
  touches_.clear();
  findBallTouches(state, slot, Grid::hasty, touches_);
  state.work += touches_.size() / 2;
  spreadHeap(state, slot);
  // A ball deep in a heap cannot get clear of them all in one round anyway.
  int deepOnes = 0;
  const bool large = state.count(Mode::Contact) + state.count(Mode::Asleep) > largePileBalls;
  const double pileOverlap = large ? largePileOverlap : smallPileOverlap;
  for (const Touch& touch : touches_) {
    const Slot first = std::min(slot, touch.other.index()), second = std::max(slot, touch.other.index());
    const bool fixedFirst = state.modes[first] == Mode::Fixed,
               fixedSecond = state.modes[second] == Mode::Fixed;
    const Circle a = state.circleOf(first);
    Circle b = state.circleOf(second);
    const double radius = std::min(a.radius, b.radius);
    const double allowed = inPile(state, first) && inPile(state, second) ? pileOverlap * radius : 0;
    b = {state.shortest(b.centre - a.centre), b.radius - allowed};
    const double depth = a.radius + b.radius - length(b.centre);
    if ((fixedFirst && fixedSecond) || depth <= touchingGap(a.centre, radius) / 2) continue;
    if (depth > state.bodies[slot].radius && ++deepOnes > 6) break;

    Vec2 half = halfSeparation({{}, a.radius + overshoot * radius}, b);
    half += perpendicular(half) * overshoot;
    if (!fixedFirst) shove(state, first, fixedSecond ? -2 * half : -half);
    if (!fixedSecond) shove(state, second, fixedFirst ? 2 * half : half);
  }
}

/// Near a wall, the move is made in steps too short to carry the centre across it.
void Untangler::shove(State& state, Slot slot, Vec2 move) {
  Body& body = state.bodies[slot];
  bool nearWall = false;
  state.forEachWallNear(grown(boxAround(body.position, body.position + move), body.radius),
                        [&](std::uint32_t, Vec2) { nearWall = true; });
  if (nearWall) {
    const double steps = std::ceil(length(move) / (body.radius / 2));
    double depth = leaveWalls(state, slot);
    for (int step = 0; step < std::min(steps, 16.0); ++step) {
      const Vec2 before = body.position;
      body.position = state.inside({before + move / steps, body.radius});
      const double allowed = std::max(depth, 1e-3 * body.radius);
      depth = leaveWalls(state, slot);
      if (depth <= allowed) continue;
      body.position = before;  // it does not fit there
      break;
    }
    move = {};
  }
  state.moveTo(slot, body.position + move);
  state.markTangled(slot);
}

/// Moves the ball out of walls, without refiling it. Returns how deep it is still in one, if it is wedged.
double Untangler::leaveWalls(State& state, Slot slot) {
  if (state.walls.empty()) return 0;
  Body& body = state.bodies[slot];
  for (int tries = 0;; ++tries) {
    supports_.clear();
    findWallTouches(state, slot, 0, supports_);
    state.work += supports_.size();
    const auto deepest = std::ranges::min_element(supports_, {}, &Touch::gap);
    if (deepest == supports_.end() || -deepest->gap <= touchingGap(body.position, body.radius) / 2) return 0;
    if (tries == 32) return -deepest->gap;
    const Vec2 wanted = body.position + deepest->normal * deepest->gap;
    Vec2 reached = state.inside({wanted, body.radius});
    // Squeezed between a wall and an edge, it goes to the wall's other side if there is room.
    if (tries == 16 && state.solid() && reached != wanted && deepest->other.isWall()) {
      const double across = 2 * (body.radius + state.walls[deepest->other.index()].radius) + deepest->gap;
      if (-deepest->gap > body.radius / 2)
        reached = state.inside({body.position + deepest->normal * across, body.radius});
    }
    body.position = reached;
  }
}

/// Balls with one centre would all part along one line. Three or more are laid out like a sunflower's seeds.
void Untangler::spreadHeap(State& state, Slot slot) {
  const Vec2 centre = state.bodies[slot].position;
  const auto apart = [&](const Touch& touch) {
    return state.bodies[touch.other.index()].position != centre ||
           state.modes[touch.other.index()] != Mode::Exact;
  };
  if (touches_.size() - std::ranges::count_if(touches_, apart) < 2 || spread_ >= state.slots()) return;
  touches_.clear();
  findBallTouches(state, slot, Grid::everything, touches_);
  spread_ += touches_.size();
  std::erase_if(touches_, apart);

  constexpr Vec2 goldenTurn{-0.7373688780783197, 0.6754902942615238};
  Vec2 heading{1, 0};
  double area = state.bodies[slot].radius * state.bodies[slot].radius;
  for (const Touch& touch : touches_) {
    const double radius = state.bodies[touch.other.index()].radius;
    area += radius * radius;
    shove(state, touch.other.index(), heading * (1.15 * std::sqrt(area + radius * radius)));
    heading = heading * goldenTurn.x + perpendicular(heading) * goldenTurn.y;
  }
  touches_.clear();
}

}  // namespace carom
