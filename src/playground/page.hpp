// Calls to the page around the canvas (web/playground), which does what needs real HTML: text in any script,
// typing, files, links and storage.
#pragma once

#include <exception>
#include <initializer_list>
#include <new>
#include <string>

namespace carom::playground {

/// Calls a method of `PageCalls` in web/playground/wasm.ts.
void callPage(const char* method, const std::string& text = {}, std::initializer_list<double> numbers = {});

/// Runs `action`. If that is refused, or memory runs out, it tells the user and returns false.
template <class Action>
bool attempt(const Action& action) {
  try {
    action();
    return true;
  } catch (const std::bad_alloc&) {
    callPage("say", "There is not enough memory for that.");
  } catch (const std::exception& error) {
    callPage("say", error.what());
  }
  return false;
}

/// The time of this animation frame in seconds, on the clock that stamps pointer events.
double frameTime();

}  // namespace carom::playground
