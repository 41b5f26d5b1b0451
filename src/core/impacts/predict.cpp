#include "core/impacts/predict.hpp"

#include <algorithm>
#include <bit>

#include "core/impacts/fast/time_to_touch.hpp"
#include "core/impacts/sweep.hpp"
#include "core/model/touch.hpp"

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

  Prediction forFlyingBall() {
    const Sweep sweep = sweepToCellEdge();
    best_.time = best_.clear = sweep.until.first();
    const Box swept = grown(sweep.box, sweptRadius(body_));
    if (state_.bounces()) {
      state_.forEachImage(swept, state_.wraps() ? state_.grid.overhang() : 0, [&](Vec2 shift) {
        const Grid& grid = state_.grid;
        if (shift == Vec2{}) return meetBalls(grid.collectAround(slot_, sweptRadius(body_), swept), shift);
        meetSome(grid.collect({swept.min + shift, swept.max + shift}, Grid::patient), shift, ~0U);
      });
    }
    best_.touchesOthers = touches_ > std::uint32_t{justHit_.isBall()};
    return meetWalls(swept);
  }

  Prediction forOtherBall() {
    const bool guided = state_.modes[slot_] == Mode::Contact;
    best_.time = best_.clear = guided ? state_.slice.end : horizonOf(state_, slot_);
    const Box path = boxAround(position_, body_.position + body_.velocity * state_.slice.end);
    if (state_.bounces()) {
      state_.forBallsNear(
          grown(path, sweptRadius(body_)), Grid::patient,
          [&](std::span<Slot> near, Vec2 shift) { meetSome(near, shift, bitOf(Mode::Exact)); });
    }
    if (guided && best_.partner == Partner{} && !unfinished_) best_.time = never;
    return best_;
  }

  Prediction meetWalls(const Box& swept) {
    const auto meet = [&](Partner partner, auto clearanceAt) {
      ++state_.work;
      best_.touchesOthers |=
          partner != justHit_ && clearanceAt(position_).gap <= touchingGap(position_, body_.radius);
      consider(partner, timeToSurface(body_, search(best_.clear, body_.radius), clearanceAt));
    };
    state_.forEachWallNear(swept, [&](std::uint32_t index, Vec2 shift) {
      meet(Partner::wall(index), [&](Vec2 centre) {
        return clearanceOf({centre + shift, body_.radius}, state_.walls[index]);
      });
    });

    const Bounds& bounds = state_.settings.bounds;
    unsigned reached = (swept.min.x <= 0) * 1 | (swept.max.x >= bounds.width) * 2 | (swept.min.y <= 0) * 4 |
                       (swept.max.y >= bounds.height) * 8;
    for (; state_.solid() && reached != 0; reached &= reached - 1) {
      const Edge edge = allEdges[std::countr_zero(reached)];
      meet(Partner::edge(edge), [&](Vec2 centre) {
        return clearanceOf({centre, body_.radius}, edge, bounds);
      });
    }
    return best_;
  }

 private:
  Sweep sweepToCellEdge() {
    if (state_.wraps()) position_ = state_.wrapAround(slot_);
    Box cell = state_.grid.place(slot_, position_);
    if (state_.wraps()) {
      const Box seams = grown(state_.home(), body_.radius / 512);
      cell = {nearestInBox(seams, cell.min), nearestInBox(seams, cell.max)};
    }
    const double horizon = horizonOf(state_, slot_);
    if (body_.acceleration == Vec2{})
      return sweepStraight(cell, position_, body_.velocity, state_.now.glide, horizon);
    return sweepCurve(cell, position_, body_, state_.now, horizon, state_.settings.drag);
  }

  /// Meets the other balls that have one of these modes.
  void meetSome(std::span<Slot> near, Vec2 shift, unsigned modes) {
    std::size_t kept = 0;
    for (const Slot slot : near) {
      near[kept] = slot;
      kept += int{(bitOf(state_.modes[slot]) & modes) != 0} & int{slot != slot_};
    }
    near.data()[kept] = slot_;
    if (kept > 0) meetBalls(near.first(kept), shift);
  }

  void meetBalls(std::span<const Slot> near, Vec2 shift) {
    state_.work += near.size() / 16;
    const Moment& now = state_.now;
    const Sieve sieve{{body_.position + shift, body_.velocity, body_.acceleration},
                      body_.radius,
                      position_,
                      now,
                      momentAt(best_.clear, state_.settings.drag).fall - now.fall};
    const double least = std::min((1 - 1e-9) / (best_.clear - now.glide), pressing);
    for (std::size_t first = 0; first < near.size(); first += 32) {
      const std::span<const Slot> some = near.subspan(first, std::min<std::size_t>(32, near.size() - first));
      std::uint32_t onCourse = 0;
      touches_ += sift<true>(sieve, state_.bodies.data(), some, [&](std::size_t i, DoubleLanes urgency) {
        onCourse |= static_cast<std::uint32_t>((urgency >= least).mask()) << i;
      });
      // The ball does not touch its own image, which the sieve has taken off.
      if (shift != Vec2{}) touches_ += some.size() % 2;
      for (; onCourse != 0; onCourse &= onCourse - 1) meetBall(sieve.self, some[std::countr_zero(onCourse)]);
    }
  }

  void meetBall(const Path& self, Slot slot) {
    const Body& other = state_.bodies[slot];
    const Path path = self - other;
    const double reach = body_.radius + other.radius;
    // A guided ball's path ends with the slice.
    const double until =
        state_.modes[slot] == Mode::Contact ? std::min(best_.clear, state_.slice.end) : best_.clear;
    const Vec2 offset = positionAfter(path, state_.now);

    if (path.acceleration != Vec2{}) {
      return consider(Partner::ball(slot), timeToSurface(path, search(until, reach), [&](Vec2 centre) {
                        return clearanceOf({centre, body_.radius}, Circle{{}, other.radius});
                      }));
    }
    if (collides(Circle{{}, reach + touchingGap(position_, reach)}, offset)) {
      const double grazing = 1e-10 * (std::abs(path.velocity.x) + std::abs(path.velocity.y));
      const double least = 2 * negligibleApproach(self.velocity, other.velocity, reach) + grazing;
      if (-dot(offset, path.velocity) <= least * reach) return;
    }
    const double time = state_.now.glide + timeToTouch(offset, path.velocity, reach);
    if (time <= until) consider(Partner::ball(slot), {time, true});
  }

  [[nodiscard]] Search search(double until, double reach) const {
    return {state_.now, until, state_.settings.drag, roundingAt(position_, reach)};
  }

  void consider(Partner partner, const Meeting& meeting) {
    if (meeting.time > best_.clear) return;
    best_.clear = std::max(meeting.time, best_.time);
    if (meeting.time <= best_.time) {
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

// These stay out of line, so that `forecast` keeps its values in registers.

[[gnu::noinline]] Prediction predictAny(State& state, Slot slot, Partner justHit) {
  Predictor forecaster(state, slot, justHit, {});
  return state.modes[slot] == Mode::Exact ? forecaster.forFlyingBall() : forecaster.forOtherBall();
}

[[gnu::noinline]] Prediction predictWalls(State& state, Slot slot, Partner justHit, const Prediction& balls,
                                          const Box& swept) {
  return Predictor(state, slot, justHit, balls).meetWalls(swept);
}

}  // namespace carom
