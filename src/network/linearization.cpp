#include "rmtcert/network/linearization.hpp"

#include <algorithm>
#include <numeric>

#include "network/model.hpp"
#include "numeric/floating_point_guard.hpp"
#include "numeric/refine.hpp"
#include "numeric/supervision.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert {
namespace {

using detail::Enclosure;
using detail::network::Enclosures;
using detail::network::for_neuron;
using detail::network::LayerMatrix;
using detail::network::Neuron;
using Matrix = Linearization::Matrix;
using Part = LayerCoefficients::Part;

Enclosure field(Ball value, std::optional<Ball> scale, const Enclosures& source) {
  Enclosure result = Enclosure::of(detail::activation::within_range(std::move(value)));
  result.scale = std::move(scale);
  result.reason = source.limit;
  result.is_last = !source.limit.empty();
  return result;
}

/// The slope of a perfect correlation, which no slope exceeds.
Ball slope_scale(const Neuron& neuron) { return sqrt(neuron.moments.variance / neuron.input.variance); }

/// The rows of the table of coefficients, without their values, and those values' enclosures in order.
struct Table {
  std::vector<LayerCoefficients> rows;
  std::vector<Enclosure> fields;

  explicit Table(const Enclosures& source) {
    for (std::size_t depth = 0; depth < source.layers.size(); ++depth) {
      add_neurons(source, Part::student, depth, source.layers[depth].student);
      add_neurons(source, Part::teacher, depth, source.layers[depth].teacher);
      add_pairs(source, depth);
    }
  }

  void add_row(Part part, std::size_t depth, std::size_t index, std::size_t count) {
    rows.push_back({part, depth + 1, count == 1 ? std::nullopt : std::optional(index + 1)});
  }

  void add_neurons(const Enclosures& source, Part part, std::size_t depth, const std::vector<Neuron>& neurons) {
    for (std::size_t i = 0; i < neurons.size(); ++i) {
      const auto& [model, input, moments] = neurons[i];
      add_row(part, depth, i, neurons.size());
      fields.push_back(field(input.variance, std::nullopt, source));
      fields.push_back(field(moments.slope, slope_scale(neurons[i]), source));
      fields.push_back(field(moments.residual, moments.variance, source));
      fields.push_back(field(moments.mean, sqrt(moments.variance + moments.mean * moments.mean), source));
    }
  }

  void add_pairs(const Enclosures& source, std::size_t depth) {
    const auto& [students, teachers, pairs] = source.layers[depth];
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      const Neuron& f = for_neuron(students, i);
      const Neuron& g = for_neuron(teachers, i);
      add_row(Part::cross, depth, i, pairs.size());
      fields.push_back(field(pairs[i].covariance, f.scale() * g.scale(), source));
      fields.push_back(field(f.moments.slope * g.moments.slope, slope_scale(f) * slope_scale(g), source));
      fields.push_back(field(pairs[i].residual.value, sqrt(f.moments.variance * g.moments.variance), source));
    }
  }
};

/// The width of the features on the rows of a matrix, and on its columns.
std::pair<std::size_t, std::size_t> shape(const Network& network, Matrix matrix) {
  if (matrix != Matrix::omega && network.teacher.empty()) throw InputError("the network has no teacher");
  const auto width = [&](bool is_student) {
    return (is_student ? network.student : network.teacher).back().weights.rows();
  };
  return {width(matrix != Matrix::psi), width(matrix == Matrix::omega)};
}

const LayerMatrix& select(const Enclosures& source, Matrix matrix) {
  return matrix == Matrix::omega ? source.omega : matrix == Matrix::psi ? source.psi : source.phi;
}

std::vector<Ball> deviations(const LayerMatrix& covariance) {
  std::vector<Ball> values = covariance.diagonal();
  for (Ball& value : values) value = sqrt(value.at_bits(Ball::default_bits));
  return values;
}

RealMatrix real_matrix(const std::shared_ptr<const detail::NetworkModel>& model, Matrix matrix) {
  const auto [rows, columns] = shape(model->network(), matrix);
  return RealMatrix::computed(rows, columns, [model, matrix](int bits) {
    const std::shared_ptr<const Enclosures> source = model->at({bits});
    const LayerMatrix& all = select(*source, matrix);
    std::vector<Ball> entries(all.rows() * all.columns());
    for (std::size_t k = 0; k < entries.size(); ++k)
      entries[k] = detail::activation::within_range(all.ball(k / all.columns(), k % all.columns()));
    return entries;
  });
}

/// The first attempt of `refine` is rounded up to whole words, but here every bit costs. Beside the digits, it needs
/// only enough to round the worst of some 10^5 entries, many of which are far below their scale.
int aim(int bits, const Accuracy& accuracy) {
  constexpr int margin = 38;
  return bits == accuracy.first_bits() ? std::min(bits, accuracy.digit_count() * 10 / 3 + margin) : bits;
}

/// Null if no layer suits the fast arithmetic.
std::shared_ptr<const Enclosures> fast_enclosures(const detail::NetworkModel& model, const Accuracy& accuracy) {
  const detail::network::Attempt attempt = detail::network::plan_fast_attempt(model.network(), accuracy);
  return attempt.fast_layers > 0 ? model.at(attempt) : nullptr;
}

using Places = std::vector<std::size_t>;
/// The enclosures of these among some numbers.
using Fields = std::function<std::vector<Enclosure>(const Enclosures& source, const Places& places)>;

