#include "sandbox/time/clock.hpp"

#include <algorithm>
#include <ctime>

namespace carom::sandbox {
namespace {

constexpr double longestFrame = 0.25;  // s; slower frames slow the world down
constexpr double longGap = 1;          // s; the page was hidden, which says nothing about the device

/// Not by <chrono>, whose error handling every figure would have to download.
double steadySeconds() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

}  // namespace

Clock::Clock(const Budget& budget)
    : stopwatch_(budget.stopwatch ? budget.stopwatch : steadySeconds), allowance_(budget.frameSeconds) {}

void Clock::beginFrame(double time, double speed) {
  elapsed_ = std::max(0.0, time - lastTime_.value_or(time));
  if (elapsed_ > longGap) elapsed_ = stepSeconds;
  counted_ = std::min(elapsed_, longestFrame);
  lastTime_ = time;
  if (speed < speed_)
    ahead_ = std::min(ahead_, stepSeconds * speed);  // or the next step would be long in coming
  speed_ = speed;
  ahead_ -= counted_ * speed;
  steps_ = 0;
  beginWork();
}

void Clock::stepped(double seconds) {
  ahead_ += seconds;
  ++steps_;
}

void Clock::endFrame() {
  const double lost = owed() > sameMoment ? owed() : 0;
  ahead_ += lost;
  if (steps_ > 0) endWork(steps_);
  if (elapsed_ == 0) return;
  const double share = (counted_ - lost / speed_) / elapsed_;
  // It settles in about a second, and no one frame weighs enough for a stall or two to raise the notice.
  pace_.achieved += (share - pace_.achieved) * 1.5 * std::min(counted_, 0.05);
  pace_.slowed = pace_.achieved < (pace_.slowed ? 0.92 : 0.8);  // two thresholds, so it does not flicker
}

void Clock::endWork(int steps) {
  const double cost = (stopwatch_() - began_) / steps;
  pace_.stepSeconds += (cost - pace_.stepSeconds) * (pace_.stepSeconds == 0 ? 1 : 0.1);
}

void Clock::stop() {
  lastTime_.reset();
  ahead_ = 0;
  pace_.achieved = 1;
  pace_.slowed = false;
}

}  // namespace carom::sandbox
