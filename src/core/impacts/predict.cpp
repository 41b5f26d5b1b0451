#include "core/impacts/predict.hpp"

#include <algorithm>

#include "core/broadphase/nearby.hpp"
#include "core/impacts/fast/time_to_touch.hpp"
#include "core/impacts/sweep.hpp"
#include "core/model/encounter.hpp"

namespace carom {
namespace {

class Predictor {
 public:
  Predictor(State& state, Slot slot, Partner justHit, const Prediction& best)
      : state_(state),
        slot_(slot),
        body_(state.bodies[slot]),
        justHit_(justHit),
        position_(state.positionOf(slot)),
        best_(best) {}

  Prediction forFreeBall() {
    const Sweep sweep = sweepToCellEdge();
    best_.time = best_.clear = sweep.until.first();
    const Box swept = grown(sweep.box, sweptRadius(body_));
    if (state_.bounces()) {
      const Grid& grid = state_.grid;
      const Space space = state_.space();
      space.forEachImage(swept, space.wraps() ? grid.overhang() : 0, [&](Vec2 shift) {
        if (shift == Vec2{}) return meetBalls(grid.collectAround(slot_, sweptRadius(body_), swept), shift);
        meetThoseItMay(grid.collect({swept.min + shift, swept.max + shift}, Grid::patient), shift);
      });
    }
    best_.touchesOthers = touches_ > std::uint32_t{justHit_.isBall()};
    return meetWalls(swept);
  }

  /// A ball that is still, or one of an island. That is told to look again before it strays further from
  /// its cell than the grid allows, so neither needs a time to look again of its own.
  Prediction forOtherBall() {
    const bool moves = state_.modes[slot_] == Mode::Contact;
    constexpr double ahead = tuning::longestTick + tuning::frame / 2;
    best_.time = best_.clear =
        std::min(moves ? state_.now.glide + ahead : longestHorizon, state_.slice.horizon);
    const Vec2 rate = rateAfter(body_, state_.now);
    const double range = moves ? 2 * state_.grid.drift().of(body_.radius) : 0;
    const double travel = ahead * (sizeOf(rate) + ahead * sizeOf(body_.acceleration));
    if (state_.bounces()) {
      forBallsNear(state_, boxOf(Circle{position_, sweptRadius(body_) + std::min(range, travel)}),
                   Grid::patient, [&](std::span<Slot> near, Vec2 shift) { meetThoseItMay(near, shift); });
    }
    const bool cutShort = moves && best_.time == state_.slice.horizon;
    if (best_.partner == Partner{} && !unfinished_ && !cutShort) best_.time = never;
    return best_;
  }

  Prediction meetWalls(const Box& swept) {
    const Partner surface = state_.modes[slot_] == Mode::Sliding ? state_.modes.surfaceOf(slot_) : Partner{};
    forEachWallNear(state_, swept, [&](Partner wall, Vec2 shift) {
      const auto clearanceAt = [&](Vec2 centre) {
        return clearanceOf(state_, {centre + shift, body_.radius}, wall);
      };
      ++state_.work;
      const Clearance now = clearanceAt(position_);
      const bool touches = now.gap <= touchingGap(position_, body_.radius);
      best_.touchesOthers |= touches && wall != justHit_;
      if (wall != surface) {
        consider(wall, timeToSurface(body_, search(body_.radius), clearanceAt));
      } else if (wall.isWall() && now.gap < body_.radius) {
        meetEnds(wall, shift);
      }
    });
    return best_;
  }

 private:
  Sweep sweepToCellEdge() {
    const Space space = state_.space();
    if (space.wraps()) position_ = state_.wrapAround(slot_);
    Box cell = state_.grid.place(slot_, position_);
    if (space.wraps()) {
      const Box seams = grown(space.box(), body_.radius * Grid::looseness / 2);
      cell = {nearestInBox(seams, cell.min), nearestInBox(seams, cell.max)};
    }
    const double horizon = horizonOf(state_, slot_);
    if (body_.acceleration == Vec2{})
      return sweepStraight(cell, position_, body_.velocity, state_.now.glide, horizon);
    return sweepCurve(cell, position_, body_, state_.now, horizon, state_.settings.drag);
  }

