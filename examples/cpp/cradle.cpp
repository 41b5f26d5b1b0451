// Newton's cradle: one ball strikes a row of four, and only the last one leaves.
#include <iostream>

#include <carom/world.hpp>

int main() {
  carom::World world;
  world.addBall({.position = {2, 4}, .velocity = {5, 0}});
  for (const double x : {5.0, 6.0, 7.0, 8.0}) world.addBall({.position = {x, 4}});

  for (int frame = 0; frame < 60; ++frame) world.step(1.0 / 60);

  for (const carom::BallId id : world.ballIds()) {
    std::cout << "ball " << id << ": " << world.ball(id).velocity.x << " m/s\n";
  }
}
