// What a ball can meet, in one word.
#pragma once

#include <compare>
#include <cstdint>

#include <carom/reports.hpp>

#include "core/model/body.hpp"

namespace carom {

/// A slot, a wall's index, an edge, or nothing. They sort in that order, and so by id within each kind.
class Partner {
 public:
  constexpr Partner() = default;
  static constexpr Partner ball(Slot slot) { return Partner(slot); }
  /// Or nothing. It takes no branch.
  static constexpr Partner ballIf(bool any, Slot slot) { return Partner(slot | (std::uint32_t{any} - 1)); }
  static constexpr Partner wall(std::uint32_t index) { return Partner(firstWall + index); }
  static constexpr Partner edge(Edge edge) { return Partner(firstEdge + static_cast<std::uint32_t>(edge)); }

  [[nodiscard]] constexpr bool isBall() const { return code_ < firstWall; }
  [[nodiscard]] constexpr bool isWall() const { return code_ >= firstWall && code_ < firstEdge; }
  [[nodiscard]] constexpr std::uint32_t index() const { return code_ % firstWall; }
  [[nodiscard]] constexpr Slot ballOr(Slot otherwise) const { return isBall() ? code_ : otherwise; }
  friend constexpr auto operator<=>(Partner, Partner) = default;  // NOLINT(modernize-use-nullptr)

 private:
  static constexpr std::uint32_t firstWall = 1U << 30;
  static constexpr std::uint32_t firstEdge = 2U << 30;
  constexpr explicit Partner(std::uint32_t code) : code_(code) {}
  std::uint32_t code_ = UINT32_MAX;
};

}  // namespace carom
