// An hour of someone who touches everything.
#include "table.hpp"

#include <carom/sandbox/editor.hpp>

#include <atomic>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <new>
#include <random>

namespace {

std::atomic<std::size_t> liveBytes = 0;
constexpr std::size_t header = alignof(std::max_align_t);

}  // namespace

// Each block starts with its size, so that the bytes in use can be counted on any platform.
[[gnu::noinline]] void* operator new(std::size_t size) {
  auto* block = static_cast<std::byte*>(std::malloc(size + header));
  if (block == nullptr) throw std::bad_alloc();
  *reinterpret_cast<std::size_t*>(block) = size;
  liveBytes += size;
  return block + header;
}

void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return operator new(size); }

[[gnu::noinline]] void operator delete(void* pointer) noexcept {
  if (pointer == nullptr) return;
  std::byte* block = static_cast<std::byte*>(pointer) - header;
  liveBytes -= *reinterpret_cast<std::size_t*>(block);
  std::free(block);
}

void operator delete(void* pointer, std::size_t) noexcept { operator delete(pointer); }

namespace carom::sandbox {
namespace {

constexpr std::size_t budgetBytes = 2'000'000;

class Visitor {
 public:
  /// Does one thing, and then watches for a moment.
  void act() {
    const std::vector<BallId> ids = table.world().ballIds();
    const BallId id = ids[pick(ids.size())];
    switch (pick(16)) {
      case 0:
        edit(id);
        break;
      case 1:
        table.setSettings({.bounds = {16, 9, pick(4) == 0 ? Edges::Wrap : Edges::Solid},
                           .gravity = {0, pick(3) == 0 ? -between(0, 10) : 0},
                           .restitution = between(0.3, 1),
                           .drag = between(0, 1),
                           .response = pick(4) == 0 ? static_cast<Response>(pick(3)) : Response::Bounce});
        break;
      case 2:
        table.configure([this](Options& options) {
          for (bool* shown :
               {&options.show.velocity, &options.show.momentum, &options.show.total, &options.show.trails,
                &options.show.grid, &options.show.speedColors, &options.show.overlap, &options.charts}) {
            *shown = pick(3) == 0;
          }
          options.tool = pick(4) == 0 ? Tool::Cue : Tool::Drag;
        });
        break;
      case 3:
        table.seek(table.world().time() - between(0, 1));
        expected = table.world().ballCount();
        table.play();
        table.tap(table.ball(table.world().ballIds().front()).position);
        table.setMass(table.world().ballIds().front(), between(0.2, 5));
        break;
      case 4:
        table.wheel(table.toScreen(place()), between(-200, 200));
        for (int key = 0; key < 6; ++key) table.act(static_cast<Action>(pick(11)));
        break;
      case 5:
        table.pointerCancel(static_cast<int>(pick(3)));
        break;
      case 6:
        if (pick(8) == 0) table.inspect();
        break;
      case 7:
      case 8:
        table.lift(place(), static_cast<int>(pick(3)));
        break;
      default: {
        const Vec2 from = table.ball(id).position;
        const Vec2 to = place();
        const int finger = static_cast<int>(pick(3));
        table.press(from, finger);
        table.slide(from, to, between(0.05, 0.5), finger);
        if (pick(4) > 0) table.lift(to, finger);
      }
    }
    table.picture();
    table.play();
    table.run(1);
    table.takeEvents();
  }

  Table table{R"({"fill": [{"count": 12, "radius": [0.2, 0.7], "speed": 3}]})",
              {.historyBytes = budgetBytes, .stopwatch = stillStopwatch}};
  std::size_t expected = 12;  ///< balls

 private:
  void edit(BallId id) {
    editor.setOpen(true);
    const World& world = table.world();
    editor.select(Target{Target::Kind::Ball, id});
    switch (pick(5)) {
      case 0:
        expected < 12 ? editor.addBall() : editor.remove();
        expected += expected < 12 ? 1 : -1;
        break;
      case 1:
        editor.setBall(id, {.position = place(), .radius = between(0.1, 1), .fixed = pick(8) == 0});
        break;
      case 2:
        editor.setTool(EditTool::Wall);
        table.stroke(place(), place());
        if (world.wallCount() > 3) editor.select(Target{Target::Kind::Wall, world.wallIds().front()});
        if (world.wallCount() > 3) editor.remove();
        break;
      case 3:
        editor.setTool(EditTool::Select);
        table.stroke(table.ball(id).position, place());
        break;
      default:
        editor.undo();
        editor.redo();
    }
    editor.setOpen(false);
  }

  std::size_t pick(std::size_t count) { return random() % count; }
  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(pick(1001)) / 1000;
  }
  Vec2 place() { return {between(-1, 17), between(-1, 10)}; }

  Editor editor{table};
  std::mt19937 random{7};
};

TEST(Soak, AnHourOfDraggingAndEditingLosesNoBallAndNoMemory) {
  const std::size_t baseline = liveBytes;
  Visitor visitor;
  const World& world = visitor.table.world();
  while (visitor.table.now < 100 + 3600) {
    visitor.act();
    ASSERT_EQ(world.ballCount(), visitor.expected) << visitor.table.now;
    for (const BallId id : world.ballIds()) {
      const Ball ball = world.ball(id);
      ASSERT_TRUE(std::isfinite(length(ball.velocity))) << visitor.table.now;
      const bool inside = intersects({{0, 0}, {16, 9}}, {ball.position, ball.position});
      ASSERT_TRUE(inside || ball.fixed) << visitor.table.now;
    }
    // One budget each for the timeline and for undo, and one for the charts, the picture and the rest.
    ASSERT_LT(liveBytes - baseline, 3 * budgetBytes) << visitor.table.now;
  }
}

}  // namespace
}  // namespace carom::sandbox
