// `simulate` and `compare`, which differ only in where the eigenvalues come from.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <ostream>

#include "cli/sampling_command.hpp"
#include "cli/sampling_command_draw.hpp"
#include "io/npy_writer.hpp"
#include "io/output_file.hpp"
#include "numeric/decimal.hpp"
#include "numeric/parallel.hpp"
#include "numeric/quantity_definition.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "sampling/histogram.hpp"
#include "sampling/matrix.hpp"
#include "sampling/rough.hpp"

namespace rmtcert::cli {
namespace {

using catalog::Arguments;
using io::Estimate;
using sampling::Comparison;
using sampling::Histogram;

constexpr std::size_t most_outliers_listed = 100;

struct View {
  std::size_t bins = 0;
  report::Scale scale = report::Scale::automatic;
  std::optional<double> resolution;
};

catalog::Options view_options() {
  return {
      {"bins", "INTEGER", "The number of bins in the histogram (default: by the size of the sample)"},
      {"scale", "linear|log", "The spacing of the bins (default: log if most eigenvalues crowd near zero)"},
      {"zero-below", "NUMBER", "Eigenvalues no larger than this in size are zeros (default: their rounding level)"}};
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

report::Page illustrate(const Law& law, const Comparison& comparison, const Histogram& histogram,
                        const SampledTable& table) {
  report::Page page(fmt::format("rmtcert {} {}", table.heading.model, table.heading.quantity),
                    "A sample of eigenvalues against the certified law");
  page.describe(table.heading);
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
  page.table({table.heading.columns, table.rows});
  page.end_details();
  return page;
}

/// `heading` comes with the notes on the sample.
Exit publish_comparison(const Law& law, const std::function<std::vector<double>()>& sample, const View& view,
                        io::Heading heading, const Destination& destination) {
  Comparison comparison;
  Histogram histogram;
  const auto compute = [&] {
    comparison = sampling::compare(law, sample(), heading.accuracy, view.resolution);
    histogram = sampling::make_histogram(comparison, view.bins, view.scale);
    const std::vector<std::string> law_notes = law.density_quantity().definition().notes;
    heading.notes.insert(heading.notes.begin(), law_notes.begin(), law_notes.end());
    add_remarks(comparison, heading.notes);
    heading.columns = {"left", "right", "count", "expected_count", "sample_density", "x", "density"};
    const auto total = static_cast<double>(comparison.eigenvalues.size());
    return SampledTable{heading,
                        bin_rows(law, histogram, total, heading.accuracy),
                        {outlier_section(comparison), summary_section(comparison)}};
  };
  return publish(destination, compute,
                 [&](const SampledTable& table) { return illustrate(law, comparison, histogram, table); });
}

void save_eigenvalues(const std::vector<double>& eigenvalues, bool as_npy, io::OutputFile& file) {
  if (as_npy) {
    io::write_npy(file.stream(), eigenvalues);
  } else {
    for (const double eigenvalue : eigenvalues) file.stream() << detail::to_shortest(eigenvalue) << '\n';
  }
  file.commit();
}

Exit run_simulate(const catalog::LawFamily& family, Arguments& arguments, const Destination& destination) {
  const Law law = family.make(arguments);
  const Ensemble ensemble = read_ensemble(family, arguments);
  const std::uint64_t seed = read_seed(arguments);
  const View view = read_view(arguments);
  const std::string path = arguments.has("save") ? arguments.text("save") : "";
  arguments.require_all_read();

  std::optional<io::OutputFile> saved;
  if (!path.empty()) saved.emplace(path);
  const auto sample = [&] {
    std::vector<double> eigenvalues = ensemble.draw(seed);
    if (saved) save_eigenvalues(eigenvalues, path.ends_with(".npy"), *saved);
    return eigenvalues;
  };
  return publish_comparison(law, sample, view,
                            {family.name, "simulate", arguments.parameters(), arguments.accuracy(), ensemble.notes},
                            destination);
}

Exit run_compare(const catalog::LawFamily& family, Arguments& arguments, const Destination& destination) {
  const Law law = family.make(arguments);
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
  const View view = read_view(arguments);
  arguments.require_all_read();
  return publish_comparison(
      law, [&] { return eigenvalues; }, view,
      {family.name, "compare", arguments.parameters(), arguments.accuracy(), notes}, destination);
}

}  // namespace

Command simulate_law_command(const catalog::LawFamily& family) {
  const catalog::Options own{seed_option(),
                             {"save", "FILE", "Write the eigenvalues there: .npy, or else one on each line"}};
  return {{family.name, "simulate", "Draw the finite matrix, and compare its eigenvalues with the law",
           fmt::format("rmtcert {} simulate {} --seed 7", family.name, family.example_options),
           family.options + ensemble_options(family) + own + view_options()},
          std::bind_front(run_simulate, family)};
}

Command compare_law_command(const catalog::LawFamily& family) {
  const catalog::Options own{
      {"sample", "LIST", "The eigenvalues of one matrix, in any order: usually a file"},
      {"size", "INTEGER", "The matrix's order, if its zero eigenvalues were left out of the sample"}};
  return {{family.name, "compare", "Compare eigenvalues that you measured with the law",
           fmt::format("rmtcert {} compare {} --sample 0.1,0.4,0.9,1.6,2.5", family.name, family.example_options),
           family.options + own + view_options()},
          std::bind_front(run_compare, family)};
}

}  // namespace rmtcert::cli
