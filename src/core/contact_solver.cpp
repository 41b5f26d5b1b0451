#include "core/contact_solver.hpp"

#include <algorithm>
#include <bit>

#include <carom/bounce.hpp>

namespace carom {
namespace {

constexpr int bounceSweeps = 4;

Vec2 velocityOf(const Mover& mover) { return {mover.vx, mover.vy}; }

void setVelocity(Mover& mover, Vec2 velocity) {
  mover.vx = static_cast<float>(velocity.x);
  mover.vy = static_cast<float>(velocity.y);
}

/// What gravity and drag alone would do to a guided ball's velocity.
Vec2 freeChange(const State& state, Slot slot, const Moment& end) {
  return state.details[slot].guidedVelocity * (end.fade - 1) + state.accelerationOf(slot) * end.glide;
}

/// The move, cut back so that it goes no deeper into any support. Soft contacts give way under enough force;
/// this is why nothing can be crushed through a wall.
Vec2 keptClear(Vec2 move, std::span<const ContactPairs::Support> supports, double radius) {
  const auto excess = [&](const Clearance& clearance) {
    return dot(move, clearance.normal) - std::max(clearance.gap, 0.0);
  };
  for (int sweep = 0; sweep < 2; ++sweep) {
    for (const auto& support : supports)
      move -= support.clearance.normal * std::max(excess(support.clearance), 0.0);
  }
  for (const auto& support : supports) {
    const double over = excess(support.clearance);
    if (over > 1e-12 * radius) move = move * (1 - over / dot(move, support.clearance.normal));
  }
  return move;
}

}  // namespace

void ContactSolver::guide(State& state, const Moment& end, std::span<const Motor> motors) {
  seconds_ = state.count(Role::Guided) > 0 ? secondsAt(end, state.settings.drag) : 0;
  if (seconds_ == 0) return;
  if (state.pairsStale || !loadMovers(state, seconds_)) {
    pairs_.rebuild(state, seconds_);
    loadMovers(state, seconds_);
    review_.pairsChanged(state, pairs_);
  }
  const int substeps =
      std::max(1, static_cast<int>(std::ceil(review_.substeps() * seconds_ / longestSlice - 1e-6)));
  const double substep = seconds_ / substeps;
  aimSupports(state);
  // An impulse from a very short substep is mostly a jolt, which a longer one must not magnify.
  aimContacts(pairs_.quads, movers_.data(), static_cast<float>(seconds_), static_cast<float>(substeps),
              static_cast<float>(std::min(substep / substep_, 2.0)));
  substep_ = substep;

  bounce(state, seconds_, substeps);
  starts_ = movers_;
  solve(state, end, substeps, motors);
  storePaths(state, end);
  storeVelocities(state, end);
}

/// Returns false if a ball is about to outrun its padding.
bool ContactSolver::loadMovers(const State& state, double seconds) {
  movers_.resize(pairs_.members.size());
  bool padded = true;
  for (std::uint32_t mover = 1; mover < movers_.size(); ++mover) {
    const auto& [anchor, slot, padding] = pairs_.members[mover];
    const Vec2 velocity = state.details[slot].guidedVelocity;
    const Vec2 moved = state.shortest(state.bodies[slot].position - anchor);
    movers_[mover] = {static_cast<float>(velocity.x), static_cast<float>(velocity.y),
                      static_cast<float>(moved.x), static_cast<float>(moved.y)};
    padded &= std::max(lengthSquared(moved), lengthSquared(moved + velocity * seconds)) <=
              double{padding} * padding;
  }
  return padded;
}

/// To the kernel, a support is a ball of the ground, placed so as to give the right normal and gap.
void ContactSolver::aimSupports(const State& state) {
  for (ContactPairs::Support& support : pairs_.supports) {
    const Slot slot = pairs_.members[support.mover].slot;
    support.clearance = touchBetween(state, slot, support.other);
    const double reach = state.bodies[slot].radius + std::max(-support.clearance.gap, 0.0);
    const Vec2 offset = support.clearance.normal * (reach + support.clearance.gap);
    Quad& quad = pairs_.quads[support.place / lanes];
    quad.offsetX[support.place % lanes] = static_cast<float>(offset.x) + movers_[support.mover].dx;
    quad.offsetY[support.place % lanes] = static_cast<float>(offset.y) + movers_[support.mover].dy;
    quad.reach[support.place % lanes] = static_cast<float>(reach);
  }
}

/// Soft contacts absorb every blow, so real impacts get their rebound first, one pair at a time.
void ContactSolver::bounce(State& state, double seconds, int substeps) {
  if (!review_.anyBouncy()) return;
  const auto leastSpeed = static_cast<float>(2 * length(state.settings.gravity) * longestSlice);
  const auto striking = [&](const Quad& quad) {
    return strikingLanes(quad, movers_.data(), static_cast<float>(seconds), static_cast<float>(substeps),
                         leastSpeed);
  };
  for (int sweep = 0; sweep < bounceSweeps; ++sweep) {
    bool bounced = false;
    for (const Quad& quad : pairs_.quads) {
      for (unsigned mask = striking(quad); mask != 0; mask &= mask - 1) {
        const auto lane = static_cast<std::size_t>(std::countr_zero(mask));
        if (quad.b[lane] == 0) continue;
        const Partner other = Partner::ball(pairs_.members[quad.b[lane]].slot);
        bounced |= bouncePair(state, touchBetween(state, pairs_.members[quad.a[lane]].slot, other), quad,
                              lane, seconds);
      }
    }
    for (const auto& [mover, other, place, clearance] : pairs_.supports) {
      const Quad& quad = pairs_.quads[place / lanes];
      if ((striking(quad) >> place % lanes & 1U) == 0) continue;
      bounced |=
          bouncePair(state, {clearance, pairs_.members[mover].slot, other}, quad, place % lanes, seconds);
    }
    if (!bounced) break;
  }
}

bool ContactSolver::bouncePair(State& state, const Touch& touch, const Quad& quad, std::size_t lane,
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
  setVelocity(movers_[quad.a[lane]], state.velocityOf(touch.ball));
  if (pair) setVelocity(movers_[quad.b[lane]], state.velocityOf(touch.other.index()));
  ++state.work;
  return true;
}

void ContactSolver::solve(State& state, const Moment& end, int substeps, std::span<const Motor> motors) {
  const Spring spring(review_.stiffness(), substep_);
  const auto substep = static_cast<float>(substep_);
  state.work += (pairs_.quads.size() + movers_.size() / 4) * substeps / 4;

  pulls_.clear();
  for (const Motor& motor : motors) {
    const auto member = std::ranges::lower_bound(pairs_.members.begin() + 1, pairs_.members.end(), motor.slot,
                                                 {}, &ContactPairs::Member::slot);
    pulls_.push_back({static_cast<std::uint32_t>(member - pairs_.members.begin()), motor.velocity,
                      motor.acceleration * substep_});
  }

  pushes_.assign(movers_.size(), {});
  for (std::uint32_t mover = 1; mover < movers_.size(); ++mover) {
    setVelocity(pushes_[mover], freeChange(state, pairs_.members[mover].slot, end) / substeps);
  }
  warmContacts(pairs_.quads, pushes_.data());

  for (int step = 0; step < substeps; ++step) {
    // Repeating each ball's last change of velocity applies gravity and every impulse again, in one addition.
    for (std::size_t i = 1; i < movers_.size(); ++i) {
      const Mover before = movers_[i];
      movers_[i].vx += pushes_[i].vx;
      movers_[i].vy += pushes_[i].vy;
      pushes_[i] = before;
    }
    pull(state, false);
    pushContacts(pairs_.quads, movers_.data(), spring);
    for (Mover& mover : movers_) {
      mover.dx += mover.vx * substep;
      mover.dy += mover.vy * substep;
    }
    pull(state, true);
    relaxContacts(pairs_.quads, movers_.data(), spring);
    for (std::size_t i = 1; i < movers_.size(); ++i) {
      pushes_[i].vx = movers_[i].vx - pushes_[i].vx;
      pushes_[i].vy = movers_[i].vy - pushes_[i].vy;
    }
  }
}

void ContactSolver::pull(State& state, bool account) {
  for (Pull& pull : pulls_) {
    Mover& mover = movers_[pull.mover];
    Vec2 impulse = pull.impulse + pull.velocity - velocityOf(mover);
    if (length(impulse) > pull.most) impulse = direction(impulse) * pull.most;
    setVelocity(mover, velocityOf(mover) + impulse - pull.impulse);
    pull.impulse = impulse;
    if (!account) continue;
    const Vec2 given = impulse * state.details[pairs_.members[pull.mover].slot].mass;
    state.ledger.handImpulse += given;
    // pushes_ now holds the velocity at the start of the substep.
    state.ledger.handWork += dot(given, velocityOf(mover) + velocityOf(pushes_[pull.mover])) / 2;
  }
}

/// The sweeps are approximate, so their result is held to the two laws that it could break.
void ContactSolver::storeVelocities(State& state, const Moment& end) {
  const auto pushOf = [&](std::uint32_t mover, Vec2 free) {
    return velocityOf(movers_[mover]) - velocityOf(starts_[mover]) - free;
  };
  // With the contacts' push scaled by s, the energy gained is unpushed + s * slope + s^2 * curve / 2.
  double unpushed = 0, slope = 0, curve = 0;
  double mass = 0, speeds = 0;
  Vec2 momentum;
  for (std::uint32_t mover = 1; mover < movers_.size(); ++mover) {
    const Slot slot = pairs_.members[mover].slot;
    const Details& ball = state.details[slot];
    const Vec2 free = freeChange(state, slot, end), push = pushOf(mover, free);
    const double work = dot(state.accelerationOf(slot), state.bodies[slot].velocity) * end.glide;
    unpushed += ball.mass * (dot(ball.guidedVelocity + free / 2, free) - work);
    slope += ball.mass * dot(ball.guidedVelocity + free, push);
    curve += ball.mass * lengthSquared(push);
    mass += ball.mass;
    speeds += ball.mass * (std::abs(ball.guidedVelocity.x) + std::abs(ball.guidedVelocity.y));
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

  for (std::uint32_t mover = 1; mover < movers_.size(); ++mover) {
    const Slot slot = pairs_.members[mover].slot;
    const Vec2 free = freeChange(state, slot, end);
    const Vec2 change = free + (pushOf(mover, free) - rounding) * scale;
    state.details[slot].guidedVelocity += change;
    setVelocity(pushes_[mover], change);
  }
}

void ContactSolver::storePaths(State& state, const Moment& end) {
  double drift = 0;  // squared, in radii
  auto support = pairs_.supports.begin();
  for (std::uint32_t mover = 1; mover < movers_.size(); ++mover) {
    Body& body = state.bodies[pairs_.members[mover].slot];
    Vec2 move{movers_[mover].dx - starts_[mover].dx, movers_[mover].dy - starts_[mover].dy};
    const double radiusSquared = body.radius * body.radius;
    if (lengthSquared(move) > leash * leash * radiusSquared) move = direction(move) * (leash * body.radius);
    const auto first = support;
    while (support != pairs_.supports.end() && support->mover == mover) ++support;
    if (support != first) move = keptClear(move, {first, support}, body.radius);
    if (lengthSquared(move) > drift * radiusSquared) drift = lengthSquared(move) / radiusSquared;
    body.velocity = move * (1 / end.glide);
  }
  state.grid.allowDrift(std::sqrt(drift));
}

void ContactSolver::finish(State& state, double share) {
  if (seconds_ == 0) return;
  state.grid.allowDrift(0);
  for (std::uint32_t mover = 1; mover < movers_.size(); ++mover) {
    const Slot slot = pairs_.members[mover].slot;
    if (state.roles[slot] != Role::Guided) continue;
    Body& body = state.bodies[slot];
    Details& ball = state.details[slot];
    ball.driftX += static_cast<float>(body.velocity.x * seconds_ * share);
 ball.driftY += static_cast<float>(body.velocity.y * seconds_ * share);
    body.velocity = {};
    if (state.wraps()) body.position = state.inside({body.position});
    state.grid.place(slot, body.position);
    if (share < 1) ball.guidedVelocity -= velocityOf(pushes_[mover]) * (1 - share);
  }
  review_.afterSlice(state, pairs_, movers_, substep_, seconds_ * share);
}

}  // namespace carom
