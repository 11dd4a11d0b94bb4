// Sweeps over the numbers of a law, in which each lane of its filter takes a setting of its own.
#pragma once

#include "catalog/arguments.hpp"
#include "laws/filter/filter.hpp"
#include "rmtcert/laws/law.hpp"

namespace rmtcert::catalog {

/// Leaves a SweepFilterOffer for the quantity that this function of the law's filter serves.
void offer_sweep_filter(Arguments& arguments, const Law& law, detail::LawFilter::Function function);

}  // namespace rmtcert::catalog
