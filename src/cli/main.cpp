// The `carom` command.
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>
#include <string>

#include <CLI/CLI.hpp>

#include <carom/scene.hpp>

#include "cli/trajectory.hpp"

namespace {

constexpr int faultStatus = 1;
constexpr int usageStatus = 2;

/// Stops just past the limit, so that an endless input is refused too.
std::string readText(std::FILE* file) {
  std::string text;
  std::string block(1 << 16, '\0');
  while (text.size() <= carom::limits::sceneBytes && std::feof(file) == 0) {
    text.append(block, 0, std::fread(block.data(), 1, block.size(), file));
    if (std::ferror(file) != 0) throw carom::Error(std::strerror(errno));
  }
  return text;
}

carom::Scene load(const std::string& path) {
  try {
    if (path == "-") return carom::parseScene(readText(stdin));
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), std::fclose);
    if (!file) throw carom::Error(std::strerror(errno));
    return carom::parseScene(readText(file.get()));
  } catch (const carom::Error& error) {
    throw carom::Error((path == "-" ? "standard input" : path) + ": " + error.what());
  }
}

/// The library alone would let NaN through, and read "1,5" as 15.
CLI::Validator secondsFrom(double least, const std::string& range) {
  const auto check = [=](const std::string& text) -> std::string {
    char* end = nullptr;
    const double value = std::strtod(text.c_str(), &end);
    if (!text.empty() && *end == '\0' && value >= least && value <= 1e9) return "";
    return "must be a number of seconds from " + range + ", not " + text;
  };
  return {check, ""};
}

int command(int argc, char** argv) {
  std::string path = "-";
  carom::cli::Schedule schedule;

  CLI::App app("Exact, fast circle collisions.", "carom");
  app.set_version_flag("--version", CAROM_VERSION);
  app.require_subcommand(0, 1);
  app.footer("Example: carom run cradle.json --seconds 5 --every 0.1 > cradle.csv");
  CLI::App* run = app.add_subcommand("run", "Step a scene by 1/60 s and print CSV: time,id,x,y,vx,vy");
  CLI::App* check = app.add_subcommand("check", "Say whether a scene is valid, or what is wrong with it");
  for (CLI::App* each : {run, check}) {
    each->add_option("SCENE", path, "A JSON file, or - for standard input (the default)")->type_name("");
  }
  run->add_option("--seconds", schedule.seconds, "How long to simulate")
      ->type_name("S")
      ->required()
      ->check(secondsFrom(0, "0 to 1e9"));
  run->add_option("--every", schedule.every, "Print at 0, T, 2T and so on, as well as at the end")
      ->type_name("T")
      ->check(secondsFrom(1e-9, "1e-9 to 1e9"));

  try {
    app.parse(argc, argv);
    if (!*run && !*check) throw CLI::RequiredError("A subcommand, run or check,");
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : usageStatus;
  }

  carom::Scene scene = load(path);
  if (*run) {
    carom::cli::printTrajectory(scene.world, schedule);
  } else {
    std::printf("ok: balls %zu, walls %zu\n", scene.world.ballCount(), scene.world.wallCount());
  }
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return command(argc, argv);
  } catch (const std::bad_alloc&) {
    std::fputs("carom: out of memory\n", stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "carom: %s\n", error.what());
  }
  return faultStatus;
}
