// The formulas of ridge regression, for any number B with the four operations: Arb's balls, the fast ones, and plain
// doubles for a search. With c = E[x y],
//
//     T_k = c^T (Omega + kappa)^-k c        Z_k = Tr Omega^2 (Omega + kappa)^-k.
//
// Code for AVX2 includes this, so it may hold only templates and plain data.
#pragma once

namespace rmtcert::detail {

/// See target.hpp.
enum class LabelForm { linear, power, general };

template <class B>
struct LabelTermsOf {
  B signal;
  B t3;
  B t4;
  B t2;  ///< only random features need it, of their inputs
};

/// Everything that the search for the optimum needs at one kappa. Each term is monotone in kappa.
template <class B>
struct CurveTermsOf {
  B ratio;  ///< gamma / kappa = 1 - df1 / n
  B slope;  ///< D = 1 - df2 / n
  B z3;
  B z4;
  /// The label terms are the sums of these two. The second is zero, except for target power beside a negative
  /// eigenvalue, whose signal falls with kappa; it is taken less its limit, so that it stays positive.
  LabelTermsOf<B> rising;
  LabelTermsOf<B> falling;
};

/// The signal of a list. `lead` is c^T (Omega + kappa)^-1 c in the general form, and else the sum that kappa^2 scales.
template <class B>
[[nodiscard]] B list_signal(LabelForm form, const B& total, const B& kappa, const B& lead, const B& t2) {
  return form == LabelForm::general ? total - lead - kappa * t2 : kappa * kappa * lead;
}

template <class B>
[[nodiscard]] B train_error_of(const B& ratio, const B& error) {
  return ratio * ratio * error;
}

/// The variance times D.
template <class B>
[[nodiscard]] B noise_share(const B& noise, const B& df2, const B& n) {
  return noise * df2 / n;
}

/// The features' sums at one kappa, and what they are made from.
template <class B>
struct FeatureSumsOf {
  B df1;
  B df2;
  B r;
  B nu;
  B rate;  ///< kappa'
};

/// Z_3, Z_4 and the label terms.
template <class B>
struct HigherTerms {
  B z3;
  B z4;
  LabelTermsOf<B> labels;
};

/// Random features in terms of their inputs at nu, as in feature_curve.hpp. Needs a > 0.
template <class B>
struct FeatureFormulas {
  B n1;
  B a;
  B delta;

  /// The ridge at which nu is the inputs' root for n1 samples.
  [[nodiscard]] B inner_ridge(const B& kappa) const { return (kappa + delta) / (a * n1); }
  /// The same equation, solved for kappa.
  [[nodiscard]] B kappa(const B& nu, const B& df1) const { return a * nu * (n1 - df1) - delta; }
  [[nodiscard]] B df1(const B& nu, const B& inner_df1) const { return inner_df1 + delta / (a * nu); }

  /// `room` is n1 less the inputs' df2.
  [[nodiscard]] FeatureSumsOf<B> sums(const B& kappa, const B& nu, const B& inner_df1, const B& inner_df2,
                                      const B& room) const {
    const B rate = a * room;
    const B r = kappa / (nu * rate);
    const B v = B(1) - r;
    return {df1(nu, inner_df1), inner_df2 + room * v * v, r, nu, rate};
  }

  [[nodiscard]] static B signal(const FeatureSumsOf<B>& at, const LabelTermsOf<B>& inputs) {
    return inputs.signal + at.nu * (B(1) - at.r) * inputs.t2;
  }

  [[nodiscard]] HigherTerms<B> higher(const FeatureSumsOf<B>& at, const HigherTerms<B>& inputs) const {
    const LabelTermsOf<B>& labels = inputs.labels;
    const B v = B(1) - at.r;
    const B x = inputs.z3 * at.r / at.rate;
    const B y = v / (a * at.nu);
    const B bend = a * inputs.z3 / at.rate;  // kappa'' / (2 kappa')
    const B t3 = labels.t3 + bend * labels.t2;
    const B t4 = labels.t4 + B(2) * bend * t3 + a * inputs.z4 * labels.t2 / at.rate;
    return {x * at.r + y * v,
            (inputs.z4 * at.r * at.r / at.rate + a * (x * x + (x - y) * (x - y))) / at.rate,
            {signal(at, labels), t3 / (at.rate * at.rate), t4 / (at.rate * at.rate * at.rate)}};
  }
};

}  // namespace rmtcert::detail
