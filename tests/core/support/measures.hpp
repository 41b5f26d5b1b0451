// Running a world, and measuring it without the engine's help.
#pragma once

#include <functional>
#include <ostream>
#include <vector>

#include <gtest/gtest.h>

#include <carom/world.hpp>

#include "worlds.hpp"

namespace carom {

void PrintTo(Vec2 v, std::ostream* out);
void PrintTo(const Target& target, std::ostream* out);

namespace test {

/// Advances by exactly `seconds`, in as many calls as the work limit makes necessary.
void advance(World& world, double seconds);
/// Advances in steps of 1/60 s. Stops at the test's first failure, so that one fault gives one message.
void run(World& world, double seconds, const std::function<void()>& afterEachStep = {});

std::vector<BallView> ballsOf(const World& world);
/// Kinetic and potential.
double energy(const World& world);
double rmsSpeed(const World& world);
double topSpeed(const World& world);

/// From one point to the nearest image of another.
Vec2 offsetBetween(Vec2 from, Vec2 to, const Bounds& bounds);

/// Over the pairs of balls that overlap, as fractions of the smaller radius. Blind to wrapping edges.
struct Overlaps {
  double mean = 0;
  double worst = 0;
};
Overlaps overlapsOf(const World& world);

/// The same, of the pairs in which either ball is reported as exact.
double worstExactOverlap(const World& world);

testing::AssertionResult near(Vec2 actual, Vec2 expected, double tolerance);
/// Every number is finite, and every moving ball is inside the bounds, less `sink` of its radius.
testing::AssertionResult isLegal(const World& world, double sink = 0.15);

}  // namespace test
}  // namespace carom
