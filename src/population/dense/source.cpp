#include "population/dense/source.hpp"

#include <fmt/core.h>

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

#include "numeric/floating_point_guard.hpp"
#include "numeric/supervision.hpp"
#include "population/dense/rational_matrix.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail {
namespace {

/// Three quarters of the working precision that the stage serves, which leaves the rest as guard bits.
int accuracy_of(int stage) { return 48 << stage; }

}  // namespace

DenseSource::DenseSource(Facts facts) : facts_(std::move(facts)) {
  for (std::size_t row = 0; row < size(); ++row) (facts_.is_live[row] ? live_ : dead_).push_back(row);
  if (live_.size() > max_size) {
    throw InputError(
        fmt::format("a dense covariance can have at most {} rows that are not zero, but this has {}; "
                    "give its `eigenvalues` instead",
                    max_size, live_.size()));
  }
}

const Array* DenseSource::exact() const {
  if (live_.empty() || live_.size() > max_exact_size) return nullptr;
  const std::optional<Array>& entries = exact_.get(0, [&] { return compute_exact(); });
  return entries ? &*entries : nullptr;
}

bool DenseSource::has_rank(std::size_t rank) const {
  const std::size_t most = std::min(live_.size(), sample_rank().value_or(live_.size()));
  return rank == most ||
         rank == rank_.get(0, [&] { return exact() != nullptr ? RationalMatrix(*exact()).rank(most) : std::nullopt; });
}

ScaledMatrix DenseSource::rounded() const { return ScaledMatrix::of(enclose(Ball::default_bits)); }

std::shared_ptr<const FastMatrix> DenseSource::fast_entries() const {
  return if_suited([&] { return FastMatrix(enclose(working_bits(live_.size(), accuracy_of(1)))); });
}

std::shared_ptr<const FastMatrix> DenseSource::if_suited(const std::function<FastMatrix()>& enclose) const {
  constexpr std::size_t least_size = 32;  // below this Arb is quick, and gives more bits
  if (live_.size() < least_size || !FastMatrix::is_quick()) return nullptr;
  const FloatingPointGuard guard;
  auto matrix = std::make_shared<const FastMatrix>(enclose());
  return suits_fast_refinement(*matrix) ? matrix : nullptr;
}

Decomposition DenseSource::refined(const Decomposition& earlier, int stage) const {
  if (const auto omega = stage == 1 ? fast_entries() : nullptr) {
    if (Decomposition result = refine_decomposition(*omega, earlier); result.distance.is_finite()) return result;
  }
  const int accuracy = accuracy_of(std::min(stage, std::max(affordable_stage(), 1)));
  return refine_decomposition(enclose(working_bits(live_.size(), accuracy)), earlier, accuracy);
}

const Decomposition& DenseSource::decomposition(int stage) const {
  return decompositions_.get(stage, [&] {
    if (stage > 0 && live_.empty()) return decomposition(0);
    const Decomposition* earlier = stage > 0 ? &decomposition(stage - 1) : nullptr;
    const char* const task = earlier ? "refining the matrix" : "decomposing the matrix";
    report_progress(task, 0, 1);
    Decomposition result = earlier ? refined(*earlier, stage) : decompose(rounded());
    report_progress(task, 1, 1);
    return result;
  });
}

// Where only the bits of stage 1 are affordable, stage 2 supplies those that the fast arithmetic left out.
int DenseSource::last_stage() const { return affordable_stage() == 1 ? 2 : affordable_stage(); }

int DenseSource::affordable_stage() const {
  // A stage costs about size^3 bits^1.7. The budget allows the first refinement up to 3,200 rows.
  constexpr double budget = 3.3e10;
  constexpr int highest = 18;
  const double cube = std::pow(static_cast<double>(live_.size()), 3);
  int stage = 0;
  while (stage < highest && cube * std::pow(2.0, 1.7 * stage) <= budget) ++stage;
  return stage;
}

int DenseSource::stage_for(int bits) {
  int stage = 0;
  while ((Ball::default_bits << stage) < bits) ++stage;
  return stage;
}

long height_bits(const Array& entries) {
  if (!entries.is_binary64()) {
    long most = 0;
    for (std::size_t index = 0; index < entries.size(); ++index) most = std::max(most, entries[index].height_bits());
    return 2 * most;
  }
  // Without its sign, a double's bits are in the order of its size; less 1, those of zero are the greatest.
  std::uint64_t least = UINT64_MAX;
  std::uint64_t largest = 0;
  for (const double entry : entries.doubles()) {
    const std::uint64_t size = std::bit_cast<std::uint64_t>(entry) << 1;
    least = std::min(least, size - 1);
    largest = std::max(largest, size);
  }
  const auto exponent = [](std::uint64_t size) { return std::ilogb(std::bit_cast<double>(size >> 1)); };
  return largest == 0 ? 0 : std::numeric_limits<double>::digits + exponent(largest) - exponent(least + 1);
}

}  // namespace rmtcert::detail
