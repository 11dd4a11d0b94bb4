// Activations, up to the proof that they are defined everywhere.
#include "fuzzer.hpp"
#include "rmtcert/activation/activation.hpp"

void rmtcert::fuzz::exercise(std::string_view input) {
  const Activation activation(input);
  require(!activation.text().empty());
  static_cast<void>(activation(0.5));
}
