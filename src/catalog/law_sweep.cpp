#include "catalog/law_sweep.hpp"

#include <algorithm>
#include <array>

#include "catalog/sweep_filter.hpp"
#include "laws/law_model.hpp"
#include "rmtcert/laws/random_features.hpp"

namespace rmtcert::catalog {
namespace {

using detail::LawFilter;
using detail::LawSetting;

/// The options of `dyson`, `quartic` and `covariance` that a filter can follow, as those models read them.
class LawVariation {
 public:
  /// Nothing if another option is swept.
  static std::optional<LawVariation> of(Arguments& first, const std::vector<std::string>& options) {
    LawVariation variation;
    std::size_t followed = 0;
    for (std::size_t k = 0; k < names.size(); ++k) {
      Source& source = variation.sources_[k];
      if (const auto swept = std::ranges::find(options, names[k]); swept != options.end()) {
        source.place = swept - options.begin();
        ++followed;
      } else if (first.has(names[k])) {
        source.fixed = first.number(names[k]);
      }
    }
    return followed == options.size() ? std::optional(variation) : std::nullopt;
  }

  [[nodiscard]] bool accepts(std::span<const double> values) const {
    for (const Name name : {phi, psi, n0, n1, m, eta, n, ratio}) {
      if (is_swept(name) && values[*sources_[name].place] <= 0) return false;
    }
    return !(is_swept(eta) || is_swept(zeta)) || (at(zeta, values) >= 0 && at(zeta, values) <= at(eta, values));
  }

  /// `first` is the law's own setting.
  [[nodiscard]] LawSetting apply(LawSetting first, std::span<const double> values) const {
    if (is_swept(phi) || is_swept(psi)) first.set_shape({at(phi, values), at(psi, values)});
    if (is_swept(n0) || is_swept(n1) || is_swept(m)) {
      first.set_shape(Shape::of_dimensions(at(n0, values), at(n1, values), at(m, values)));
    }
    if (is_swept(eta) || is_swept(zeta)) first.set_constants(at(eta, values), at(zeta, values));
    if (is_swept(n)) first.set_samples(at(n, values));
    if (is_swept(ratio)) first.set_samples(first.exact.p / at(ratio, values));
    first.numbers.imag = is_swept(imag) ? detail::FastValue::exactly(values[*sources_[imag].place])
                                        : detail::FastValue::of(sources_[imag].fixed);
    return first;
  }

 private:
  enum Name { phi, psi, n0, n1, m, eta, zeta, n, ratio, imag };
  static constexpr std::array names{"phi", "psi", "n0", "n1", "m", "eta", "zeta", "n", "ratio", "imag"};

  struct Source {
    std::optional<std::size_t> place;  ///< in a setting
    Rational fixed;                    ///< otherwise; 0 if the option is not given
  };

  [[nodiscard]] bool is_swept(Name name) const { return sources_[name].place.has_value(); }
  [[nodiscard]] Rational at(Name name, std::span<const double> values) const {
    return is_swept(name) ? Rational::from_double(values[*sources_[name].place]) : sources_[name].fixed;
  }

  std::array<Source, names.size()> sources_;
};

}  // namespace

void offer_sweep_filter(Arguments& arguments, const Law& law, LawFilter::Function function) {
  std::any& carried = arguments.carried();
  if (carried.has_value()) return;
  carried = SweepFilterOffer([law, function](Arguments& first, const auto& options) -> std::optional<SweepFilter> {
    if (law.model()->filter() == nullptr) return std::nullopt;
    const std::optional<LawVariation> variation = LawVariation::of(first, options);
    if (!variation) return std::nullopt;
    const auto run = [=, width = options.size()](std::span<const double> values, auto points, auto fields) {
      const LawFilter& filter = *law.model()->filter();
      const LawSetting own = filter.setting();
      std::vector<LawSetting> settings;
      settings.reserve(points.size());
      for (std::size_t row = 0; row < points.size(); ++row) {
        settings.push_back(variation->apply(own, values.subspan(row * width, width)));
      }
      (filter.swept(std::move(settings)).*function)(points, fields);
    };
    return SweepFilter{[variation](std::span<const double> values) { return variation->accepts(values); }, run};
  });
}

}  // namespace rmtcert::catalog
