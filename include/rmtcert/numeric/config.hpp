// What the proofs assume of the compiler, and the one switch between Arb 2.23 and FLINT 3.
#pragma once

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) || \
    defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__)
#error "rmtcert needs IEEE 754 arithmetic: compile without -ffast-math and its parts"
#endif

// FLINT declares its conversions to GMP and MPFR only when these come first.
#include <gmp.h>
#include <mpfr.h>

#include <flint/flint.h>
#include <flint/fmpq.h>

/// Names a header of Arb wherever it is installed: `#include RMTCERT_ARB(acb_poly.h)`.
// clang-format off
#if __FLINT_RELEASE >= 30000
#define RMTCERT_ARB(header) <flint/header>  // NOLINT(bugprone-macro-parentheses)
#else
#define RMTCERT_ARB(header) <header>  // NOLINT(bugprone-macro-parentheses)
#endif
// clang-format on
