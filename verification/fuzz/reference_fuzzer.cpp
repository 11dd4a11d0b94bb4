// The files that `rmtcert recheck` reads. Those that hold a text of their own are also rechecked for a moment; the
// parameters of the other models may rightly ask for more memory than a fuzzer has.
#include "app/recheck/recheck.hpp"
#include "fuzzer.hpp"

void rmtcert::fuzz::exercise(std::string_view input) {
  const app::Reference reference = app::parse_reference(input, "input");
  require(reference.source == "input");
  if (reference.model != "solve" && reference.model != "matrix") return;
  briefly([&] { static_cast<void>(app::recheck(reference)); });
}
