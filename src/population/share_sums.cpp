#include "population/share_sums.hpp"

#include <algorithm>

#include "numeric/double_double.hpp"
#include "numeric/supervision.hpp"

namespace rmtcert::detail {
namespace {

// Each lane has its own sums, so that the compiler may vectorise without reordering any addition.
constexpr std::size_t lanes = 4;
constexpr std::size_t terms_per_lane = 1024;
using Lanes = std::array<double, lanes>;

/// Calls add(lane, eigenvalue) for each, dealing them out to the lanes in turn.
template <class Add>
[[gnu::always_inline]] inline void for_each_by_lanes(std::span<const double> eigenvalues, Add add) {
  const std::size_t whole = eigenvalues.size() / lanes * lanes;
  for (std::size_t first = 0; first < whole; first += lanes) {
#pragma GCC unroll 1
    for (std::size_t lane = 0; lane < lanes; ++lane) add(lane, eigenvalues[first + lane]);
  }
  for (std::size_t entry = whole; entry < eigenvalues.size(); ++entry) add(entry - whole, eigenvalues[entry]);
}

[[gnu::always_inline]] inline ShareEstimates estimate(std::span<const double> eigenvalues, double kappa) {
  Lanes df1{};
  Lanes spread{};
  for_each_by_lanes(eigenvalues, [&](std::size_t lane, double eigenvalue) {
    const double inverse = 1 / (eigenvalue + kappa);
    const double share = eigenvalue * inverse;
    df1[lane] += share;
    spread[lane] += share * (kappa * inverse);
  });
  return {(df1[0] + df1[1]) + (df1[2] + df1[3]), (spread[0] + spread[1]) + (spread[2] + spread[3])};
}

/// The sums of t, t^2 and t^3 over one block, each as high + low. The third has no low part.
struct BlockSums {
  std::array<Lanes, 3> high{};
  std::array<Lanes, 3> low{};

  [[gnu::always_inline]] void add(std::size_t power, std::size_t lane, double leading, double trailing) {
    const DoubleDouble sum = two_sum(high[power][lane], leading);
    high[power][lane] = sum.high;
    low[power][lane] += sum.low + trailing;
  }
};

/// The steps are numbered as in docs/proofs/kappa.md.
[[gnu::always_inline]] inline BlockSums sum_block(std::span<const double> eigenvalues, double kappa) {
  BlockSums sums;
  for_each_by_lanes(eigenvalues, [&](std::size_t lane, double eigenvalue) {
    const DoubleDouble shifted = two_sum(eigenvalue, kappa);  // 1
    const double inverse = 1 / shifted.high;
    const double quotient = eigenvalue * inverse;
    const DoubleDouble product = two_product(quotient, shifted.high);  // 2
    const double remainder = ((eigenvalue - product.high) - product.low) - quotient * shifted.low;
    const double correction = remainder * inverse;                // 3
    const DoubleDouble square = two_product(quotient, quotient);  // 4
    sums.add(0, lane, quotient, correction);                      // 5
    sums.add(1, lane, square.high, square.low + 2 * quotient * correction);
    sums.high[2][lane] += square.high * quotient;  // 6
  });
  return sums;
}

struct Kernels {
  ShareEstimates (*estimate)(std::span<const double>, double);
  BlockSums (*sum_block)(std::span<const double>, double);
};

Kernels kernels_for([[maybe_unused]] Instructions instructions) {
#if defined(__x86_64__)
  struct Vectorised {
    [[gnu::target("avx2,fma"), gnu::flatten]] static ShareEstimates estimates(std::span<const double> values,
                                                                              double kappa) {
      return estimate(values, kappa);
    }
    [[gnu::target("avx2,fma"), gnu::flatten]] static BlockSums sums(std::span<const double> values, double kappa) {
      return sum_block(values, kappa);
    }
  };
  if (instructions == Instructions::best && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
    return {Vectorised::estimates, Vectorised::sums};
  }
#endif
  return {estimate, sum_block};
}

}  // namespace

ShareEstimates estimate_share_sums(std::span<const double> eigenvalues, double kappa) {
  check_interrupt();
  return kernels_for(Instructions::best).estimate(eigenvalues, kappa);
}

std::array<Ball, 3> enclose_share_sums(std::span<const double> eigenvalues, double kappa, int bits,
                                       Instructions instructions) {
  constexpr std::array<long, 3> relative_error_exponents{-84, -84, -42};
  constexpr long underflow_exponent = -700;
  constexpr std::size_t block_size = lanes * terms_per_lane;
  const Kernels kernels = kernels_for(instructions);
  std::array<Ball, 3> totals;
  for (std::size_t first = 0; first < eigenvalues.size(); first += block_size) {
    const BlockSums sums =
        kernels.sum_block(eigenvalues.subspan(first, std::min(block_size, eigenvalues.size() - first)), kappa);
    for (std::size_t power = 0; power < totals.size(); ++power) {
      for (const double part : sums.high[power]) totals[power] += Ball::from_double(part, bits);
      for (const double part : sums.low[power]) totals[power] += Ball::from_double(part, bits);
    }
  }
  for (std::size_t power = 0; power < totals.size(); ++power) {
    totals[power] = totals[power]
                        .widened(ldexp(totals[power], relative_error_exponents[power]))
                        .widened(ldexp(Ball(eigenvalues.size()), underflow_exponent));
  }
  return totals;
}

}  // namespace rmtcert::detail
