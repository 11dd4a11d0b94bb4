// The verdict on one claimed number c, whose true value is f(x). It is within tolerance at x if
//
//     |c - f(x)| <= max(rtol s, ulps ulp(s), atol),     where s is the field's scale: usually |f(x)|.
//
// Every verdict but `undecided` is proved from enclosures. Under Move::all and for an optimal ridge, `wrong` may
// exclude only a sample of the moves, and CheckedRow::is_sampled then says so. See docs/proofs/verdicts.md.
#pragma once

#include <optional>
#include <string_view>

#include "rmtcert/numeric/rational.hpp"

namespace rmtcert {

/// In order from best to worst.
enum class Verdict {
  ok,               ///< within tolerance
  ill_conditioned,  ///< not so, but the whole row is within tolerance once its inputs are moved by a few ulps
  undecided,        ///< the enclosures did not settle it
  non_finite,       ///< NaN or an infinity, where the truth is finite
  wrong,            ///< neither ok nor ill-conditioned
};
[[nodiscard]] std::string_view to_string(Verdict verdict);

/// The arithmetic that the claims come from. It sets the size of an ulp; exact points are never moved.
enum class Given { binary64, binary32, exact };
[[nodiscard]] std::string_view to_string(Given given);

/// The inputs that may move to make a row `ill_conditioned`: its point, or the model's parameters too.
enum class Move { point, all };
[[nodiscard]] std::string_view to_string(Move move);

struct Tolerance {
  Rational rtol = Rational(1, 10'000'000'000);
  Rational atol = 0;
  Rational ulps = 0;  ///< of binary32 if that is given, else of binary64
  Given given = Given::binary64;
  bool strict = false;  ///< `ill_conditioned` fails
  long moved_ulps = 4;  ///< how far an input may move
  Move move = Move::point;

  [[nodiscard]] bool passes(Verdict verdict) const {
    return verdict == Verdict::ok || (verdict == Verdict::ill_conditioned && !strict);
  }
};

/// The verdict is proved. The doubles beside it are for people to read, and overflow as doubles do.
struct Judgement {
  Verdict verdict = Verdict::undecided;
  double claimed = 0;
  double truth = 0;           ///< NaN if nothing is known
  double error = 0;           ///< |claimed - truth|
  double ulps = 0;            ///< the distance from the correctly rounded truth, in ulps of the scale
  double correct_digits = 0;  ///< at most -log10(error / scale), or 0; no more than the truth was computed to
};

}  // namespace rmtcert
