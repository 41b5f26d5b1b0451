// Writes the instruments' working.
#pragma once

#include <initializer_list>
#include <string>

#include <carom/sandbox/readings.hpp>

namespace carom::sandbox {

/// The least of `multiples` times a power of ten that reaches `value`, which must be above 0.
double roundedUp(double value, std::initializer_list<double> multiples);

/// Puts the numbers in place of each '#' in turn. One that is negative and follows a sign is bracketed.
std::string withNumbers(const char* pattern, std::initializer_list<double> numbers);

/// The words of a row. `working` is a pattern for `withNumbers`.
struct RowText {
  const char* key;
  const char* name;
  const char* formula;
  const char* working;
  const char* unit;
};

void addRow(Page& page, const RowText& text, double value, std::initializer_list<double> numbers = {});
/// Its value is the vector's length.
void addRow(Page& page, const RowText& text, Vec2 vector, std::initializer_list<double> numbers = {});

}  // namespace carom::sandbox
