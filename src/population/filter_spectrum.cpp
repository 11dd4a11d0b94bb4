#include "population/filter_spectrum.hpp"

#include <bit>

#include "numeric/parallel.hpp"
#include "numeric/supervision.hpp"
#include "population/spectrum_data.hpp"

namespace rmtcert::detail {

FastList::FastList(const Array& array) {
  if (array.is_binary64()) {
    doubles_ = array;
  } else {
    *this = FastList(array.size(), [&](std::size_t entry) { return FastValue::of(array[entry]); });
  }
}

FastList::FastList(std::size_t size, const std::function<FastValue(std::size_t)>& entry) {
  bool is_exact = true;
  for (std::size_t index = 0; index < size; ++index) {
    check_interrupt();
    const FastValue value = entry(index);
    high_.push_back(value.high);
    low_.push_back(value.low);
    radius_.push_back(value.radius);
    is_exact = is_exact && value.low == 0 && value.radius == 0;
  }
  if (is_exact) low_ = radius_ = {};
}

fast::Column FastList::column() const {
  if (high_.empty()) return {doubles_.empty() ? nullptr : doubles_.doubles().data()};
  return low_.empty() ? fast::Column{high_.data()} : fast::Column{high_.data(), low_.data(), radius_.data()};
}

// Only a prime takes a power in ball arithmetic. Any other number's is the product of two that come before it.
std::vector<FastValue> fast_power_law(std::size_t size, const Rational& exponent) {
  std::vector<FastValue> powers(size);
  std::vector<std::size_t> factors(size + 1);  // a proper one of each number, where the sieve has met one
  for (std::size_t j = 1; j <= size; ++j) {
    if (const std::size_t factor = factors[j]; factor != 0) {
      powers[j - 1] = FastValue::of(normalized(powers[factor - 1].ball() * powers[j / factor - 1].ball()));
      continue;
    }
    check_interrupt();
    powers[j - 1] = FastValue::of(power_law_entry(j - 1, exponent, fast_value_bits));
    for (std::size_t multiple = j; j > 1 && multiple <= size / j; ++multiple) factors[multiple * j] = j;
  }
  return powers;
}

bool FastSpectrum::takes(std::size_t points) const {
  // In units of a kernel's time for one entry at one point, ball arithmetic takes about this long for each entry,
  // once, and for each point.
  constexpr double balls_per_entry = 64;
  constexpr double balls_per_point = 0x1p15;
  // A list that is not of doubles must first be converted, at about the cost that ball arithmetic has for it.
  constexpr std::size_t most_converted = 1 << 17;
  const SpectrumData& data = spectrum_.data();
  if (data.has_endless_entries() || !spectrum_.negative_count().is_zero() || spectrum_.rank().is_zero()) return false;
  if (data.eigenvalues().doubles().empty() && data.size() > most_converted) return false;
  const auto size = static_cast<double>(data.size());
  const auto count = static_cast<double>(offered_ += points);
  return points == 0 || size * count <= balls_per_entry * size + balls_per_point * count;
}

void in_parts(std::size_t entries, std::size_t points, const std::function<void(std::size_t, std::size_t)>& work) {
  constexpr std::size_t terms_per_part = 1 << 16;  // a few milliseconds
  const std::size_t each = std::bit_ceil(terms_per_part / entries);
  parallel_for((points + each - 1) / each,
               [&](std::size_t part) { work(part * each, std::min(each, points - part * each)); });
}

const fast::SpectrumNumbers& FastSpectrum::numbers() const {
  const auto make = [&] {
    const SpectrumData& data = spectrum_.data();
    const auto enclose = [&](std::size_t entry) { return FastValue::of(data.enclose(entry, fast_value_bits)); };
    auto made = std::make_unique<Lists>();
    if (const std::optional<PowerLaw>& law = data.power_law(); law && law->begin == 0) {
      std::vector<FastValue> entries = fast_power_law(law->end, law->exponent);
      entries.resize(data.size(), FastValue::exactly(0));
      made->eigenvalues = FastList(entries);
    } else {
      made->eigenvalues = data.eigenvalues().empty() ? FastList(data.size(), enclose) : FastList(data.eigenvalues());
    }
    made->multiplicities = FastList(data.multiplicities());
    const FastValue least = FastValue::of(data.summary().least_positive);
    const double greatest = FastValue::of(data.summary().greatest).high;
    made->numbers = {data.size(),
                     made->eigenvalues.column(),
                     made->multiplicities.column(),
                     FastValue::of(spectrum_.dimension()),
                     FastValue::of(spectrum_.rank()),
                     least.high,
                     greatest,
                     greatest * spectrum_.rank().to_double(),
                     FastValue::of(-least.ball())};
    return made;
  };
  return lists_.get(0, make)->numbers;
}

}  // namespace rmtcert::detail
