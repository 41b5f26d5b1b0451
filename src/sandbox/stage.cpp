#include "sandbox/stage.hpp"

#include <algorithm>

namespace carom::sandbox {
namespace {

constexpr std::size_t mostEvents = 512;  // for a host that never takes them
constexpr std::size_t mostRecent = 256;

template <class Item>
void keepLast(std::vector<Item>& items, std::size_t count) {
  if (items.size() > count) items.erase(items.begin(), items.end() - static_cast<std::ptrdiff_t>(count));
}

}  // namespace

Stage::Stage(const Budget& spending)
    : budget(spending), clock(spending), timeline(scene, spending.historyBytes) {}

void Stage::worldChanged() {
  motion.invalidate();
  inspector.reset();
  if (picked && !world.hasBall(*picked)) picked.reset();
  dirty = true;
}

void Stage::timeAdvanced() {
  for (const Impact& impact : timeline.impacts()) {
    emit(Event::Kind::Collision, impact.ball, impact);
    if (impact.other.kind == Target::Kind::Ball) recent.push_back(impact);
  }
  keepLast(recent, mostRecent);
  if (options.show.trails) trails.extend(*this);
}

void Stage::sync() {
  if (!timeline.missedChange()) return;
  timeline.recordMissedChange();
  sought.reset();
  worldChanged();
  motion.settle();
  frameCamera();
  timeAdvanced();
  emit(Event::Kind::Change);
}

void Stage::restart() {
  timeline.restart();
  sought.reset();
  clock.stop();
  worldChanged();
  motion.settle();
  frameCamera();
  recent.clear();
  trails.clear();
  histogramTime.reset();
  showMoment();
  arrows.calibrate(*this);
  emit(Event::Kind::Change);
}

void Stage::perform(const Command& command) {
  sought.reset();
  timeline.perform(command, !playing);
  worldChanged();
}

double Stage::advance(const Command& command) {
  const double began = world.time();
  if (timeline.replaying() && command.kind == Command::Kind::Step && !gestures.dragging()) {
    timeline.replayStep();
    worldChanged();
    frameCamera();
  } else {
    gestures.beforeStep();
    keyboard.beforeStep();
    perform(command);
  }
  timeAdvanced();
  return world.time() - began;
}

void Stage::approach() {
  if (!sought) return;
  if (timeline.approach(*sought)) {
    sought.reset();
    emit(Event::Kind::Change);
  }
  worldChanged();
  frameCamera();
  recent.clear();
  trails.dropAfter(world.time());
}

void Stage::setPlaying(bool play) {
  if (play == playing) return;
  if (play && editing()) gestures.cancelAll();
  playing = play;
  if (play) inspector.reset();
  clock.stop();
  dirty = true;
  emit(Event::Kind::Change);
}

Account Stage::account() const {
  Account present = timeline.account();
  if (!running() && present.latest().time != world.time()) present.update(world);
  return present;
}

bool Stage::running() const {
  return playing && (timeline.replaying() || !world.atRest() || gestures.dragging() || keyboard.nudging());
}

void Stage::emit(Event::Kind kind, BallId ball, const Impact& impact) {
  if (kind == Event::Kind::Change && !events.empty() && events.back().kind == kind) return;
  if (events.size() == mostEvents) {
    // Collisions give way first, so that a busy frame loses no grab or release.
    std::size_t surplus = mostEvents / 2;
    std::erase_if(events, [&](const Event& event) {
      const bool drop = surplus > 0 && event.kind == Event::Kind::Collision;
      surplus -= drop ? 1 : 0;
      return drop;
    });
    keepLast(events, mostEvents * 3 / 4);
  }
  events.push_back({kind, ball, impact});
}

}  // namespace carom::sandbox
