// One library call that the benchmark times. A file of this folder adds one by defining a Work.
#pragma once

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

/// Runs `call`, prints its processor time, and returns its results.
template <class Call>
auto timed(Call call) {
  const std::clock_t start = std::clock();
  auto results = call();
  std::cout << static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC << '\n';
  return results;
}

}  // namespace rmtcert::benchmark
