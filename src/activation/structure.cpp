#include "activation/structure.hpp"

#include <algorithm>

#include "numeric/polynomial.hpp"
#include "numeric/supervision.hpp"

namespace rmtcert::detail::activation {
namespace {

constexpr std::size_t max_pieces = 128;
constexpr long max_factored_degree = 40;

/// Thrown when a kink lies inside the piece.
struct Cut {
  Rational point;
};

Sign to_sign(int sign) { return sign > 0 ? Sign::positive : sign < 0 ? Sign::negative : Sign::zero; }

/// No root on x > 0, by the discriminant or by Descartes' rule. The polynomial is irreducible, and not linear.
bool has_no_positive_root(const Polynomial& p) {
  if (p.degree() == 2 && p.coefficient(1) * p.coefficient(1) < 4 * p.coefficient(0) * p.coefficient(2)) return true;
  for (long power = 1; power <= p.degree(); ++power) {
    if (p.coefficient(power).sign() == -p.coefficient(0).sign()) return false;
  }
  return true;
}

/// Puts f(x), or f(-x), in normal form on one piece.
class Normaliser {
 public:
  Normaliser(const Expression& expression, Algebra& algebra, const Piece& piece, int direction, int bits)
      : expression_(expression), algebra_(algebra), piece_(piece), direction_(direction), bits_(bits) {}

  Form form(NodeId root) { return {normal(root), std::nullopt, branches_}; }

 private:
  const Sum& normal(NodeId id) {
    if (const auto found = sums_.find(id); found != sums_.end()) return found->second;
    return sums_.emplace(id, compute(expression_[id])).first->second;
  }

  Sum compute(const Node& node) {
    if (node.op == Op::constant) return Sum::of(node.number);
    if (node.op == Op::pi) return algebra_.apply(Op::pi, {});
    if (node.op == Op::variable) return Rational(direction_) * Sum::variable();
    const Sum& first = normal(node.first);
    if (node.is_kink()) return kink(node, first);
    if (node.op == Op::add) return first + normal(node.second);
    if (node.op == Op::multiply) return algebra_.multiply(first, normal(node.second));
    return node.op == Op::power ? algebra_.power(first, node.number) : algebra_.apply(node.op, first);
  }

  Sum kink(const Node& node, const Sum& condition) {
    const std::optional<int> known = sign_of(condition);
    if (known) branches_[node.first] = to_sign(*known);
    const Sum sign = known ? Sum::of(*known) : algebra_.apply(Op::sign, condition);
    if (node.op == Op::sign) return sign;
    const Sum& above = normal(node.second);
    const Sum& below = normal(node.third);
    if (known) return *known > 0 ? above : below;
    return Rational(1, 2) * (above + below + algebra_.multiply(sign, above - below));
  }

  /// Decides a constant, or a constant multiple of a rational polynomial whose positive roots are rational.
  std::optional<int> sign_of(const Sum& condition) const {
    if (condition.terms.empty()) return 0;
    const std::optional<long> degree = algebra_.polynomial_degree(condition);
    if (!degree || *degree > max_factored_degree) return std::nullopt;
    if (*degree == 0) return sign_of(algebra_.enclose_coefficient(condition, 0, bits_));
    const Monomial& leading = condition.terms.begin()->first;
    Polynomial polynomial;
    for (const auto& [monomial, coefficient] : condition.terms) {
      if (monomial.atoms != leading.atoms || *degree * coefficient.height_bits() > Expression::max_constant_bits) {
        return std::nullopt;
      }
      fmpq_poly_set_coeff_fmpq(polynomial.get(), monomial.degree, coefficient.get());
    }
    const std::optional<int> factor = sign_of(algebra_.enclose_constant(leading, bits_).real());
    const std::optional<int> rest = sign_of(polynomial);
    return factor && rest ? std::optional(*factor * *rest) : std::nullopt;
  }

  static std::optional<int> sign_of(const Ball& constant) {
    return constant.is_nonzero() ? std::optional(constant.is_positive() ? 1 : -1) : std::nullopt;
  }

  std::optional<int> sign_of(const Polynomial& polynomial) const {
    for (const auto& [factor, multiplicity] : polynomial.factors()) {
      if (factor.degree() > 1) {
        if (!has_no_positive_root(factor)) return std::nullopt;
        continue;
      }
      const Rational root = -factor.coefficient(0) / factor.coefficient(1);
      if (root > piece_.lower && (!piece_.upper || root < *piece_.upper)) throw Cut{root};
    }
    return polynomial(piece_.upper ? (piece_.lower + *piece_.upper) / 2 : piece_.lower + 1).sign();
  }

