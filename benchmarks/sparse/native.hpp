// Eigen's side of the benchmark. peers.py compiles this
// into a library. Matrices are in CSR, and dense ones are row-major.
#include <eigen3/Eigen/Sparse>

using Csr = Eigen::SparseMatrix<double, Eigen::RowMajor>;
using Dense = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

extern "C" {

Csr *makeMatrix(int size, const int *offsets, const int *indices, const double *values) {
  return new Csr(Eigen::Map<const Csr>(size, size, offsets[size], offsets, indices, values));
}

void freeMatrix(Csr *matrix) { delete matrix; }

long countEntries(const Csr *matrix) { return matrix->nonZeros(); }

void copyArrays(const Csr *matrix, int *offsets, int *indices, double *values) {
  std::copy_n(matrix->outerIndexPtr(), matrix->rows() + 1, offsets);
  std::copy_n(matrix->innerIndexPtr(), matrix->nonZeros(), indices);
  std::copy_n(matrix->valuePtr(), matrix->nonZeros(), values);
}

void spmv(const Csr *a, const double *x, double *y) {
  Eigen::Map<Eigen::VectorXd>(y, a->rows()).noalias() =
      *a * Eigen::Map<const Eigen::VectorXd>(x, a->cols());
}

void spmm(const Csr *a, int width, const double *x, double *y) {
  Eigen::Map<Dense>(y, a->rows(), width).noalias() =
      *a * Eigen::Map<const Dense>(x, a->cols(), width);
}

/// Eigen has no such kernel. This is the loop that its users write, with threads.
void sddmm(const Csr *a, int width, const double *u, const double *v, double *values) {
  const Eigen::Map<const Dense> left(u, a->rows(), width);
  const Eigen::Map<const Dense> right(v, a->cols(), width);
#pragma omp parallel for schedule(dynamic, 256)
  for (int i = 0; i < a->rows(); ++i)
    for (int p = a->outerIndexPtr()[i]; p < a->outerIndexPtr()[i + 1]; ++p)
      values[p] = a->valuePtr()[p] * left.row(i).dot(right.row(a->innerIndexPtr()[p]));
}

void spgemm(const Csr *a, const Csr *b, Csr *product) { *product = *a * *b; }
}
