#include "core/forecast.hpp"

#include <algorithm>

#include "core/lanes.hpp"
#include "core/touch.hpp"

namespace carom {
namespace {

constexpr std::uint32_t patience = 1024;

struct Sieve {
  Path self;
  double radius = 0;  ///< a little too large, so that rounding loses nothing
  double now = 0, ahead = 0;
  double fall = 0;  ///< at the end of the time ahead
};

/// The engine's innermost loop: most neighbours are plain misses, and this sifts them out two at a time with
/// no branch. Returns a bit for each that touches the ball, or may within the time ahead.
template <bool curving>
std::uint32_t sift(const Sieve& sieve, const Body* bodies, std::span<const Slot> near) {
  using Lanes = DoubleLanes;
  const auto load = [](const Vec2& v) { return Lanes::load_unaligned(&v.x); };
  const Lanes position = load(sieve.self.position), velocity = load(sieve.self.velocity), zero(0.0);
  std::uint32_t kept = 0;
  for (std::uint32_t i = 0; i < near.size(); i += 2) {
    // The grid leaves a valid slot after the end of its list.
    const Body &first = bodies[near.data()[i]], &second = bodies[near.data()[i + 1]];
    const Lanes v0 = load(first.velocity) - velocity, v1 = load(second.velocity) - velocity;
    const Lanes p0 = load(first.position) - position, p1 = load(second.position) - position;
    const Lanes vx = xsimd::zip_lo(v0, v1), vy = xsimd::zip_hi(v0, v1);
    const Lanes x = xsimd::zip_lo(p0, p1) + vx * sieve.now, y = xsimd::zip_hi(p0, p1) + vy * sieve.now;
    Lanes reach = Lanes(first.radius, second.radius) * (1 + 4e-9) + sieve.radius;
    if constexpr (curving) {
      // Allow for the furthest that a difference in acceleration can bend the path.
      const Lanes acceleration = load(sieve.self.acceleration);
      const Lanes a0 = xsimd::abs(load(first.acceleration) - acceleration),
                  a1 = xsimd::abs(load(second.acceleration) - acceleration);
      reach += (xsimd::zip_lo(a0, a1) + xsimd::zip_hi(a0, a1)) * sieve.fall;
    }
    // As in timeToTouch.
    const Lanes distanceSquared = x * x + y * y;
    const Lanes a = vx * vx + vy * vy, b = x * vx + y * vy, c = distanceSquared - reach * reach;
    const auto soon = (c <= zero) | (c <= b * (-2 * sieve.ahead));
    kept |= static_cast<std::uint32_t>((soon & (b * b >= a * c) & (distanceSquared > zero)).mask()) << i;
  }
  return kept & static_cast<std::uint32_t>((std::uint64_t{1} << near.size()) - 1);
}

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
    if (state_.bounces()) {
      state_.forBallsNear(swept, patience, [&](std::span<Slot> near, Vec2 shift) { meetBalls(near, shift); });
    }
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
    const Vec2 below = position_ - cell.min, above = cell.max - position_;
    const double now = state_.now.glide, until = horizon();

    if (body_.acceleration == Vec2{}) {
      const Vec2 rate = body_.velocity;
      // In each pair, the side behind the ball gives a negative rate of closing.
      const double closing = std::max(std::max(rate.x / above.x, -rate.x / below.x),
                                      std::max(rate.y / above.y, -rate.y / below.y));
      const double ahead = 1 / std::max(closing, 1 / (until - now));
      best_.time = now + ahead;
      return boxAround(position_, position_ + rate * ahead);
    }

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
    const Sieve sieve{self, reach, state_.now.glide, best_.time - state_.now.glide,
                      curving ? momentAt(best_.time, state_.settings.drag).fall : 0};
    for (std::size_t first = 0; first < near.size(); first += 32) {
      const std::span<const Slot> some = near.subspan(first, std::min<std::size_t>(32, near.size() - first));
      std::uint32_t kept = curving ? sift<true>(sieve, state_.bodies.data(), some)
                                   : sift<false>(sieve, state_.bodies.data(), some);
      for (; kept != 0; kept &= kept - 1) {
        const Slot slot = some[std::countr_zero(kept)];
        // Straight paths that have just parted cannot meet again.
        if (curving || state_.wraps() || Partner::ball(slot) != justHit_) meetBall(self, slot);
      }
    }
  }

  void meetBall(const Path& self, Slot slot) {
    const Role role = state_.roles[slot];
    if (slot == slot_ || (!flying_ && role != Role::Flying)) return;
    const Body& other = state_.bodies[slot];
    const Path path = self - other;
    const double reach = body_.radius + other.radius;
    // A guided ball's path ends with the slice.
    const double until = role == Role::Guided ? std::min(best_.time, sliceEnd_) : best_.time;
    const Vec2 offset = positionAfter(path, state_.now);
    const bool touching = collides(Circle{{}, reach + touchingGap(position_, reach)}, offset);
    best_.hemmed |= touching && Partner::ball(slot) != justHit_;

    if (path.acceleration != Vec2{}) {
      return consider(Partner::ball(slot), timeToSurface(path, search(until, reach), [&](Vec2 centre) {
                        return clearanceOf({centre, body_.radius}, Circle{{}, other.radius});
                      }));
    }
    if (touching) {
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
      consider(partner, timeToSurface(body_, search(best_.time, body_.radius), clearanceAt));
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
    if (meeting.time > best_.time) return;
    best_.time = meeting.time;
    best_.partner = meeting.certain ? partner : Partner{};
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
  bool unfinished_ = false;  // there may be more to meet after best_.time
};

}  // namespace

Forecast forecast(State& state, Slot slot, double sliceEnd, Partner justHit) {
  ++state.work;
  return Forecaster(state, slot, sliceEnd, justHit).run();
}

}  // namespace carom
