// Where the balls are at the moment on show, which lies within the world's last step.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include <carom/world.hpp>

namespace carom::sandbox {

/// One of the balls in an impact, as it was then.
struct Participant {
  BallId id = 0;
  Vec2 before, after;
  Vec2 outward;  ///< unit, from the point of contact to its centre
};

/// The ball, and then the other if that is a ball too.
template <class Visit>
void forEachParticipant(const Impact& impact, Visit visit) {
  visit(Participant{impact.ball, impact.ballBefore, impact.ballAfter, -impact.normal});
  if (impact.other.kind != Target::Kind::Ball) return;
  visit(Participant{impact.other.id, impact.otherBefore, impact.otherAfter, impact.normal});
}

/// Where a ball that went straight through the last step is shown.
struct Glide {
  double rewind = 0;       ///< the share of that step that is not yet shown
  double leapSquared = 0;  ///< a move this long went through a wrapping edge

  [[gnu::always_inline]] Vec2 operator()(Vec2 from, Vec2 to) const {
    const Vec2 back = from - to;
    return lengthSquared(back) < leapSquared ? to + back * rewind : to;
  }
};

class Motion {
 public:
  explicit Motion(const World& world) : world_(world) {}

  /// The world has changed, and must be read again.
  void invalidate() { fresh_ = false; }
  /// Call just before a step that will be drawn part of the way through.
  void beginStep();
  /// Shows the world as it is until the next `beginStep`.
  void settle() { blending_ = false; }
  /// Chooses the moment: `lag` seconds before the world's. `impacts` are those of the last step.
  void show(double lag, std::span<const Impact> impacts);

  [[nodiscard]] double time() const { return time_; }
  /// As the world has them now, in id order.
  [[nodiscard]] const std::vector<BallView>& balls() const { return now_; }
  /// The same balls before the last step, or as now if that step is not being shown.
  [[nodiscard]] const std::vector<BallView>& ballsBefore() const {
    return glide_.rewind > 0 ? before_ : now_;
  }
  [[nodiscard]] Glide glide() const { return glide_; }
  /// The balls that did not go straight, as shown, in id order.
  [[nodiscard]] const std::vector<BallView>& turned() const { return turned_; }
  /// Any ball as shown.
  [[nodiscard]] std::optional<BallView> find(BallId id) const;

 private:
  void read();
  void turn(const Impact& impact, const Participant& participant);

  const World& world_;
  std::vector<BallView> before_, now_, turned_;
  bool fresh_ = false;
  bool blending_ = false;
  double beforeTime_ = 0;
  double time_ = 0;
  Glide glide_;
};

}  // namespace carom::sandbox
