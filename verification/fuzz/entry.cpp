#include <cstdint>

#include "fuzzer.hpp"
#include "rmtcert/numeric/errors.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    rmtcert::fuzz::exercise({reinterpret_cast<const char*>(data), size});
  } catch (const rmtcert::InputError& error) {
    rmtcert::fuzz::require(*error.what() != '\0');
  }
  return 0;
}