  const Expression& expression_;
  Algebra& algebra_;
  const Piece& piece_;
  int direction_;
  int bits_;
  std::map<NodeId, Sum> sums_;
  Branches branches_;
};

std::vector<Piece> cut_into_pieces(const Expression& expression, NodeId root, Algebra& algebra, int bits) {
  std::vector<Piece> pieces(1);
  for (std::size_t i = 0; i < pieces.size();) {
    check_interrupt();
    try {
      pieces[i].sides[0] = Normaliser(expression, algebra, pieces[i], 1, bits).form(root);
      pieces[i].sides[1] = Normaliser(expression, algebra, pieces[i], -1, bits).form(root);
      ++i;
    } catch (const Cut& cut) {
      if (pieces.size() == max_pieces) throw TooLarge();
      pieces.insert(pieces.begin() + static_cast<long>(i) + 1, Piece{cut.point, pieces[i].upper});
      pieces[i].upper = cut.point;
    }
  }
  return pieces;
}

void add_squares(std::vector<Piece>& pieces, Algebra& algebra) {
  try {
    for (Piece& piece : pieces) {
      for (Form& side : piece.sides) side.square = algebra.multiply(side.value, side.value);
    }
  } catch (const TooLarge&) {  // the forms without a square are integrated numerically
  }
}

/// The integral over x > 0 of x^shift g(x) against the centred Gaussian, if it is proved rational. `g` gives the
/// function on each piece. That of x^k is (k-1)!! v^(k/2) / 2 for even k, and for odd k it is (k-1)!! v^((k-1)/2)
/// times sqrt(v / 2 pi), so the terms with that factor or with atoms must cancel among themselves.
template <class Part>
std::optional<Rational> rational_integral(const Structure& structure, const Rational& variance, long shift, Part g) {
  const std::optional<Sum> sum = g(structure.pieces.front());
  const auto is_same = [&](const Piece& piece) { return g(piece) == sum; };
  if (!sum || !std::all_of(structure.pieces.begin(), structure.pieces.end(), is_same)) return std::nullopt;
  const std::optional<long> degree = structure.algebra.polynomial_degree(*sum);
  if (!degree || *degree * variance.height_bits() > 20 * Expression::max_constant_bits) return std::nullopt;

  std::vector<Rational> moments = {Rational(1, 2), 1};
  for (long k = 2; k <= *degree + shift; ++k) moments.push_back(moments[k - 2] * variance * (k - 1));
  Sum total;
  for (const auto& [monomial, coefficient] : sum->terms) {
    const long k = monomial.degree + shift;
    total.add({.degree = k % 2, .atoms = monomial.atoms}, coefficient * moments[k]);
  }
  const Rational rational_part = total.terms.contains({}) ? total.terms.at({}) : Rational();
  return total == Sum::of(rational_part) ? std::optional(rational_part) : std::nullopt;
}

Sum even_part(const Piece& piece) { return piece.sides[0].value + piece.sides[1].value; }
Sum odd_part(const Piece& piece) { return piece.sides[0].value - piece.sides[1].value; }

}  // namespace

Structure::Structure(const Expression& expression, NodeId root, int bits) {
  try {
    pieces = cut_into_pieces(expression, root, algebra, bits);
    add_squares(pieces, algebra);
  } catch (const TooLarge&) {
    pieces = {Piece{0, std::nullopt, {Form{algebra.unknown()}, Form{algebra.unknown()}}}};
  }

  const Sum even = even_part(pieces.front());
  const Sum odd = odd_part(pieces.front());
  has_constant_even_part = algebra.polynomial_degree(even) == 0;
  has_linear_odd_part = algebra.polynomial_degree(odd) &&
                        std::ranges::all_of(odd.terms, [](const auto& term) { return term.first.degree == 1; });
  is_piecewise_linear = is_elementary = true;
  for (const Piece& piece : pieces) {
    has_constant_even_part = has_constant_even_part && even_part(piece) == even;
    has_linear_odd_part = has_linear_odd_part && odd_part(piece) == odd;
    for (const Form& form : piece.sides) {
      is_piecewise_linear = is_piecewise_linear && algebra.polynomial_degree(form.value).value_or(2) <= 1;
      is_elementary = is_elementary && form.square && algebra.is_elementary(form.value);
    }
  }
  is_odd = has_constant_even_part && even.terms.empty();
  is_even = has_linear_odd_part && odd.terms.empty();
  is_affine = has_constant_even_part && has_linear_odd_part;
}

RationalMoments Structure::moments_by_parity() const {
  const auto zero_if = [](bool is_zero) { return is_zero ? std::optional(Rational()) : std::nullopt; };
  return {zero_if(is_odd), zero_if(is_even)};
}

RationalMoments Structure::rational_moments(const Rational& variance) const {
  const auto squares = [](const Piece& piece) -> std::optional<Sum> {
    if (!piece.sides[0].square || !piece.sides[1].square) return std::nullopt;
    return *piece.sides[0].square + *piece.sides[1].square;
  };
  return {rational_integral(*this, variance, 0, even_part), rational_integral(*this, variance, 1, odd_part),
          rational_integral(*this, variance, 0, squares)};
}

}  // namespace rmtcert::detail::activation
