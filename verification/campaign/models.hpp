// The models that several kinds of case draw.
#pragma once

#include "campaign/campaign.hpp"

namespace rmtcert::campaign {

/// From about here on, ridge regression sums a list by bins and a power law by a rule.
inline constexpr long long_list = 4096;

/// At or next to a cusp, it has the cusp's `x` too.
[[nodiscard]] Case draw_quartic(Draw& draw);
/// The same law, where zeta = eta.
[[nodiscard]] Case as_dyson(const Case& quartic);
/// Of `dyson`, `quartic` or `covariance`, with no quantity.
[[nodiscard]] Case draw_law(Draw& draw);
/// With `n` but no ridge. Some have random features, and some allow negative ridges.
[[nodiscard]] Case draw_regression(const std::string& quantity, Draw& draw);
/// In a bulk, next to an edge or exactly on one, near zero, or anywhere.
[[nodiscard]] Rational draw_position(const std::vector<SupportInterval>& support, Draw& draw);

[[nodiscard]] Law law_of(const Case& at, const Accuracy& accuracy = {});
[[nodiscard]] Quantity quantity_of(const Case& at);
[[nodiscard]] Rational largest_eigenvalue(const Case& at);
/// The entries in the list of eigenvalues, if there is one. A power law without end counts as a long list.
[[nodiscard]] long size_of(const Case& at);
[[nodiscard]] Rational rank_of(const Case& at);
/// The case with every number as its nearest double.
[[nodiscard]] Case in_binary64(Case at);

}  // namespace rmtcert::campaign
