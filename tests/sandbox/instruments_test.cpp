#include "table.hpp"

#include <cmath>
#include <numeric>
#include <string>

namespace carom::sandbox {
namespace {

constexpr auto oneAndThree = R"({"restitution": 0.5,
  "balls": [{"x": 2, "y": 4, "vx": 5, "mass": 1}, {"x": 6.1, "y": 4, "mass": 3}]})";

Row rowOf(const std::vector<Page>& pages, std::string_view key) {
  for (const Page& page : pages) {
    const auto row = std::ranges::find(page.rows, key, &Row::key);
    if (row != page.rows.end()) return *row;
  }
  throw std::logic_error("no row " + std::string(key));
}

TEST(Numbers, HaveFourDigitsAndNoClutter) {
  const std::vector<std::pair<double, const char*>> cases{
      {-0.0, "0"},         {100, "100"},          {1000, "1000"},      {-2.5, "-2.5"},
      {1.0 / 3, "0.3333"}, {0.99996, "1"},        {0.99994, "0.9999"}, {0.00012346, "0.0001235"},
      {9999.6, "10000"},   {314159.26, "314159"}, {1.5e-7, "1.5e-7"},  {6.0221e23, "6.022e23"}};
  for (const auto& [value, text] : cases) EXPECT_EQ(formatNumber(value), text);
}

TEST(Overlap, ADragPassesThroughAllThreeVerdictsAndSnapsToTouching) {
  Table table(
      R"({"response": "detect", "balls": [{"x": 4, "y": 2, "radius": 2}, {"x": 10, "y": 2, "radius": 0.5}]})");
  EXPECT_FALSE(table.overlapReading());
  table.configure([](Options& options) { options.show.overlap = true; });
  EXPECT_EQ(must(table.overlapReading()).verdict, Overlap::Apart);
  EXPECT_EQ(must(table.overlapReading()).distance, 6);

  table.press({10, 2});
  table.slide({10, 2}, {5.53, 4.04}, 0.1);  // 2.55 from the centre
  OverlapReading reading = must(table.overlapReading());
  EXPECT_EQ(reading.page.key, "touching");
  EXPECT_TRUE(isNear(reading.b.centre, {5.5, 4}));
  EXPECT_EQ(rowOf({reading.page}, "distanceSquared").working, "1.5² + 2²");

  table.slide({5.53, 4.04}, {5, 2}, 0.1);
  table.lift({5, 2});
  table.run(1);
  reading = must(table.overlapReading());
  EXPECT_EQ(reading.verdict, Overlap::Overlapping);
  EXPECT_NEAR(reading.distance, 1, 1e-9);
  EXPECT_EQ(reading.radii, 2.5);
}

TEST(Overlap, ThePointCanBeDraggedInAndOut) {
  Table table(R"({"balls": [{"x": 6, "y": 4, "radius": 2}]})");
  table.configure([](Options& options) { options.show.point = true; });
  EXPECT_EQ(must(table.overlapReading()).verdict, Overlap::Apart);
  table.stroke(must(table.overlapReading()).b.centre, {6.1, 4});
  EXPECT_EQ(must(table.overlapReading()).verdict, Overlap::Overlapping);
  table.stroke({6.1, 4}, {6, 6.05});
  EXPECT_EQ(must(table.overlapReading()).verdict, Overlap::Touching);
  EXPECT_EQ(table.ball(0).position, (Vec2{6, 4}));
}

TEST(Inspector, GivesTheTextbooksNumbers) {
  Table table(oneAndThree);
  ASSERT_TRUE(table.inspect());
  EXPECT_NEAR(table.world().time(), 0.62, 1e-9);
  const std::vector<Page>& pages = table.inspection()->pages;
  EXPECT_NEAR(rowOf(pages, "impulse").value, 5.625, 1e-9);
  EXPECT_EQ(rowOf(pages, "impulse").working, "(1 + 0.5) × 5 / (1/1 + 1/3)");
  EXPECT_EQ(rowOf(pages, "after1").result, "(-0.625, 0) m/s");
  EXPECT_EQ(rowOf(pages, "after2").result, "(1.875, 0) m/s");
  EXPECT_NEAR(rowOf(pages, "momentumAfter").value, 5, 1e-9);
  EXPECT_NEAR(rowOf(pages, "energyAfter").value, 5.46875, 1e-9);

  table.showInspectionPage(3);
  EXPECT_TRUE(table.says("J"));
  table.showInspectionPage(99);
  EXPECT_EQ(table.inspection()->page, 4);
  table.step();
  EXPECT_EQ(table.inspection(), nullptr);
}

TEST(Inspector, SplitsAGlancingBlow) {
  Table table(R"({"balls": [{"x": 2, "y": 4, "vx": 2}, {"x": 6, "y": 4.5}]})");
  ASSERT_TRUE(table.inspect());
  EXPECT_NEAR(rowOf(table.inspection()->pages, "normal1").value, std::sqrt(3), 1e-9);
  EXPECT_NEAR(rowOf(table.inspection()->pages, "tangent1").value, -1, 1e-9);
}

