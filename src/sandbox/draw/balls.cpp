// The balls, the lines that join colliding pairs, and the balls' labels.
#include <algorithm>
#include <array>
#include <cmath>

#include "sandbox/draw/draw.hpp"
#include "sandbox/stage.hpp"

namespace carom::sandbox {
namespace {

constexpr double leastDetailed = 5;  // pixels of radius; a smaller ball has no room for any line
constexpr double flashSeconds = 0.22;
constexpr std::size_t mostSearched = 20'000;  // balls, for contacts in every frame

Rgba opaque(Color color) { return {color.red, color.green, color.blue, 255}; }

Rgba paletteColor(const Options& options, BallId id, bool fixed) {
  const Palette& palette = options.palette;
  if (fixed) return palette.wall;
  return options.wireframe ? palette.ink : palette.balls[id % palette.balls.size()];
}

/// From slow to fast: blue, teal, yellow, orange, red.
class SpeedRamp {
 public:
  /// `typical` is the speed that takes the middle colour.
  explicit SpeedRamp(double typical) : typicalSquared_(typical * typical) {
    constexpr std::array stops{rgb(0x3f6fe0), rgb(0x35b8c4), rgb(0xf0c93c), rgb(0xf58634), rgb(0xe02d3c)};
    for (std::size_t shade = 0; shade < colors_.size(); ++shade) {
      const std::size_t stop = std::min<std::size_t>(shade / 8, 3);
      colors_[shade] = blend(stops[stop], stops[stop + 1], static_cast<double>(shade - 8 * stop) / 8);
    }
  }

  [[nodiscard]] Rgba at(Vec2 velocity) const {
    const double squared = lengthSquared(velocity);
    return colors_[static_cast<std::size_t>(static_cast<int>(32 * squared / (squared + typicalSquared_)))];
  }

