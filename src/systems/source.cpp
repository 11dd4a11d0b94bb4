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
  long bits = 0;
  for (const Syntax& entry : list.operands) {
    expression::Expression nodes;
    const expression::Node value = nodes[translate(entry, nodes, [&](const Syntax&) { return nodes.pi(); })];
    if (value.op != Op::constant) throw TextError(entry.place, "an entry of a list must be a rational number");
    for (NodeId id = 0; id < nodes.size(); ++id) bits += nodes[id].number.height_bits();
    if (bits > Translator::max_folded_bits)
      throw TextError(entry.place, "the entries of this list have too many digits");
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

/// How many values of its lists and Gaussians a loop runs through, with those of the loops inside it.
double count_terms(const Tape& tape, const Loop& loop, const Inputs& inputs) {
  constexpr double terms_per_expectation = 300;  // about the nodes of its rules
  double inside = 0;
  for (const Step& step : loop.steps) {
    if (step.kind == Step::Kind::loop) inside += count_terms(tape, tape.loops[step.first], inputs);
  }
  const double own =
      loop.lists.empty() ? terms_per_expectation : static_cast<double>(inputs.lists[loop.lists[0]]->exact.size());
  return own * std::max(inside, 1.0);
}

/// Limits on work are looked at between evaluations, so a single one must be able to end.
void refuse_endless_sums(const Tape& tape, const Inputs& inputs) {
  constexpr double most_terms = 1e8;  // a minute or two in balls
  for (const Loop& loop : tape.loops) {
    const double terms = loop.is_top ? count_terms(tape, loop, inputs) : 0;
    if (terms <= most_terms) continue;
    throw TextError(
        loop.place,
        fmt::format("this has about {:.2g} terms with those nested in it, and the limit is {:g}", terms, most_terms));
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
  for (const Tape* tape : {&general.start, &general.residuals, &general.margins})
    refuse_endless_sums(*tape, instance.inputs);
  for (const Tape& tape : general.outputs) refuse_endless_sums(tape, instance.inputs);

  Constants exponents;
  for (const std::size_t k : general.exponent_parameters)
    exponents[general.parameters[k]] = instance.inputs.parameters[k];
  if (!exponents.empty()) instance.equations = compiled(given, exponents);
  return instance;
}

}  // namespace rmtcert::detail::systems
