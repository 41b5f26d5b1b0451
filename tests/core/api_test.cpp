// Edits, reads and errors.
#include <limits>
#include <string>

#include "support/measures.hpp"

namespace carom::test {
namespace {

constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();

TEST(Balls, ReadBackAsTheyWereGiven) {
  World world;
  const Ball ball{{3.1, 4.2}, {0.1, -0.3}, {1, 2}, 0.7, 5, 0.25};
  EXPECT_EQ(world.ball(world.addBall(ball)), ball);
  EXPECT_EQ(world.ball(world.addBall({{9, 4}})), (Ball{{9, 4}}));
  world.updateBall(1, ball);
  EXPECT_EQ(world.ball(1), ball);
}

TEST(Balls, IdsAreNeverReusedAndListsAreInIdOrder) {
  World world;
  EXPECT_EQ(world.addBalls(std::vector<Ball>{{{14, 1}}, {{2, 2}}, {{8, 3}, {5, 6}}}), 0U);
  world.removeBall(1);
  EXPECT_EQ(world.addBalls(std::vector<Ball>{{.position = {1, 4}, .radius = 1, .fixed = true}}), 3U);
  EXPECT_FALSE(world.hasBall(1));
  EXPECT_TRUE(world.hasBall(3));
  EXPECT_EQ(world.ballCount(), 3U);
  EXPECT_EQ(world.ballIds(), (std::vector<BallId>{0, 2, 3}));
  EXPECT_EQ(world.state(), (std::vector<double>{14, 1, 0, 0, 8, 3, 5, 6, 1, 4, 0, 0}));
  std::vector<double> state(12);
  world.readState(state);
  EXPECT_EQ(state, world.state());
  std::vector<BallView> views(7);
  world.readBalls(views);
  ASSERT_EQ(views.size(), 3U);
  EXPECT_EQ(views[2].id, 3U);
  EXPECT_TRUE(views[2].fixed);
  EXPECT_EQ(views[2].mass, std::numbers::pi);
}

TEST(Balls, AFixedOneNeverMoves) {
  World world({.gravity = gravity});
  world.addBall({.position = {8, 4}, .velocity = {3, 0}, .fixed = true});
  world.addBall({.position = {8.1, 7}, .mass = 1e9});
  run(world, 2);
  EXPECT_EQ(world.ball(0).position, (Vec2{8, 4}));
  EXPECT_EQ(world.ball(0).velocity, Vec2{});
}

TEST(Balls, AnImpulseChangesMomentum) {
  World world;
  world.addBall({.position = {8, 4}, .velocity = {1, 0}, .mass = 4});
  world.applyImpulse(0, {2, -8});
  EXPECT_EQ(world.ball(0).velocity, (Vec2{1.5, -2}));
  run(world, 1);
  EXPECT_TRUE(near(world.ball(0).position, {9.5, 2}, 1e-9));
}

TEST(Walls, AreAddedMovedAndRemovedWhileABallFlies) {
  World world;
  world.addBall({{2, 4}, {1, 0}});
  const WallId gone = world.addWall({{4, 0}, {4, 9}});
  const WallId moved = world.addWall({{5, 0}, {5, 9}});
  run(world, 1);
  const Wall wall{{7, 0}, {7, 9}, 0.5, 1};
  world.removeWall(gone);
  world.updateWall(moved, wall);
  EXPECT_EQ(world.wall(moved), wall);
  EXPECT_EQ(world.addWall({{1, 0}, {1, 1}}), 2U);
  EXPECT_EQ(world.wallIds(), (std::vector<WallId>{1, 2}));
  EXPECT_EQ(world.wallCount(), 2U);
  EXPECT_FALSE(world.hasWall(gone));
  EXPECT_NEAR(world.stepToImpact(10), 3, 1e-9);
}

TEST(Settings, ChangeTheFlightFromThatMomentOn) {
  World world;
  world.addBall({{2, 8}, {1, 0}});
  run(world, 1);
  const Settings settings{.gravity = gravity, .restitution = 0.5};
  world.setSettings(settings);
  EXPECT_EQ(world.settings(), settings);
  run(world, 1);
  EXPECT_TRUE(near(world.ball(0).position, {4, 3}, 1e-9));
}

TEST(Time, AnEmptyOrStillWorldIsAtRest) {
  World world;
  EXPECT_TRUE(world.atRest());
  EXPECT_EQ(world.step(0), 0);
  EXPECT_EQ(world.stepToImpact(2), 2);
  world.addBall({{8, 4}});
  world.step(dt);
  EXPECT_TRUE(world.atRest());
  world.applyImpulse(0, {1e-6, 0});
  EXPECT_FALSE(world.atRest());
  EXPECT_EQ(world.time(), 2 + dt);
}

TEST(Totals, SumOverTheBallsThatMove) {
  World world({.gravity = gravity});
  EXPECT_EQ(world.totals().centreOfMass, Vec2{});
  world.addBall({{2, 2}, {3, 0}, {}, 0.5, 1});
  world.addBall({{6, 4}, {0, -2}, {1, 0}, 0.5, 3});
  world.addBall({.position = {10, 8}, .fixed = true});
  const Totals totals = world.totals();
  EXPECT_DOUBLE_EQ(totals.mass, 4);
  EXPECT_DOUBLE_EQ(totals.kineticEnergy, 10.5);
  EXPECT_DOUBLE_EQ(totals.potentialEnergy, 20 + 120 - 18);
  EXPECT_TRUE(near(totals.momentum, {3, -6}, 1e-12));
  EXPECT_TRUE(near(totals.centreOfMass, {5, 3.5}, 1e-12));
}

TEST(Ledger, AccountsForWhatRestitutionTakes) {
  World world = gas(50);
  world.setSettings({.bounds = world.settings().bounds, .restitution = 0.9});
  const double before = energy(world);
  run(world, 3);
  const Ledger& ledger = world.ledger();
  EXPECT_GT(ledger.wallLoss, 0);
  EXPECT_GT(ledger.ballLoss, ledger.wallLoss);
  EXPECT_EQ(ledger.handWork, 0);
  EXPECT_NEAR((energy(world) + ledger.ballLoss + ledger.wallLoss) / before, 1, 1e-9);
}

TEST(Log, DescribesAnImpact) {
  World world({.restitution = 0.5});
  world.addBall({{2, 4}, {4, 0}, {}, 0.5, 1});
  world.addBall({{7, 4}, {}, {}, 0.5, 3});
  world.logImpacts(10);
  EXPECT_NEAR(world.stepToImpact(5), 1, 1e-9);
  const auto impacts = world.takeImpacts();
  ASSERT_EQ(impacts.size(), 1U);
  const Impact& impact = impacts[0];
  EXPECT_NEAR(impact.time, 1, 1e-9);
  EXPECT_EQ(impact.ball, 0U);
  EXPECT_EQ(impact.other, (Target{Target::Kind::Ball, 1}));
  EXPECT_TRUE(near(impact.point, {6.5, 4}, 1e-9));
  EXPECT_TRUE(near(impact.normal, {1, 0}, 1e-9));
  EXPECT_NEAR(impact.impulse, 4.5, 1e-9);
  EXPECT_EQ(impact.restitution, 0.5);
  EXPECT_TRUE(near(impact.ballBefore, {4, 0}, 1e-9));
  EXPECT_TRUE(near(impact.ballAfter, {-0.5, 0}, 1e-9));
  EXPECT_TRUE(near(impact.otherBefore, {0, 0}, 1e-9));
  EXPECT_TRUE(near(impact.otherAfter, {1.5, 0}, 1e-9));
  EXPECT_TRUE(world.takeImpacts().empty());
}

TEST(Log, PutsTheLowerIdFirstEvenIfThatBallIsFixed) {
  World world;
  world.addBall({.position = {8, 4}, .fixed = true});
  world.addBall({{4, 4}, {5, 0}});
  world.logImpacts(1);
  run(world, 1);
  const Impact impact = world.takeImpacts().at(0);
  EXPECT_EQ(impact.ball, 0U);
  EXPECT_EQ(impact.other, (Target{Target::Kind::Ball, 1}));
  EXPECT_TRUE(near(impact.normal, {-1, 0}, 1e-12));
  EXPECT_TRUE(near(impact.otherAfter, {-5, 0}, 1e-12));
  EXPECT_EQ(impact.ballAfter, Vec2{});
}

TEST(Log, IsOffAtFirstAndKeepsTheLatest) {
  World world;
  world.addBall({{8, 4}, {15, 0}});  // meets an edge at 0.5 s, 1.5 s and so on
  run(world, 1);
  EXPECT_TRUE(world.takeImpacts().empty());
  world.logImpacts(2);
  run(world, 5);
  const auto impacts = world.takeImpacts();
  ASSERT_EQ(impacts.size(), 2U);
  EXPECT_NEAR(impacts[0].time, 4.5, 1e-9);
  EXPECT_EQ(impacts[0].other, (Target{Target::Kind::Edge, static_cast<std::uint32_t>(Edge::Right)}));
  EXPECT_NEAR(impacts[1].time, 5.5, 1e-9);
  EXPECT_EQ(world.collisionCount(), 6U);
  world.logImpacts(0);
  run(world, 1);
  EXPECT_TRUE(world.takeImpacts().empty());
}

TEST(Edits, ABallIsBroughtInsideTheBoundsAtOnce) {
  World world;
  world.addBall({{-5, 20}, {1, 2}});
  EXPECT_EQ(world.state(), (std::vector<double>{0.5, 8.5, 1, 2}));
  world.setSettings({.bounds = {4, 4}});
  EXPECT_EQ(world.state(), (std::vector<double>{0.5, 3.5, 1, 2}));
  world.setSettings({.bounds = {4, 4, Edges::Wrap}});
  world.updateBall(0, {{-1, 9}});
  EXPECT_EQ(world.ball(0).position, (Vec2{3, 1}));
}

TEST(Edits, LeaveNoOverlapAndLaunchNothing) {
  const std::function<void(World&)> edits[] = {
      [](World& world) {
        world.addBall({.position = {9, 1.5}, .radius = 1});
      },
      [](World& world) { world.updateBall(59, {world.ball(5).position}); },
      [](World& world) { world.updateBall(7, {.position = world.ball(7).position, .radius = 2}); },
      [](World& world) {
        world.updateBall(7, {world.ball(7).position, {}, {}, world.ball(7).radius, 100});
      },
      [](World& world) {
        world.addWall({{4, 1}, {12, 2}, 0.3});
      },
      [](World& world) {
        Settings settings = world.settings();
        settings.bounds.width *= 0.7;
        world.setSettings(settings);
      },
  };
  World settled = pile(60);
  run(settled, 20);
  for (const auto& edit : edits) {
    for (const bool paused : {true, false}) {
      SCOPED_TRACE(testing::Message() << "edit " << &edit - edits << (paused ? ", paused" : ", running"));
      World world = settled;
      Settings weightless = world.settings();
      weightless.gravity = {};
      world.setSettings(weightless);
      edit(world);
      if (paused) world.untangle();
      if (!paused) run(world, 1);
      EXPECT_TRUE(isLegal(world, 0.05));
      EXPECT_LT(topSpeed(world), 0.1);
      for (const Contact& contact : world.contacts()) ASSERT_LT(contact.depth, 0.025);
    }
  }
}

TEST(Errors, NameTheCauseAndLeaveTheWorldAsItWas) {
  World world = gas(20);
  world.addWall({{0, 0}, {0.1, 0.1}});
  world.removeWall(world.addWall({{1, 1}, {2, 2}}));
  world.removeBall(3);
  const BallId peg = world.addBall({.radius = 0.1, .fixed = true});
  world.grab(1);
  run(world, 0.5);
  World untouched = world;

  const auto refuses = [&](const std::string& cause, const std::function<void()>& call) {
    try {
      call();
      ADD_FAILURE() << "no error about " << cause;
    } catch (const Error& error) {
      EXPECT_NE(std::string(error.what()).find(cause), std::string::npos) << error.what();
    }
    EXPECT_EQ(world.state(), untouched.state()) << cause;
  };
  for (const double bad : {notANumber, infinity, -infinity}) {
    refuses("", [&] { world.step(bad); });
    refuses("", [&] { world.stepToImpact(bad); });
    refuses("x ", [&] { world.addBall({{bad, 1}}); });
    refuses("vy ", [&] { world.updateBall(0, {{1, 1}, {0, bad}}); });
    refuses("", [&] { world.applyImpulse(0, {bad, 0}); });
    refuses("", [&] { world.moveGrip(1, {0, bad}); });
    refuses("x2 ", [&] { world.addWall({{0, 0}, {bad, 0}}); });
    refuses("gravity", [&] { world.setSettings({.gravity = {bad, 0}}); });
    refuses("", [&] { (void)world.castRay({bad, 0}, {1, 0}, 1); });
  }
  refuses("", [&] { world.step(-1); });
  refuses("radius must be above 0", [&] { world.addBall({.radius = 0}); });
  refuses("radius", [&] { world.addBall({.radius = 100}); });
  refuses("mass", [&] { world.updateBall(0, {.mass = -1}); });
  refuses("balls[1].radius", [&] { world.addBalls(std::vector<Ball>{{}, {.radius = -1}}); });
  refuses("radius", [&] { world.updateWall(0, {.radius = -1}); });
  refuses("restitution", [&] { world.setSettings({.restitution = 1.5}); });
  refuses("bounds", [&] { world.setSettings({.bounds = {0.5, 0.5}}); });
  refuses("drag", [] { World({.drag = -1}).step(dt); });
  refuses("", [&] { world.applyImpulse(0, {1e300, 0}); });
  refuses("fixed", [&] { world.grab(peg); });
  refuses("held", [&] { world.moveGrip(0, {1, 1}); });
  refuses("", [&] { (void)world.castRay({1, 1}, {0, 0}, 1); });
  refuses("", [&] { world.readState({}); });
  for (const BallId stale : {3U, 99U, ~0U}) {
    const std::string id = std::to_string(stale);
    refuses(id, [&] { (void)world.ball(stale); });
    refuses(id, [&] { (void)world.status(stale); });
    refuses(id, [&] { world.updateBall(stale, {}); });
    refuses(id, [&] { world.removeBall(stale); });
    refuses(id, [&] { world.applyImpulse(stale, {}); });
    refuses(id, [&] { world.grab(stale); });
    refuses(id, [&] { world.release(stale); });
  }
  refuses("1", [&] { (void)world.wall(1); });
  refuses("1", [&] { world.updateWall(1, {}); });
  refuses("1", [&] { world.removeWall(1); });

  EXPECT_EQ(world.settings(), untouched.settings());
  EXPECT_EQ(world.addBall({}), untouched.addBall({}));
  EXPECT_EQ(world.addWall({}), untouched.addWall({}));
  run(world, 1);
  run(untouched, 1);
  EXPECT_EQ(world.state(), untouched.state());
}

TEST(Errors, MoreBallsThanTheLimitAreRefused) {
  World world;
  EXPECT_THROW(world.addBalls(std::vector<Ball>(limits::balls + 1)), Error);
  EXPECT_EQ(world.ballCount(), 0U);
}

}  // namespace
}  // namespace carom::test
