#include "rmtcert/numeric/accuracy.hpp"

#include <algorithm>
#include <string>

#include "rmtcert/numeric/errors.hpp"

namespace rmtcert {
namespace {

int within(const std::string& name, long value, int least, int most) {
  if (value < least || value > most) {
    throw InputError(name + " must be from " + std::to_string(least) + " to " + std::to_string(most) + ", not " +
                     std::to_string(value));
  }
  return static_cast<int>(value);
}

}  // namespace

Accuracy Accuracy::digits(long count) {
  Accuracy result;
  result.digits_ = within("`digits`", count, 1, max_digits);
  return result;
}

Accuracy Accuracy::binary64() {
  Accuracy result;
  result.binary64_ = true;
  return result;
}

Accuracy Accuracy::with_max_bits(long bits) const {
  Accuracy result = *this;
  result.max_bits_ = within("`max_bits`", bits, 2, largest_max_bits);
  return result;
}

int Accuracy::first_bits() const {
  // The digits and some guard bits, in whole words, since part of a word costs as much as all of it.
  const int bits = (digits_ * 10 / 3 + 20 + 63) / 64 * 64;
  return std::min(bits, max_bits_.value_or(bits));
}

int Accuracy::last_bits(long input_bits) const {
  if (max_bits_) return *max_bits_;
  // Exactly at a cusp a root has a third of the digits of its equation.
  return static_cast<int>(std::min<long>(4L * first_bits() + 4096 + 8 * input_bits, largest_max_bits));
}

}  // namespace rmtcert
