#include <carom/definitions.hpp>

#include <algorithm>
#include <cmath>
#include <string>

#include "core/world/engine.hpp"

namespace carom {
namespace {

// Each check is written so that NaN fails it.
void require(bool holds, const char* field, const char* rule) {
  if (!holds) throw Error(std::string(field) + " must be " + rule);
}

void checkComponent(double value, const char* field) {
  static_assert(limits::maxLength == 1e9 && limits::maxSpeed == 1e9);
  require(std::abs(value) <= limits::maxLength, field, "a number from -1e9 to 1e9");
}

void checkLength(double value, const char* field) {
  require(value > 0, field, "above 0");
  require(value >= limits::minLength && value <= limits::maxLength, field, "from 1e-9 to 1e9");
}

void checkRestitution(std::optional<double> value) {
  if (value) require(*value >= 0 && *value <= 1, "restitution", "from 0 to 1");
}

}  // namespace

void validate(Vec2 vector, const char* name) {
  checkComponent(vector.x, name);
  checkComponent(vector.y, name);
}

void validate(const Settings& settings) {
  checkLength(settings.bounds.width, "bounds.width");
  checkLength(settings.bounds.height, "bounds.height");
  checkComponent(settings.gravity.x, "gravity[0]");
  checkComponent(settings.gravity.y, "gravity[1]");
  checkRestitution(settings.restitution);
  require(settings.drag >= 0 && settings.drag <= limits::maxDrag, "drag", "from 0 to 1000");
}

void validate(const Wall& wall) {
  checkComponent(wall.from.x, "x1");
  checkComponent(wall.from.y, "y1");
  checkComponent(wall.to.x, "x2");
  checkComponent(wall.to.y, "y2");
  require(wall.radius >= 0 && wall.radius <= limits::maxLength, "radius", "from 0 to 1e9");
  checkRestitution(wall.restitution);
}

void validate(const Ball& ball, const Bounds& bounds) {
  checkComponent(ball.position.x, "x");
  checkComponent(ball.position.y, "y");
  checkComponent(ball.velocity.x, "vx");
  checkComponent(ball.velocity.y, "vy");
  checkComponent(ball.acceleration.x, "ax");
  checkComponent(ball.acceleration.y, "ay");
  checkLength(ball.radius, "radius");
  require(
      ball.fixed || bounds.edges == Edges::Open || 2 * ball.radius <= std::min(bounds.width, bounds.height),
      "radius", "at most half the width and half the height of the bounds");
  if (ball.mass) {
    require(*ball.mass > 0, "mass", "above 0");
    require(*ball.mass >= limits::minMass && *ball.mass <= limits::maxMass, "mass", "from 1e-30 to 1e30");
  }
  checkRestitution(ball.restitution);
}

}  // namespace carom
