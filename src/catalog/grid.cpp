#include "catalog/grid.hpp"

#include <algorithm>

#include "io/formats.hpp"
#include "numeric/parallel.hpp"
#include "numeric/quantity_definition.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::catalog {

Grid::Grid(const Entry& entry, Arguments& arguments)
    : settings_(Settings::given(entry.usage, arguments)), quantity_(swept_quantity(entry, arguments, settings_)) {
  constexpr std::size_t max_size = 10'000'000'000;
  const std::vector<std::string> names = shown_coordinates(quantity_);
  std::size_t each = 1;
  for (std::size_t k = settings_.options.size(); k < names.size(); ++k) {
    const io::List& axis = axes_.emplace_back(arguments.points(names[k]));
    if (axis.size > max_size / each / settings_.size()) {
      throw InputError("the grid has more than " + std::to_string(max_size) + " points");
    }
    each *= axis.size;
  }
  for (std::size_t index = 0; index < settings_.size(); ++index) {
    starts_.push_back(size() + (axes_.empty() ? part_at(quantity_, settings_[index]).definition().rows : each));
  }
}

std::vector<Rational> Grid::points(std::size_t first, std::size_t count) const {
  const std::size_t swept = settings_.options.size(), width = swept + std::max<std::size_t>(axes_.size(), 1);
  std::vector<Rational> result(count * width);
  detail::parallel_for(count, [&](std::size_t row) {
    const auto setting = static_cast<std::size_t>(std::ranges::upper_bound(starts_, first + row) - starts_.begin()) - 1;
    Rational* point = std::ranges::copy(settings_[setting], &result[row * width]).out;
    std::size_t index = first + row - starts_[setting];
    if (axes_.empty()) *point = Rational(index);
    for (std::size_t k = axes_.size(); k-- > 0; index /= axes_[k].size) point[k] = axes_[k].at(index % axes_[k].size);
  });
  return result;
}

std::optional<std::vector<double>> Grid::doubles(std::size_t first, std::size_t count) const {
  const std::size_t swept = settings_.options.size(), width = swept + axes_.size();
  std::vector<double> result(count * width);
  bool are_exact = !axes_.empty();
  const auto as_double = [&](const Rational& x) {
    const std::optional<double> binary = io::as_binary64(x);
    are_exact = are_exact && binary;
    return binary.value_or(0);
  };
  auto next = std::ranges::upper_bound(starts_, first);
  std::vector<double> setting;
  for (std::size_t row = 0; row < count && are_exact; ++row) {
    if (row == 0 || first + row == *next) {
      next = std::ranges::upper_bound(starts_, first + row);
      setting.clear();
      for (const Rational& value : settings_[next - starts_.begin() - 1]) setting.push_back(as_double(value));
    }
    double* point = std::ranges::copy(setting, &result[row * width]).out;
    std::size_t index = first + row - next[-1];
    for (std::size_t k = axes_.size(); k-- > 0; index /= axes_[k].size) {
      const io::List& axis = axes_[k];
      point[k] =
          axis.is_binary64 && axis.nearest ? axis.nearest(index % axis.size) : as_double(axis.at(index % axis.size));
    }
  }
  return are_exact ? std::optional(std::move(result)) : std::nullopt;
}

}  // namespace rmtcert::catalog
