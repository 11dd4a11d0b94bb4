#include "catalog/grid.hpp"

#include <algorithm>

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

}  // namespace rmtcert::catalog
