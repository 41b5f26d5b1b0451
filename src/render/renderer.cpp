#include <carom/render/renderer.hpp>

#include <GLES3/gl3.h>
#include <emscripten/html5_webgl.h>

#include <cmath>
#include <cstddef>

#include "render/shaders.hpp"

namespace carom::render {
namespace {

using sandbox::Shape;

void attach(GLuint program, GLenum stage, const char* source) {
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &source, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);
}

void instanceAttribute(GLuint location, GLint count, GLenum type, bool normalized, std::size_t offset) {
  glEnableVertexAttribArray(location);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes the offset as a pointer
  glVertexAttribPointer(location, count, type, normalized, sizeof(Shape), reinterpret_cast<void*>(offset));
  glVertexAttribDivisor(location, 1);
}

/// Device pixels from the bottom left, as GL counts them.
struct PixelBox {
  int left, bottom, right, top;
};

void clear(const PixelBox& box, sandbox::Rgba color) {
  const float alpha = static_cast<float>(color.a) / 255;
  const auto channel = [alpha](float value) { return value / 255 * alpha; };
  glScissor(box.left, box.bottom, box.right - box.left, box.top - box.bottom);
  glClearColor(channel(color.r), channel(color.g), channel(color.b), alpha);
  glClear(GL_COLOR_BUFFER_BIT);
}

}  // namespace

void Renderer::create() {
  program_ = glCreateProgram();
  attach(program_, GL_VERTEX_SHADER, vertexShader);
  attach(program_, GL_FRAGMENT_SHADER, fragmentShader);
  glLinkProgram(program_);
  canvasUniform_ = glGetUniformLocation(program_, "canvas");
  fieldUniform_ = glGetUniformLocation(program_, "field");

  glGenVertexArrays(1, &vertexArray_);
  glGenBuffers(1, &buffer_);
  glBindVertexArray(vertexArray_);
  glBindBuffer(GL_ARRAY_BUFFER, buffer_);
  instanceAttribute(0, 4, GL_FLOAT, false, offsetof(Shape, ax));
  instanceAttribute(1, 2, GL_FLOAT, false, offsetof(Shape, radius));
  instanceAttribute(2, 4, GL_UNSIGNED_BYTE, true, offsetof(Shape, color));
  instanceAttribute(3, 2, GL_UNSIGNED_BYTE, false, offsetof(Shape, kind));
}

void Renderer::draw(const sandbox::Picture& picture) {
  const int width = picture.pixelWidth;
  const int height = picture.pixelHeight;
  if (width <= 0 || height <= 0) return;
  if (emscripten_is_webgl_context_lost(emscripten_webgl_get_current_context())) return;
  if (program_ == 0) create();

  const Vec2 ratio{width / picture.width, height / picture.height};
  const auto pixels = [](double value) { return static_cast<int>(std::lround(value)); };
  const PixelBox field{pixels(picture.field.min.x * ratio.x), height - pixels(picture.field.max.y * ratio.y),
                       pixels(picture.field.max.x * ratio.x), height - pixels(picture.field.min.y * ratio.y)};
  glViewport(0, 0, width, height);
  glEnable(GL_SCISSOR_TEST);
  clear({0, 0, width, height}, picture.background);
  clear(field, picture.fieldColor);
  glDisable(GL_SCISSOR_TEST);

  const auto real = [](auto value) { return static_cast<float>(value); };
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glUseProgram(program_);
  glUniform4f(canvasUniform_, real(width), real(height), real(ratio.x), real(ratio.y));
  glUniform4f(fieldUniform_, real(field.left), real(field.bottom), real(field.right), real(field.top));
  glBindVertexArray(vertexArray_);
  glBindBuffer(GL_ARRAY_BUFFER, buffer_);
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(picture.shapes.size() * sizeof(Shape)),
               picture.shapes.data(), GL_STREAM_DRAW);
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(picture.shapes.size()));
  glBindVertexArray(0);
}

}  // namespace carom::render
