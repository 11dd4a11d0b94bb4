// Running out of memory ends the command with a message and exit code 2, wherever it happens.
#pragma once

namespace rmtcert::cli {

/// Call it first in `main`. FLINT and GMP would abort on a failed allocation, and OpenBLAS's own threads would retry
/// one for ever. Under a limit on memory it starts the program again, without those threads.
void prepare_for_shortage(char** argv);

}  // namespace rmtcert::cli
