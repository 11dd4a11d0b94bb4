#include "verify/system_plan.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "catalog/grid.hpp"
#include "catalog/movable.hpp"
#include "catalog/system.hpp"
#include "numeric/decimal.hpp"
#include "numeric/quantity_definition.hpp"
#include "systems/in_double.hpp"

namespace rmtcert::verify {
namespace {

using detail::systems::DoubleRun;
using Solve = std::function<std::optional<DoubleRun>(const System&, std::span<const double> start)>;

/// A method starts from the solution with so many digits: near enough to head for it, and far from done.
constexpr long start_digits = 2;
/// Each case runs the methods, and then solves the system again for every move of its inputs.
constexpr std::size_t most_cases = 1000;

std::string shell_word(const std::string& text) {
  const bool is_plain =
      text.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=./,:") ==
      std::string::npos;
  std::string word;
  for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return is_plain ? text : "'" + word + "'";
}

study::Method started_nearby(std::string name, std::string description, Solve solve,
                             std::function<System(std::span<const Rational>)> system_at) {
  const auto run = [solve = std::move(solve), system_at = std::move(system_at)](const study::Subject& subject,
                                                                                std::size_t index) {
    const std::vector<Rational>& point = subject.cases[index].point;
    std::vector<double> start;
    for (const Value& value : subject.quantity.evaluate(point, Accuracy::digits(2 * start_digits))) {
      if (start.size() == subject.equation->fields.size()) break;
      const Rational middle = value.enclosure().midpoint().lower();
      start.push_back(Rational::parse(detail::to_significant(middle, start_digits)).to_double());
    }
    const std::optional<DoubleRun> found = solve(system_at(point), start);
    return found ? std::optional(study::Answer::of_doubles(found->unknowns, found->converged)) : std::nullopt;
  };
  return {std::move(name), std::move(description), run};
}

}  // namespace

study::Plan system_plan(catalog::Arguments& arguments) {
  const catalog::Entry& entry = catalog::find_entry("solve", "");
  catalog::Arguments unread(Accuracy::binary64());
  unread.guard_files([arguments](const std::string& source) { arguments.will_read(source); });
  std::string command = "rmtcert verify";
  for (const std::string& option : std::vector(arguments.names())) {
    const std::string name = catalog::assigned_name(option);
    if (name.empty() && option != "system") continue;
    const std::string text = arguments.take_text(option);
    unread.set(option, text);
    command += name.empty() ? " --system " + shell_word(text) : " --set " + shell_word(name + "=" + text);
  }
  catalog::Arguments read = unread;
  const catalog::Grid grid(entry, read);
  read.require_all_read();
  if (grid.size() == 0) throw InputError("the system has no solution to study");
  if (grid.size() > most_cases)
    throw InputError(fmt::format("a study takes at most {} solutions, not {}", most_cases, grid.size()));

  catalog::Arguments again = unread;
  catalog::Settings settings = catalog::Settings::given(entry.usage, again);
  settings.values.resize(settings.options.size());
  const auto system_at = [unread, settings](std::span<const Rational> point) {
    std::optional<System> system;
    settings.apply(unread, point.first(settings.options.size()),
                   [&](catalog::Arguments& own) { system = catalog::read_system(own); });
    return *system;
  };
  std::vector<std::string> unknowns = grid.quantity().fields();
  unknowns.resize(detail::systems::count_unknowns(system_at(settings[0])));
  study::Equation equation{
      "system", "your equations",
      fmt::format("Each method starts from a solution rounded to {} digits, and is judged on the unknowns.",
                  start_digits),
      catalog::shown_coordinates(grid.quantity()), unknowns};
  equation.methods = {
      started_nearby("damped iteration",
                     "Each step goes half way to the right sides, until nothing moves. It applies only where each "
                     "equation has an unknown alone on one side.",
                     detail::systems::iterate_in_double, system_at),
      started_nearby("Newton's method", "With derivatives from the formulas, and each step halved until it helps.",
                     detail::systems::newton_in_double, system_at)};
  study::Subject subject{"solution",
                         "the solutions of your equations",
                         std::make_shared<const study::Equation>(std::move(equation)),
                         grid.quantity(),
                         {},
                         catalog::movable_parameters(entry, unread, read, settings)};
  for (std::size_t row = 0; row < grid.size(); ++row) {
    std::vector<Rational> point = grid.points(row, 1);
    const std::string region = "solution " + (point.back() + 1).to_string();
    subject.cases.push_back({std::move(point), region});
  }
  return {{std::move(subject)}, {.moved_ulps = study::study_ulps, .move = Move::all}, command};
}

}  // namespace rmtcert::verify
