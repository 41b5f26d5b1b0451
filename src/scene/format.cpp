#include "scene/format.hpp"

#include <limits>

namespace carom::scene {
namespace {

constexpr bool required = true;
constexpr const char* anObject = "an object";

// Balls

constexpr auto ballFields = std::to_array<Field>({
    {"x", [](Reader& in, Draft& to) { to.ball.position.x = in.number(); }, required},
    {"y", [](Reader& in, Draft& to) { to.ball.position.y = in.number(); }, required},
    {"radius", [](Reader& in, Draft& to) { to.ball.radius = in.number(); }},
    {"vx", [](Reader& in, Draft& to) { to.ball.velocity.x = in.number(); }},
    {"vy", [](Reader& in, Draft& to) { to.ball.velocity.y = in.number(); }},
    {"ax", [](Reader& in, Draft& to) { to.ball.acceleration.x = in.number(); }},
    {"ay", [](Reader& in, Draft& to) { to.ball.acceleration.y = in.number(); }},
    {"mass", [](Reader& in, Draft& to) { to.ball.mass = in.numberOrNull(); }},
    {"restitution", [](Reader& in, Draft& to) { to.ball.restitution = in.numberOrNull(); }},
    {"fixed", [](Reader& in, Draft& to) { to.ball.fixed = in.boolean(); }},
    {"color", [](Reader& in, Draft& to) { to.color = in.color(); }},
    {"label", [](Reader& in, Draft& to) { to.label = in.text(limits::labelBytes); }},
});

void keepBall(Reader& /*in*/, Draft& to) {
  validate(to.ball, {.edges = Edges::Open});  // the bounds may come later in the text
  const auto place = static_cast<BallId>(to.balls.size());
  to.balls.push_back(to.ball);
  to.looks.setColor(place, to.color);
  to.looks.setLabel(place, to.label);
  to.ball = {};
  to.color.reset();
  to.label.clear();
}

constexpr Shape listedBall{.expected = anObject, .fields = ballFields, .finish = keepBall};

// Walls

constexpr auto wallFields = std::to_array<Field>({
    {"x1", [](Reader& in, Draft& to) { to.wall.from.x = in.number(); }, required},
    {"y1", [](Reader& in, Draft& to) { to.wall.from.y = in.number(); }, required},
    {"x2", [](Reader& in, Draft& to) { to.wall.to.x = in.number(); }, required},
    {"y2", [](Reader& in, Draft& to) { to.wall.to.y = in.number(); }, required},
    {"radius", [](Reader& in, Draft& to) { to.wall.radius = in.number(); }},
    {"restitution", [](Reader& in, Draft& to) { to.wall.restitution = in.numberOrNull(); }},
});

void keepWall(Reader& /*in*/, Draft& to) {
  validate(to.wall);
  to.walls.push_back(to.wall);
  to.wall = {};
}

constexpr Shape listedWall{.expected = anObject, .fields = wallFields, .finish = keepWall};
constexpr Shape wallsShape{
    .expected = "a list", .item = [](Reader& in, Draft&) { in.enter(listedWall); }, .most = limits::walls};

// Fills

template <Range Fill::*Member>
void readRange(Reader& in, Draft& to) {
  static constexpr Read readEnd = [](Reader& pair, Draft& draft) {
    Range& range = draft.fill.*Member;
    (pair.index() == 0 ? range.min : range.max) = pair.number();
  };
  static constexpr Shape range{.expected = "a number or [min, max]", .item = readEnd, .fewest = 2, .most = 2};
  if (in.is(Token::Kind::Number)) {
    to.fill.*Member = {in.number(), in.number()};
  } else {
    in.enter(range);
  }
}

constexpr auto regionFields = std::to_array<Field>({
    {"x", [](Reader& in, Draft& to) { to.fill.corner.x = in.number(); }, required},
    {"y", [](Reader& in, Draft& to) { to.fill.corner.y = in.number(); }, required},
    {"width", [](Reader& in, Draft& to) { to.fill.size.x = in.number(); }, required},
    {"height", [](Reader& in, Draft& to) { to.fill.size.y = in.number(); }, required},
});
constexpr Shape regionShape{.expected = "an object with x, y, width and height",
                            .fields = regionFields,
                            .finish = [](Reader&, Draft& to) { to.fill.hasRegion = true; }};

constexpr std::uint32_t anyWhole = std::numeric_limits<std::uint32_t>::max();

constexpr auto fillFields = std::to_array<Field>({
    {"count", [](Reader& in, Draft& to) { to.fill.count = in.whole(0, limits::balls); }},
    {"radius", readRange<&Fill::radius>},
    {"speed", readRange<&Fill::speed>},
    {"region", [](Reader& in, Draft&) { in.enter(regionShape); }},
    {"seed", [](Reader& in, Draft& to) { to.fill.seed = in.whole(0, anyWhole); }},
    {"mass", [](Reader& in, Draft& to) { to.fill.mass = in.numberOrNull(); }},
    {"restitution", [](Reader& in, Draft& to) { to.fill.restitution = in.numberOrNull(); }},
    {"color", [](Reader& in, Draft& to) { to.fill.color = in.color(); }},
});

void keepFill(Reader& /*in*/, Draft& to) {
  validate(to.fill);
  to.fills.push_back(to.fill);
}

constexpr Shape fillShape{.expected = anObject, .fields = fillFields, .finish = keepFill};

void beginFill(Reader& in, Draft& to) {
  to.fill = {.seed = static_cast<std::uint32_t>(in.index())};
  in.enter(fillShape);
}

constexpr Shape fillsShape{.expected = "a list", .item = beginFill, .most = limits::fills};

// The scene

void readEdges(Reader& in, Draft& to) {
  to.settings.bounds.edges = static_cast<Edges>(in.choice(edgesNames));
}

constexpr auto boundsFields = std::to_array<Field>({
    {"width", [](Reader& in, Draft& to) { to.settings.bounds.width = in.number(); }},
    {"height", [](Reader& in, Draft& to) { to.settings.bounds.height = in.number(); }},
    {"edges", readEdges},
});
constexpr Shape boundsShape{.expected = anObject, .fields = boundsFields};

void readGravity(Reader& in, Draft& to) {
  (in.index() == 0 ? to.settings.gravity.x : to.settings.gravity.y) = in.number();
}

constexpr Shape gravityShape{.expected = "two numbers, [x, y]", .item = readGravity, .fewest = 2, .most = 2};

void readResponse(Reader& in, Draft& to) {
  to.settings.response = static_cast<Response>(in.choice(responseNames));
}

constexpr std::size_t settingsFieldCount = 6;  // they come first
constexpr auto sceneFields = std::to_array<Field>({
    {"bounds", [](Reader& in, Draft&) { in.enter(boundsShape); }},
    {"gravity", [](Reader& in, Draft&) { in.enter(gravityShape); }},
    {"restitution", [](Reader& in, Draft& to) { to.settings.restitution = in.number(); }},
    {"drag", [](Reader& in, Draft& to) { to.settings.drag = in.number(); }},
    {"response", readResponse},
    {"sleep", [](Reader& in, Draft& to) { to.settings.sleep = in.boolean(); }},
    {"balls", [](Reader& in, Draft&) { in.enter(ballsShape); }},
    {"walls", [](Reader& in, Draft&) { in.enter(wallsShape); }},
    {"fill", [](Reader& in, Draft&) { in.enter(fillsShape); }},
    {"title", [](Reader& in, Draft& to) { to.title = in.text(limits::titleBytes); }},
    {"description", [](Reader& in, Draft& to) { to.description = in.text(limits::descriptionBytes); }},
    {"version",
     [](Reader& in, Draft&) {
       if (in.number() != sceneVersion) throw Error("version must be 1");
     }},
    {"$schema", [](Reader& in, Draft&) { static_cast<void>(in.text(limits::descriptionBytes)); }},
});

}  // namespace

constexpr Shape sceneShape{.expected = anObject, .fields = sceneFields};
constexpr Shape settingsShape{.expected = anObject,
                              .fields = std::span(sceneFields).first(settingsFieldCount)};
constexpr Shape ballsShape{
    .expected = "a list", .item = [](Reader& in, Draft&) { in.enter(listedBall); }, .most = limits::balls};
constexpr Shape ballShape{.expected = anObject, .fields = ballFields};
constexpr Shape wallShape{.expected = anObject, .fields = wallFields};

}  // namespace carom::scene
