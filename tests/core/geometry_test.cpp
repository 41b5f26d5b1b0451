#include <carom/bounce.hpp>
#include <carom/geometry.hpp>

#include <gtest/gtest.h>

namespace carom {
namespace {

TEST(Geometry, CirclesAreApartTouchingOrOverlapping) {
  const Circle circle{{0, 0}, 3};
  EXPECT_EQ(overlap(circle, Circle{{3, 4}, 1.5}), Overlap::Apart);
  EXPECT_EQ(overlap(circle, Circle{{3, 4}, 2}), Overlap::Touching);
  EXPECT_EQ(overlap(circle, Circle{{3, 4}, 2.5}), Overlap::Overlapping);
  EXPECT_FALSE(collides(circle, Circle{{3, 4}, 1.5}));
  EXPECT_TRUE(collides(circle, Circle{{3, 4}, 2}));
  EXPECT_TRUE(collides(circle, Circle{{3, 4}, 2.5}));
}

TEST(Geometry, PointsAreOutsideOnOrInsideACircle) {
  const Circle circle{{0, 0}, 5};
  EXPECT_EQ(overlap(circle, Vec2{3, 5}), Overlap::Apart);
  EXPECT_EQ(overlap(circle, Vec2{3, 4}), Overlap::Touching);
  EXPECT_EQ(overlap(circle, Vec2{3, 3}), Overlap::Overlapping);
  EXPECT_TRUE(collides(circle, Vec2{3, 4}));
}

TEST(Geometry, SpheresFollowTheSameRule) {
  const Sphere sphere{{0, 0, 0}, 7};
  EXPECT_EQ(overlap(sphere, Vec3{2, 3, 7}), Overlap::Apart);
  EXPECT_EQ(overlap(sphere, Vec3{2, 3, 6}), Overlap::Touching);
  EXPECT_EQ(overlap(sphere, Vec3{2, 3, 5}), Overlap::Overlapping);
  EXPECT_EQ(overlap(sphere, Sphere{{4, 6, 12}, 7}), Overlap::Touching);
  EXPECT_FALSE(collides(sphere, Sphere{{4, 6, 12}, 6}));
}

TEST(Geometry, TheNearestPointOfASegmentStopsAtItsEnds) {
  EXPECT_EQ(nearestOnSegment({0, 0}, {4, 0}, {1, 3}), (Vec2{1, 0}));
  EXPECT_EQ(nearestOnSegment({0, 0}, {4, 0}, {9, 3}), (Vec2{4, 0}));
  EXPECT_EQ(nearestOnSegment({2, 2}, {2, 2}, {9, 3}), (Vec2{2, 2}));
}

TEST(Geometry, OnlyAnApproachGivesAnImpulse) {
  EXPECT_EQ(bounceImpulse({3, 0}, {0, 0}, 0.5, 0, {1, 0}, 1), 12);  // 2 kg reversed from 3 m/s
  EXPECT_EQ(bounceImpulse({-3, 0}, {0, 0}, 0.5, 0, {1, 0}, 1), 0);
}

}  // namespace
}  // namespace carom
