// Usage: rmtcert_campaign CASES FILTER_POINTS SEED
#include <iostream>

#include "campaign/campaign.hpp"
#include "numeric/parallel.hpp"

namespace rmtcert::campaign {

void Tally::count(const std::string& what, long times) {
  const std::lock_guard lock(mutex_);
  counts_[what] += times;
}

void Tally::require(bool holds, const std::string& property, const std::string& command) {
  const std::lock_guard lock(mutex_);
  ++counts_[property];
  if (holds) return;
  ++failures_;
  std::cout << "FAILED " << property << ": " << command << std::endl;
}

bool Tally::report() const {
  for (const auto& [what, times] : counts_) std::cout << times << '\t' << what << '\n';
  std::cout << failures_ << "\tfailures\n";
  return failures_ == 0;
}

}  // namespace rmtcert::campaign

int main(int argc, char** argv) {
  using namespace rmtcert::campaign;
  if (argc != 4) {
    std::cerr << "usage: rmtcert_campaign CASES FILTER_POINTS SEED\n";
    return 2;
  }
  constexpr long points_per_law = 1000;
  const std::size_t cases = std::stoul(argv[1]);
  const std::size_t laws = (std::stoul(argv[2]) + points_per_law - 1) / points_per_law;
  const std::uint64_t seed = std::stoul(argv[3]);

  Tally tally;
  rmtcert::detail::parallel_for(cases + laws, [&](std::size_t index) {
    Draw draw((seed << 32) + index);
    try {
      if (index >= cases) return run_filter_case(draw, points_per_law, tally);
      tally.count("cases");
      (index % 10 < 5 ? run_law_case : index % 10 < 8 ? run_ridge_case : run_solver_case)(draw, tally);
    } catch (const std::exception& error) {
      tally.require(false, "no exception", "case " + std::to_string(index) + ": " + error.what());
    }
  });
  return tally.report() ? 0 : 1;
}
