#include "scene/fill.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>
#include <utility>
#include <vector>

#include "scene/space.hpp"

namespace carom::scene {
namespace {

constexpr std::int64_t sceneEffort = 40'000'000;
// Lets a region that is a whole number of balls wide hold them, though its width was rounded.
constexpr double roundingSlack = 1e-9;

/// SplitMix64. The standard's distributions differ from one library to the next.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  double between(double low, double high) {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    bits ^= bits >> 31;
    return low + (high - low) * (static_cast<double>(bits >> 11) * 0x1p-53);
  }

  Vec2 pointIn(const Box& box) { return {between(box.min.x, box.max.x), between(box.min.y, box.max.y)}; }

  /// By way of a point in a disc, since sine and cosine differ between platforms too.
  Vec2 heading() {
    for (;;) {
      const Vec2 point = pointIn({{-1, -1}, {1, 1}});
      if (lengthSquared(point) <= 1) return direction(point);
    }
  }

 private:
  std::uint64_t state_;
};

/// Finds places for the balls of one fill, which come largest first.
struct Placer {
  Box region;
  std::span<Ball> balls;
  Random& random;
  Effort& effort;

  /// Tries random points. This looks natural, but jams when about half of the region is covered.
  bool scatter(Space space) {
    // A small fill can afford many tries a ball, but must leave effort for the lattice and later fills.
    std::int64_t tries = 8 * std::ssize(balls) + effort.left / 300;
    const std::int64_t reserve = effort.left - effort.left / 5;
    for (Ball& ball : balls) {
      const Box centres = grown(region, -ball.radius);
      do {
        if (tries-- <= 0 || effort.left < reserve) return false;
        ball.position = random.pointIn(centres);
      } while (!space.isFree({ball.position, ball.radius}));
      space.add({ball.position, ball.position, ball.radius});
    }
    return true;
  }

  /// The free sites of a square or honeycomb lattice, each shifted by no more than its neighbours can spare.
  std::vector<Vec2> freeSites(const Space& space, double pitch, bool honeycomb) {
    const double radius = balls.front().radius;
    const Box centres = grown(region, -radius);
    const Vec2 size = centres.max - centres.min;
    const double rise = honeycomb ? pitch * std::numbers::sqrt3 / 2 : pitch;
    const double play = (pitch / 2 - radius) / std::numbers::sqrt2;
    const double slack = pitch * roundingSlack;
    std::vector<Vec2> sites;
    for (int row = 0; row * rise <= size.y + slack && !effort.spent(); ++row, --effort.left) {
      const double indent = honeycomb && row % 2 == 1 ? pitch / 2 : 0;
      for (int column = 0; indent + column * pitch <= size.x + slack && !effort.spent(); ++column) {
        const Vec2 site = centres.min + Vec2{indent + column * pitch, row * rise};
        const Vec2 shifted = random.pointIn(grown({site, site}, play));
        const Vec2 centre{std::max(centres.min.x, std::min(shifted.x, centres.max.x)),
                          std::max(centres.min.y, std::min(shifted.y, centres.max.y))};
        if (space.isFree({centre, radius})) sites.push_back(centre);
      }
    }
    return sites;
  }

  /// Takes random sites of the widest lattice that has enough of them.
  bool arrange(const Space& space, bool honeycomb) {
    const Vec2 size = region.max - region.min;
    const auto count = static_cast<double>(balls.size());
    const double tightest = 2 * balls.front().radius;
    double pitch = std::max(tightest, std::sqrt(size.x * size.y / count));
    std::vector<Vec2> sites;
    while ((sites = freeSites(space, pitch, honeycomb)).size() < balls.size()) {
      if (pitch == tightest || effort.spent()) return false;
      const double shrink = std::sqrt(static_cast<double>(sites.size()) / count);
      pitch = std::max(tightest, pitch * std::clamp(shrink, 0.5, 0.98));
    }
    for (Ball& ball : balls) {
      const auto chosen = static_cast<std::size_t>(random.between(0, static_cast<double>(sites.size())));
      ball.position = std::exchange(sites[chosen], sites.back());
      sites.pop_back();
    }
    return true;
  }
};

/// The radii are spread evenly over their range, and fall from first to last.
std::vector<Ball> makeBalls(const Fill& fill, Random& random) {
  std::vector<Ball> balls(fill.count, {.mass = fill.mass, .restitution = fill.restitution});
  const auto [smallest, largest] = fill.radius;
  for (std::uint32_t i = 0; i < fill.count; ++i) {
    balls[i].radius =
        std::max(smallest, largest - (largest - smallest) * random.between(i, i + 1) / fill.count);
    const double speed = random.between(fill.speed.min, fill.speed.max);
    if (speed > 0) balls[i].velocity = random.heading() * speed;
  }
  return balls;
}

Box regionOf(const Fill& fill, const Bounds& bounds) {
  const Box whole{{0, 0}, {bounds.width, bounds.height}};
  if (!fill.hasRegion) return whole;
  const Box region{fill.corner, fill.corner + fill.size};
  if (bounds.edges == Edges::Open) return region;
  return {nearestInBox(whole, region.min), nearestInBox(whole, region.max)};
}

