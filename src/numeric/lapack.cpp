// Fortran stores matrices column by column, so each routine sees the transpose of ours.
#include "numeric/lapack.hpp"

#include <algorithm>
#include <atomic>
#include <memory>

#include "numeric/blas_threads.hpp"
#include "numeric/parallel.hpp"
#include "numeric/supervision.hpp"

// NOLINTBEGIN(readability-identifier-naming): Fortran's names, with the lengths of its strings last.
extern "C" {
void dgemm_(const char*, const char*, const int*, const int*, const int*, const double*, const double*, const int*,
            const double*, const int*, const double*, double*, const int*, std::size_t, std::size_t);
void dsyrk_(const char*, const char*, const int*, const int*, const double*, const double*, const int*, const double*,
            double*, const int*, std::size_t, std::size_t);
void dposv_(const char*, const int*, const int*, double*, const int*, double*, const int*, int*, std::size_t);
void dsyevd_(const char*, const char*, const int*, double*, const int*, double*, double*, const int*, int*, const int*,
             int*, std::size_t, std::size_t);
void dgesdd_(const char*, const int*, const int*, double*, const int*, double*, double*, const int*, double*,
             const int*, double*, const int*, int*, int*, std::size_t);
}
// NOLINTEND(readability-identifier-naming)

namespace rmtcert::detail {
namespace {

constexpr double unit_factor = 1;
constexpr int workspace_query = -1;
/// The multiplications in one uninterrupted call: a few tenths of a second.
constexpr double call_budget = 4e9;

int to_int(Eigen::Index size) { return static_cast<int>(size); }

/// Calls add(first, count) on runs of the `length` terms of a product's sums, each run within the budget.
template <class Add>
void add_in_runs(int length, double sums, Add add) {
  constexpr double shortest_run = 128;  // below this, BLAS waits for memory
  const auto run = static_cast<int>(std::min<double>(length, std::max(shortest_run, call_budget / sums)));
  for (int first = 0; first < length; first += run) {
    check_interrupt();
    const BlasCall call;
    add(first, std::min(run, length - first));
  }
}

/// Runs a routine of LAPACK, which cannot be stopped halfway, on data that it owns, for a matrix of this shape.
template <class Data, class Routine>
Data factorise(std::string_view task, double rows, double columns, Data data, Routine routine) {
  // A decomposition takes as long as about ten products of its size.
  const double cost = 10 * rows * columns * std::min(rows, columns);
  const auto owned = std::make_shared<Data>(std::move(data));
  const auto work = [owned, routine] {
    const BlasCall call;
    routine(*owned);
  };
  cost <= call_budget ? work() : run_abandonable(task, work);
  return std::move(*owned);
}

}  // namespace

DoubleView as_rows(std::span<const double> entries, std::size_t length) {
  const auto rows = static_cast<Eigen::Index>(entries.size() / std::max<std::size_t>(length, 1));
  return Eigen::Map<const DoubleMatrix>(entries.data(), rows, static_cast<Eigen::Index>(length));
}

DoubleMatrix multiply(const DoubleView& a, const DoubleView& b, Transpose transpose) {
  constexpr int block_rows = 512;  // enough for BLAS to reach its full speed
  const bool flip_a = transpose == Transpose::first;
  const bool flip_b = transpose == Transpose::second;
  const int rows = to_int(flip_a ? a.cols() : a.rows());
  const int columns = to_int(flip_b ? b.rows() : b.cols());
  const int length = to_int(flip_a ? a.rows() : a.cols());
  const int a_stride = to_int(a.outerStride());
  const int b_stride = to_int(b.outerStride());
  DoubleMatrix product = DoubleMatrix::Zero(rows, columns);
  if (product.size() == 0) return product;
  const int blocks = (rows + block_rows - 1) / block_rows;
  const bool is_long = static_cast<double>(product.size()) * length > call_budget;
  std::atomic<std::size_t> done = 0;
  parallel_for(blocks, [&](std::size_t block) {
    const int top = static_cast<int>(block) * block_rows;
    const int height = std::min(block_rows, rows - top);
    add_in_runs(length, static_cast<double>(height) * columns, [&](int first, int count) {
      dgemm_(flip_b ? "T" : "N", flip_a ? "T" : "N", &columns, &height, &count, &unit_factor,
             flip_b ? b.data() + first : b.row(first).data(), &b_stride,
             flip_a ? a.row(first).data() + top : a.row(top).data() + first, &a_stride, &unit_factor, &product(top, 0),
             &columns, 1, 1);
    });
    if (is_long) report_progress("a matrix product", ++done, blocks);
  });
  return product;
}

DoubleMatrix gram(const DoubleView& a, Transpose transpose, double factor) {
  const bool of_columns = transpose == Transpose::first;
  const int order = to_int(of_columns ? a.cols() : a.rows());
  const int length = to_int(of_columns ? a.rows() : a.cols());
  const int stride = to_int(a.outerStride());
  DoubleMatrix result = DoubleMatrix::Zero(order, order);
  if (order == 0) return result;
  add_in_runs(length, static_cast<double>(result.size()) / 2, [&](int first, int count) {
    dsyrk_("L", of_columns ? "N" : "T", &order, &count, &factor, of_columns ? a.row(first).data() : a.data() + first,
           &stride, &unit_factor, result.data(), &order, 1, 1);
    if (count < length) report_progress("a matrix product", first + count, length);
  });
  for (int i = 0; i < order; ++i) {
    for (int j = 0; j < i; ++j) result(i, j) = result(j, i);
  }
  return result;
}

std::optional<std::vector<double>> solve_shifted(DoubleMatrix symmetric, double shift, std::vector<double> b) {
  if (b.empty()) return b;
  const int order = to_int(symmetric.rows());
  for (int i = 0; i < order; ++i) symmetric(i, i) += shift;
  struct System {
    DoubleMatrix matrix;
    std::optional<std::vector<double>> x;
  };
  const auto solve = [order](System& system) {
    const int right_sides = 1;
    int status = 0;
    dposv_("L", &order, &right_sides, system.matrix.data(), &order, system.x->data(), &order, &status, 1);
    if (status != 0) system.x.reset();
  };
  return factorise("a linear system", order, order, System{std::move(symmetric), std::move(b)}, solve).x;
}

EigenDecomposition solve_eigenproblem(DoubleMatrix symmetric, Eigenvectors eigenvectors) {
  const int order = to_int(symmetric.rows());
  if (order == 0) return {};
  const auto solve = [order, job = eigenvectors == Eigenvectors::wanted ? "V" : "N"](EigenDecomposition& result) {
    const auto call = [&](double* work, int work_size, int* indices, int index_count) {
      int status = 0;
      dsyevd_(job, "L", &order, result.vectors.data(), &order, result.values.data(), work, &work_size, indices,
              &index_count, &status, 1, 1);
      result.has_converged = status == 0;
    };
    double work_size = 0;
    int index_count = 0;
    call(&work_size, workspace_query, &index_count, workspace_query);
    // The size asked for leaves the last stage too little room to work in blocks.
    constexpr std::size_t block_room = 128;
    std::vector<double> work(static_cast<std::size_t>(work_size) + block_room * (order + block_room));
    std::vector<int> indices(std::max(index_count, 1));
    call(work.data(), to_int(std::ssize(work)), indices.data(), to_int(std::ssize(indices)));
  };
  EigenDecomposition result{std::vector<double>(order), std::move(symmetric)};
  return factorise("the eigenvalues of a matrix", order, order, std::move(result), solve);
}

SingularDecomposition solve_singular_values(DoubleMatrix a) {
  const int rows = to_int(a.rows());
  const int columns = to_int(a.cols());
  const int order = std::min(rows, columns);
  std::pair problem(std::move(a), SingularDecomposition{DoubleMatrix(rows, order), std::vector<double>(order),
                                                        DoubleMatrix(order, columns)});
  if (order == 0) return problem.second;
  const auto solve = [=](auto& owned) {
    SingularDecomposition& result = owned.second;
    std::vector<double> work(1);
    std::vector<int> indices(std::size_t{8} * order);
    const auto call = [&](int work_size) {
      int status = 0;
      dgesdd_("S", &columns, &rows, owned.first.data(), &columns, result.values.data(), result.right.data(), &columns,
              result.left.data(), &order, work.data(), &work_size, indices.data(), &status, 1);
      result.has_converged = status == 0;
    };
    call(workspace_query);
    work.resize(static_cast<std::size_t>(work.front()));
    call(to_int(std::ssize(work)));
  };
  return factorise("the singular values of a matrix", rows, columns, std::move(problem), solve).second;
}

}  // namespace rmtcert::detail
