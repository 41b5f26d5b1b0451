// Impacts that happen at one instant.
#pragma once

#include <cstdint>
#include <vector>

#include "core/modes/handover.hpp"

namespace carom {

/// Resolves together those touches that are closing, then those that this sets closing, and so on. A wave
/// thus runs down a Newton's cradle one ball at a time, and a symmetric break stays symmetric. The method is
/// from Smith, Kaufman, Vouga, Tamstorf and Grinspun, "Reflections on simultaneous impact" (2012).
class Cluster {
 public:
  /// The ball of `first` is free.
  void resolve(State& state, ContactSolver& contacts, Handover& handover, const Touch& first);

 private:
  struct Link {
    Touch touch;
    std::uint32_t a = 0, b = 0;  ///< members; 0 stands for all that is static
  };
  struct Closing {
    Encounter encounter;
    std::uint32_t a = 0, b = 0;
    double impulse = 0;
  };

  void gather(State& state, ContactSolver& contacts, const Touch& first);
  std::uint32_t memberFor(const State& state, Partner partner);
  bool findClosing(State& state, ContactSolver& contacts);
  void solveImpulses();
  void push(const Closing& closing, double impulse);
  /// The factor on the impulses that would take the most kinetic energy. Twice as much would take none.
  double mostInelasticScale();

  std::vector<Slot> members_;
  std::vector<Link> links_;
  std::vector<Closing> closing_;
  std::vector<Vec2> changes_;  // of each member's velocity
  std::vector<Touch> touches_;
};

}  // namespace carom
