#include "numeric/blas.hpp"

#include <algorithm>

namespace rmtcert::detail {
namespace {

constexpr double one = 1;
constexpr double zero = 0;

}  // namespace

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

Eigenvalues solve_eigenproblem(std::span<double> matrix, std::size_t size, Eigenvectors eigenvectors) {
  if (size == 0) return {};
  const SerialBlas serial;
  const auto order = static_cast<int>(size);
  const char* job = eigenvectors == Eigenvectors::wanted ? "V" : "N";
  std::vector<double> eigenvalues(size);
  int status = 0;
  const auto call = [&](double* work, int work_size, int* indices, int index_count) {
    dsyevd_(job, "L", &order, matrix.data(), &order, eigenvalues.data(), work, &work_size, indices, &index_count,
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
  return {std::move(eigenvalues), status == 0};
}

}  // namespace rmtcert::detail
