#include "laws/matrix/words.hpp"

#include <algorithm>
#include <map>

#include "numeric/supervision.hpp"

namespace rmtcert::detail::matrix {
namespace {

/// The letters in all the products of one question: about a second's work, and more than any expression needs whose
/// symmetry is not plain from its form.
constexpr std::size_t max_letters = 4'000'000;

/// A letter that starts with `#` is a real number, or `#i`. One that starts with `$` is a real diagonal.
using Word = std::vector<std::string>;
using Words = std::map<Word, Rational>;

void add_word(Words& words, Word word, Rational coefficient) {
  const auto starts_with = [](char mark) { return [mark](const std::string& letter) { return letter[0] == mark; }; };
  std::sort(word.begin(), std::stable_partition(word.begin(), word.end(), starts_with('#')));
  for (auto run = word.begin(); (run = std::find_if(run, word.end(), starts_with('$'))) != word.end();) {
    const auto first = std::exchange(run, std::find_if_not(run, word.end(), starts_with('$')));
    std::sort(first, run);
  }
  if (const auto unit = std::find(word.begin(), word.end(), "#i"); std::count(unit, word.end(), "#i") == 2) {
    word.erase(unit, unit + 2);
    coefficient = -coefficient;
  }
  if ((words[word] += coefficient).is_zero()) words.erase(word);
}

Words added(Words a, const Words& b) {
  for (const auto& [word, coefficient] : b) add_word(a, word, coefficient);
  return a;
}

Words one_letter(std::string letter) { return {{Word{std::move(letter)}, 1}}; }

class Expansion {
 public:
  explicit Expansion(Algebra& algebra) : algebra_(algebra) {}

  bool is_self_adjoint(const Sum& a) {
    if (a.rows != a.columns) return false;
    const Sum adjoint = algebra_.adjoint(a);
    return adjoint.key == a.key || of(a) == of(adjoint);
  }

 private:
  Words of(const Sum& a) {
    Words total;
    for (const Product& term : a.terms) {
      Words product = of(term.scale);
      for (const Factor& factor : term.factors) product = multiplied(product, of(factor));
      total = added(std::move(total), product);
    }
    return total;
  }

  Words multiplied(const Words& a, const Words& b) {
    Words product;
    for (const auto& [left, x] : a) {
      check_interrupt();
      for (const auto& [right, y] : b) {
        letters_ += 1 + left.size() + right.size();
        if (letters_ > max_letters) throw InputError("the expression has too many terms to be proved self-adjoint");
        Word word = left;
        word.insert(word.end(), right.begin(), right.end());
        add_word(product, std::move(word), x * y);
      }
    }
    return product;
  }

  Words of(const Factor& factor) {
    if (factor.kind == Factor::Kind::random) return one_letter(factor.key());
    if (factor.kind == Factor::Kind::diagonal) return of(factor.value);
    Words inner = of(*factor.inner);
    if (factor.kind == Factor::Kind::group) return inner;
    return one_letter("inv" + std::to_string(inverses_.try_emplace(std::move(inner), inverses_.size()).first->second));
  }

  Words of(const Fixed& value) { return added(of(value.re), multiplied(one_letter("#i"), of(value.im))); }

  const Words& of(NodeId id) {
    if (const auto known = formulas_.find(id); known != formulas_.end()) return known->second;
    constexpr int most_powers = 8;  // D^2 must meet D * D; a high power stays one letter
    const expression::Node& node = algebra_.nodes[id];
    Words words;
    if (node.op == expression::Op::constant) {
      add_word(words, {}, node.number);
    } else if (node.op == expression::Op::add) {
      words = added(of(node.first), of(node.second));
    } else if (node.op == expression::Op::multiply) {
      words = multiplied(of(node.first), of(node.second));
    } else if (node.op == expression::Op::power && node.number.is_integer() && node.number > 0 &&
               node.number <= most_powers) {
      words = of(node.first);
      for (long power = 1; power < node.number; ++power) words = multiplied(words, of(node.first));
    } else {
      words = one_letter((algebra_.is_number({id}) ? "#" : "$") + std::to_string(id));
    }
    return formulas_[id] = std::move(words);
  }

  Algebra& algebra_;
  std::size_t letters_ = 0;
  std::map<Words, std::size_t> inverses_;
  std::map<NodeId, Words> formulas_;
};

}  // namespace

bool is_self_adjoint(Algebra& algebra, const Sum& a) { return Expansion(algebra).is_self_adjoint(a); }

std::optional<Sum> self_adjoint_rotation(Algebra& algebra, const Sum& a) {
  if (a.terms.size() != 1) return std::nullopt;
  const auto& [scale, factors] = a.terms[0];
  Expansion expansion(algebra);
  std::optional<Sum> best;
  for (auto cut = factors.begin() + (factors.empty() ? 0 : 1); cut != factors.end(); ++cut) {
    const Sum back = algebra.scaled(scale, algebra.of(Factors(cut, factors.end())));
    Sum rotated = algebra.multiply(back, algebra.of(Factors(factors.begin(), cut)));
    if ((!best || rotated.rows < best->rows) && expansion.is_self_adjoint(rotated)) best = std::move(rotated);
  }
  return best;
}

}  // namespace rmtcert::detail::matrix
