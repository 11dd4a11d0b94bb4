#include "catalog/system.hpp"

#include <algorithm>

#include "catalog/catalog.hpp"
#include "systems/outcome.hpp"
#include "systems/source.hpp"

namespace rmtcert::catalog {
namespace {

using OutcomePointer = std::shared_ptr<const detail::systems::Outcome>;

/// The columns that tables and checks add beside the fields.
constexpr std::array<std::string_view, 9> own_columns = {"status",  "reason", "note", "bits",          "residual",
                                                         "verdict", "given",  "ulps", "correct_digits"};

/// Runs `work`, and puts the file's name before the place of an error in it.
template <class Work>
auto in_file(const Arguments::Source& source, const Work& work) {
  try {
    return work();
  } catch (const detail::expression::TextError& error) {
    throw InputError((source.path.empty() ? "" : source.path + ", ") + error.what());
  }
}

std::shared_ptr<const detail::systems::Source> read_text(Arguments& arguments) {
  return arguments.shared("system text", [](Arguments& own) {
    const Arguments::Source source = own.source("system");
    return in_file(source, [&] { return std::make_shared<const detail::systems::Source>(source.text); });
  });
}

Options declared_names(Arguments& arguments) {
  const auto text = read_text(arguments);
  std::set<std::string> names = text->inputs();
  for (const std::string& option : arguments.names()) names.insert(assigned_name(option));
  names.erase("");
  Options options;
  for (const std::string& name : names)
    options.push_back({assigned(name), text->is_list(name) ? Type::list : Type::number});
  return options;
}

System::Values read_values(Arguments& arguments, Type type) {
  System::Values values;
  for (const Option& option : declared_names(arguments)) {
    if (option.type != type || !arguments.has(option.name)) continue;
    values[assigned_name(option.name)] =
        type == Type::list ? arguments.list(option.name) : Array{arguments.number(option.name)};
  }
  return values;
}

void require_free_names(const System& system) {
  for (const std::string& name : system.fields()) {
    if (std::ranges::count(own_columns, name) == 0) continue;
    throw InputError("'" + name + "' is the name of a column that tables add themselves: choose another");
  }
}

Quantity make_solutions(Arguments& arguments) {
  const System system = read_system(arguments);
  const long max_boxes = arguments.has("max-boxes") ? arguments.integer("max-boxes", 1, detail::systems::most_boxes)
                                                    : SolveOptions::default_max_boxes;
  std::any& carried = arguments.carried();
  const auto* neighbour = std::any_cast<OutcomePointer>(&carried);
  const OutcomePointer outcome = in_file(arguments.source("system"), [&] {
    return find_solutions(system.instance(), arguments.accuracy(), max_boxes,
                          neighbour != nullptr ? neighbour->get() : nullptr);
  });
  // A setting without a solution leaves the last one to continue from.
  if (!outcome->rows.empty() && outcome->rows.front().doubt.empty()) carried = outcome;
  return quantity_of(outcome);
}

}  // namespace

System read_system(Arguments& arguments) {
  const auto lists = arguments.shared("system lists", [](Arguments& own) {
    detail::systems::Lists prepared;
    for (const auto& [name, entries] : read_values(own, Type::list))
      prepared[name] = std::make_shared<const detail::systems::List>(entries);
    return prepared;
  });
  const System::Values numbers = read_values(arguments, Type::number);
  const System system =
      in_file(arguments.source("system"), [&] { return System(read_text(arguments), lists, numbers); });
  require_free_names(system);
  return system;
}

Model system_model() {
  const Entry entry = {
      {"solve",
       "",
       "The solutions of your own equations, with sums over lists and Gaussian expectations",
       "rmtcert solve 'unknown m in [-2, 2]; m = tanh(beta*m + h)' --set beta=0.5,1.5 --set h=0.1",
       {{"system", Type::text,
         "a file, or the text itself. Statements: parameter a, b = 1/2; list lambda; gaussian z; unknown q in [0, 4]; "
         "[complex] unknown q near 0.5; let t = ...; output mse = ...; LEFT = RIGHT; require A < B. Reductions: "
         "sum(...), mean(...), E(...)",
         "FILE", true},
        {"set", Type::assignments, "The entries of a list, or the value of a parameter; several values are a sweep"},
        {"max-boxes", Type::integer,
         "The most pieces to search (default 100000). More also allow more work, in proportion"}},
       declared_names},
      make_solutions};
  return {entry.usage.model, entry.usage.summary, [](Arguments& arguments) { (void)read_system(arguments); }, {entry}};
}

}  // namespace rmtcert::catalog
