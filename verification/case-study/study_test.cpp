// The whole study, small, on IDX files written here. A class sets the brightness of one pixel, and a product of two
// others gives its parity away, which a network can learn and a linear fit cannot.
#include "study.hpp"

#include <unistd.h>

#include <boost/test/unit_test.hpp>
#include <cmath>
#include <fstream>
#include <sstream>

#include "findings.hpp"
#include "images.hpp"
#include "report.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "sampling/random.hpp"

namespace rmtcert::case_study {
namespace {

namespace fs = std::filesystem;

constexpr std::uint32_t side = 4;

void write_idx(const fs::path& path, const std::vector<std::uint32_t>& dimensions, const std::string& bytes) {
  std::ofstream out(path, std::ios::binary);
  out << '\0' << '\0' << '\x08' << static_cast<char>(dimensions.size());
  for (const std::uint32_t dimension : dimensions) {
    for (const int shift : {24, 16, 8, 0}) out << static_cast<char>(dimension >> shift);
  }
  out << bytes;
}

struct Images {
  Images() {
    fs::create_directories(folder);
    write("train", 3500);
    write("t10k", 700);
  }
  ~Images() { fs::remove_all(folder); }

  void write(const std::string& part, std::uint32_t count) const {
    sampling::Random random(count);
    std::string pixels;
    std::string classes;
    for (std::uint32_t i = 0; i < count; ++i) {
      const std::size_t number = random.below(10);
      const std::size_t bit = random.below(2);
      classes += static_cast<char>(number);
      pixels += {static_cast<char>(255 * bit), static_cast<char>(255 * (bit ^ number % 2)),
                 static_cast<char>(60 * (number % 2) + random.below(180)), '\0'};
      for (std::uint32_t j = 4; j < side * side; ++j) pixels += static_cast<char>(random.below(128));
    }
    write_idx(folder / (part + "-images-idx3-ubyte"), {count, side, side}, pixels);
    write_idx(folder / (part + "-labels-idx1-ubyte"), {count}, classes);
  }

  [[nodiscard]] std::string contents(const std::string& name) const {
    return (std::ostringstream() << std::ifstream(folder / name).rdbuf()).str();
  }

  fs::path folder = fs::temp_directory_path() / ("rmtcert-case-study-" + std::to_string(getpid()));
};

BOOST_FIXTURE_TEST_CASE(a_small_study_predicts_its_fits_and_reports_them, Images) {
  const Study study =
      run_study({.data = folder, .width = 24, .steps = {0, 400}, .sizes = {60, 300}}, [](const std::string&) {});
  BOOST_TEST(study.network_images + study.covariance_images + study.regression_images + study.test_images == 4200U);
  BOOST_TEST_REQUIRE(study.maps.size() == 3U);
  BOOST_TEST(study.maps[0].constant_features == 1U);
  for (const FeatureMap& map : study.maps) {
    for (std::size_t i = 0; i < 2; ++i) BOOST_TEST_CONTEXT(map.name << ", size " << i) {
        const Point& best = map.points.back()[i];
        for (const auto& ridge : map.points)
          BOOST_TEST(best.formula.to_double() <= ridge[i].formula.to_double() * (1 + 1e-5));
        BOOST_TEST(std::abs(best.gaussian.value / best.formula.to_double() - 1) < 0.1);
      }
  }
  // Pixel 3 has variance 30^2 + 180^2 / 12 and covariance 30 with the label, so a line leaves 1 - 1/4 of the variance.
  const Point& linear = study.maps.front().points.back().back();
  BOOST_TEST(std::abs(linear.formula.to_double() - 0.77) < 0.06);
  BOOST_TEST(!linear.is_miss());
  const Point& trained = study.maps.back().points.back().back();
  BOOST_TEST(trained.formula.to_double() < 0.1);
  BOOST_TEST(trained.real.value < 0.1);

  write_reports(study, folder);
  for (const char* name : {"report.html", "report.json"}) {
    BOOST_TEST(contents(name).find(findings(study).at(1)) != std::string::npos);
    BOOST_TEST(contents(name).find(trained.formula.to_string()) != std::string::npos);
  }
  BOOST_TEST(contents("report.html").find("Figure 2") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(a_miss_is_a_gap_beyond_three_standard_errors) {
  const Value one(detail::Enclosure::exactly(1, 64), study_accuracy(), 64);
  const auto point = [&](std::size_t n, double real) {
    return Point{.n = n, .formula = one, .real = {real, 0.01}, .uncertainty = 0.1};
  };
  const Study study{.maps = {{.name = "pixels", .points = {{point(1, 1.29), point(2, 0.6), point(3, 1.5)}}}}};
  const io::Section misses = miss_table(study);
  BOOST_TEST_REQUIRE(misses.rows.size() == 2U);
  BOOST_TEST(std::get<Rational>(misses.rows[0][2]) == 3);
  BOOST_TEST(std::get<Rational>(misses.rows[1][2]) == 2);
}

BOOST_AUTO_TEST_CASE(the_four_parts_share_no_image) {
  sampling::Dataset numbered{sampling::Matrix::Zero(200, 1), {}};
  for (int i = 0; i < 200; ++i) numbered.labels.push_back(i);
  const Split split = split_four_ways(numbered, 1);
  std::vector<double> seen;
  for (const auto* part : {&split.network, &split.covariance, &split.regression, &split.test}) {
    seen.insert(seen.end(), part->labels.begin(), part->labels.end());
  }
  BOOST_TEST(std::ranges::is_permutation(seen, numbered.labels));
}

BOOST_FIXTURE_TEST_CASE(bad_files_and_sizes_are_refused, Images) {
  BOOST_CHECK_THROW((void)run_study({.data = folder, .sizes = {901}}, [](const std::string&) {}), InputError);
  BOOST_CHECK_THROW((void)read_images(folder / "missing"), InputError);
  write_idx(folder / "t10k-labels-idx1-ubyte", {3}, "abc");
  BOOST_CHECK_THROW((void)read_images(folder), InputError);
}

}  // namespace
}  // namespace rmtcert::case_study
