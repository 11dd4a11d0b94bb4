// This program supplies its own stand-ins for OpenBLAS and OpenMP, which record how they are called.
#include <atomic>
#include <boost/test/unit_test.hpp>
#include <future>
#include <thread>

#include "numeric/blas_threads.hpp"
#include "numeric/lapack.hpp"
#include "numeric/supervision.hpp"

namespace {

enum Build { serial = 0, with_openmp = 2 };

std::atomic<int> build = serial;
std::atomic<int> inside = 0;
std::atomic<int> calls = 0;
std::atomic<bool> has_overlapped = false;
std::atomic<bool> was_threaded = false;
thread_local int openmp_threads = 8;

/// Multiplies on four threads at once. Returns whether each kept its own OpenMP setting.
bool multiply_concurrently() {
  std::vector<std::future<int>> callers(4);
  for (std::future<int>& caller : callers) {
    caller = std::async(std::launch::async, [] {
      const rmtcert::detail::DoubleMatrix a = rmtcert::detail::DoubleMatrix::Zero(2, 2);
      for (int i = 0; i < 10; ++i) static_cast<void>(rmtcert::detail::multiply(a, a));
      return openmp_threads;
    });
  }
  return std::ranges::count(callers, 8, &std::future<int>::get) == 4;
}

}  // namespace

extern "C" {
int openblas_get_parallel() { return build; }
int omp_get_max_threads() { return openmp_threads; }
void omp_set_num_threads(int count) { openmp_threads = count; }
void dgemm_() {  // NOLINT(readability-identifier-naming): Fortran's name
  if (++inside > 1) has_overlapped = true;
  if (openmp_threads != 1) was_threaded = true;
  ++calls;
  std::this_thread::sleep_for(std::chrono::milliseconds(1));
  --inside;
}
}

BOOST_AUTO_TEST_CASE(a_serial_blas_is_entered_by_one_thread_at_a_time) {
  BOOST_TEST(multiply_concurrently());
  BOOST_TEST((calls == 40 && !has_overlapped));
}

BOOST_AUTO_TEST_CASE(an_openmp_blas_gets_one_thread_from_every_caller) {
  build = with_openmp;
  BOOST_TEST(multiply_concurrently());
  BOOST_TEST(!was_threaded);
}

BOOST_AUTO_TEST_CASE(a_long_call_shows_progress_and_is_left_behind_by_an_interrupt) {
  using namespace rmtcert::detail;
  std::string shown;
  set_progress_handler([&](std::string_view task, std::size_t, std::size_t) {
    shown = task;
    request_interrupt();
  });
  std::promise<void> release;  // the work cannot end until this is set
  BOOST_CHECK_THROW(run_abandonable("a long call", [gate = release.get_future().share()] { gate.wait(); }),
                    Interrupted);
  release.set_value();
  request_interrupt(false);
  set_progress_handler({});
  BOOST_TEST(shown == "a long call");
}
