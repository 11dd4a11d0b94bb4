// Labelled images from IDX files, as a regression problem: +1 for an even class and -1 for an odd one.
#pragma once

#include <cstdint>
#include <filesystem>

#include "sampling/ridge_fit.hpp"

namespace rmtcert::case_study {

/// The `train` images of a folder laid out as MNIST is, then the `t10k` ones if it has them; gzipped or not.
/// Pixels are scaled to [0, 1], and the mean image is subtracted. Throws InputError with the file and the cause.
[[nodiscard]] sampling::Dataset read_images(const std::filesystem::path& folder);

/// Four parts with no image in common.
struct Split {
  sampling::Dataset network;     ///< trains the network
  sampling::Dataset covariance;  ///< gives the formula its Omega, E[x y] and E y^2
  sampling::Dataset regression;  ///< supplies the training sets of the ridge fits
  sampling::Dataset test;        ///< measures their errors
};

/// At random, in the proportions 4 : 4 : 3 : 3.
[[nodiscard]] Split split_four_ways(const sampling::Dataset& images, std::uint64_t seed);

}  // namespace rmtcert::case_study
