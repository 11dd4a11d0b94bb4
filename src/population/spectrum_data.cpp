#include "population/spectrum_data.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "numeric/decimal.hpp"
#include "numeric/floating_point_guard.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail {
namespace {

struct Extremes {
  double least = 0;
  double least_positive = std::numeric_limits<double>::max();
  double greatest = 0;
  std::size_t zeros = 0;
  std::size_t negatives = 0;
};

// Inlined among calls, its running values would be kept in memory, at several times the cost.
[[gnu::noinline]] Extremes extremes_of(std::span<const double> eigenvalues) {
  Extremes found;
  for (const double eigenvalue : eigenvalues) {
    if (eigenvalue > 0) [[likely]] {
      found.least_positive = std::min(found.least_positive, eigenvalue);
      found.greatest = std::max(found.greatest, eigenvalue);
    } else {
      found.least = std::min(found.least, eigenvalue);
      ++(eigenvalue == 0 ? found.zeros : found.negatives);
    }
  }
  return found;
}

SpectrumSummary summarise_doubles(std::span<const double> eigenvalues) {
  const FloatingPointGuard guard;
  const Extremes found = extremes_of(eigenvalues);
  SpectrumSummary summary{eigenvalues.size(),
                          eigenvalues.size() - found.zeros,
                          found.negatives,
                          Rational::from_double(found.least),
                          Rational::from_double(std::min(found.least_positive, found.greatest)),
                          Rational::from_double(found.greatest)};
  summary.height_bits =
      std::numeric_limits<double>::digits +
      std::max({summary.least.height_bits(), summary.least_positive.height_bits(), summary.greatest.height_bits()});
  return summary;
}

SpectrumSummary summarise_rationals(const Array& eigenvalues) {
  Rational least;
  Rational least_positive;
  Rational greatest;
  SpectrumSummary summary{eigenvalues.size()};
  for (std::size_t entry = 0; entry < eigenvalues.size(); ++entry) {
    const Rational eigenvalue = eigenvalues[entry];
    summary.height_bits = std::max(summary.height_bits, eigenvalue.height_bits());
    if (eigenvalue.is_zero()) continue;
    summary.rank += 1;
    if (eigenvalue.sign() < 0) {
      summary.negative_count += 1;
      if (eigenvalue < least) least = eigenvalue;
    } else {
      if (least_positive.is_zero() || eigenvalue < least_positive) least_positive = eigenvalue;
      if (eigenvalue > greatest) greatest = eigenvalue;
    }
  }
  summary.least = least;
  summary.least_positive = least_positive;
  summary.greatest = greatest;
  return summary;
}

}  // namespace

Ball rational_power(const Ball& base, const Rational& exponent) {
  return base.map([&](arb_ptr power, arb_srcptr x, int bits) { arb_pow_fmpq(power, x, exponent.get(), bits); });
}

Ball power_law_entry(std::size_t entry, const Rational& exponent, int bits) {
  Ball base = Ball::zero(bits);
  arb_set_ui(base.get(), entry + 1);
  return rational_power(base, -exponent);
}

SpectrumData::SpectrumData(Array eigenvalues, Array multiplicities)
    : eigenvalues_(std::move(eigenvalues)),
      multiplicities_(std::move(multiplicities)),
      summary_(eigenvalues_.is_binary64() ? summarise_doubles(eigenvalues_.doubles())
                                          : summarise_rationals(eigenvalues_)) {
  for (std::size_t entry = 0; entry < multiplicities_.size(); ++entry) {
    const Rational further_copies = multiplicities_[entry] - 1;
    const int entry_sign = sign(entry);
    summary_.dimension += further_copies;
    if (entry_sign != 0) summary_.rank += further_copies;
    if (entry_sign < 0) summary_.negative_count += further_copies;
  }
  summary_.height_bits += summary_.dimension.height_bits();
}

SpectrumData::SpectrumData(PowerLaw law) : law_(std::move(law)), summary_{law_->size, law_->end - law_->begin} {
  if (law_->begin < law_->end) {
    summary_.greatest = eigenvalue(law_->begin);
    if (!has_endless_rank()) summary_.least_positive = eigenvalue(law_->end - 1);
    if (law_->exponent.sign() < 0) std::swap(summary_.greatest, summary_.least_positive);
  }
  summary_.height_bits =
      (ceil(abs(law_->exponent)).to_long() + 1) * summary_.dimension.height_bits() + law_->exponent.height_bits();
}

SpectrumData::SpectrumData(ComputedEigenvalues computed)
    : computed_(std::move(computed)), summary_{computed_->size, computed_->rank} {
  if (computed_->rank > 0) {
    summary_.greatest = eigenvalue(0);
    summary_.least_positive = eigenvalue(computed_->rank - 1);
  }
  summary_.height_bits = computed_->height_bits + summary_.dimension.height_bits();
}

