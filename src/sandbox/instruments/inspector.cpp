#include "sandbox/instruments/inspector.hpp"

#include <algorithm>
#include <cmath>

#include <carom/bounce.hpp>

#include "sandbox/instruments/format.hpp"
#include "sandbox/stage.hpp"

namespace carom::sandbox {
namespace {

using Body = Inspector::Body;

Body bodyOf(const World& world, BallId id, Vec2 near) {
  const Ball ball = world.ball(id);
  const Vec2 centre = near + offsetBetween(world.settings().bounds, near, ball.position);
  return {id, {centre, ball.radius}, ball.fixed ? 0 : 1 / massOf(ball)};
}

/// 0 in place of what rounding leaves of a part that is not there.
double tidy(double part, double whole) { return std::abs(part) <= 1e-12 * whole ? 0 : part; }
Vec2 tidy(Vec2 vector, double whole) { return {tidy(vector.x, whole), tidy(vector.y, whole)}; }

Page& addPage(Inspection& inspection, const char* key, const char* title, const char* text) {
  return inspection.pages.emplace_back(Page{key, title, text});
}

void explainImpact(Inspection& inspection, const Impact& impact, const Body& a, const Body& b) {
  const bool pair = b.inverseMass > 0;  // or else the second cannot move
  const double speeds = length(a.before) + length(b.before);
  const Vec2 n = tidy(impact.normal, 1);
  const Vec2 t = perpendicular(n);
  const double m1 = 1 / a.inverseMass;
  const double m2 = pair ? 1 / b.inverseMass : 0;
  const Vec2 v1 = tidy(a.before, speeds);
  const Vec2 v2 = tidy(b.before, speeds);

  Page* page = &addPage(inspection, "contact", "Contact",
                        pair ? "The two balls touch, and each still has the velocity that it came with."
                             : "The ball touches something that cannot move.");
  addRow(*page, {"time", "Time", "", "", "s"}, impact.time);
  addRow(*page, {"mass1", "Mass of 1", "m1", "", "kg"}, m1);
  if (pair) addRow(*page, {"mass2", "Mass of 2", "m2", "", "kg"}, m2);
  addRow(*page, {"velocity1", "Velocity of 1", "v1", "", "m/s"}, v1);
  if (pair) addRow(*page, {"velocity2", "Velocity of 2", "v2", "", "m/s"}, v2);

  page =
      &addPage(inspection, "axes", "Normal and tangent",
               "The normal runs from the centre of 1 through the point of contact. The tangent crosses it.");
  addRow(*page, {"normal", "Normal", "n", "", ""}, n);
  addRow(*page, {"tangent", "Tangent", "t", "", ""}, t);

  page = &addPage(inspection, "split", "Split the velocities",
                  "Only the parts along the normal will change. With no friction, the rest slides by.");
  const auto addPart = [&](const char* key, const char* name, const char* formula, Vec2 v, Vec2 axis) {
    addRow(*page, {key, name, formula, "# × # + # × #", "m/s"}, tidy(dot(v, axis), speeds),
           {v.x, axis.x, v.y, axis.y});
  };
  addPart("normal1", "1 along the normal", "v1 · n", v1, n);
  addPart("tangent1", "1 along the tangent", "v1 · t", v1, t);
  if (pair) addPart("normal2", "2 along the normal", "v2 · n", v2, n);
  if (pair) addPart("tangent2", "2 along the tangent", "v2 · t", v2, t);

  const double e = impact.restitution;
  const double j = impact.impulse;
  const double u = dot(a.before - b.before, impact.normal);
  const double alone = bounceImpulse(a.before, b.before, a.inverseMass, b.inverseMass, impact.normal, e);
  const bool shared = std::abs(j - alone) > 1e-6 * j ||
                      length(a.before - impact.normal * (j / m1) - a.after) > 1e-6 * speeds ||
                      length(b.before + impact.normal * (j * b.inverseMass) - b.after) > 1e-6 * speeds;
  page =
      &addPage(inspection, "impulse", "Impulse",
               shared ? "Other impacts share this instant, so the engine finds their impulses together."
                      : "Equal and opposite pushes along the normal make them part at e times the speed at "
                        "which they met.");
  addRow(*page, {"approach", "Meeting speed", "u = v1 · n - v2 · n", "# - #", "m/s"}, u,
         {tidy(dot(v1, n), speeds), tidy(dot(v2, n), speeds)});
  addRow(*page, {"restitution", "Restitution", "e", "", ""}, e);
  RowText impulse{"impulse", "Impulse", "J = (1 + e) u / (1/m1 + 1/m2)", "(1 + #) × # / (1/# + 1/#)",
                  "kg m/s"};
  if (!pair) impulse = {"impulse", "Impulse", "J = (1 + e) u m1", "(1 + #) × # × #", "kg m/s"};
  if (std::abs(j - alone) > 1e-6 * j) impulse = {"impulse", "Impulse", "J", "", "kg m/s"};
  addRow(*page, impulse, j, {e, u, m1, m2});

  page = &addPage(inspection, "result", "Result",
                  shared ? "These velocities include the other impacts of this instant."
                         : "Each velocity changes by the impulse over the ball's mass.");
  addRow(*page,
         {"after1", "1 leaves at", shared ? "" : "v1 - n J/m1", shared ? "" : "(#, #) - (#, #) × #/#", "m/s"},
         tidy(a.after, speeds), {v1.x, v1.y, n.x, n.y, j, m1});
  if (pair) {
    addRow(
        *page,
        {"after2", "2 leaves at", shared ? "" : "v2 + n J/m2", shared ? "" : "(#, #) + (#, #) × #/#", "m/s"},
        tidy(b.after, speeds), {v2.x, v2.y, n.x, n.y, j, m2});
    const double whole = (m1 + m2) * speeds;
    addRow(*page, {"momentumBefore", "Momentum before", "", "", "kg m/s"}, tidy(v1 * m1 + v2 * m2, whole));
    addRow(*page, {"momentumAfter", "Momentum after", "", "", "kg m/s"},
           tidy(a.after * m1 + b.after * m2, whole));
  }
  const auto energy = [&](Vec2 first, Vec2 second) {
    return (m1 * lengthSquared(first) + m2 * lengthSquared(second)) / 2;
  };
  addRow(*page, {"energyBefore", "Energy before", "", "", "J"}, energy(a.before, b.before));
  addRow(*page, {"energyAfter", "Energy after", "", "", "J"}, energy(a.after, b.after));
}

void explainSeparation(Inspection& inspection, const Circle& a, const Circle& b) {
  const double distance = length(b.centre - a.centre);
  const double depth = a.radius + b.radius - distance;
  const Vec2 move = halfSeparation(a, b);

  Page* page = &addPage(inspection, "before", "Before", "The centres are closer than the sum of the radii.");
  addRow(*page, {"distance", "Distance", "d", "", "m"}, distance);
  addRow(*page, {"overlap", "Overlap", "r1 + r2 - d", "# + # - #", "m"}, depth,
         {a.radius, b.radius, distance});

  page = &addPage(inspection, "push", "Push apart",
                  "Each moves half the overlap along the line of centres, whatever its mass.");
  addRow(*page, {"normal", "Normal", "n", "", ""}, tidy(direction(b.centre - a.centre), 1));
  addRow(*page, {"move", "Each moves", "s = overlap / 2", "# / 2", "m"}, length(move), {depth});

  page = &addPage(inspection, "after", "After", "They just touch, and their velocities are as they were.");
  addRow(*page, {"centre1", "Centre of 1", "c1 - s n", "", "m"}, a.centre - move);
  addRow(*page, {"centre2", "Centre of 2", "c2 + s n", "", "m"}, b.centre + move);
  addRow(*page, {"distance", "Distance", "d", "", "m"}, length(b.centre - a.centre + 2 * move));
}

/// Between two balls that can both move.
std::optional<carom::Contact> deepestOverlap(const World& world) {
  std::optional<carom::Contact> deepest;
  for (const carom::Contact& contact : world.contacts(100'000)) {
    if (contact.other.kind != Target::Kind::Ball || (deepest && contact.depth <= deepest->depth)) continue;
    const bool deep = contact.depth > 1e-3 * world.ball(contact.ball).radius;
    if (deep && canMove(world, contact.ball) && canMove(world, contact.other.id)) deepest = contact;
  }
  return deepest;
}

}  // namespace

std::optional<Inspector> Inspector::ofLastImpact(const Stage& stage) {
  const std::vector<Impact>& impacts = stage.timeline.impacts();
  if (impacts.empty()) return std::nullopt;
  const auto isPair = [](const Impact& impact) { return impact.other.kind == Target::Kind::Ball; };
  const auto pair = std::ranges::find_if(impacts, isPair);
  Impact impact = pair == impacts.end() ? impacts.front() : *pair;
  if (stage.world.ball(impact.ball).fixed && isPair(impact)) {  // the one that moves is always 1
    std::swap(impact.ball, impact.other.id);
    std::swap(impact.ballBefore, impact.otherBefore);
    std::swap(impact.ballAfter, impact.otherAfter);
    impact.normal = -impact.normal;
  }

  Body a = bodyOf(stage.world, impact.ball, impact.point);
  Body b = isPair(impact) ? bodyOf(stage.world, impact.other.id, impact.point) : Body{};
  a.circle.centre = impact.point - impact.normal * a.circle.radius;
  b.circle.centre = impact.point + impact.normal * b.circle.radius;
  a.before = impact.ballBefore;
  a.after = impact.ballAfter;
  b.before = impact.otherBefore;
  b.after = impact.otherAfter;
  Inspector inspector{{impact}, {a, b}};
  explainImpact(inspector.inspection, impact, a, b);
  return inspector;
}

std::optional<Inspector> Inspector::ofNextOverlap(Stage& stage) {
  // Until the first overlap, balls that pass through each other move just as the real ones do.
  World trial = stage.world;
  stage.timeline.releaseHeld(trial);
  Settings settings = trial.settings();
  settings.response = Response::Detect;
  trial.setSettings(settings);
  std::size_t steps = 0;
  std::optional<carom::Contact> contact = deepestOverlap(trial);
  for (; !contact && steps < lookAhead(trial) && !trial.atRest(); ++steps) {
    if (trial.step(stepSeconds) < stepSeconds - sameMoment) return std::nullopt;  // at its limit of work
    contact = deepestOverlap(trial);
  }
  if (!contact) return std::nullopt;

  for (; steps > 0; --steps) stage.perform({Command::Kind::Step, 0, {stepSeconds, 0}});
  stage.emit(Event::Kind::Change);
  const Body a = bodyOf(trial, contact->ball, contact->point);
  const Body b = bodyOf(trial, contact->other.id, contact->point);
  Inspector inspector{{}, {a, b}};
  explainSeparation(inspector.inspection, a.circle, b.circle);
  return inspector;
}

}  // namespace carom::sandbox
