#include "rmtcert/systems/system.hpp"

#include "numeric/quantity_definition.hpp"
#include "systems/outcome.hpp"
#include "systems/source.hpp"

namespace rmtcert {

using detail::systems::Instance;

System::System(std::string_view text, const Values& values)
    : source_(std::make_shared<const detail::systems::Source>(text)) {
  assign(values);
}

System::System(std::shared_ptr<const detail::systems::Source> source, detail::systems::Lists lists, Values numbers)
    : source_(std::move(source)), lists_(std::move(lists)), numbers_(std::move(numbers)) {
  assign({});
}

void System::assign(const Values& values) {
  for (const auto& [name, value] : values) {
    if (source_->is_list(name)) {
      lists_[name] = std::make_shared<const detail::systems::List>(value);
    } else {
      numbers_[name] = value;
    }
  }
  instance_ = std::make_shared<const Instance>(source_->bind(lists_, numbers_));
}

System System::with(const Values& values) const {
  System result = *this;
  result.assign(values);
  return result;
}

std::vector<std::string> System::fields() const { return instance_->equations->field_names(); }

Solutions System::solve(const Accuracy& accuracy, const SolveOptions& options) const {
  const auto outcome =
      detail::systems::find_solutions(*instance_, accuracy, options.max_boxes,
                                      options.neighbour != nullptr ? options.neighbour->outcome.get() : nullptr);
  Solutions result = {{}, outcome->notes, outcome->is_complete, outcome};
  for (std::size_t row = 0; row < outcome->rows.size(); ++row) result.rows.push_back(values_of(outcome, row));
  return result;
}

Quantity Solutions::quantity() const { return quantity_of(outcome); }

}  // namespace rmtcert
