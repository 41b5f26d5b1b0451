// A region that scrolls by wheel, and by finger with a fling, which Dear ImGui does not do by itself.
#pragma once

#include "playground/ui/paint.hpp"

namespace carom::playground {

/// Each `name` keeps its own position. The contents are padded at the sides.
void beginScroll(const char* name, const ImRect& box);
void endScroll();

}  // namespace carom::playground
