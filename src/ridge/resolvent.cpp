#include "ridge/resolvent.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <mutex>
#include <set>

#include "ridge/filter.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail {
namespace {

/// The live rows of (Omega + kappa)^-1, for a kappa with a positive clearance.
BallMatrix enclose_inverse(const DenseEquation& equation, const Ball& kappa, int bits) {
  const Frame& frame = equation.frame();
  const std::size_t size = frame.decomposition->eigenvalues.size();
  std::vector<Ball> inverses(size, 1 / kappa);
  for (std::size_t k = 0; k < frame.kept.size(); ++k)
    inverses[frame.kept[k]] = 1 / (frame.eigenvalues[k].midpoint() + kappa);
  const BallMatrix columns = frame.decomposition->basis->matrix().transposed();
  BallMatrix scaled(size, size);
  Ball largest;
  for (std::size_t k = 0; k < size; ++k) {
    largest = max(largest, abs(inverses[k]));
    for (std::size_t i = 0; i < size; ++i) arb_mul(scaled(i, k), columns(i, k), inverses[k].get(), bits);
  }
  BallMatrix inverse = inner_products(scaled, columns, bits);

  // V is within alpha + rotation of Q', and (A + F)^-1 within |F| / (a - |F|)^2 of A^-1.
  const Ball shift = frame.decomposition->skew + frame.rotation;
  const Ball clearance = equation.clearance(kappa);
  const Ball error = largest * shift * (2 + shift) + frame.distance / clearance / clearance;
  arb_mat_add_error_mag(inverse.get(), arb_radref(Ball().widened(error).get()));
  return inverse;
}

/// The attempts at the latest few points, which all the entries of each share.
class RecentAttempts {
 public:
  using Attempts = Memo<ResolventEntries>;

  std::shared_ptr<const Attempts> at(const Real& n, const Real& gamma) {
    const std::lock_guard lock(mutex_);
    for (const Kept& kept : recent_) {
      if (kept.n.is_same(n) && kept.gamma.is_same(gamma)) return kept.attempts;
    }
    if (recent_.size() == capacity) recent_.pop_front();
    return recent_.emplace_back(Kept{n, gamma, std::make_shared<Attempts>()}).attempts;
  }

 private:
  struct Kept {
    Real n;
    Real gamma;
    std::shared_ptr<const Attempts> attempts;
  };
  static constexpr std::size_t capacity = 4;

  std::mutex mutex_;
  std::deque<Kept> recent_;
};

std::size_t index_of(const Real& coordinate, const char* name, std::size_t size) {
  const Rational* index = coordinate.exact();
  if (index == nullptr || !index->is_integer() || *index < 1 || *index > size) {
    throw InputError(fmt::format("`{}` must be an integer from 1 to {}", name, size));
  }
  return index->to_long() - 1;
}

Problem entry_problem(const RidgeModelPointer& model, RecentAttempts& recent, const Point& point,
                      RidgeCoordinate coordinate) {
  const Real& n = point[0];
  const Real gamma = gamma_of(point, coordinate);
  if (gamma.is_zero()) throw InputError("the resolvent needs a positive `gamma` or `lambda`");
  const std::size_t row = index_of(point[2], "row", model->size());
  const std::size_t column = point.size() > 3 ? index_of(point[3], "column", model->size()) : row;

  Problem problem{.input_bits = model->input_bits() + n.height_bits() + gamma.height_bits()};
  problem.enclose = [=, attempts = recent.at(n, gamma)](int bits) {
    const ResolventEntries& entries = attempts->get(bits, [&] { return model->resolvent(n, gamma, bits); });
    return limited({entries(row, column)}, *model->curve(n, gamma, bits));
  };
  if (n.exact() == nullptr || gamma.exact() == nullptr) return problem;
  problem.equals = [=](std::size_t, const Rational& candidate, int bits) {
    const auto entry = [&](const ExactCurve&) {
      return RationalFunction::variable() * model->exact_inverse(row, column) / *gamma.exact();
    };
    return equals_at_root(*model, *n.exact(), *gamma.exact(), entry, candidate, bits);
  };
  return problem;
}

/// Those of the points that have a ridge, at the first entry of the diagonal and at the last.
template <class Spot>
std::function<std::vector<Spot>()> on_diagonal(std::function<std::vector<Spot>()> of_ridges,
                                               const RidgeModelPointer& model) {
  return [=] {
    std::vector<Spot> spots;
    for (const std::size_t row : std::set<std::size_t>{1, model->size()}) {
      for (Spot spot : of_ridges()) {
        spot.point.resize(model->layout() == Layout::matrix ? 4 : 3, static_cast<double>(row));
        if (spot.point[1] != 0) spots.push_back(std::move(spot));
      }
    }
    return spots;
  };
}

}  // namespace

ResolventEntries enclose_resolvent(const DenseSource& source, const DenseEquation& equation, const Real& n,
                                   const Real& gamma, int bits) {
  const Enclosure kappa = equation.certify(n, gamma, bits).kappa;
  if (!kappa.ball.is_nonzero() || !equation.clearance(kappa.ball).is_positive()) {
    return [reason = kappa.reason](std::size_t, std::size_t) { return Enclosure::unknown(reason); };
  }
  const auto inverse = std::make_shared<const BallMatrix>(enclose_inverse(equation, kappa.ball, bits));
  const Ball factor = kappa.ball / gamma.enclose(bits);
  Ball scale;
  for (std::size_t i = 0; i < inverse->rows(); ++i) scale = max(scale, abs(factor * inverse->ball(i, i, bits)));

  return [=, &live = source.live()](std::size_t row, std::size_t column) {
    const auto [first, second] = std::minmax(row, column);
    const auto i = std::lower_bound(live.begin(), live.end(), first);
    const auto j = std::lower_bound(i, live.end(), second);
    if (j == live.end() || *i != first || *j != second) return Enclosure::of(row == column ? 1 / gamma : Real(0), bits);
    return Enclosure{.ball = factor * inverse->ball(i - live.begin(), j - live.begin(), bits), .scale = scale};
  };
}

Quantity resolvent_quantity(const RidgeModelPointer& model, RidgeCoordinate coordinate) {
  QuantityDefinition definition{.name = "resolvent",
                                .coordinates = {"n", coordinate.name(), "row"},
                                .fields = {"resolvent"},
                                .notes = model->notes()};
  const bool is_matrix = model->layout() == Layout::matrix;
  if (is_matrix) definition.coordinates.emplace_back("column");
  definition.notes.insert(
      definition.notes.begin(),
      fmt::format(
          "resolvent is (kappa / gamma) (Omega + kappa)^-1, the deterministic equivalent of (X^T X / n + "
          "gamma)^-1, where lambda = n gamma. {}",
          is_matrix ? "Digits count against the largest entry." : "It has a row for each eigenvalue as given."));
  if (!is_matrix) definition.filter = filter_of(model->filter(), &RidgeFilter::resolvent, coordinate);
  add_hard_ridge_points(
      definition, [=] { return model->approximate_spectrum(); }, coordinate);
  definition.hard_points = on_diagonal(definition.hard_points, model);
  definition.probes = on_diagonal(definition.probes, model);
  definition.is_continuous = false;  // row and column are integers
  definition.at = [=, recent = std::make_shared<RecentAttempts>()](const Point& point) {
    return entry_problem(model, *recent, point, coordinate);
  };
  return Quantity(std::move(definition));
}

}  // namespace rmtcert::detail
