// Which known mistakes the wrong values fit. All of this works in double and proves nothing, so each test is
// strict: a missing diagnosis costs a user less than a misleading one.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "check/printed.hpp"
#include "rmtcert/check/check.hpp"

namespace rmtcert::detail {

/// A finite claim whose truth is finite, and whose verdict is ok or wrong.
struct Observation {
  std::size_t row = 0;
  std::size_t field = 0;  ///< among the quantity's
  double claimed = 0;
  double truth = 0;
  double noise = 0;  ///< what printing and rounding may have added
  bool is_wrong = false;

  [[nodiscard]] double error() const;
  /// Wrong by so much more than the noise that it can tell one mistake from another.
  [[nodiscard]] bool is_telling() const;
  /// The prediction accounts for all but a thousandth of the error.
  [[nodiscard]] bool fits(double prediction) const;
};

/// A table that has been judged.
struct Findings {
  const Quantity& quantity;
  const Claims& claims;
  const Tolerance& tolerance;
  std::span<const Judgement> judgements;
};

[[nodiscard]] std::vector<Diagnosis> diagnose(const Quantity& quantity, const Claims& claims,
                                              const Tolerance& tolerance, std::span<const Judgement> judgements);

// The parts of `diagnose`, each in its own file.

/// `short-digits`: every wrong value is right to the digits that its column prints.
[[nodiscard]] std::optional<Diagnosis> diagnose_short_digits(const Findings& findings);
/// `rounding-noise`: every wrong value whose truth is zero is tiny.
[[nodiscard]] std::optional<Diagnosis> diagnose_noise(const Findings& findings);
/// `wrong-root`, for a quantity that can look for the root near a claim.
[[nodiscard]] std::optional<Diagnosis> diagnose_other_root(const Findings& findings);
/// `sign` and `scale`. `subject` names the values in the messages.
[[nodiscard]] std::vector<Diagnosis> diagnose_factor(std::span<const Observation> observations,
                                                     const std::string& subject);
/// The mistakes that the quantity's definition lists.
[[nodiscard]] std::vector<Diagnosis> diagnose_mistakes(const Findings& findings,
                                                       std::span<const Observation> observations);

}  // namespace rmtcert::detail
