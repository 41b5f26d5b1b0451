#include "sandbox/instruments/account.hpp"

#include <algorithm>

#include "sandbox/time/clock.hpp"

namespace carom::sandbox {
namespace {

constexpr std::size_t mostSamples = 2047;  // and the present one
constexpr std::size_t largeWorld = 2000;   // balls

}  // namespace

Account::Account(const World& world) {
  measure(world);
  weigh(world);
}

void Account::measure(const World& world) {
  const Totals totals = world.totals();
  sample_.time = world.time();
  sample_.kinetic = totals.kineticEnergy;
  sample_.potential = totals.potentialEnergy;
  sample_.energy = totals.kineticEnergy + totals.potentialEnergy;
  sample_.momentum = totals.momentum;
  sample_.impacts = world.collisionCount();
  mass_ = totals.mass;
  centreOfMass_ = totals.centreOfMass;
  ledger_ = world.ledger();
  lasting_ = world.status().contact > 0;
  unbooked_ = 0;
}

void Account::weigh(const World& world) {
  ownForce_ = {};
  for (const BallId id : world.ballIds()) {
    const Ball ball = world.ball(id);
    if (!ball.fixed) ownForce_ += ball.acceleration * massOf(ball);
  }
}

void Account::edit(const World& world) {
  const Sample before = sample_;
  measure(world);
  sample_.hand += sample_.energy - before.energy;
  sample_.handImpulse += sample_.momentum - before.momentum;
}

void Account::stepped(const World& world) {
  if (world.ballCount() <= largeWorld || ++unbooked_ >= 12) advance(world);
}

void Account::advance(const World& world) {
  if (world.time() == sample_.time) return;
  const Account old = *this;
  const Sample& before = old.sample_;
  measure(world);
  const Settings& settings = world.settings();
  const double seconds = sample_.time - before.time;
  const bool lasting = lasting_ || old.lasting_;

  const double restitution = old.ledger_.ballLoss - ledger_.ballLoss;
  const double walls = old.ledger_.wallLoss - ledger_.wallLoss;
  const double hand = ledger_.handWork - old.ledger_.handWork;
  const double rest = sample_.energy - before.energy - restitution - walls - hand;
  // Drag takes 2 * drag * kinetic energy a second. Where nothing else can take any, it took exactly the rest.
  const bool lifted = settings.bounds.edges == Edges::Wrap || settings.response == Response::Separate;
  const bool onlyDrag = settings.drag > 0 && !lasting && !(lifted && sample_.potential != 0);
  const double drag = onlyDrag ? rest : -settings.drag * (before.kinetic + sample_.kinetic) * seconds;
  sample_.restitution += restitution;
  sample_.walls += walls;
  sample_.hand += hand;
  sample_.drag += drag;
  sample_.other += rest - drag;

  const Vec2 gravityImpulse = (settings.gravity * mass_ + ownForce_) * seconds;
  const Vec2 handImpulse = ledger_.handImpulse - old.ledger_.handImpulse;
  const Vec2 restImpulse = sample_.momentum - before.momentum - gravityImpulse - handImpulse;
  const bool walled =
      settings.bounds.edges == Edges::Solid || world.wallCount() > 0 || world.status().fixed > 0;
  const bool touched = lasting || sample_.impacts != before.impacts || gravityImpulse != Vec2{};
  const Vec2 dragImpulse = settings.drag > 0 && !(walled && touched)
                               ? restImpulse
                               : (before.momentum + sample_.momentum) * (-settings.drag * seconds / 2);
  sample_.gravityImpulse += gravityImpulse;
  sample_.handImpulse += handImpulse;
  sample_.dragImpulse += dragImpulse;
  sample_.wallImpulse += restImpulse - dragImpulse;
}

void Series::restart(const Sample& first) {
  samples_.assign(1, first);
  interval_ = stepSeconds;
}

void Series::offer(const Sample& sample) {
  if (sample.time < samples_.back().time + interval_ - sameMoment) return;
  if (samples_.size() == mostSamples) {
    for (std::size_t kept = 0; 2 * kept < mostSamples; ++kept) samples_[kept] = samples_[2 * kept];
    samples_.resize(mostSamples / 2 + 1);
    interval_ = (samples_.back().time - samples_.front().time) / static_cast<double>(samples_.size() - 1);
    return;
  }
  samples_.push_back(sample);
}

void Series::dropAfter(double time) {
  while (samples_.size() > 1 && samples_.back().time > time) samples_.pop_back();
}

void Series::readUpTo(const Sample& present, std::vector<Sample>& out) const {
  const auto end = std::ranges::lower_bound(samples_, present.time, {}, &Sample::time);
  out.assign(samples_.begin(), end);
  // The account runs from the first sample, which must stay if an edit has followed it at the same moment.
  if (out.empty() && (present.hand != 0 || present.handImpulse != Vec2{})) out.push_back(samples_.front());
  out.push_back(present);
}

}  // namespace carom::sandbox
