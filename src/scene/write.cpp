#include <bit>

#include <carom/scene.hpp>
#include <carom/scene/number.hpp>

#include "scene/format.hpp"

namespace carom {
namespace {

/// Appends one JSON object to a text.
class ObjectWriter {
 public:
  /// `gap` goes before each key.
  explicit ObjectWriter(std::string& out, const char* gap = " ") : out_(out), gap_(gap) { out_ += '{'; }
  void close(const char* end = " }") { out_ += end; }

  /// Returns the text, for the value to be appended.
  std::string& key(const char* name) {
    if (out_.back() != '{') out_ += ',';
    return out_.append(gap_).append("\"").append(name).append("\": ");
  }

  void number(const char* name, std::optional<double> value) {
    if (value) key(name) += writeNumber(*value);
  }

  void number(const char* name, double value, double usual) {
    if (std::bit_cast<std::uint64_t>(value) != std::bit_cast<std::uint64_t>(usual)) number(name, value);
  }

  void text(const char* name, std::string_view value) {
    if (value.empty()) return;
    key(name) += '"';
    for (const char letter : value) {
      if (letter == '"' || letter == '\\') out_ += '\\';
      // An escaped < lets the text stand inside a page's script element.
      const auto byte = static_cast<unsigned char>(letter);
      if (byte < ' ' || letter == '<') {
        constexpr std::string_view hex = "0123456789abcdef";
        out_.append("\\u00").append({hex[byte / 16], hex[byte % 16]});
      } else {
        out_ += letter;
      }
    }
    out_ += '"';
  }

 private:
  std::string& out_;
  const char* gap_;
};

void writeSettings(ObjectWriter& object, const Settings& settings) {
  const Settings usual;
  if (settings.bounds != usual.bounds) {
    ObjectWriter bounds(object.key("bounds"));
    bounds.number("width", settings.bounds.width);
    bounds.number("height", settings.bounds.height);
    if (settings.bounds.edges != usual.bounds.edges) {
      bounds.text("edges", scene::edgesNames[static_cast<std::size_t>(settings.bounds.edges)]);
    }
    bounds.close();
  }
  if (settings.gravity != usual.gravity) {
    const auto [x, y] = settings.gravity;
    object.key("gravity").append("[").append(writeNumber(x)).append(", ").append(writeNumber(y)).append("]");
  }
  object.number("restitution", settings.restitution, usual.restitution);
  object.number("drag", settings.drag, usual.drag);
  if (settings.response != usual.response) {
    object.text("response", scene::responseNames[static_cast<std::size_t>(settings.response)]);
  }
  if (!settings.sleep) object.key("sleep") += "false";
}

void writeBall(ObjectWriter& object, const Scene& scene, BallId id) {
  const Ball ball = scene.world.ball(id);
  object.number("x", ball.position.x);
  object.number("y", ball.position.y);
  object.number("radius", ball.radius, Ball().radius);
  object.number("vx", ball.velocity.x, 0);
  object.number("vy", ball.velocity.y, 0);
  object.number("ax", ball.acceleration.x, 0);
  object.number("ay", ball.acceleration.y, 0);
  object.number("mass", ball.mass);
  object.number("restitution", ball.restitution);
  if (ball.fixed) object.key("fixed") += "true";
  if (const auto color = scene.looks.color(id)) object.text("color", writeColor(*color));
  object.text("label", scene.looks.label(id));
}

void writeWall(ObjectWriter& object, const Scene& scene, WallId id) {
  const Wall wall = scene.world.wall(id);
  object.number("x1", wall.from.x);
  object.number("y1", wall.from.y);
  object.number("x2", wall.to.x);
  object.number("y2", wall.to.y);
  object.number("radius", wall.radius, 0);
  object.number("restitution", wall.restitution);
}

void writeList(ObjectWriter& object, const char* name, const Scene& scene,
               const std::vector<std::uint32_t>& ids, decltype(writeBall) writeItem) {
  if (ids.empty()) return;
  std::string& out = object.key(name);
  for (const std::uint32_t id : ids) {
    out += id == ids.front() ? "[\n    " : ",\n    ";
    ObjectWriter item(out);
    writeItem(item, scene, id);
    item.close();
  }
  out += "\n  ]";
}

}  // namespace

std::string writeScene(const Scene& scene) {
  std::string out;
  ObjectWriter object(out, "\n  ");
  object.number("version", sceneVersion);
  object.text("title", scene.title);
  object.text("description", scene.description);
  writeSettings(object, scene.world.settings());
  writeList(object, "balls", scene, scene.world.ballIds(), writeBall);
  writeList(object, "walls", scene, scene.world.wallIds(), writeWall);
  object.close("\n}\n");
  return out;
}

}  // namespace carom
