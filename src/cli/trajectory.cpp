#include "cli/trajectory.hpp"

#include <array>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <string>
#include <system_error>
#include <vector>

#include "cli/progress.hpp"

namespace carom::cli {
namespace {

constexpr double stepsPerSecond = 60;
// Two times are one moment if they differ by less than this share, as 3 * 0.1 and 18 / 60 do.
constexpr double sameMoment = 1e-14;

template <class Number, class... Format>
void append(std::string& text, char separator, Number number, Format... format) {
  std::array<char, 32> digits{};
  text.append(digits.data(), std::to_chars(digits.data(), &digits.back(), number, format...).ptr);
  text += separator;
}

void checkOutput(bool written) {
  if (!written) throw std::system_error(errno, std::generic_category(), "cannot write the output");
}

class Run {
 public:
  Run(World& world, double seconds) : world_(world), progress_(seconds) {}

  void printAt(double time) {
    const double steps = time * stepsPerSecond;
    const auto wholeSteps = static_cast<std::uint64_t>(steps * (1 + sameMoment));
    for (; steps_ < wholeSteps; ++steps_) advance(world_, 1 / stepsPerSecond);
    const double rest = steps - static_cast<double>(wholeSteps);
    if (rest <= steps * sameMoment) return print(world_, time);
    // Between two steps. A copy goes the rest of the way, so that the world keeps its own beat.
    World copy = world_;
    advance(copy, rest / stepsPerSecond);
    print(copy, time);
  }

 private:
  /// A step that hits the work limit falls short.
  void advance(World& world, double seconds) {
    while (seconds > 0) {
      seconds -= world.step(seconds);
      progress_.show(world.time());
    }
  }

  void print(const World& world, double time) {
    constexpr int timeDigits = 15;  // drops the rounding from 3 * 0.1
    std::string stamp;
    append(stamp, ',', time, std::chars_format::general, timeDigits);
    world.readBalls(balls_);
    rows_.clear();
    for (const BallView& ball : balls_) {
      rows_ += stamp;
      append(rows_, ',', ball.id);
      append(rows_, ',', ball.position.x);
      append(rows_, ',', ball.position.y);
      append(rows_, ',', ball.velocity.x);
      append(rows_, '\n', ball.velocity.y);
    }
    progress_.erase();
    checkOutput(std::fwrite(rows_.data(), 1, rows_.size(), stdout) == rows_.size());
  }

  World& world_;
  Progress progress_;
  std::uint64_t steps_ = 0;
  std::vector<BallView> balls_;
  std::string rows_;
};

}  // namespace

void printTrajectory(World& world, const Schedule& schedule) {
  std::puts("time,id,x,y,vx,vy");
  Run run(world, schedule.seconds);
  for (std::uint64_t i = 0; schedule.every > 0; ++i) {
    const double time = static_cast<double>(i) * schedule.every;
    if (time >= schedule.seconds * (1 - sameMoment)) break;
    run.printAt(time);
  }
  run.printAt(schedule.seconds);
  checkOutput(std::fflush(stdout) == 0);
}

}  // namespace carom::cli