TEST(Inspector, TakesAnEdgeOrAPegAsImmovable) {
  for (const char* json :
       {R"({"balls": [{"x": 2, "y": 4, "vx": -2, "mass": 3}]})",
        R"({"balls": [{"x": 1, "y": 4, "fixed": true}, {"x": 4, "y": 4, "vx": -2, "mass": 3}]})"}) {
    Table table(json);
    ASSERT_TRUE(table.inspect());
    EXPECT_EQ(rowOf(table.inspection()->pages, "impulse").working, "(1 + 1) × 2 × 3");
    EXPECT_NEAR(rowOf(table.inspection()->pages, "impulse").value, 12, 1e-9);
  }
}

TEST(Inspector, WithNoImpactToComeTimeStaysPut) {
  Table table(R"({"bounds": {"edges": "open"}, "balls": [{"x": 2, "y": 4, "vx": 1}]})");
  EXPECT_FALSE(table.inspect());
  EXPECT_EQ(table.world().time(), 0);
}

TEST(Inspector, ShowsSeparateBeforeAndAfter) {
  Table table(
      R"({"response": "separate", "balls": [{"x": 5, "y": 4, "radius": 2}, {"x": 12, "y": 4, "radius": 2}]})");
  EXPECT_FALSE(table.inspect());
  table.stroke({12, 4}, {8, 4});
  ASSERT_TRUE(table.inspect());
  EXPECT_NEAR(rowOf(table.inspection()->pages, "overlap").value, 1, 1e-9);
  EXPECT_EQ(rowOf(table.inspection()->pages, "centre1").result, "(4.5, 4) m");
  table.step();
  EXPECT_TRUE(isNear(table.ball(0).position, {4.5, 4}, 1e-6));
}

TEST(Inspector, FindsAnOverlapThatIsYetToCome) {
  Table table(R"({"response": "separate", "balls": [{"x": 2, "y": 4, "vx": 6}, {"x": 4.03, "y": 4}]})");
  ASSERT_TRUE(table.inspect());
  EXPECT_NEAR(rowOf(table.inspection()->pages, "overlap").value, 0.07, 1e-9);
}

TEST(Arrows, DraggingATipSetsTheVelocityInProportion) {
  for (const bool momentum : {false, true}) {
    Table table(oneAndThree);
    table.pause();
    table.configure(
        [momentum](Options& options) { (momentum ? options.show.momentum : options.show.velocity) = true; });
    const Shape head = table.shapesOf(Shape::Kind::Tip).back();
    const Vec2 tip = table.toWorld({head.bx, head.by});
    table.stroke(tip, {2, 4 + (tip.x - 2) / 2});
    EXPECT_TRUE(isNear(table.ball(0).velocity, {0, 2.5}, 1e-5));
    EXPECT_EQ(table.ball(0).position, (Vec2{2, 4}));
  }
}

TEST(Arrows, TheMomentaEndWhereTheirTotalDoes) {
  Table table(R"({"balls": [{"x": 2, "y": 4, "vx": 3, "mass": 1}, {"x": 6, "y": 4, "vy": 2, "mass": 2}]})");
  table.configure([](Options& options) { options.show.total = true; });
  EXPECT_TRUE(table.says("total p = 5 kg m/s"));
  const std::vector<Shape> heads = table.shapesOf(Shape::Kind::Tip);  // each after its pale edge
  ASSERT_EQ(heads.size(), 6);
  EXPECT_TRUE(isNear({heads[1].bx, heads[1].by}, {heads[5].bx, heads[5].by}, 1e-3));
}

Sample accountOf(Table& table) {
  table.configure([](Options& options) { options.charts = true; });
  const Sample first = table.series().front();
  for (const Sample& at : table.series()) {
    EXPECT_NEAR(at.energy,
                first.energy + at.restitution + at.walls + at.drag + at.hand + at.other + at.wrapping +
                    at.settings + at.separation,
                1e-8);
    EXPECT_TRUE(isNear(at.momentum,
                       first.momentum + at.gravityImpulse + at.dragImpulse + at.handImpulse + at.wallImpulse,
                       1e-8));
  }
  return table.series().back();
}

TEST(Account, BooksRestitutionAndWalls) {
  Table table(oneAndThree);
  table.run(6);  // the heavy ball reaches the edge at 1.875 m/s
  const Sample last = accountOf(table);
  EXPECT_EQ(last.impacts, 2);
  EXPECT_NEAR(last.restitution, 5.46875 - 12.5, 1e-9);
  EXPECT_NEAR(last.walls, -0.75 * 1.5 * 1.875 * 1.875, 1e-9);
  EXPECT_TRUE(isNear(last.wallImpulse, {-1.5 * 3 * 1.875, 0}));
  EXPECT_NEAR(last.other, 0, 1e-9);
}

