#include "core/impacts/cluster.hpp"

#include <algorithm>

#include "core/modes/transition.hpp"

namespace carom {

std::uint32_t Cluster::memberFor(const State& state, Partner partner) {
  if (state.isStatic(partner)) return 0;
  const auto found = std::find(members_.begin() + 1, members_.end(), partner.index());
  const auto member = static_cast<std::uint32_t>(found - members_.begin());
  if (found == members_.end()) members_.push_back(partner.index());
  return member;
}

/// Follows touches from one free ball to the next. An island takes its own ball's share from there.
void Cluster::gather(State& state, ContactSolver& contacts, const Touch& first) {
  members_.assign(1, 0);
  const std::uint32_t firstMember = memberFor(state, Partner::ball(first.ball));
  links_.assign(1, {first, firstMember, memberFor(state, first.other)});
  for (std::uint32_t a = 1; a < members_.size(); ++a) {
    const Slot slot = members_[a];
    contacts.stopIslandOf(state, slot);
    // Packed balls have about three links each, so more is a heap of overlaps.
    const bool full = a >= tuning::clusterSize || links_.size() >= 4 * tuning::clusterSize;
    if (full || !state.modes.isFree(slot)) continue;
    touches_.clear();
    findWallTouches(state, slot, touches_);
    if (state.bounces()) findBallTouches(state, slot, Grid::hasty, touches_);
    sortTouches(touches_);
    state.work += 1 + touches_.size();
    for (const Touch& touch : touches_) {
      const std::uint32_t b = memberFor(state, touch.other);
      const bool isFirst =
          (a == 1 && touch.other == first.other) || (b == 1 && Partner::ball(slot) == first.other);
      const bool seen = b != 0 && b < a && state.modes.isFree(members_[b]);
      if (!isFirst && !seen) links_.push_back({touch, a, b});
    }
  }
  changes_.resize(members_.size());
}

bool Cluster::findClosing(State& state, ContactSolver& contacts) {
  closing_.clear();
  for (const auto& [touch, a, b] : links_) {
    if (!state.modes.isFree(touch.ball) && (b == 0 || !state.modes.isFree(members_[b]))) continue;
    Encounter encounter = encounterAt(state, touch);
    if (!isImpact(state, encounter)) continue;
    if (!contacts.grips().allow(state, encounter)) {
      contacts.join(state, touch, Reason::Held);
    } else {
      closing_.push_back({encounter, a, b});
    }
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
  for (std::size_t sweep = 0; sweep < tuning::clusterSize; ++sweep) {
    bool converged = true;
    for (Closing& closing : closing_) {
      const Encounter& encounter = closing.encounter;
      const double left =
          encounter.approach() + dot(changes_[closing.a] - changes_[closing.b], encounter.touch.normal);
      const double more =
          std::max(left / (encounter.inverseMassA + encounter.inverseMassB), -closing.impulse);
      closing.impulse += more;
      push(closing, more);
      converged &= std::abs(more) <= tuning::rounding * closing.impulse;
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

void Cluster::resolve(State& state, ContactSolver& contacts, Handover& handover, const Touch& first) {
  const auto liftOff = [&](Slot slot) {
    if (state.modes[slot] == Mode::Sliding) Transition::toExact(state, slot);
  };
  const bool slidOff = first.other == state.modes.surfaceOf(first.ball);
  if (slidOff) liftOff(first.ball);
  gather(state, contacts, first);

  // What is left after these rounds comes back as another event, so that a step can end in between.
  std::size_t rounds = 0;
  for (; rounds < tuning::clusterSize && findClosing(state, contacts); ++rounds) {
    solveImpulses();
    state.work += closing_.size();
    std::erase_if(closing_, [](const Closing& closing) { return closing.impulse == 0; });
    for (const auto& [encounter, a, b, impulse] : closing_) {
      liftOff(members_[a]);
      if (b != 0) liftOff(members_[b]);
      applyImpulse(state, encounter, impulse);
    }
    for (const auto& [encounter, a, b, impulse] : closing_)
      recordImpact(state, encounter, impulse, -encounterAt(state, encounter.touch).approach());
    for (const Closing& closing : closing_) handover.afterImpact(state, contacts, closing.encounter);
  }

  // Flat surfaces come first: whether a ball slides on one decides whether anything else presses on it.
  for (const bool flat : {true, false}) {
    for (const Link& link : links_) {
      if ((link.touch.curvature == 0) == flat) Handover::settle(state, contacts, link.touch);
    }
  }
  if (rounds == 0 && state.modes.isFree(first.ball)) handover.afterNoImpact(state, contacts, first);
  for (const Slot slot : std::span(members_).subspan(1)) {
    if (state.modes.isFree(slot)) state.pathChanged(slot);
  }
}

}  // namespace carom
