// Calls to the page around the canvas (web/playground), which does what needs real HTML: text in any script,
// typing, files, links and storage.
#pragma once

#include <initializer_list>
#include <string>

namespace carom::playground {

/// Calls a method of `PageCalls` in web/playground/wasm.ts.
void callPage(const char* method, const std::string& text = {}, std::initializer_list<double> numbers = {});

/// The time of this animation frame in seconds, on the clock that stamps pointer events.
double frameTime();

}  // namespace carom::playground
