#include "core/contact_kernel.hpp"

#include <xsimd/xsimd.hpp>

namespace carom {
namespace {

using Lanes = xsimd::make_sized_batch_t<float, lanes>;

constexpr double dampingRatio = 30;
constexpr float fastestPush = 6;  // radii a second, at which an overlap is removed

Lanes load(const Quad::Floats& floats) { return Lanes::load_aligned(floats.data()); }
Lanes load(const Mover& mover) { return Lanes::load_aligned(&mover.vx); }
void store(Quad::Floats& floats, Lanes value) { value.store_aligned(floats.data()); }

// The instruction sets' own max differ over signed zeros.
Lanes larger(Lanes a, Lanes b) { return xsimd::select(a < b, b, a); }

/// Each lane's b, less its a.
struct Relative {
  Lanes vx, vy, dx, dy;
};

Relative relative(const Quad& quad, const Mover* movers) {
  const auto row = [&](std::size_t lane) { return load(movers[quad.b[lane]]) - load(movers[quad.a[lane]]); };
  const Lanes r0 = row(0), r1 = row(1), r2 = row(2), r3 = row(3);
  const Lanes v02 = xsimd::zip_lo(r0, r2), v13 = xsimd::zip_lo(r1, r3);
  const Lanes d02 = xsimd::zip_hi(r0, r2), d13 = xsimd::zip_hi(r1, r3);
  return {xsimd::zip_lo(v02, v13), xsimd::zip_hi(v02, v13), xsimd::zip_lo(d02, d13), xsimd::zip_hi(d02, d13)};
}

Lanes alongNormal(const Quad& quad, Lanes x, Lanes y) {
  return load(quad.normalX) * x + load(quad.normalY) * y;
}

void apply(const Quad& quad, Mover* movers, Lanes impulse) {
  const Lanes x = load(quad.normalX) * impulse, y = load(quad.normalY) * impulse, zero(0.F);
  const Lanes x01 = xsimd::zip_lo(x, zero), x23 = xsimd::zip_hi(x, zero);
  const Lanes y01 = xsimd::zip_lo(y, zero), y23 = xsimd::zip_hi(y, zero);
  const auto row = [&](std::size_t lane, Lanes change) {
    Mover &a = movers[quad.a[lane]], &b = movers[quad.b[lane]];
    const Lanes newA = load(a) - change * quad.shareA[lane], newB = load(b) + change * quad.shareB[lane];
    newA.store_aligned(&a.vx);
    newB.store_aligned(&b.vx);
  };
  row(0, xsimd::zip_lo(x01, y01));
  row(1, xsimd::zip_hi(x01, y01));
  row(2, xsimd::zip_lo(x23, y23));
  row(3, xsimd::zip_hi(x23, y23));
}

template <bool push>
void solve(std::span<Quad> quads, Mover* movers, const Spring spring) {
  const Lanes zero(0.F);
  for (Quad& quad : quads) {
    const auto [vx, vy, dx, dy] = relative(quad, movers);
    const Lanes gap = load(quad.gap) + alongNormal(quad, dx, dy);
    const Lanes parting = alongNormal(quad, vx, vy);
    const Lanes old = load(quad.impulse);
    // A pair that is still apart may close its gap in this substep, and no more.
    Lanes excess = parting + larger(gap, zero) * spring.inverseSubstep;
    if constexpr (push) {
      const Lanes wanted = larger(gap * spring.pushRate, load(quad.size) * -fastestPush);
      excess = xsimd::select(gap > load(quad.softBelow), excess,
                             (parting + wanted) * spring.massScale + old * spring.impulseScale);
    }
    const Lanes impulse = larger(old - excess, zero);
    store(quad.impulse, impulse);
    apply(quad, movers, impulse - old);
  }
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

void aimContacts(std::span<Quad> quads, const Mover* movers, float seconds, float substeps, float scale) {
  const Lanes zero(0.F);
  for (Quad& quad : quads) {
    const auto [vx, vy, dx, dy] = relative(quad, movers);
    const Lanes x = load(quad.offsetX) + dx, y = load(quad.offsetY) + dy;
    // A force that lags behind two balls as they roll round each other would set a pile swaying. One that
    // leads them calms it, unless it leads so far, under so great a load, that it overcorrects.
    const Lanes impulse = load(quad.impulse) * scale;
    const Lanes safeLead =
        load(quad.reach) * (0.5F / substeps) / larger(impulse, load(quad.size) * 1e-6F + 1e-30F);
    const Lanes lead = xsimd::select((impulse > zero) & (load(quad.shareB) > zero),
                                     -larger(-safeLead, Lanes(-2 * seconds)), zero);
    const Lanes aimX = x + vx * lead, aimY = y + vy * lead;
    const Lanes aim = xsimd::sqrt(aimX * aimX + aimY * aimY);
    store(quad.normalX, xsimd::select(aim > zero, aimX / aim, Lanes(1.F)));
    store(quad.normalY, xsimd::select(aim > zero, aimY / aim, zero));
    store(quad.gap, xsimd::sqrt(x * x + y * y) - load(quad.reach) - alongNormal(quad, dx, dy));
    store(quad.impulse, impulse);
  }
}

void warmContacts(std::span<const Quad> quads, Mover* movers) {
  for (const Quad& quad : quads) apply(quad, movers, load(quad.impulse));
}

void pushContacts(std::span<Quad> quads, Mover* movers, const Spring& spring) {
  solve<true>(quads, movers, spring);
}

void relaxContacts(std::span<Quad> quads, Mover* movers, const Spring& spring) {
  solve<false>(quads, movers, spring);
}

unsigned strikingLanes(const Quad& quad, const Mover* movers, float seconds, float substeps,
                       float leastSpeed) {
  const auto [vx, vy, dx, dy] = relative(quad, movers);
  const Lanes approach = -alongNormal(quad, vx, vy);
  const Lanes gap = load(quad.gap) + alongNormal(quad, dx, dy);
  const Lanes explained = load(quad.impulse) * substeps + load(quad.size) * 1e-4F + leastSpeed;
  return static_cast<unsigned>(((approach > explained) & (approach * seconds > gap)).mask());
}

}  // namespace carom