TEST(Account, BooksDragGravityAndTheHand) {
  Table slowing(R"({"drag": 0.8, "balls": [{"x": 1, "y": 4, "vx": 10, "mass": 2}]})");
  slowing.run(1);
  EXPECT_NEAR(accountOf(slowing).drag, 100 * (std::exp(-1.6) - 1), 1e-4);
  EXPECT_TRUE(isNear(accountOf(slowing).dragImpulse, {20 * (std::exp(-0.8) - 1), 0}, 1e-4));

  Table falling(R"({"gravity": [0, -10], "balls": [{"x": 1, "y": 8, "ax": 1, "mass": 2}]})");
  falling.run(1);
  EXPECT_TRUE(isNear(accountOf(falling).gravityImpulse, {2, -20}));
  EXPECT_NEAR(accountOf(falling).kinetic, 101, 1e-9);

  Table thrown(R"({"balls": [{"x": 2, "y": 4, "mass": 2}]})");
  thrown.stroke({2, 4}, {5, 4}, 0.5);
  EXPECT_NEAR(accountOf(thrown).hand, 36, 0.36);
  EXPECT_TRUE(isNear(accountOf(thrown).handImpulse, {12, 0}, 0.12));
}

TEST(Account, NamesWrappingAndChangedSettings) {
  Table table(
      R"({"bounds": {"edges": "wrap"}, "gravity": [0, -10], "balls": [{"x": 1, "y": 4, "mass": 2}]})");
  table.run(2);  // it falls 20 m, and so through the bottom twice
  EXPECT_NEAR(accountOf(table).wrapping, 2 * 2 * 10 * 9, 1e-9);
  Settings weightless = table.world().settings();
  weightless.gravity = {};
  table.setSettings(weightless);
  const Sample last = accountOf(table);
  EXPECT_NEAR(last.settings, -2 * 10 * table.ball(0).position.y, 1e-9);
  EXPECT_EQ((std::vector{last.hand, last.other, last.walls}), (std::vector{0.0, 0.0, 0.0}));
}

TEST(Account, BooksNothingToWhatDidNotAct) {
  Table carried(R"({"gravity": [0, -10], "balls": [{"x": 2, "y": 8, "mass": 2}]})");
  carried.stroke({2, 8}, {9, 7}, 0.5);
  EXPECT_NEAR(accountOf(carried).other, 0, 1e-3);  // of about 200 J
  EXPECT_EQ(accountOf(carried).wallImpulse, Vec2{});

  Table slowed(R"({"drag": 40, "gravity": [0, -10], "balls": [{"x": 2, "y": 0.5, "vx": 5, "mass": 2}]})");
  slowed.run(1);
  EXPECT_TRUE(isNear(accountOf(slowed).dragImpulse, {-10, 0}));
  EXPECT_TRUE(isNear(accountOf(slowed).wallImpulse, {0, 20 * slowed.world().time()}));
  EXPECT_EQ(accountOf(slowed).walls, 0);
}

TEST(Account, RewindsWithTheWorldAndStaysBounded) {
  Table table(oneAndThree);
  table.run(100);
  accountOf(table);
  EXPECT_LE(table.series().size(), 2048);
  EXPECT_GE(table.series().size(), 1024);
  table.seek(0.5);
  EXPECT_NEAR(accountOf(table).time, 0.5, 1e-9);
  EXPECT_EQ(accountOf(table).restitution, 0);
}

TEST(Account, CsvReadsBackToTheSameBits) {
  const std::string csv = toCsv({{.time = 1.0 / 3, .kinetic = 2}});
  EXPECT_TRUE(csv.starts_with("time,kinetic,"));
  const std::string header = csv.substr(0, csv.find('\n') + 1);
  const std::string row = csv.substr(header.size());
  EXPECT_EQ(std::stod(row), 1.0 / 3);
  EXPECT_EQ(std::ranges::count(row, ','), std::ranges::count(header, ','));
}

TEST(Histogram, AGasRelaxesToMaxwellBoltzmann) {
  Table table(R"({"fill": [{"count": 1500, "radius": 0.06, "speed": 4}]})");
  const auto misfit = [&table] {
    const Histogram histogram = table.speedHistogram(12);
    EXPECT_EQ(std::accumulate(histogram.counts.begin(), histogram.counts.end(), 0.0), 1500);
    double sum = 0;
    for (std::size_t bin = 0; bin < 12; ++bin)
      sum += std::abs(histogram.counts[bin] - histogram.expected[bin]);
    return sum / 1500;
  };
  EXPECT_GT(misfit(), 1);
  table.run(2);
  EXPECT_LT(misfit(), 0.15);  // chance alone gives about 0.06

  const Histogram histogram = table.speedHistogram(12);
  EXPECT_NEAR(histogram.expected[0], 1500 * (1 - std::exp(-std::pow(histogram.maxSpeed / 12 / 4, 2))), 1e-6);
  EXPECT_THROW(static_cast<void>(table.speedHistogram(0)), Error);
}

}  // namespace
}  // namespace carom::sandbox
