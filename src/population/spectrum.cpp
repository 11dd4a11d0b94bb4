#include "rmtcert/population/spectrum.hpp"

#include <fmt/core.h>

#include <limits>

#include "population/spectrum_data.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert {
namespace {

using detail::PowerLaw;
using detail::SpectrumData;

Array checked_eigenvalues(Array eigenvalues) {
  if (eigenvalues.empty()) throw InputError("`eigenvalues`: the list is empty");
  if (eigenvalues.rows() != 1 && eigenvalues.columns() != 1) {
    throw InputError(
        fmt::format("`eigenvalues` must be a list, not a {} x {} matrix", eigenvalues.rows(), eigenvalues.columns()));
  }
  return eigenvalues;
}

std::shared_ptr<const SpectrumData> data_with_multiplicities(const Array& eigenvalues, Array multiplicities) {
  if (multiplicities.size() != eigenvalues.size()) {
    throw InputError(fmt::format("`multiplicities` has length {}, but `eigenvalues` has length {}",
                                 multiplicities.size(), eigenvalues.size()));
  }
  for (std::size_t entry = 0; entry < multiplicities.size(); ++entry) {
    const Rational count = multiplicities[entry];
    if (!count.is_integer() || count.sign() <= 0) {
      throw InputError(
          fmt::format("`multiplicities` must be positive integers, but entry {} is {}", entry + 1, count.to_string()));
    }
  }
  return std::make_shared<SpectrumData>(eigenvalues, std::move(multiplicities));
}

/// The list with zero in all but the entries that `keep` marks.
std::shared_ptr<const SpectrumData> masked(const SpectrumData& data, const std::vector<bool>& keep) {
  const auto mask = [&](auto entries, auto eigenvalue) {
    for (std::size_t entry = 0; entry < data.size(); ++entry) {
      if (keep[entry]) entries[entry] = eigenvalue(entry);
    }
    return std::make_shared<SpectrumData>(Array(std::move(entries)), data.multiplicities());
  };
  const Array& list = data.eigenvalues();
  if (list.is_binary64()) {
    return mask(std::vector<double>(data.size()), [&](std::size_t entry) { return list.doubles()[entry]; });
  }
  return mask(std::vector<Rational>(data.size()), [&](std::size_t entry) { return list[entry]; });
}

/// Marks the nonzero entries among the `kept` largest eigenvalues.
std::vector<bool> largest_entries(const SpectrumData& data, const Rational& kept) {
  std::vector<bool> keep(data.size());
  Rational count;
  bool has_passed_zeros = false;
  for (auto entry = data.order().rbegin(); entry != data.order().rend(); ++entry) {
    if (!has_passed_zeros && data.sign(*entry) < 0) {
      count += data.summary().dimension - data.summary().rank;
      has_passed_zeros = true;
    }
    if (count >= kept) break;
    const Rational next = count + data.multiplicity(*entry);
    if (next > kept) {
      throw InputError(fmt::format("`rank` {} would divide the copies of eigenvalue {}: use {} or {}", kept.to_string(),
                                   *entry + 1, count.to_string(), next.to_string()));
    }
    keep[*entry] = true;
    count = next;
  }
  return keep;
}

const Rational& checked_exponent(const Rational& exponent) {
  if (abs(exponent) <= Spectrum::max_power_law_exponent) return exponent;
  throw InputError(fmt::format("`power_law` must be from -{0} to {0}", Spectrum::max_power_law_exponent));
}

PowerLaw truncated_law(PowerLaw law, std::size_t rank) {
  if (law.exponent.sign() > 0) {
    law.end = law.begin + rank;
  } else {
    law.begin = law.end - rank;
  }
  return law;
}

}  // namespace

Spectrum::Spectrum(Array eigenvalues)
    : data_(std::make_shared<SpectrumData>(checked_eigenvalues(std::move(eigenvalues)), Array())) {}

Spectrum::Spectrum(Array eigenvalues, Array multiplicities)
    : data_(data_with_multiplicities(checked_eigenvalues(std::move(eigenvalues)), std::move(multiplicities))) {}

Spectrum Spectrum::power_law(const Rational& exponent, long p) {
  const long most = exponent.is_zero() ? max_power_law_size : std::numeric_limits<long>::max();
  if (p < 1 || p > most) throw InputError(fmt::format("`p` must be from 1 to {}, not {}", most, p));
  const auto size = static_cast<std::size_t>(p);
  if (checked_exponent(exponent).is_zero() || p == 1) return Spectrum(Array(std::vector<double>(size, 1.0)));
  return Spectrum(std::make_shared<const SpectrumData>(PowerLaw{exponent, size, 0, size}));
}

Spectrum Spectrum::power_law(const Rational& exponent) {
  if (checked_exponent(exponent) <= 1) {
    throw InputError("without end, `power_law` must exceed 1: at " + exponent.to_string() +
                     " the sum of the eigenvalues diverges");
  }
  return Spectrum(std::make_shared<const SpectrumData>(PowerLaw{exponent, PowerLaw::endless, 0, PowerLaw::endless}));
}

std::size_t Spectrum::size() const { return data_->size(); }
Real Spectrum::eigenvalue(std::size_t entry) const { return data_->eigenvalue(entry); }
Ball Spectrum::enclose(std::size_t entry, int bits) const { return data_->enclose(entry, bits); }
Rational Spectrum::multiplicity(std::size_t entry) const { return data_->multiplicity(entry); }
const Rational& Spectrum::dimension() const {
  static_cast<void>(size());
  return data_->summary().dimension;
}
const Rational& Spectrum::rank() const { return data_->has_endless_rank() ? dimension() : data_->summary().rank; }
const Rational& Spectrum::negative_count() const { return data_->summary().negative_count; }

Spectrum Spectrum::changed_to(std::shared_ptr<const SpectrumData> data, std::string note) const {
  Spectrum result(std::move(data));
  result.is_truncated_ = is_truncated_;
  result.notes_ = notes_;
  result.notes_.push_back(std::move(note));
  return result;
}

Spectrum Spectrum::clipped() const {
  if (negative_count().is_zero()) return changed_to(data_, "Clipping changed nothing: no eigenvalue is negative.");
  std::vector<bool> keep(size());
  for (std::size_t entry = 0; entry < size(); ++entry) keep[entry] = data_->sign(entry) > 0;
  return changed_to(masked(*data_, keep), "Clipped to zero: " + detail::describe_negatives(*this) + ", as given.");
}

Spectrum Spectrum::truncated(const Rational& kept) const {
  const detail::SpectrumSummary& given = data_->summary();
  const std::string p = data_->has_endless_entries() ? "inf" : given.dimension.to_string();
  if (!kept.is_integer() || kept.sign() < 0 || kept > given.dimension) {
    throw InputError(fmt::format("`rank` must be an integer from 0 to p = {}, not {}", p, kept.to_string()));
  }
  const auto& law = data_->power_law();
  const auto data =
      law ? std::make_shared<const SpectrumData>(truncated_law(*law, std::min(kept, given.rank).to_long()))
          : masked(*data_, largest_entries(*data_, kept));
  const std::string lost = data_->has_endless_rank() ? "the rest" : (given.rank - data->summary().rank).to_string();
  Spectrum result = changed_to(
      data, fmt::format("Kept the {} largest of {} eigenvalues, which set {} to zero.", kept.to_string(), p, lost));
  result.is_truncated_ = true;
  return result;
}

}  // namespace rmtcert
