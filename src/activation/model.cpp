#include "activation/model.hpp"

#include <algorithm>

#include "activation/envelope.hpp"
#include "expression/evaluator.hpp"
#include "expression/formula.hpp"
#include "numeric/supervision.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail {
namespace {

using namespace activation;

/// The derivatives of a condition that mean value forms may use: enough to isolate a root of order 4.
constexpr int derivative_count = 4;
constexpr long least_constant_bits = 256;
constexpr long max_constant_bits = 8192;

int bits_for_constants(const Expression& expression) {
  long bits = least_constant_bits;
  for (NodeId id = 0; id < expression.size(); ++id) bits += 2 * expression[id].number.height_bits();
  return static_cast<int>(std::min(bits, max_constant_bits));
}

/// Points inside every piece, and on a ladder of scales.
std::vector<Rational> trial_points(const Structure& structure) {
  std::vector<Rational> points;
  for (const Piece& piece : structure.pieces) {
    const Rational width = piece.upper ? *piece.upper - piece.lower : piece.lower + 1;
    for (const Rational& share : {Rational(3, 11), Rational(9, 13)}) points.push_back(piece.lower + width * share);
  }
  for (long step = 1; step <= 64; ++step) points.push_back(Rational(step, 7));
  for (long exponent = 1; exponent <= 40; ++exponent) {
    points.push_back(ldexp(Rational(5, 7), exponent));
    points.push_back(ldexp(Rational(5, 7), -exponent));
  }
  return points;
}

/// Two intervals on which f has disjoint ranges prove that its variance is positive at every scale.
void require_not_constant(const ActivationModel& model) {
  const Structure& structure = model.structure;
  if (structure.is_affine && structure.is_even) throw InputError("it is constant");
  Evaluator<Ball> evaluate(model.expression, model.constant_bits);
  Ball common = Ball::indeterminate();
  for (const Rational& point : trial_points(structure)) {
    check_interrupt();
    for (const int direction : {1, -1}) {
      const Ball x(direction * point, model.constant_bits);
      const Ball range = evaluate(model.root, x.widened(ldexp(x, -model.constant_bits)));
      if (!range.is_finite()) continue;
      if (common.is_finite() && !common.overlaps(range)) return;
      common = intersection(common, range);
    }
  }
  throw InputError("it is constant, or could not be proved to vary");
}

}  // namespace

ActivationModel::ActivationModel(std::string_view source) : text(source) {
  root = parse(source, expression);
  constant_bits = bits_for_constants(expression);
  for (NodeId id = 0; id <= root; ++id) {
    may_jump = may_jump || expression[id].op == Op::sign;
    if (expression[id].op == Op::sin || expression[id].op == Op::cos) phases.push_back(expression[id].first);
  }
  growth = prove_growth(expression, root, constant_bits);
  if (expression[root].is_constant) throw InputError("it is constant");
  structure = Structure(expression, root, constant_bits);
  require_not_constant(*this);
  estimator = Estimator(expression, root, constant_bits);
  try {
    slope = expression.derivative(root);
    slope_growth = prove_growth(expression, slope, constant_bits);
  } catch (const InputError&) {  // the slope may be unbounded, as that of sqrt(abs(x)) is
    slope = -1;
  }
  for (const NodeId condition : expression.conditions(root)) {
    std::vector<NodeId>& chain = conditions.emplace_back(1, condition);
    for (int order = 0; order < derivative_count; ++order) chain.push_back(expression.derivative(chain.back()));
    for (const int direction : {1, -1}) {
      const std::optional<Sign> sign = sign_beyond(expression, condition, far, direction, constant_bits);
      if (sign) far_branches[direction > 0 ? 0 : 1][condition] = *sign;
    }
  }
}

bool ActivationModel::is_same(const ActivationModel& other) const {
  if (text == other.text) return true;
  try {
    Expression both;
    const NodeId mine = parse(text, both);
    const NodeId theirs = parse(other.text, both);
    // Algebra proves equality almost everywhere, which is everywhere only for continuous functions.
    if (mine == theirs || may_jump || other.may_jump) return mine == theirs;
    const Structure difference(both, both.subtract(mine, theirs), constant_bits);
    return difference.is_odd && difference.is_even;
  } catch (const InputError&) {  // the two together are too long
    return false;
  }
}

std::string ActivationModel::describe(std::string_view text) {
  constexpr std::size_t longest = 60;
  std::string shown(text.substr(0, longest));
  std::replace_if(
      shown.begin(), shown.end(), [](char c) { return c < ' ' || c > '~'; }, '?');
  return "the activation '" + shown + (text.size() > longest ? "...'" : "'");
}

}  // namespace rmtcert::detail
