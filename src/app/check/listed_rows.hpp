// For a quantity that lists its rows, such as `edges`: which true row each row of a table claims.
#pragma once

#include "app/check/request.hpp"
#include "catalog/sweep.hpp"

namespace rmtcert::app {

/// Numbers the claims within each setting of the options in `swept`, drops those beyond the true rows, and compares
/// the counts.
void match_listed_rows(CheckRequest& request, const catalog::Settings& swept);

}  // namespace rmtcert::app
