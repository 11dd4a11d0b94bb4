#include "rmtcert/numeric/array.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "rmtcert/numeric/errors.hpp"

namespace rmtcert {
namespace {

void require_whole_rows(std::size_t size, std::size_t columns) {
  if (columns == 0 || size % columns != 0) {
    throw InputError(std::to_string(size) + " entries do not fill rows of " + std::to_string(columns));
  }
}

void require_finite(const std::vector<double>& entries, const char* cause) {
  const auto bad = std::find_if(entries.begin(), entries.end(), [](double x) { return !std::isfinite(x); });
  if (bad != entries.end()) throw InputError("entry " + std::to_string(bad - entries.begin() + 1) + cause);
}

}  // namespace

Array::Array(std::vector<Rational> entries, std::size_t columns) : size_(entries.size()), columns_(columns) {
  require_whole_rows(size_, columns_);
  rationals_ = std::make_shared<const std::vector<Rational>>(std::move(entries));
}

Array::Array(std::vector<double> entries, std::size_t columns) : size_(entries.size()), columns_(columns) {
  require_whole_rows(size_, columns_);
  require_finite(entries, " is NaN or infinite");
  doubles_ = std::make_shared<const std::vector<double>>(std::move(entries));
}

Rational Array::operator[](std::size_t index) const {
  return rationals_ ? (*rationals_)[index] : Rational::from_double((*doubles_)[index]);
}

Ball Array::enclose(std::size_t index, int bits) const {
  return rationals_ ? Ball((*rationals_)[index], bits) : Ball::from_double((*doubles_)[index], bits);
}

std::span<const double> Array::doubles() const { return doubles_ ? *doubles_ : std::span<const double>(); }

Array Array::rounded_to_binary64() const {
  if (is_binary64()) return *this;
  std::vector<double> rounded(size_);
  std::transform(rationals_->begin(), rationals_->end(), rounded.begin(), std::mem_fn(&Rational::to_double));
  require_finite(rounded, " is beyond the range of binary64");
  return {std::move(rounded), columns_};
}

}  // namespace rmtcert