Space spaceIn(const Box& region, std::size_t newcomers, const std::vector<Obstacle>& obstacles,
              Effort& effort) {
  std::vector<const Obstacle*> near;
  for (const Obstacle& obstacle : obstacles) {
    if (intersects(region, grown(boxAround(obstacle.from, obstacle.to), obstacle.radius))) {
      near.push_back(&obstacle);
    }
  }
  effort.left -= static_cast<std::int64_t>(obstacles.size() / 4);
  // A few newcomers do not repay a fine grid.
  Space space(region, newcomers + std::min(near.size(), 16 * newcomers), effort);
  for (const Obstacle* obstacle : near) space.add(*obstacle);
  return space;
}

bool place(Placer placer, const std::vector<Obstacle>& obstacles) {
  const Vec2 size = placer.region.max - placer.region.min;
  const double narrowest = std::min(size.x, size.y);
  double cover = 0;
  for (const Ball& ball : placer.balls)
    cover += std::numbers::pi * ball.radius * ball.radius / (size.x * size.y);
  if (2 * placer.balls.front().radius > narrowest * (1 + roundingSlack) || cover > 1) return false;

  const Space space = spaceIn(placer.region, placer.balls.size(), obstacles, placer.effort);
  // Many balls run out of tries at about these covers, so scattering them would be effort wasted.
  const bool alike = placer.balls.back().radius > 0.8 * placer.balls.front().radius;
  const bool wouldJam = placer.balls.size() > 2000 && cover > (alike ? 0.45 : 0.7);
  return (!wouldJam && placer.scatter(space)) || placer.arrange(space, true) || placer.arrange(space, false);
}

/// Where edges wrap, a ball that lies across one stands on the far side too.
std::vector<Obstacle> obstaclesOf(const World& world, std::span<const Wall> walls) {
  const auto [width, height, edges] = world.settings().bounds;
  const int wraps = edges == Edges::Wrap ? 1 : 0;
  std::vector<Obstacle> obstacles;
  const auto add = [&, size = Vec2{width, height}](const Obstacle& obstacle) {
    for (int x = -wraps; x <= wraps; ++x) {
      for (int y = -wraps; y <= wraps; ++y) {
        const Vec2 shift{x * size.x, y * size.y};
        const Obstacle image{obstacle.from + shift, obstacle.to + shift, obstacle.radius};
        if (wraps == 0 || intersects({{0, 0}, size}, grown(boxAround(image.from, image.to), image.radius))) {
          obstacles.push_back(image);
        }
      }
    }
  };
  std::vector<BallView> balls;
  world.readBalls(balls);
  for (const BallView& ball : balls) add({ball.position, ball.position, ball.radius});
  for (const Wall& wall : walls) add({wall.from, wall.to, wall.radius});
  return obstacles;
}

/// A large world steps faster when neighbours lie close in memory. A heap sort is the least code to download.
void sortByPlace(std::vector<Ball>& balls) {
  const auto lower = [](const Ball& a, const Ball& b) {
    return a.position.y < b.position.y || (a.position.y == b.position.y && a.position.x < b.position.x);
  };
  std::make_heap(balls.begin(), balls.end(), lower);
  std::sort_heap(balls.begin(), balls.end(), lower);
}

[[noreturn]] void refuse(std::size_t index, const std::string& complaint) {
  throw Error("fill[" + std::to_string(index) + "]" + complaint);
}

}  // namespace

void validate(const Fill& fill) {
  for (const double radius : {fill.radius.min, fill.radius.max}) {
    validate(Ball{.radius = radius, .mass = fill.mass, .restitution = fill.restitution},
             {.edges = Edges::Open});
  }
  if (fill.radius.min > fill.radius.max) throw Error("radius must be [min, max], with the smaller first");
  if (fill.speed.min > fill.speed.max) throw Error("speed must be [min, max], with the smaller first");
  if (fill.speed.min < 0 || fill.speed.max > limits::maxSpeed) throw Error("speed must be from 0 to 1e9");
  if (!fill.hasRegion) return;
  if (fill.size.x <= 0 || fill.size.y <= 0) throw Error("region must have a width and a height above 0");
  const Vec2 far = fill.corner + fill.size;
  if (std::max({-fill.corner.x, -fill.corner.y, far.x, far.y}) > limits::maxLength) {
    throw Error("region must lie within -1e9 to 1e9");
  }
}

void addFills(Scene& scene, std::span<const Fill> fills, std::span<const Wall> walls) {
  std::size_t total = scene.world.ballCount();
  for (std::size_t i = 0; i < fills.size(); ++i) {
    total += fills[i].count;
    if (total > limits::balls)
      refuse(i, ".count takes the scene past " + std::to_string(limits::balls) + " balls");
  }

  const Bounds bounds = scene.world.settings().bounds;
  std::vector<Obstacle> obstacles = obstaclesOf(scene.world, walls);
  Effort effort{sceneEffort};
  for (std::size_t i = 0; i < fills.size(); ++i) {
    const Fill& fill = fills[i];
    if (fill.count == 0) continue;
    Random random(fill.seed);
    std::vector<Ball> balls = makeBalls(fill, random);
    const Box region = regionOf(fill, bounds);
    if (region.min.x >= region.max.x || region.min.y >= region.max.y)
      refuse(i, ".region lies outside the bounds");
    if (!place({region, balls, random, effort}, obstacles)) {
      refuse(i, effort.spent() ? " cannot fit: the search for room takes too long; use fewer fills or walls"
                               : " cannot fit: lower its count or radius, or give it a larger region");
    }
    sortByPlace(balls);
    BallId id = scene.world.addBalls(balls);
    for (const Ball& ball : balls) {
      scene.looks.setColor(id++, fill.color);
      obstacles.push_back({ball.position, ball.position, ball.radius});
    }
  }
}

}  // namespace carom::scene
