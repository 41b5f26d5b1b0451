// What has been read of a scene, before a world is made of it.
#pragma once

#include <string>
#include <vector>

#include <carom/scene.hpp>

#include "scene/fill.hpp"

namespace carom::scene {

struct Draft {
  Settings settings;
  std::string title;
  std::string description;
  std::vector<Ball> balls;
  Looks looks;  ///< by place in `balls`
  std::vector<Wall> walls;
  std::vector<Fill> fills;

  // The item being read.
  Ball ball;
  std::optional<Color> color;
  std::string label;
  Wall wall;
  Fill fill;
};

}  // namespace carom::scene
