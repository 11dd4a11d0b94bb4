// The limiting spectrum of an expression in random matrices, as all its sizes grow in proportion:
//
//     MatrixLaw law("W = gaussian(100, 200); X = gaussian(200, 300); W*X*X'*W'");
//
// It lives on the whole real line, and may have several atoms. See docs/reference/matrix.md.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "rmtcert/laws/law.hpp"
#include "rmtcert/numeric/array.hpp"

namespace rmtcert {

namespace detail::matrix {
class MatrixModel;
}

class MatrixLaw : public Law {
 public:
  /// For the names that the text does not define: a list, or a number as a list of one. `{{"gamma", {0.01_q}}}`.
  using Values = std::map<std::string, Array>;

  /// Throws InputError, with the place and the cause, if the text is malformed or its sizes do not fit. A quantity
  /// throws it if an inverse is singular, or, except for `trace`, if the expression is not self-adjoint.
  explicit MatrixLaw(std::string_view text, const Values& values = {});

  /// The limit of the trace over the size. Every inverse must be bounded, or it is undecided.
  [[nodiscard]] Value trace(const Accuracy& accuracy = {}) const;
  [[nodiscard]] Quantity trace_quantity() const;

  [[nodiscard]] const detail::matrix::MatrixModel& expression() const { return *expression_; }

 private:
  explicit MatrixLaw(std::shared_ptr<const detail::matrix::MatrixModel> model);

  std::shared_ptr<const detail::matrix::MatrixModel> expression_;
};

}  // namespace rmtcert
