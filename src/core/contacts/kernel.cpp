#include "core/contacts/kernel.hpp"

#include "core/geometry/lanes.hpp"

namespace carom {
namespace {

using Lanes = FloatLanes;

constexpr double dampingRatio = 30;
constexpr float fastestPush = 6;  // radii a second, at which an overlap is removed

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

Lanes load(const ContactBatch::Floats& floats) { return Lanes::load_aligned(floats.data()); }
Vectors load(const ContactBatch::Vectors& v) {
  return {Lanes::load_aligned(&v[0].x), Lanes::load_aligned(&v[2].x)};
}
void store(ContactBatch::Floats& floats, Lanes value) { value.store_aligned(floats.data()); }

// A Float2 travels to and from a lane as one 64-bit word.
Vectors gather(const Float2* from, const ContactBatch::Indices& at) {
  const auto two = [&](std::uint32_t first, std::uint32_t second) {
    return xsimd::bitwise_cast<float>(
        DoubleLanes(std::bit_cast<double>(from[first]), std::bit_cast<double>(from[second])));
  };
  return {two(at[0], at[1]), two(at[2], at[3])};
}

void scatter(Float2* to, const ContactBatch::Indices& at, Vectors values) {
  const auto two = [&](std::uint32_t first, std::uint32_t second, Lanes both) {
    const DoubleLanes words = xsimd::bitwise_cast<double>(both);
    to[first] = std::bit_cast<Float2>(words.first());
    to[second] = std::bit_cast<Float2>(xsimd::zip_hi(words, words).first());
  };
  two(at[0], at[1], values.low);
  two(at[2], at[3], values.high);
}

Vectors relative(const ContactBatch& quad, const std::vector<Float2>& of) {
  return gather(of.data(), quad.b) - gather(of.data(), quad.a);
}

/// Gives each pair the impulse that `change(quad, parting speed)` returns.
template <class AnyQuad, class Change>
void sweep(std::span<AnyQuad> quads, Float2* velocities, Change change) {
  for (AnyQuad& quad : quads) {
    const ContactBatch::Indices atA = quad.a, atB = quad.b;
    const Vectors a = gather(velocities, atA), b = gather(velocities, atB), normal = load(quad.normal);
    const Lanes impulse = change(quad, dot(b - a, normal));
    const Vectors newA = a - normal * (impulse * load(quad.shareA)),
                  newB = b + normal * (impulse * load(quad.shareB));
    scatter(velocities, atA, newA);
    scatter(velocities, atB, newB);
  }
}

/// Takes `excess` off the pair's impulse, which cannot pull. Returns the change.
Lanes reduceImpulse(ContactBatch& quad, Lanes excess) {
  const Lanes old = load(quad.impulse), impulse = positivePart(old - excess);
  store(quad.impulse, impulse);
  return impulse - old;
}

/// A pair that is still apart may close its gap in this substep, and no more.
Lanes rigidExcess(Lanes parting, Lanes gap, const Spring& spring) {
  return parting + positivePart(gap) * spring.inverseSubstep;
}

}  // namespace

Spring::Spring(double angularFrequency, double substep) {
  const double a1 = 2 * dampingRatio + substep * angularFrequency;
  const double a2 = substep * angularFrequency * a1;
  inverseSubstep = static_cast<float>(1 / substep);
  pushRate = static_cast<float>(angularFrequency / a1);
  massScale = static_cast<float>(a2 / (1 + a2));
  impulseScale = static_cast<float>(1 / (1 + a2));
}

void aimContacts(std::span<ContactBatch> quads, const SolverBodies& movers, float seconds, float substeps,
                 float scale) {
  const Lanes zero(0.F);
  for (ContactBatch& quad : quads) {
    const Vectors moved = relative(quad, movers.moves), offset = load(quad.offset) + moved;
    const Lanes impulse = load(quad.impulse) * scale, reach = load(quad.reach);
    // A force that lags behind two balls as they roll round each other would set a pile swaying. One that
    // leads them calms it, unless it leads so far, under so great a load, that it overcorrects.
    const Lanes safeLead = reach * (0.5F / substeps) / (impulse + 1e-20F);
    const Lanes lead = xsimd::select((impulse > zero) & (load(quad.shareB) > zero),
                                     -larger(-safeLead, Lanes(-2 * seconds)), zero);
    Vectors aim = offset + relative(quad, movers.velocities) * lead;
    // Two balls with one centre part along x.
    aim = aim + Vectors{{1, 0, 1, 0}, {1, 0, 1, 0}} * xsimd::select(dot(aim, aim) > zero, zero, Lanes(1.F));
    const Vectors normal = aim * (Lanes(1.F) / xsimd::sqrt(dot(aim, aim)));
    const Lanes gap = xsimd::sqrt(dot(offset, offset)) - reach;
    normal.low.store_aligned(&quad.normal[0].x);
    normal.high.store_aligned(&quad.normal[2].x);
    store(quad.gap, gap);
    store(quad.anchorGap, gap - dot(moved, normal));
    store(quad.impulse, impulse);
  }
}

void warmContacts(std::span<const ContactBatch> quads, Float2* velocities) {
  sweep(quads, velocities, [](const ContactBatch& quad, Lanes) { return load(quad.impulse); });
}

void pushContacts(std::span<ContactBatch> quads, SolverBodies& movers, const Spring& spring) {
  sweep(quads, movers.velocities.data(), [spring](ContactBatch& quad, Lanes parting) {
    const Lanes gap = load(quad.gap), size = load(quad.size), zero(0.F);
    const Lanes push = larger(gap * spring.pushRate, size * -fastestPush);
    const Lanes soft = (parting + push) * spring.massScale + load(quad.impulse) * spring.impulseScale;
    const Lanes softBelow = xsimd::select(load(quad.shareB) > zero, zero, size * -rigidSupport);
    return reduceImpulse(quad, xsimd::select(gap > softBelow, rigidExcess(parting, gap, spring), soft));
  });
}

void relaxContacts(std::span<ContactBatch> quads, SolverBodies& movers, const Spring& spring) {
  sweep(quads, movers.velocities.data(),
        [spring, moves = movers.moves.data()](ContactBatch& quad, Lanes parting) {
          const Lanes gap =
              load(quad.anchorGap) + dot(gather(moves, quad.b) - gather(moves, quad.a), load(quad.normal));
          store(quad.gap, gap);
          return reduceImpulse(quad, rigidExcess(parting, gap, spring));
        });
}

unsigned strikingLanes(const ContactBatch& quad, const SolverBodies& movers, float seconds, float substeps,
                       float leastSpeed) {
  const Lanes approach = -dot(relative(quad, movers.velocities), load(quad.normal));
  const Lanes explained = load(quad.impulse) * substeps + load(quad.size) * 1e-4F + leastSpeed;
  return static_cast<unsigned>(((approach > explained) & (approach * seconds > load(quad.gap))).mask());
}

}  // namespace carom
