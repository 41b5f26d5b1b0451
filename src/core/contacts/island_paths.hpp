// An island while its tick runs. A member's path is its mean motion over the tick; its true velocity goes
// evenly from that at the start to that at the end. The difference is its slip.
#pragma once

#include "core/contacts/island.hpp"

namespace carom {

/// Call when the members have their paths and slips, for a tick that starts now.
void startPaths(State& state, Island& island, double seconds);

/// Files the members in the grid where they are now.
void refile(State& state, Island& island);

/// At the end of a slice: brings the slips in `state`, and the ledger, up to now.
void publish(State& state, Island& island);

/// Ends the tick now, early or not. Each path then has its ball's true velocity.
void stopPaths(State& state, Island& island);

}  // namespace carom
