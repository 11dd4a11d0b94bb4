// Turns the list of commands into a parser, and each failure into one message and an exit code.
#include "cli/run.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cerrno>
#include <cstring>
#include <iostream>
#include <list>

#include "app/command.hpp"
#include "cli/terminal.hpp"
#include "io/output_file.hpp"
#include "io/text.hpp"
#include "numeric/floating_point_guard.hpp"
#include "numeric/parallel.hpp"
#include "numeric/supervision.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "rmtcert/numeric/version.hpp"

namespace rmtcert::cli {
namespace {

using app::Command;
using app::Exit;
using catalog::Arguments;
using catalog::Option;
using catalog::Type;

constexpr const char* numbers_help =
    "Numbers are exact as typed: 0.1, 1/3, 1e-900, 0x1.8p-3. A LIST is a,b,c or a:b:count or\n"
    "a:b:count:log, or a file (text, .npy, file.npz:key, or - for standard input).\n"
    "A NUMBER or INTEGER of the model may be a LIST too: the rows then sweep over it.\n"
    "Exit codes: 0 all proved, 1 a check found wrong values, 2 bad input, 3 some row undecided.";

std::string placeholder(const Option& option) {
  static const std::map<Type, std::string> usual{{Type::number, "NUMBER"},    {Type::integer, "INTEGER"},
                                                 {Type::list, "LIST"},        {Type::matrix, "MATRIX"},
                                                 {Type::coordinate, "LIST"},  {Type::assignments, "NAME=LIST"},
                                                 {Type::sample_file, "FILE"}, {Type::text, "TEXT"}};
  return option.placeholder.empty() ? usual.at(option.type) : option.placeholder;
}

catalog::Options shared_options(const Command& command) {
  catalog::Options options;
  if (command.takes_accuracy) {
    options = {{"digits", Type::integer, "Significant digits to prove, from 1 to 100000 (default 16)", "D"},
               {"double", Type::flag, "Take each input as its nearest binary64, and round results correctly"},
               {"max-bits", Type::integer, "The cap on working precision; past it a row is undecided", "N"}};
  }
  if (command.takes_destination) {
    options =
        options + catalog::Options{{"format", Type::text, "table (the default), csv, json or cpp", "NAME"},
                                   {"output", Type::text, "Write the results here, whole or not at all", "FILE"},
                                   {"report", Type::text, "Also write a plot: an HTML page, or FILE.svg", "FILE"}};
  }
  return options +
         catalog::Options{{"threads", Type::integer, "Threads to use (default all); results do not depend on it", "N"}};
}

/// A command, with the parser's record of its options.
class Invocation {
 public:
  Invocation(Command command, CLI::App& root) : command_(std::move(command)) {
    const catalog::Usage& usage = command_.usage;
    CLI::App* parent = &root;
    if (!usage.quantity.empty()) {
      const auto known = root.get_subcommands([&](const CLI::App* app) { return app->get_name() == usage.model; });
      parent =
          !known.empty() ? known.front() : root.add_subcommand(usage.model, catalog::find_model(usage.model).summary);
      if (known.empty()) parent->footer("Example:\n  " + usage.example);
    }
    app_ = parent->add_subcommand(usage.quantity.empty() ? usage.model : usage.quantity, usage.summary);
    app_->footer("Example:\n  " + usage.example + "\n\n" + numbers_help);
    for (const Option& option : usage.options) own_[add(option)] = option;
    for (const Option& option : shared_options(command_)) shared_[add(option)->group("Output and resources")] = option;
  }

  [[nodiscard]] bool was_chosen() const { return app_->parsed(); }

  [[nodiscard]] Exit run() const {
    Arguments shared = collect(shared_, {});
    Arguments own = collect(own_, app::read_accuracy(shared));
    const app::Destination destination = app::Destination::read(shared);
    constexpr long most_threads = 4096;
    const auto limit =
        shared.has("threads") ? detail::limit_threads(shared.integer("threads", 1, most_threads)) : nullptr;
    try {
      return command_.run(own, destination);
    } catch (const InputError& error) {
      throw InputError(app::respelt(error.what(), command_.usage.options + shared_options(command_)));
    }
  }

 private:
  using Known = std::map<const CLI::Option*, Option>;

  CLI::Option* add(const Option& option) {
    if (option.type == Type::flag) return app_->add_flag("--" + option.name)->description(option.help);
    CLI::Option* added = app_->add_option((option.is_positional ? "" : "--") + option.name);
    if (option.type == Type::assignments) added->take_all();
    return added->description(option.help)->type_name(placeholder(option));
  }

