// The equations of `solve`: read and compiled in full, and then solved for a moment.
#include "fuzzer.hpp"
#include "rmtcert/systems/system.hpp"

void rmtcert::fuzz::exercise(std::string_view input) {
  System::Values values;
  if (input.find("beta") != std::string_view::npos) values.emplace("beta", Array{1.5_q});
  if (input.find("lambda") != std::string_view::npos) values.emplace("lambda", Array{4, 1, 0.25_q});
  const System system(input, values);
  briefly([&] {
    for (const auto& row : system.solve(Accuracy::digits(5), {.max_boxes = 8}).rows) {
      require(row.size() == system.fields().size());
    }
  });
}
