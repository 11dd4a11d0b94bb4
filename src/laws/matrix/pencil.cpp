#include "laws/matrix/pencil.hpp"

#include <algorithm>

namespace rmtcert::detail::matrix {
namespace {

class PencilBuilder {
 public:
  PencilBuilder(Algebra& algebra, const Rational& size) : algebra_(algebra) { new_node(size); }

  /// Adds (a + a') / 2 to the Schur complement at (i, i).
  void add_hermitian(int i, const Sum& a) {
    std::vector<Product> terms = a.terms;
    while (!terms.empty()) {
      const Product term = std::move(terms.back());
      terms.pop_back();
      const Product adjoint = algebra_.adjoint(term);
      const auto partner = std::find_if(terms.begin(), terms.end(), [&](const Product& other) {
        return other.scale == adjoint.scale && key_of(other.factors) == key_of(adjoint.factors);
      });
      if (partner != terms.end()) {
        terms.erase(partner);
        add(i, i, term);
      } else if (!add_palindrome(i, term)) {
        add(i, i, {algebra_.product(term.scale, algebra_.number(Rational(1, 2))), term.factors});
      }
    }
  }

  /// Joins node k to a new node of its size by -1, and returns that.
  int partner_of(int k) {
    const int l = new_node(pencil_.sizes[k]);
    add(k, l, Product{algebra_.number(-1)});
    return l;
  }

  Pencil finish() {
    const auto is_zero = [](const auto& entry) { return entry.second == Fixed(); };
    std::erase_if(pencil_.mean, is_zero);
    for (auto& entries : pencil_.random) std::erase_if(entries.second, is_zero);
    return std::move(pencil_);
  }

 private:
  int new_node(Rational size) {
    if (pencil_.sizes.size() == max_nodes) {
      throw InputError("the expression is too large: its pencil has more than " + std::to_string(max_nodes) + " nodes");
    }
    pencil_.sizes.push_back(std::move(size));
    return static_cast<int>(pencil_.sizes.size()) - 1;
  }

  std::pair<int, int> new_unit_pair(const Rational& size) {
    const int k = new_node(size);
    pencil_.unit_pairs += size;
    return {k, partner_of(k)};
  }

  void write(Pencil::Entries& entries, int i, int j, const Fixed& value) {
    Fixed& entry = entries[{i, j}];
    entry = algebra_.sum(entry, value);
  }

  /// Adds e to the Schur complement at (i, j), and e' at (j, i).
  void add(int i, int j, const Product& e) {
    const Factors& factors = e.factors;
    if (e.is_fixed()) {
      const Fixed value = algebra_.fixed(e);
      write(pencil_.mean, i, j, value);
      write(pencil_.mean, j, i, algebra_.conjugate(value));
      return;
    }
    const Fixed one = algebra_.number(1);
    const auto inverse = std::find_if(factors.begin(), factors.end(),
                                      [](const Factor& factor) { return factor.kind == Factor::Kind::inverse; });
    const Factor& first = factors[0];
    if (inverse != factors.end()) {  // left inv(S) right
      const int k = new_node(inverse->rows);
      const int l = new_node(inverse->rows);
      pencil_.pivots.push_back({*inverse->inner, true, inverse->place});
      add(i, k, Product{e.scale, Factors(factors.begin(), inverse)});
      add(l, j, Product{one, Factors(inverse + 1, factors.end())});
      add_terms(l, k, algebra_.number(-1), *inverse->inner);
    } else if (factors.size() > 1) {  // first times the rest
      const auto [k, l] = new_unit_pair(first.columns);
      add(i, k, Product{e.scale, {first}});
      add(l, j, Product{one, Factors(factors.begin() + 1, factors.end())});
    } else if (first.kind == Factor::Kind::group) {
      add_terms(i, j, e.scale, *first.inner);
    } else {
      Pencil::Entries& entries = pencil_.random[first.source];
      if (!first.is_adjoint) write(entries, i, j, e.scale);
      if (first.is_adjoint || algebra_.sources[first.source].is_symmetric) {
        write(entries, j, i, algebra_.conjugate(e.scale));
      }
    }
  }

  void add_terms(int i, int j, const Fixed& scale, const Sum& e) {
    for (const Product& term : e.terms) add(i, j, Product{algebra_.product(scale, term.scale), term.factors});
  }

  /// c F S F' with S self-adjoint needs half the nodes of the general rule. False if the term is not of that form.
  bool add_palindrome(int i, const Product& term) {
    const Factors& factors = term.factors;
    if (term.is_fixed() || term.scale.im != 0 || !algebra_.is_palindrome(factors)) return false;
    const Factors outer(factors.begin(), factors.begin() + std::ssize(factors) / 2);
    const Factor& middle = factors[outer.size()];
    const bool has_middle = factors.size() % 2 == 1;
    const Sum centre = has_middle ? algebra_.of(Factors{middle}) : algebra_.of(algebra_.number(1), middle.rows);
    const std::optional<Rational> c = algebra_.rational(term.scale);

    if (c && (!has_middle || middle.kind == Factor::Kind::inverse)) {  // F inv(S) F'
      const Sum s = algebra_.scaled(algebra_.number(1 / *c), has_middle ? *middle.inner : centre);
      const int k = new_node(middle.rows);
      pencil_.pivots.push_back({s, false, middle.place});
      add(i, k, Product{algebra_.number(1), outer});
      add_hermitian(k, algebra_.scaled(algebra_.number(-1), s));
    } else if (!outer.empty()) {
      const auto [k, l] = new_unit_pair(middle.rows);
      add(i, k, Product{algebra_.number(1), outer});
      add_hermitian(l, algebra_.scaled(term.scale, centre));
    } else if (middle.kind == Factor::Kind::group) {
      Sum distributed = *middle.inner;
      for (Product& inner : distributed.terms) inner.scale = algebra_.product(term.scale, inner.scale);
      add_hermitian(i, distributed);
    } else {
      return false;
    }
    return true;
  }

  Algebra& algebra_;
  Pencil pencil_;
};

}  // namespace

Pencil linearise(Algebra& algebra, const Sum& a) {
  PencilBuilder builder(algebra, a.rows);
  builder.add_hermitian(0, a);
  return builder.finish();
}

Pencil linearise_trace(Algebra& algebra, const Sum& a) {
  PencilBuilder builder(algebra, a.rows);
  builder.add_hermitian(builder.partner_of(0), a);
  return builder.finish();
}

}  // namespace rmtcert::detail::matrix
