#include "rmtcert/laws/matrix.hpp"

#include "laws/matrix/model.hpp"
#include "laws/matrix/moments.hpp"
#include "laws/matrix/structure.hpp"
#include "laws/matrix/words.hpp"
#include "numeric/floating_point_guard.hpp"
#include "numeric/quantity_definition.hpp"

namespace rmtcert {
namespace {

std::shared_ptr<const detail::matrix::MatrixModel> matrix_model_of(std::string_view text,
                                                                   const MatrixLaw::Values& values) {
  const detail::FloatingPointGuard guard;
  return std::make_shared<const detail::matrix::MatrixModel>(detail::matrix::read_program(text, values));
}

}  // namespace

MatrixLaw::MatrixLaw(std::string_view text, const Values& values) : MatrixLaw(matrix_model_of(text, values)) {}

MatrixLaw::MatrixLaw(std::shared_ptr<const detail::matrix::MatrixModel> model)
    : Law(model), expression_(std::move(model)) {}

Value MatrixLaw::trace(const Accuracy& accuracy) const { return trace_quantity().evaluate({}, accuracy)[0]; }

Quantity MatrixLaw::trace_quantity() const {
  const detail::FloatingPointGuard guard;
  auto [algebra, value, place, notes, cancelled] = expression_->program();
  if (!has_real_entries(value) && !is_self_adjoint(algebra, value)) {
    throw detail::expression::TextError(
        place, "the expression is complex and not self-adjoint, so its trace need not be real");
  }
  prove_inverses(algebra, cancelled);
  const auto trace = std::make_shared<const detail::matrix::Trace>(std::move(algebra), value);
  const detail::Problem problem{
      [trace](int bits) { return std::vector{trace->enclose(bits)}; }, {}, trace->height_bits()};
  return Quantity({.name = "trace", .fields = {"trace"}, .notes = notes, .at = [problem](const detail::Point&) {
                     return problem;
                   }});
}

}  // namespace rmtcert
