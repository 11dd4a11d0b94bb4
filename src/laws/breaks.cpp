#include "laws/breaks.hpp"

#include "laws/problems.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail {

std::vector<Real> singular_points(const LawModel& model) {
  const std::optional<bool> is_hard = model.has_hard_edge();
  if (!is_hard) throw UndecidedError("whether the law has a hard edge is not proved");
  return *is_hard ? std::vector<Real>{0} : cdf_jumps(model);
}

std::vector<Real> cdf_jumps(const LawModel& model) {
  const std::optional<Rational> atom = model.atom();
  if (!atom) throw UndecidedError("whether the law has an atom is not proved");
  return *atom > 0 ? std::vector<Real>{0} : std::vector<Real>();
}

std::vector<Real> quantile_jumps(const LawModel& model) {
  const Support& support = support_of(model);
  std::vector<Real> jumps;
  Rational below = support.atom;
  for (const Bulk& bulk : support.bulks) {
    if (!bulk.left.is_zero()) jumps.emplace_back(below);
    below += bulk.mass;
  }
  return jumps;
}

}  // namespace rmtcert::detail
