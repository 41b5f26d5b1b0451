#include "sandbox/time/motion.hpp"

#include <algorithm>
#include <limits>

#include "sandbox/space.hpp"
#include "sandbox/time/timeline.hpp"

namespace carom::sandbox {
namespace {

/// Where `id` is, or would go, in a list in id order.
std::size_t placeOf(const std::vector<BallView>& balls, BallId id) {
  return static_cast<std::size_t>(std::ranges::lower_bound(balls, id, {}, &BallView::id) - balls.begin());
}

bool isAt(const std::vector<BallView>& balls, std::size_t place, BallId id) {
  return place < balls.size() && balls[place].id == id;
}

}  // namespace

void Motion::read() {
  if (!fresh_) world_.readBalls(now_);
  fresh_ = true;
}

void Motion::beginStep() {
  read();
  before_.swap(now_);
  beforeTime_ = world_.time();
  fresh_ = false;
  blending_ = true;
}

void Motion::show(double lag, std::span<const Impact> impacts) {
  read();
  turned_.clear();
  // Ids only grow, so lists of one length that end alike hold the same balls.
  const bool sameBalls =
      !now_.empty() && before_.size() == now_.size() && before_.back().id == now_.back().id;
  const double step = world_.time() - beforeTime_;
  glide_.rewind = blending_ && sameBalls && step > 0 ? std::clamp(lag / step, 0.0, 1.0) : 0;
  time_ = world_.time() - glide_.rewind * step;

  const Bounds& bounds = world_.settings().bounds;
  const double leap = shortSide(boxOf(bounds)) / 2;
  glide_.leapSquared = bounds.edges == Edges::Wrap ? leap * leap : std::numeric_limits<double>::infinity();

  // A straight line from state to state would cut the corner of each bounce. A full log may have lost some.
  if (glide_.rewind == 0 || impacts.size() >= loggedImpacts) return;
  for (const Impact& impact : impacts) {
    if (impact.time > time_) break;
    forEachParticipant(impact, [&](const Participant& participant) { turn(impact, participant); });
  }
  for (auto impact = impacts.rbegin(); impact != impacts.rend() && impact->time > time_; ++impact) {
    forEachParticipant(*impact, [&](const Participant& participant) { turn(*impact, participant); });
  }
}

/// Shows a ball on its way to or from an impact. Called last for the impact that is nearest in time.
void Motion::turn(const Impact& impact, const Participant& participant) {
  const BallId id = participant.id;
  const std::size_t index = placeOf(now_, id);
  if (!isAt(now_, index, id) || world_.status(id).method != Method::Exact) return;
  BallView ball = now_[index];
  ball.velocity = impact.time > time_ ? participant.before : participant.after;
  const Vec2 shown = impact.point + participant.outward * ball.radius + ball.velocity * (time_ - impact.time);
  ball.position += offsetBetween(world_.settings().bounds, ball.position, shown);

  const std::size_t place = placeOf(turned_, id);
  if (isAt(turned_, place, id)) {
    turned_[place] = ball;
  } else {
    turned_.insert(turned_.begin() + static_cast<std::ptrdiff_t>(place), ball);
  }
}

std::optional<BallView> Motion::find(BallId id) const {
  if (const std::size_t place = placeOf(turned_, id); isAt(turned_, place, id)) return turned_[place];
  const std::size_t index = placeOf(now_, id);
  if (!isAt(now_, index, id)) return std::nullopt;
  BallView ball = now_[index];
  ball.position = glide_(ballsBefore()[index].position, ball.position);
  return ball;
}

}  // namespace carom::sandbox
