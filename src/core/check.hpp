// Invariants. They are checked in the sanitizer build, and so by the fuzzers, and cost nothing elsewhere.
#pragma once

#include <cstdio>
#include <cstdlib>

namespace carom {

#ifdef CAROM_CHECKS
inline constexpr bool checking = true;
#else
inline constexpr bool checking = false;
#endif

inline void check(bool holds, const char* invariant) {
  if (!checking || holds) return;
  std::fprintf(stderr, "Carom has a fault: it should hold that %s\n", invariant);
  std::abort();
}

struct State;
class ContactSolver;

/// All that must hold between two slices.
void checkInvariants(const State& state, const ContactSolver& contacts);

}  // namespace carom
