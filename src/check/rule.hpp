// The one rule behind every verdict, of a check and of a study: a tolerance, and the inputs that may move.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "rmtcert/check/check.hpp"

namespace rmtcert::detail {

/// A move of more would be no rounding error: it is an eighth of a binary32.
inline constexpr long most_moved_ulps = 1'000'000;

struct Rule {
  Tolerance tolerance;
  /// For a type that is longer than `tolerance.given`: the ulps by which inputs move are so many bits finer.
  int extra_bits = 0;
  /// The parameters that move. There are none under Move::point.
  std::size_t parameters = 0;
  /// The quantity after each of them has moved away from zero by so many ulps of `tolerance.given`; empty outside
  /// their domain. With `keep` it is remembered for other rows. Safe on several threads.
  std::function<std::optional<Quantity>(std::span<const double> ulps, bool keep)> moved_model;
  /// As ModelParameters::factors; 0 if a parameter is subnormal.
  int factors = 0;
  /// The moves, as a parameter and its ulps, that make it whole or equal to another. Laws change their shape there, as
  /// at phi = psi, in a way that no move to either side need show.
  std::vector<std::pair<std::size_t, double>> coincidences;

  /// Throws InputError if a number of the tolerance is out of range.
  [[nodiscard]] static Rule of(const Tolerance& tolerance, const ModelParameters& parameters = {});
};

/// A number after such a move. Zero stays where it is.
[[nodiscard]] Rational moved_by(const Rational& x, double ulps, Given given);

/// Zero, or so large that an ulp is no greater a share of it than of 1.
[[nodiscard]] bool moves_in_proportion(const Rational& x, Given given);

/// `a relative error of 1e-10, or an error of 1e-15`
[[nodiscard]] std::string describe_allowance(const Tolerance& tolerance);
/// What it takes to pass, as a sentence without its full stop.
[[nodiscard]] std::string describe_rule(const Tolerance& tolerance);

}  // namespace rmtcert::detail
