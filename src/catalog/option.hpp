// The typed parameters of a command. Help, sweeps, the columns of a check and Python's broadcasting follow from them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace rmtcert::catalog {

enum class Type {
  number,   ///< one number of the model; a list of them is a sweep
  integer,  ///< the same, whole
  list,
  matrix,
  coordinate,  ///< a list of the points' values
  text,
  flag,
  assignments,  ///< NAME=LIST, any number of times; each arrives as the option `assigned(NAME)`
  sample_file,  ///< where to save a Listing's sample
};

struct Option {
  std::string name;  ///< without dashes
  Type type = Type::text;
  std::string help;
  std::string placeholder;  ///< in the help, if the type's own word will not do
  bool is_positional = false;
  /// For a coordinate: the one that it stands in place of, and any option without which it does not.
  std::string replaces;
  std::string needs;

  [[nodiscard]] bool can_be_swept() const { return type == Type::number || type == Type::integer; }
};
using Options = std::vector<Option>;

[[nodiscard]] Options operator+(Options first, const Options& second);

/// The name of the option that `--set NAME=LIST` gives.
[[nodiscard]] std::string assigned(std::string_view name);
/// NAME for such an option; empty for any other.
[[nodiscard]] std::string assigned_name(std::string_view option);
/// The column of a swept option, which is also its keyword in Python: `sigma_w` for `sigma-w`.
[[nodiscard]] std::string column_name(std::string_view option);

}  // namespace rmtcert::catalog
