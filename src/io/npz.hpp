// NumPy's .npz format: a zip archive with a member KEY.npy for each array.
#pragma once

#include "io/grid.hpp"

namespace rmtcert::io {

/// Without a key: the only array, or for a table the lists of one length, as columns named by their keys.
[[nodiscard]] NumberGrid parse_npz(std::string_view contents, const std::string& name, const std::string& key,
                                   Purpose purpose);

}  // namespace rmtcert::io
