#include "systems/source.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "expression/formula.hpp"
#include "systems/language/translator.hpp"

namespace rmtcert::detail::systems {
namespace {

using expression::Statement;
using expression::Syntax;

/// Of `list NAME = [a, b, ...]`.
Array default_entries(const Syntax& list) {
  if (list.kind != Syntax::Kind::list) throw TextError(list.place, "expected a list, such as [1, 2, 3]");
  std::vector<Rational> entries;
  for (const Syntax& entry : list.operands) {
    expression::Expression nodes;
    const expression::Node value = nodes[translate(entry, nodes, [&](const Syntax&) { return nodes.pi(); })];
    if (value.op != Op::constant) throw TextError(entry.place, "an entry of a list must be a rational number");
    entries.push_back(value.number);
  }
  return entries;
}

void require_equal_lengths(const Instance& instance) {
  for (const auto& [place, lists] : instance.equations->sums) {
    const auto length = [&](std::size_t list) { return instance.inputs.lists[list]->exact.size(); };
    for (const std::size_t other : lists) {
      if (length(other) == length(lists[0])) continue;
      const std::vector<std::string>& names = instance.equations->lists;
      throw TextError(place, fmt::format("this runs over lists of unequal length: {} has {} entries, and {} has {}",
                                         names[lists[0]], length(lists[0]), names[other], length(other)));
    }
  }
}

}  // namespace

Source::Source(std::string_view text) : program_(expression::parse_program(text)) {}

bool Source::is_list(const std::string& name) const {
  return std::any_of(program_.begin(), program_.end(), [&](const Statement& statement) {
    return statement.kind == Statement::Kind::list && statement.name == name;
  });
}

std::shared_ptr<const Equations> Source::compiled(const std::set<std::string>& given, const Constants& fixed) const {
  return compiled_.get({given, fixed},
                       [&] { return std::make_shared<const Equations>(compile(program_, given, fixed)); });
}

std::set<std::string> Source::inputs() const {
  std::set<std::string> names = mentioned_names(program_);
  for (const Statement& statement : program_) {
    names.erase(statement.name);
    if (statement.kind == Statement::Kind::parameter || statement.kind == Statement::Kind::list)
      names.insert(statement.name);
  }
  return names;
}

Instance Source::bind(const Lists& lists, const System::Values& numbers) const {
  std::set<std::string> given;
  for (const auto& entry : lists) given.insert(entry.first);
  for (const auto& entry : numbers) given.insert(entry.first);
  Instance instance = {compiled(given, {})};
  const Equations& general = *instance.equations;
  for (const std::string& name : general.parameters) {
    const Array& value = numbers.at(name);
    if (value.size() != 1)
      throw InputError(
          fmt::format("'{}' is one number, not {}: for a list, write 'list {}'", name, value.size(), name));
    instance.inputs.parameters.push_back(value[0]);
  }
  for (const std::string& name : general.lists) {
    const auto declaration = std::find_if(program_.begin(), program_.end(),
                                          [&](const Statement& statement) { return statement.name == name; });
    instance.inputs.lists.push_back(lists.contains(name)
                                        ? lists.at(name)
                                        : std::make_shared<const List>(default_entries(declaration->operands[0])));
    const Array& entries = instance.inputs.lists.back()->exact;
    if (entries.empty() || (entries.rows() > 1 && entries.columns() > 1)) {
      throw TextError(declaration->place,
                      "'" + name + (entries.empty() ? "' has no entries" : "' is given a matrix, not a list"));
    }
  }
  require_equal_lengths(instance);

  Constants exponents;
  for (const std::size_t k : general.exponent_parameters)
    exponents[general.parameters[k]] = instance.inputs.parameters[k];
  if (!exponents.empty()) instance.equations = compiled(given, exponents);
  return instance;
}

}  // namespace rmtcert::detail::systems
