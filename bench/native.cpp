// Times the C++ API on the scenes that `scripts/bench files` writes.
// Usage: carom_bench [--benchmark_OPTION...] SCENE.json...
#include <algorithm>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <iterator>
#include <string>

#include <benchmark/benchmark.h>
#include <nlohmann/json.hpp>

#include <carom/scene.hpp>

namespace {

using Milliseconds = std::chrono::duration<double, std::milli>;
using nlohmann::json;

std::string readFile(const std::filesystem::path& path) {
  std::ifstream file(path);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  return {std::istreambuf_iterator<char>(file), {}};
}

void editAndStep(carom::World& world, const json& edit) {
  if (edit.contains("remove")) world.removeBall(edit["remove"]);
  if (edit.contains("add")) {
    const json& ball = edit["add"];
    world.addBall({{ball["x"], ball["y"]}, {ball["vx"], ball["vy"]}, {}, ball["radius"]});
  }
  if (edit.contains("push")) world.applyImpulse(edit["push"]["id"], {edit["push"]["x"], edit["push"]["y"]});
  double left = 1.0 / 60;
  while (left > 1e-12) left -= world.step(left);
}

/// One iteration plays the whole scene from its start.
void play(benchmark::State& state, const carom::World& start, const json& edits) {
  Milliseconds total{};
  Milliseconds slowest{};
  while (state.KeepRunning()) {
    carom::World world = start;
    slowest = {};
    for (const json& edit : edits) {
      const auto before = std::chrono::steady_clock::now();
      editAndStep(world, edit);
      const Milliseconds taken = std::chrono::steady_clock::now() - before;
      total += taken;
      slowest = std::max(slowest, taken);
    }
    state.counters["bytes_a_ball"] = static_cast<double>(world.memoryUsed()) / world.ballCount();
  }
  state.counters["mean_ms"] = {total.count() / edits.size(), benchmark::Counter::kAvgIterations};
  state.counters["slowest_ms"] = slowest.count();
}

}  // namespace

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv);
  for (int i = 1; i < argc; i++) {
    std::filesystem::path path = argv[i];
    const std::string name = path.stem().string();
    const carom::World world = carom::parseScene(readFile(path)).world;
    const json edits = json::parse(readFile(path.replace_extension(".edits.json")));
    benchmark::RegisterBenchmark(name.c_str(), play, world, edits)->Unit(benchmark::kMillisecond);
  }
  benchmark::RunSpecifiedBenchmarks();
} catch (const std::exception& error) {
  std::cerr << "error: " << error.what() << '\n';
  return 1;
}
