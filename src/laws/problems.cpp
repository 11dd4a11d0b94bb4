#include "laws/problems.hpp"

#include <algorithm>

#include "laws/power_table.hpp"
#include "laws/quantile.hpp"
#include "numeric/decimal.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail {
namespace {

/// The law lives on [0, inf), and x is negative.
bool is_below_law(const LawModel& model, const Real& x, int bits) {
  return model.is_nonnegative() && (x.exact() != nullptr ? x.exact()->sign() < 0 : x.enclose(bits).is_negative());
}

std::optional<Singularity> singularity_of(const LawModel& model, const Real& x, const Rational& imag) {
  return imag.is_zero() && x.exact() != nullptr ? model.singularity_at(*x.exact()) : std::nullopt;
}

template <class Enclose>
Problem single(const ModelPointer& model, long point_bits, Enclose enclose) {
  const auto attempt = [model, enclose](int bits) {
    std::vector<Enclosure> result;
    result.push_back(enclose(*model, bits));
    return result;
  };
  return {attempt, {}, model->input_bits() + point_bits};
}

/// A function that never decreases, at a point or over an interval.
template <class Enclose>
Problem increasing(const ModelPointer& model, const Real& point, Enclose enclose) {
  return single(model, point.height_bits(), [point, enclose](const LawModel& law, int bits) {
    if (!point.is_interval()) return enclose(law, point, bits);
    const Ball range = point.enclose(bits);
    const Enclosure lowest = enclose(law, range.lower(), bits);
    const Enclosure highest = enclose(law, range.upper(), bits);
    if (lowest.exact && lowest.exact == highest.exact) return lowest;
    Enclosure both = Enclosure::of(hull(lowest.ball, highest.ball));
    if (!both.ball.is_finite()) both.reason = lowest.reason.empty() ? highest.reason : lowest.reason;
    if (lowest.scale) both.scale = max(abs(both.ball), 1);  // only logdet states one
    return both;
  });
}

void require(bool holds, const std::string& rule, const Real& given) {
  if (!holds) throw InputError(rule + ", not " + abbreviated(given.exact()->to_string()));
}

Enclosure enclose_density(const LawModel& model, const Real& x, const Rational& imag, int bits) {
  if (imag.is_zero() && is_below_law(model, x, bits)) return Enclosure::exactly(0, bits);
  if (auto singularity = singularity_of(model, x, imag)) return std::move(singularity->density);
  auto [g, reason, is_last] = enclose_transform(model, x, imag, bits);
  if (g.is_finite() && g.is_real()) return Enclosure::exactly(0, bits);
  const Ball density = -g.imag() / Ball::pi(bits);
  return {.ball = imag.sign() >= 0 ? as_magnitude(density) : density, .reason = std::move(reason), .is_last = is_last};
}

}  // namespace

Transform enclose_transform(const LawModel& model, const Real& x, const Rational& imag, int bits) {
  if (auto singularity = singularity_of(model, x, imag)) return {.reason = std::move(singularity->reason)};
  Transform transform = model.enclose_stieltjes(x, abs(imag), bits);
  if (imag.sign() < 0) transform.g = conj(std::move(transform.g));
  return transform;
}

Enclosure enclose_distribution(const LawModel& model, const Real& x, int bits) {
  if (!model.is_nonnegative()) return model.enclose_cdf(x, bits);
  if (is_below_law(model, x, bits)) return Enclosure::exactly(0, bits);
  if (x.is_zero()) {
    const std::optional<Rational> atom = model.atom();
    return atom ? Enclosure::exactly(*atom, bits) : unproved_at_zero(model);
  }
  return x.enclose(bits).is_positive() ? model.enclose_cdf(x, bits) : Enclosure::unknown("x could not be told from 0");
}

const Support& support_of(const LawModel& model, Accuracy accuracy) {
  return model.support(accuracy.last_bits(model.input_bits()));
}

