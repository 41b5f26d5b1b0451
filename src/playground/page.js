// The JavaScript side of page.cpp, which Emscripten copies into its glue code.
/* global addToLibrary, Module, UTF8ToString, HEAPF64 */
addToLibrary({
  page_call__deps: ['$UTF8ToString'],
  page_call: (method, text, numbers, count) =>
    Module['page'][UTF8ToString(method)](UTF8ToString(text), ...HEAPF64.subarray(numbers / 8, numbers / 8 + count)),
  page_frame_time: () => document.timeline.currentTime / 1000,
});
