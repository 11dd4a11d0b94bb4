// A matrix expression as a LawModel. One that is self-adjoint only after a rotation, e f to f e, has the law of the
// rotated one times `share`, the ratio of their sizes, and the rest of its mass at 0. That rest may be negative.
#pragma once

#include <atomic>
#include <variant>

#include "laws/matrix/point_law.hpp"
#include "laws/matrix/reader.hpp"

namespace rmtcert::detail::matrix {

class MatrixModel final : public LawModel {
 public:
  explicit MatrixModel(Program program) : program_(std::move(program)) {}

  [[nodiscard]] const Program& program() const { return program_; }

  struct Rotated {
    Algebra algebra;
    Sum value;  ///< self-adjoint
    Rational share;
    std::shared_ptr<const PointLaw> law;
  };
  /// Throws InputError if no rotation is self-adjoint, or as PointLaw does. So does every member below.
  [[nodiscard]] const Rotated& rotated() const;

  [[nodiscard]] Transform enclose_stieltjes(const Real& x, const Rational& imag, int bits) const override;
  [[nodiscard]] bool stieltjes_equals(const Rational& x, const Rational& imag, Part part, const Rational& candidate,
                                      int bits) const override;
  [[nodiscard]] bool is_nonnegative() const override { return law().is_nonnegative(); }
  [[nodiscard]] std::optional<Rational> atom() const override;
  [[nodiscard]] std::optional<Singularity> singularity_at(const Rational& x) const override;
  [[nodiscard]] const Support& support(int max_bits) const override;
  [[nodiscard]] bool has_costly_support() const override;
  [[nodiscard]] std::vector<Atom> known_atoms() const override;
  [[nodiscard]] Enclosure enclose_cdf(const Real& x, int bits) const override;
  [[nodiscard]] Enclosure enclose_moment(long order, int bits) const override;
  [[nodiscard]] Enclosure enclose_logdet(const Real& gamma, int bits) const override;

  [[nodiscard]] long input_bits() const override { return law().equation().height_bits(); }
  [[nodiscard]] std::vector<std::string> notes() const override;
  [[nodiscard]] std::vector<std::string> evidence_names() const override { return {"residual"}; }
  [[nodiscard]] std::vector<Ball> evidence(const ComplexBall& z, const ComplexBall& g) const override;
  [[nodiscard]] std::vector<std::complex<double>> estimate_roots(const ComplexBall& z) const override;

 private:
  [[nodiscard]] const PointLaw& law() const { return *rotated().law; }
  /// The mass at 0, given that of the rotated expression.
  [[nodiscard]] Rational mass_at_zero(const Rational& rotated_mass) const;
  [[nodiscard]] ComplexBall unrotated(const ComplexBall& z, const ComplexBall& g) const;
  [[nodiscard]] Transform enclose_at_cancelled_atom(int bits) const;
  /// If x is one of the support's own edges: the mass of the bulks up to it.
  [[nodiscard]] std::optional<Rational> bulks_up_to_edge(const Real& x) const;
  /// No more bits are worth spending on a point that has no certificate.
  [[nodiscard]] bool is_exhausted(const Real& x, const Rational& imag, int bits) const;

  Program program_;
  Memo<Rotated> rotated_;
  mutable std::atomic<const Rotated*> known_rotated_ = nullptr;
  Memo<std::variant<std::string, Support>> support_;  ///< or why it is not proved
  mutable std::atomic<const Support*> known_support_ = nullptr;
  Memo<std::optional<std::vector<Rational>>, long> exact_moments_;  ///< by the last order
  Memo<std::vector<Ball>, std::pair<long, int>> moments_;           ///< by that and precision
  Memo<std::string, Rational> obstacles_;
};

}  // namespace rmtcert::detail::matrix
