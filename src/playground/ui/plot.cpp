#include "playground/ui/plot.hpp"

#include <algorithm>
#include <string>

#include "playground/ui/widgets.hpp"

namespace carom::playground {
namespace {

using sandbox::formatNumber;

/// Maps data to a box.
struct Axes {
  ImRect box;
  Vec2 min, max;

  [[nodiscard]] ImVec2 at(double x, double y) const {
    const auto part = [](double value, double low, double high) {
      return high > low ? static_cast<float>((value - low) / (high - low)) : 0.5f;
    };
    return {ImLerp(box.Min.x, box.Max.x, part(x, min.x, max.x)),
            ImLerp(box.Max.y, box.Min.y, part(y, min.y, max.y))};
  }
};

/// Paints the plate, with the top of the scale above the data and the ends of the x axis below.
Axes paintAxes(Vec2 min, Vec2 max, std::string_view xUnit) {
  const Colors& colors = theme().colors;
  ImRect box = reserve({0, px(124)});
  paintBox(box, colors.control, theme().rounding);
  box.Expand({-px(10), -px(5)});
  const float line = theme().small->FontSize;
  const ImRect foot(box.Min.x, box.Max.y - line, box.Max.x, box.Max.y);
  paintText(theme().small, colors.muted, {box.Min, {box.Max.x, box.Min.y + line}}, 0, formatNumber(max.y));
  paintText(theme().small, colors.muted, foot, 0, formatNumber(min.y));
  paintText(theme().small, colors.muted, foot, 1, quantity(min.x, 1) + " to " + quantity(max.x, 1, xUnit));
  box.Expand({0, -line - px(3)});
  const Axes axes{box, min, max};
  ImGui::GetWindowDrawList()->AddLine(axes.at(min.x, 0), axes.at(max.x, 0), colors.track, px(1));
  return axes;
}

void paintKey(const Curve& curve, double value, float width) {
  const ImRect box = reserve({width, 2 * theme().body->FontSize});
  const std::string text = formatNumber(value);
  place(curve.name, text);
  const ImRect name(box.Min.x + px(13), box.Min.y, box.Max.x, box.GetCenter().y);
  ImGui::GetWindowDrawList()->AddCircleFilled({box.Min.x + px(4), name.GetCenter().y}, px(4), curve.color);
  paintText(theme().small, theme().colors.muted, name, 0, curve.name);
  paintText(theme().body, theme().colors.text, {{name.Min.x, name.Max.y}, box.Max}, 0, text);
}

}  // namespace

void plotSeries(std::span<const sandbox::Sample> series, std::span<const Curve> curves) {
  Vec2 min{series.front().time, 0};
  Vec2 max{series.back().time, 0};
  for (const Curve& curve : curves) {
    for (const sandbox::Sample& sample : series) {
      min.y = std::min(min.y, curve.read(sample));
      max.y = std::max(max.y, curve.read(sample));
    }
  }

  const Axes axes = paintAxes(min, max, "s");
  ImDrawList* list = ImGui::GetWindowDrawList();
  if (ImGui::IsItemVisible()) {
    for (const Curve& curve : curves) {
      for (const sandbox::Sample& sample : series) list->PathLineTo(axes.at(sample.time, curve.read(sample)));
      list->PathStroke(curve.color, 0, px(1.75f));
    }
  }

  const float width = share(static_cast<int>(curves.size()));
  for (const Curve& curve : curves) {
    if (&curve != curves.data()) ImGui::SameLine();
    paintKey(curve, curve.read(series.back()), width);
  }
}

void plotHistogram(const sandbox::Histogram& histogram) {
  double top = 0;
  for (const double count : histogram.counts) top = std::max(top, count);
  for (const double count : histogram.expected) top = std::max(top, count);
  const Axes axes = paintAxes({}, {histogram.maxSpeed, top}, "m/s");
  if (top == 0 || histogram.maxSpeed == 0) return;

  ImDrawList* list = ImGui::GetWindowDrawList();
  const double width = histogram.maxSpeed / static_cast<double>(histogram.counts.size());
  for (std::size_t bin = 0; bin < histogram.counts.size(); ++bin) {
    const double left = width * static_cast<double>(bin);
    paintBox({axes.at(left, histogram.counts[bin]), axes.at(left + 0.85 * width, 0)}, theme().colors.accent,
             0);
  }
  for (std::size_t bin = 0; bin < histogram.expected.size(); ++bin) {
    list->PathLineTo(axes.at(width * (static_cast<double>(bin) + 0.5), histogram.expected[bin]));
  }
  list->PathStroke(theme().colors.text, 0, px(1.75f));
}

}  // namespace carom::playground
