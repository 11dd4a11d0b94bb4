// The routines of BLAS and LAPACK that are called, and the hold on OpenBLAS's threads that every caller takes.
#pragma once

#include <cstddef>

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

/// Keeps OpenBLAS on the calling thread while any such object lives, because its rounding errors depend on its
/// number of threads. Callers give fixed blocks to parallel_for instead, so that limit_threads bounds their work too.
/// Another BLAS is left as it is.
class SerialBlas {
 public:
  SerialBlas();
  SerialBlas(const SerialBlas&) = delete;
  SerialBlas& operator=(const SerialBlas&) = delete;
  ~SerialBlas();
};

}  // namespace rmtcert::detail
