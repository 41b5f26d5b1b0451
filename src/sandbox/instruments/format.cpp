#include "sandbox/instruments/format.hpp"

#include <cmath>
#include <string_view>

#include <carom/scene/number.hpp>

namespace carom::sandbox {
namespace {

/// `whole` with a decimal point `places` from its end, and no zeros after the last digit that counts.
std::string withPoint(double whole, int places) {
  std::string digits = writeNumber(whole);
  while (std::ssize(digits) <= places) digits.insert(0, 1, '0');
  digits.insert(digits.size() - static_cast<std::size_t>(places), 1, '.');
  while (digits.back() == '0') digits.pop_back();
  if (digits.back() == '.') digits.pop_back();
  return digits;
}

void append(Page& page, const RowText& text, std::string result, double value,
            std::initializer_list<double> numbers) {
  if (*text.unit != 0) result.append(" ").append(text.unit);
  page.rows.push_back(
      {text.key, text.name, text.formula, withNumbers(text.working, numbers), std::move(result), value});
}

}  // namespace

// Not by printf, which every figure would have to download.
std::string formatNumber(double value) {
  if (value == 0 || !std::isfinite(value)) return writeNumber(value + 0.0);  // adding 0 turns -0 into 0
  if (value < 0) return "-" + formatNumber(-value);
  double digits = value;  // from 1000 to 9999, once rounded
  int power = 3;          // of ten, at the first digit
  for (; digits >= 9999.5; ++power) digits /= 10;
  for (; digits < 999.95; --power) digits *= 10;
  if (power < -4 || power > 6) return withPoint(std::rint(digits), 3) + "e" + writeNumber(power);
  return power > 3 ? writeNumber(std::rint(value)) : withPoint(std::rint(digits), 3 - power);
}

double roundedUp(double value, std::initializer_list<double> multiples) {
  double decade = 1;
  while (decade > value) decade /= 10;
  while (decade * 10 <= value) decade *= 10;
  for (const double multiple : multiples) {
    if (decade * multiple >= value) return decade * multiple;
  }
  return decade * 10;
}

std::string withNumbers(const char* pattern, std::initializer_list<double> numbers) {
  std::string text;
  const double* number = numbers.begin();
  for (const char* letter = pattern; *letter != 0; ++letter) {
    if (*letter != '#') {
      text += *letter;
      continue;
    }
    const bool afterSign = text.ends_with(' ') && !text.ends_with(", ") && !text.ends_with("= ");
    const bool bracketed = *number < 0 && (afterSign || std::string_view(letter + 1).starts_with("²"));
    text.append(bracketed ? "(" : "").append(formatNumber(*number++)).append(bracketed ? ")" : "");
  }
  return text;
}

void addRow(Page& page, const RowText& text, double value, std::initializer_list<double> numbers) {
  append(page, text, formatNumber(value), value, numbers);
}

void addRow(Page& page, const RowText& text, Vec2 vector, std::initializer_list<double> numbers) {
  append(page, text, withNumbers("(#, #)", {vector.x, vector.y}), length(vector), numbers);
}

std::string toCsv(const std::vector<Sample>& series) {
  std::string text =
      "time,kinetic,potential,energy,px,py,impacts,restitution,walls,drag,hand,other,"
      "gravity_px,gravity_py,drag_px,drag_py,hand_px,hand_py,walls_px,walls_py,wrapping,settings,"
      "separation\n";
  for (const Sample& row : series) {
    for (const double cell : {row.time,
                              row.kinetic,
                              row.potential,
                              row.energy,
                              row.momentum.x,
                              row.momentum.y,
                              static_cast<double>(row.impacts),
                              row.restitution,
                              row.walls,
                              row.drag,
                              row.hand,
                              row.other,
                              row.gravityImpulse.x,
                              row.gravityImpulse.y,
                              row.dragImpulse.x,
                              row.dragImpulse.y,
                              row.handImpulse.x,
                              row.handImpulse.y,
                              row.wallImpulse.x,
                              row.wallImpulse.y,
                              row.wrapping,
                              row.settings,
                              row.separation}) {
      text.append(writeNumber(cell + 0.0)).append(",");
    }
    text.back() = '\n';
  }
  return text;
}

}  // namespace carom::sandbox
