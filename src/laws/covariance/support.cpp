#include "laws/covariance/support.hpp"

#include <fmt/core.h>

#include "numeric/decimal.hpp"
#include "numeric/floating_point_guard.hpp"
#include "numeric/parallel.hpp"
#include "numeric/supervision.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail::covariance {
namespace {

/// One word settles most gaps. Each edge is refined later, and only if it is asked for.
constexpr int first_bits = 64;

/// The numerator of df2 - n, if it is not too long.
std::optional<Polynomial> edge_polynomial(const SampleEquation& sample, long budget_bits) {
  const std::optional<Fraction> df2 = exact_fraction(sample.spectrum(), df2_term, budget_bits);
  return df2 ? std::optional(df2->numerator - df2->denominator * sample.n()) : std::nullopt;
}

/// Every rational root of df2 = n, where the polynomial is short enough to factor. A rational edge has such a root.
std::vector<Rational> rational_edge_roots(const SampleEquation& sample) {
  const long budget_bits = std::max(1L << 19, 256 * sample.spectrum().data().summary().height_bits);
  std::vector<Rational> roots;
  if (const std::optional<Polynomial> polynomial = edge_polynomial(sample, budget_bits)) {
    for (const auto& [factor, multiplicity] : polynomial->factors()) {
      if (factor.degree() == 1) roots.push_back(-factor.coefficient(0) / factor.coefficient(1));
    }
  }
  return roots;
}

class SupportSearch {
 public:
  SupportSearch(std::shared_ptr<const SampleEquation> sample, int max_bits)
      : sample_(std::move(sample)), max_bits_(max_bits), rational_roots_(rational_edge_roots(*sample_)) {}

  /// The edge on this flank, or none if df2 does not fall below n before the next pole.
  [[nodiscard]] std::optional<Edge> find_edge(const Flank& flank, bool may_be_cusp) const {
    for (int bits = first_bits;; bits = std::min(2 * bits, max_bits_)) {
      const EdgeProof proof = certify_edge(*sample_, flank, bits);
      if (proof.exists == Truth::yes) return Edge{position(flank, proof), flank, proof};
      if (proof.exists == Truth::no || (may_be_cusp && bits > first_bits && is_cusp(flank.group))) return std::nullopt;
      if (bits >= max_bits_) {
        throw UndecidedError(
            fmt::format("{} bits do not settle the support beside the population's eigenvalue {}", max_bits_,
                        to_significant(sample_->eigenvalue(flank.group, first_bits).midpoint().lower(), 6)));
      }
    }
  }

  /// The two ends of the gap after this group, or nothing.
  [[nodiscard]] std::vector<Edge> find_gap(std::size_t group) const {
    if (is_plainly_without_gap(*sample_, group, first_bits)) return {};
    std::optional<Edge> opening = find_edge({group, -1}, true);
    if (!opening) return {};
    return {std::move(*opening), find_edge({group + 1, 1}, false).value()};
  }

 private:
  [[nodiscard]] Real position(const Flank& flank, const EdgeProof& proof) const {
    for (const Rational& kappa : rational_roots_) {
      if (!proof.kappa.contains(kappa)) continue;
      if (const auto values = exact_ridge_values(sample_->spectrum(), sample_->n(), kappa)) return -values->gamma;
    }
    return Real::computed(
        [sample = sample_, flank, proof](int bits) { return refine_edge(*sample, flank, proof, bits).x; });
  }

  /// df2 is strictly convex between poles, so it touches n there at most once, at a simple root of the gcd.
  [[nodiscard]] bool is_cusp(std::size_t group) const {
    const Polynomial& repeated = repeated_roots_.get(0, [&] {
      const std::optional<Polynomial> polynomial = edge_polynomial(*sample_, 16 * exact_budget_bits);
      return polynomial ? gcd(*polynomial, polynomial->derivative()) : Polynomial(1);
    });
    if (repeated.degree() < 1) return false;
    const auto sign_at_pole = [&](std::size_t index) {
      return repeated(-*sample_->spectrum().eigenvalue(sample_->groups()[index].entry).exact()).sign();
    };
    return sign_at_pole(group) * sign_at_pole(group + 1) < 0;
  }

  std::shared_ptr<const SampleEquation> sample_;
  int max_bits_;
  std::vector<Rational> rational_roots_;
  Memo<Polynomial> repeated_roots_;
};

/// The ends of all the gaps between bulks, ascending.
std::vector<Edge> find_gaps(const SupportSearch& search, std::size_t count) {
  constexpr std::size_t batch_size = 256;
  std::vector<Edge> edges;
  for (std::size_t first = 0; first < count; first += batch_size) {
    std::vector<std::vector<Edge>> gaps(std::min(batch_size, count - first));
    parallel_for(gaps.size(), [&](std::size_t index) { gaps[index] = search.find_gap(first + index); });
    for (std::vector<Edge>& gap : gaps) std::move(gap.begin(), gap.end(), std::back_inserter(edges));
    if (count > batch_size) report_progress("finding the gaps", first + gaps.size(), count);
  }
  return edges;
}

}  // namespace

SupportProof certify_support(const std::shared_ptr<const SampleEquation>& sample, int max_bits) {
  const FloatingPointGuard guard;
  SupportProof proof{{atom_at_zero(sample->atom()), {}}, {}};
  if (sample->groups().empty()) return proof;
  const SupportSearch search(sample, max_bits);
  const std::size_t last = sample->groups().size() - 1;
  Real left = 0;
  if (sample->rank() != sample->n()) {
    proof.edges.push_back(search.find_edge({0, 1}, false).value());
    left = proof.edges.back().x;
  }
  std::vector<Edge> later = find_gaps(search, last);
  later.push_back(search.find_edge({last, -1}, false).value());

  Rational cdf = sample->atom();
  for (Edge& edge : later) {
    if (edge.flank.direction > 0) {
      left = edge.x;
    } else {
      const Rational mass = 1 - sample->count_from(edge.flank.group + 1) / sample->p() - cdf;
      proof.support.bulks.push_back({left, edge.x, mass});
      cdf += mass;
    }
    proof.edges.push_back(std::move(edge));
  }
  return proof;
}

PlacedBulk certify_bulk(const std::shared_ptr<const SampleEquation>& sample, const Rational& probability,
                        int max_bits) {
  const FloatingPointGuard guard;
  const SupportSearch search(sample, max_bits);
  const std::size_t last = sample->groups().size() - 1;
  // The distribution function in the gap after a group, if there is one.
  const auto after = [&](std::size_t group) { return 1 - sample->count_from(group + 1) / sample->p(); };
  std::size_t own = 0;
  for (std::size_t end = last; own < end;) {
    const std::size_t middle = own + (end - own) / 2;
    if (after(middle) < probability) {
      own = middle + 1;
    } else {
      end = middle;
    }
  }

  std::size_t first = own;
  std::vector<Edge> before;
  for (; first > 0 && (before = search.find_gap(first - 1)).empty(); --first) check_interrupt();
  std::vector<Edge> beyond;
  for (; own < last && (beyond = search.find_gap(own)).empty(); ++own) check_interrupt();

  const auto outer = [&](const Flank& flank) { return search.find_edge(flank, false).value().x; };
  const Rational below = first > 0 ? after(first - 1) : sample->atom();
  const Real left = first > 0 ? before.back().x : sample->rank() == sample->n() ? Real(0) : outer({0, 1});
  return {{left, own < last ? beyond.front().x : outer({last, -1}), after(own) - below}, below};
}

}  // namespace rmtcert::detail::covariance
