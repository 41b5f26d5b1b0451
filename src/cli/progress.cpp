#include "cli/progress.hpp"

#include <cstdio>

#include <unistd.h>

namespace carom::cli {
namespace {

constexpr const char* clearLine = "\r\033[K";

}  // namespace

Progress::Progress(double totalSeconds)
    : total_(totalSeconds),
      onTerminal_(isatty(STDERR_FILENO) != 0),
      sharesTerminal_(isatty(STDOUT_FILENO) != 0) {}

Progress::~Progress() {
  if (standing_) std::fputs(clearLine, stderr);
}

void Progress::show(double seconds) {
  const Clock::time_point now = Clock::now();
  if (now < next_ || seconds <= 0) return;
  next_ = now + std::chrono::milliseconds(onTerminal_ ? 200 : 5000);
  const double left = std::chrono::duration<double>(now - start_).count() * (total_ / seconds - 1);
  std::fprintf(stderr, "%s%.0f%%: %.1f of %g s simulated, about %.0f s to go%s", onTerminal_ ? clearLine : "",
               100 * seconds / total_, seconds, total_, left, onTerminal_ ? "" : "\n");
  standing_ = onTerminal_;
}

void Progress::erase() {
  if (!standing_ || !sharesTerminal_) return;
  std::fputs(clearLine, stderr);
  standing_ = false;
}

}  // namespace carom::cli
