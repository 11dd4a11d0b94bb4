#include "laws/matrix/algebra.hpp"

#include <algorithm>
#include <map>

namespace rmtcert::detail::matrix {
namespace {

/// Far more than any pencil can hold. It stops a chain of names that each double the last.
constexpr std::size_t max_key_length = 20'000;

std::string fixed_key(const Fixed& value) { return std::to_string(value.re) + "," + std::to_string(value.im); }

bool is_lone_group(const Product& term) {
  return term.factors.size() == 1 && term.factors[0].kind == Factor::Kind::group;
}

}  // namespace

std::string Factor::key() const {
  if (kind == Kind::random) return "r" + std::to_string(source) + (is_adjoint ? "'" : "");
  if (kind == Kind::diagonal) return "d" + fixed_key(value);
  return (kind == Kind::inverse ? "inv(" : "(") + inner->key + ")";
}

std::string key_of(const Factors& factors) {
  std::string key;
  for (const Factor& factor : factors) key += "*" + factor.key();
  return key;
}

Sum Algebra::of(const Rational& rows, const Rational& columns, std::vector<Product> terms) {
  const bool is_alone = terms.size() == 1;
  std::map<std::string, Product> merged;
  std::vector<Product> fixed_terms;
  while (!terms.empty()) {
    Product term = std::move(terms.back());
    terms.pop_back();
    if (is_lone_group(term) && (!is_alone || term.scale == number(1))) {
      for (const Product& inner : term.factors[0].inner->terms) {
        terms.push_back({product(term.scale, inner.scale), inner.factors});
      }
    } else if (const auto [like, is_new] = merged.try_emplace(key_of(term.factors), term); !is_new) {
      like->second.scale = sum(like->second.scale, term.scale);
    }
  }
  Sum result{rows, columns};
  for (auto& [key, term] : merged) {
    if (term.scale != Fixed()) (term.is_fixed() ? fixed_terms : result.terms).push_back(std::move(term));
  }
  if (fixed_terms.size() > 1) {
    Fixed total;
    for (const Product& term : fixed_terms) total = sum(total, fixed(term));
    fixed_terms = of(total, rows).terms;
  }
  result.terms.insert(result.terms.end(), fixed_terms.begin(), fixed_terms.end());
  for (const Product& term : result.terms) result.key += "+" + fixed_key(term.scale) + key_of(term.factors);
  if (result.key.size() > max_key_length) throw InputError("the expression is too large");
  return result;
}

Sum Algebra::of(const Fixed& value, const Rational& size) {
  if (is_number(value)) return of(size, size, {Product{value}});
  return of(Factors{{.kind = Factor::Kind::diagonal, .rows = size, .columns = size, .value = value}});
}

Sum Algebra::of_source(int source) {
  return of(Factors{{.rows = sources[source].rows, .columns = sources[source].columns, .source = source}});
}

Sum Algebra::add(const Sum& a, const Sum& b) {
  const Sum& sized = a.is_number() ? b : a;
  if ((a.is_number() || b.is_number()) && sized.rows != sized.columns) {
    throw InputError("a number cannot be added to a matrix of size " + sized.size_text() + ", which is not square");
  }
  if (!a.is_number() && !b.is_number() && (a.rows != b.rows || a.columns != b.columns)) {
    throw InputError("the sizes do not fit: a " + a.size_text() + " matrix is added to a " + b.size_text() + " one");
  }
  std::vector<Product> terms = a.terms;
  terms.insert(terms.end(), b.terms.begin(), b.terms.end());
  return of(sized.rows, sized.columns, std::move(terms));
}

Product Algebra::as_product(const Sum& a) {
  if (a.terms.size() <= 1) return a.terms.empty() ? Product() : a.terms[0];
  const auto inner = std::make_shared<const Sum>(a);
  return {number(1), {{.kind = Factor::Kind::group, .rows = a.rows, .columns = a.columns, .inner = inner}}};
}

Sum Algebra::multiply(const Sum& a, const Sum& b) {
  if (!a.is_number() && !b.is_number() && a.columns != b.rows) {
    throw InputError("the sizes do not fit: a " + a.size_text() + " matrix multiplies a " + b.size_text() + " one");
  }
  Product result = as_product(a);
  const Product right = as_product(b);
  result.scale = product(result.scale, right.scale);
  for (const Factor& factor : right.factors) {
    Factor* const last = result.factors.empty() ? nullptr : &result.factors.back();
    if (last != nullptr && last->kind == Factor::Kind::diagonal && factor.kind == Factor::Kind::diagonal) {
      last->value = product(last->value, factor.value);
    } else {
      result.factors.push_back(factor);
    }
  }
  return of(a.is_number() ? b.rows : a.rows, b.is_number() ? a.columns : b.columns, {std::move(result)});
}

Product Algebra::adjoint(const Product& a) {
  Product result{conjugate(a.scale), Factors(a.factors.rbegin(), a.factors.rend())};
  for (Factor& factor : result.factors) {
    std::swap(factor.rows, factor.columns);
    factor.is_adjoint =
        factor.kind == Factor::Kind::random && !sources[factor.source].is_symmetric && !factor.is_adjoint;
    factor.value = conjugate(factor.value);
    if (factor.inner) factor.inner = std::make_shared<const Sum>(adjoint(*factor.inner));
  }
  return result;
}

Sum Algebra::adjoint(const Sum& a) {
  std::vector<Product> terms;
  for (const Product& term : a.terms) terms.push_back(adjoint(term));
  return of(a.columns, a.rows, std::move(terms));
}

Sum Algebra::inverse(const Sum& a, const expression::Place& place) {
  if (a.rows != a.columns) throw InputError("a matrix of size " + a.size_text() + " is not square, and has no inverse");
  if (!a.is_fixed()) {
    const auto inner = std::make_shared<const Sum>(a);
    return of(
        Factors{{.kind = Factor::Kind::inverse, .rows = a.rows, .columns = a.rows, .inner = inner, .place = place}});
  }
  const Fixed value = fixed(a);
  if (!is_nowhere_zero(value, a.is_number() ? 1 : a.rows)) {
    throw InputError(a.is_number() ? "it divides by zero, or by a number that cannot be told from zero"
                                   : "the matrix is singular: an entry of its diagonal cannot be told from zero");
  }
  return of(reciprocal(value), a.rows);
}

bool Algebra::is_palindrome(const Factors& factors) {
  return key_of(adjoint(Product{{}, factors}).factors) == key_of(factors);
}

}  // namespace rmtcert::detail::matrix
