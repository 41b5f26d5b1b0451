// Reads its input as a list of calls to a World. Each either works, or throws a carom::Error and changes
// nothing.
#include <array>
#include <limits>

#include "check.hpp"

namespace carom::fuzz {
namespace {

/// Turns bytes into arguments: mostly everyday values, sometimes extreme or illegal ones. Zeros follow the
/// end.
class Arguments {
 public:
  explicit Arguments(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}

  [[nodiscard]] bool empty() const { return bytes_.empty(); }

  std::uint8_t byte() {
    if (bytes_.empty()) return 0;
    const std::uint8_t first = bytes_.front();
    bytes_ = bytes_.subspan(1);
    return first;
  }

  /// Usually `low` plus up to 239 times `stride`, so that exact touches and ties are common.
  double number(double low, double stride) {
    using Limits = std::numeric_limits<double>;
    constexpr std::array extremes{0.0,
                                  -0.0,
                                  -1.0,
                                  1e-300,
                                  1e-30,
                                  1e-9,
                                  1e-3,
                                  1e3,
                                  1e6,
                                  1e9,
                                  -1e9,
                                  1e30,
                                  1e300,
                                  Limits::infinity(),
                                  -Limits::infinity(),
                                  Limits::quiet_NaN()};
    const std::uint8_t choice = byte();
    return choice < 240 ? low + choice * stride : extremes[choice - 240];
  }

  std::uint32_t id() { return byte() % 16; }
  Vec2 point() { return {number(0, 0.125), number(0, 0.125)}; }
  Vec2 vector() { return byte() % 2 == 0 ? Vec2{} : Vec2{number(-30, 0.25), number(-30, 0.25)}; }
  double radius() { return number(0.125, 1.0 / 64); }
  double restitution() { return 1 - number(0, 1.0 / 239); }

  Ball ball() {
    Ball ball{point(), vector(), vector(), radius()};
    const std::uint8_t extras = byte();
    if (extras & 1) ball.mass = number(0.5, 0.5);
    if (extras & 2) ball.restitution = restitution();
    ball.fixed = extras >= 224;
    return ball;
  }

  Wall wall() { return {point(), point(), number(0, 1.0 / 64)}; }

  Settings settings() {
    return {{number(2, 0.125), number(2, 0.125), static_cast<Edges>(byte() % 3)},
            vector(),
            restitution(),
            number(0, 1.0 / 16),
            static_cast<Response>(2 - byte() % 3),
            byte() % 2 == 0};
  }

 private:
  std::span<const std::uint8_t> bytes_;
};

void advance(World& world, Arguments& in) {
  const bool toImpact = in.byte() % 4 == 3;
  const double seconds = in.number(1.0 / 60, 1.0 / 240);
  const double advanced = toImpact ? world.stepToImpact(seconds) : world.step(seconds);
  check(advanced >= 0 && advanced <= seconds, "a step advances no more than asked");
}

void query(const World& world, Arguments& in) {
  const Circle circle{in.point(), in.radius()};
  const Vec2 heading = in.vector();
  const double distance = in.number(0, 0.5);
  const auto ball = world.ballAt(circle.centre, circle.radius);
  check(!ball || world.hasBall(*ball), "a ball that is found exists");
  for (const BallId id : world.ballsIn({circle.centre, in.point()})) (void)world.status(id);
  for (const Contact& contact : world.contacts())
    check(std::abs(length(contact.normal) - 1) < 1e-6, "a normal is a unit");
  for (const auto& hit :
       {world.castRay(circle.centre, heading, distance), world.castCircle(circle, heading, distance)}) {
    check(!hit || (hit->distance >= 0 && hit->distance <= distance), "a hit is within the distance asked");
  }
}

void callOne(World& world, World& snapshot, Arguments& in) {
  const std::uint8_t call = in.byte() % 20;
  const std::uint32_t id = in.id();
  switch (call) {
    case 0:
    case 1:
      world.addBall(in.ball());
      return;
    case 2:
      world.addBalls(std::vector<Ball>(id, in.ball()));
      return;
    case 3:
      return world.updateBall(id, in.ball());
    case 4:
      return world.removeBall(id);
    case 5:
      return world.applyImpulse(id, in.vector());
    case 6:
      world.addWall(in.wall());
      return;
    case 7:
      return world.updateWall(id, in.wall());
    case 8:
      return world.removeWall(id);
    case 9:
      return world.setSettings(in.settings());
    case 10:
      return world.untangle();
    case 11:
      return world.isHeld(id) ? world.release(id) : world.grab(id);
    case 12:
      return world.moveGrip(id, in.point());
    case 13:
      return query(world, in);
    case 14:
      world.takeImpacts();
      return world.logImpacts(id);
    case 15:
      snapshot = world;
      return;
    case 16:
      world = snapshot;
      return;
    default:
      return advance(world, in);
  }
}

}  // namespace
}  // namespace carom::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace carom;
  fuzz::Arguments in({data, size});
  World world;
  World snapshot;
  while (!in.empty()) {
    const auto before = world.state();
    try {
      fuzz::callOne(world, snapshot, in);
    } catch (const Error&) {
      fuzz::check(world.state() == before, "an error changes nothing");
    }
    fuzz::checkLegal(world);
  }
  return 0;
}
