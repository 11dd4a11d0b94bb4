// The quartic's law as a LawModel. The closed forms are in docs/proofs/random-features.md.
#pragma once

#include <atomic>
#include <memory>

#include "laws/bounds.hpp"
#include "laws/filter/filter.hpp"
#include "laws/law_model.hpp"
#include "laws/power_table.hpp"
#include "laws/quartic/edges.hpp"
#include "laws/quartic/root.hpp"

namespace rmtcert::detail {

class QuarticModel : public GramModel, public MovableLaw {
 public:
  QuarticModel(const Shape& shape, const ActivationConstants& constants);

  [[nodiscard]] std::optional<Rational> atom() const override;
  [[nodiscard]] std::optional<bool> has_hard_edge() const override;
  [[nodiscard]] std::optional<MassGrowth> hard_edge_growth(int bits) const override;
  [[nodiscard]] const Support& support(int max_bits) const override;

  [[nodiscard]] Transform enclose_stieltjes(const Real& x, const Rational& imag, int bits) const override;
  [[nodiscard]] bool stieltjes_equals(const Rational& x, const Rational& imag, Part part, const Rational& candidate,
                                      int bits) const override;
  [[nodiscard]] Enclosure enclose_cdf(const Real& x, int bits) const override;
  [[nodiscard]] Enclosure enclose_moment(long order, int bits) const override;
  [[nodiscard]] Enclosure enclose_logdet(const Real& gamma, int bits) const override;

  [[nodiscard]] long input_bits() const override { return data_->height_bits(); }
  [[nodiscard]] ComplexBall residual(const ComplexBall& z, const ComplexBall& g) const override;
  [[nodiscard]] std::vector<std::complex<double>> estimate_roots(const ComplexBall& z) const override;
  [[nodiscard]] std::vector<std::shared_ptr<const LawModel>> with_inverted_ratios() const override;

  [[nodiscard]] const LawFilter* filter() const override;

  /// The numbers are phi, psi, eta and zeta.
  [[nodiscard]] std::optional<ComplexBall> enclose_nearby(const ComplexBall& z, const Ball& factor) const override;

 protected:
  /// zeta = eta in every law of the family.
  [[nodiscard]] virtual bool stays_linear() const { return false; }

 private:
  struct ProvedSupport {
    Support support;
    std::vector<Real> edges;  ///< the positive ones, as EdgeFinder numbers them
    int bits = 0;             ///< a precision that tells them apart
  };

  [[nodiscard]] std::optional<ProvedSupport> prove_support(int bits) const;
  /// M at z = x + i imag, which `z` holds, for z != 0.
  [[nodiscard]] RootOutcome enclose_m(const Real& x, const Rational& imag, const ComplexBall& z) const;
  [[nodiscard]] std::optional<Ball> m_on_edge(const Real& x, int bits) const;
  /// The limit of B at z = 0, where there is no atom.
  [[nodiscard]] Ball b_at_zero(int bits) const;

  Shape shape_;
  ActivationConstants constants_;
  std::shared_ptr<const QuarticData> data_;
  std::shared_ptr<const EdgeFinder> edges_;
  Memo<LawFilter> filter_;
  Memo<PowerTable<Rational>, long> exact_moments_;              ///< by length
  Memo<PowerTable<Ball>, std::pair<long, int>> moment_tables_;  ///< by length and precision
  Memo<ProvedSupport> support_;
  mutable std::atomic<const ProvedSupport*> known_support_ = nullptr;
};

}  // namespace rmtcert::detail
