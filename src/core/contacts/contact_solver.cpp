#include "core/contacts/contact_solver.hpp"

#include <algorithm>
#include <bit>

#include <carom/bounce.hpp>

namespace carom {
namespace {

constexpr int bounceSweeps = 4;
// One sweep a substep leaves a large pile as springy as jelly, so its slow swaying is damped.
constexpr double swayDamping = 8;    // 1/s
constexpr double fastestSway = 0.2;  // times sqrt(gravity * radius)

/// What gravity and drag alone would do to a guided ball's velocity.
Vec2 freeChange(const State& state, Slot slot, const Moment& end) {
  return state.details[slot].guidedVelocity * (end.fade - 1) + state.accelerationOf(slot) * end.glide;
}

/// The move, cut back so that it goes no deeper into any support. Soft contacts give way under enough force;
/// this is why nothing can be crushed through a wall.
template <class Clearances>
Vec2 keptClear(Vec2 move, const Clearances& supports, double radius) {
  const auto excess = [&](const Clearance& support) {
    return dot(move, support.normal) - std::max(support.gap, 0.0);
  };
  for (int sweep = 0; sweep < 2; ++sweep) {
    for (const Clearance& support : supports) move -= support.normal * std::max(excess(support), 0.0);
  }
  for (const Clearance& support : supports) {
    const double over = excess(support);
    if (over > 1e-12 * radius) move = move * (1 - over / dot(move, support.normal));
  }
  return move;
}

}  // namespace

void ContactSolver::ballChanged(State& state, Slot slot, bool fixed) {
  if (fixed) return pairs_.clear(state);
  if (pairs_.moverOf(slot) == 0) return;
  pairs_.members[pairs_.moverOf(slot)].stale = true;
  state.pairsStale = true;
}

void ContactSolver::guide(State& state, const Moment& end, std::span<const Motor> motors) {
  seconds_ = state.count(Mode::Contact) > 0 ? secondsAt(end, state.settings.drag) : 0;
  if (seconds_ == 0) return;
  loadMovers(state);
  const int substeps =
      std::max(1, static_cast<int>(std::ceil(review_.substeps() * seconds_ / longestSlice - 1e-6)));
  const double substep = seconds_ / substeps;
  aimSupports(state);
  // An impulse from a very short substep is mostly a jolt, which a longer one must not magnify.
  aimContacts(pairs_.quads, movers_, static_cast<float>(seconds_), static_cast<float>(substeps),
              static_cast<float>(std::min(substep / substep_, 2.0)));
  substep_ = substep;

  bounce(state, seconds_, substeps);
  std::ranges::copy(movers_.moves, starts_.begin());
  solve(state, end, substeps, motors);
  storePaths(state, end);
  storeVelocities(state, end);
}

/// Returns false if the ball is about to outrun its padding.
bool ContactSolver::loadMover(const State& state, std::uint32_t mover) {
  const ContactPairs::Member& member = pairs_.members[mover];
  const Vec2 velocity = state.details[member.slot].guidedVelocity;
  const Vec2 moved = state.shortest(state.bodies[member.slot].position - member.anchor);
  movers_.velocities[mover] = narrow(velocity);
  movers_.moves[mover] = narrow(moved);
  const double padding = member.padding;
  return std::max(lengthSquared(moved), lengthSquared(moved + velocity * seconds_)) <= padding * padding;
}

void ContactSolver::loadMovers(State& state) {
  const auto fit = [&] {
    for (std::vector<Float2>* byMover : {&movers_.velocities, &movers_.moves, &starts_, &pushes_}) {
      makeRoom(*byMover, pairs_.members.size());
      byMover->resize(pairs_.members.size());
    }
  };
  fit();
  for (std::uint32_t mover = 1; mover < pairs_.members.size(); ++mover) {
    if (!loadMover(state, mover)) state.pairsStale = pairs_.members[mover].stale = true;
  }
  if (!state.pairsStale) return;
  const bool few = pairs_.update(state, seconds_);
  fit();
  if (few) {
    for (const std::uint32_t mover : pairs_.fresh()) loadMover(state, mover);
  } else {
    for (std::uint32_t mover = 1; mover < pairs_.members.size(); ++mover) loadMover(state, mover);
  }
  review_.pairsChanged(state, pairs_);
}

/// To the kernel, a support is a ball of the ground, placed so as to give the right normal and gap.
void ContactSolver::aimSupports(const State& state) {
  for (ContactPairs::Support& support : pairs_.supports) {
    static_cast<Touch&>(support) = touchBetween(state, support.ball, support.other);
    const double reach = state.bodies[support.ball].radius + std::max(-support.gap, 0.0);
    const Vec2 offset = support.normal * (reach + support.gap);
    ContactBatch& quad = pairs_.quads[support.place / lanes];
    quad.offset[support.place % lanes] = narrow(offset + widen(movers_.moves[support.mover]));
    quad.reach[support.place % lanes] = static_cast<float>(reach);
  }
}

/// Soft contacts absorb every blow, so real impacts get their rebound first, one pair at a time.
void ContactSolver::bounce(State& state, double seconds, int substeps) {
  if (!review_.anyBouncy()) return;
  const auto leastSpeed = static_cast<float>(2 * length(state.settings.gravity) * longestSlice);
  const auto striking = [&](const ContactBatch& quad) {
    return strikingLanes(quad, movers_, static_cast<float>(seconds), static_cast<float>(substeps),
                         leastSpeed);
  };
  for (int sweep = 0; sweep < bounceSweeps; ++sweep) {
    std::size_t bounced = 0;
    for (const ContactBatch& quad : pairs_.quads) {
      for (unsigned mask = striking(quad); mask != 0; mask &= mask - 1) {
        const auto lane = static_cast<std::size_t>(std::countr_zero(mask));
        if (quad.b[lane] == 0) continue;
        const Partner other = Partner::ball(pairs_.members[quad.b[lane]].slot);
        bounced += bouncePair(state, touchBetween(state, pairs_.members[quad.a[lane]].slot, other), quad,
                              lane, seconds);
      }
    }
    for (const ContactPairs::Support& support : pairs_.supports) {
      const ContactBatch& quad = pairs_.quads[support.place / lanes];
      const std::size_t lane = support.place % lanes;
      if ((striking(quad) >> lane & 1U) != 0) bounced += bouncePair(state, support, quad, lane, seconds);
    }
    if (bounced <= pairs_.quads.size() / 16) break;  // too few to be worth another look at them all
  }
}

bool ContactSolver::bouncePair(State& state, const Touch& touch, const ContactBatch& quad, std::size_t lane,
                               double seconds) {
  const Encounter encounter = encounterAt(state, touch);
  const bool pair = quad.b[lane] != 0;
  const bool held = encounter.inverseMassA == 0 || (pair && encounter.inverseMassB == 0);
  const double settling = 2 * length(state.accelerationOf(touch.ball)) * longestSlice;
  if (held || encounter.restitution == 0 || encounter.approach() <= settling) return false;
  if (pair) {
    // A pair that is still apart may be about to pass by.
    const Body &a = state.bodies[touch.ball], &b = state.bodies[touch.other.index()];
    const Vec2 offset = touch.normal * (touch.gap + a.radius + b.radius);
    if (timeToTouch(offset, encounter.velocityB - encounter.velocityA, a.radius + b.radius) > seconds)
      return false;
  }
  const double impulse = bounceImpulse(encounter.velocityA, encounter.velocityB, encounter.inverseMassA,
                                       encounter.inverseMassB, touch.normal, encounter.restitution);
  applyImpulse(state, encounter, impulse);
  recordImpact(state, encounter, impulse);
  movers_.velocities[quad.a[lane]] = narrow(state.velocityOf(touch.ball));
  if (pair) movers_.velocities[quad.b[lane]] = narrow(state.velocityOf(touch.other.index()));
  ++state.work;
  return true;
}

void ContactSolver::solve(State& state, const Moment& end, int substeps, std::span<const Motor> motors) {
  const Spring spring(review_.stiffness(), substep_);
  const auto substep = static_cast<float>(substep_);
  const std::size_t count = pairs_.members.size();
  state.work += pairs_.quads.size() * substeps / 8 + count / 4;

  pulls_.clear();
  for (const Motor& motor : motors) {
    pulls_.push_back({pairs_.moverOf(motor.slot), motor.velocity, motor.acceleration * substep_});
  }

  const double share = 1.0 / substeps;
  const double calming = pairs_.quads.size() > largePile ? swayDamping * seconds_ : 0;
  const double swaySquared = fastestSway * fastestSway * length(state.settings.gravity);
  for (std::uint32_t mover = 1; mover < count; ++mover) {
    const ContactPairs::Member& member = pairs_.members[mover];
    const Details& ball = state.details[member.slot];
    const bool swaying = ball.loaded & (lengthSquared(ball.guidedVelocity) < swaySquared * member.radius);
    pushes_[mover] =
        narrow((freeChange(state, member.slot, end) - ball.guidedVelocity * (calming * swaying)) * share);
  }
  warmContacts(pairs_.quads, pushes_.data());

  Float2 *velocities = movers_.velocities.data(), *moves = movers_.moves.data(), *pushes = pushes_.data();
  for (int step = 0; step < substeps; ++step) {
    // Repeating each ball's last change of velocity applies gravity and every impulse again, in one addition.
    const float repeat = step == 0 ? 0 : 1, sign = step == 0 ? 1 : -1;
    for (std::size_t i = 0; i < count; ++i) {
      const Float2 before = velocities[i];
      velocities[i].x += before.x * repeat + pushes[i].x * sign;
      velocities[i].y += before.y * repeat + pushes[i].y * sign;
      pushes[i] = before;
    }
    pull(state, false);
    pushContacts(pairs_.quads, movers_, spring);
    for (std::size_t i = 0; i < count; ++i) {
      moves[i].x += velocities[i].x * substep;
      moves[i].y += velocities[i].y * substep;
    }
    pull(state, true);
    relaxContacts(pairs_.quads, movers_, spring);
  }
}

void ContactSolver::pull(State& state, bool account) {
  for (Pull& pull : pulls_) {
    Vec2 velocity = widen(movers_.velocities[pull.mover]);
    Vec2 impulse = pull.impulse + pull.velocity - velocity;
    if (length(impulse) > pull.most) impulse = direction(impulse) * pull.most;
    velocity += impulse - pull.impulse;
    movers_.velocities[pull.mover] = narrow(velocity);
    pull.impulse = impulse;
    if (!account) continue;
    const Vec2 given = impulse * state.details[pairs_.members[pull.mover].slot].mass;
    state.ledger.handImpulse += given;
    state.ledger.handWork += dot(given, velocity + widen(pushes_[pull.mover])) / 2;
  }
}

void ContactSolver::storePaths(State& state, const Moment& end) {
  const double perGlide = 1 / end.glide;
  const auto store = [&](std::uint32_t mover, Vec2 move) {
    const ContactPairs::Member& member = pairs_.members[mover];
    // With 1% to spare, for the floats' rounding.
    const bool outruns = lengthSquared(widen(starts_[mover]) + move) > 0.99 * member.padding * member.padding;
    state.bodies[member.slot].velocity =
        (outruns ? lookAndKeepClear(state, member.slot, move) : move) * perGlide;
  };

  double drift = 0;  // squared, in radii
  for (std::uint32_t mover = 1; mover < pairs_.members.size(); ++mover) {
    const double radius = state.bodies[pairs_.members[mover].slot].radius;
    Vec2 move = widen(movers_.moves[mover]) - widen(starts_[mover]);
    if (lengthSquared(move) > drift * radius * radius) {
      if (length(move) > leash * radius) move = direction(move) * (leash * radius);
      drift = lengthSquared(move) / (radius * radius);
    }
    store(mover, move);
  }
  state.grid.allowDrift(std::sqrt(drift));

  for (auto first = pairs_.supports.begin(), last = first; first != pairs_.supports.end(); first = last) {
    while (last != pairs_.supports.end() && last->mover == first->mover) ++last;
    const Body& body = state.bodies[first->ball];
    const Vec2 move = body.velocity * end.glide, kept = keptClear(move, std::span(first, last), body.radius);
    if (kept != move) store(first->mover, kept);
  }
}

/// For a ball that leaves its padding, and so may reach a support that is not listed.
Vec2 ContactSolver::lookAndKeepClear(State& state, Slot slot, Vec2 move) {
  touches_.clear();
  findSupports(state, slot, length(move), touches_);
  state.work += 1 + touches_.size() / 8;
  return keptClear(move, touches_, state.bodies[slot].radius);
}

/// The sweeps are approximate, so their result is held to the two laws that it could break.
void ContactSolver::storeVelocities(State& state, const Moment& end) {
  // With the contacts' push scaled by s, the energy gained is unpushed + s * slope + s^2 * curve / 2.
  double unpushed = 0, slope = 0, curve = 0;
  double mass = 0, speeds = 0;
  Vec2 momentum;
  for (std::uint32_t mover = 1; mover < pairs_.members.size(); ++mover) {
    const Slot slot = pairs_.members[mover].slot;
    const Details& ball = state.details[slot];
    const Vec2 free = freeChange(state, slot, end), coasting = ball.guidedVelocity + free;
    const Vec2 push = widen(movers_.velocities[mover]) - coasting;
    const double work = dot(state.accelerationOf(slot), state.bodies[slot].velocity) * end.glide;
    unpushed += ball.mass * (dot(ball.guidedVelocity + coasting, free) / 2 - work);
    slope += ball.mass * dot(coasting, push);
    curve += ball.mass * lengthSquared(push);
    mass += ball.mass;
    speeds += ball.mass * (std::abs(coasting.x) + std::abs(coasting.y));
    momentum += push * ball.mass;
  }

  // Contacts add no energy: a push that overshot is scaled back.
  double scale = 1;
  if (pulls_.empty() && curve > 0 && unpushed + slope + curve / 2 > 0) {
    scale = std::clamp((std::sqrt(std::max(slope * slope - 2 * curve * unpushed, 0.0)) - slope) / curve, 0.0,
                       1.0);
  }
  // Balls that push only each other keep their momentum: what the floats' rounding took is given back.
  const bool closed = pulls_.empty() && (pairs_.supports.empty() || length(momentum) <= 1e-5 * speeds);
  const Vec2 rounding = closed ? momentum / mass : Vec2{};

  for (std::uint32_t mover = 1; mover < pairs_.members.size(); ++mover) {
    const Slot slot = pairs_.members[mover].slot;
    Vec2& velocity = state.details[slot].guidedVelocity;
    Vec2 change = widen(movers_.velocities[mover]) - velocity - rounding;
    if (scale < 1) change = change * scale + freeChange(state, slot, end) * (1 - scale);
    velocity += change;
    pushes_[mover] = narrow(change);
  }
}

void ContactSolver::finish(State& state, double share) {
  if (seconds_ == 0) return;

  const double seconds = seconds_ * share;
  for (std::uint32_t mover = 1; mover < pairs_.members.size(); ++mover) {
    const Slot slot = pairs_.members[mover].slot;
    if (state.modes[slot] != Mode::Contact) continue;
    const Body& body = state.bodies[slot];
    Details& ball = state.details[slot];
    ball.driftX += static_cast<float>(body.velocity.x * seconds);
    ball.driftY += static_cast<float>(body.velocity.y * seconds);
    state.endPath(slot);
    if (share < 1) ball.guidedVelocity -= widen(pushes_[mover]) * (1 - share);
  }
  review_.afterSlice(state, pairs_, movers_, substep_, seconds);
}

}  // namespace carom
