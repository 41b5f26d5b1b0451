#include "sandbox/instruments/account.hpp"

#include <algorithm>

#include "sandbox/time/clock.hpp"

namespace carom::sandbox {
namespace {

constexpr std::size_t mostSamples = 2047;  // and the present one
constexpr std::size_t largeWorld = 2000;   // balls

}  // namespace

Account::Account(const World& world) : opening_(world.ledger()) { update(world); }

void Account::update(const World& world) {
  const Totals totals = world.totals();
  const auto since = [&](auto Ledger::*entry) { return world.ledger().*entry - opening_.*entry; };
  const auto lost = [&](double Ledger::*entry) { return opening_.*entry - world.ledger().*entry; };
  sample_ = {.time = world.time(),
             .kinetic = totals.kineticEnergy,
             .potential = totals.potentialEnergy,
             .energy = totals.kineticEnergy + totals.potentialEnergy,
             .momentum = totals.momentum,
             .impacts = world.collisionCount(),
             .restitution = lost(&Ledger::ballLoss),
             .walls = lost(&Ledger::wallLoss),
             .drag = lost(&Ledger::dragLoss),
             .hand = since(&Ledger::handWork) + since(&Ledger::editWork),
             .other = lost(&Ledger::contactLoss),
             .wrapping = since(&Ledger::wrapWork),
             .settings = since(&Ledger::settingsWork),
             .separation = since(&Ledger::overlapWork),
             .gravityImpulse = since(&Ledger::gravityImpulse),
             .dragImpulse = since(&Ledger::dragImpulse),
             .handImpulse = since(&Ledger::handImpulse) + since(&Ledger::editImpulse),
             .wallImpulse = since(&Ledger::wallImpulse)};
  mass_ = totals.mass;
  centreOfMass_ = totals.centreOfMass;
  unbooked_ = 0;
}

void Account::stepped(const World& world) {
  if (world.ballCount() <= largeWorld || ++unbooked_ >= 12) update(world);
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
  if (out.empty() && (present.energy != samples_.front().energy || present.handImpulse != Vec2{}))
    out.push_back(samples_.front());
  out.push_back(present);
}

}  // namespace carom::sandbox
