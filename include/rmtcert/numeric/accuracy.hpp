#pragma once

#include <optional>

namespace rmtcert {

/// What a result must reach to be called certified, and the working precision that may be spent on it.
class Accuracy {
 public:
  static constexpr int max_digits = 100'000;
  static constexpr int largest_max_bits = 1 << 24;

  /// Sixteen significant digits.
  Accuracy() = default;
  /// Throws InputError outside 1 to `max_digits`.
  [[nodiscard]] static Accuracy digits(long count);
  /// The correctly rounded binary64, ties to even.
  [[nodiscard]] static Accuracy binary64();
  /// Replaces the default cap, which grows with the digits asked for and the length of the inputs.
  [[nodiscard]] Accuracy with_max_bits(long bits) const;

  [[nodiscard]] bool is_binary64() const { return binary64_; }
  /// 16 for binary64.
  [[nodiscard]] int digit_count() const { return digits_; }
  [[nodiscard]] std::optional<int> max_bits() const { return max_bits_; }

  /// The precision of the first attempt, and of the last for inputs of this many bits.
  [[nodiscard]] int first_bits() const;
  [[nodiscard]] int last_bits(long input_bits) const;

 private:
  int digits_ = 16;
  bool binary64_ = false;
  std::optional<int> max_bits_;
};

}  // namespace rmtcert
