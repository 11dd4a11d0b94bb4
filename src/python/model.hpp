// A model whose options are read once, so that its support or decomposition serves every later call.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "catalog/catalog.hpp"
#include "cli/check/table_check.hpp"

namespace rmtcert::python {

/// Options by their names on the command line.
using Options = std::map<std::string, catalog::Arguments::Argument>;

/// From the options `digits` and `max-bits`. Without digits it is the correctly rounded binary64.
[[nodiscard]] Accuracy read_accuracy(const Options& options);

/// The options as arguments that stay exact, whatever the accuracy of the results.
[[nodiscard]] catalog::Arguments exact_arguments(const Options& options, const Accuracy& accuracy = {});

class Model {
 public:
  /// `name` is a law family, `ridge` or `activation`. Throws InputError as the command line does.
  Model(const std::string& name, const Options& options);

  /// The options as they were understood: enough to make the model again.
  [[nodiscard]] const std::vector<io::Parameter>& parameters() const { return parameters_; }

  /// A quantity at points with these coordinates. A last coordinate `imag` lets the height vary with the point.
  [[nodiscard]] Quantity quantity(const std::string& name, const std::vector<std::string>& coordinates,
                                  const Options& options, const Accuracy& accuracy) const;

  /// A finished check. `options` are the quantity's and the check's own.
  [[nodiscard]] cli::TableCheck check(const std::string& name, const Options& options, const Accuracy& accuracy,
                                      const io::DataTable& table) const;

 private:
  [[nodiscard]] const catalog::Entry& entry(const std::string& name) const;

  std::vector<catalog::Entry> entries_;
  std::vector<io::Parameter> parameters_;
};

}  // namespace rmtcert::python
