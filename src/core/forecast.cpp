#include "core/forecast.hpp"

#include <algorithm>
#include <bit>

#include "core/lanes.hpp"
#include "core/sieve.hpp"
#include "core/touch.hpp"

namespace carom {
namespace {

constexpr std::uint32_t patience = 1024;

class Forecaster {
 public:
  Forecaster(State& state, Slot slot, double sliceEnd, Partner justHit)
      : state_(state),
        slot_(slot),
        body_(state.bodies[slot]),
        flying_(state.roles[slot] == Role::Flying),
        sliceEnd_(sliceEnd),
        justHit_(justHit),
        position_(state.positionOf(slot)) {}

  Forecast run() {
    const Box swept = grown(flying_ ? sweepToCellEdge() : sweepToSliceEnd(), body_.radius * (1 + 1e-8));
    best_.clear = best_.time;
    if (state_.bounces()) {
      state_.forBallsNear(swept, patience, [&](std::span<Slot> near, Vec2 shift) { meetBalls(near, shift); });
    }
    best_.hemmed = touches_ > 1 + int{justHit_.isBall()};
    if (flying_) meetWalls(swept);
    if (!flying_ && best_.partner == Partner{} && !unfinished_) best_.time = never;
    return best_;
  }

 private:
  /// Rounding piles up in a time that is carried from slice to slice, so none is trusted for more than a few
  /// seconds. The spread keeps the balls from all looking again at once.
  [[nodiscard]] double horizon() const {
    const double drag = state_.settings.drag;
    const double seconds = 2 + (slot_ % 128) / 64.0;
    return drag * seconds > dragHorizon ? dragHorizon / drag : seconds;
  }

  Box sweepToSliceEnd() {
    if (state_.roles[slot_] != Role::Guided) {
      best_.time = horizon();
      unfinished_ = true;
      return {position_, position_};
    }
    best_.time = sliceEnd_;
    return boxAround(position_, body_.position + body_.velocity * sliceEnd_);
  }

  Box sweepToCellEdge() {
    if (state_.wraps()) position_ = state_.wrapAround(slot_);
    Box cell = state_.grid.place(slot_, position_);
    if (state_.wraps()) {
      const Box seams = grown(state_.home(), body_.radius / 512);
      cell = {nearestInBox(seams, cell.min), nearestInBox(seams, cell.max)};
    }
    const double now = state_.now.glide, until = horizon();

    if (body_.acceleration == Vec2{}) {
      const DoubleLanes from = lanesOf(position_), rate = lanesOf(body_.velocity);
      const DoubleLanes room = xsimd::select(rate > 0.0, lanesOf(cell.max) - from, from - lanesOf(cell.min));
      const DoubleLanes times = smaller(DoubleLanes(until - now), xsimd::abs(room / rate));
      const DoubleLanes ahead = smaller(xsimd::zip_lo(times, times), xsimd::zip_hi(times, times));
      const DoubleLanes to = from + rate * ahead;
      best_.time = now + ahead.first();

      return {vectorOf(smaller(from, to)), vectorOf(larger(from, to))};
    }

    const Vec2 below = position_ - cell.min, above = cell.max - position_;
    const Vec2 rate = rateAfter(body_, state_.now);
    const double fade = 1 - state_.settings.drag * until;
    const auto timeToSide = [&](double distance, double speed, double acceleration) {
      return timeToCover(std::max(distance, 0.0), speed,
                         acceleration > 0 ? acceleration / (fade * fade) : acceleration);
    };
    const Vec2 pull = body_.acceleration;
    const double ahead =
        std::min({until - now, timeToSide(above.x, rate.x, pull.x), timeToSide(below.x, -rate.x, -pull.x),
                  timeToSide(above.y, rate.y, pull.y), timeToSide(below.y, -rate.y, -pull.y)});
    best_.time = now + ahead;
    // The curve lies between its first tangent and its end.
    const Vec2 end = positionAfter(body_, momentAt(best_.time, state_.settings.drag));
    const Box swept = merged(boxAround(position_, position_ + rate * ahead), {end, end});
    return {nearestInBox(cell, swept.min), nearestInBox(cell, swept.max)};
  }

  void meetBalls(std::span<Slot> near, Vec2 shift) {
    state_.work += near.size() / 16;
    const Path self{body_.position + shift, body_.velocity, body_.acceleration};
    const double reach = body_.radius + 2 * touchingGap(position_, body_.radius);
    const bool curving = state_.accelerates();
    const Moment& now = state_.now;
    const double falling = curving ? momentAt(best_.clear, state_.settings.drag).fall - now.fall : 0;
    const Sieve sieve{self, reach, now.glide, best_.clear - now.glide, now.fall, falling};
    for (std::size_t first = 0; first < near.size(); first += 32) {
      const std::span<const Slot> some = near.subspan(first, std::min<std::size_t>(32, near.size() - first));
      auto [touching, onCourse] = curving ? sift<true>(sieve, state_.bodies.data(), some)
                                          : sift<false>(sieve, state_.bodies.data(), some);
      touches_ += std::popcount(touching);
      for (; onCourse != 0; onCourse &= onCourse - 1) meetBall(self, some[std::countr_zero(onCourse)]);
    }
  }

  void meetBall(const Path& self, Slot slot) {
    const Role role = state_.roles[slot];
    if (slot == slot_ || (!flying_ && role != Role::Flying)) return;
    const Body& other = state_.bodies[slot];
    const Path path = self - other;
    const double reach = body_.radius + other.radius;
    // A guided ball's path ends with the slice.
    const double until = role == Role::Guided ? std::min(best_.clear, sliceEnd_) : best_.clear;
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

  void meetWalls(const Box& swept) {
    const auto meet = [&](Partner partner, auto clearanceAt) {
      ++state_.work;
      best_.hemmed |=
          partner != justHit_ && clearanceAt(position_).gap <= touchingGap(position_, body_.radius);
      consider(partner, timeToSurface(body_, search(best_.clear, body_.radius), clearanceAt));
    };
    state_.forEachWallNear(swept, [&](std::uint32_t index, Vec2 shift) {
      meet(Partner::wall(index), [&](Vec2 centre) {
        return clearanceOf({centre + shift, body_.radius}, state_.walls[index]);
      });
    });

    const Bounds& bounds = state_.settings.bounds;
    const std::array reaches{swept.min.x <= 0, swept.max.x >= bounds.width, swept.min.y <= 0,
                             swept.max.y >= bounds.height};
    if (!state_.solid() || reaches == std::array<bool, 4>{}) return;
    for (const Edge edge : allEdges) {
      if (!reaches[static_cast<std::size_t>(edge)]) continue;
      meet(Partner::edge(edge), [&](Vec2 centre) {
        return clearanceOf({centre, body_.radius}, edge, bounds);
      });
    }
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
  Body& body_;
  const bool flying_;
  const double sliceEnd_;
  const Partner justHit_;
  Vec2 position_;
  Forecast best_;
  int touches_ = 0;          // balls, itself among them
  bool unfinished_ = false;  // there may be more to meet after best_.time
};

}  // namespace

Forecast forecast(State& state, Slot slot, double sliceEnd, Partner justHit) {
  ++state.work;
  return Forecaster(state, slot, sliceEnd, justHit).run();
}

}  // namespace carom
