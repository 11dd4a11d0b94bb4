#include "ridge/target.hpp"

#include <fmt/core.h>

#include "numeric/decimal.hpp"
#include "numeric/supervision.hpp"
#include "population/dense/features.hpp"
#include "population/dense/source.hpp"
#include "population/spectrum_data.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail {
namespace {

using Form = Target::Form;

/// Larger products are enclosed at each precision instead.
constexpr std::size_t most_exact_entries = 1 << 20;

std::vector<Rational> rationals_of(const Array& list) {
  std::vector<Rational> entries;
  for (std::size_t index = 0; index < list.size(); ++index) entries.push_back(list[index]);
  return entries;
}

Array as_column(const Array& list, const char* option, std::size_t size, const char* counted) {
  if (list.columns() != 1 && list.rows() != 1) {
    throw InputError(fmt::format("{} must be a list, not a {} x {} matrix", option, list.rows(), list.columns()));
  }
  if (list.size() != size) {
    throw InputError(
        fmt::format("{} has {} entries, but needs {}: one for each {}", option, list.size(), size, counted));
  }
  return list.columns() == 1 ? list : rationals_of(list);
}

const Rational& as_variance(const Rational& value, const char* option) {
  if (value.sign() < 0)
    throw InputError(fmt::format("{} must not be negative, but is {}", option, to_significant(value, 6)));
  return value;
}

/// The product of a matrix and a column, in the arithmetic that `entry(index)` and `column` share.
template <class Number, class Entry>
std::vector<Number> multiply(std::size_t rows, Entry entry, const std::vector<Number>& column) {
  std::vector<Number> product(rows);
  for (std::size_t row = 0; row < rows; ++row) {
    check_interrupt();
    for (std::size_t k = 0; k < column.size(); ++k) product[row] += entry(row * column.size() + k) * column[k];
  }
  return product;
}

/// The entries of `matrix`, taken as `rows` rows, times `column`.
RealMatrix times(const RealMatrix& matrix, std::size_t rows, const Array& column) {
  const Array* exact = matrix.exact();
  if (exact != nullptr && exact->size() <= most_exact_entries) {
    return Array(multiply(
        rows, [&](std::size_t index) { return (*exact)[index]; }, rationals_of(column)));
  }
  return RealMatrix::computed(rows, 1, [=](int bits) {
    const std::vector<Ball> factors = RealMatrix(column).enclose(bits);
    if (const Array* array = matrix.exact()) {
      return multiply(
          rows, [&](std::size_t index) { return array->enclose(index, bits); }, factors);
    }
    const std::vector<Ball> entries = matrix.enclose(bits);
    return multiply(
        rows, [&](std::size_t index) -> const Ball& { return entries[index]; }, factors);
  });
}

Real only_entry(const RealMatrix& matrix) {
  if (const Array* exact = matrix.exact()) return (*exact)[0];
  return Real::computed([matrix](int bits) { return matrix.enclose(bits).front(); });
}

/// The column with zero beside each zero eigenvalue.
RealMatrix on_range(const RealMatrix& column, const Spectrum& spectrum) {
  const auto project = [spectrum](auto entries) {
    for (std::size_t entry = 0; entry < entries.size(); ++entry) {
      if (spectrum.data().sign(entry) == 0) entries[entry] = 0;
    }
    return entries;
  };
  if (column.exact() != nullptr) return Array(project(rationals_of(*column.exact())));
  return RealMatrix::computed(column.rows(), 1, [=](int bits) { return project(column.enclose(bits)); });
}

Target power_law_target(const TargetPower& labels, const Spectrum& spectrum) {
  const Rational& decay = *labels.exponent;
  const SpectrumData& data = spectrum.data();
  if (!labels.power.empty()) throw InputError("`target_power` and `target_power_law` cannot be used together");
  if (abs(decay) > Spectrum::max_power_law_exponent) {
    throw InputError(fmt::format("`target_power_law` must be from -{0} to {0}", Spectrum::max_power_law_exponent));
  }
  if (data.has_endless_entries() && decay <= 1) {
    throw InputError("without end, `target_power_law` must exceed 1: at " + decay.to_string() +
                     " the sum of the target's power diverges");
  }
  if (!data.has_endless_entries() && spectrum.dimension() != spectrum.size()) {
    throw InputError("`target_power_law` gives each eigenvalue its own power, so it cannot go with `multiplicities`");
  }
  constexpr std::size_t most_listed = 1024;  // more are too many for any exact question
  const auto unlisted = [](int) -> std::vector<Ball> { throw std::logic_error("a power law is summed, not listed"); };
  Target target{.form = Form::power,
                .vector = RealMatrix::computed(0, 1, unlisted),
                .noise = as_variance(labels.noise_variance, "`noise_variance`"),
                .decay = decay};
  if (decay.is_integer() && !data.has_endless_entries() && spectrum.size() <= most_listed) {
    std::vector<Rational> powers;
    for (std::size_t j = 1; j <= spectrum.size(); ++j) powers.push_back(pow(Rational(j), -decay.to_long()));
    target.vector = Array(std::move(powers));
  }
  return target;
}

struct Reducer {
  std::size_t size;
  const DenseCovariance* dense;

