#include "population/derived_spectrum.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "numeric/decimal.hpp"
#include "population/dense/frame.hpp"
#include "population/spectrum_data.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail {
namespace {

/// The number of positive eigenvalues, once the others are proved to be zero.
std::size_t count_positive(const DenseCovariance& covariance) {
  constexpr int most_stages = 5;  // 1,536 bits
  const DenseSource& source = covariance.source();
  std::string failure;
  for (int stage = 0; stage <= std::min(source.last_stage(), most_stages); ++stage) {
    const Frame frame = make_frame(covariance, stage, Zeros::drop);
    failure = frame.failure;
    if (!failure.empty()) continue;
    if (std::ranges::all_of(frame.eigenvalues, &Ball::is_positive)) return frame.eigenvalues.size();
    if (const Ball& least = frame.eigenvalues.back(); least.is_negative()) {
      throw InputError(
          fmt::format("the population has the negative eigenvalue {}, and samples can be drawn only if it "
                      "has none; {}",
                      to_significant(least.midpoint().lower(), 3), negatives_advice));
    }
  }
  throw UndecidedError(failure.empty() ? "an eigenvalue of the population could not be told from zero" : failure);
}

/// By Weyl's inequality, the k-th largest eigenvalue is within `distance` of the k-th largest centre.
std::vector<Ball> descending_eigenvalues(const Decomposition& decomposition) {
  std::vector<Ball> values = decomposition.eigenvalues;
  std::ranges::sort(values, [](const Ball& a, const Ball& b) { return is_less(b, a) == Truth::yes; });
  for (Ball& value : values) value = value.widened(decomposition.distance);
  return values;
}

}  // namespace

Spectrum spectrum_of(const DenseCovariance& covariance) {
  if (const std::optional<Array> diagonal = covariance.source().diagonal()) {
    const Spectrum whole(*diagonal);
    const Spectrum kept = covariance.kept_rank() ? whole.truncated(*covariance.kept_rank()) : whole;
    return covariance.is_clipped() ? kept.clipped() : kept;
  }
  const auto by_stage = std::make_shared<Memo<std::vector<Ball>>>();
  const auto enclose = [covariance, by_stage](std::size_t entry, int bits) {
    const DenseSource& source = covariance.source();
    const int stage = std::min(DenseSource::stage_for(bits), source.last_stage());
    return by_stage->get(stage, [&] { return descending_eigenvalues(source.decomposition(stage)); })[entry].at_bits(
        bits);
  };
  const std::size_t rank = covariance.source().live().empty() ? 0 : count_positive(covariance);
  return SpectrumData::to_spectrum(std::make_shared<const SpectrumData>(ComputedEigenvalues{
                                       covariance.size(), rank, enclose, covariance.source().input_bits()}),
                                   covariance.notes());
}

Spectrum scaled(const Spectrum& spectrum, const Rational& factor) {
  const SpectrumData& data = spectrum.data();
  if (factor == 1) return spectrum;
  if (data.is_rational()) {
    static_cast<void>(data.order());  // which refuses a power law that is too long to list
    std::vector<Rational> entries;
    for (std::size_t entry = 0; entry < data.size(); ++entry)
      entries.push_back(*data.eigenvalue(entry).exact() * factor);
    return SpectrumData::to_spectrum(std::make_shared<const SpectrumData>(std::move(entries), data.multiplicities()),
                                     spectrum.notes());
  }
  const auto enclose = [spectrum, factor](std::size_t entry, int bits) {
    const std::vector<std::size_t>& ascending = spectrum.data().order();
    return spectrum.enclose(ascending[ascending.size() - 1 - entry], bits) * Ball(factor, bits);
  };
  const long height_bits = data.summary().height_bits + factor.height_bits();
  return SpectrumData::to_spectrum(
      std::make_shared<const SpectrumData>(ComputedEigenvalues{data.size(), data.order().size(), enclose, height_bits}),
      spectrum.notes());
}

Spectrum weighted(const Array& eigenvalues, const Array& weights) {
  if (weights.size() != eigenvalues.size()) {
    throw InputError(
        fmt::format("`weights` has length {}, but `eigenvalues` has length {}", weights.size(), eigenvalues.size()));
  }
  Rational unit;  // the largest rational of which every weight is a whole multiple
  for (std::size_t entry = 0; entry < weights.size(); ++entry) {
    const Rational weight = weights[entry];
    if (weight.sign() < 0) {
      throw InputError(
          fmt::format("`weights` must not be negative, but entry {} is {}", entry + 1, to_significant(weight, 6)));
    }
    fmpq_gcd(unit.get(), unit.get(), weight.get());
  }
  if (unit.is_zero()) throw InputError("`weights` must not all be zero");
  std::vector<Rational> kept;
  std::vector<Rational> copies;
  for (std::size_t entry = 0; entry < weights.size(); ++entry) {
    if (weights[entry].is_zero()) continue;
    kept.push_back(eigenvalues[entry]);
    copies.push_back(weights[entry] / unit);
  }
  return {std::move(kept), std::move(copies)};
}

}  // namespace rmtcert::detail
