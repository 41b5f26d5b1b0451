// The substeps of a tick: sequential impulses with warm starts (see Erin Catto, "Solver2D", 2024).
#include <algorithm>
#include <utility>

#include "core/contacts/tick.hpp"

namespace carom {
namespace {

/// In a narrow V, sweeps would take thousands of turns to agree. So this finds both impulses at once.
void solveWedge(Support& a, Support& b, Vec2& velocity) {
  const double cosine = dot(a.normal, b.normal), sineSquared = 1 - cosine * cosine;
  if (sineSquared < tuning::touchingGap) return;  // parallel
  const double closingA = dot(velocity, a.normal) - a.room, closingB = dot(velocity, b.normal) - b.room;
  const double moreA = (closingA - cosine * closingB) / sineSquared;
  const double moreB = (closingB - cosine * closingA) / sineSquared;
  // As far as neither comes to pull.
  double share = 1;
  if (moreA < 0) share = std::min(share, a.impulse / -moreA);
  if (moreB < 0) share = std::min(share, b.impulse / -moreB);
  a.impulse = std::max(a.impulse + moreA * share, 0.0);
  b.impulse = std::max(b.impulse + moreB * share, 0.0);
  velocity -= (a.normal * moreA + b.normal * moreB) * share;
}

}  // namespace

[[gnu::noinline]] void Tick::solve(double substep, int substeps) {
  SolverBodies& bodies = space_.bodies;
  const double drag = state_.settings.drag, tolerance = island_.tolerance;
  const Moment each = momentAfter(substep, drag);
  const auto seconds = static_cast<float>(substep), glide = static_cast<float>(each.glide);
  for (Float2& pull : bodies.pulls) pull = {pull.x * glide, pull.y * glide};

  // Each substep starts by repeating the last one's pushes, so the first needs those of the last tick.
  const double rescale = island_.substep > 0 ? keptShare() * substep / island_.substep : 0;
  island_.substep = substep;
  bodies.unpushed = bodies.velocities;
  unapplyImpulses(island_.batches, bodies.unpushed.data(), static_cast<float>(rescale));
  for (Support& support : island_.supports) {
    support.impulse *= rescale;
    bodies.unpushed[support.seat] =
        narrow(widen(bodies.unpushed[support.seat]) + support.normal * support.impulse);
  }

  island_.exchange = {};
  Path frame = island_.frame;
  double hardest = 0;  // radii a second
  int done = 0;
  for (bool inHand = true; inHand && done < substeps; ++done) {
    const Vec2 frameVelocity = moveAfter(frame, each) / substep;
    const Substep plan = planSubstep(repeatPushes(bodies, static_cast<float>(each.fade)), frameVelocity);
    solveMotors(frameVelocity);
    hardest = solvePairs(island_.batches, bodies, plan);
    // Supports come last, so that nothing is pushed into a wall.
    hardest = std::max(hardest, solveSupports(frame.position, frameVelocity));
    for (const TickSpace::Drive& drive : space_.drives) {
      const Vec2 given = drive.impulse * island_.members[drive.seat].mass;
      island_.exchange.handImpulse += given;
      island_.exchange.handWork += dot(given, frameVelocity + widen(bodies.velocities[drive.seat]));
    }
    frame = {positionAfter(frame, each), velocityAfter(frame, each), frame.acceleration};
    // A contact gives by about its impulse times the substep. If that is too much, plan again at once.
    inHand = moveBodies(bodies, seconds) && hardest * substep < 2 * tolerance;
  }
  if (done < substeps) seconds_ = substep * done;

  island_.load = hardest / substep;
  // A steady load's impulse shrinks with the substep. One that is still growing needs more than that.
  const double give = hardest * substep / (tuning::steadyGive * tolerance);
  const double last = std::min(island_.nextSubstep, tuning::frame);
  const double wanted = give < 2 ? substep / std::sqrt(give) : substep / (2 * give);
  // Each change of stiffness jolts a small island, which would keep it ringing. So it softens only slowly,
  // unless its load has gone.
  const double growth = island_.isLarge() || wanted > 4 * last ? 2 : 1 + 1.0 / tuning::mostSubsteps;
  island_.nextSubstep = std::min(wanted, std::max(substep, last) * growth);
  state_.work += 4 + island_.size() / 2 + done * (island_.batches.size() + island_.supports.size() + 4) / 16;
}

/// Balls that have no room can hold each other up with any force at all, and rounding would build one without
/// limit. So they keep no more than all their weight on the lightest would explain.
double Tick::keptShare() const {
  if (island_.reason != Reason::Crowded) return 1;
  const double lightest = std::ranges::min(island_.balls(), {}, &Member::mass).mass;
  const double explained = strongest_ * (mass_ / lightest) / smallest_;
  return island_.load > explained ? explained / island_.load : 1;
}

/// Contacts only ever stop things. But repeated impulses make a pile a spring, which would throw its load
/// back up. So while its contacts do work, all together, each gives up a share of its impulse and stays
/// pressed in. That acts along the normal, equally on both balls, and not on what slides, falls or drifts.
Substep Tick::planSubstep(const PushSums& sums, Vec2 frameVelocity) const {
  const auto weightOf = [&](Seat seat) { return space_.bodies.weights[seat].x; };
  double work = sums.work;
  for (const Support& support : island_.supports)
    work -= weightOf(support.seat) * support.impulse * dot(support.normal, frameVelocity);
  for (const TickSpace::Drive& drive : space_.drives)
    work -= weightOf(drive.seat) * dot(drive.impulse, drive.motor.velocity - frameVelocity);
  const auto seconds = static_cast<float>(island_.substep);
  if (work <= 0 || sums.squared == 0) return {seconds};

  // An island sags by about its tolerance for each layer. Any faster rebound is from a blow, and all goes.
  const double sag = island_.tolerance * std::sqrt(static_cast<double>(island_.size())) * smallest_;
  const double ofBlow = work - std::sqrt(2 * strongest_ * sag * sums.squared);
  if (ofBlow > 0 && island_.overlap < tuning::worstOverMean * island_.halo())
    return {seconds, static_cast<float>(std::min(ofBlow / sums.squared, 1.0)), static_cast<float>(never)};
  // Under a lasting load, giving way has its price in overlap. A small island soon stops ringing by itself.
  const double share =
      island_.isCrushed() || !island_.isLarge() ? 0 : tuning::unloading * std::min(work / sums.squared, 1.0);
  return {seconds, static_cast<float>(share), static_cast<float>(island_.slop())};
}

void Tick::solveMotors(Vec2 frameVelocity) {
  for (TickSpace::Drive& drive : space_.drives) {
    Float2& velocity = space_.bodies.velocities[drive.seat];
    const Vec2 old = drive.impulse;
    const double most = drive.motor.acceleration * island_.substep;
    drive.impulse = old + drive.motor.velocity - frameVelocity - widen(velocity);
    if (length(drive.impulse) > most) drive.impulse = direction(drive.impulse) * most;
    velocity = narrow(widen(velocity) + drive.impulse - old);
  }
}

/// As `solvePairs`, but in doubles and against the true shape.
double Tick::solveSupports(Vec2 frameMove, Vec2 frameVelocity) {
  const double substep = island_.substep;
  double hardest = 0;
  forEachSupported(island_, [&](Seat seat, std::span<Support> supports) {
    const Vec2 move = frameMove + widen(space_.bodies.moves[seat]);
    Vec2 velocity = frameVelocity + widen(space_.bodies.velocities[seat]);
    Support *first = nullptr, *second = nullptr;  // of those that push
    for (Support& support : supports) {
      velocity += support.normal * support.impulse;
      static_cast<Clearance&>(support) = clearanceAt(support, move);
      // A curve falls away as the ball goes along it, so the joint of two walls is not felt.
      support.room = std::max(support.gap, 0.0) / substep - pressOn(support, velocity, {}) * substep / 2;
      support.impulse = std::max(dot(velocity, support.normal) - support.room, 0.0);
      velocity -= support.normal * support.impulse;
      if (support.impulse > 0) second = std::exchange(first, &support);
    }
    if (second != nullptr) solveWedge(*first, *second, velocity);

    space_.bodies.velocities[seat] = narrow(velocity - frameVelocity);
    const Member& member = island_.members[seat];
    for (const Support& support : supports) {
      island_.exchange.wallImpulse -= support.normal * (support.impulse * member.mass);
      if (support.impulse > hardest * member.radius) hardest = support.impulse / member.radius;
    }
  });
  return hardest;
}

}  // namespace carom