  /// When a sliding ball has passed either end of its wall, by more than rounding could undo.
  void meetEnds(Partner wall, Vec2 shift) {
    const Vec2 from = state_.walls[wall.index()].from - shift, to = state_.walls[wall.index()].to - shift;
    const double beyond = 10 * touchingGap(position_, body_.radius);
    for (const auto& [start, end] : {std::pair{from, to}, {to, from}}) {
      const auto endAt = [last = end, outward = direction(end - start), beyond](Vec2 centre) {
        return Clearance{dot(last - centre, outward) + beyond, outward};
      };
      consider(wall, timeToSurface(body_, search(body_.radius), endAt));
    }
  }

  void meetThoseItMay(std::span<Slot> near, Vec2 shift) {
    std::size_t kept = 0;
    for (const Slot slot : near) {
      if (mayMeet(state_, slot_, slot)) near[kept++] = slot;
    }
    near.data()[kept] = slot_;
    if (kept > 0) meetBalls(near.first(kept), shift);
  }

  /// `meetBall` for each would do. Most can be ruled out far sooner, two at a time.
  void meetBalls(std::span<const Slot> near, Vec2 shift) {
    state_.work += near.size() / 16;
    const Moment& now = state_.now;
    const Viewpoint viewpoint{{body_.position + shift, body_.velocity, body_.acceleration},
                              body_.radius,
                              position_,
                              now,
                              momentAt(best_.clear, state_.settings.drag).fall - now.fall};
    touches_ += forEachOnCourse(viewpoint, best_.clear, state_.bodies.data(), near, shift != Vec2{},
                                !state_.slice.straight, [&](Slot slot) { meetBall(viewpoint.self, slot); });
  }

  void meetBall(const Path& self, Slot slot) {
    const Body& other = state_.bodies[slot];
    const Path path = self - other;
    const double reach = body_.radius + other.radius;
    const auto clearanceAt = [&](Vec2 centre) {
      return clearanceOf({centre, body_.radius}, Circle{{}, other.radius});
    };
    if (path.acceleration != Vec2{})
      return consider(Partner::ball(slot), timeToSurface(path, search(reach), clearanceAt));

    const Vec2 offset = positionAfter(path, state_.now);
    if (collides(Circle{{}, reach + touchingGap(position_, reach)}, offset)) {
      const Clearance touch = clearanceAt(offset);
      const double approach = dot(path.velocity, touch.normal);
      if (approach <= 2 * negligibleApproach(self.velocity, other.velocity, reach) ||
          grazes(approach, pressOn(touch, path.velocity, {}), roundingAt(position_, reach)))
        return;
    }
    consider(Partner::ball(slot), {state_.now.glide + timeToTouch(offset, path.velocity, reach), true});
  }

  [[nodiscard]] Search search(double reach) const {
    return {state_.now, best_.clear, state_.settings.drag, roundingAt(position_, reach)};
  }

  void consider(Partner partner, const Meeting& meeting) {
    if (meeting.time > best_.clear) return;
    best_.clear = std::max(meeting.time, best_.time);
    // A tie goes to the lower partner, so that the order of the search decides nothing.
    if (meeting.time < best_.time || (meeting.time == best_.time && partner < best_.partner)) {
      best_.time = meeting.time;
      best_.partner = meeting.certain ? partner : Partner{};
    }
    unfinished_ |= !meeting.certain;
  }

  State& state_;
  const Slot slot_;
  const Body& body_;
  const Partner justHit_;
  Vec2 position_;
  Prediction best_;
  std::uint32_t touches_ = 0;  // of other balls
  bool unfinished_ = false;    // there may be more to meet after best_.time
};

}  // namespace

// These stay out of line, so that `predictQuickly` keeps its values in registers.

[[gnu::noinline]] Prediction predict(State& state, Slot slot, Partner justHit) {
  Predictor predictor(state, slot, justHit, {});
  return state.modes.isFree(slot) ? predictor.forFreeBall() : predictor.forOtherBall();
}

[[gnu::noinline]] Prediction predictWalls(State& state, Slot slot, Partner justHit, const Prediction& balls,
                                          const Box& swept) {
  return Predictor(state, slot, justHit, balls).meetWalls(swept);
}

}  // namespace carom