 private:
  double typicalSquared_;
  std::array<Rgba, 33> colors_;
};

/// The root mean square speed, by mass. It has a floor, so that balls turn blue as they come to rest.
double typicalSpeed(const Stage& stage) {
  const Account& account = stage.timeline.account();
  const double mean = account.mass() > 0 ? std::sqrt(2 * account.latest().kinetic / account.mass()) : 0;
  return std::max(mean, stage.arrows.startSpeed() / 2);
}

/// Calls `visit` with each shift, in pixels, under which part of a circle shows in the field.
template <class Visit>
void forEachImage(const Stage& stage, const Circle& circle, Visit visit) {
  const Bounds& bounds = stage.bounds();
  visit(Vec2{});
  if (bounds.edges != Edges::Wrap) return;
  const auto across = [&circle](double at, double side) {
    return at < circle.radius ? side : at > side - circle.radius ? -side : 0;
  };
  const Vec2 shift = Vec2{across(circle.centre.x, bounds.width), -across(circle.centre.y, bounds.height)} *
                     stage.camera.scale();
  if (shift.x != 0) visit(Vec2{shift.x, 0});
  if (shift.y != 0) visit(Vec2{0, shift.y});
  if (shift.x != 0 && shift.y != 0) visit(shift);
}

/// A ball with everything that it may need: a heading, an outline, its images across the edges.
void drawInFull(const Stage& stage, Canvas& canvas, const BallView& ball, Rgba color) {
  const Options& options = stage.options;
  const Overlays& show = options.show;
  const double scale = stage.camera.scale();
  const double radius = ball.radius * scale;
  const bool hasArrow = show.velocity || show.momentum;
  const bool hasLabel = show.labels && !stage.scene.looks.label(ball.id).empty();
  Vec2 heading;
  if (show.heading && radius >= leastDetailed && !hasArrow && !hasLabel) {
    // It shrinks away as the ball stops, so that a trembling pile does not bristle.
    const double reach = options.wireframe ? radius - 1 : 0.7 * radius;
    heading = flipped(ball.velocity) * (reach / (length(ball.velocity) + 4 / scale));
  }
  // Balls that are meant to overlap let each other show.
  const bool sheer =
      !options.wireframe && (stage.measuring() || stage.world.settings().response == Response::Detect);
  const Vec2 centre = stage.camera.toScreen(ball.position);
  forEachImage(stage, {ball.position, ball.radius}, [&](Vec2 shift) {
    canvas.add(Shape::Kind::Ball, centre + shift, heading, radius, options.wireframe ? 1.5 : 0,
               sheer ? faded(color, 0.72) : color);
  });
}

void join(const Stage& stage, Canvas& canvas, BallId first, BallId second, double strength) {
  const std::optional<BallView> a = stage.motion.find(first);
  const std::optional<BallView> b = stage.motion.find(second);
  if (!a || !b) return;
  const double scale = stage.camera.scale();
  const Vec2 offset = offsetBetween(stage.bounds(), a->position, b->position);
  const double radii = a->radius + b->radius;
  const double smaller = std::min(a->radius, b->radius) * scale;
  if (smaller < leastDetailed || length(offset) > 1.6 * radii) return;
  const double width = std::clamp(smaller / 8, 1.0, 2.5);
  const Rgba color = faded(stage.options.palette.contact, strength * std::min(smaller / 10, 1.0));
  const Vec2 from = stage.camera.toScreen(a->position);
  const Vec2 to = from + flipped(offset) * scale;
  forEachImage(stage, {a->position, length(offset)}, [&](Vec2 shift) {
    // The edge keeps a red line visible on a red ball.
    if (smaller > 12)
      canvas.line(from + shift, to + shift, width + 2, faded(stage.options.palette.field, 0.55 * strength));
    canvas.line(from + shift, to + shift, width, color);
  });
}

}  // namespace

Rgba colorOf(const Stage& stage, BallId id, bool fixed) {
  const std::optional<Color> own = stage.scene.looks.color(id);
  return own ? opaque(*own) : paletteColor(stage.options, id, fixed);
}

BallsInView drawBalls(const Stage& stage, Canvas& canvas) {
  const Motion& motion = stage.motion;
  const Glide glide = motion.glide();
  const Looks& looks = stage.scene.looks;
  const SpeedRamp ramp(typicalSpeed(stage));
  const bool bySpeed = stage.options.show.speedColors;
  const bool wraps = stage.bounds().edges == Edges::Wrap;
  const double scale = stage.camera.scale();
  const Vec2 origin = stage.camera.toScreen({});

  // This loop is most of a large world's frame, so it writes plain balls itself: those that are small, went
  // straight, and lie in view and clear of any wrapping edge.
  const double plainRadius = stage.options.wireframe ? 0 : leastDetailed / scale;
  const Box view = boxAround(stage.camera.toWorld({}), stage.camera.toWorld(canvas.box().max));
  const Box field = boxOf(stage.bounds());
  const Box plain = wraps ? common(view, grown(field, -plainRadius)) : view;
  const BallView* turned = motion.turned().data();
  const BallView* const turnedEnd = turned + motion.turned().size();
  const BallView* before = motion.ballsBefore().data();
  const BallView* const end = motion.balls().data() + motion.balls().size();
  Shape* shape = canvas.reserve(motion.balls().size());
  const std::size_t drawnBefore = canvas.count();
  std::size_t large = 0;

  for (const BallView* ball = motion.balls().data(); ball != end; ++ball, ++before) {
    const Vec2 at = glide(before->position, ball->position);
    const bool hasTurned = turned != turnedEnd && turned->id == ball->id;
    const bool isPlain = !hasTurned && ball->radius < plainRadius && holds(plain, at);
    if (!isPlain && !hasTurned && !holds(grown(view, ball->radius), at) &&
        (!wraps || holds(grown(field, -ball->radius), at))) {
      continue;
    }

    Rgba color;
    if (bySpeed && !ball->fixed) {
      color = ramp.at(ball->velocity);
    } else if (const std::optional<Color> own = looks.color(ball->id)) {
      color = opaque(*own);
    } else {
      color = paletteColor(stage.options, ball->id, ball->fixed);
    }
    if (isPlain) {
      *shape++ = {.ax = static_cast<float>(origin.x + at.x * scale),
                  .ay = static_cast<float>(origin.y - at.y * scale),
                  .radius = static_cast<float>(ball->radius * scale),
                  .color = color,
                  .kind = Shape::Kind::Ball,
                  .clipped = true};
      continue;
    }
    large += ball->radius * scale >= leastDetailed ? 1 : 0;
    canvas.commit(shape);
    drawInFull(stage, canvas, hasTurned ? *turned++ : BallView{ball->id, at, ball->velocity, ball->radius},
               color);
    shape = canvas.reserve(static_cast<std::size_t>(end - ball - 1));
  }
  canvas.commit(shape);
  return {canvas.count() - drawnBefore, large};
}

void drawContacts(const Stage& stage, Canvas& canvas) {
  const World& world = stage.world;
  if (world.ballCount() <= mostSearched) {
    for (const Contact& contact : world.contacts(4 * mostSearched)) {
      if (contact.other.kind == Target::Kind::Ball) join(stage, canvas, contact.ball, contact.other.id, 1);
    }
  }
  // An impact takes no time at all, so its line lingers.
  if (world.atRest()) return;
  for (const Impact& impact : stage.recent) {
    const double age = (stage.motion.time() - impact.time) / (flashSeconds * stage.options.speed);
    if (age < 0 || age >= 1 || !world.hasBall(impact.ball)) continue;
    if (world.status(impact.ball).method == Method::Contact) continue;  // it has a lasting line
    join(stage, canvas, impact.ball, impact.other.id, stage.options.reducedMotion ? 1 : 1 - age * age);
  }
}

void drawLabels(const Stage& stage, Canvas& canvas) {
  std::size_t room = 100;  // a host lays out each one as text
  for (const auto& [id, text] : stage.scene.looks.labels()) {
    const std::optional<BallView> ball = stage.motion.find(id);
    if (!ball) continue;
    Label label{Label::Role::Ball, text, stage.camera.toScreen(ball->position), 13,
                stage.options.palette.ink};
    if (!holds(canvas.box(), label.position)) continue;
    if (room-- == 0) return;
    const double radius = ball->radius * stage.camera.scale();
    const double fitting = std::min({1.7 * radius / widthOf(text, 1), 1.1 * radius, 18.0});
    if (fitting < 11) {
      label.position.y -= radius + 11;
    } else {
      label.size = std::floor(fitting);
      const Rgba under = colorOf(stage, id, ball->fixed);
      const bool pale = 0.3 * under.r + 0.6 * under.g + 0.1 * under.b > 120 || stage.options.show.speedColors;
      if (!stage.options.wireframe) label.color = rgb(pale ? 0x10141c : 0xffffff);
    }
    canvas.label(std::move(label));
  }
}

}  // namespace carom::sandbox
