// Runs seeded cases of each kind named, or of every kind. A case that does not end is a failure too.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <condition_variable>
#include <cstdlib>
#include <iostream>
#include <thread>

#include "campaign/campaign.hpp"
#include "numeric/parallel.hpp"

namespace rmtcert::campaign {
namespace {

struct Kind {
  std::string_view name;
  void (*run)(Draw&, Tally&);
  std::size_t quick;  ///< the cases in the tests
  std::size_t full;   ///< and in the long run
};

constexpr std::array kinds{
    Kind{"laws", run_law_case, 300, 50'000},         Kind{"ridge", run_ridge_case, 180, 30'000},
    Kind{"solvers", run_solver_case, 120, 20'000},   Kind{"filter", run_filter_case, 30, 17'000},
    Kind{"learning", run_learning_case, 100, 3'500}, Kind{"distributions", run_distribution_case, 100, 7'500},
    Kind{"verdicts", run_verdict_case, 40, 2'500},   Kind{"systems", run_system_case, 500, 100'000},
    Kind{"matrix", run_matrix_case, 60, 10'000},
};

/// Ends the program if it is still alive after far longer than any case should take, even under a sanitizer.
class Deadline {
 public:
  explicit Deadline(const std::string& command)
      : watcher_([command](const std::stop_token& stop) {
          std::mutex mutex;
          std::unique_lock lock(mutex);
          std::condition_variable_any().wait_for(lock, stop, std::chrono::minutes(5), [] { return false; });
          if (stop.stop_requested()) return;
          std::cout << "FAILED no hang: " << command << std::endl;
          std::_Exit(1);
        }) {}

 private:
  std::jthread watcher_;
};

bool run(const Kind& kind, std::size_t cases, std::uint64_t seed, std::size_t first) {
  std::cout << "== " << kind.name << ": " << cases << " cases, seed " << seed << std::endl;
  Tally tally;
  detail::parallel_for(cases, [&](std::size_t offset) {
    const std::string command = fmt::format("rmtcert_campaign {} 1 {} {}", kind.name, seed, first + offset);
    const Deadline deadline(command);
    Draw draw((seed << 32) + first + offset);
    try {
      kind.run(draw, tally);
    } catch (const std::exception& error) {
      tally.require(false, "no exception", command + "  # " + error.what());
    }
  });
  return tally.report();
}

}  // namespace
}  // namespace rmtcert::campaign

int main(int argc, char** argv) {
  using namespace rmtcert::campaign;
  const std::vector<std::string> words(argv + 1, argv + argc);
  const auto word = [&](std::size_t k, const std::string& otherwise) {
    return k < words.size() ? words[k] : otherwise;
  };
  const std::string name = word(0, "all");
  const std::string size = word(1, "full");
  if (name != "all" && std::ranges::find(kinds, name, &Kind::name) == kinds.end()) {
    std::cerr << "usage: rmtcert_campaign [KIND [CASES|quick|full [SEED [FIRST_CASE]]]]\nKIND: all";
    for (const Kind& kind : kinds) std::cerr << ' ' << kind.name;
    std::cerr << '\n';
    return 2;
  }
  bool passed = true;
  for (const Kind& kind : kinds) {
    if (name != "all" && name != kind.name) continue;
    const std::size_t cases = size == "quick" ? kind.quick : size == "full" ? kind.full : std::stoul(size);
    passed = run(kind, cases, std::stoul(word(2, "1")), std::stoul(word(3, "0"))) && passed;
  }
  return passed ? 0 : 1;
}
