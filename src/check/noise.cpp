// Where the truth is exactly zero no relative tolerance helps, so the last bits of a sound solver are judged wrong.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "check/diagnosis.hpp"

namespace rmtcert::detail {
namespace {

/// Noise is at most this share of a typical true value, or of 1 if all are zero. It leaves a solver some digits to
/// lose.
double noise_share(Given given) { return given == Given::binary32 ? 1e-5 : 1e-10; }

double typical_size(std::span<const Judgement> judgements) {
  std::vector<double> sizes;
  for (const Judgement& judgement : judgements) {
    if (std::isnormal(judgement.truth)) sizes.push_back(std::abs(judgement.truth));
  }
  if (sizes.empty()) return 1;
  // The upper quartile, since a table of probes crowds at edges, where the values are very small or very large.
  const auto quartile = sizes.begin() + static_cast<std::ptrdiff_t>(3 * sizes.size() / 4);
  std::nth_element(sizes.begin(), quartile, sizes.end());
  return *quartile;
}

}  // namespace

std::optional<Diagnosis> diagnose_noise(const Findings& findings) {
  std::size_t noisy = 0;
  bool has_others = false;
  double largest = 0;
  for (const Judgement& judgement : findings.judgements) {
    if (findings.tolerance.passes(judgement.verdict)) continue;
    const bool is_at_zero = judgement.verdict == Verdict::wrong && judgement.truth == 0;
    noisy += is_at_zero ? 1 : 0;
    has_others = has_others || !is_at_zero;
    if (is_at_zero) largest = std::max(largest, judgement.error);
  }
  if (largest == 0 || largest > noise_share(findings.tolerance.given) * typical_size(findings.judgements)) return {};
  const auto exponent = static_cast<long>(std::floor(std::log10(largest))) + 1;
  return Diagnosis{"rounding-noise",
                   fmt::format("where the truth is exactly 0, {} at most {:.2g}: {} with `atol` 1e{}",
                               noisy == 1 ? "one value is" : fmt::format("{} values are", noisy), largest,
                               has_others ? "those rows pass" : "the table passes", exponent),
                   "atol", pow(Rational(10), exponent).to_double()};
}

}  // namespace rmtcert::detail
