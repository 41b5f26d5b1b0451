#include "sandbox/instruments/trails.hpp"

#include <algorithm>

#include "sandbox/draw/draw.hpp"
#include "sandbox/stage.hpp"

namespace carom::sandbox {
namespace {

constexpr std::size_t mostTrails = 48;
constexpr std::size_t mostMarks = 2000;  // in one trail

}  // namespace

void Trails::chooseBalls(Stage& stage) {
  ballCount_ = stage.world.ballCount();
  picked_ = stage.picked;
  std::vector<BallView> balls;
  stage.world.readBalls(balls);
  std::erase_if(balls, [](const BallView& ball) { return ball.fixed; });
  const std::size_t count = balls.size();
  double meanRadius = 0;
  for (const BallView& ball : balls) meanRadius += ball.radius / static_cast<double>(count);
  const auto isLarge = [meanRadius](const BallView& ball) { return ball.radius > 3 * meanRadius; };
  const bool anyLarge = std::ranges::any_of(balls, isLarge);

  std::vector<Trail> chosen;
  for (std::size_t index = 0; index < count; ++index) {
    const BallView& ball = balls[index];
    const bool wanted = count <= mostTrails || (anyLarge ? isLarge(ball) : index % (count / 8) == 0);
    if (picked_ != ball.id && !(wanted && chosen.size() < mostTrails)) continue;
    const auto old = std::ranges::find(trails_, ball.id, &Trail::ball);
    chosen.push_back(old == trails_.end() ? Trail{ball.id} : std::move(*old));
  }
  trails_ = std::move(chosen);
  // One wanderer in a crowd needs a long trail, but many long ones are a tangle.
  seconds_ = count > mostTrails && trails_.size() <= 3 ? 25 : trails_.size() <= 10 ? 4 : 1.5;
}

void Trails::extend(Stage& stage) {
  const World& world = stage.world;
  const auto gone = [&world](const Trail& trail) { return !world.hasBall(trail.ball); };
  if (ballCount_ != world.ballCount() || picked_ != stage.picked || std::ranges::any_of(trails_, gone)) {
    chooseBalls(stage);
  }
  const double now = world.time();
  for (Trail& trail : trails_) {
    const BallId id = trail.ball;
    std::vector<Mark>& marks = trail.marks;
    const Ball ball = world.ball(id);
    if (!marks.empty() && marks.back().time > now) marks.clear();
    for (const Impact& impact : stage.timeline.impacts()) {
      forEachParticipant(impact, [&](const Participant& participant) {
        if (participant.id != id || marks.empty() || impact.time < marks.back().time + stepSeconds / 16)
          return;
        marks.push_back({impact.point + participant.outward * ball.radius, impact.time});
      });
    }
    if (marks.empty() || now > marks.back().time + stepSeconds / 4) marks.push_back({ball.position, now});
    const auto expired = std::ranges::lower_bound(marks, now - seconds_, {}, &Mark::time);
    marks.erase(marks.begin(),
                marks.size() > mostMarks ? std::max(expired, marks.end() - mostMarks) : expired);
  }
}

void Trails::dropAfter(double time) {
  for (auto& [id, marks] : trails_) {
    while (!marks.empty() && marks.back().time > time) marks.pop_back();
  }
}

void Trails::clear() {
  trails_.clear();
  ballCount_ = 0;
}

void Trails::draw(const Stage& stage, Canvas& canvas) const {
  const Camera& camera = stage.camera;
  const double now = stage.motion.time();
  for (const auto& [id, marks] : trails_) {
    const std::optional<BallView> ball = stage.motion.find(id);
    if (!ball) continue;
    const Rgba color = colorOf(stage, id);
    const double width = std::clamp(ball->radius * camera.scale() / 5, 1.5, 3.0);
    for (std::size_t at = 0; at < marks.size() && marks[at].time < now; ++at) {
      const bool last = at + 1 == marks.size() || marks[at + 1].time >= now;
      const Mark& from = marks[at];
      const Mark to = last ? Mark{ball->position, now} : marks[at + 1];
      // No line across a seek, or across the field to the other side of a wrapping edge.
      const Vec2 move = to.position - from.position;
      if (to.time - from.time > 2 * stepSeconds || offsetBetween(stage.bounds(), {}, move) != move) continue;
      // Fading into the field, not by opacity, leaves no beads where the pieces overlap.
      const double freshness = std::max(0.0, 1 - (now - from.time) / seconds_);
      canvas.line(camera.toScreen(from.position), camera.toScreen(to.position),
                  width * (0.4 + 0.6 * freshness),
                  blend(stage.options.palette.field, color, 0.9 * std::sqrt(freshness)));
    }
  }
}

}  // namespace carom::sandbox
