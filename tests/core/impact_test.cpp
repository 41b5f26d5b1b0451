// Single and simultaneous impacts, against the textbook.
#include <cmath>

#include "support/stage.hpp"

namespace carom::test {
namespace {

const double root3 = std::sqrt(3.0);

/// Where a ball at `speed` starts, so as to reach x = 0 after two steps and the stage's phase.
double runUp(const Stage& stage, double speed) { return -speed * dt * (2 + stage.phase); }

/// These run alone, and again with lasting contact elsewhere in the world.
class Impacts : public testing::TestWithParam<Company> {};
INSTANTIATE_TEST_SUITE_P(Alone, Impacts, testing::Values(Company::None));
INSTANTIATE_TEST_SUITE_P(BesideAPile, Impacts, testing::Values(Company::RestingPile));
INSTANTIATE_TEST_SUITE_P(BesideAHeldBall, Impacts, testing::Values(Company::HeldBall));

TEST_P(Impacts, HeadOnFollowsTheFormulaAtAnySpeedAndRestitution) {
  for (const double speed : {5.0, 0.001}) {
    for (const double e : {1.0, 0.5, 0.0}) {
      SCOPED_TRACE(testing::Message() << "speed " << speed << ", restitution " << e);
      const auto experiment = [&](Stage& stage) {
        stage.setRestitution(e);
        const BallId light = stage.add(Ball{{runUp(stage, speed) - 1, 0}, {speed, 0}, {}, 0.5, 1});
        const BallId heavy = stage.add(Ball{.mass = 3});
        run(stage.world, 10 * dt);
        const Vec2 heavyVelocity{speed * (1 + e) / 4, 0};
        EXPECT_TRUE(near(stage.velocity(light), {speed * (1 - 3 * e) / 4, 0}, speed * Stage::tolerance));
        EXPECT_TRUE(near(stage.velocity(heavy), heavyVelocity, speed * Stage::tolerance));
        EXPECT_TRUE(near(stage.position(heavy), heavyVelocity * (dt * (8 - stage.phase)), Stage::tolerance));
      };
      onEveryStage(experiment, GetParam());
    }
  }
}

TEST_P(Impacts, EqualBallsPartAtARightAngle) {
  const auto experiment = [](Stage& stage) {
    const BallId cue = stage.add(Ball{{runUp(stage, 5) - root3 / 2, 0}, {5, 0}});
    const BallId target = stage.add(Ball{{0, 0.5}});
    run(stage.world, 10 * dt);
    EXPECT_TRUE(near(stage.velocity(target), Vec2{3, root3} * 1.25, 5 * Stage::tolerance));
    EXPECT_TRUE(near(stage.velocity(cue), Vec2{1, -root3} * 1.25, 5 * Stage::tolerance));
  };
  onEveryStage(experiment, GetParam());
}

TEST_P(Impacts, ACradleSendsOutAsManyAsCameIn) {
  for (const double gap : {0.0, 1e-6}) {
    for (const int moving : {1, 2, 3, 4}) {
      SCOPED_TRACE(testing::Message() << "gap " << gap << ", " << moving << " moving");
      const auto experiment = [&](Stage& stage) {
        const double back = stage.phase > 0 ? runUp(stage, 5) : 0;
        std::vector<BallId> row;
        for (int i = 0; i < 5; i++) {
          const double x = i * (1 + gap);
          row.push_back(stage.add(i < moving ? Ball{{x + back, 0}, {5, 0}} : Ball{{x, 0}}));
        }
        run(stage.world, 10 * dt);
        for (int i = 0; i < 5; i++) {
          EXPECT_TRUE(near(stage.velocity(row[i]), {i < 5 - moving ? 0.0 : 5.0, 0}, 5 * Stage::tolerance))
              << i;
        }
      };
      onEveryStage(experiment, GetParam());
    }
  }
}

TEST_P(Impacts, ABulletHitsAWallOfNoThickness) {
  for (const double speed : {300.0, 10'000.0}) {
    const auto experiment = [&](Stage& stage) {
      stage.add(Wall{{0, -5}, {0, 5}});
      const BallId bullet = stage.add(Ball{{-0.1 - speed * dt * stage.phase, 0}, {speed, 0}, {}, 0.1});
      run(stage.world, dt);
      EXPECT_TRUE(near(stage.velocity(bullet), {-speed, 0}, speed * Stage::tolerance));
      EXPECT_LT(stage.position(bullet).x, 0);
    };
    onEveryStage(experiment, GetParam());
  }
}

TEST_P(Impacts, ABulletHitsItsTwin) {
  for (const double speed : {300.0, 10'000.0}) {
    const auto experiment = [&](Stage& stage) {
      const BallId bullet = stage.add(Ball{{-0.2 - speed * dt * stage.phase, 0}, {speed, 0}, {}, 0.1});
      const BallId twin = stage.add(Ball{.radius = 0.1});
      run(stage.world, dt);
      EXPECT_TRUE(near(stage.velocity(bullet), {0, 0}, speed * Stage::tolerance));
      EXPECT_TRUE(near(stage.velocity(twin), {speed, 0}, speed * Stage::tolerance));
    };
    onEveryStage(experiment, GetParam());
  }
}

TEST(Simultaneous, ABallThatHitsTwoAtOnceComesBackAtAFifth) {
  onEveryStage([](Stage& stage) {
    const BallId cue = stage.add(Ball{{runUp(stage, 5) - root3 / 2, 0}, {5, 0}});
    const BallId above = stage.add(Ball{{0, 0.5}});
    const BallId below = stage.add(Ball{{0, -0.5}});
    run(stage.world, 10 * dt);
    EXPECT_TRUE(near(stage.velocity(cue), {-1, 0}, 5e-9));
    EXPECT_TRUE(near(stage.velocity(above), {3, root3}, 5e-9));
    EXPECT_TRUE(near(stage.velocity(below), {3, -root3}, 5e-9));
  });
}

TEST(Simultaneous, ACentredBreakIsItsOwnMirrorImage) {
  onEveryStage([](Stage& stage) {
    const BallId cue = stage.add(Ball{{runUp(stage, 10) - 1, 0}, {10, 0}});
    std::vector<std::pair<BallId, BallId>> twins{{cue, cue}};
    for (BallId row = 0; row < 5; row++) {
      for (BallId k = 0; k <= row; k++) {
        const BallId id = stage.add(Ball{{row * root3 / 2, k - row / 2.0}});
        twins.emplace_back(id, id + row - 2 * k);
      }
    }
    const double before = energy(stage.world);
    run(stage.world, 2);
    for (const auto& [ball, twin] : twins) {
      const Vec2 velocity = stage.velocity(twin);
      EXPECT_TRUE(near(stage.velocity(ball), {velocity.x, -velocity.y}, 10e-6)) << ball;
    }
    EXPECT_NEAR(energy(stage.world) / before, 1, 1e-9);
    EXPECT_LT(stage.velocity(cue).x, 5);
  });
}

TEST(Simultaneous, ABallAimedIntoACornerComesStraightBack) {
  onEveryStage([](Stage& stage) {
    stage.add(Wall{{0, 0}, {-5, 5}});
    stage.add(Wall{{0, 0}, {-5, -5}});
    const BallId ball = stage.add(Ball{{runUp(stage, 5) - std::sqrt(0.5), 0}, {5, 0}});
    run(stage.world, 10 * dt);
    EXPECT_TRUE(near(stage.velocity(ball), {-5, 0}, 5e-9));
  });
}

TEST(Simultaneous, AnInelasticRowKeepsItsMomentumAndOrder) {
  for (const double gap : {0.0, 1e-6, 0.01}) {
    SCOPED_TRACE(gap);
    onEveryStage([&](Stage& stage) {
      stage.setRestitution(0.1);
      stage.add(Ball{{runUp(stage, 5) - 1, 0}, {5, 0}});
      for (int i = 0; i < 29; i++) stage.add(Ball{{i * (1 + gap), 0}});
      const Totals before = stage.world.totals();
      for (int i = 0; i < 30; i++) ASSERT_EQ(stage.world.step(dt), dt);
      EXPECT_TRUE(near(stage.world.totals().momentum, before.momentum, 1e-9 * length(before.momentum)));
      EXPECT_LT(energy(stage.world), before.kineticEnergy);
      for (BallId i = 1; i < 30; i++) EXPECT_GT(stage.position(i).x - stage.position(i - 1).x, 0.98) << i;
    });
  }
}

TEST(Overlapping, BallsThatAlreadyPartKeepTheirVelocities) {
  onEveryStage([](Stage& stage) {
    const BallId a = stage.add(Ball{{0, 0}, {-0.01, 0.02}});
    const BallId b = stage.add(Ball{{0.2 + 0.7 * stage.phase, 0}, {0.03, 0}});
    run(stage.world, dt);
    EXPECT_TRUE(near(stage.velocity(a), {-0.01, 0.02}, 1e-12));
    EXPECT_TRUE(near(stage.velocity(b), {0.03, 0}, 1e-12));
    EXPECT_LT(overlapsOf(stage.world).worst, 1e-9);
  });
}

TEST(Restitution, APairUsesTheLowerOfItsTwo) {
  onEveryStage([](Stage& stage) {
    stage.setRestitution(0.5);
    stage.add(Wall{{0, -9}, {0, -1}, 0, 0.25});
    stage.add(Wall{{0, 1}, {0, 9}, 0, 1});
    const BallId onDullWall = stage.add(Ball{{-1, -5}, {8, 0}});
    const BallId onLivelyWall = stage.add(Ball{{-1, 3}, {8, 0}});
    const BallId lively = stage.add(Ball{.position = {-1, 7}, .velocity = {8, 0}, .restitution = 0.75});
    run(stage.world, 0.25);
    EXPECT_TRUE(near(stage.velocity(onDullWall), {-2, 0}, 8e-9));
    EXPECT_TRUE(near(stage.velocity(onLivelyWall), {-4, 0}, 8e-9));
    EXPECT_TRUE(near(stage.velocity(lively), {-6, 0}, 8e-9));
  });
}

TEST(Sizes, ABallBouncesOffOneAThousandTimesWider) {
  onEveryStage([](Stage& stage) {
    const BallId small = stage.add(Ball{{runUp(stage, 5) - 0.05, 0}, {5, 0}, {}, 0.05});
    const BallId large = stage.add(Ball{.position = {50, 0}, .radius = 50});
    run(stage.world, 10 * dt);
    constexpr double ratio = 1e6;  // of their areas
    EXPECT_TRUE(near(stage.velocity(small), {5 * (1 - ratio) / (1 + ratio), 0}, 5e-9));
    EXPECT_TRUE(near(stage.velocity(large), {10 / (1 + ratio), 0}, 1e-13));
  });
}

TEST(Pi, ImpactsCountOutItsDigits) {
  for (const double scale : {1.0, 1e-3, 1e3}) {
    double mass = 1;
    for (const std::uint64_t digits : {31, 314, 3141, 31415, 314159}) {
      mass *= 100;
      World world({.bounds = {400 * scale, 20 * scale}});
      world.addBall({Vec2{2.5, 10} * scale, {}, {}, scale / 2, 1});
      world.addBall({Vec2{4.507, 10} * scale, {-scale, 0}, {}, scale / 2, mass});
      const double before = energy(world);
      run(world, 60);
      EXPECT_EQ(world.collisionCount(), digits) << "scale " << scale;
      EXPECT_NEAR(energy(world) / before, 1, 1e-9);
    }
  }
}

}  // namespace
}  // namespace carom::test
