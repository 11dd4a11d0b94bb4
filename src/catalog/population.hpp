// The options that give a population by its eigenvalues.
#pragma once

#include <string>
#include <vector>

#include "catalog/catalog.hpp"
#include "rmtcert/population/spectrum.hpp"

namespace rmtcert::catalog {

/// --eigenvalues, --multiplicities, --power-law, --p, --clip and --rank.
[[nodiscard]] Options spectrum_options();

struct SpectrumInput {
  Spectrum spectrum;
  std::vector<std::string> notes;  ///< what --clip and --rank changed: every output must state them
};

/// Throws InputError unless exactly one of --eigenvalues and --power-law is given.
[[nodiscard]] SpectrumInput read_spectrum(Arguments& arguments);

}  // namespace rmtcert::catalog
