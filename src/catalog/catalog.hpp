// Each model is declared once, here. The commands and their help, sweeps, `--check`, `recheck`, plots, simulations
// and Python all follow from that declaration, and none of them knows a model by its name.
#pragma once

#include <deque>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/arguments.hpp"
#include "catalog/listing.hpp"
#include "catalog/option.hpp"
#include "rmtcert/laws/law.hpp"

namespace rmtcert::catalog {

/// What `--help` shows of a command, and the options that it takes.
struct Usage {
  std::string model;     ///< the first word
  std::string quantity;  ///< the second word; empty for a command of one word
  std::string summary;
  std::string example;  ///< a command that runs as it stands, from `rmtcert` on
  Options options;
  /// For a model that is a text: the numbers and lists that it takes by Type::assignments, named by `assigned`.
  std::function<Options(Arguments&)> declared;
  /// What a reader of its results could otherwise mistake, such as a sign.
  std::string convention;

  /// Both kinds.
  [[nodiscard]] Options all_options(Arguments& arguments) const {
    return declared ? options + declared(arguments) : options;
  }
};

/// A command whose result is a table of one Quantity. Each coordinate has an option of its name.
struct Entry {
  Usage usage;
  /// Reads the model's options, and leaves the coordinates to the caller. A sweep calls it for each setting, so
  /// what settings have in common should be read through Arguments::shared.
  std::function<Quantity(Arguments&)> make;
};

/// A command whose result is computed whole, such as a simulation.
struct ListingEntry {
  Usage usage;
  /// Reads and checks every option, and returns the work.
  std::function<std::function<Listing()>(Arguments&)> prepare;
};

struct Model {
  std::string name;
  std::string summary;
  /// Reads and checks the options that its quantities have in common. Python does so when it makes an object.
  std::function<void(Arguments&)> read;
  std::vector<Entry> entries;
  std::vector<ListingEntry> listings;
  /// For a family of laws, which has every quantity of Law.
  std::function<Law(Arguments&)> law;
  /// Its entries serve `recheck` alone, since its command prints more than a Quantity can hold.
  bool has_own_command = false;
};

[[nodiscard]] const std::deque<Model>& models();
/// Adds a model to that list, before any command runs. It returns true, so that it can initialise a constant.
bool add_model(Model model);

// These throw InputError if there is none.
[[nodiscard]] const Model& find_model(std::string_view model);
[[nodiscard]] const Entry& find_entry(std::string_view model, std::string_view quantity);
[[nodiscard]] const ListingEntry& find_listing(std::string_view model, std::string_view quantity);

// The models, each in its own file.
[[nodiscard]] Model dyson_model();
[[nodiscard]] Model quartic_model();
[[nodiscard]] Model covariance_model();
[[nodiscard]] Model matrix_model();
[[nodiscard]] Model ridge_model();
[[nodiscard]] Model activation_model();
[[nodiscard]] Model linearize_model();
[[nodiscard]] Model system_model();

}  // namespace rmtcert::catalog