  [[nodiscard]] const char* counted() const { return dense != nullptr ? "feature" : "eigenvalue as given"; }

  std::optional<Target> operator()(std::monostate) const { return std::nullopt; }

  std::optional<Target> operator()(const LinearLabels& labels) const {
    return Target{.form = Form::linear,
                  .vector = as_column(labels.theta, "`theta`", size, counted()),
                  .noise = as_variance(labels.noise_variance, "`noise_variance`")};
  }

  std::optional<Target> operator()(const TargetPower& labels) const {
    if (dense != nullptr) {
      throw InputError(fmt::format("`{}` needs a population given by its eigenvalues: beside a matrix, use `theta`",
                                   labels.exponent ? "target_power_law" : "target_power"));
    }
    const Array power = as_column(labels.power, "`target_power`", size, counted());
    for (std::size_t index = 0; index < size; ++index) {
      if (power.is_binary64() && power.doubles()[index] >= 0) continue;
      as_variance(power[index], fmt::format("entry {} of `target_power`", index + 1).c_str());
    }
    return Target{
        .form = Form::power, .vector = power, .noise = as_variance(labels.noise_variance, "`noise_variance`")};
  }

  std::optional<Target> operator()(const GeneralLabels& labels) const {
    return Target{.form = Form::general,
                  .vector = as_column(labels.cross_covariance, "`cross_covariance`", size, counted()),
                  .total = as_variance(labels.label_variance, "`label_variance`")};
  }

  std::optional<Target> operator()(const TeacherLabels& labels) const {
    const RealMatrix& psi = labels.covariance;
    const RealMatrix& phi = labels.cross_covariance;
    require_square(psi, "`teacher_covariance`");
    if (psi.exact() != nullptr) require_nearly_symmetric(*psi.exact(), "`teacher_covariance`");
    if (phi.rows() != size || phi.columns() != psi.rows()) {
      throw InputError(
          fmt::format("`cross_covariance` is {} x {}, but must be {} x {}: a row for each {}, and a column for each "
                      "teacher feature",
                      phi.rows(), phi.columns(), size, psi.rows(), counted()));
    }
    const Array theta = as_column(labels.theta, "`theta`", psi.rows(), "teacher feature");
    // A teacher who is the student gives linear labels, whose error does not cancel. Any note tells of a change.
    const std::optional<RealMatrix> omega =
        dense != nullptr && dense->notes().empty() ? dense->source().given() : std::nullopt;
    if (omega && omega->is_same(psi) && omega->is_same(phi)) return (*this)(LinearLabels{theta, labels.noise_variance});
    const Real total = only_entry(times(times(psi, psi.rows(), theta), 1, theta));
    if (total.exact() != nullptr) as_variance(*total.exact(), "theta^T Psi theta, from `teacher_covariance`,");
    return Target{.form = Form::general,
                  .vector = times(phi, size, theta),
                  .total = total,
                  .noise = as_variance(labels.noise_variance, "`noise_variance`")};
  }

  std::optional<Target> operator()(const ObservedLabels& labels) const {
    const Array* features = dense != nullptr ? dense->features() : nullptr;
    if (features == nullptr) throw InputError("`labels` needs `features`: it holds one label for each sample");
    const Array values = as_column(labels.values, "`labels`", features->rows(), "row of `features`");
    return Target{.form = Form::general,
                  .vector = label_moments(*features, values, dense->centring()),
                  .total = only_entry(label_moments(values, values, dense->centring())),
                  .is_observed = true};
  }
};

}  // namespace

long Target::input_bits() const {
  const long entry_bits = vector.exact() != nullptr ? height_bits(*vector.exact()) : 0;
  return 2 * entry_bits + total.height_bits() + noise_or_zero().height_bits();
}

std::optional<Target> reduce_labels(const Labels& labels, const Spectrum& spectrum) {
  if (std::holds_alternative<std::monostate>(labels)) return std::nullopt;
  const auto* power = std::get_if<TargetPower>(&labels);
  if (power != nullptr && power->exponent) return power_law_target(*power, spectrum);
  if (spectrum.data().has_endless_entries())
    throw InputError("a list of labels needs a finite `p`: without end, give `target_power_law`");
  std::optional<Target> target = std::visit(Reducer{spectrum.size(), nullptr}, labels);
  if (target && target->form == Form::general && spectrum.is_truncated())
    target->vector = on_range(target->vector, spectrum);
  return target;
}

std::optional<Target> reduce_labels(const Labels& labels, const DenseCovariance& covariance) {
  return std::visit(Reducer{covariance.size(), &covariance}, labels);
}

}  // namespace rmtcert::detail
