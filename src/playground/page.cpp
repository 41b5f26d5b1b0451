#include "playground/page.hpp"

extern "C" {
// In page.js.
void page_call(const char* method, const char* text, const double* numbers, std::size_t count);
double page_frame_time();
}

namespace carom::playground {

void callPage(const char* method, const std::string& text, std::initializer_list<double> numbers) {
  page_call(method, text.c_str(), numbers.begin(), numbers.size());
}

double frameTime() { return page_frame_time(); }

}  // namespace carom::playground
