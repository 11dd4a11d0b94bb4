#include "laws/matrix/atoms.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "numeric/supervision.hpp"

namespace rmtcert::detail::matrix {
namespace {

/// A sum of subspaces. Each is a diagonal matrix times the range of what its key names, which has at most this
/// dimension.
using Range = std::map<Fixed, std::map<std::string, Rational>>;

/// A matrix as `base`, which is deterministic, plus a matrix whose range lies in `range`.
struct Split {
  Fixed base;
  Range range;
};

Rational dimension_of(const std::map<std::string, Rational>& subspaces) {
  Rational total;
  for (const auto& subspace : subspaces) total += subspace.second;
  return total;
}

class Splitter {
 public:
  explicit Splitter(Algebra& algebra) : algebra_(algebra), one_(algebra.number(1)) {}

  Split of(const Sum& a) {
    Split total;
    for (const Product& term : a.terms) {
      const Split part = of(term.factors);
      total.base = algebra_.sum(total.base, algebra_.product(term.scale, part.base));
      include(total.range, part.range, one_);
    }
    return total;
  }

  [[nodiscard]] bool vanishes(const Fixed& value, const Class& where) const {
    return algebra_.exact(value.re, where) == Rational() && algebra_.exact(value.im, where) == Rational();
  }

 private:
  /// Adds `factor` times `part`.
  void include(Range& range, const Range& part, const Fixed& factor) {
    if (factor == Fixed()) return;
    for (const auto& [prefix, subspaces] : part) {
      range[algebra_.is_number(factor) ? prefix : algebra_.product(factor, prefix)].insert(subspaces.begin(),
                                                                                           subspaces.end());
    }
  }

  [[nodiscard]] Rational rank_of(const Fixed& value, const Rational& size) const {
    Rational rank;
    for (const Class& where : algebra_.classes(size, algebra_.diagonals_in(value))) {
      if (!vanishes(value, where)) rank += where.size;
    }
    return rank;
  }

  [[nodiscard]] Rational rank_of(const Split& a, const Rational& rows) const {
    Rational rank = rank_of(a.base, rows);
    for (const auto& [prefix, subspaces] : a.range) rank += std::min(rank_of(prefix, rows), dimension_of(subspaces));
    return std::min(rank, rows);
  }

  Split of(const Factor& factor) {
    if (factor.kind == Factor::Kind::diagonal) return {factor.value};
    if (factor.kind == Factor::Kind::group) return of(*factor.inner);
    if (factor.kind == Factor::Kind::inverse) {  // inv(B + L) = inv(B) - inv(B) L inv(B + L)
      const Split inner = of(*factor.inner);
      if (algebra_.is_nowhere_zero(inner.base, factor.rows)) {
        Split result{algebra_.reciprocal(inner.base)};
        include(result.range, inner.range, result.base);
        return result;
      }
    }
    return {{}, {{one_, {{factor.key(), std::min(factor.rows, factor.columns)}}}}};
  }

  /// (B + L)(C + M) = B C + L (C + M) + B M, from the right.
  Split of(const Factors& factors) {
    Split rest{one_};
    for (auto factor = factors.end(); factor != factors.begin();) {
      Split product = of(*--factor);
      include(product.range, rest.range, product.base);
      product.base = algebra_.product(product.base, rest.base);
      if (product.base == Fixed()) {  // its rank is at most that of the factors to the right
        const Rational through = rank_of(rest, factor->columns);
        if (through < rank_of(product, factor->rows))
          product.range = {{one_, {{key_of({factor, factors.end()}), through}}}};
      }
      rest = std::move(product);
    }
    return rest;
  }

  Algebra& algebra_;
  Fixed one_;
};

/// An expression with each random matrix replaced by a multiple of the rectangular identity. Every matrix in it is then
/// diagonal, and it is evaluated position by position.
class Substitution {
 public:
  Substitution(const Algebra& algebra, bool is_zero)
      : algebra_(algebra), is_zero_(is_zero), numbers_(algebra.classes(1, {})[0]) {}

