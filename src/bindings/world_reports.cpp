// The exports that read a world. web/engine/reports.ts reads the numbers in the same order.
#include <limits>

#include <carom/scene.hpp>

#include "bindings/reply.hpp"

namespace carom::bindings {
namespace {

constexpr double none = std::numeric_limits<double>::quiet_NaN();

void putIds(const std::vector<std::uint32_t>& ids) { std::ranges::copy(ids, replyOf(ids.size()).begin()); }

void putHit(const std::optional<Hit>& hit) {
  if (!hit) return;
  put(hit->target);
  put(hit->distance);
  put(hit->point);
  put(hit->normal);
}

}  // namespace

CAROM_EXPORT scene_write(const Scene* scene) {
  return answer([&] { return writeScene(*scene); });
}

CAROM_EXPORT world_title(const Scene* scene) {
  return answer([&] { return scene->title; });
}

CAROM_EXPORT world_description(const Scene* scene) {
  return answer([&] { return scene->description; });
}

CAROM_EXPORT world_summary(const Scene* scene) {
  return answer([&world = scene->world] {
    put(world.time());
    put(world.collisionCount());
    put(world.ballCount());
    put(world.wallCount());
  });
}

CAROM_EXPORT world_at_rest(const Scene* scene) {
  return answer([&] { return scene->world.atRest(); });
}

CAROM_EXPORT world_settings(const Scene* scene) {
  return answer([&settings = scene->world.settings()] {
    put({settings.bounds.width, settings.bounds.height});
    put(settings.bounds.edges);
    put(settings.gravity);
    put({settings.restitution, settings.drag});
    put(settings.response);
    put(settings.sleep);
  });
}

CAROM_EXPORT world_state(const Scene* scene) {
  return answer([&] { scene->world.readState(replyOf(4 * scene->world.ballCount())); });
}

CAROM_EXPORT world_column(const Scene* scene, bool masses) {
  return answer([&] {
    std::vector<BallView> balls;
    scene->world.readBalls(balls);
    std::ranges::transform(balls, replyOf(balls.size()).begin(),
                           masses ? &BallView::mass : &BallView::radius);
  });
}

CAROM_EXPORT world_ball_ids(const Scene* scene) {
  return answer([&] { putIds(scene->world.ballIds()); });
}

CAROM_EXPORT world_has_ball(const Scene* scene, BallId id) {
  return answer([&] { return scene->world.hasBall(id); });
}

CAROM_EXPORT world_is_held(const Scene* scene, BallId id) {
  return answer([&] { return scene->world.isHeld(id); });
}

CAROM_EXPORT world_ball(const Scene* scene, BallId id) {
  return answer([&] {
    const Ball ball = scene->world.ball(id);
    put(ball.position);
    put(ball.velocity);
    put(ball.acceleration);
    put({ball.radius, massOf(ball), ball.restitution.value_or(none)});
    put(ball.fixed);
  });
}

CAROM_EXPORT world_color(const Scene* scene, BallId id) {
  return answer([&] {
    const std::optional<Color> color = scene->looks.color(id);
    return color ? writeColor(*color) : "";
  });
}

CAROM_EXPORT world_label(const Scene* scene, BallId id) {
  return answer([&] { return std::string(scene->looks.label(id)); });
}

CAROM_EXPORT world_wall_ids(const Scene* scene) {
  return answer([&] { putIds(scene->world.wallIds()); });
}

CAROM_EXPORT world_has_wall(const Scene* scene, WallId id) {
  return answer([&] { return scene->world.hasWall(id); });
}

CAROM_EXPORT world_wall(const Scene* scene, WallId id) {
  return answer([&] {
    const Wall wall = scene->world.wall(id);
    put(wall.from);
    put(wall.to);
    put({wall.radius, wall.restitution.value_or(none)});
  });
}

CAROM_EXPORT world_totals(const Scene* scene) {
  return answer([&] {
    const Totals totals = scene->world.totals();
    put({totals.mass, totals.kineticEnergy, totals.potentialEnergy});
    put(totals.momentum);
    put(totals.centreOfMass);
  });
}

CAROM_EXPORT world_ledger(const Scene* scene) {
  return answer([&ledger = scene->world.ledger()] {
    put({ledger.ballLoss, ledger.wallLoss, ledger.contactLoss, ledger.dragLoss});
    put({ledger.handWork, ledger.editWork, ledger.settingsWork, ledger.wrapWork, ledger.overlapWork});
    for (const Vec2 impulse : {ledger.handImpulse, ledger.editImpulse, ledger.gravityImpulse,
                               ledger.wallImpulse, ledger.dragImpulse})
      put(impulse);
  });
}

CAROM_EXPORT world_status(const Scene* scene) {
  return answer([&] {
    const Status status = scene->world.status();
    for (const std::size_t count : {status.exact, status.contact, status.asleep, status.fixed}) put(count);
    put(status.reason);
  });
}

CAROM_EXPORT world_ball_status(const Scene* scene, BallId id) {
  return answer([&] {
    const BallStatus status = scene->world.status(id);
    put(status.method);
    put(status.reason);
  });
}

CAROM_EXPORT world_ball_at(const Scene* scene, double x, double y, double reach) {
  return answer([&] {
    if (const auto id = scene->world.ballAt({x, y}, reach)) put(*id);
  });
}

CAROM_EXPORT world_balls_in(const Scene* scene, double x, double y, double width, double height) {
  return answer([&] { putIds(scene->world.ballsIn(boxAround({x, y}, {x + width, y + height}))); });
}

CAROM_EXPORT world_cast_ray(const Scene* scene, double x, double y, double dx, double dy,
                            double maxDistance) {
  return answer([&] { putHit(scene->world.castRay({x, y}, {dx, dy}, maxDistance)); });
}

// A negative `ignore` is no ball.
CAROM_EXPORT world_cast_circle(const Scene* scene, double x, double y, double radius, double dx, double dy,
                               double maxDistance, double ignore) {
  return answer([&] {
    const auto ignored = ignore < 0 ? std::nullopt : std::optional(static_cast<BallId>(ignore));
    putHit(scene->world.castCircle({{x, y}, radius}, {dx, dy}, maxDistance, ignored));
  });
}

CAROM_EXPORT world_contacts(const Scene* scene, std::size_t limit) {
  return answer([&] {
    for (const Contact& contact : scene->world.contacts(limit)) {
      put(contact.ball);
      put(contact.other);
      put(contact.point);
      put(contact.normal);
      put(contact.depth);
    }
  });
}

}  // namespace carom::bindings
