#include "laws/matrix/structure.hpp"

#include <algorithm>
#include <map>

namespace rmtcert::detail::matrix {
namespace {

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

int sign_by_norm(Algebra& algebra, const Sum& a) {
  Fixed shift;
  Fixed room;  // the square of the shift, less that of the norm
  for (const Product& term : a.terms) {
    if (term.is_fixed()) {
      shift = algebra.sum(shift, algebra.fixed(term));
      continue;
    }
    const Factor& factor = term.factors[0];
    if (term.factors.size() > 1 || factor.kind != Factor::Kind::random || term.scale.im != 0) return 0;
    const Source& source = algebra.sources[factor.source];
    if (!source.is_symmetric) return 0;
    const Fixed variance = algebra.product(algebra.product(term.scale, term.scale), {source.variance});
    room = algebra.sum(room, algebra.product(algebra.number(-4 * source.rows), variance));
  }
  if (!is_nowhere_negative(algebra, algebra.sum(room, algebra.product(shift, shift)), a.rows)) return 0;
  if (is_nowhere_negative(algebra, shift, a.rows)) return 1;
  return is_nowhere_negative(algebra, algebra.product(algebra.number(-1), shift), a.rows) ? -1 : 0;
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
