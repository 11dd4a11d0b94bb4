// The way in: every model, the solver templates and the checks. Two kinds of header are included apart:
// "rmtcert/numeric/multiprecision.hpp" for Boost's scalars, and those of "rmtcert/testing/" for assertions.
#pragma once

#include "rmtcert/activation/activation.hpp"
#include "rmtcert/check/check.hpp"
#include "rmtcert/laws/covariance.hpp"
#include "rmtcert/laws/dyson_solver.hpp"
#include "rmtcert/laws/matrix.hpp"
#include "rmtcert/laws/quartic_solver.hpp"
#include "rmtcert/laws/random_features.hpp"
#include "rmtcert/network/linearization.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "rmtcert/numeric/version.hpp"
#include "rmtcert/population/kappa_solver.hpp"
#include "rmtcert/ridge/ridge.hpp"
#include "rmtcert/systems/system.hpp"
