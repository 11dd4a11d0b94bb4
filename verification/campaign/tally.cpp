#include <iostream>

#include "campaign/campaign.hpp"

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
