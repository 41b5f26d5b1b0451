// The overlap instrument: are two circles, or a circle and a point, apart, touching or overlapping?
#pragma once

#include <optional>

#include <carom/sandbox/readings.hpp>

namespace carom::sandbox {

class Canvas;
struct Stage;

/// Between the picked ball, or else the first, and the one nearest to it. Its page is left empty.
std::optional<OverlapReading> measureOverlap(const Stage& stage);
Page explain(const OverlapReading& reading);
void drawOverlap(const Stage& stage, Canvas& canvas);

/// While the instrument is on, moves a target that nearly touches until it does. `moved` is none for the
/// point.
Vec2 snapToTouch(const Stage& stage, std::optional<BallId> moved, Vec2 target);

}  // namespace carom::sandbox
