// Systems with planted solutions, of which `solve` must certify exactly the simple ones in the box.
#include "campaign/campaign.hpp"
#include "systems/planted_check.hpp"

namespace rmtcert::campaign {

void run_system_case(Draw& draw, Tally& tally) {
  const test::Planted planted = test::Planter(draw).plant();
  for (const std::string& trait : std::set(planted.traits.begin(), planted.traits.end()))
    tally.count("systems with " + trait);
  for (const auto& setting : planted.settings) tally.count("roots planted", std::ssize(setting.second));
  const std::string fault = test::find_fault(planted, draw);
  tally.require(fault.empty(), "exactly the planted roots", fault);
}

}  // namespace rmtcert::campaign
