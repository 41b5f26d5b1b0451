// Picking, regions, casts and contacts.
#include <algorithm>
#include <map>

#include "support/measures.hpp"

namespace carom::test {
namespace {

using Kind = Target::Kind;
using Depths = std::map<std::pair<BallId, Target>, double>;

/// How deep each ball is in everything else, by trying all pairs. Negative when they are apart.
Depths allDepths(const World& world) {
  const Bounds& bounds = world.settings().bounds;
  const auto balls = ballsOf(world);
  const int images = bounds.edges == Edges::Wrap ? 1 : 0;
  Depths depths;
  for (const BallView& a : balls) {
    for (const BallView& b : balls) {
      if (a.id >= b.id || (a.fixed && b.fixed)) continue;
      depths[{a.id, {Kind::Ball, b.id}}] =
          a.radius + b.radius - length(offsetBetween(a.position, b.position, bounds));
    }
    if (a.fixed) continue;
    for (const WallId id : world.wallIds()) {
      const Wall wall = world.wall(id);
      double distance = limits::maxLength;
      for (int i = -images; i <= images; i++) {
        for (int j = -images; j <= images; j++) {
          const Vec2 image = a.position + Vec2{i * bounds.width, j * bounds.height};
          distance = std::min(distance, length(nearestOnSegment(wall.from, wall.to, image) - image));
        }
      }
      depths[{a.id, {Kind::Wall, id}}] = a.radius + wall.radius - distance;
    }
    if (bounds.edges != Edges::Solid) continue;
    const auto [x, y] = a.position;
    std::uint32_t edge = 0;
    for (const double distance : {x, bounds.width - x, y, bounds.height - y}) {
      depths[{a.id, {Kind::Edge, edge++}}] = a.radius - distance;
    }
  }
  return depths;
}

void expectContactsOfAllPairs(const World& world) {
  const Depths depths = allDepths(world);
  Depths reported;
  for (const Contact& contact : world.contacts()) {
    const auto expected = depths.find({contact.ball, contact.other});
    if (expected == depths.end() && world.ball(contact.ball).fixed) continue;
    ASSERT_NE(expected, depths.end());
    EXPECT_NEAR(contact.depth, expected->second, 1e-6) << testing::PrintToString(expected->first);
    EXPECT_NEAR(length(contact.normal), 1, 1e-9);
    EXPECT_TRUE(reported.insert(*expected).second) << "twice: " << testing::PrintToString(expected->first);
  }
  for (const auto& [pair, depth] : depths) {
    EXPECT_TRUE(depth < 1e-12 || reported.contains(pair)) << "missed: " << testing::PrintToString(pair);
  }
}

TEST(Contacts, AreThoseOfAllPairsInRandomWorlds) {
  for (std::uint32_t seed = 0; seed < 100 && !HasFailure(); seed++) {
    SCOPED_TRACE(seed);
    Random random(seed);
    World world = randomWorld(random);
    for (int round = 0; round < 4; round++) {
      expectContactsOfAllPairs(world);
      run(world, 0.5);
      if (round % 2 == 1) editAtRandom(world, random);
    }
  }
}

TEST(Contacts, AreThoseOfAllPairsWithRadiiAThousandTimesApart) {
  for (const Edges edges : {Edges::Solid, Edges::Wrap, Edges::Open}) {
    Random random(1);
    World world({.bounds = {50, 50, edges}, .response = Response::Detect});
    for (int i = 1; i <= 200; i++) {
      world.addBall({random.point({0, 0}, {50, 50}), random.heading(), {}, i % 2 ? 10.0 / i : 0.01});
    }
    run(world, 1);
    expectContactsOfAllPairs(world);
  }
}

TEST(Contacts, GiveThePointAndNormalAndStopAtTheLimit) {
  World world;
  world.addBall({.position = {4, 3}, .radius = 3});
  world.addBall({.position = {7, 7}, .radius = 2});
  const auto contacts = world.contacts();
  ASSERT_EQ(contacts.size(), 3U);  // each also touches an edge
  EXPECT_EQ(contacts[0].other, (Target{Kind::Ball, 1}));
  EXPECT_TRUE(near(contacts[0].normal, {0.6, 0.8}, 1e-12));
  EXPECT_TRUE(near(contacts[0].point, {5.8, 5.4}, 1e-12));
  EXPECT_TRUE(near(contacts[1].normal, {0, -1}, 1e-12));
  EXPECT_EQ(world.contacts(2).size(), 2U);
}

TEST(Queries, FindNothingInAnEmptyWorld) {
  const World world({.bounds = {16, 9, Edges::Open}});
  EXPECT_FALSE(world.ballAt({1, 1}, 5));
  EXPECT_TRUE(world.ballsIn({{0, 0}, {9, 9}}).empty());
  EXPECT_FALSE(world.castRay({1, 1}, {1, 0}, 100));
  EXPECT_TRUE(world.contacts().empty());
}

TEST(Picking, FindsTheBallAtAPointOrWithinReach) {
  World world({.bounds = {16, 9, Edges::Wrap}});
  world.addBall({.position = {4, 4}, .radius = 2});
  world.addBall({.position = {7, 4}, .radius = 0.1});
  world.addBall({{0.1, 8}});
  EXPECT_EQ(world.ballAt({5, 5}), 0U);
  EXPECT_EQ(world.ballAt({6.6, 4}), std::nullopt);
  EXPECT_EQ(world.ballAt({6.6, 4}, 1), 1U);
  EXPECT_EQ(world.ballAt({15.9, 8}), 2U);
}

TEST(Regions, HoldTheBallsThatReachIntoThem) {
  World world = gas(200);
  Random random(1);
  for (int i = 0; i < 50; i++) {
    run(world, 0.1);
    const Vec2 corner = random.point({-3, -3}, {20, 20});
    const Box region{corner, corner + random.point({0, 0}, {9, 9})};
    std::vector<BallId> expected;
    for (const BallView& ball : ballsOf(world)) {
      if (length(nearestInBox(region, ball.position) - ball.position) <= ball.radius)
        expected.push_back(ball.id);
    }
    ASSERT_EQ(world.ballsIn(region), expected);
  }
  EXPECT_EQ(world.ballsIn({{-1e9, -1e9}, {1e9, 1e9}}), world.ballIds());
}

void expectHit(const std::optional<Hit>& actual, const Hit& expected) {
  if (!actual) FAIL() << "missed " << testing::PrintToString(expected.target);
  EXPECT_EQ(actual->target, expected.target);
  EXPECT_NEAR(actual->distance, expected.distance, 1e-9);
  EXPECT_TRUE(near(actual->point, expected.point, 1e-9));
  EXPECT_TRUE(near(actual->normal, expected.normal, 1e-9));
}

TEST(Casts, ARayStopsAtTheFirstBallWallOrEdge) {
  World world;
  world.addBall({.position = {8, 4}, .radius = 1});
  world.addBall({{12, 4}});
  world.addWall({{1, 7}, {5, 7}, 0.25});
  expectHit(world.castRay({2, 4.6}, {7, 0}, 100), {{Kind::Ball, 0}, 5.2, {7.2, 4.6}, {-0.8, 0.6}});
  expectHit(world.castRay({2, 4}, {0, 1}, 100), {{Kind::Wall, 0}, 2.75, {2, 6.75}, {0, -1}});
  expectHit(world.castRay({9, 7}, {-1, 0}, 100), {{Kind::Wall, 0}, 3.75, {5.25, 7}, {1, 0}});
  expectHit(world.castRay({2, 4}, {3, -4}, 100), {{Kind::Edge, 2}, 5, {5, 0}, {0, 1}});
  EXPECT_FALSE(world.castRay({2, 4}, {1, 0}, 4.9));
  EXPECT_EQ(world.castRay({8.5, 4}, {1, 0}, 9).value_or(Hit{.distance = -1}).distance, 0);
}

TEST(Casts, ACircleMayLeaveWhatItStartsAgainst) {
  World world;
  world.addBall({{4, 4}});
  world.addBall({{5, 4}});
  const Circle cue{{4, 4}, 0.5};
  expectHit(world.castCircle(cue, {1, 0}, 100, 0), {{Kind::Ball, 1}, 0, {4.5, 4}, {-1, 0}});
  expectHit(world.castCircle(cue, {-1, 0}, 100, 0), {{Kind::Edge, 0}, 3.5, {0, 4}, {1, 0}});
}

TEST(Casts, ACircleForetellsWhereABallWillHit) {
  for (std::uint32_t seed = 0; seed < 50 && !HasFailure(); seed++) {
    SCOPED_TRACE(seed);
    Random random(seed);
    World world({.bounds = {20, 20}});
    addGas(world, 16, {{0, 0}, {20, 20}}, 0, seed);
    world.addWall({{5, 5}, {5, 15}, 0.05});
    const BallId cue = random.below(16);
    const Vec2 heading = random.heading();
    const Hit hit = world.castCircle({world.ball(cue).position, 0.5}, heading, 100, cue).value_or(Hit{});
    world.applyImpulse(cue, heading * massOf(world.ball(cue)));
    EXPECT_NEAR(world.stepToImpact(100), hit.distance, 1e-9);
    EXPECT_TRUE(near(world.ball(cue).position, hit.point + hit.normal * 0.5, 1e-9));
  }
}

}  // namespace
}  // namespace carom::test
