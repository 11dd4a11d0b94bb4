#include "verify/samples.hpp"

#include <fmt/core.h>

#include <array>

#include "numeric/supervision.hpp"
#include "rmtcert/activation/activation.hpp"
#include "rmtcert/laws/random_features.hpp"
#include "sampling/histogram.hpp"

namespace rmtcert::verify {
namespace {

Draw draw(const Activation& activation, const Law& law, const sampling::Dimensions& dimensions) {
  const sampling::Comparison comparison =
      sampling::compare(law, sampling::sample_random_features(dimensions, 1, activation, sample_seed));
  const std::string title =
      fmt::format("{}: n₀ = {}, n₁ = {}, m = {}", activation.text(), dimensions.n0, dimensions.n1, dimensions.m);
  return {
      dimensions, comparison.distance, comparison.outliers.size(),
      sampling::density_chart(law, comparison, sampling::make_histogram(comparison, 0, report::Scale::linear), title)};
}

}  // namespace

std::vector<DrawSeries> study_samples() {
  constexpr std::array activations{"identity", "tanh", "relu"};
  constexpr std::array<std::size_t, 4> widths{16, 64, 256, 1024};
  const auto dimensions_of = [](std::size_t n1) { return sampling::Dimensions{2 * n1, n1, 3 * n1}; };
  const auto [n0, n1, m] = dimensions_of(1);

  std::vector<DrawSeries> all;
  std::size_t done = 0;
  for (const char* name : activations) {
    const Activation activation(name);
    const Quartic law(Shape::of_dimensions(n0, n1, m), activation.constants());
    DrawSeries& series = all.emplace_back(DrawSeries{name});
    for (const std::size_t width : widths) {
      series.samples.push_back(draw(activation, law, dimensions_of(width)));
      detail::report_progress("sampling matrices", ++done, activations.size() * widths.size());
    }
  }
  return all;
}

}  // namespace rmtcert::verify
