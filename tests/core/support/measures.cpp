#include "measures.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <stdexcept>

namespace carom {

void PrintTo(Vec2 v, std::ostream* out) { *out << std::setprecision(15) << '(' << v.x << ", " << v.y << ')'; }

void PrintTo(const Target& target, std::ostream* out) {
  if (target.kind == Target::Kind::Ball) *out << "ball ";
  if (target.kind == Target::Kind::Wall) *out << "wall ";
  if (target.kind == Target::Kind::Edge) *out << "edge ";
  *out << target.id;
}

namespace test {

using testing::PrintToString;

void advance(World& world, double seconds) {
  double left = seconds;
  for (int calls = 0; left > 1e-12 * seconds; calls++) {
    if (calls == 1000) throw std::runtime_error("time has stalled at " + std::to_string(world.time()));
    left -= world.step(left);
  }
}

void run(World& world, double seconds, const std::function<void()>& afterEachStep) {
  const bool failedBefore = testing::Test::HasFailure();
  for (auto steps = std::lround(seconds / dt); steps > 0; steps--) {
    advance(world, dt);
    if (afterEachStep) afterEachStep();
    if (!failedBefore && testing::Test::HasFailure()) return;
  }
}

std::vector<BallView> ballsOf(const World& world) {
  std::vector<BallView> balls;
  world.readBalls(balls);
  return balls;
}

double energy(const World& world) {
  const Totals totals = world.totals();
  return totals.kineticEnergy + totals.potentialEnergy;
}

double rmsSpeed(const World& world) {
  double sum = 0;
  for (const BallView& ball : ballsOf(world)) sum += lengthSquared(ball.velocity);
  return std::sqrt(sum / world.ballCount());
}

double topSpeed(const World& world) {
  double top = 0;
  for (const BallView& ball : ballsOf(world)) top = std::max(top, length(ball.velocity));
  return top;
}

Vec2 offsetBetween(Vec2 from, Vec2 to, const Bounds& bounds) {
  const Vec2 offset = to - from;
  if (bounds.edges != Edges::Wrap) return offset;
  return {std::remainder(offset.x, bounds.width), std::remainder(offset.y, bounds.height)};
}

Overlaps overlapsOf(const World& world) {
  auto balls = ballsOf(world);
  const auto left = [](const BallView& ball) { return ball.position.x - ball.radius; };
  std::sort(balls.begin(), balls.end(), [&](auto& a, auto& b) { return left(a) < left(b); });
  Overlaps overlaps;
  int count = 0;
  for (auto a = balls.begin(); a != balls.end(); ++a) {
    for (auto b = a + 1; b != balls.end() && left(*b) < a->position.x + a->radius; ++b) {
      const double depth = a->radius + b->radius - length(b->position - a->position);
      if (depth <= 0 || (a->fixed && b->fixed)) continue;
      const double fraction = depth / std::min(a->radius, b->radius);
      overlaps.mean += (fraction - overlaps.mean) / ++count;
      overlaps.worst = std::max(overlaps.worst, fraction);
    }
  }
  return overlaps;
}

double worstExactOverlap(const World& world) {
  double worst = 0;
  for (const Contact& contact : world.contacts()) {
    const BallId other = contact.other.kind == Target::Kind::Ball ? contact.other.id : contact.ball;
    if (world.status(contact.ball).method == Method::Exact || world.status(other).method == Method::Exact)
      worst = std::max(worst,
                       contact.depth / std::min(world.ball(contact.ball).radius, world.ball(other).radius));
  }
  return worst;
}

testing::AssertionResult near(Vec2 actual, Vec2 expected, double tolerance) {
  if (length(actual - expected) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << PrintToString(actual) << " is " << length(actual - expected)
                                     << " from " << PrintToString(expected) << "; allowed: " << tolerance;
}

testing::AssertionResult isLegal(const World& world, double sink) {
  const Bounds& bounds = world.settings().bounds;
  for (const BallView& ball : ballsOf(world)) {
    const auto [x, y] = ball.position;
    const double margin = bounds.edges == Edges::Solid ? ball.radius * (1 - sink) : 0;
    const bool finite = std::isfinite(x + y + ball.velocity.x + ball.velocity.y);
    const bool inside =
        x >= margin && x <= bounds.width - margin && y >= margin && y <= bounds.height - margin;
    if (finite && (inside || ball.fixed || bounds.edges == Edges::Open)) continue;
    return testing::AssertionFailure()
           << "at " << world.time() << " s, ball " << ball.id << " of radius " << ball.radius << " is at "
           << PrintToString(ball.position) << " with velocity " << PrintToString(ball.velocity)
           << " in bounds " << bounds.width << " by " << bounds.height;
  }
  return testing::AssertionSuccess();
}

}  // namespace test
}  // namespace carom
