#include "population/trace.hpp"

#include <bit>
#include <cstdint>

#include "numeric/supervision.hpp"
#include "population/exact_sums.hpp"
#include "population/power_law_sums.hpp"

namespace rmtcert::detail {
namespace {

/// The integers of each binade are added in two halves, which 2^36 entries cannot overflow.
Rational exact_total(std::span<const double> entries) {
  constexpr int fraction_bits = 52;
  constexpr int half_bits = 26;
  constexpr long binades = 2048;
  constexpr long unit_exponent = -1075;  // of the integers in binade 0, were they normal
  struct Halves {
    long high = 0;
    long low = 0;
  };
  std::vector<Halves> sums(binades);
  for (const double entry : entries) {
    const auto bits = std::bit_cast<std::uint64_t>(entry);
    const std::uint64_t binade = (bits >> fraction_bits) % binades;
    const auto fraction = static_cast<long>(bits % (1UL << fraction_bits));
    const long size = binade == 0 ? 2 * fraction : fraction + (1L << fraction_bits);
    const long integer = entry < 0 ? -size : size;
    sums[binade].high += integer / (1L << half_bits);
    sums[binade].low += integer % (1L << half_bits);
  }
  Rational total;
  for (long binade = 0; binade < binades; ++binade) {
    const auto [high, low] = sums[binade];
    if (high != 0 || low != 0) total += ldexp(ldexp(Rational(high), half_bits) + low, binade + unit_exponent);
  }
  return total;
}

/// Tr Omega^power.
Ball power_sum(const Spectrum& spectrum, int power, int bits) {
  const std::optional<PowerLaw>& law = spectrum.data().power_law();
  const std::optional<std::size_t> smooth = law ? first_smooth_entry(law->exponent, 0, bits) : std::nullopt;
  const std::size_t begin = law ? law->begin : 0;
  std::size_t end = law ? law->end : spectrum.size();
  Ball total = Ball::zero(bits);
  if (smooth && std::max(begin, *smooth) < end) {
    end = std::max(begin, *smooth);
    total = sum_power_law({law->exponent, law->size, end, law->end}, 0, total, {{power, 0}}).front();
  } else if (law) {
    static_cast<void>(spectrum.data().order());  // which refuses a power law that is too long to list
  }
  for (std::size_t entry = begin; entry < end; ++entry) {
    check_interrupt();
    const Ball eigenvalue = spectrum.enclose(entry, bits);
    total += Ball(spectrum.multiplicity(entry), bits) * (power == 1 ? eigenvalue : eigenvalue * eigenvalue);
  }
  return total;
}

std::span<const double> single_doubles(const Spectrum& spectrum) {
  return spectrum.data().multiplicities().empty() ? spectrum.data().eigenvalues().doubles() : std::span<const double>();
}

}  // namespace

Real trace_of(const Spectrum& spectrum) {
  constexpr long most_trace_bits = 1 << 16;
  if (const std::span<const double> entries = single_doubles(spectrum); !entries.empty()) return exact_total(entries);
  const Rational past_poles = 1 - *spectrum.data().summary().least.exact();
  if (std::optional<Rational> exact = exact_sum(spectrum, {1, 0}, past_poles, most_trace_bits)) return *exact;
  return Real::computed([spectrum](int bits) { return power_sum(spectrum, 1, bits); });
}

Ball estimate_modes(const Spectrum& spectrum) {
  const std::span<const double> entries = single_doubles(spectrum);
  if (entries.empty()) {
    const Ball trace = power_sum(spectrum, 1, Ball::default_bits);
    return trace * trace / power_sum(spectrum, 2, Ball::default_bits);
  }
  const double greatest = spectrum.data().summary().greatest.enclose(Ball::default_bits).approximate();
  double trace = 0;
  double squares = 0;
  for (const double entry : entries) {
    trace += entry / greatest;
    squares += (entry / greatest) * (entry / greatest);
  }
  return Ball::from_double(trace * trace / squares, Ball::default_bits);
}

}  // namespace rmtcert::detail