Spectrum SpectrumData::to_spectrum(std::shared_ptr<const SpectrumData> data, std::vector<std::string> notes) {
  Spectrum spectrum(std::move(data));
  spectrum.notes_ = std::move(notes);
  return spectrum;
}

std::size_t SpectrumData::size() const {
  if (computed_) return computed_->size;
  if (!has_endless_entries()) return law_ ? law_->size : eigenvalues_.size();
  throw InputError("this needs a finite `p`: a power law without end serves only the errors of ridge regression");
}

int SpectrumData::sign(std::size_t entry) const {
  if (computed_) return entry < computed_->rank ? 1 : 0;
  if (law_) return law_->begin <= entry && entry < law_->end ? 1 : 0;
  return eigenvalues_[entry].sign();
}

Real SpectrumData::eigenvalue(std::size_t entry) const {
  if (!law_ && !computed_) return eigenvalues_[entry];
  if (sign(entry) == 0) return 0;
  if (computed_) return Real::computed(std::bind_front(computed_->enclose, entry));
  if (entry == 0) return 1;
  if (is_rational()) return pow(Rational(entry + 1), -law_->exponent.to_long());
  return Real::computed([entry, power = law_->exponent](int bits) { return power_law_entry(entry, power, bits); });
}

Ball SpectrumData::enclose(std::size_t entry, int bits) const {
  if (!law_ && !computed_) return eigenvalues_.enclose(entry, bits);
  if (sign(entry) == 0) return Ball::zero(bits);
  return computed_ ? computed_->enclose(entry, bits) : power_law_entry(entry, law_->exponent, bits);
}

bool SpectrumData::are_equal(std::size_t first, std::size_t second) const {
  if (law_ || computed_) return first == second;
  if (eigenvalues_.is_binary64()) return eigenvalues_.doubles()[first] == eigenvalues_.doubles()[second];
  return eigenvalues_[first] == eigenvalues_[second];
}

// Rounding to double keeps order, so exact comparison is needed only where the doubles tie.
std::vector<std::size_t> SpectrumData::sorted_list() const {
  struct Key {
    double rounded;
    std::size_t entry;
  };
  const std::span<const double> doubles = eigenvalues_.doubles();
  std::vector<Key> keys;
  for (std::size_t entry = 0; entry < size(); ++entry) {
    const double rounded = doubles.empty() ? eigenvalues_[entry].to_double() : doubles[entry];
    if (rounded != 0 || sign(entry) != 0) keys.push_back({rounded, entry});
  }
  std::sort(keys.begin(), keys.end(), [&](const Key& a, const Key& b) {
    if (a.rounded != b.rounded) return a.rounded < b.rounded;
    return are_equal(a.entry, b.entry) ? a.entry > b.entry : eigenvalues_[a.entry] < eigenvalues_[b.entry];
  });
  std::vector<std::size_t> entries(keys.size());
  std::transform(keys.begin(), keys.end(), entries.begin(), [](const Key& key) { return key.entry; });
  return entries;
}

const std::vector<std::size_t>& SpectrumData::order() const {
  return order_.get(0, [&] {
    const FloatingPointGuard guard;
    if (computed_) {
      std::vector<std::size_t> entries(computed_->rank);
      std::iota(entries.rbegin(), entries.rend(), 0);
      return entries;
    }
    if (!law_) return sorted_list();
    if (has_rank_above(Spectrum::max_power_law_size)) {
      throw InputError(fmt::format("this needs the eigenvalues one by one, so `p` must be from 1 to {}, not {}",
                                   Spectrum::max_power_law_size, size()));
    }
    std::vector<std::size_t> entries(law_->end - law_->begin);
    std::iota(entries.begin(), entries.end(), law_->begin);
    if (law_->exponent.sign() > 0) std::reverse(entries.begin(), entries.end());
    return entries;
  });
}

const std::vector<EigenvalueGroup>& SpectrumData::groups() const {
  return groups_.get(0, [&] {
    const FloatingPointGuard guard;
    std::vector<EigenvalueGroup> groups;
    for (const std::size_t entry : order()) {
      if (groups.empty() || !are_equal(groups.back().entry, entry)) groups.push_back({entry, 0});
      groups.back().multiplicity += multiplicity(entry);
    }
    return groups;
  });
}

std::string describe_negatives(const Spectrum& spectrum) {
  const std::string least = to_significant(*spectrum.data().summary().least.exact(), 3);
  if (spectrum.negative_count() == 1) return "1 eigenvalue is negative, at " + least;
  return spectrum.negative_count().to_string() + " eigenvalues are negative, down to " + least;
}

}  // namespace rmtcert::detail
