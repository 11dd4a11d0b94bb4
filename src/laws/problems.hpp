// Each quantity of a law at one point, as a Problem for the precision loop. These hold the rules that every
// law shares: singular points, conjugation, scales and domains.
#pragma once

#include <memory>

#include "laws/law_model.hpp"
#include "numeric/refine.hpp"

namespace rmtcert::detail {

using ModelPointer = std::shared_ptr<const LawModel>;

[[nodiscard]] Problem density_problem(const ModelPointer& model, const Real& x, const Rational& imag);
[[nodiscard]] Problem stieltjes_problem(const ModelPointer& model, const Real& x, const Rational& imag);
/// The real and imaginary part of each of LawModel::unknowns.
[[nodiscard]] Problem unknowns_problem(const ModelPointer& model, const Real& x, const Rational& imag);
[[nodiscard]] Problem cdf_problem(const ModelPointer& model, const Real& x);
[[nodiscard]] Problem quantile_problem(const ModelPointer& model, const Real& probability);
[[nodiscard]] Problem moment_problem(const ModelPointer& model, const Real& order);
[[nodiscard]] Problem logdet_problem(const ModelPointer& model, const Real& gamma);

/// G(x + i imag) for any sign of imag. It is not finite at an atom or a hard edge.
[[nodiscard]] Transform enclose_transform(const LawModel& model, const Real& x, const Rational& imag, int bits);
/// The distribution function for any x.
[[nodiscard]] Enclosure enclose_distribution(const LawModel& model, const Real& x, int bits);
/// The support, within the cap that this accuracy sets. Throws UndecidedError.
[[nodiscard]] const Support& support_of(const LawModel& model, Accuracy accuracy = {});

}  // namespace rmtcert::detail