  /// Empty unless every inverse exists.
  std::optional<std::vector<Ball>> eigenvalues(const Sum& a) {
    std::vector<Ball> values;
    for (next_ = 0; next_ && is_regular_;) {
      check_interrupt();
      position_ = *std::exchange(next_, std::nullopt);
      const Ball value = of(a).real();
      const bool is_new = values.empty() || arb_equal(value.get(), values.back().get()) == 0;
      if (position_ < a.rows && is_new) values.push_back(value);
    }
    return is_regular_ ? std::optional(std::move(values)) : std::nullopt;
  }

 private:
  static constexpr int bits = 128;

  /// The class of this size at the position, or null beyond the size. The next position is not past its end.
  const Class* class_in(const Rational& size) {
    if (size <= position_) return nullptr;
    std::map<Rational, Class>& by_end = classes_[size];
    if (by_end.empty()) {
      Rational end;
      for (const Class& each : algebra_.classes(size, algebra_.diagonals_of_size(size)))
        by_end[end += each.size] = each;
    }
    const auto& [end, found] = *by_end.upper_bound(position_);
    next_ = std::min(next_.value_or(end), end);
    return &found;
  }

  /// Uneven and different, so that nothing cancels by chance. It must vanish if the variance does.
  [[nodiscard]] ComplexBall multiple_for(int source) const {
    const Fixed variance{algebra_.sources[source].variance};
    const Rational uneven = algebra_.sources[source].columns * Rational(1009 + 101 * source, 997);
    return algebra_.enclose({&variance, 1}, numbers_, bits)[0] * Ball(uneven, bits);
  }

  ComplexBall of(const Sum& a) {
    ComplexBall total;
    for (const Product& term : a.terms) {
      ComplexBall product = algebra_.enclose({&term.scale, 1}, numbers_, bits)[0];
      for (const Factor& factor : term.factors) product = product * of(factor);
      total += product;
    }
    return class_in(a.rows) != nullptr ? total : ComplexBall();
  }

  ComplexBall of(const Factor& factor) {
    const ComplexBall inner = factor.inner ? of(*factor.inner) : ComplexBall();  // its inverses must exist everywhere
    const Class* const where = class_in(factor.rows);
    if (class_in(factor.columns) == nullptr || where == nullptr) return {};
    if (factor.kind == Factor::Kind::group) return inner;
    if (factor.kind == Factor::Kind::diagonal) return algebra_.enclose({&factor.value, 1}, *where, bits)[0];
    if (factor.kind == Factor::Kind::random) return is_zero_ ? ComplexBall() : multiple_for(factor.source);
    is_regular_ = is_regular_ && inner.is_nonzero();
    return 1 / inner;
  }

  const Algebra& algebra_;
  bool is_zero_;
  Class numbers_;
  std::map<Rational, std::map<Rational, Class>> classes_;
  Rational position_;
  std::optional<Rational> next_;
  bool is_regular_ = true;
};

}  // namespace

std::vector<Atom> atoms_by_rank(Algebra& algebra, const Sum& a) {
  Splitter splitter(algebra);
  const auto [base, range] = splitter.of(a);
  std::set<int> diagonals = algebra.diagonals_in(base);
  for (const auto& part : range) diagonals.merge(algebra.diagonals_in(part.first));

  struct Eigenspace {
    Rational size;
    std::map<Fixed, Rational> reached;  ///< how much of it each prefix of the range does not vanish on
  };
  std::map<Rational, Eigenspace> eigenspaces;
  for (const Class& where : algebra.classes(a.rows, diagonals)) {
    const std::optional<Rational> value = algebra.exact(base.re, where);
    if (!value || algebra.exact(base.im, where) != Rational()) continue;
    Eigenspace& space = eigenspaces[*value];
    space.size += where.size;
    for (const auto& part : range) {
      if (!splitter.vanishes(part.first, where)) space.reached[part.first] += where.size;
    }
  }
  std::vector<Atom> atoms;
  for (auto& [value, space] : eigenspaces) {
    for (const auto& [prefix, size] : space.reached) space.size -= std::min(size, dimension_of(range.at(prefix)));
    if (space.size > 0) atoms.push_back({value, space.size / a.rows});
  }
  return atoms;
}

std::optional<std::vector<Ball>> atom_sites(const Algebra& algebra, const Sum& a) {
  const std::optional<std::vector<Ball>> at_zero = Substitution(algebra, true).eigenvalues(a);
  return at_zero ? at_zero : Substitution(algebra, false).eigenvalues(a);
}

}  // namespace rmtcert::detail::matrix
