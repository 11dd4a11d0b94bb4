// The one list of models and quantities, behind the command line, Python and `recheck`.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/arguments.hpp"
#include "rmtcert/laws/law.hpp"
#include "rmtcert/numeric/quantity.hpp"

namespace rmtcert::catalog {

struct Option {
  enum class Kind { value, flag, positional, coordinate };

  std::string name;         ///< without dashes
  std::string placeholder;  ///< NUMBER, LIST, MATRIX, ...
  std::string help;
  Kind kind = Kind::value;
};
using Options = std::vector<Option>;

[[nodiscard]] Options operator+(Options first, const Options& second);

/// What `--help` shows of a command, and the options that it takes.
struct Usage {
  std::string model;     ///< the first word
  std::string quantity;  ///< the second word; empty for a command of one word
  std::string summary;
  std::string example;  ///< a command that runs as it stands, from `rmtcert` on
  Options options;
};

/// A command whose result is a table of one Quantity. Each coordinate has an option of its name.
struct Entry {
  Usage usage;
  /// Reads the model's options, and leaves the coordinates to the caller.
  std::function<Quantity(Arguments&)> make;
};

/// A family of spectral laws. It gets every quantity of Law.
struct LawFamily {
  std::string name;
  std::string example_options;
  Options options;
  std::function<Law(Arguments&)> make;
};

[[nodiscard]] const std::vector<LawFamily>& law_families();
[[nodiscard]] const std::vector<Entry>& entries();
/// Throws InputError if there is none.
[[nodiscard]] const Entry& find_entry(std::string_view model, std::string_view quantity);

// The parts of those two lists, each in its own file.
[[nodiscard]] std::vector<LawFamily> random_feature_families();
[[nodiscard]] std::vector<LawFamily> covariance_families();
[[nodiscard]] std::vector<Entry> law_entries(const LawFamily& family);
[[nodiscard]] std::vector<Entry> activation_entries();
[[nodiscard]] std::vector<Entry> ridge_entries();

}  // namespace rmtcert::catalog
