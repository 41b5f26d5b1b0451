// Runs the sandbox and the panel in an SDL window, on Emscripten's main loop.
#pragma once

#include <SDL.h>

#include <carom/render/renderer.hpp>

#include "playground/input.hpp"

namespace carom::playground {

/// What the page measures. Lengths are CSS pixels.
struct Surface {
  double width = 0;
  double height = 0;
  double header = 0;  ///< the height of the page's heading, which lies over the canvas
  Appearance appearance;
};

class Host {
 public:
  /// Throws Error if there is no WebGL2. The main loop refers to the host, so it must never be destroyed.
  Host();
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;

  void setSurface(const Surface& surface);
  /// The loop stops when nothing changes. Call this after anything that may need a frame.
  void wake();
  /// Call on `webglcontextrestored`.
  void contextRestored();

  App app;
  Input input{app, layout_};

 private:
  void frame();
  void fitStage();
  void draw();
  void showCursor();
  void reportEdits();

  Surface surface_;
  Layout layout_;
  render::Renderer renderer_;
  SDL_Window* window_ = nullptr;
  bool running_ = true;
  int framesOwed_ = 0;
  double lastTime_ = 0;
  std::uint64_t reportedEdits_ = 0;
};

}  // namespace carom::playground
