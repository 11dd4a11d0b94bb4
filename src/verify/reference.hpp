// Certified values of a model, at its inputs and with those moved by some ulps.
//
// The rule: an answer must lie within 100 ulps of the range that the true value takes when each input moves by up
// to 100 ulps. The true value is continuous on that box, so its range holds the hull of its values at any points
// of the box. Those are all we use: an answer found to keep the rule is proved to keep it.
#pragma once

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "numeric/memo.hpp"
#include "verify/model.hpp"

namespace rmtcert::verify {

inline constexpr int rule_ulps = 100;

/// The spacing at x of floating-point numbers with this many bits; for doubles, never below the subnormals'.
/// It is zero at zero, so that an input of zero does not move.
[[nodiscard]] Rational ulp(const Rational& x, int bits);

/// Each parameter, then each coordinate, moves away from zero by so many ulps. A list moves as one.
using Move = std::vector<double>;

/// Safe on several threads.
class Reference {
 public:
  explicit Reference(const Model& model) : model_(model) {}

  [[nodiscard]] const Model& model() const { return model_; }
  /// The judged fields, with digits to spare for a type of `bits`. Throws InputError outside the domain.
  [[nodiscard]] std::vector<Value> evaluate(std::span<const double> point, const Move& move, int bits) const;
  /// Encloses the magnitude of the published equation's residual at the answer, if the quantity is a root.
  [[nodiscard]] std::optional<Ball> residual(std::span<const double> point, const Answer& answer) const;

 private:
  [[nodiscard]] const Quantity& quantity(Move move, int bits) const;

  const Model& model_;
  detail::Memo<Quantity, std::pair<Move, int>> quantities_;
};

/// The true value at one case, and around it.
class TrueValue {
 public:
  TrueValue(const Reference& reference, const Case& at);

  [[nodiscard]] const std::vector<Value>& values() const { return values_; }
  /// Nothing below may be asked otherwise.
  [[nodiscard]] bool is_certified() const;

  /// Encloses the largest error of a field, relative to that field's scale.
  [[nodiscard]] Ball relative_error(std::span<const Rational> fields) const;
  /// The largest relative change that one ulp of one input makes, in double.
  [[nodiscard]] double sensitivity() const;
  [[nodiscard]] bool keeps_rule(std::span<const Rational> fields, int bits);

 private:
  /// For each field, a lower and an upper value that it is proved to reach or pass.
  using Range = std::vector<std::pair<Rational, Rational>>;

  /// What is known of the box for one type, and the corners towards which each field rises.
  struct Box {
    Range range;
    std::vector<Move> uphill;
  };

  [[nodiscard]] std::size_t input_count() const;
  [[nodiscard]] Move move_of(std::size_t input, double ulps) const;
  /// Empty if that leaves the domain, or is not certified.
  [[nodiscard]] std::vector<Value> moved(const Move& move, int bits) const;
  [[nodiscard]] Range range_at_centre() const;
  /// Widens the range by the values after a move, and returns them, or the centre's if there are none.
  std::vector<Value> widen(Range& range, const Move& move, int bits) const;
  [[nodiscard]] Box sample_box(int bits) const;
  void search_line(Range& range, const Move& end, std::size_t field, bool is_upward, int bits) const;
  [[nodiscard]] Rational slack(std::size_t field, int bits) const;
  [[nodiscard]] bool is_near(std::span<const Rational> fields, const Range& range, int bits) const;

  const Reference& reference_;
  std::span<const double> point_;
  int bits_ = Method::double_bits;
  std::vector<Value> values_;
  std::vector<Ball> scales_;
  std::map<int, Box> boxes_;
};

}  // namespace rmtcert::verify
