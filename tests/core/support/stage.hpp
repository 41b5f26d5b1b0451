// One experiment, repeated at several scales, angles and timings.
#pragma once

#include <functional>

#include "measures.hpp"

namespace carom::test {

/// What else is going on, in a far corner of the world.
enum class Company { None, RestingPile, HeldBall };

/// A roomy world with no gravity. A test works in the stage's own coordinates, whose origin is mid-box.
class Stage {
 public:
  Stage(double scale, double degrees, double phase, Company company);

  World world;
  /// 0 to 1: how far into a step the test should make its first impact fall.
  double phase;
  /// The relative error allowed.
  static constexpr double tolerance = 1e-9;

  BallId add(Ball ball);
  WallId add(Wall wall);
  void setRestitution(double restitution);
  void setResponse(Response response);
  [[nodiscard]] Vec2 position(BallId id) const;
  [[nodiscard]] Vec2 velocity(BallId id) const;

 private:
  void addCompany(Company company);
  [[nodiscard]] Vec2 toWorld(Vec2 v) const { return axis_ * v.x + perpendicular(axis_) * v.y; }
  [[nodiscard]] Vec2 fromWorld(Vec2 v) const {
    return Vec2{dot(axis_, v), cross(axis_, v)} / lengthSquared(axis_);
  }

  double scale_;
  Vec2 axis_;
  Vec2 origin_;
};

/// Stops at the first stage on which the experiment fails.
void onEveryStage(const std::function<void(Stage&)>& experiment, Company company = Company::None);

}  // namespace carom::test
