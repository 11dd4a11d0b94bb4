// Finds what separates the fields of a text file.
#pragma once

#include <span>

#include "io/fields.hpp"
#include "io/grid.hpp"

namespace rmtcert::io {

/// The first lines with content: enough to reach well into the rows, and few enough to split several times.
[[nodiscard]] std::vector<TextLine> sample_lines(std::string_view text);

/// The delimiter that makes the most rows of numbers. A file of one column with decimal commas gets a semicolon,
/// which leaves its lines whole. Throws InputError where its commas could be either, or notes the rule that settled it.
[[nodiscard]] char find_delimiter(std::string_view text, std::span<const TextLine> sample, Purpose purpose,
                                  const std::string& name, Notes& notes);

}  // namespace rmtcert::io
