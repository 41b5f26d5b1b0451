// What holds in every world, tried on seeded random scenes and edits.
#include <cmath>

#include "support/scenes.hpp"

namespace carom::test {
namespace {

void forWorlds(std::uint32_t count, const std::function<void(World&, Random&)>& check) {
  forSeeds(count, [&](Random& random) {
    World world = randomWorld(random);
    check(world, random);
  });
}

void runWithEdits(World& world, Random& random, double seconds) {
  run(world, seconds, [&] {
    if (random.chance(0.1)) editAtRandom(world, random);
  });
}

TEST(AnyWorld, StaysFiniteAndInsideItsBoundsThroughEdits) {
  forWorlds(150, [](World& world, Random& random) {
    run(world, 5, [&] {
      EXPECT_TRUE(isLegal(world, 1));
      if (random.chance(0.1)) editAtRandom(world, random);
      EXPECT_TRUE(isLegal(world, 1));
      const Status status = world.status();
      EXPECT_EQ(status.exact + status.contact + status.asleep + status.fixed, world.ballCount());
    });
  });
}

TEST(AnyWorld, GainsNoEnergyFromNowhere) {
  forWorlds(150, [](World& world, Random&) {
    Settings settings = world.settings();
    settings.response = Response::Bounce;
    if (settings.bounds.edges == Edges::Wrap)
      settings.bounds.edges = Edges::Solid;  // an endless fall has no top
    world.setSettings(settings);
    run(world, 0.5);  // parting the balls that start overlapped may lift them
    // A ball in lasting contact may sink by 2% of its radius, and rise again.
    double slack = 0;
    for (const BallId id : world.ballIds()) {
      const Ball ball = world.ball(id);
      if (!ball.fixed)
        slack += 0.02 * ball.radius * massOf(ball) * length(settings.gravity + ball.acceleration);
    }
    double lowest = energy(world);
    run(world, 5, [&] {
      EXPECT_LE(energy(world), lowest + slack + 1e-6 * world.totals().kineticEnergy + 1e-9) << world.time();
      lowest = std::min(lowest, energy(world));
    });
  });
}

TEST(AnyWorld, HasALedgerThatLeavesNothingOver) {
  forWorlds(150, [](World& world, Random& random) {
    double worstEnergy = 0, worstMomentum = 0;
    for (int step = 0; step < 240; step++) {
      if (random.chance(0.1)) editAtRandom(world, random);
      world.stepToImpact(random.between(0, 2 * dt));
      const Ledger& ledger = world.ledger();
      const double given =
          ledger.editWork + ledger.settingsWork + ledger.handWork + ledger.wrapWork + ledger.overlapWork;
      const double lost = ledger.ballLoss + ledger.wallLoss + ledger.contactLoss + ledger.dragLoss;
      const Vec2 impulse = ledger.editImpulse + ledger.handImpulse + ledger.gravityImpulse +
                           ledger.wallImpulse + ledger.dragImpulse;
      worstEnergy = std::max(worstEnergy, std::abs(energy(world) - given + lost));
      worstMomentum = std::max(worstMomentum, length(world.totals().momentum - impulse));
    }
    // Of thousands of joules, and hundreds of kg m/s.
    EXPECT_LE(worstEnergy, 1e-6);
    EXPECT_LE(worstMomentum, 1e-6);
  });
}

TEST(AnyWorld, KeepsItsMomentumWhenNothingActsFromOutside) {
  forWorlds(60, [](World& source, Random&) {
    const Bounds& bounds = source.settings().bounds;
    World world({{bounds.width / 2, bounds.height / 2, Edges::Wrap}, {}, source.settings().restitution});
    for (const BallView& ball : ballsOf(source)) {
      world.addBall({ball.position / 2, ball.velocity, {}, ball.radius, ball.mass});
    }
    const Totals before = world.totals();
    run(world, 3);
    EXPECT_TRUE(near(world.totals().momentum, before.momentum, 1e-5 * before.mass));
  });
}

TEST(AnyWorld, LetsNoBallThroughAWall) {
  forWorlds(100, [](World& world, Random& random) {
    Settings settings = world.settings();
    settings.bounds.edges = Edges::Solid;
    world.setSettings(settings);
    const double x = settings.bounds.width / 2;
    world.addWall({{x, -1}, {x, settings.bounds.height + 1}});
    run(world, 0.5);
    const auto before = ballsOf(world);
    const BallView& shot = before[random.below(before.size())];
    if (!shot.fixed) world.applyImpulse(shot.id, random.heading() * (300 * shot.mass));
    run(world, 2, [&] {
      for (const BallView& ball : before) {
        EXPECT_EQ(world.ball(ball.id).position.x < x, ball.position.x < x)
            << ball.id << " at " << world.time();
      }
    });
  });
}

TEST(AnyWorld, HasNoVelocityChangedByUntangling) {
  forWorlds(100, [](World& world, Random&) {
    const auto before = ballsOf(world);
    world.untangle();
    EXPECT_EQ(world.time(), 0);
    for (const BallView& ball : before) EXPECT_EQ(world.ball(ball.id).velocity, ball.velocity);
  });
}

TEST(Snapshot, RestoredMidwayGivesTheSameBits) {
  forWorlds(40, [](World& world, Random& random) {
    runWithEdits(world, random, 2);
    const World snapshot = world;
    Random replay = random;
    runWithEdits(world, random, 2);
    const World first = std::move(world);
    world = snapshot;
    runWithEdits(world, replay, 2);
    EXPECT_EQ(world.state(), first.state());
    EXPECT_EQ(world.time(), first.time());
    EXPECT_EQ(world.collisionCount(), first.collisionCount());
  });
}

TEST(Snapshot, ReadingAndLoggingChangeNothing) {
  forWorlds(40, [](World& watched, Random& random) {
    World unwatched = watched;
    Random replay = random;
    watched.logImpacts(8);
    run(watched, 3, [&] {
      if (random.chance(0.1)) editAtRandom(watched, random);
      (void)watched.contacts();
      (void)watched.totals();
      (void)watched.ballAt({5, 5}, 1);
      (void)watched.ballsIn({{2, 2}, {8, 8}});
      (void)watched.castCircle({{5, 5}, 0.5}, {1, 2}, 20);
      watched.takeImpacts();
    });
    runWithEdits(unwatched, replay, 3);
    EXPECT_EQ(watched.state(), unwatched.state());
  });
}

}  // namespace
}  // namespace carom::test
