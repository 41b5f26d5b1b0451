#pragma once

#include <chrono>

namespace carom::cli {

/// Tells on standard error how far a run has come, once it has proved to be a long one. On a terminal it
/// rewrites one line; in a log it adds a line now and then.
class Progress {
 public:
  explicit Progress(double totalSeconds);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void show(double seconds);
  /// Makes way for output, if that goes to a terminal too.
  void erase();

 private:
  using Clock = std::chrono::steady_clock;

  double total_;
  bool onTerminal_;
  bool sharesTerminal_;
  bool standing_ = false;  ///< a line is there to be rewritten
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_ = start_ + std::chrono::seconds(2);
};

}  // namespace carom::cli
