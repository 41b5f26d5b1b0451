// What the impact solver expects of each ball.
#pragma once

#include <cstdint>

#include "core/model/partner.hpp"

namespace carom {

struct alignas(16) NextEvent {
  Partner partner;                   ///< what it meets when it is due; nothing, if it need only look again
  std::uint32_t partnerVersion = 0;  ///< the meeting is off if the partner's version has moved on
  float recheckDelay = 0;            ///< if the meeting is off, how much later it need look again
  std::uint32_t version = 0;         ///< counts the changes of its own path
};

}  // namespace carom
