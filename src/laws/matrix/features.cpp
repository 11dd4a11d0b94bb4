#include "laws/matrix/features.hpp"

#include <algorithm>

#include "activation/moments.hpp"
#include "laws/matrix/moments.hpp"
#include "laws/matrix/structure.hpp"

namespace rmtcert::detail::matrix {
namespace {

using Chain = std::vector<const Factor*>;

/// The argument multiplied out, without its numbers.
std::vector<Chain> chains_of(const Sum& a) {
  constexpr std::size_t most_chains = 4096;
  std::vector<Chain> all;
  for (const Product& term : a.terms) {
    std::vector<Chain> chains(1);
    for (const Factor& factor : term.factors) {
      const std::vector<Chain> tails =
          factor.kind == Factor::Kind::group ? chains_of(*factor.inner) : std::vector<Chain>(1, Chain{&factor});
      if (chains.size() * tails.size() > most_chains) throw InputError("the expression is too large");
      for (const Chain& head : std::exchange(chains, {})) {
        for (const Chain& tail : tails) {
          Chain& chain = chains.emplace_back(head);
          chain.insert(chain.end(), tail.begin(), tail.end());
        }
      }
    }
    all.insert(all.end(), chains.begin(), chains.end());
  }
  return all;
}

/// Entries of different products of independent Gaussian matrices are uncorrelated, and nearly Gaussian. They have one
/// variance unless a diagonal stands at an end.
std::set<std::string> words_of(const Algebra& algebra, const Sum& argument) {
  std::set<std::string> words;
  std::map<int, bool> orientations;
  for (const Chain& chain : chains_of(argument)) {
    if (chain.empty() || chain.front()->kind == Factor::Kind::diagonal ||
        chain.back()->kind == Factor::Kind::diagonal) {
      throw InputError(
          "an activation needs entries of mean 0 and of equal variance, so no number or diagonal may be added to its "
          "argument, nor multiply it from outside");
    }
    std::set<int> seen;
    std::string word;
    for (const Factor* factor : chain) {
      if (factor->kind == Factor::Kind::diagonal) continue;
      if (factor->kind == Factor::Kind::inverse || algebra.sources[factor->source].is_symmetric ||
          !seen.insert(factor->source).second ||
          orientations.try_emplace(factor->source, factor->is_adjoint).first->second != factor->is_adjoint) {
        throw InputError(
            "an activation acts entry by entry, and needs products of different gaussian matrices: no symmetric "
            "matrix, no inverse, and no matrix twice in a product or beside its own adjoint");
      }
      word += factor->key();
    }
    if (seen.size() == 1 && algebra.sources[*seen.begin()].feature) {
      throw InputError(
          "the entries of an activation are not Gaussian, so multiply it by a gaussian matrix before another one acts");
    }
    words.insert(word);
  }
  return words;
}

/// The mean square of an entry.
Real entry_variance(Algebra& algebra, const Sum& a) {
  const Sum square = algebra.multiply(a, algebra.adjoint(a));
  const auto trace = std::make_shared<const Trace>(algebra, square);
  return (trace->exact() ? Real(*trace->exact())
                         : Real::computed([trace](int bits) { return trace->enclose(bits + 64).ball; })) /
         a.columns;
}

/// alpha, whose square times the variance is zeta.
Real slope_of(const Activation& activation, const ActivationConstants& constants, const Real& variance) {
  const Real square = constants.zeta / variance;
  if (constants.zeta.is_zero()) return 0;
  const auto signed_slope = [activation, variance](int bits) {
    return activation::enclose_moments(activation.model(), {0, variance.enclose(2 * bits)}, bits).slope;
  };
  const Ball rough = signed_slope(Ball::default_bits);
  if (!rough.is_nonzero()) return Real::computed(signed_slope);
  const int sign = rough.is_positive() ? 1 : -1;
  if (const Rational* exact = square.exact()) {
    Rational root;
    fmpz_sqrt(&root.get()->num, &exact->get()->num);
    fmpz_sqrt(&root.get()->den, &exact->get()->den);
    fmpq_canonicalise(root.get());
    if (root * root == *exact) return sign * root;
  }
  return Real::computed([square, sign](int bits) { return sign * sqrt(square.enclose(bits)); });
}

}  // namespace

Sum FeatureMaker::apply(Algebra& algebra, const Activation& activation, const Sum& argument) {
  if (!has_real_entries(argument)) throw InputError("an activation needs a matrix with real entries");
  const Sum mirrored = algebra.adjoint(argument);
  const std::set<std::string> words = words_of(algebra, argument);
  std::set<std::string> either = words_of(algebra, mirrored);
  either.insert(words.begin(), words.end());
  for (const Applied& earlier : applied_) {
    if (earlier.activation == activation.text() && earlier.argument == argument.key) return earlier.result;
    if (earlier.activation == activation.text() && earlier.argument == mirrored.key)
      return algebra.adjoint(earlier.result);
    if (std::any_of(either.begin(), either.end(),
                    [&](const std::string& word) { return earlier.words.contains(word); })) {
      throw InputError(
          "two activations of correlated matrices have correlated non-linear parts, which is not modelled");
    }
  }

  constexpr int trial_bits = 128;
  const Real variance = entry_variance(algebra, argument);
  if (!variance.enclose(trial_bits).is_positive()) throw InputError("the argument of the activation is zero");
  const ActivationConstants constants = activation.constants_at(variance);
  const Fixed slope = algebra.number(slope_of(activation, constants, variance));
  const Real& residual = constants.delta;
  Sum result = algebra.scaled(slope, argument);
  if (!residual.is_zero()) {
    const Feature feature{activation, std::make_shared<const Sum>(argument), constants.mean, slope.re};
    const std::string name = "Z" + std::to_string(applied_.size() + 1);
    const NodeId spread = algebra.number(residual).re;
    algebra.sources.push_back({name, argument.rows, argument.columns, spread, false, feature});
    result = algebra.add(result, algebra.of_source(static_cast<int>(algebra.sources.size()) - 1));
  }
  applied_.push_back({activation.text(), argument.key, words, result});
  return result;
}

std::vector<std::string> FeatureMaker::notes() const {
  if (applied_.empty()) return {};
  return {
      "Each activation is centred and replaced by its Gaussian equivalent, a multiple of its argument plus independent "
      "noise. Beyond the spectrum of one layer that equivalence is an assumption: what is proved is the law of the "
      "equivalent."};
}

}  // namespace rmtcert::detail::matrix
