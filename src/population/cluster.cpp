#include "population/cluster.hpp"

#include <optional>

#include "numeric/parallel.hpp"
#include "numeric/supervision.hpp"
#include "population/spectrum_data.hpp"

namespace rmtcert::detail {
namespace {

/// The entries whose powers stay in the cache together, and the blocks that are worth a task.
constexpr std::size_t members_per_block = 128;
constexpr std::size_t blocks_per_task = 32;

void add_to(Series& total, const Series& part, int bits) {
  _arb_vec_add(total.coefficients[0], total.coefficients[0], part.coefficients[0], total.coefficients.size(), bits);
  total.mass += part.mass;
}

/// x^j / j! for j below `count`.
BallVector exponential_terms(const Ball& x, long count, int bits) {
  BallVector terms(count);
  arb_one(terms[0]);
  for (long j = 1; j < count; ++j) {
    arb_mul(terms[j], terms[j - 1], x.get(), bits);
    arb_div_ui(terms[j], terms[j], j, bits);
  }
  return terms;
}

/// Moments in tau' = shift + scale tau from moments in tau. By the binomial theorem, M'_j / j! is the
/// convolution of scale^i M_i / i! with shift^i / i!.
Series translated(const Series& moments, const Ball& shift, const Ball& scale, long count, int bits) {
  BallVector scaled = exponential_terms(scale, count, bits);
  for (long i = 0; i < count; ++i) arb_mul(scaled[i], scaled[i], moments.coefficients[i], bits);
  const BallVector shifts = exponential_terms(shift, count, bits);
  Series result{BallVector(count), moments.mass};
  Ball factorial(1);
  for (long j = 0; j < count; ++j) {
    arb_dot(result.coefficients[j], nullptr, 0, scaled[0], 1, shifts[j], -1, j + 1, bits);
    arb_mul(result.coefficients[j], result.coefficients[j], factorial.get(), bits);
    arb_mul_ui(factorial.get(), factorial.get(), j + 1, bits);
  }
  return result;
}

}  // namespace

Ball WeightedEigenvalues::entry_weight(std::size_t entry) const {
  const Array& multiplicities = spectrum.data().multiplicities();
  if (multiplicities.empty()) return weight ? weight(entry, bits) : Ball(1);
  const Ball copies = multiplicities.enclose(entry, bits);
  return weight ? copies * weight(entry, bits) : copies;
}

Cluster::Cluster(const WeightedEigenvalues& source, std::size_t begin, std::size_t end)
    : source_(source), begin_(begin), end_(end) {
  const Ball range = hull(source.eigenvalue(begin), source.eigenvalue(end - 1));
  centre_ = range.midpoint();
  radius_ = range.widened(ldexp(centre_, -source.bits)).radius();
}

const std::array<std::unique_ptr<Cluster>, 2>& Cluster::halves() const {
  return halves_.get(0, [&] {
    const std::size_t middle = begin_ + size() / 2;
    return std::array{std::make_unique<Cluster>(source_, begin_, middle),
                      std::make_unique<Cluster>(source_, middle, end_)};
  });
}

const std::vector<WeightedEigenvalue>& Cluster::members() const {
  return members_.get(0, [&] {
    std::vector<WeightedEigenvalue> members;
    members.reserve(size());
    for (std::size_t position = begin_; position < end_; ++position) {
      check_interrupt();
      members.push_back({source_.eigenvalue(position), source_.entry_weight(source_.order[position])});
    }
    return members;
  });
}

// Each moment is one dot product, of w tau^(stride i) with tau^j for j < stride: few powers need be formed.
Series Cluster::moments_of_block(std::size_t begin, std::size_t end, int lambda_power, long count) const {
  constexpr long stride = 8;
  const int bits = source_.bits;
  const auto length = static_cast<long>(end - begin);
  const Ball inverse_radius = Ball(1) / radius_.at_bits(bits);
  BallVector weights(length);
  BallVector powers(length * (stride + 1));
  Series result{BallVector(count), Ball()};
  for (long i = 0; i < length; ++i) {
    const Ball eigenvalue = source_.eigenvalue(begin + i);
    Ball weight = source_.entry_weight(source_.order[begin + i]);
    for (int power = 0; power < lambda_power; ++power) weight *= eigenvalue;
    const Ball tau = (eigenvalue - centre_) * inverse_radius;
    _arb_vec_set_powers(powers[i * (stride + 1)], tau.get(), stride + 1, bits);
    arb_add_error(result.mass.get(), weight.get());
    arb_swap(weights[i], weight.get());
  }
  for (long j = 0; j < count; ++j) {
    if (j > 0 && j % stride == 0) {
      for (long i = 0; i < length; ++i) arb_mul(weights[i], weights[i], powers[i * (stride + 1) + stride], bits);
    }
    arb_dot(result.coefficients[j], nullptr, 0, weights[0], 1, powers[j % stride], stride + 1, length, bits);
  }
  result.mass = result.mass.is_finite() ? result.mass.radius() : Ball::indeterminate();
  return result;
}

Series Cluster::moments_of_members(int lambda_power, long count) const {
  // Guard bits keep the rounding of many additions below that of the terms.
  const int sum_bits = source_.bits + 16;
  constexpr std::size_t task_size = members_per_block * blocks_per_task;
  const auto sum_of_task = [&](std::size_t task) {
    check_interrupt();
    Series total{BallVector(count), Ball()};
    const std::size_t end = std::min(end_, begin_ + (task + 1) * task_size);
    for (std::size_t begin = begin_ + task * task_size; begin < end; begin += members_per_block) {
      add_to(total, moments_of_block(begin, std::min(end, begin + members_per_block), lambda_power, count), sum_bits);
    }
    return total;
  };
  if (size() <= task_size) return sum_of_task(0);
  std::vector<std::optional<Series>> parts((size() + task_size - 1) / task_size);
  parallel_for(parts.size(), [&](std::size_t task) { parts[task].emplace(sum_of_task(task)); });
  Series total{BallVector(count), Ball()};
  for (const std::optional<Series>& part : parts) add_to(total, *part, sum_bits);
  return total;
}

/// lambda tau^j = centre tau^j + radius tau^(j + 1), so the result is one moment shorter.
Series Cluster::times_eigenvalue(const Series& lower) const {
  Series result{BallVector(lower.coefficients.size() - 1), lower.mass * (abs(centre_) + radius_)};
  for (long j = 0; j < result.coefficients.size(); ++j) {
    arb_mul(result.coefficients[j], lower.coefficients[j], centre_.get(), source_.bits);
    arb_addmul(result.coefficients[j], lower.coefficients[j + 1], radius_.get(), source_.bits);
  }
  return result;
}

Series Cluster::moments_of_halves(int lambda_power) const {
  const int bits = source_.bits;
  const Ball radius = radius_.at_bits(bits);
  Series total{BallVector(series_length()), Ball()};
  for (const auto& half : halves()) {
    const Ball shift = (half->centre_ - centre_) / radius;
    add_to(total, translated(half->moments(lambda_power), shift, half->radius_ / radius, series_length(), bits), bits);
  }
  return total;
}

// A narrow cluster is summed from its members, once for all powers of lambda. In a wide one that would cancel,
// so it is made from its halves: then the clusters that a positive kappa needs cost one pass in all.
const Series& Cluster::moments(int lambda_power) const {
  return moments_.get(lambda_power, [&] {
    if (is_less(ldexp(radius_, decay_bits), abs(centre_)) == Truth::yes) {
      return lambda_power == 0 ? moments_of_members(0, series_length() + max_lambda_power)
                               : times_eigenvalue(moments(lambda_power - 1));
    }
    return is_small() ? moments_of_members(lambda_power, series_length()) : moments_of_halves(lambda_power);
  });
}

const Series& Cluster::series(const Term& term) const {
  return series_.get({term.lambda_power, term.order}, [&] {
    const int bits = source_.bits;
    const Series& source = moments(term.lambda_power);
    Series result{BallVector(series_length()), source.mass};
    arb_set(result.coefficients[0], source.coefficients[0]);
    Rational factor = 1;
    for (long j = 1; j < series_length(); ++j) {
      factor = term.order == Term::logarithm ? Rational(-1, j) : factor * Rational(j + term.order - 1, j);
      arb_mul(result.coefficients[j], source.coefficients[j], Ball(factor, bits).get(), bits);
    }
    return result;
  });
}

}  // namespace rmtcert::detail
