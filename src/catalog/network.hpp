// Network files: JSON that lists a student's and a teacher's layers. See docs/reference/networks.md.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "catalog/catalog.hpp"
#include "rmtcert/network/linearization.hpp"

namespace rmtcert::catalog {

/// Gives the matrix that a network file names.
using MatrixLoader = std::function<Array(const std::string& path)>;

struct ParsedNetwork {
  Network network;
  /// The same network as JSON text in which each matrix is a name from `matrices`.
  std::string outline;
  std::vector<std::pair<std::string, Array>> matrices;
};

/// Throws InputError with the line or the key, and the cause. At Accuracy::binary64 every entry is rounded.
[[nodiscard]] ParsedNetwork parse_network(std::string_view text, const MatrixLoader& load,
                                          const Accuracy& accuracy = {});

/// Reads the option `network`: the path of a network file, whose own paths are relative to it, or the JSON text
/// itself. It records the outline, and each matrix as an option of its name, so that no file is needed again.
[[nodiscard]] Linearization read_network(Arguments& arguments);

}  // namespace rmtcert::catalog
