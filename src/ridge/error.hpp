// The generalisation error and its parts. With D = 1 - df2 / n and N = delta^2 + signal,
//
//     error = N / D     train_error = (gamma / kappa)^2 error     bias = signal / D     variance = delta^2 df2 / (n D).
#pragma once

#include "ridge/model.hpp"

namespace rmtcert::detail {

/// In the order of the fields of the `error` quantity. The last two are absent where the labels state no noise.
enum class ErrorField { kappa, error, train_error, bias, variance };

/// One attempt at every field. Throws InputError if the error is proved negative.
[[nodiscard]] std::vector<Enclosure> enclose_error(const ErrorCurve& curve, const Target& target, const Real& n,
                                                   const Real& gamma, int bits);

[[nodiscard]] Problem error_problem(const RidgeModelPointer& model, const Real& n, const Real& gamma);
[[nodiscard]] Quantity error_quantity(const RidgeModelPointer& model, RidgeCoordinate coordinate);

/// Throws the InputError for a numerator N that is proved negative; one that is not finite is minus infinity.
[[noreturn]] void refuse_negative_error(const Ball& numerator, const Ball& n, const Ball& gamma);

/// The conventions that every table of errors states, then the model's own notes.
[[nodiscard]] std::vector<std::string> error_notes(const RidgeModel& model);

/// A ball's midpoint to a few digits, for a message.
[[nodiscard]] std::string roughly(const Ball& x);

}  // namespace rmtcert::detail
