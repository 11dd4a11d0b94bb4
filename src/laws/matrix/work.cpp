#include "laws/matrix/work.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail::matrix {
namespace {

/// In products of short balls. It is about a minute.
constexpr double most_work_of_task = 3e8;
/// Beyond these, the limit grows in proportion to the bits.
constexpr double ordinary_bits = 1024;

thread_local WorkLimit* current_limit = nullptr;

}  // namespace

WorkLimit::WorkLimit(const char* task, const char* advice, int bits, std::size_t parts)
    : task_(task),
      advice_(advice),
      left_(most_work_of_task * std::max(1.0, bits / ordinary_bits) / static_cast<double>(parts)),
      outer_(std::exchange(current_limit, this)) {}

WorkLimit::~WorkLimit() { current_limit = outer_; }

WorkLimit WorkLimit::for_point(int bits) {
  return {"the search for a solution", "try a point further from the edges and atoms, or one above the axis", bits};
}

bool WorkLimit::is_set() { return current_limit != nullptr; }

void WorkLimit::spend(std::size_t products, int bits) {
  constexpr double double_weight = 1.0 / 64;
  constexpr double doubling_bits = 640;  // a product of these costs two short ones, and then grows as Karatsuba's
  if (current_limit == nullptr) return;
  const double length = bits / doubling_bits;
  current_limit->left_ -= static_cast<double>(products) * (bits == 0 ? double_weight : 1 + length * std::sqrt(length));
}

void WorkLimit::check() {
  if (current_limit == nullptr || current_limit->left_ > 0) return;
  throw UndecidedError(std::string(current_limit->task_) + " reached the limit on work; " + current_limit->advice_);
}

}  // namespace rmtcert::detail::matrix
