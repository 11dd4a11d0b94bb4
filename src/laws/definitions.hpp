// The least that evaluates each quantity of a law: its names, its problem and its filter. Law adds the rest.
#pragma once

#include "laws/filter/filter.hpp"
#include "laws/problems.hpp"
#include "numeric/quantity_definition.hpp"

namespace rmtcert::detail {

/// A function of the model's LawFilter, if it has one, at this height.
[[nodiscard]] Filter law_filter(const ModelPointer& model, LawFilter::Function function, const Rational& imag = 0);

[[nodiscard]] QuantityDefinition define_density(const ModelPointer& model, const Rational& imag);
[[nodiscard]] QuantityDefinition define_stieltjes(const ModelPointer& model, const Rational& imag);
[[nodiscard]] QuantityDefinition define_cdf(const ModelPointer& model);
[[nodiscard]] QuantityDefinition define_quantile(const ModelPointer& model);
[[nodiscard]] QuantityDefinition define_moments(const ModelPointer& model);
[[nodiscard]] QuantityDefinition define_logdet(const ModelPointer& model);

}  // namespace rmtcert::detail
