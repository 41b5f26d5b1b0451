#include "playground/host.hpp"

#include <GLES3/gl3.h>
#include <emscripten/emscripten.h>
#include <emscripten/html5.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <cmath>

#include "playground/page.hpp"

namespace carom::playground {
namespace {

constexpr const char* canvas = "#canvas";

SDL_Window* openWindow() {
  // By default SDL takes keys from the whole page, forms included.
  SDL_SetHint(SDL_HINT_EMSCRIPTEN_KEYBOARD_ELEMENT, canvas);
  if (SDL_Init(SDL_INIT_VIDEO) != 0) throw Error(SDL_GetError());
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  // A title would replace the page's. The size is the page's to set.
  SDL_Window* window = SDL_CreateWindow(nullptr, 0, 0, 1, 1, SDL_WINDOW_OPENGL);
  if (window == nullptr || SDL_GL_CreateContext(window) == nullptr) {
    throw Error("Carom needs WebGL2, which this browser does not offer or has turned off.");
  }
  SDL_StopTextInput();
  return window;
}

bool contextLost() { return emscripten_is_webgl_context_lost(emscripten_webgl_get_current_context()); }

}  // namespace

Host::Host() : window_(openWindow()) {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
  ImGui_ImplOpenGL3_Init("#version 300 es");

  // A watch runs as the event arrives, even while the loop is stopped.
  SDL_AddEventWatch(
      [](void* self, SDL_Event* event) {
        auto* host = static_cast<Host*>(self);
        attempt([&] { host->input.handle(*event); });
        host->wake();
        return 0;
      },
      this);
  emscripten_set_main_loop_arg([](void* self) { static_cast<Host*>(self)->frame(); }, this, 0, false);
}

void Host::setSurface(const Surface& surface) {
  surface_ = surface;
  app.options.palette = surface.appearance.dark ? sandbox::darkPalette : sandbox::lightPalette;
  app.options.reducedMotion = surface.appearance.reducedMotion;
  fitStage();
  wake();
}

void Host::wake() {
  // Dear ImGui shows the result of an input a frame after it acts on it, and may lay it out in one more.
  framesOwed_ = 3;
  if (!running_) emscripten_resume_main_loop();
  running_ = true;
}

void Host::contextRestored() {
  renderer_.contextRestored();
  ImGui_ImplOpenGL3_DestroyDeviceObjects();
  wake();
}

void Host::frame() {
  SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);  // the watch has seen them
  const bool visible = surface_.width >= 1 && surface_.height >= 1 && !contextLost();
  if (visible) {
    const double time = frameTime();
    ImGuiIO& io = ImGui::GetIO();
    io.DeltaTime = static_cast<float>(std::clamp(time - lastTime_, 0.001, 0.1));
    lastTime_ = time;
    const double ratio = surface_.appearance.pixelRatio;
    io.DisplaySize = ImVec2(std::lround(surface_.width * ratio), std::lround(surface_.height * ratio));
    applyTheme(surface_.appearance);

    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
    layout_ = drawPanel(app);
    ImGui::Render();

    fitStage();
    if (!attempt([&] { app.sandbox.frame(time); })) app.sandbox.pause();
    for (const sandbox::Event& event : app.sandbox.takeEvents()) {
      if (event.kind == sandbox::Event::Kind::Shot) app.sandbox.play();
    }
    draw();
    showCursor();
  }
  reportEdits();

  const bool busy = app.sandbox.needsFrame() || animating() || ImGui::IsAnyItemActive() ||
                    !ImGui::GetCurrentContext()->InputEventsQueue.empty();
  if (busy) wake();
  if (visible && --framesOwed_ > 0) return;
  running_ = false;
  emscripten_pause_main_loop();
}

void Host::fitStage() {
  const double ratio = surface_.appearance.pixelRatio;
  const ImVec2 covered = (ImGui::GetIO().DisplaySize - layout_.stage) / theme().appearance.pixelRatio;
  if (app.sandbox.options() != app.options) app.sandbox.setOptions(app.options);
  app.sandbox.setViewport(
      {.width = surface_.width,
       .height = surface_.height,
       .pixelRatio = ratio,
       .insets = {
           .top = surface_.header, .right = std::max(covered.x, 0.0f), .bottom = std::max(covered.y, 0.0f)}});
}

void Host::draw() {
  const sandbox::Picture& picture = app.sandbox.picture();
  int width = 0;
  int height = 0;
  emscripten_get_canvas_element_size(canvas, &width, &height);
  if (width != picture.pixelWidth || height != picture.pixelHeight) {
    emscripten_set_canvas_element_size(canvas, picture.pixelWidth, picture.pixelHeight);
  }
  renderer_.draw(picture);
  glUseProgram(0);  // or the backend waits on the GPU to ask whether the program still exists
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  SDL_GL_SwapWindow(window_);

  for (const sandbox::Label& label : picture.labels) {
    const auto [red, green, blue, alpha] = label.color;
    callPage("label", label.text,
             {static_cast<double>(label.role), label.position.x, label.position.y, label.size, 1.0 * red,
              1.0 * green, 1.0 * blue, 1.0 * alpha});
  }
  const double ratio = surface_.appearance.pixelRatio;
  const bool crowded = layout_.card.Min.x == 0 && app.tab != Tab::None;
  const bool boundless = app.sandbox.world().settings().bounds.edges == Edges::Open;
  callPage("drawn", {},
           {layout_.stage.x / ratio, layout_.stage.y / ratio, crowded ? 1.0 : 0.0, boundless ? 1.0 : 0.0});
}

void Host::showCursor() {
  static constexpr const char* names[] = {"default", "grab", "grabbing", "crosshair", "move"};
  const char* overPanel = ImGui::GetMouseCursor() == ImGuiMouseCursor_Hand ? "pointer" : "default";
  callPage("cursor", input.hoveringPanel() ? overPanel : names[static_cast<int>(app.sandbox.cursor())]);
}

/// Once for each gesture, since saving writes out the whole scene.
void Host::reportEdits() {
  const std::uint64_t edits = app.editor.revision() + app.adjustments;
  if (edits == reportedEdits_ || input.pressed()) return;
  reportedEdits_ = edits;
  app.galleryName.clear();
  callPage("edited", {}, {app.sandbox.startScene().world.time()});
}

}  // namespace carom::playground
