// From the options of a law to the finite matrix that `simulate` draws for it.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "catalog/catalog.hpp"

namespace rmtcert::cli {

struct Ensemble {
  std::function<std::vector<double>(std::uint64_t seed)> draw;
  std::vector<std::string> notes;  ///< what is drawn, in words
};

/// The options that `read_ensemble` takes beyond the law's own.
[[nodiscard]] catalog::Options ensemble_options(const catalog::LawFamily& family);

/// Call it after the family has read and checked the law's options.
[[nodiscard]] Ensemble read_ensemble(const catalog::LawFamily& family, catalog::Arguments& arguments);

}  // namespace rmtcert::cli
