// The expressions of `matrix`: read, tested for self-adjointness, and linearised.
#include "fuzzer.hpp"
#include "laws/matrix/layout.hpp"
#include "laws/matrix/reader.hpp"
#include "laws/matrix/words.hpp"

void rmtcert::fuzz::exercise(std::string_view input) {
  using namespace detail::matrix;
  std::map<std::string, Array> values;
  if (input.find("beta") != std::string_view::npos) values.emplace("beta", Array{1.5_q});
  if (input.find("lambda") != std::string_view::npos) values.emplace("lambda", Array{4, 1, 0.25_q});
  Program program = read_program(input, values);
  Algebra& algebra = program.algebra;
  require(program.value.rows > 0 && program.value.rows == program.value.columns);
  const std::optional<Sum> value =
      is_self_adjoint(algebra, program.value) ? program.value : self_adjoint_rotation(algebra, program.value);
  const Pencil pencil = value ? linearise(algebra, *value) : linearise_trace(algebra, program.value);
  require(Layout(algebra, pencil).level > 0);
}
