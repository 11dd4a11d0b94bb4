// The result type: an enclosure of one real number, and whether it reached the accuracy asked for.
#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>

#include "rmtcert/numeric/accuracy.hpp"
#include "rmtcert/numeric/real.hpp"

namespace rmtcert {

namespace detail {

/// What one attempt at one precision proved about one number.
struct Enclosure {
  Ball ball = Ball::indeterminate();  ///< holds the number, unless it is infinite
  std::optional<Rational> exact;      ///< the number itself, where that is proved
  int infinity = 0;                   ///< +1 or -1 where the number is proved infinite
  std::optional<Ball> scale;          ///< what digits are counted against, if not the number's own size
  std::string reason;                 ///< why the ball may be too wide, shown if it stays so
  std::string note;                   ///< a proved remark, always shown
  bool is_last = false;               ///< more bits cannot help
  std::optional<double> rounded;      ///< the nearest binary64, where that is proved

  [[nodiscard]] static Enclosure of(Ball ball);
  [[nodiscard]] static Enclosure of(const Real& number, int bits);
  [[nodiscard]] static Enclosure exactly(const Rational& value, int bits);
  [[nodiscard]] static Enclosure infinite(int sign);
  [[nodiscard]] static Enclosure unknown(std::string reason);
};

}  // namespace detail

/// In order from best to worst.
enum class Status { certified, infinite, undecided };
[[nodiscard]] std::string_view to_string(Status status);

/// A Value as text. `lower` and `upper` are rounded outward. `value` is within one unit of its last digit,
/// or for binary64 is the shortest text that reads back as the rounded result; `nan` if nothing is known.
struct Decimal {
  std::string value;
  std::string lower;
  std::string upper;
};

class Value {
 public:
  Value() = default;
  /// Judges an enclosure against the accuracy: this is the only place that grants `certified`.
  Value(detail::Enclosure enclosure, const Accuracy& accuracy, int bits);

  [[nodiscard]] Status status() const { return status_; }
  [[nodiscard]] bool is_certified() const { return status_ == Status::certified; }
  /// Why it is undecided; otherwise empty.
  [[nodiscard]] const std::string& reason() const { return enclosure_.reason; }
  /// A remark on the result, such as the cause of a divergence; often empty.
  [[nodiscard]] const std::string& note() const { return enclosure_.note; }
  /// The working precision of the proof.
  [[nodiscard]] int bits() const { return bits_; }
  [[nodiscard]] const Accuracy& accuracy() const { return accuracy_; }

  /// Holds the true value, also when undecided. Not finite when that is infinite, or nothing is known.
  [[nodiscard]] const Ball& enclosure() const { return enclosure_.ball; }
  /// The true value, where it was proved to be this rational.
  [[nodiscard]] const std::optional<Rational>& exact() const { return enclosure_.exact; }
  /// The size that digits are counted against: usually the absolute value.
  [[nodiscard]] Ball scale() const;

  /// The correctly rounded result at Accuracy::binary64; otherwise the double nearest a point of the
  /// enclosure. Throws UndecidedError when undecided.
  [[nodiscard]] double to_double() const;
  /// The `value` of `decimal`, without the cost of the bounds.
  [[nodiscard]] std::string to_string() const;
  [[nodiscard]] Decimal decimal() const;

 private:
  detail::Enclosure enclosure_;
  Accuracy accuracy_;
  int bits_ = 0;
  Status status_ = Status::undecided;
};

std::ostream& operator<<(std::ostream& out, const Value& value);

}  // namespace rmtcert
