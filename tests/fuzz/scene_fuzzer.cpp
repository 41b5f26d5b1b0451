// Any text is either refused with a carom::Error, or is a scene that can be saved, opened again and run.
#include <carom/scene.hpp>

#include "check.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace carom;
  Scene scene;
  try {
    scene = parseScene({reinterpret_cast<const char*>(data), size});
  } catch (const Error& error) {
    fuzz::check(*error.what() != '\0', "an error says something");
    return 0;
  }
  if (scene.world.ballCount() > 300) return 0;  // a large `fill` takes long and finds nothing new

  const std::string saved = writeScene(scene);
  const Scene reopened = parseScene(saved);
  fuzz::check(reopened.world.state() == scene.world.state(), "a saved scene opens as it was");
  fuzz::check(writeScene(reopened) == saved, "saving again gives the same text");

  scene.world.step(1.0 / 60);
  fuzz::checkLegal(scene.world);
  return 0;
}
