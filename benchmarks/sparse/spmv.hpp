// The timed loops of spmv.py, which compiles this with texc's code into a library. Some products
// take less time than a call from Python.
#include "product.hpp"

#include <chrono>

using Matrix = texc::Sparse<double, 2>;

/// MKL's `matrix_descr`, and its `mkl_sparse_d_mv`.
struct Description {
  int type;
  int mode;
  int diagonal;
};
using MklProduct = int(int operation, double alpha, void *matrix, Description, const double *x,
                       double beta, double *y);

/// The shortest call in a twentieth of a second, and of at least three.
template <class Call>
double fastest(const Call &call) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point end = Clock::now() + std::chrono::milliseconds(50);
  std::chrono::duration<double> best = std::chrono::hours(1);
  for (int calls = 0; calls < 3 || Clock::now() < end; ++calls) {
    const Clock::time_point start = Clock::now();
    call();
    best = std::min<decltype(best)>(best, Clock::now() - start);
  }
  return best.count();
}

extern "C" {

Matrix *makeMatrix(int size, const int *offsets, const int *indices, const double *values) {
  return new Matrix(texc::csr(size, size, offsets, indices, values));
}

void freeMatrix(Matrix *matrix) { delete matrix; }

double timeTexc(const Matrix *a, const double *x, double *y) {
  const texc::Index size = a->extent(0);
  return fastest([&] { product(*a, texc::columnMajor(x, size), texc::columnMajor(y, size)); });
}

double timeMkl(MklProduct *multiply, int operation, void *a, Description description,
               const double *x, double *y) {
  return fastest([&] { multiply(operation, 1, a, description, x, 0, y); });
}
}
