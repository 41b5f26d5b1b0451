#include "sandbox/scatter.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "sandbox/space.hpp"

namespace carom::sandbox {
namespace {

/// A cast ignores what it is leaving, so it takes two to see all round.
bool isFree(const World& world, const Circle& circle) {
  const double hair = circle.radius / 1000;
  return !world.ballAt(circle.centre, circle.radius) && !world.castCircle(circle, {1, 2}, hair) &&
         !world.castCircle(circle, {-1, -2}, hair);
}

}  // namespace

std::size_t scatterBalls(Scene& scene, std::size_t count) {
  World& world = scene.world;
  const Bounds bounds = world.settings().bounds;
  count = std::min(count, limits::balls - world.ballCount());
  if (count == 0) return 0;

  std::vector<BallView> models;
  world.readBalls(models);
  std::erase_if(models, [](const BallView& ball) { return ball.fixed; });
  const bool modelled = !models.empty();
  if (!modelled) models.push_back({.velocity = {extent(bounds) / 8, 0}, .radius = extent(bounds) / 30});

  // One giant among the models must not be copied, and a great many new balls must be small to fit.
  double meanRadius = 0;
  for (const BallView& model : models) meanRadius += model.radius / static_cast<double>(models.size());
  const double share = extent(bounds) / std::sqrt(static_cast<double>(count));
  const double largest = std::min({1.2 * meanRadius, share / 3, shortSide(boxOf(bounds)) / 2.2});

  // Each new ball stays within a cell of its own, so they cannot overlap each other.
  const auto cellsAlong = [&](double side) {
    const double most = 16.0 * static_cast<double>(count) + 256;
    return std::clamp(std::floor(side / std::max(2.1 * largest, extent(bounds) / std::sqrt(most))), 1.0,
                      most);
  };
  const auto columns = static_cast<std::uint32_t>(cellsAlong(bounds.width));
  const auto rows = static_cast<std::uint32_t>(cellsAlong(bounds.height));
  const Vec2 cell{bounds.width / columns, bounds.height / rows};
  std::vector<std::uint32_t> cells(std::size_t{columns} * rows);
  std::iota(cells.begin(), cells.end(), 0);

  std::minstd_rand random(static_cast<std::uint32_t>(world.ballCount()) + 1);
  const auto centred = [&] { return static_cast<double>(random()) / std::minstd_rand::max() - 0.5; };
  std::vector<Ball> balls;
  std::vector<BallId> sources;
  while (!cells.empty() && balls.size() < count) {
    std::swap(cells[random() % cells.size()], cells.back());
    const std::uint32_t column = cells.back() % columns;
    const std::uint32_t row = cells.back() / columns;
    cells.pop_back();
    const BallView& model = models[random() % models.size()];
    Ball ball;
    ball.radius = std::max(std::min(model.radius, largest), limits::minLength);
    ball.position = {(column + 0.5) * cell.x + centred() * (cell.x - 2.05 * ball.radius),
                     (row + 0.5) * cell.y + centred() * (cell.y - 2.05 * ball.radius)};
    if (!isFree(world, {ball.position, ball.radius})) continue;
    ball.velocity = withinLimits(direction({centred(), centred()}) * length(model.velocity));
    if (modelled && ball.radius == model.radius) ball.mass = world.ball(model.id).mass;
    balls.push_back(ball);
    sources.push_back(model.id);
  }
  if (balls.empty()) return 0;

  BallId id = world.addBalls(balls);
  for (const BallId source : sources) {
    scene.looks.setColor(id++, modelled ? scene.looks.color(source) : std::nullopt);
  }
  return balls.size();
}

}  // namespace carom::sandbox
