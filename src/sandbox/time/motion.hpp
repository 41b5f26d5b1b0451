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
  /// Where `balls()[index]` is shown, if it went straight. Inline, since it runs for every ball.
  [[nodiscard]] Vec2 glide(std::size_t index) const {
    const Vec2 to = now_[index].position;
    if (rewind_ == 0) return to;
    const Vec2 back = before_[index].position - to;
    return lengthSquared(back) < leapSquared_ ? to + back * rewind_ : to;
  }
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
  double rewind_ = 0;       ///< the share of the last step that is not yet shown
  double leapSquared_ = 0;  ///< a move this long went through a wrapping edge
};

}  // namespace carom::sandbox
