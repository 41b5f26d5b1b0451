// Every threshold that changes a result. Those that change only speed stand beside the code that they tune.
// Lengths are in radii, of the smaller ball where there are two, so that a scene behaves alike at any scale.
#pragma once

#include <cstddef>

namespace carom::tuning {

// Rounding

/// Share of a coordinate that the rounding of doubles can add to a gap.
inline constexpr double rounding = 1e-15;
/// Roundings: a ball that would sink no deeper than this into a surface only grazes it.
inline constexpr double grazeDepth = 100;
/// Radii: things this close touch, so that impacts which rounding has parted still come together.
inline constexpr double touchingGap = 1e-9;
/// Share of a speed or an acceleration that is taken for rounding, when the rest has cancelled.
inline constexpr double cancellation = 1e-12;
/// s: sums of steps carry rounding, so times closer than this are one moment.
inline constexpr double sameMoment = 1e-12;

// From exact impacts to lasting contact

/// s: the time between two pictures. Islands and grips keep to this beat, whatever the steps.
inline constexpr double frame = 1.0 / 60;
/// Radii: a bounce lower than this cannot be seen, so the ball settles.
inline constexpr double leastHop = 2e-3;
/// The same at restitution 1, where all that a hop holds would be lost for no reason.
inline constexpr double leastElasticHop = 1e-6;
/// Radii: a flight this long between two impacts shows that a ball is not collapsing.
inline constexpr double freeFlight = 0.1;
/// How often a ball may lose its whole relative speed with no free flight, before that is a collapse.
inline constexpr double collapseScore = 4;
/// Impacts with no flight at all that show a jam. The digits of pi need one for each pi sqrt(mass ratio).
inline constexpr double jamImpacts = 20'000;
/// Balls whose impacts at one instant are resolved together. In more, the wave goes on as further events.
inline constexpr std::size_t clusterSize = 256;

// Lasting contact

/// Radii: an island's tolerance is how far one substep may press a contact in. It grows with the island,
/// since a pile hides what two balls would show, and costs more to refine.
inline constexpr double tolerancePerBall = 1.2e-4, finestTolerance = 2e-3, coarsestTolerance = 0.1;
/// An island of elastic balls has this share of that. It loses about its tolerance of its energy for each
/// radian of slide.
inline constexpr double elasticShare = 0.25;
/// Tolerances: an overlap up to this is left alone, so that a pile at rest is not nudged for ever.
inline constexpr double slop = 0.07;
/// Tolerances: a steady load may press a contact in this far, and any load is pushed back from this far.
inline constexpr double steadyGive = 0.35, mostGive = 0.8;
/// Tolerances: an island is crushed if it overlaps this much at worst, or this many times less on average.
/// None sleeps beyond that share of the coarsest tolerance, unless it has no room.
inline constexpr double crushedGive = 0.95, worstOverMean = 5;
/// A pile that springs back gives up this share of the excess of its impulses in each substep, and at most
/// this share of them. At about 1 it would overcorrect, and sink.
inline constexpr double unloading = 0.15;
/// A contact does so until it is in by the slop, and this many times what its load alone explains.
inline constexpr float plasticGive = 1.2F;
/// Tolerances: balls this close count as neighbours, and stay in one island.
inline constexpr double halo = 3;
/// Balls: an island this large takes in those within its halo, rather than be stopped by each in turn.
inline constexpr std::size_t largeIsland = 64;
/// s: a large island that is calm and left alone looks at the rest of the world no more often than this.
inline constexpr double longestTick = 3 * frame;
/// Substeps: the fewest in a frame, and the most between two looks at the rest of the world.
inline constexpr int fewestSubsteps = 4, mostSubsteps = 32;
/// Radii round a member, within which its pairs hold. More makes longer lists, which last longer.
inline constexpr double padding = 0.4, largeIslandPadding = 0.16;
/// A large island changes little from tick to tick, so it is reviewed, and its overlaps swept, this seldom.
inline constexpr int ticksBetweenReviews = 6;
/// Sweeps that push overlaps apart, at each review.
inline constexpr int nudgeSweeps = 4;
/// Rounds of bounces at one instant in an island, after which what still closes has collapsed.
inline constexpr int bounceRounds = 64;

// Rest

/// s for which an island must stay still before it sleeps.
inline constexpr double secondsToSleep = 1;
/// In that time no ball may average this share of sqrt(acceleration * radius), nor of its speed if it fell.
inline constexpr double stillShare = 0.01;
/// Radii a second: what nothing holds is still only below this speed, a third of a radius in an hour.
inline constexpr double stillSpeed = 1e-4;
/// Radii: drag never quite stops a ball, so it is stopped with this much left to go.
inline constexpr double dragStop = 1e-3;

// The hand

/// s: a held ball heads for its grip at the distance over this, or over two of the grip's moves if they are
/// further apart. That smooths a pointer's jerks.
inline constexpr double gripLag = 2 * frame;
/// Diagonals of the bounds a second: faster than any pointer, but a grip that jumps bats nothing harder.
inline constexpr double gripTopSpeed = 3;
/// A held ball that lags behind hits others no faster than this times the grip's own speed, or this many
/// radii a second if that is more.
inline constexpr double catchUp = 1.25, leastCatchUp = 10;
/// Radii a second, while it pushes: of its own, and of the smallest ball in its way.
inline constexpr double pushSpeed = 45, pushSpeedOfOthers = 120;
/// It then pulls gently: enough to reach that speed in this many seconds, and to lift this many of itself.
inline constexpr double pushSeconds = 0.2, pushWeights = 8;
/// A ball is being squeezed once the hand has batted it this often, within about so many seconds.
inline constexpr double squeezeBats = 3, squeezeSeconds = 2;
/// Or this often at one instant. A ball at the head of a row is batted once for each ball in it.
inline constexpr int pinnedBats = 8;

// Overlaps that edits leave

/// Rounds of exact halving, after which pushes go this many radii further, so as to finish.
inline constexpr int exactRounds = 8;
inline constexpr double overshoot = 2e-3;
/// Rounds after which a heavy ball gives way like any other: the light one evidently has nowhere to go.
inline constexpr int weighedRounds = 200;
/// Rounds in a slice, and slices, after which there is taken to be no room.
inline constexpr int untangleRounds = 2000, untangleSlices = 30;

}  // namespace carom::tuning
