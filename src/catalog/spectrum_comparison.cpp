// `simulate` and `compare`, which differ only in where the eigenvalues come from.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "catalog/law.hpp"
#include "laws/scaled.hpp"
#include "numeric/decimal.hpp"
#include "numeric/parallel.hpp"
#include "numeric/quantity_definition.hpp"
#include "report/page.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "sampling/fitted_scale.hpp"
#include "sampling/histogram.hpp"
#include "sampling/matrix.hpp"
#include "sampling/rough.hpp"

namespace rmtcert::catalog {
namespace {

using io::Estimate;
using sampling::Comparison;
using sampling::Histogram;

constexpr std::size_t most_outliers_listed = 100;

struct View {
  std::size_t bins = 0;
  report::Scale scale = report::Scale::automatic;
  std::optional<double> resolution;
};

Options view_options() {
  return {
      {"bins", Type::integer, "The number of bins in the histogram (default: by the size of the sample)"},
      {"scale", Type::text, "The spacing of the bins (default: log if most eigenvalues crowd near zero)", "linear|log"},
      {"zero-below", Type::number,
       "Eigenvalues no larger than this in size are zeros (default: their rounding level)"}};
}

View read_view(Arguments& arguments) {
  View view;
  if (arguments.has("bins")) view.bins = arguments.integer("bins", 1, 1000);
  if (arguments.has("scale")) {
    const std::string scale = arguments.text("scale");
    if (scale != "linear" && scale != "log") throw InputError("--scale must be linear or log");
    view.scale = scale == "log" ? report::Scale::log : report::Scale::linear;
  }
  if (arguments.has("zero-below")) {
    view.resolution = arguments.number("zero-below").to_double();
    if (*view.resolution < 0 || *view.resolution > 1e140) throw InputError("--zero-below must be from 0 to 1e140");
  }
  return view;
}

/// A short decimal near the middle of a bin.
Rational bin_middle(double left, double right, const Accuracy& accuracy) {
  const Rational middle = Rational::from_double(left + (right - left) / 2);
  const long place = detail::decimal_exponent(Rational::from_double(right - left)) - 2;
  const Rational rounded = Rational::parse(detail::to_decimal(middle, place, detail::Rounding::nearest));
  return accuracy.is_binary64() ? Rational::from_double(rounded.to_double()) : rounded;
}

std::vector<io::Row> bin_rows(const Law& law, const Histogram& histogram, double total, const Accuracy& accuracy) {
  std::vector<io::Row> rows(histogram.counts.size());
  detail::parallel_for(rows.size(), [&](std::size_t k) {
    const double left = histogram.ends[k];
    const double right = histogram.ends[k + 1];
    const auto count = static_cast<long>(histogram.counts[k]);
    const double expected = total * (sampling::rough_cdf(law, right) - sampling::rough_cdf(law, left));
    const Rational x = bin_middle(left, right, accuracy);
    rows[k] = {Estimate{left},
               Estimate{right},
               count,
               Estimate{expected},
               Estimate{static_cast<double>(count) / total / (right - left)},
               x,
               law.density(x, accuracy)};
  });
  return rows;
}

io::Section outlier_section(const Comparison& comparison) {
  std::vector<sampling::Outlier> outliers = comparison.outliers;
  std::ranges::stable_sort(outliers, std::greater(), &sampling::Outlier::gap);
  outliers.resize(std::min(outliers.size(), most_outliers_listed));
  io::Section section{"outliers", {"eigenvalue", "gap"}};
  for (const auto& [eigenvalue, gap] : outliers) section.rows.push_back({Estimate{eigenvalue}, Estimate{gap}});
  return section;
}

io::Section summary_section(const Comparison& comparison) {
  // Not as a Value, which would mark the whole summary as certified.
  const io::Cell atom = comparison.atom.exact() ? io::Cell(*comparison.atom.exact()) : comparison.atom.enclosure();
  const auto total = static_cast<long>(comparison.eigenvalues.size());
  return {"summary",
          {"eigenvalues", "zeros", "zero_below", "share_of_zeros", "atom", "outliers", "kolmogorov_distance",
           "distance_at"},
          {{total, static_cast<long>(comparison.zeros), Estimate{comparison.resolution},
            Estimate{static_cast<double>(comparison.zeros) / static_cast<double>(total)}, atom,
            static_cast<long>(comparison.outliers.size()), Estimate{comparison.distance},
            Estimate{comparison.distance_at}}},
          false};
}

void add_remarks(const Comparison& comparison, std::vector<std::string>& notes) {
  notes.emplace_back("density and atom are the law's, and certified; every figure from the sample is an estimate.");
  if (comparison.outliers.size() > most_outliers_listed) {
    notes.push_back(fmt::format("Only the {} furthest outliers are listed.", most_outliers_listed));
  }
  if (comparison.zeros == 0 && comparison.atom.to_double() * static_cast<double>(comparison.eigenvalues.size()) >= 1) {
    notes.emplace_back(
        "The law has an atom and the sample no zeros: compare --size restores zeros that were left out, "
        "and --zero-below finds those that were rounded.");
  }
}

void illustrate(const Law& law, const Comparison& comparison, const Histogram& histogram, report::Page& page,
                const Listing& table) {
  page.callout(fmt::format("Kolmogorov distance ≈ {:.3g}. Eigenvalues: {}. Zeros: {}. Outliers: {}.",
                           comparison.distance, comparison.eigenvalues.size(), comparison.zeros,
                           comparison.outliers.size()));
  const std::vector charts{sampling::density_chart(law, comparison, histogram, "Histogram and density"),
                           sampling::distribution_chart(law, comparison, histogram, "Distribution function")};
  page.figures(charts, "Zeros and outliers are not drawn, but count in the shares and in the distance.");
  for (const io::Section& section : table.sections) {
    if (section.rows.empty()) continue;
    page.heading(section.is_list ? "Outliers" : "Summary");
    page.table({section.columns, section.rows});
  }
  page.begin_details("The histogram's bins");
  page.table({table.columns, table.rows});
  page.end_details();
}

Listing comparison_listing(const Law& law, std::vector<double> sample, const View& view, const Accuracy& accuracy,
                           const std::vector<std::string>& sample_notes) {
  const Comparison comparison = sampling::compare(law, sample, accuracy, view.resolution);
  const Histogram histogram = sampling::make_histogram(comparison, view.bins, view.scale);
  std::vector<std::string> notes = law.density_quantity().definition().notes;
  notes.insert(notes.end(), sample_notes.begin(), sample_notes.end());
  add_remarks(comparison, notes);
  const auto total = static_cast<double>(comparison.eigenvalues.size());
  return {std::move(notes),
          {"left", "right", "count", "expected_count", "sample_density", "x", "density"},
          bin_rows(law, histogram, total, accuracy),
          {outlier_section(comparison), summary_section(comparison)},
          std::move(sample),
          std::bind_front(illustrate, law, comparison, histogram)};
}

/// The same for the law as scaled to the sample, with the scale and the count of eigenvalues above its top edge.
Listing fitted_listing(const Law& law, std::vector<double> sample, const View& view, const Accuracy& accuracy,
                       std::vector<std::string> notes) {
  const sampling::FittedScale fit = sampling::fit_scale(law, sample, view.resolution);
  notes.push_back(
      fmt::format("The law was scaled by {}, an estimate that matches the {}.", fit.factor.to_string(), fit.matched));
  const Law fitted = detail::scaled(law, fit.factor);
  const double edge = fitted.quantile(1).to_double();
  const long above = std::ranges::count_if(sample, [edge](double eigenvalue) { return eigenvalue > edge; });
  Listing listing = comparison_listing(fitted, std::move(sample), view, accuracy, notes);
  io::Section& summary = listing.sections.back();
  summary.columns.insert(summary.columns.end(), {"scale", "edge", "above_edge"});
  summary.rows.front().insert(summary.rows.front().end(), {Estimate{fit.factor.to_double()}, Estimate{edge}, above});
  return listing;
}

std::function<Listing()> prepare_simulation(const LawFamily& family, Arguments& arguments) {
  const Law law = family.read(arguments);
  const Ensemble ensemble = family.ensemble(arguments);
  const std::uint64_t seed = read_seed(arguments);
  return [=, view = read_view(arguments), accuracy = arguments.accuracy()] {
    return comparison_listing(law, ensemble.draw(seed), view, accuracy, ensemble.notes);
  };
}

std::function<Listing()> prepare_comparison(const LawFamily& family, Arguments& arguments) {
  const Law law = family.read(arguments);
  const Array sample = arguments.list("sample");
  std::vector<double> eigenvalues;
  try {
    eigenvalues = sampling::to_doubles(sample);
  } catch (const InputError& error) {
    throw InputError(std::string("--sample: ") + error.what());
  }
  std::vector<std::string> notes;
  if (arguments.has("size")) {
    const auto given = static_cast<long>(eigenvalues.size());
    const long size = arguments.integer("size", given, std::max(given, sampling::max_eigenvalues));
    eigenvalues.resize(size);
    notes.push_back(fmt::format("{} zeros were added to the {} eigenvalues given.", size - given, given));
  }
  return [=, view = read_view(arguments), accuracy = arguments.accuracy(), fits = arguments.flag("fit-scale")] {
    return fits ? fitted_listing(law, eigenvalues, view, accuracy, notes)
                : comparison_listing(law, eigenvalues, view, accuracy, notes);
  };
}

}  // namespace

ListingEntry simulate_law_entry(const LawFamily& family) {
  const Options own{seed_option(),
                    {"save", Type::sample_file, "Write the eigenvalues there: .npy, or else one on each line"}};
  return {family.usage("simulate", "Draw the finite matrix, and compare its eigenvalues with the law", "--seed 7",
                       family.ensemble_options + own + view_options()),
          std::bind_front(prepare_simulation, family)};
}

ListingEntry compare_law_entry(const LawFamily& family) {
  const Options own{
      {"sample", Type::list, "The eigenvalues of one matrix, in any order: usually a file"},
      {"size", Type::integer, "The matrix's order, if its zero eigenvalues were left out of the sample"},
      {"fit-scale", Type::flag, "Scale the law to the sample by matching medians, which estimates the noise level"}};
  return {family.usage("compare", "Compare eigenvalues that you measured with the law", "--sample 0.1,0.4,0.9,1.6,2.5",
                       own + view_options()),
          std::bind_front(prepare_comparison, family)};
}

}  // namespace rmtcert::catalog
