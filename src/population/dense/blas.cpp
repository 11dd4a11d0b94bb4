#include "population/dense/blas.hpp"

#include <algorithm>
#include <mutex>

// NOLINTBEGIN(readability-identifier-naming): Fortran's names, with the lengths of its strings last.
extern "C" {
void dgemm_(const char*, const char*, const int*, const int*, const int*, const double*, const double*, const int*,
            const double*, const int*, const double*, double*, const int*, std::size_t, std::size_t);
void dsyrk_(const char*, const char*, const int*, const int*, const double*, const double*, const int*, const double*,
            double*, const int*, std::size_t, std::size_t);
void dsyevd_(const char*, const char*, const int*, double*, const int*, double*, double*, const int*, int*, const int*,
             int*, std::size_t, std::size_t);
__attribute__((weak)) int openblas_get_num_threads();
__attribute__((weak)) void openblas_set_num_threads(int);
}
// NOLINTEND(readability-identifier-naming)

namespace rmtcert::detail {
namespace {

constexpr double one = 1;
constexpr double zero = 0;

struct ThreadState {
  std::mutex mutex;
  int holders = 0;
  int saved_count = 1;
};

ThreadState& thread_state() {
  static ThreadState state;
  return state;
}

bool is_openblas() { return openblas_get_num_threads != nullptr && openblas_set_num_threads != nullptr; }

}  // namespace

SerialBlas::SerialBlas() {
  ThreadState& state = thread_state();
  const std::lock_guard lock(state.mutex);
  if (state.holders++ > 0 || !is_openblas()) return;
  state.saved_count = openblas_get_num_threads();
  openblas_set_num_threads(1);
}

SerialBlas::~SerialBlas() {
  ThreadState& state = thread_state();
  const std::lock_guard lock(state.mutex);
  if (--state.holders == 0 && is_openblas()) openblas_set_num_threads(state.saved_count);
}

void multiply_rows(std::span<const double> a, std::span<const double> b, std::size_t length, std::span<double> c,
                   Update update) {
  const SerialBlas serial;
  const auto inner = static_cast<int>(length);
  const auto rows = static_cast<int>(a.size() / length);
  const auto columns = static_cast<int>(b.size() / length);
  dgemm_("T", "N", &columns, &rows, &inner, &one, b.data(), &inner, a.data(), &inner,
         update == Update::add ? &one : &zero, c.data(), &columns, 1, 1);
}

std::vector<double> lower_gram(std::span<const double> a, std::size_t size) {
  const SerialBlas serial;
  const auto order = static_cast<int>(size);
  std::vector<double> gram(size * size);
  dsyrk_("U", "T", &order, &order, &one, a.data(), &order, &zero, gram.data(), &order, 1, 1);
  return gram;
}

std::vector<double> solve_eigenproblem(std::span<double> matrix, std::size_t size) {
  const SerialBlas serial;
  const auto order = static_cast<int>(size);
  std::vector<double> eigenvalues(size);
  int status = 0;  // a failure shows in the residual
  const auto call = [&](double* work, int work_size, int* indices, int index_count) {
    dsyevd_("V", "L", &order, matrix.data(), &order, eigenvalues.data(), work, &work_size, indices, &index_count,
            &status, 1, 1);
  };
  double work_size = 0;
  int index_count = 0;
  call(&work_size, -1, &index_count, -1);
  // The size asked for leaves the last stage too little room to work in blocks.
  constexpr std::size_t block_room = 128;
  std::vector<double> work(static_cast<std::size_t>(work_size) + block_room * (size + block_room));
  std::vector<int> indices(std::max(index_count, 1));
  call(work.data(), static_cast<int>(work.size()), indices.data(), static_cast<int>(indices.size()));
  return eigenvalues;
}

}  // namespace rmtcert::detail
