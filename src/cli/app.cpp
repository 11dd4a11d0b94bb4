// Turns the list of commands into a parser, and each failure into one message and an exit code.
#include "cli/app.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <iostream>
#include <list>

#include "cli/command.hpp"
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

using catalog::Arguments;
using catalog::Option;

constexpr const char* numbers_help =
    "Numbers are exact as typed: 0.1, 1/3, 1e-900, 0x1.8p-3. A LIST is a,b,c or a:b:count or\n"
    "a:b:count:log, or a file (text, .npy, file.npz:key, or - for standard input).\n"
    "Exit codes: 0 all proved, 1 a check found wrong values, 2 bad input, 3 some row undecided.";

const std::map<std::string, std::string> model_summaries{
    {"dyson", "The spectrum of linear random features, from the Dyson system"},
    {"quartic", "The spectrum of nonlinear random features, from the Pennington-Worah quartic"},
    {"covariance", "The spectrum of a sample covariance, for any population"},
    {"ridge", "Ridge regression: kappa, the generalisation error and the optimal ridge"}};

std::vector<Command> all_commands() {
  std::vector<Command> all;
  for (const auto list : {verify_commands, table_commands, sampling_commands, linearize_commands, recheck_commands}) {
    for (Command& command : list()) all.push_back(std::move(command));
  }
  return all;
}

catalog::Options shared_options(const Command& command) {
  catalog::Options options;
  if (command.takes_accuracy) {
    options = {
        {"digits", "D", "Significant digits to prove, from 1 to 100000 (default 16)"},
        {"double", "", "Take each input as its nearest binary64, and round results correctly", Option::Kind::flag},
        {"max-bits", "N", "The cap on working precision; past it a row is undecided"}};
  }
  if (command.takes_destination) {
    options = options + catalog::Options{{"format", "NAME", "table (the default), csv, json or cpp"},
                                         {"output", "FILE", "Write the results here, whole or not at all"},
                                         {"report", "FILE", "Also write a self-contained HTML report"}};
  }
  return options + catalog::Options{{"threads", "N", "Threads to use (default all); results do not depend on it"}};
}

/// A command, with the parser's record of its options.
class Invocation {
 public:
  Invocation(Command command, CLI::App& root) : command_(std::move(command)) {
    const catalog::Usage& usage = command_.usage;
    CLI::App* parent = &root;
    if (!usage.quantity.empty()) {
      const auto known = root.get_subcommands([&](const CLI::App* app) { return app->get_name() == usage.model; });
      parent = !known.empty() ? known.front() : root.add_subcommand(usage.model, model_summaries.at(usage.model));
      if (known.empty()) parent->footer("Example:\n  " + usage.example);
    }
    app_ = parent->add_subcommand(usage.quantity.empty() ? usage.model : usage.quantity, usage.summary);
    app_->footer("Example:\n  " + usage.example + "\n\n" + numbers_help);
    for (const Option& option : usage.options) own_[option.name] = add(option);
    for (const Option& option : shared_options(command_))
      shared_[option.name] = add(option)->group("Output and resources");
  }

  [[nodiscard]] bool was_chosen() const { return app_->parsed(); }

  [[nodiscard]] Exit run() const {
    Arguments shared = collect(shared_, {});
    Arguments own = collect(own_, read_accuracy(shared));
    const auto path = [&](const std::string& name) {
      if (shared.has(name) && shared.text(name).empty()) throw InputError("--" + name + " needs a file name");
      return shared.has(name) ? shared.text(name) : "";
    };
    const Destination destination{io::parse_format(shared.has("format") ? shared.text("format") : "table"),
                                  path("output"), path("report")};
    if (!destination.report.empty() && destination.report == destination.output) {
      throw InputError("--output and --report name the same file");
    }
    const auto limit = shared.has("threads") ? detail::limit_threads(shared.integer("threads", 1, 4096)) : nullptr;
    return command_.run(own, destination);
  }

 private:
  using Given = std::map<std::string, CLI::Option*>;

  CLI::Option* add(const Option& option) {
    if (option.kind == Option::Kind::flag) return app_->add_flag("--" + option.name)->description(option.help);
    const std::string dashes = option.kind == Option::Kind::positional ? "" : "--";
    return app_->add_option(dashes + option.name)->description(option.help)->type_name(option.placeholder);
  }

  static Arguments collect(const Given& options, const Accuracy& accuracy) {
    Arguments arguments(accuracy);
    for (const auto& [name, option] : options) {
      if (option->count() > 1) throw InputError("--" + name + " is given more than once");
      if (option->count() == 1) arguments.set(name, option->results().front());
    }
    return arguments;
  }

  static Accuracy read_accuracy(Arguments& shared) {
    if (shared.has("digits") && shared.has("double")) throw InputError("--digits and --double cannot be used together");
    const Accuracy accuracy =
        shared.flag("double")
            ? Accuracy::binary64()
            : Accuracy::digits(shared.integer("digits", 1, Accuracy::max_digits, Accuracy().digit_count()));
    if (!shared.has("max-bits")) return accuracy;
    return accuracy.with_max_bits(shared.integer("max-bits", 2, Accuracy::largest_max_bits));
  }

  Command command_;
  CLI::App* app_ = nullptr;
  Given own_;
  Given shared_;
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
/// as a short option, so `rmtcert activation` gets that word behind a "--".
std::vector<std::string> words_to_parse(const CLI::App& root, int argc, const char* const* argv) {
  std::vector<std::string> words(argv + std::min(argc, 1), argv + argc);
  const bool takes_expression = !words.empty() && words.front() == "activation";
  for (std::size_t i = 1; takes_expression && i < words.size() && words[i] != "--"; ++i) {
    if (!words[i].starts_with('-')) continue;
    if (const CLI::Option* option = root.get_subcommand(words.front())->get_option_no_throw(words[i])) {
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
  for (Command& command : all_commands()) invocations.emplace_back(std::move(command), root);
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
  std::cerr << "rmtcert: " << message << '\n';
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
    if (const int signal = Terminal::signal_received()) return fail("interrupted", static_cast<Exit>(128 + signal));
    const bool is_ours =
        dynamic_cast<const std::logic_error*>(&error) != nullptr && dynamic_cast<const InputError*>(&error) == nullptr;
    return fail((is_ours ? "internal error: " : "") + std::string(error.what()), Exit::bad_input);
  }
}

}  // namespace rmtcert::cli
