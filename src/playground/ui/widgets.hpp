// The panel's controls. Each takes the next place in Dear ImGui's layout, works by mouse, finger and
// keyboard, and returns whether it was used. A width of 0 takes the rest of the line.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "playground/ui/paint.hpp"

namespace carom::playground {

enum class Emphasis { Disabled, Quiet, Normal, Primary };

bool button(const char* label, Icon icon, float width = 0, Emphasis emphasis = Emphasis::Normal);
/// A square button whose name shows as a tooltip.
bool iconButton(const char* name, Icon icon, Emphasis emphasis = Emphasis::Normal);
/// Shows `value`, and its name as a tooltip.
bool valueButton(const char* name, std::string_view value, float width);
/// A button that stays lit while `on`.
bool chip(const char* label, bool& on, float width = 0);
bool swatch(const char* name, ImU32 color, bool chosen, float width);
/// A row of a list: a title over a line of detail.
bool listItem(const char* title, std::string_view detail, bool selected, Icon icon = Icon::none);

struct Option {
  const char* label = "";
  Icon icon = Icon::none;
};

bool segmented(const char* name, std::span<const Option> options, int& chosen, float width = 0);
/// None is chosen at -1.
bool tabs(std::span<const Option> options, int& chosen);
bool toggle(const char* label, bool& on);

struct Range {
  double min = 0;
  double max = 1;
  double step = 0.01;
};

/// `shown` is the value as the user reads it. A value outside the range stays until the slider is moved.
bool slider(const char* label, double& value, const Range& range, std::string_view shown);
/// A slider with no text.
bool track(const char* name, double& value, const Range& range, float width);

/// A line with a name at the left and a value at the right.
void labelRow(std::string_view label, std::string_view value = {});
void heading(std::string_view text, std::string_view value = {});
/// Small, muted, wrapped text.
void note(std::string_view text);
void divider();

/// The width of each of `count` controls that share a line.
float share(int count);
/// As "10,000".
std::string grouped(unsigned long long count);
/// As "9.81 m/s²", with a true minus sign.
std::string quantity(double value, int decimals, std::string_view unit = {});

}  // namespace carom::playground
