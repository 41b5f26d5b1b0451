// What the playground's parts share.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <carom/sandbox/editor.hpp>
#include <carom/sandbox/sandbox.hpp>

namespace carom::playground {

enum class Tab { None = -1, Scenes, World, Measure, Build };
enum class Instrument { Show, Impact, Overlap, Plots };

/// A built-in scene, as the gallery lists it.
struct GalleryEntry {
  std::string name;
  std::string title;
  std::string description;
};

struct App {
  sandbox::Sandbox sandbox;
  sandbox::Editor editor{sandbox};
  /// The panel changes these, and the sandbox gets them once a frame.
  sandbox::Options options;

  std::vector<GalleryEntry> gallery;
  std::string galleryName;  ///< of the scene in hand, if it came from there

  Tab tab = Tab::None;
  Instrument instrument = Instrument::Show;
  bool overlapWithPoint = false;
  bool showCounter = false;
  std::uint64_t adjustments = 0;  ///< changes made in the World tab, which the editor does not count
};

}  // namespace carom::playground
