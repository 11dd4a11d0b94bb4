// A model of the catalog whose options are read once, so that its support or decomposition serves every later call.
#pragma once

#include <string>
#include <vector>

#include "app/check/table_check.hpp"
#include "app/listing.hpp"
#include "catalog/catalog.hpp"

namespace rmtcert::python {

/// Options by their names on the command line, in the order of a sweep's loops.
using Options = std::vector<std::pair<std::string, catalog::Arguments::Argument>>;

/// The options as arguments that stay exact, whatever the accuracy of the results.
[[nodiscard]] catalog::Arguments exact_arguments(const Options& options);

/// The options of a model's commands that take one number, and so can be swept. `texts` are its textual options.
[[nodiscard]] std::vector<std::string> number_options(const std::string& model, const Options& texts);

class Model {
 public:
  /// `swept` has one value of each option that later calls will vary. Throws InputError as the command line does.
  Model(const std::string& name, const Options& options, const Options& swept);

  /// The options as they were understood, but for those swept: enough to make the model again.
  [[nodiscard]] const std::vector<io::Parameter>& parameters() const { return read_.parameters(); }
  /// What was taken from its files, and what was skipped.
  [[nodiscard]] const std::vector<std::string>& input_notes() const { return read_.notes(); }

  /// A quantity at points with these coordinates, after `settings`, whose arrays have one length.
  [[nodiscard]] Quantity quantity(const std::string& name, const std::vector<std::string>& coordinates,
                                  const Options& options, const Accuracy& accuracy, const Options& settings) const;
  /// The values that a coordinate takes when it is left out.
  [[nodiscard]] std::vector<std::pair<std::string, Array>> default_points(const std::string& name,
                                                                          const std::vector<std::string>& coordinates,
                                                                          const Options& options) const;

  /// A finished check. `options` are the quantity's and the check's own.
  [[nodiscard]] app::TableCheck check(const std::string& name, const Options& options, const Accuracy& accuracy,
                                      const io::DataTable& table) const;
  /// A finished simulation, or the like.
  [[nodiscard]] app::SweptListing listing(const std::string& name, const Options& options,
                                          const Accuracy& accuracy) const;

  /// The catalog's entry, which also reads the options that this quantity itself has no use for.
  [[nodiscard]] catalog::Entry entry(const std::string& name) const;
  /// The model's own options and these.
  [[nodiscard]] catalog::Arguments arguments(const Options& options, const Accuracy& accuracy = {}) const;

 private:
  const catalog::Model& declared_;
  catalog::Arguments given_;
  catalog::Arguments read_;
};

}  // namespace rmtcert::python
