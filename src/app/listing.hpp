// Runs a ListingEntry, such as a simulation, at each setting of a sweep, and joins the results.
#pragma once

#include "catalog/sweep.hpp"
#include "report/page.hpp"

namespace rmtcert::app {

class SweptListing {
 public:
  /// Reads and checks the options at every setting, and computes nothing.
  SweptListing(const catalog::ListingEntry& entry, catalog::Arguments& arguments);

  [[nodiscard]] bool is_sweep() const { return !settings_.options.empty(); }

  /// The functions below need this to have run.
  void run();

  [[nodiscard]] const io::Heading& heading() const { return heading_; }
  /// Its rows, and those of its sections, begin with the setting. Its sample holds that of each setting in turn.
  [[nodiscard]] const catalog::Listing& result() const { return joined_; }
  [[nodiscard]] report::Page page() const;

 private:
  void join(const catalog::Listing& part, std::span<const Rational> setting);

  catalog::Usage usage_;
  catalog::Settings settings_;
  std::vector<std::function<catalog::Listing()>> work_;
  std::vector<catalog::Listing> illustrated_;  ///< the first few settings
  catalog::Listing joined_;
  io::Heading heading_;
};

}  // namespace rmtcert::app
