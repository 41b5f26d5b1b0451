#pragma once

#include <string>

namespace carom {

/// Few digits that read back to the same bits, in any locale: "0.1", "3", "1e-12".
std::string writeNumber(double value);

}  // namespace carom
