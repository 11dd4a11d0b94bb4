#include "python/results.hpp"

#include <algorithm>
#include <cstring>

#include "catalog/sweep.hpp"
#include "check/judge.hpp"
#include "numeric/decimal.hpp"
#include "numeric/quantity_definition.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::python {
namespace {

constexpr int hexadecimal = 16;
/// Enclosures are made this many points at a time, so that a long array of doubles needs no more room than itself.
constexpr std::size_t batch_points = 8192;

std::string to_hexadecimal(const fmpz* integer) {
  std::string text(fmpz_sizeinbase(integer, hexadecimal) + 2, '\0');
  fmpz_get_str(text.data(), hexadecimal, integer);
  text.resize(std::strlen(text.c_str()));
  return text;
}

Bounds to_bounds(const Value& value) {
  std::optional<std::pair<Ratio, Ratio>> ends;
  if (value.exact()) {
    ends.emplace(to_ratio(*value.exact()), to_ratio(*value.exact()));
  } else if (value.is_certified()) {
    ends.emplace(to_ratio(value.enclosure().lower()), to_ratio(value.enclosure().upper()));
  }
  return {value.to_string(), value.to_double(), std::move(ends), value.note()};
}

Results no_results(const Accuracy& accuracy) {
  return accuracy.is_binary64() ? Results(std::vector<double>()) : Results(std::vector<Bounds>());
}

/// `subject` is called only to say what is undecided.
template <class Subject>
void append(Results& results, const Value& value, Subject subject) {
  if (value.status() == Status::undecided) throw UndecidedError(subject() + " is undecided: " + value.reason());
  if (auto* doubles = std::get_if<std::vector<double>>(&results)) {
    doubles->push_back(value.to_double());
  } else {
    std::get<std::vector<Bounds>>(results).push_back(to_bounds(value));
  }
}

/// The points of a call, as rows.
class Points {
 public:
  Points(const Quantity& quantity, std::vector<Array> columns) : columns_(std::move(columns)) {
    if (columns_.size() != std::max<std::size_t>(quantity.coordinates().size(), 1)) {
      throw InputError("a coordinate of the points is missing");
    }
    for (const Array& column : columns_) {
      if (column.size() == 1) continue;
      if (size_ != 1 && size_ != column.size()) throw InputError("the coordinates differ in length");
      size_ = column.size();
    }
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool are_binary64() const {
    return std::all_of(columns_.begin(), columns_.end(), std::mem_fn(&Array::is_binary64));
  }

  [[nodiscard]] std::vector<double> doubles() const {
    std::vector<double> flat(size_ * columns_.size());
    for (std::size_t k = 0; k < columns_.size(); ++k) {
      const std::span<const double> column = columns_[k].doubles();
      for (std::size_t row = 0; row < size_; ++row) flat[row * columns_.size() + k] = column[place(k, row)];
    }
    return flat;
  }

  [[nodiscard]] std::vector<Rational> exact(std::size_t first, std::size_t count) const {
    std::vector<Rational> flat;
    for (std::size_t row = first; row < first + count; ++row) {
      for (std::size_t k = 0; k < columns_.size(); ++k) flat.push_back(columns_[k][place(k, row)]);
    }
    return flat;
  }

  [[nodiscard]] std::string describe(const Quantity& quantity, std::size_t row) const {
    std::string text;
    for (std::size_t k = 0; k < catalog::shown_coordinates(quantity).size(); ++k) {
      const Rational x = columns_[k][place(k, row)];
      text += (k == 0 ? " at " : ", ") + quantity.coordinates()[k] + " = " +
              (columns_[k].is_binary64() ? detail::to_shortest(x.to_double()) : detail::abbreviated(x.to_string()));
    }
    return text;
  }

 private:
  [[nodiscard]] std::size_t place(std::size_t k, std::size_t row) const { return columns_[k].size() == 1 ? 0 : row; }

  std::vector<Array> columns_;
  std::size_t size_ = 1;
};

std::vector<double> round_at_doubles(const Quantity& quantity, const Points& points,
                                     const std::vector<std::size_t>& fields) {
  const std::vector<double> all = quantity.evaluate_binary64(points.doubles());
  const std::size_t width = quantity.fields().size();
  std::vector<double> wanted;
  wanted.reserve(points.size() * fields.size());
  for (std::size_t row = 0; row < points.size(); ++row) {
    for (const std::size_t field : fields) wanted.push_back(all[row * width + field]);
  }
  return wanted;
}

Results evaluate_exactly(const Quantity& quantity, const Points& points, const std::vector<std::size_t>& fields,
                         const Accuracy& accuracy) {
  Results results = no_results(accuracy);
  for (std::size_t first = 0; first < points.size(); first += batch_points) {
    const std::size_t count = std::min(batch_points, points.size() - first);
    const auto rows = detail::evaluate_rows(quantity, points.exact(first, count), accuracy);
    for (std::size_t row = 0; row < count; ++row) {
      for (const std::size_t field : fields) {
        append(results, rows[row][field],
               [&] { return quantity.fields()[field] + points.describe(quantity, first + row); });
      }
    }
  }
  return results;
}

/// Each setting once for each of its rows, and then the numbers of those rows.
std::vector<Array> listed_points(const Quantity& quantity, const std::vector<Array>& settings) {
  std::vector<std::vector<Rational>> columns(settings.size() + 1);
  const std::vector<std::size_t> counts = row_counts(quantity, settings);
  for (std::size_t index = 0; index < counts.size(); ++index) {
    for (std::size_t row = 0; row < counts[index]; ++row) {
      for (std::size_t k = 0; k < settings.size(); ++k) columns[k].push_back(settings[k][index]);
      columns.back().emplace_back(row);
    }
  }
  return {columns.begin(), columns.end()};
}

}  // namespace

std::vector<std::size_t> row_counts(const Quantity& quantity, const std::vector<Array>& settings) {
  std::vector<std::size_t> counts(settings.empty() ? 1 : settings.front().size());
  for (std::size_t index = 0; index < counts.size(); ++index) {
    std::vector<Rational> setting;
    for (const Array& column : settings) setting.push_back(column[index]);
    counts[index] = catalog::part_at(quantity, setting).definition().rows;
  }
  return counts;
}

Ratio to_ratio(const Rational& x) { return {to_hexadecimal(&x.get()->num), to_hexadecimal(&x.get()->den)}; }

Rational to_rational(const Ratio& ratio) {
  Rational x;
  if (fmpz_set_str(&x.get()->num, ratio.first.c_str(), hexadecimal) != 0 ||
      fmpz_set_str(&x.get()->den, ratio.second.c_str(), hexadecimal) != 0 || fmpz_is_zero(&x.get()->den) != 0) {
    throw InputError("a ratio of two integers is expected");
  }
  fmpq_canonicalise(x.get());
  return x;
}

Results to_results(const std::vector<Value>& values, const Accuracy& accuracy, const std::string& subject) {
  Results results = no_results(accuracy);
  for (const Value& value : values) append(results, value, [&] { return subject; });
  return results;
}

Results evaluate(const Quantity& quantity, const std::vector<Array>& coordinates,
                 const std::vector<std::string>& fields, const Accuracy& accuracy) {
  const Points points(quantity, catalog::lists_rows(quantity) ? listed_points(quantity, coordinates) : coordinates);
  std::vector<std::size_t> wanted;
  wanted.reserve(fields.size());
  for (const std::string& field : fields) wanted.push_back(detail::field_index(quantity, field));
  if (!accuracy.is_binary64() || accuracy.max_bits() || !points.are_binary64()) {
    return evaluate_exactly(quantity, points, wanted, accuracy);
  }
  try {
    return round_at_doubles(quantity, points, wanted);
  } catch (const UndecidedError&) {
    // This way names the point, and is not stopped by a field that was not asked for.
    return evaluate_exactly(quantity, points, wanted, accuracy);
  }
}

}  // namespace rmtcert::python
