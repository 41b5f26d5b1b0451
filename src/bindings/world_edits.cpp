// The exports that make, change and free a world.
#include <carom/scene/edits.hpp>

#include "bindings/reply.hpp"
#include "bindings/tokens.hpp"

namespace carom::bindings {

CAROM_EXPORT scene_check_size(std::size_t bytes) {
  return answer([&] { checkSceneSize(bytes); });
}

CAROM_EXPORT scene_parse(const char* text, std::size_t size) {
  return answer([&] { return new Scene(parseScene({text, size})); });
}

CAROM_EXPORT scene_read(const double* tokens, std::size_t size) {
  return answer([&] { return new Scene(readScene(Tokens(tokens, size))); });
}

CAROM_EXPORT scene_copy(const Scene* scene) {
  return answer([&] { return new Scene(*scene); });
}

// The world is restored last, and all at once, so that running out of memory leaves the scene whole.
CAROM_EXPORT scene_restore(Scene* scene, const Scene* snapshot) {
  return answer([&] {
    Scene restored{World(), snapshot->title, snapshot->description, snapshot->looks};
    scene->world.restore(snapshot->world);
    restored.world = std::move(scene->world);
    *scene = std::move(restored);
  });
}

CAROM_EXPORT scene_free(Scene* scene) {
  return answer([&] { delete scene; });
}

CAROM_EXPORT world_step(Scene* scene, double seconds) {
  return answer([&] { return scene->world.step(seconds); });
}

CAROM_EXPORT world_step_to_impact(Scene* scene, double maxSeconds) {
  return answer([&] { return scene->world.stepToImpact(maxSeconds); });
}

CAROM_EXPORT world_update_settings(Scene* scene, const double* tokens, std::size_t size) {
  return answer([&] { updateSettings(*scene, Tokens(tokens, size)); });
}

CAROM_EXPORT world_add_ball(Scene* scene, const double* tokens, std::size_t size) {
  return answer([&] { return addBall(*scene, Tokens(tokens, size)); });
}

CAROM_EXPORT world_add_balls(Scene* scene, const double* tokens, std::size_t size) {
  return answer([&] { return addBalls(*scene, Tokens(tokens, size)); });
}

CAROM_EXPORT world_update_ball(Scene* scene, BallId id, const double* tokens, std::size_t size) {
  return answer([&] { updateBall(*scene, id, Tokens(tokens, size)); });
}

CAROM_EXPORT world_remove_ball(Scene* scene, BallId id) {
  return answer([&] {
    scene->world.removeBall(id);
    scene->looks.forget(id);
  });
}

CAROM_EXPORT world_apply_impulse(Scene* scene, BallId id, double x, double y) {
  return answer([&] { scene->world.applyImpulse(id, {x, y}); });
}

CAROM_EXPORT world_add_wall(Scene* scene, const double* tokens, std::size_t size) {
  return answer([&] { return addWall(*scene, Tokens(tokens, size)); });
}

CAROM_EXPORT world_update_wall(Scene* scene, WallId id, const double* tokens, std::size_t size) {
  return answer([&] { updateWall(*scene, id, Tokens(tokens, size)); });
}

CAROM_EXPORT world_remove_wall(Scene* scene, WallId id) {
  return answer([&] { scene->world.removeWall(id); });
}

CAROM_EXPORT world_untangle(Scene* scene) {
  return answer([&] { scene->world.untangle(); });
}

CAROM_EXPORT world_grab(Scene* scene, BallId id) {
  return answer([&] { scene->world.grab(id); });
}

CAROM_EXPORT world_move_grip(Scene* scene, BallId id, double x, double y) {
  return answer([&] { scene->world.moveGrip(id, {x, y}); });
}

CAROM_EXPORT world_release(Scene* scene, BallId id) {
  return answer([&] {
    if (scene->world.hasBall(id) && scene->world.isHeld(id)) scene->world.release(id);
  });
}

CAROM_EXPORT world_log_impacts(Scene* scene, std::size_t capacity) {
  return answer([&] { scene->world.logImpacts(capacity); });
}

CAROM_EXPORT world_take_impacts(Scene* scene) {
  return answer([&] {
    for (const Impact& impact : scene->world.takeImpacts()) put(impact);
  });
}

}  // namespace carom::bindings
