// A run of the sorted eigenvalues, each written as lambda = centre + radius tau with |tau| <= 1, and its moments
//
//     M_j = sum of w lambda^a tau^j.
//
// With u = 1 / (centre + kappa) and q = -radius u, the run's share of a sum is a power series in q:
//
//     sum of w lambda^a / (lambda + kappa)^k = u^k sum over j of binomial(j + k - 1, j) M_j q^j,
//     sum of w lambda^a log(lambda + kappa)  = M_0 log(centre + kappa) - sum over j >= 1 of M_j q^j / j.
//
// Clusters form a binary tree. Every part of it is computed when first needed, from the inputs alone.
#pragma once

#include <array>
#include <memory>

#include "numeric/memo.hpp"
#include "population/ball_vector.hpp"
#include "population/spectral_sums.hpp"

namespace rmtcert::detail {

/// The nonzero eigenvalues in ascending order, with their weights, at one precision.
struct WeightedEigenvalues {
  Spectrum spectrum;
  SpectralSums::Weight weight;
  const std::vector<std::size_t>& order;
  int bits;

  [[nodiscard]] Ball eigenvalue(std::size_t position) const { return spectrum.enclose(order[position], bits); }
  /// The weight of all the copies of an entry together.
  [[nodiscard]] Ball entry_weight(std::size_t entry) const;
};

struct WeightedEigenvalue {
  Ball eigenvalue;
  Ball weight;
};

/// Moments, or the coefficients of a series.
struct Series {
  BallVector coefficients;
  Ball mass;  ///< at least the sum of |w lambda^a|, and so at least every |M_j|
};

class Cluster {
 public:
  static constexpr int max_lambda_power = 4;
  /// A series is used where |q| <= 2^-decay_bits.
  static constexpr int decay_bits = 2;

  /// Positions `begin` to `end - 1`, of which there must be some. `source` must outlive the cluster.
  Cluster(const WeightedEigenvalues& source, std::size_t begin, std::size_t end);

  [[nodiscard]] std::size_t size() const { return end_ - begin_; }
  /// So few that to sum them one by one costs no more than a series.
  [[nodiscard]] bool is_small() const { return size() <= static_cast<std::size_t>(source_.bits / 6); }
  /// Both are exact, and the radius is positive.
  [[nodiscard]] const Ball& centre() const { return centre_; }
  [[nodiscard]] const Ball& radius() const { return radius_; }

  [[nodiscard]] const std::array<std::unique_ptr<Cluster>, 2>& halves() const;
  [[nodiscard]] const std::vector<WeightedEigenvalue>& members() const;
  /// The coefficients of q^j in the series of a term; there are `series_length` of them.
  [[nodiscard]] const Series& series(const Term& term) const;
  [[nodiscard]] long series_length() const { return source_.bits / decay_bits + 8; }

 private:
  [[nodiscard]] const Series& moments(int lambda_power) const;
  [[nodiscard]] Series moments_of_block(std::size_t begin, std::size_t end, int lambda_power, long count) const;
  [[nodiscard]] Series moments_of_members(int lambda_power, long count) const;
  [[nodiscard]] Series times_eigenvalue(const Series& lower) const;
  [[nodiscard]] Series moments_of_halves(int lambda_power) const;

  const WeightedEigenvalues& source_;
  std::size_t begin_;
  std::size_t end_;
  Ball centre_;
  Ball radius_;
  Memo<std::array<std::unique_ptr<Cluster>, 2>> halves_;
  Memo<std::vector<WeightedEigenvalue>> members_;
  Memo<Series> moments_;
  Memo<Series, std::pair<int, int>> series_;
};

}  // namespace rmtcert::detail
