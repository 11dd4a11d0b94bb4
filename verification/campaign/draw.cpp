#include "campaign/campaign.hpp"

namespace rmtcert::campaign {

Rational Draw::decimal(double least, double most) {
  const double exponent = uniform(least, most);
  const double whole = std::floor(exponent);
  return Rational(std::lround(100 * std::pow(10, exponent - whole))) * pow(Rational(10), std::lround(whole) - 2);
}

Rational Draw::near_one() { return 1 + integer(-1, 1) * decimal(-30, -2); }

void Draw::population(Case& to) {
  const double spread = one_in(3) ? 15 : 1;
  const bool is_simple = one_in(4);  // small integers, where exact ties, zeros and edges occur
  const Rational unit = one_in(4) && !is_simple ? decimal(-100, 100) : 1;
  List& eigenvalues = to.options["eigenvalues"];
  List& multiplicities = to.options["multiplicities"];
  Rational rank;
  for (int size = integer(1, 5); size > 0; --size) {
    const bool is_zero = !eigenvalues.empty() && one_in(8);
    eigenvalues.push_back(is_zero ? 0 : is_simple ? integer(1, 6) : unit * decimal(-spread, spread));
    multiplicities.emplace_back(integer(1, is_simple ? 4 : 300));
    if (!is_zero) rank += multiplicities.back();
  }
  to.options["n"] = {is_simple ? integer(1, 20) : rank * (one_in(3) ? near_one() : decimal(-2, 3))};
}

}  // namespace rmtcert::campaign
