#include "cli/run.hpp"

int main(int argc, char** argv) { return rmtcert::cli::run(argc, argv); }
