// The code under test in the examples: the Marchenko-Pastur density on [0, 4].
#pragma once

#include <cmath>
#include <numbers>

inline double my_density(double x) { return x < 4 ? std::sqrt((4 - x) / x) / (2 * std::numbers::pi) : 0; }
