#include "catalog/grid.hpp"

#include "numeric/parallel.hpp"
#include "numeric/quantity_definition.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::catalog {

Grid::Grid(const Quantity& quantity, Arguments& arguments) {
  constexpr std::size_t max_size = 10'000'000'000;
  for (const std::string& name : quantity.coordinates()) axes_.push_back(arguments.points(name));
  if (axes_.empty()) axes_.push_back({quantity.definition().rows, [](std::size_t row) { return Rational(row); }});
  for (const io::List& axis : axes_) {
    if (axis.size > max_size / size_)
      throw InputError("the grid has more than " + std::to_string(max_size) + " points");
    size_ *= axis.size;
  }
}

std::vector<Rational> Grid::points(std::size_t first, std::size_t count) const {
  std::vector<Rational> result(count * axes_.size());
  detail::parallel_for(count, [&](std::size_t row) {
    std::size_t index = first + row;
    for (std::size_t k = axes_.size(); k-- > 0; index /= axes_[k].size) {
      result[row * axes_.size() + k] = axes_[k].at(index % axes_[k].size);
    }
  });
  return result;
}

}  // namespace rmtcert::catalog
