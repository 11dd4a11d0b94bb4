#include "laws/matrix/structure.hpp"

#include <algorithm>
#include <map>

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

  /// So far, each base has been the value with the random matrices at zero.
  [[nodiscard]] bool is_regular_at_zero() const { return is_regular_at_zero_; }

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
      is_regular_at_zero_ = false;
    }
    return {{}, {{one_, {{factor.key(), std::min(factor.rows, factor.columns)}}}}};
  }

  /// (B + L)(C + M) = B C + L (C + M) + B M, from the right.
  Split of(const Factors& factors) {
    Split rest{one_};
    for (auto factor = factors.end(); factor != factors.begin();) {
      Split first = of(*--factor);
      if (first.base == Fixed()) {
        const Rational through = rank_of(rest, factor->columns);
        if (through < rank_of(first, factor->rows))
          first.range = {{one_, {{key_of({factor, factors.end()}), through}}}};
      }
      include(first.range, rest.range, first.base);
      rest = {algebra_.product(first.base, rest.base), std::move(first.range)};
    }
    return rest;
  }

  Algebra& algebra_;
  Fixed one_;
  bool is_regular_at_zero_ = true;
};

bool is_nowhere_negative(const Algebra& algebra, const Fixed& value, const Rational& size) {
  const std::vector<Class> classes = algebra.classes(size, algebra.diagonals_in(value));
  return value.im == 0 && std::all_of(classes.begin(), classes.end(), [&](const Class& where) {
           return algebra.sign(value.re, where).value_or(-1) >= 0;
         });
}

/// Linear algebra modulo 2. A term's parity is the set of the sources in which it is odd.
class Parities {
 public:
  using Parity = std::set<int>;

  /// That of the first term. A change of signs must act alike on all the terms of a sum, which is noted.
  Parity of(const Sum& a) {
    std::optional<Parity> first;
    for (const Product& term : a.terms) {
      Parity parity;
      for (const Factor& factor : term.factors) {
        if (factor.kind != Factor::Kind::diagonal)
          toggle(parity, factor.inner ? of(*factor.inner) : Parity{factor.source});
      }
      if (!first) first = parity;
      toggle(parity, *first);
      if (parity = reduced(parity); !parity.empty()) kept_[*parity.begin()] = parity;
    }
    return first.value_or(Parity());
  }

  /// Empty only if every change of signs that acts alike on the terms of each sum keeps the sign of this too.
  [[nodiscard]] Parity reduced(Parity parity) const {
    while (!parity.empty() && kept_.contains(*parity.begin())) toggle(parity, kept_.at(*parity.begin()));
    return parity;
  }

 private:
  static void toggle(Parity& parity, const Parity& other) {
    for (const int source : other) {
      if (parity.erase(source) == 0) parity.insert(source);
    }
  }

  std::map<int, Parity> kept_;  ///< an echelon basis of the products whose sign must not change, by least source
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

std::optional<std::vector<Ball>> atom_sites(Algebra& algebra, const Sum& a) {
  constexpr int site_bits = 128;
  Splitter splitter(algebra);
  const Fixed base = splitter.of(a).base;
  if (!splitter.is_regular_at_zero()) return std::nullopt;
  std::vector<Ball> sites;
  for (const Class& where : algebra.classes(a.rows, algebra.diagonals_in(base))) {
    sites.push_back(algebra.enclose({&base, 1}, where, site_bits)[0].real());
  }
  return sites;
}

bool is_plainly_nonnegative(Algebra& algebra, const Sum& a) {
  return std::all_of(a.terms.begin(), a.terms.end(), [&](const Product& term) {
    if (term.is_fixed()) return is_nowhere_negative(algebra, algebra.fixed(term), a.rows);
    if (!is_nowhere_negative(algebra, term.scale, a.rows) || !algebra.is_palindrome(term.factors)) return false;
    if (term.factors.size() % 2 == 0) return true;
    const Factor& middle = term.factors[term.factors.size() / 2];
    if (middle.kind == Factor::Kind::diagonal) return is_nowhere_negative(algebra, middle.value, middle.rows);
    return middle.inner && is_plainly_nonnegative(algebra, *middle.inner);
  });
}

bool is_odd(const Sum& a) {
  Parities parities;
  const Parities::Parity parity = parities.of(a);
  return !parities.reduced(parity).empty();
}

std::optional<long> degree_of(const Sum& a) {
  long largest = 0;
  for (const Product& term : a.terms) {
    long degree = 0;
    for (const Factor& factor : term.factors) {
      const std::optional<long> own = factor.inner                          ? degree_of(*factor.inner)
                                      : factor.kind == Factor::Kind::random ? 1
                                                                            : 0;
      if (!own || factor.kind == Factor::Kind::inverse) return std::nullopt;
      degree += *own;
    }
    largest = std::max(largest, degree);
  }
  return largest;
}

bool has_real_entries(const Sum& a) {
  return std::all_of(a.terms.begin(), a.terms.end(), [](const Product& term) {
    return term.scale.im == 0 && std::all_of(term.factors.begin(), term.factors.end(), [](const Factor& factor) {
             return factor.value.im == 0 && (!factor.inner || has_real_entries(*factor.inner));
           });
  });
}

}  // namespace rmtcert::detail::matrix
