#include "core/contacts/fast/kernel.hpp"

#include <algorithm>
#include <cmath>

#include "core/geometry/lanes.hpp"
#include "core/tuning.hpp"

namespace carom {
namespace {

using Lanes = FloatLanes;

/// Four vectors, as they lie in memory: x0 y0 x1 y1, and x2 y2 x3 y3.
struct Vectors {
  Lanes low, high;
};

Vectors operator+(Vectors a, Vectors b) { return {a.low + b.low, a.high + b.high}; }
Vectors operator-(Vectors a, Vectors b) { return {a.low - b.low, a.high - b.high}; }
Vectors operator*(Vectors a, Lanes s) { return {a.low * xsimd::zip_lo(s, s), a.high * xsimd::zip_hi(s, s)}; }

template <std::uint32_t... picks>
Lanes pick(Lanes a, Lanes b) {
  return xsimd::shuffle(a, b, xsimd::batch_constant<std::uint32_t, Lanes::arch_type, picks...>{});
}

Lanes dot(Vectors a, Vectors b) {
  const Lanes low = a.low * b.low, high = a.high * b.high;
  return pick<0, 2, 4, 6>(low, high) + pick<1, 3, 5, 7>(low, high);
}

Lanes loadTwo(const Float2& first) { return Lanes::load_unaligned(&first.x); }
void storeTwo(Float2& first, Lanes both) { both.store_unaligned(&first.x); }
Lanes load(const ContactBatch::Floats& floats) { return Lanes::load_aligned(floats.data()); }
Vectors load(const ContactBatch::Vectors& vectors) { return {loadTwo(vectors[0]), loadTwo(vectors[2])}; }

ContactBatch::Floats arrayOf(Lanes values) { return std::bit_cast<ContactBatch::Floats>(values); }

// The instruction sets' own reductions add in different orders.
double sumOf(Lanes values) {
  const auto [a, b, c, d] = arrayOf(values);
  return (double{a} + b) + (double{c} + d);
}

float largestOf(Lanes values) { return std::ranges::max(arrayOf(values)); }

// A Float2 travels to and from a lane as one 64-bit word.
Vectors gather(const Float2* from, const ContactBatch::Seats& at) {
  const auto two = [&](Seat first, Seat second) {
    return xsimd::bitwise_cast<float>(
        DoubleLanes(std::bit_cast<double>(from[first]), std::bit_cast<double>(from[second])));
  };
  return {two(at[0], at[1]), two(at[2], at[3])};
}

void scatter(Float2* to, const ContactBatch::Seats& at, Vectors values) {
  const auto two = [&](Seat first, Seat second, Lanes both) {
    const DoubleLanes words = xsimd::bitwise_cast<double>(both);
    to[first] = std::bit_cast<Float2>(words.first());
    to[second] = std::bit_cast<Float2>(xsimd::zip_hi(words, words).first());
  };
  two(at[0], at[1], values.low);
  two(at[2], at[3], values.high);
}

Vectors relative(const ContactBatch& batch, const Float2* of) {
  return gather(of, batch.b) - gather(of, batch.a);
}

struct Geometry {
  Vectors normal;
  Lanes gap;
};

/// Two balls with one centre have no normal, and so no impulse, until their overlap has been pushed apart.
[[gnu::always_inline]] inline Geometry measure(const ContactBatch& batch, const Float2* moves) {
  const Vectors offset = load(batch.offset) + relative(batch, moves);
  const Lanes distance = xsimd::sqrt(larger(dot(offset, offset), Lanes(0x1p-120F)));
  return {offset * (Lanes(1.F) / distance), distance - load(batch.reach)};
}

/// Gives b this change of relative velocity by its share, and a the opposite by its own.
[[gnu::always_inline]] inline void exchange(const ContactBatch& batch, Float2* velocities, Vectors a,
                                            Vectors b, Vectors change) {
  const ContactBatch::Seats atA = batch.a, atB = batch.b;
  const Vectors newA = a - change * load(batch.shareA), newB = b + change * load(batch.shareB);
  scatter(velocities, atA, newA);
  scatter(velocities, atB, newB);
}

}  // namespace

// The loops stay out of line: merged into their caller, they would run short of registers.

[[gnu::noinline]] void unapplyImpulses(std::span<ContactBatch> batches, Float2* velocities, float scale) {
  for (ContactBatch& batch : batches) {
    const Lanes impulse = load(batch.impulse) * scale;
    impulse.store_aligned(batch.impulse.data());
    exchange(batch, velocities, gather(velocities, batch.a), gather(velocities, batch.b),
             load(batch.normal) * -impulse);
  }
}

[[gnu::noinline]] PushSums repeatPushes(SolverBodies& bodies, float fade) {
  Float2 *velocities = bodies.velocities.data(), *unpushed = bodies.unpushed.data();
  const Float2 *pulls = bodies.pulls.data(), *weights = bodies.weights.data();
  Lanes work(0.F), squared(0.F);
  for (std::size_t i = 0, count = bodies.velocities.size(); i < count; i += 2) {
    const Lanes velocity = loadTwo(velocities[i]), push = velocity - loadTwo(unpushed[i]);
    const Lanes free = velocity * fade + loadTwo(pulls[i]), weighted = push * loadTwo(weights[i]);
    work += weighted * velocity;
    squared += weighted * push;
    storeTwo(unpushed[i], free);
    storeTwo(velocities[i], free + push);
  }
  return {sumOf(work), sumOf(squared)};
}

[[gnu::noinline]] float solvePairs(std::span<ContactBatch> batches, SolverBodies& bodies,
                                   const Substep& substep) {
  Float2* velocities = bodies.velocities.data();
  const Float2* moves = bodies.moves.data();
  const Lanes inverseSubstep(1 / substep.seconds), give(substep.seconds * tuning::plasticGive),
      slop(substep.slop);
  const Lanes kept(1 - substep.unloading);
  Lanes hardest(0.F);
  // In one loop, each batch would be too long a chain for the processor to start on the next.
  constexpr std::size_t atOnce = 16;
  std::array<Geometry, atOnce> geometries;
  for (std::size_t first = 0; first < batches.size(); first += atOnce) {
    const std::span<ContactBatch> some = batches.subspan(first, std::min(atOnce, batches.size() - first));
    for (std::size_t i = 0; i < some.size(); ++i) geometries[i] = measure(some[i], moves);
    for (std::size_t i = 0; i < some.size(); ++i) {
      ContactBatch& batch = some[i];
      const auto [normal, gap] = geometries[i];
      const Vectors a = gather(velocities, batch.a), b = gather(velocities, batch.b);
      const Lanes old = load(batch.impulse), inverseSize = load(batch.inverseSize);
      const Lanes start = xsimd::select((gap + old * give) * inverseSize > -slop, old * kept, old);
      // A pair that is still apart may close its gap in this substep, and no more. An impulse cannot pull.
      const Lanes impulse = positivePart(start - positivePart(gap) * inverseSubstep - dot(b - a, normal));
      // The old impulse has been applied already, along the old normal.
      const Vectors change = normal * impulse - load(batch.normal) * old;
      hardest = larger(hardest, impulse * inverseSize);
      impulse.store_aligned(batch.impulse.data());
      storeTwo(batch.normal[0], normal.low);
      storeTwo(batch.normal[2], normal.high);
      exchange(batch, velocities, a, b, change);
    }
  }
  return largestOf(hardest);
}

[[gnu::noinline]] bool moveBodies(SolverBodies& bodies, float substep) {
  Float2* moves = bodies.moves.data();
  const Float2 *velocities = bodies.velocities.data(), *leashes = bodies.leashes.data();
  Lanes furthest(0.F);
  for (std::size_t i = 0, count = bodies.moves.size(); i < count; i += 2) {
    const Lanes move = loadTwo(moves[i]) + loadTwo(velocities[i]) * substep;
    storeTwo(moves[i], move);
    const Lanes share = move * loadTwo(leashes[i]), squares = share * share;
    furthest = larger(furthest, squares + pick<1, 0, 3, 2>(squares, squares));
  }
  return largestOf(furthest) <= 1;
}

ContactBatch::Floats gapsOf(const ContactBatch& batch, const SolverBodies& bodies) {
  return arrayOf(measure(batch, bodies.moves.data()).gap * load(batch.inverseSize));
}

unsigned lanesTooDeep(const ContactBatch& batch, const SolverBodies& bodies, float unloaded, float loaded) {
  const Lanes allowed = xsimd::select(load(batch.impulse) > Lanes(0.F), Lanes(loaded), Lanes(unloaded));
  const Lanes gap = measure(batch, bodies.moves.data()).gap * load(batch.inverseSize);
  return static_cast<unsigned>((gap < -allowed).mask());
}

unsigned strikingLanes(const ContactBatch& batch, const SolverBodies& bodies, float seconds,
                       float leastSpeed) {
  const auto [normal, gap] = measure(batch, bodies.moves.data());
  const Lanes approach = -dot(relative(batch, bodies.velocities.data()), normal);
  const Lanes explained = load(batch.impulse) * explainedImpulses + leastSpeed;
  return static_cast<unsigned>(((approach > explained) & (approach * seconds > gap)).mask());
}

[[gnu::noinline]] float fastestContact(std::span<const ContactBatch> batches, const SolverBodies& bodies,
                                       float seconds) {
  const Lanes zero(0.F);
  Lanes fastest = zero;
  for (const ContactBatch& batch : batches) {
    const auto [normal, gap] = measure(batch, bodies.moves.data());
    const Vectors velocity = relative(batch, bodies.velocities.data());
    const auto meets = (load(batch.impulse) > zero) | (-dot(velocity, normal) * seconds > positivePart(gap));
    const Vectors pace = velocity * load(batch.inverseSize);
    fastest = larger(fastest, xsimd::select(meets, dot(pace, pace), zero));
  }
  return std::sqrt(largestOf(fastest));
}

}  // namespace carom
