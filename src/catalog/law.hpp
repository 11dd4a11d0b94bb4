// The declaration of a family of spectral laws. It gets every quantity of Law, `compare`, and with a sampler
// `simulate`.
#pragma once

#include <cstdint>

#include "catalog/catalog.hpp"
#include "rmtcert/laws/law.hpp"

namespace rmtcert::catalog {

/// A finite matrix whose spectrum tends to a law.
struct Ensemble {
  std::function<std::vector<double>(std::uint64_t seed)> draw;  ///< all its eigenvalues
  std::vector<std::string> notes;                               ///< what is drawn, in words
};

struct LawFamily {
  std::string name;
  std::string summary;
  std::string example_options;
  Options options;
  std::function<Law(Arguments&)> make;
  /// The sampler, and the options that it takes beyond the law's. It is called after `make` has checked those.
  std::function<Ensemble(Arguments&)> ensemble;
  Options ensemble_options;
  /// As Usage::declared.
  std::function<Options(Arguments&)> declared;

  /// `make`, once for all the commands and settings that have the same law.
  [[nodiscard]] Law read(Arguments& arguments) const { return arguments.shared("law", make); }
  /// The usage of one of its commands, with these further options, which `example` gives.
  [[nodiscard]] Usage usage(const std::string& quantity, const std::string& about, const std::string& example,
                            const Options& further = {}) const;
};

/// A family with quantities of its own appends them to the result.
[[nodiscard]] Model law_model(const LawFamily& family);

[[nodiscard]] ListingEntry simulate_law_entry(const LawFamily& family);
[[nodiscard]] ListingEntry compare_law_entry(const LawFamily& family);

}  // namespace rmtcert::catalog
