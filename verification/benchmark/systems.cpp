// Times the solution of a system for systems.py, on one thread, with its compilation included.
// Usage: rmtcert_benchmark_systems TEXT DIGITS REPEATS   It prints the seconds for one, then the first row.
#include <chrono>
#include <iostream>

#include "rmtcert/systems/system.hpp"

int main(int argc, char** argv) {
  if (argc != 4) {
    std::cerr << "usage: rmtcert_benchmark_systems TEXT DIGITS REPEATS  (verification/benchmark/run calls this)\n";
    return 2;
  }
  const auto accuracy = rmtcert::Accuracy::digits(std::stoi(argv[2]));
  const int repeats = std::stoi(argv[3]);
  rmtcert::Solutions solutions;
  const auto start = std::chrono::steady_clock::now();
  for (int k = 0; k < repeats; ++k) solutions = rmtcert::System(argv[1]).solve(accuracy);
  std::cout << std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / repeats << '\n';
  for (const rmtcert::Value& value : solutions.rows.at(0)) std::cout << value << '\n';
}