Problem density_problem(const ModelPointer& model, const Real& x, const Rational& imag) {
  return single(model, x.height_bits() + imag.height_bits(),
                [x, imag](const LawModel& law, int bits) { return enclose_density(law, x, imag, bits); });
}

Problem stieltjes_problem(const ModelPointer& model, const Real& x, const Rational& imag) {
  if (const auto singularity = singularity_of(*model, x, imag); singularity && !singularity->kind.empty()) {
    throw InputError("the Stieltjes transform has no value at `x` " + abbreviated(x.exact()->to_string()) +
                     ", where the law has " + singularity->kind);
  }
  const auto enclose = [=](int bits) {
    const auto [g, reason, is_last] = enclose_transform(*model, x, imag, bits);
    const Ball size = abs(g);
    return std::vector<Enclosure>{{.ball = g.real(), .scale = size, .reason = reason, .is_last = is_last},
                                  {.ball = g.imag(), .scale = size, .reason = reason, .is_last = is_last}};
  };
  const auto equals = [=](std::size_t field, const Rational& candidate, int bits) {
    const Part part = field == 0 ? Part::real : Part::imag;
    const bool is_conjugated = part == Part::imag && imag.sign() < 0;
    return x.exact() != nullptr &&
           model->stieltjes_equals(*x.exact(), abs(imag), part, is_conjugated ? -candidate : candidate, bits);
  };
  return {enclose, equals, model->input_bits() + x.height_bits() + imag.height_bits()};
}

Problem unknowns_problem(const ModelPointer& model, const Real& x, const Rational& imag) {
  const auto enclose = [=](int bits) {
    const ComplexBall z(x.enclose(bits), Ball(imag, bits));
    std::vector<Enclosure> parts;
    for (const ComplexBall& unknown : model->unknowns(z, enclose_transform(*model, x, imag, bits).g)) {
      for (const Ball& part : {unknown.real(), unknown.imag()}) parts.push_back({.ball = part, .scale = abs(unknown)});
    }
    return parts;
  };
  return {enclose, {}, model->input_bits() + x.height_bits() + imag.height_bits()};
}

Problem cdf_problem(const ModelPointer& model, const Real& x) { return increasing(model, x, enclose_distribution); }

Problem quantile_problem(const ModelPointer& model, const Real& probability) {
  if (const Rational* p = probability.exact()) require(*p >= 0 && *p <= 1, "`probability` must be from 0 to 1", *p);
  return increasing(model, probability, [](const LawModel& law, const Real& p, int bits) {
    return enclose_quantile(law, std::clamp<Rational>(*p.exact(), 0, 1), bits);
  });
}

Problem moment_problem(const ModelPointer& model, const Real& order) {
  // An order has no neighbours: an interval about one stands for that order.
  const Rational k = order.exact() != nullptr ? *order.exact() : floor(order.enclose(64).upper());
  require(k.is_integer() && k >= 0 && k <= max_moment_order,
          "`order` must be an integer from 0 to " + std::to_string(max_moment_order), k);
  return single(model, 0, [k = k.to_long()](const LawModel& law, int bits) {
    return k == 0 ? Enclosure::exactly(1, bits) : law.enclose_moment(k, bits);
  });
}

Problem logdet_problem(const ModelPointer& model, const Real& gamma) {
  if (model->is_nonnegative() && gamma.exact() != nullptr) {
    require(gamma.exact()->sign() >= 0, "`gamma` must not be negative", gamma);
  }
  return increasing(model, gamma, [](const LawModel& law, const Real& shift, int bits) {
    const Rational value = law.is_nonnegative() ? std::max<Rational>(*shift.exact(), 0) : *shift.exact();
    if (law.is_nonnegative() && value.is_zero()) {
      const std::optional<Rational> atom = law.atom();
      if (!atom) return unproved_at_zero(law);
      if (*atom > 0) return Enclosure{.infinity = -1, .note = "the law has an atom at 0"};
    }
    Enclosure result = law.enclose_logdet(value, bits);
    result.scale = max(abs(result.ball), 1);
    return result;
  });
}

}  // namespace rmtcert::detail
