#include "dense/fortran.hpp"

#include "dense/openblas.hpp"

#include <fmt/core.h>

#include <cmath>

namespace texc::dense::fortran {

void rejectInteger(Index value) {
  throw Error(fmt::format("an extent of {} is too large for the BLAS's 32-bit integers", value));
}

void rejectArgument(const char *routine, int position) {
  throw Error(fmt::format("LAPACK's {} refuses its argument {}", routine, position));
}

double unlessAlone(bool isAlone, double cost) {
  static const bool usesOpenMp = openblas_get_parallel && openblas_get_parallel() == 2;
  return isAlone && usesOpenMp ? HUGE_VAL : cost;
}

void checkWorkspace(const char *subject, Index columns, double least) {
  if (least > largestInteger)
    throw Error(fmt::format("{} has {} columns, and a workspace of {:.0f} elements is too large "
                            "for LAPACK's 32-bit integers",
                            subject ? subject : "the matrix", columns, least));
}

} // namespace texc::dense::fortran
