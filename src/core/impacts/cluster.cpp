#include "core/impacts/cluster.hpp"

#include <algorithm>

namespace carom {
namespace {

// In a larger cluster, the wave goes on as further events at the same instant.
constexpr std::size_t mostMembers = 256;
constexpr std::size_t mostLinks = 1024;
constexpr int mostRounds = 1024;
constexpr int mostSweeps = 256;

}  // namespace

std::uint32_t Cluster::join(const State& state, Partner partner) {
  if (state.isStatic(partner)) return 0;
  const auto found = std::find(members_.begin() + 1, members_.end(), partner.index());
  const auto member = static_cast<std::uint32_t>(found - members_.begin());
  if (found == members_.end()) members_.push_back(partner.index());
  return member;
}

void Cluster::gather(State& state, const Touch& first) {
  members_.assign(1, 0);
  const std::uint32_t firstMember = join(state, Partner::ball(first.ball));
  links_.assign(1, {first, firstMember, join(state, first.other)});
  for (std::uint32_t a = 1; a < std::min(members_.size(), mostMembers) && links_.size() < mostLinks; ++a) {
    const Slot slot = members_[a];
    if (state.modes[slot] != Mode::Exact) continue;
    touches_.clear();
    findWallTouches(state, slot, 0, touches_);
    if (state.bounces()) findBallTouches(state, slot, Grid::hasty, touches_);
    state.work += 1 + touches_.size();
    for (const Touch& touch : touches_) {
      const std::uint32_t b = join(state, touch.other);
      const bool isFirst =
          (a == 1 && touch.other == first.other) || (b == 1 && Partner::ball(slot) == first.other);
      const bool seen = b != 0 && b < a && state.modes[members_[b]] == Mode::Exact;
      if (!isFirst && !seen) links_.push_back({touch, a, b});
    }
  }
  changes_.resize(members_.size());
}

bool Cluster::findClosing(State& state) {
  closing_.clear();
  for (const auto& [touch, a, b] : links_) {
    if (state.modes[touch.ball] != Mode::Exact && (b == 0 || state.modes[members_[b]] != Mode::Exact))
      continue;
    const Encounter encounter = encounterAt(state, touch);
    if (isImpact(state, encounter)) closing_.push_back({encounter, a, b});
  }
  state.work += 1 + links_.size() / 8;
  return !closing_.empty();
}

void Cluster::push(const Closing& closing, double impulse) {
  const Encounter& encounter = closing.encounter;
  changes_[closing.a] -= encounter.touch.normal * (impulse * encounter.inverseMassA);
  changes_[closing.b] += encounter.touch.normal * (impulse * encounter.inverseMassB);
}

double Cluster::mostInelasticScale() {
  for (const Closing& closing : closing_) changes_[closing.a] = changes_[closing.b] = {};
  for (const Closing& closing : closing_) push(closing, closing.impulse);
  double wanted = 0, achieved = 0;
  for (const auto& [encounter, a, b, impulse] : closing_) {
    wanted += impulse * encounter.approach();
    achieved += impulse * dot(changes_[b] - changes_[a], encounter.touch.normal);
  }
  return achieved > 0 ? wanted / achieved : 0;
}

void Cluster::solveImpulses() {
  // First the impulses that would just stop every closing, by Gauss-Seidel sweeps.
  for (const Closing& closing : closing_) changes_[closing.a] = changes_[closing.b] = {};
  const std::size_t sweeps = std::min<std::size_t>(mostSweeps, 8 + 16 * mostSweeps / closing_.size());
  for (std::size_t sweep = 0; sweep < sweeps; ++sweep) {
    bool converged = true;
    for (Closing& closing : closing_) {
      const Encounter& encounter = closing.encounter;
      const double left =
          encounter.approach() + dot(changes_[closing.a] - changes_[closing.b], encounter.touch.normal);
      const double more =
          std::max(left / (encounter.inverseMassA + encounter.inverseMassB), -closing.impulse);
      closing.impulse += more;
      push(closing, more);
      converged &= std::abs(more) <= 1e-15 * closing.impulse;
    }
    if (converged) break;
  }

  // Scaling makes the energy come out right even if the sweeps fell short. Unequal restitutions could still
  // add some, so the rebound is checked too.
  const double scale = mostInelasticScale();
  for (Closing& closing : closing_) closing.impulse *= scale * (1 + closing.encounter.restitution);
  const double most = 2 * mostInelasticScale();
  for (Closing& closing : closing_) closing.impulse *= std::min(most, 1.0);
}

void Cluster::resolve(State& state, Handover& handover, const Touch& first) {
  gather(state, first);
  int rounds = 0;
  for (; findClosing(state); ++rounds) {
    if (rounds == mostRounds) {
      for (const Closing& closing : closing_)
        handover.guideBoth(state, closing.encounter.touch, Reason::Collapse);
      break;
    }
    solveImpulses();
    state.work += closing_.size();
    std::erase_if(closing_, [](const Closing& closing) { return closing.impulse == 0; });
    for (const Closing& closing : closing_) Handover::prepare(state, closing.encounter, closing.impulse);
    for (const Closing& closing : closing_) applyImpulse(state, closing.encounter, closing.impulse);
    for (const Closing& closing : closing_) recordImpact(state, closing.encounter, closing.impulse);
    for (const Closing& closing : closing_) handover.strain(state, closing.encounter);
    // Each member plans once, below, however many impacts it has had.
    state.replan.clear();
  }
  if (rounds == 0) handover.strain(state, encounterAt(state, first).stilled());

  // Static surfaces come first: whether a ball slides on one decides whether others press on the ball.
  for (const bool fixed : {true, false}) {
    for (const Link& link : links_) {
      if ((link.b == 0) == fixed)
        handover.settle(state, link.touch, encounterAt(state, link.touch).restitution);
    }
  }
  state.replan.assign(members_.begin() + 1, members_.end());
}

}  // namespace carom
