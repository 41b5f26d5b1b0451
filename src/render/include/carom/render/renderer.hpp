// Draws a sandbox's pictures with WebGL2, in one draw call each.
#pragma once

#include <carom/sandbox/picture.hpp>

namespace carom::render {

/// One renderer serves any number of sandboxes. The host makes the context, and has it current for every
/// call. It needs no depth, stencil or multisampling, and its alpha is premultiplied.
class Renderer {
 public:
  /// Fills `pixelWidth` by `pixelHeight` at the bottom left of the drawing buffer, which may be larger. Sets
  /// all the state that it needs, and does nothing while the context is lost. Labels are left to the host.
  void draw(const sandbox::Picture& picture);
  /// Call on `webglcontextrestored`: the next `draw` makes its program and buffer anew.
  void contextRestored() { program_ = 0; }

 private:
  void create();

  // These live as long as the context does.
  unsigned program_ = 0;
  unsigned vertexArray_ = 0;
  unsigned buffer_ = 0;
  int canvasUniform_ = 0;
  int fieldUniform_ = 0;
};

}  // namespace carom::render
