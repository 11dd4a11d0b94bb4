// Gives the text of a matrix expression its meaning. The language is in docs/reference/matrix.md.
#pragma once

#include <map>

#include "laws/matrix/pencil.hpp"
#include "rmtcert/numeric/array.hpp"

namespace rmtcert::detail::matrix {

struct Program {
  Algebra algebra;
  Sum value;  ///< square
  expression::Place place;
  std::vector<std::string> notes;
  std::vector<Pivot> cancelled;  ///< inverses that `value` has lost, as in R - R, and that must exist all the same
};

/// Throws InputError, as a rule a TextError with the place.
[[nodiscard]] Program read_program(std::string_view text, const std::map<std::string, Array>& values);

/// A name whose value may come from outside the text.
struct Input {
  std::string name;
  bool is_list = false;  ///< it is declared so, or is by itself an argument of `diagonal`
};
[[nodiscard]] std::vector<Input> inputs_of(std::string_view text);
/// Throws InputError unless each value is a number or a list, for an input of the text.
void require_inputs(std::string_view text, const std::map<std::string, Array>& values);

}  // namespace rmtcert::detail::matrix
