// The atom, the hard edge and the bulks of the quartic's law.
#include <algorithm>

#include "laws/quartic/model.hpp"
#include "numeric/floating_point_guard.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail {
namespace {

/// An edge is found with these bits to spare. The support's first attempt has them too, so that it serves a double.
constexpr int edge_guard_bits = 64;

/// A function of the bounds on the rank, unless it depends on an unproved delta = 0.
template <class Function>
auto of_dimensions(const QuarticData& data, Function function) {
  const auto linear = std::optional(function(rank_bounds(data.chi(), data.psi(), true)));
  const auto nonlinear = std::optional(function(rank_bounds(data.chi(), data.psi(), false)));
  if (linear == nonlinear) return linear;
  const Truth is_linear = data.is_linear();
  return is_linear == Truth::unknown ? std::nullopt : is_linear == Truth::yes ? linear : nonlinear;
}

}  // namespace

QuarticModel::QuarticModel(const Shape& shape, const ActivationConstants& constants)
    : shape_(shape),
      constants_(constants),
      data_(std::make_shared<QuarticData>(shape, constants)),
      edges_(std::make_shared<EdgeFinder>(data_)) {}

std::optional<Rational> QuarticModel::atom() const {
  return of_dimensions(*data_, [](const std::vector<Rational>& sizes) { return 1 - sizes[0]; });
}

std::optional<bool> QuarticModel::has_hard_edge() const {
  return of_dimensions(*data_, [](const std::vector<Rational>& sizes) { return sizes[0] == sizes[1]; });
}

std::optional<QuarticModel::ProvedSupport> QuarticModel::prove_support(int bits) const {
  const std::optional<Rational> mass_at_zero = atom();
  const std::optional<bool> is_hard = has_hard_edge();
  const auto& edges = edges_->enclose(bits);
  if (!mass_at_zero || !is_hard || !edges) return std::nullopt;
  if (edges->size() % 2 != (*is_hard ? 1 : 0)) throw std::logic_error("the edges of the quartic do not pair up");

  ProvedSupport proved{{atom_at_zero(*mass_at_zero), {}}, {}, bits};
  Rational below = *mass_at_zero;
  for (std::size_t k = 0; k < edges->size(); ++k) {
    const Edge& edge = (*edges)[k];
    const Real in_units = edge.exact_z ? Real(*edge.exact_z) : Real::computed([finder = edges_, k, bits](int asked) {
      const auto& finer = finder->enclose(std::max(asked + edge_guard_bits, bits));
      return finer ? (*finer)[k].point.z : Ball::indeterminate();
    });
    proved.edges.push_back(in_units * data_->eta());
    if ((edges->size() - k) % 2 == 0) continue;

    const std::optional<Rational> cdf = cdf_at_real_root(*data_, edge.point.m, edge.point.b);
    if (!cdf) return std::nullopt;
    proved.support.bulks.push_back({k == 0 ? Real(0) : proved.edges[k - 1], proved.edges[k], *cdf - below});
    below = *cdf;
  }
  return proved;
}

const Support& QuarticModel::support(int max_bits) const {
  const FloatingPointGuard guard;
  known_support_ = &support_.get(0, [&] {
    for (int bits = std::min(Accuracy::binary64().first_bits() + edge_guard_bits, max_bits);;
         bits = std::min(2 * bits, max_bits)) {
      if (auto proved = prove_support(bits)) return *std::move(proved);
      if (bits >= 1024 && data_->is_linear() == Truth::unknown) {
        throw UndecidedError("the support depends on whether zeta = eta, which is not proved");
      }
      if (bits == max_bits) {
        throw UndecidedError("the edges could not be told apart at " + std::to_string(bits) +
                             " bits, the cap on precision");
      }
    }
  });
  return known_support_.load()->support;
}

std::optional<Ball> QuarticModel::m_on_edge(const Real& x, int bits) const {
  if (x.exact() != nullptr && data_->eta().exact() != nullptr) {
    const auto point = edges_->multiple_root_at(*x.exact() / *data_->eta().exact());
    return point ? std::optional(Ball(point->m, bits)) : std::nullopt;
  }
  const ProvedSupport* const proved = known_support_;
  for (std::size_t k = 0; proved != nullptr && k < proved->edges.size(); ++k) {
    if (!x.is_same(proved->edges[k])) continue;
    if (const auto& edges = edges_->enclose(std::max(bits, proved->bits))) return (*edges)[k].point.m.at_bits(bits);
  }
  return std::nullopt;
}

}  // namespace rmtcert::detail
