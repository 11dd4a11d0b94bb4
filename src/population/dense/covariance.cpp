#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "population/dense/source.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "rmtcert/population/dense.hpp"

namespace rmtcert {

DenseCovariance::DenseCovariance(RealMatrix matrix) : source_(detail::make_matrix_source(matrix)) {}

DenseCovariance DenseCovariance::of_features(Array features, Centring centring) {
  return DenseCovariance(detail::make_feature_source(features, centring));
}

DenseCovariance DenseCovariance::clipped() const {
  DenseCovariance result = *this;
  result.is_clipped_ = true;
  return result;
}

DenseCovariance DenseCovariance::truncated(std::size_t rank) const {
  if (rank > size()) throw InputError(fmt::format("`rank` must be at most the dimension, {}, but is {}", size(), rank));
  DenseCovariance result = *this;
  result.kept_rank_ = std::min(rank, kept_rank_.value_or(rank));
  return result;
}

std::size_t DenseCovariance::size() const { return source_->size(); }

std::vector<std::string> DenseCovariance::notes() const {
  std::vector<std::string> notes = source_->notes();
  if (kept_rank_) {
    notes.push_back(
        fmt::format("`rank` kept the {} largest of {} eigenvalues, and set the rest to zero; E[x y] was "
                    "projected on the range of what is left.",
                    *kept_rank_, size()));
  }
  if (is_clipped_) notes.emplace_back("`clip` set every negative eigenvalue to zero.");
  return notes;
}

std::vector<double> DenseCovariance::approximate() const {
  const detail::ScaledMatrix rounded = source_->rounded();
  const std::vector<std::size_t>& live = source_->live();
  const auto exponent = static_cast<int>(std::clamp(rounded.exponent, -100'000L, 100'000L));
  std::vector<double> entries(size() * size());
  for (std::size_t i = 0; i < live.size(); ++i) {
    for (std::size_t j = 0; j < live.size(); ++j) {
      entries[live[i] * size() + live[j]] = std::ldexp(rounded.entries[i * live.size() + j], exponent);
    }
  }
  return entries;
}

const Array* DenseCovariance::features() const { return source_->features(); }

Centring DenseCovariance::centring() const { return source_->centring(); }

}  // namespace rmtcert
