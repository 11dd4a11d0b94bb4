// One library call that the benchmark times. A file of this folder adds one by defining a Work.
#pragma once

#include <algorithm>
#include <ctime>
#include <functional>
#include <iostream>
#include <map>
#include <string>
#include <vector>

#include "rmtcert/numeric/array.hpp"

namespace rmtcert::benchmark {

struct Input {
  int digits = 0;
  std::vector<Array> lists;
};

struct Work {
  /// It calls `timed` once, and then prints its results, one to a line.
  using Run = std::function<void(const Input&)>;

  Work(const std::string& name, Run run) { all().emplace(name, std::move(run)); }

  static std::map<std::string, Run>& all() {
    static std::map<std::string, Run> works;
    return works;
  }
};

/// Runs `call` as `timed` in harness.py runs a peer, prints its least processor time, and returns its results. The call
/// must build its model, so that no run gains from an earlier one's results.
template <class Call>
auto timed(Call call) {
  constexpr int runs = 3;
  constexpr double long_run = 2;  // seconds; a longer run is not repeated
  double least = long_run;
  for (int run = 1;; ++run) {
    const std::clock_t start = std::clock();
    auto results = call();
    const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    least = run == 1 ? seconds : std::min(least, seconds);
    if (run < runs && seconds <= long_run) continue;
    std::cout << least << '\n';
    return results;
  }
}

}  // namespace rmtcert::benchmark
