// Series stand in for exp and log, whose last bits differ from one C library to the next.
#include "core/geometry/flight.hpp"

#include <initializer_list>

namespace carom {

double glideAfter(double seconds, double drag) {
  const double z = drag * seconds;
  double sum = 1;
  for (int n = 16; n >= 2; --n) sum = 1 - z / n * sum;
  return seconds * sum;
}

double fallAt(double glide, double drag) {
  // -log(1 - z) = 2 (w + w^3 / 3 + w^5 / 5 + ...), where w = z / (2 - z).
  const double z = drag * glide;
  const double q = 1 / (2 - z);
  const double wSquared = z * q * z * q;
  double sum = 0;
  for (const double term :
       {1. / 21, 1. / 19, 1. / 17, 1. / 15, 1. / 13, 1. / 11, 1. / 9, 1. / 7, 1. / 5, 1. / 3}) {
    sum = term + wSquared * sum;
  }
  return glide * glide * q * (1 + 2 * z * q * q * sum);
}

}  // namespace carom
