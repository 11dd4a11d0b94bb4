// A law of the matrix campaign. It fails every value that is undecided, with the command that repeats it.
#pragma once

#include <optional>

#include "campaign/campaign.hpp"
#include "rmtcert/laws/matrix.hpp"
#include "rmtcert/numeric/complex_ball.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::campaign {

class MatrixSubject {
 public:
  /// Throws, with the command, if the text is refused.
  MatrixSubject(const std::string& text, Tally& tally);

  /// G(x + i imag); on the axis, the limit from above.
  ComplexBall transform(const Rational& x, const Rational& imag);
  Ball density(const Rational& x) { return decided(law_.density(x), "density", " --x " + x.to_string()); }
  Ball cdf(const Rational& x) { return decided(law_.cdf(x), "cdf", " --x " + x.to_string()); }
  Ball moment(long order);
  Ball trace() { return decided(law_.trace(), "trace", ""); }
  Ball quantile(const Rational& probability);
  /// Empty in the cases that docs/reference/matrix.md lists as undecided.
  std::vector<SupportInterval> edges();

  /// Fails with the command of the last value. What is not finite has failed already.
  void require(bool holds, const std::string& property) { tally_.require(holds, property, command_); }
  template <class B>
  void require_overlap(const B& a, const B& b, const std::string& property) {
    if (a.is_finite() && b.is_finite()) require(a.overlaps(b), property);
  }

 private:
  Ball decided(const Value& value, const std::string& quantity, const std::string& options);

  std::string text_;
  MatrixLaw law_;
  Tally& tally_;
  std::string command_;
};

inline MatrixSubject::MatrixSubject(const std::string& text, Tally& tally) try
    : text_(text), law_(text), tally_(tally) {
  (void)law_.cdf_quantity();
} catch (const InputError& error) {
  throw InputError("rmtcert matrix pencil --of \"" + text + "\"  # " + error.what());
}

inline Ball MatrixSubject::decided(const Value& value, const std::string& quantity, const std::string& options) {
  command_ = "rmtcert matrix " + quantity + " --of \"" + text_ + "\"" + options;
  tally_.require(value.is_certified(), quantity + " decided", command_ + "  # " + value.reason());
  return value.enclosure();
}

inline ComplexBall MatrixSubject::transform(const Rational& x, const Rational& imag) {
  const auto [re, im] = law_.stieltjes(x, imag);
  (void)decided(re.is_certified() ? im : re, "stieltjes", " --x " + x.to_string() + " --imag " + imag.to_string());
  return ComplexBall(re.enclosure(), im.enclosure());
}

inline Ball MatrixSubject::moment(long order) {
  const Value value = law_.moment(order);
  // With an inverse or an irrational number, a moment that is 0 by chance has no digits.
  if (value.enclosure().contains(0) && !value.is_certified()) {
    tally_.count("moments not told from zero");
    return value.enclosure();
  }
  return decided(value, "moments", " --order " + std::to_string(order));
}

inline Ball MatrixSubject::quantile(const Rational& probability) {
  return decided(law_.quantile(probability), "quantile", " --probability " + probability.to_string());
}

inline std::vector<SupportInterval> MatrixSubject::edges() {
  const std::vector<SupportInterval> rows = law_.edges();
  for (const std::string listed : {"an atom inside a bulk", "a cusp", "the ranks of the factors do not prove"}) {
    if (rows[0].left.reason().find(listed) == std::string::npos) continue;
    tally_.count("edges undecided: " + listed);
    return {};
  }
  bool are_finite = true;
  for (const SupportInterval& row : rows) {
    are_finite = decided(row.left.is_certified() ? row.right : row.left, "edges", "").is_finite() && are_finite;
  }
  return are_finite ? rows : std::vector<SupportInterval>();
}

}  // namespace rmtcert::campaign
