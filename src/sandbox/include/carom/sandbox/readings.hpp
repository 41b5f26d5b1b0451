// What the instruments measure, ready for a host to lay out. Each `key` is a stable name, by which a host can
// reword the English beside it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <carom/geometry.hpp>
#include <carom/reports.hpp>

namespace carom::sandbox {

/// Four significant digits, as every instrument shows them.
std::string formatNumber(double value);

/// One line of working: `formula` = `working` = `result`. Either of the first two may be empty.
struct Row {
  std::string key;
  std::string name;     ///< "Impulse"
  std::string formula;  ///< "J = (1 + e) u / (1/m1 + 1/m2)"
  std::string working;  ///< the same with numbers in it
  std::string result;   ///< "7.5 kg m/s"
  double value = 0;     ///< the result, unrounded
};

/// A titled piece of working.
struct Page {
  std::string key;
  std::string title;
  std::string text;  ///< a sentence or two
  std::vector<Row> rows;
};

struct OverlapReading {
  BallId ball = 0;
  std::optional<BallId> other;  ///< none for the point
  Circle a, b;                  ///< the point is a circle of radius 0
  double distance = 0;
  double radii = 0;
  Overlap verdict = Overlap::Apart;
  Page page;  ///< its key and title are the verdict
};

/// One impact taken apart, or one overlap before and after `separate`.
struct Inspection {
  std::optional<Impact> impact;  ///< none for `separate`
  std::vector<Page> pages;
  int page = 0;  ///< the one that the picture shows
};

/// Energy (J) and momentum (kg m/s) at one moment. The account says what each cause has given since the first
/// sample, so a loss is negative. Each is measured by the engine, and none is a remainder.
struct Sample {
  double time = 0;
  double kinetic = 0;
  double potential = 0;
  double energy = 0;
  Vec2 momentum;
  std::uint64_t impacts = 0;

  double restitution = 0;  ///< impacts between moving balls
  double walls = 0;        ///< impacts with walls, edges and fixed balls
  double drag = 0;
  double hand = 0;        ///< drags, throws, shots and edits
  double other = 0;       ///< lasting contact
  double wrapping = 0;    ///< potential energy from passing through wrapping edges
  double settings = 0;    ///< potential energy from changes of gravity and bounds
  double separation = 0;  ///< potential energy from pushing overlaps apart

  // Likewise for momentum.
  Vec2 gravityImpulse, dragImpulse, handImpulse, wallImpulse;
};

/// Equal bins of speed, from 0 to `maxSpeed`, over the balls that can move.
struct Histogram {
  double maxSpeed = 0;
  std::vector<double> counts;    ///< the last bin also holds anything faster
  std::vector<double> expected;  ///< by Maxwell-Boltzmann in two dimensions, for the same masses and energy
};

/// A header and one row per sample, in round-trip digits.
std::string toCsv(const std::vector<Sample>& series);

}  // namespace carom::sandbox
