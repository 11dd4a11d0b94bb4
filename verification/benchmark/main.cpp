// Times one library call for benchmark.py, on one thread, with the model's construction included.
// Usage: rmtcert_benchmark WORK DIGITS LIST...   It prints the seconds, then the results, one to a line.
#include "io/read.hpp"
#include "numeric/parallel.hpp"
#include "work.hpp"

int main(int argc, char** argv) {
  using namespace rmtcert;
  const auto& works = benchmark::Work::all();
  if (argc < 4 || !works.contains(argv[1])) {
    std::cerr << "usage: rmtcert_benchmark WORK DIGITS LIST...  (verification/benchmark/run calls this)\n";
    return 2;
  }
  benchmark::Input input{std::stoi(argv[2])};
  for (int i = 3; i < argc; ++i) input.lists.push_back(io::read_matrix(argv[i]));
  const auto one_thread = detail::limit_threads(1);
  works.at(argv[1])(input);
}
