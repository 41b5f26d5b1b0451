#include <algorithm>

#include "playground/page.hpp"
#include "playground/panel/panel.hpp"

namespace carom::playground {
namespace {

/// How to show a built-in scene.
struct Presentation {
  std::string_view name;
  Icon icon = Icon::sparkles;
  sandbox::Overlays show;
  sandbox::Tool tool = sandbox::Tool::Drag;
  bool wireframe = false;
  bool counter = false;
};

constexpr sandbox::Overlays plain{.contacts = false, .heading = false};

constexpr Presentation presentations[] = {
    {.name = "two-balls", .icon = Icon::circleDot},
    {.name = "large-and-small", .icon = Icon::scale},
    {.name = "classic", .icon = Icon::gamepad2, .wireframe = true},
    {.name = "chain-push", .icon = Icon::chevronsRight},
    {.name = "cradle", .icon = Icon::ellipsis},
    {.name = "pool-break", .icon = Icon::triangle, .tool = sandbox::Tool::Cue},
    {.name = "pi", .icon = Icon::pi, .show = plain, .counter = true},
    {.name = "galton", .icon = Icon::chartColumn, .show = plain},
    {.name = "gas-mixing", .icon = Icon::blend, .show = plain},
    {.name = "brownian",
     .icon = Icon::waypoints,
     .show = {.contacts = false, .heading = false, .trails = true}},
    {.name = "hourglass", .icon = Icon::hourglass, .show = plain},
    {.name = "pit", .icon = Icon::grip, .show = plain},
    {.name = "big-gas", .icon = Icon::wind, .show = plain},
};

Presentation presentationOf(std::string_view name) {
  const auto* found = std::ranges::find(presentations, name, &Presentation::name);
  return found == std::end(presentations) ? Presentation{} : *found;
}

}  // namespace

void presentScene(App& app, std::string_view name) {
  // Beyond this, plots are sampled only once they have been asked for.
  constexpr std::size_t fewBalls = 2000;
  const Presentation presentation = presentationOf(name);
  app.galleryName = name;
  app.options.show = presentation.show;
  app.options.tool = presentation.tool;
  app.options.wireframe = presentation.wireframe;
  app.options.charts = app.sandbox.world().ballCount() <= fewBalls;
  app.options.hint = name == "welcome";
  app.showCounter = presentation.counter;
}

void drawGallery(App& app) {
  if (button("New scene", Icon::filePlus, share(2))) {
    callPage("newScene");
    app.tab = Tab::Build;
    app.editor.setTool(sandbox::EditTool::Ball);
  }
  ImGui::SameLine();
  if (button("Your scenes", Icon::folderOpen)) callPage("showLibrary");

  for (const GalleryEntry& entry : app.gallery) {
    if (listItem(entry.title.c_str(), entry.description, entry.name == app.galleryName,
                 presentationOf(entry.name).icon)) {
      callPage("openBuiltIn", entry.name);
      // A sheet closes, to give the scene the screen.
      app.tab = Tab::None;
    }
  }
  reserve({0, 1});
}

}  // namespace carom::playground