  /// In the order typed, which is that of a sweep's loops.
  [[nodiscard]] Arguments collect(const Known& known, const Accuracy& accuracy) const {
    Arguments arguments(accuracy);
    std::map<const CLI::Option*, std::size_t> seen;
    for (const CLI::Option* typed : app_->parse_order()) {
      if (!known.contains(typed)) continue;
      std::string name = known.at(typed).name, value = typed->results().at(seen[typed]++);
      if (known.at(typed).type == Type::assignments) {
        const std::size_t equals = value.find('=');
        if (equals == 0 || equals == std::string::npos) {
          throw InputError("--" + name + ": " + io::excerpt(value) + " is not NAME=LIST");
        }
        name = catalog::assigned(io::trimmed(std::string_view(value).substr(0, equals)));
        value.erase(0, equals + 1);
      }
      if (arguments.has(name)) throw InputError("--" + name + " is given more than once");
      arguments.set(name, value);
    }
    return arguments;
  }

  Command command_;
  CLI::App* app_ = nullptr;
  Known own_;
  Known shared_;
};

std::string version_text() {
  std::string text = "rmtcert " + std::string(version());
  for (const auto& [name, number] : library_versions()) text += "\n  " + name + " " + number;
  return text;
}

/// The error for a command line that names no command.
InputError incomplete(const CLI::App& root) {
  const CLI::App* app = root.get_subcommands().empty() ? &root : root.get_subcommands().front();
  std::string choices;
  for (const CLI::App* choice : app->get_subcommands({})) choices += (choices.empty() ? "" : ", ") + choice->get_name();
  const std::string what = app == &root ? "a command" : "a quantity of " + app->get_name();
  const std::vector<std::string> unknown = root.remaining(true);
  const std::string given = unknown.empty() ? "" : ", not " + io::excerpt(unknown.front());
  return InputError(what + " is required" + given + ": " + choices + " (see --help)");
}

/// The words of the command line, last first, as the parser takes them. It would read an expression such as -x^2+x
/// as a short option, so a command that takes a positional text gets that word behind a "--".
std::vector<std::string> words_to_parse(const CLI::App& root, int argc, const char* const* argv) {
  std::vector<std::string> words(argv + std::min(argc, 1), argv + argc);
  const auto commands =
      root.get_subcommands([&](const CLI::App* app) { return !words.empty() && app->get_name() == words.front(); });
  const bool takes_expression =
      !commands.empty() && !commands.front()->get_options(std::mem_fn(&CLI::Option::get_positional)).empty();
  for (std::size_t i = 1; takes_expression && i < words.size() && words[i] != "--"; ++i) {
    if (!words[i].starts_with('-') || words[i] == "-") continue;
    if (const CLI::Option* option = commands.front()->get_option_no_throw(words[i])) {
      if (option->get_items_expected_min() > 0) ++i;
    } else if (!words[i].starts_with("--")) {
      std::rotate(words.begin() + static_cast<long>(i), words.begin() + static_cast<long>(i) + 1, words.end());
      words.insert(words.end() - 1, "--");
      break;
    }
  }
  std::reverse(words.begin(), words.end());
  return words;
}

int parse_and_run(int argc, const char* const* argv) {
  CLI::App root("Proved values for the random-matrix equations of learning theory.", "rmtcert");
  root.set_version_flag("--version", version_text);
  root.footer("Example:\n  rmtcert quartic density --phi 1/2 --psi 2 --activation tanh --x 0:2:5 --digits 30");
  root.require_subcommand(0, 1);
  std::list<Invocation> invocations;
  for (Command& command : app::commands()) invocations.emplace_back(std::move(command), root);
  const auto find_chosen = [&] {
    return std::find_if(invocations.begin(), invocations.end(), std::mem_fn(&Invocation::was_chosen));
  };
  try {
    root.parse(words_to_parse(root, argc, argv));
  } catch (const CLI::Success& request) {
    io::OutputFile out("");
    root.exit(request, out.stream());
    out.commit();
    return 0;
  } catch (const CLI::ExtrasError&) {
    if (find_chosen() != invocations.end()) throw;
  }
  const auto chosen = find_chosen();
  if (chosen == invocations.end()) throw incomplete(root);
  const Terminal terminal;
  return static_cast<int>(chosen->run());
}

int fail(const std::string& message, Exit exit) {
  std::cerr << "rmtcert: " << io::printable(message) << '\n';
  return static_cast<int>(exit);
}

}  // namespace

int run(int argc, const char* const* argv) {
  try {
    const detail::FloatingPointGuard guard;
    return parse_and_run(argc, argv);
  } catch (const UndecidedError& error) {
    return fail(std::string("undecided: ") + error.what(), Exit::undecided);
  } catch (const std::bad_alloc&) {
    return fail("out of memory", Exit::bad_input);
  } catch (const std::exception& error) {
    // A signal also shows as the failure of the read or write that it cut short.
    if (const int signal = Terminal::signal_received())
      return fail("interrupted", static_cast<Exit>(signal_exit + signal));
    // This is how a thread's stack is refused.
    if (std::string_view(error.what()).ends_with(std::strerror(EAGAIN)))
      return fail("out of memory or threads; try --threads 1", Exit::bad_input);
    const bool is_ours =
        dynamic_cast<const std::logic_error*>(&error) != nullptr && dynamic_cast<const InputError*>(&error) == nullptr;
    return fail((is_ours ? "internal error: " : "") + std::string(error.what()), Exit::bad_input);
  }
}

}  // namespace rmtcert::cli
