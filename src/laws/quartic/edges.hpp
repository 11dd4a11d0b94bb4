// The edges of the quartic's law, in units of eta. On the curve F(M, B) = 0 both M and z are rational in B.
// Each real critical point of z(B) with z > 0 is an edge if its multiplicity is odd, and a cusp inside the
// support if it is even; there are no others (docs/proofs/random-features.md).
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "laws/quartic/parameters.hpp"
#include "numeric/polynomial.hpp"

namespace rmtcert::detail {

template <class R>
struct CurvePoint {
  R b;
  R m;
  R z;
};

struct Edge {
  CurvePoint<Ball> point;
  std::optional<Rational> exact_z;
};

class EdgeFinder {
 public:
  explicit EdgeFinder(std::shared_ptr<const QuarticData> data) : data_(std::move(data)) {}

  /// All the positive edges, proved ascending; nothing if this precision cannot tell them apart.
  [[nodiscard]] const std::optional<std::vector<Edge>>& enclose(int bits) const;
  /// The point of the curve, if the coefficients are rational and `z` is exactly an edge or a cusp.
  [[nodiscard]] std::optional<CurvePoint<Rational>> multiple_root_at(const Rational& z) const;

 private:
  using Factors = std::vector<std::pair<Polynomial, long>>;
  [[nodiscard]] const Factors& critical_factors() const;
  [[nodiscard]] std::optional<std::vector<Edge>> critical_points(int bits) const;

  std::shared_ptr<const QuarticData> data_;
  Memo<Factors> factors_;
  Memo<std::optional<std::vector<Edge>>> edges_;
};

/// The distribution function at a point x > 0 where M is real, from the signs of 1 + M, 1 + chi M and dF/dM.
[[nodiscard]] Rational cdf_from_signs(const Rational& chi, const Rational& psi,
                                      const std::array<bool, 3>& are_negative);
/// The same from the root; nothing if a sign is not proved.
[[nodiscard]] std::optional<Rational> cdf_at_real_root(const QuarticData& data, const Ball& m, const Ball& b);

}  // namespace rmtcert::detail
