// What pointers and keys alike do to a ball.
#pragma once

#include <vector>

#include <carom/world.hpp>

namespace carom::sandbox {

struct Stage;

/// A shot that is being lined up.
struct Aim {
  BallId ball = 0;
  Vec2 velocity;
};

/// A cue pulled back by 1 m gives this many m/s.
inline constexpr double cueStrength = 6;

/// Those of every pointer, and then the keyboard's.
std::vector<Aim> aimsOf(const Stage& stage);
void shoot(Stage& stage, const Aim& aim);

/// Whether a ball that is carried goes straight to its place. Otherwise a force pulls it there, in time.
bool carriesAtOnce(const Stage& stage);
/// Brings a ball towards `target`, pushing others out of the way.
void carry(Stage& stage, BallId id, Vec2 target);
/// Lets go of a ball that was being pulled. One that was carried at once keeps its own velocity.
void drop(Stage& stage, BallId id, Vec2 velocity);

}  // namespace carom::sandbox
