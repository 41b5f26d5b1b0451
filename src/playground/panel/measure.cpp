#include <cmath>
#include <utility>

#include "playground/page.hpp"
#include "playground/panel/panel.hpp"
#include "playground/ui/plot.hpp"

namespace carom::playground {
namespace {

using sandbox::formatNumber;
using sandbox::Sample;

/// 0 in place of what rounding leaves in a sum of the size of `whole`.
double unlessRounding(double part, double whole) { return std::abs(part) < 1e-10 * whole ? 0 : part; }

void drawOverlays(App& app) {
  sandbox::Overlays& show = app.options.show;
  const std::pair<const char*, bool*> switches[] = {
      {"Velocity", &show.velocity},    {"Momentum", &show.momentum},
      {"Total momentum", &show.total}, {"Centre of mass", &show.centreOfMass},
      {"Trails", &show.trails},        {"Colour by speed", &show.speedColors},
      {"Scale grid", &show.grid},      {"Impact counter", &app.showCounter},
      {"Contacts", &show.contacts},    {"Heading", &show.heading},
      {"Labels", &show.labels},        {"Wireframe", &app.options.wireframe}};
  const float width = share(2);
  for (int index = 0; const auto& [label, on] : switches) {
    if (index++ % 2 == 1) ImGui::SameLine();
    chip(label, *on, width);
  }
  if (show.velocity || show.momentum) note("Pause, then drag the tip of an arrow to set it.");
}

void drawWorking(const sandbox::Page& page) {
  note(page.text);
  for (const sandbox::Row& row : page.rows) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, px(2)});
    labelRow(row.name, row.result);
    note(row.formula + (row.formula.empty() || row.working.empty() ? "" : " = ") + row.working);
    reserve({0, px(4)});
    ImGui::PopStyleVar();
  }
}

void drawInspector(sandbox::Sandbox& sandbox) {
  const auto inspect = [&] {
    if (!sandbox.inspect()) callPage("say", "No impact is coming. Throw a ball at another first.");
  };
  const sandbox::Inspection* inspection = sandbox.inspection();
  if (inspection == nullptr) {
    if (button("Inspect the next impact", Icon::microscope, 0, Emphasis::Primary)) inspect();
    note("Jumps ahead to the moment of contact and takes it apart, with the engine’s own numbers.");
    return;
  }

  const int index = inspection->page;
  const int count = static_cast<int>(inspection->pages.size());
  const sandbox::Page page = inspection->pages[index];
  if (iconButton("Previous page", Icon::chevronLeft, index > 0 ? Emphasis::Normal : Emphasis::Disabled)) {
    sandbox.showInspectionPage(index - 1);
  }
  ImGui::SameLine();
  const bool last = index + 1 == count;
  if (button(last ? "Next impact" : "Continue", Icon::none, 0, Emphasis::Primary)) {
    last ? inspect() : sandbox.showInspectionPage(index + 1);
  }
  heading(page.title, grouped(index + 1) + " of " + grouped(count));
  drawWorking(page);
}

void drawOverlap(App& app) {
  static constexpr Option subjects[] = {{"Two circles"}, {"Circle and point"}};
  const auto reading = app.sandbox.overlapReading();
  if (reading) {
    heading(reading->page.title);
    drawWorking(reading->page);
  } else {
    note("This scene has too few balls to compare.");
  }
  choose("subject", subjects, app.overlapWithPoint);
  if (app.sandbox.world().settings().response != Response::Detect) {
    note("To let circles overlap, choose Detect under World.");
  }
}

void drawEnergy(const App& app, std::span<const Sample> series) {
  const auto& colors = app.options.palette.balls;
  const Curve curves[] = {{"Kinetic", toColor(colors[0]), [](const Sample& s) { return s.kinetic; }},
                          {"Potential", toColor(colors[1]), [](const Sample& s) { return s.potential; }},
                          {"Total", theme().colors.text, [](const Sample& s) { return s.energy; }}};
  heading("Energy", "J");
  plotSeries(series, curves);

  const Sample& now = series.back();
  const auto show = [&](const char* cause, double joules, bool always) {
    const double shown =
        unlessRounding(joules, now.kinetic + std::abs(now.potential) + series.front().kinetic);
    if (always || shown != 0) labelRow(cause, (shown > 0 ? "+" : "") + formatNumber(shown) + " J");
  };
  labelRow("At the start", formatNumber(series.front().energy) + " J");
  show("From restitution", now.restitution, true);
  show("From walls", now.walls, true);
  show("From drag", now.drag, true);
  show("From your hand", now.hand, true);
  show("From lasting contact", now.other, true);
  show("From wrapping edges", now.wrapping, false);
  show("From changed settings", now.settings, false);
  show("From parting overlaps", now.separation, false);
}

void drawMomentum(const App& app, std::span<const Sample> series) {
  const auto& colors = app.options.palette.balls;
  const Curve curves[] = {{"Along x", toColor(colors[4]), [](const Sample& s) { return s.momentum.x; }},
                          {"Along y", toColor(colors[2]), [](const Sample& s) { return s.momentum.y; }}};
  heading("Momentum", "kg m/s");
  plotSeries(series, curves);

  const Sample& now = series.back();
  const double whole = length(series.front().momentum) + length(now.momentum) + length(now.gravityImpulse);
  for (const auto& [cause, impulse] : {std::pair{"Starting value", series.front().momentum},
                                       {"Gravity’s push", now.gravityImpulse},
                                       {"Walls’ push", now.wallImpulse},
                                       {"Drag’s push", now.dragImpulse},
                                       {"Your push", now.handImpulse}}) {
    const auto shown = [&](double part) { return formatNumber(unlessRounding(part, whole)); };
    labelRow(cause, "(" + shown(impulse.x) + ", " + shown(impulse.y) + ")");
  }
}

void drawPlots(App& app) {
  const std::vector<Sample>& series = app.sandbox.series();
  if (!series.empty()) {
    drawEnergy(app, series);
    divider();
    drawMomentum(app, series);
    divider();
  }
  heading("Speeds", "balls");
  plotHistogram(app.sandbox.speedHistogram());
  note("The line is Maxwell-Boltzmann: where a gas with this much energy settles.");
  labelRow("Impacts", grouped(app.sandbox.world().collisionCount()));
  if (button("Download CSV", Icon::download)) callPage("downloadCsv");
}

}  // namespace

void drawMeasure(App& app) {
  static constexpr Option instruments[] = {{"Show"}, {"Impact"}, {"Overlap"}, {"Plots"}};
  choose("instrument", instruments, app.instrument);
  if (app.instrument == Instrument::Show) drawOverlays(app);
  if (app.instrument == Instrument::Impact) drawInspector(app.sandbox);
  if (app.instrument == Instrument::Overlap) drawOverlap(app);
  if (app.instrument == Instrument::Plots) drawPlots(app);
}

}  // namespace carom::playground