/// The values at these places, by ball arithmetic alone.
std::vector<Value> by_balls(const detail::NetworkModel& model, const Fields& fields, const Places& places,
                            const Accuracy& accuracy) {
  if (places.empty()) return {};
  return detail::refine({.enclose = [&](int bits) { return fields(*model.at({aim(bits, accuracy)}), places); }},
                        accuracy);
}

/// All `count` of them. What the fast attempt leaves undecided, or near zero, goes to ball arithmetic.
std::vector<Value> all_values(const detail::NetworkModel& model, const Fields& fields, std::size_t count,
                              const Accuracy& accuracy) {
  const detail::FloatingPointGuard guard;
  Places all(count), left;
  std::iota(all.begin(), all.end(), 0);
  const std::shared_ptr<const Enclosures> source = fast_enclosures(model, accuracy);
  if (!source) return by_balls(model, fields, all, accuracy);
  std::vector<Value> values;
  values.reserve(count);
  for (Enclosure& enclosure : fields(*source, all)) {
    const Value& value = values.emplace_back(std::move(enclosure), accuracy, accuracy.first_bits());
    const bool has_sign = value.enclosure().is_nonzero() || value.enclosure().is_zero();
    if (!value.is_certified() || !has_sign) left.push_back(values.size() - 1);
  }
  std::vector<Value> rest = by_balls(model, fields, left, accuracy);
  for (std::size_t k = 0; k < left.size(); ++k) values[left[k]] = std::move(rest[k]);
  return values;
}

Fields entry_fields(Matrix matrix) {
  return [matrix](const Enclosures& source, const Places& places) {
    const std::vector<Ball> rows = deviations(matrix == Matrix::psi ? source.psi : source.omega);
    const std::vector<Ball> columns = deviations(matrix == Matrix::omega ? source.omega : source.psi);
    std::vector<Enclosure> fields;
    fields.reserve(places.size());
    for (const std::size_t place : places) {
      detail::check_interrupt();
      const std::size_t i = place / columns.size(), j = place % columns.size();
      fields.push_back(field(select(source, matrix).ball(i, j), rows[i] * columns[j], source));
    }
    return fields;
  };
}

}  // namespace

Linearization::Linearization(Network network)
    : model_(std::make_shared<const detail::NetworkModel>(std::move(network))),
      omega_(real_matrix(model_, Matrix::omega)) {}

const Network& Linearization::network() const { return model_->network(); }

bool Linearization::has_teacher() const { return !model_->network().teacher.empty(); }
RealMatrix Linearization::omega() const { return omega_; }

// Copies of one RealMatrix are known to be equal, which gives ridge regression its exact zero bias.
RealMatrix Linearization::psi() const {
  return model_->is_teacher_the_student() ? omega_ : real_matrix(model_, Matrix::psi);
}

RealMatrix Linearization::phi() const {
  return model_->is_teacher_the_student() ? omega_ : real_matrix(model_, Matrix::phi);
}

const std::vector<std::string>& Linearization::notes() const { return model_->notes(); }

std::vector<Value> Linearization::entries(Matrix matrix, const Accuracy& accuracy) const {
  const auto [rows, columns] = shape(model_->network(), matrix);
  if (model_->is_teacher_the_student()) matrix = Matrix::omega;
  return all_values(*model_, entry_fields(matrix), rows * columns, accuracy);
}

std::vector<double> Linearization::entries_binary64(Matrix matrix) const {
  const auto [rows, columns] = shape(model_->network(), matrix);
  if (model_->is_teacher_the_student()) matrix = Matrix::omega;
  const detail::FloatingPointGuard guard;
  const std::shared_ptr<const Enclosures> source = fast_enclosures(*model_, Accuracy::binary64());
  const detail::FastMatrix* const fast = source ? select(*source, matrix).fast() : nullptr;
  std::vector<double> results(rows * columns);
  Places left;
  for (std::size_t i = 0, place = 0; i < rows; ++i) {
    for (std::size_t j = 0; j < columns; ++j, ++place) {
      results[place] = fast != nullptr ? (*fast)(i, j).rounded() : detail::fast::not_a_number;
      if (std::isnan(results[place])) left.push_back(place);
    }
  }
  const std::vector<Value> rest = by_balls(*model_, entry_fields(matrix), left, Accuracy::binary64());
  for (std::size_t k = 0; k < left.size(); ++k) {
    if (rest[k].status() == Status::undecided) {
      const std::string name = matrix == Matrix::omega ? "omega" : matrix == Matrix::psi ? "psi" : "phi";
      throw UndecidedError("an entry of " + name + " is undecided: " + rest[k].reason());
    }
    results[left[k]] = rest[k].to_double();
  }
  return results;
}

std::vector<LayerCoefficients> Linearization::coefficients(const Accuracy& accuracy) const {
  const std::shared_ptr<const Enclosures> fast = fast_enclosures(*model_, accuracy);
  const detail::FloatingPointGuard guard;
  Table layout(fast ? *fast : *model_->at({aim(accuracy.first_bits(), accuracy)}));
  const auto fields = [](const Enclosures& source, const Places& places) {
    Table table(source);
    std::vector<Enclosure> chosen;
    for (const std::size_t place : places) chosen.push_back(std::move(table.fields[place]));
    return chosen;
  };
  std::vector<Value> values = all_values(*model_, fields, layout.fields.size(), accuracy);
  std::vector<LayerCoefficients> rows = std::move(layout.rows);
  auto next = std::make_move_iterator(values.begin());
  for (LayerCoefficients& row : rows) {
    row.variance = *next++;
    row.slope = *next++;
    row.residual = *next++;
    if (row.part != Part::cross) row.mean = *next++;
  }
  return rows;
}

}  // namespace rmtcert
