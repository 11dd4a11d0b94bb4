#include "sampling/expression_sample.hpp"

#include <algorithm>

#include "laws/matrix/model.hpp"
#include "laws/matrix/structure.hpp"
#include "numeric/parallel.hpp"
#include "sampling/random.hpp"

namespace rmtcert::sampling {
namespace {

/// A complex matrix A + iB is held as the real matrix [A -B; B A], which has each of its eigenvalues twice.
class ExpressionDraw {
  using Factor = detail::matrix::Factor;
  using Fixed = detail::matrix::Fixed;
  using Sum = detail::matrix::Sum;

 public:
  ExpressionDraw(const detail::matrix::Algebra& algebra, Rational growth, std::uint64_t seed)
      : algebra_(algebra), growth_(std::move(growth)), seed_(seed) {}

  [[nodiscard]] Eigen::Index drawn(const Rational& size) const {
    const Rational rounded = floor(size * growth_ + Rational(1, 2));
    if (rounded < 1 || rounded > max_entries) {
      throw InputError("a matrix of " + (size * growth_).to_string() +
                       " rows or columns cannot be drawn; give another `size`");
    }
    return rounded.to_long();
  }

  /// `copies` is 2 for a complex matrix, and otherwise 1.
  Matrix value(const Sum& a, int copies) {
    require_drawable(copies * drawn(a.rows), copies * drawn(a.columns), "a matrix of the expression");
    Matrix total = Matrix::Zero(copies * drawn(a.rows), copies * drawn(a.columns));
    for (const auto& [scale, factors] : a.terms) {
      std::optional<Matrix> product;
      for (auto factor = factors.rbegin(); factor != factors.rend(); ++factor) {
        require_drawable(copies * drawn(factor->rows), total.cols(), "a product in the expression");
        if (factor->kind == Factor::Kind::diagonal) {
          product = times_fixed(factor->value, factor->rows, product, copies);
        } else {
          product = product ? multiply(value(*factor, copies), *product) : value(*factor, copies);
        }
      }
      total += times_fixed(scale, a.rows, product, copies);
    }
    return total;
  }

 private:
  Matrix value(const Factor& factor, int copies) {
    if (factor.kind == Factor::Kind::group) return value(*factor.inner, copies);
    if (factor.kind == Factor::Kind::inverse) return inverted(value(*factor.inner, copies));
    const Matrix& real = source(factor.source);
    Matrix all = Matrix::Zero(copies * real.rows(), copies * real.cols());
    all.topLeftCorner(real.rows(), real.cols()) = all.bottomRightCorner(real.rows(), real.cols()) = real;
    if (factor.is_adjoint) all.transposeInPlace();
    return all;
  }

  /// By the singular values, which can be interrupted and show a matrix that rounding of the sizes made singular.
  static Matrix inverted(Matrix a) {
    auto [left, values, right, has_converged] = singular_decomposition(std::move(a));
    if (values.back() <= std::numeric_limits<double>::epsilon() * values.front()) {
      throw InputError("a matrix that is inverted is singular at the sizes drawn");
    }
    for (double& each : values) each = 1 / each;
    scale_columns(left, values);
    return multiply(left, right).transpose();
  }

  [[nodiscard]] double number(detail::matrix::NodeId node) const {
    return algebra_.real(node).enclose(Ball::default_bits).approximate();
  }

  /// A number or a diagonal times `right`, which is the identity if it is absent.
  [[nodiscard]] Matrix times_fixed(const Fixed& formula, const Rational& size, const std::optional<Matrix>& right,
                                   int copies) const {
    const Eigen::Index rows = drawn(size);
    const Matrix given = right ? *right : Matrix::Identity(copies * rows, copies * rows);
    Matrix result(given.rows(), given.cols());
    Rational passed;
    Eigen::Index first = 0;
    // Every formula of one size is cut into the same classes, so that diagonals stay aligned.
    const std::set<int> diagonals = algebra_.is_number(formula) ? std::set<int>() : algebra_.diagonals_of_size(size);
    for (const detail::matrix::Class& where : algebra_.classes(size, diagonals)) {
      const std::complex<double> factor =
          detail::matrix::to_rough(algebra_.enclose({&formula, 1}, where, Ball::default_bits)[0]);
      const Eigen::Index count = floor((passed += where.size) * growth_ + Rational(1, 2)).to_long() - first;
      for (int part = 0; part < copies; ++part) {
        auto rows_out = result.middleRows(part * rows + first, count);
        rows_out = factor.real() * given.middleRows(part * rows + first, count);
        if (copies == 2)
          rows_out += (2 * part - 1) * factor.imag() * given.middleRows((1 - part) * rows + first, count);
      }
      first += count;
    }
    return result;
  }

  const Matrix& source(int index) {
    if (const auto known = sources_.find(index); known != sources_.end()) return known->second;
    const detail::matrix::Source& source = algebra_.sources[index];
    require_drawable(drawn(source.rows), drawn(source.columns), source.name);
    if (source.feature) return sources_[index] = non_linear_part(*source.feature);
    const double deviation = std::sqrt(number(source.variance) / growth_.to_double());
    Matrix x = Random(seed_, index).normal_matrix(drawn(source.rows), drawn(source.columns), deviation);
    return sources_[index] = source.is_symmetric ? Matrix((x + x.transpose()) / std::sqrt(2.0)) : std::move(x);
  }

  /// What is left of the true, centred activation beside its linear part, which the expression adds back.
  Matrix non_linear_part(const detail::matrix::Feature& feature) {
    Matrix y = value(*feature.argument, 1);
    const double mean = feature.mean.enclose(Ball::default_bits).approximate();
    const double slope = number(feature.slope);
    const double stretch = std::sqrt(growth_.to_double());
    detail::parallel_for(y.rows(), [&](std::size_t i) {
      for (double& entry : y.row(static_cast<Eigen::Index>(i))) {
        entry = (feature.activation(entry * stretch) - mean) / stretch - slope * entry;
      }
    });
    return y;
  }

  const detail::matrix::Algebra& algebra_;
  Rational growth_;
  std::uint64_t seed_;
  std::map<int, Matrix> sources_;
};

}  // namespace

std::vector<double> sample_expression(const MatrixLaw& law, const Rational& growth, std::uint64_t seed) {
  const auto& [algebra, value, share, points] = law.expression().rotated();
  ExpressionDraw draw(algebra, growth, seed);
  const int copies = has_real_entries(value) ? 1 : 2;
  const Matrix matrix = draw.value(value, copies);
  const std::vector<double> all = eigenvalues((matrix + matrix.transpose()) / 2);

  // An eigenvalue on an atom is put back there, from where rounding left it.
  const double noise =
      rounding_level(all.size(), std::numeric_limits<double>::epsilon(), std::max(-all.front(), all.back()));
  std::vector<double> spectrum;
  for (std::size_t k = 0; k < all.size(); k += copies) spectrum.push_back(all[k]);
  for (const detail::Atom& atom : points->known_atoms()) {
    const double position = atom.position.to_double();
    std::replace_if(
        spectrum.begin(), spectrum.end(), [&](double x) { return std::abs(x - position) <= noise; }, position);
  }
  // A rotation changes only the number of zeros.
  std::ranges::sort(spectrum, std::greater(), [](double x) { return std::abs(x); });
  spectrum.resize(draw.drawn(value.rows / share));
  std::ranges::sort(spectrum);
  return spectrum;
}

}  // namespace rmtcert::sampling
