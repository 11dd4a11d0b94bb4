#include <cstdlib>

#include "cli/memory.hpp"
#include "cli/run.hpp"

int main(int argc, char** argv) {
  rmtcert::cli::prepare_for_shortage(argv);
  const int code = rmtcert::cli::run(argc, argv);
  if (code > rmtcert::cli::signal_exit) std::_Exit(code);  // an ordinary exit would wait for a running LAPACK call
  return code;
}
