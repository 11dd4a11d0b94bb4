#include "images.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "idx.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "sampling/random.hpp"

namespace rmtcert::case_study {
namespace {

std::optional<std::string> find_file(const std::filesystem::path& folder, std::string_view part, std::string_view kind,
                                     int dimensions) {
  for (const char separator : {'-', '.'}) {
    for (const char* suffix : {"", ".gz"}) {
      const auto path = folder / fmt::format("{}-{}{}idx{}-ubyte{}", part, kind, separator, dimensions, suffix);
      if (std::filesystem::is_regular_file(path)) return path.string();
    }
  }
  return std::nullopt;
}

}  // namespace

sampling::Dataset read_images(const std::filesystem::path& folder) {
  std::vector<std::uint8_t> pixels;
  std::vector<double> labels;
  std::size_t image_size = 0;
  for (const std::string_view part : {"train", "t10k"}) {
    const auto images_path = find_file(folder, part, "images", 3);
    const auto classes_path = find_file(folder, part, "labels", 1);
    if (part == "t10k" && !images_path && !classes_path) break;
    if (!images_path || !classes_path) {
      throw InputError(fmt::format("{0} must hold {1}-images-idx3-ubyte and {1}-labels-idx1-ubyte, gzipped or not",
                                   folder.string(), part));
    }
    const io::IdxData images = io::read_idx(*images_path);
    const io::IdxData classes = io::read_idx(*classes_path);
    if (images.bytes.empty() || images.dimensions.size() < 2 || images.dimensions.front() != classes.bytes.size()) {
      throw InputError(fmt::format("{} does not hold one image for each label of {}", *images_path, *classes_path));
    }
    const std::size_t size = images.bytes.size() / classes.bytes.size();
    if (image_size != 0 && size != image_size)
      throw InputError(*images_path + " holds images of another size than the training file");
    image_size = size;
    pixels.insert(pixels.end(), images.bytes.begin(), images.bytes.end());
    for (const std::uint8_t number : classes.bytes) labels.push_back(number % 2 == 0 ? 1 : -1);
  }
  sampling::require_drawable(labels.size(), image_size, "the matrix of images");
  sampling::Matrix features(labels.size(), image_size);
  std::ranges::transform(pixels, features.data(), [](std::uint8_t pixel) { return pixel / 255.0; });
  sampling::subtract_from_rows(features, sampling::column_means(features));
  return {std::move(features), std::move(labels)};
}

Split split_four_ways(const sampling::Dataset& images, std::uint64_t seed) {
  constexpr std::size_t fewest_images = 140;
  if (images.size() < fewest_images) {
    throw InputError(fmt::format("there are {} images, and the study needs at least {}", images.size(), fewest_images));
  }
  const std::vector<std::size_t> order = sampling::Random(seed).permutation(images.size());
  const auto fourteenths = [&](std::size_t from, std::size_t to) {
    return images.select({order.data() + order.size() * from / 14, order.data() + order.size() * to / 14});
  };
  return {fourteenths(0, 4), fourteenths(4, 8), fourteenths(8, 11), fourteenths(11, 14)};
}

}  // namespace rmtcert::case_study
