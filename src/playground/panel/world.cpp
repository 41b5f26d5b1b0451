#include "playground/page.hpp"
#include "playground/panel/panel.hpp"

namespace carom::playground {
namespace {

void drawSettings(Settings& settings) {
  static constexpr Option responses[] = {{"Detect"}, {"Separate"}, {"Bounce"}};
  static constexpr const char* meanings[] = {"Balls pass through each other. Overlaps are only marked.",
                                             "Overlapping balls each move half the overlap.",
                                             "Balls exchange an impulse when they meet."};
  choose("response", responses, settings.response);
  note(meanings[static_cast<int>(settings.response)]);
  reserve({0, 1});

  slider("Restitution", settings.restitution, {0, 1, 0.01}, quantity(settings.restitution, 2));
  double down = -settings.gravity.y;
  if (slider("Gravity", down, {-20, 20, 0.5}, quantity(down, 1, "m/s²"))) settings.gravity.y = 0 - down;
  slider("Drag", settings.drag, {0, 3, 0.02}, quantity(settings.drag, 2, "/s"));

  static constexpr Option edges[] = {{"Solid"}, {"Wrap"}, {"Open"}};
  labelRow("Edges");
  choose("edges", edges, settings.bounds.edges);
}

void drawAddBalls(App& app) {
  labelRow("Add balls");
  const float width = share(4);
  for (const std::size_t count : {1, 10, 100, 1000}) {
    if (count > 1) ImGui::SameLine();
    if (!button(("+" + grouped(count)).c_str(), Icon::none, width)) continue;
    const std::size_t added = app.sandbox.addBalls(count);
    app.adjustments += added;
    if (added == 0) callPage("say", "There is no room for another ball.");
    if (added > 0 && added < count) callPage("say", "There was room for only " + grouped(added) + ".");
  }
}

const char* describe(Reason reason) {
  switch (reason) {
    case Reason::Resting:
      return "pressed against something";
    case Reason::Collapse:
      return "impacts too thick to follow";
    case Reason::Crowded:
      return "no room to move apart";
    case Reason::Held:
      return "held, or pushed by a held ball";
    default:
      return "ran into a pile";
  }
}

}  // namespace

void drawWorld(App& app) {
  const Settings before = app.sandbox.world().settings();
  Settings settings = before;
  drawSettings(settings);
  attempt([&] {
    if (settings == before) return;
    app.sandbox.setSettings(settings);
    ++app.adjustments;
  });
  attempt([&] { drawAddBalls(app); });
}

void drawStatus(const App& app) {
  const World& world = app.sandbox.world();
  const Status status = world.status();
  const char* solver = "Exact impacts";
  std::string why = "Every impact is found at its exact time.";
  if (status.contact > 0) {
    solver = status.exact > 0 ? "Exact and contact" : "Lasting contact";
    why = grouped(status.contact) + " in contact: " + describe(status.reason) + ".";
  } else if (world.atRest()) {
    solver = "At rest";
    why = "Nothing is moving, so nothing is computed.";
  } else if (world.settings().response != Response::Bounce) {
    solver = "Overlap tests";
    why = "Balls bounce only off walls and edges.";
  }

  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, px(4)});
  labelRow("Balls", grouped(world.ballCount()));
  labelRow("Step time", quantity(app.sandbox.pace().stepSeconds * 1000, 2, "ms"));
  labelRow("Solver", solver);
  note(why);
  ImGui::PopStyleVar();
}

}  // namespace carom::playground
