// No kernel starts a thread for small operands. The pool lasts, so the tests run in this order and
// the first kernel that fails is the one to mend.
#include "texc/matrix_functions.hpp"
#include "texc/runtime.hpp"
#include "texc/sparse.hpp"
#include "texc/sparse/reorder.hpp"
#include "texc/sparse/statistics.hpp"

#include <gtest/gtest.h>

#include <deque>
#include <filesystem>

namespace texc {
namespace {

std::ptrdiff_t countThreads() {
  return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
}

/// A BLAS with threads of its own has started them by now.
const std::ptrdiff_t threadsAtStart = countThreads();

#define ALONE(...)                                                                                 \
  __VA_ARGS__;                                                                                     \
  ASSERT_EQ(countThreads(), threadsAtStart) << #__VA_ARGS__

/// Fresh operands of the order `n`.
class Small : public testing::TestWithParam<Index> {
protected:
  View<double, 2> array(Index rows, Index columns, double value = 0) {
    return columnMajor(numbers_.emplace_back(rows * columns, value).data(), rows, columns);
  }

  /// Positive definite.
  View<double, 2> matrix() {
    const auto a = array(n, n, 1);
    for (Index i = 0; i < n; ++i)
      a(i, i) = static_cast<double>(n + i + 1);
    return a;
  }

  View<double, 2> general() {
    const auto a = matrix();
    a(0, n - 1) = 0.5;
    return a;
  }

  View<double, 1> vector() { return asVector(array(n, 1, 1)); }
  RowNumbers rows() { return columnMajor(rows_.data(), n); }

  Band<double> band(Index lower, Index upper) {
    const auto a = banded(array(lower + upper + 1, n, 1), lower, upper);
    for (Index i = 0; i < n; ++i)
      a.matrix(i, i) = static_cast<double>(4 * n);
    return a;
  }

  Sparse<double, 2> sparse() {
    Sparse<double, 2> a;
    const auto bands = array(3, n, -1);
    for (Index i = 0; i < n; ++i)
      bands(1, i) = 4;
    setBands(bands, 1, a);
    return a;
  }

  const Index n = GetParam();

private:
  std::deque<std::vector<double>> numbers_;
  std::vector<std::int32_t> rows_ = std::vector<std::int32_t>(n);
};

TEST_P(Small, Products) {
  ALONE(gemm(1, matrix(), matrix(), 1, matrix()));
  ALONE(gemm(1, array(n, 2, 1), array(2, n, 1), 1, matrix()));
  ALONE(gemmt(1, matrix(), matrix(), 1, matrix()));
  ALONE(symm(1, matrix(), matrix(), 1, matrix()));
  ALONE(syrk(1, matrix(), 1, matrix()));
  ALONE(syr2k(1, matrix(), matrix(), 1, matrix()));
  ALONE(trmm(1, lower(matrix()), matrix()));
  ALONE(trsm(1, lower(matrix()), matrix()));
  ALONE(tzmm(1, lower(matrix()), matrix(), matrix()));
  ALONE(dgmm(1, matrix(), matrix(), matrix()));
  ALONE(redoRows(1, 1, matrix(), matrix(), matrix(), matrix()));
}

TEST_P(Small, VectorsAndCopies) {
  ALONE(gemv(1, matrix(), vector(), 1, vector()));
  ALONE(symv(1, matrix(), vector(), 1, vector()));
  ALONE(trmv(1, lower(matrix()), vector()));
  ALONE(trsv(1, lower(matrix()), vector()));
  ALONE(ger(1, vector(), vector(), 1, matrix()));
  ALONE(syr(1, vector(), 1, matrix()));
  ALONE(syr2(1, vector(), vector(), 1, matrix()));
  ALONE(dot(matrix(), matrix()));
  ALONE(rowDots(1, matrix(), matrix(), vector()));
  ALONE(norm(matrix()));
  ALONE(total(vector()));
  ALONE(logProduct(vector()));
  ALONE(copy(transposed(matrix()), matrix()));
  ALONE(symmetrize(matrix()));
  ALONE(copyTriangle(lower(matrix()), matrix()));
  ALONE(halve(matrix(), matrix()));
}

TEST_P(Small, Factorizations) {
  ALONE(cholesky(matrix()));
  ALONE(pivotedCholesky(matrix(), rows()));
  ALONE(lu(general(), rows()));
  ALONE(gatherRows(1, rows(), matrix(), matrix()));
  ALONE(scatterRows(1, rows(), matrix(), matrix()));
  ALONE(trtri(lower(matrix())));
  ALONE(lauum(matrix()));
  ALONE(det(general()));
  const auto reflectors = general();
  const auto scales = vector();
  ALONE(qr(reflectors, scales, matrix()));
  ALONE(applyQ(1, reflectors, scales, matrix(), matrix()));
  ALONE(applyQTransposed(1, reflectors, scales, matrix(), matrix()));
  ALONE(pivotedQr(general(), rows(), vector(), matrix()));
  ALONE(expectConditioned(lower(matrix()), "L"));
}

TEST_P(Small, Spectra) {
  ALONE(eig(matrix(), vector()));
  ALONE(svd(general(), vector(), matrix()));
  ALONE(leadingEigenvectors(matrix(), array(n, 1)));
  ALONE(leadingVectors(general(), 0, array(n, 1)));
  ALONE(columnNorms(general(), 1, vector()));
  ALONE(expm(general(), matrix()));
  ALONE(sqrtm(matrix(), matrix()));
  ALONE(sqrtm(general(), matrix()));
}

TEST_P(Small, Bands) {
  const Index width = n / 2;
  ALONE(gbmm(1, band(width, width), matrix(), 1, matrix()));
  ALONE(bandProduct(1, band(1, 0), band(0, 1), band(1, 1)));
  ALONE(bandAdd(1, band(1, 1), 1, band(1, 1)));
  ALONE(packBand(matrix(), band(1, 1)));
  ALONE(unpackBand(band(1, 1), matrix()));
  ALONE(bandCholesky(band(width, 0)));
  ALONE(tbsm(1, band(width, 0), matrix()));
  const auto factors = band(width, 2 * width);
  ALONE(bandLu(factors, rows()));
  ALONE(bandSolve(1, factors, rows(), matrix()));
}

TEST_P(Small, Contractions) {
  const auto a = matrix();
  const auto c = matrix();
  const auto y = vector();
  ALONE(gett(1, indexed(a, "ik"), indexed(a, "jk"), 0, indexed(c, "ij")));
  ALONE(gett(1, indexed(a, "ik"), indexed(a, "ki"), 0, indexed(y, "i")));
  ALONE(permute(1, indexed(a, "ij"), 0, indexed(c, "ji")));
}

TEST_P(Small, SparseOperands) {
  Sparse<double, 2> result;
  ALONE(const auto a = sparse());
  ALONE(spmv(1, a, Format::csr(), vector(), 0, vector()));
  ALONE(spmv(1, a, Format::csc(), vector(), 1, vector()));
  for (const Format format : {Format::coo({1, 0}), Format::csf({0, 1}), Format::fcoo({1, 0}),
                              Format::hicoo(2), Format::coo({0, 1}).under(Ordering::BfsMcs)}) {
    ALONE(a.convertTo(format));
  }
  ALONE(reorder(a, {}));
  ALONE(statistics(a, 2));
  ALONE(norm(a));
  ALONE(columnNorms(a, 1, vector()));
  ALONE(add(1, a, 2, sparse(), result));
  ALONE(mapValues(a, result, [](double value) { return 2 * value; }));
  ALONE(tril(a, 0, result));
  ALONE(reshape(a, {n * n, 1}, result));
  ALONE(compress(matrix(), result));
  ALONE(setIdentity(2, 2, result));
  ALONE(kron({a, result}, result));
}

TEST_P(Small, SparseSolves) {
  Sparse<double, 2> full;
  compress(matrix(), full);
  SparseFactors<double> factors;
#ifdef TEXC_HAS_SPARSE_SOLVER
  for (const auto &a : {sparse(), full}) {
    ALONE(factors.factor(MatrixKind::Definite, a, "A"));
    ALONE(factors.solve(vector()));
  }
  compress(general(), full);
  ALONE(factors.factor(MatrixKind::General, full, "A"));
  ALONE(factors.solve(array(n, 4, 1)));
#endif
  tril(sparse(), 0, full);
  ALONE(factors.factor(MatrixKind::Lower, full, "L"));
  ALONE(factors.solve(matrix()));
}

INSTANTIATE_TEST_SUITE_P(Order, Small, testing::Values(2, 3, 8, 17, 33, 48));

/// Runs after all the tests, and shows that they could have seen a thread.
class LargeWork : public testing::Environment {
  void TearDown() override {
    constexpr Index n = 400;
    std::vector<double> a(n * n), c(n * n);
    const auto from = columnMajor(a.data(), n, n);
    const auto to = columnMajor(c.data(), n, n);
    gett(1, indexed(from, "ik"), indexed(from, "kj"), 0, indexed(to, "ij"));
    EXPECT_EQ(countThreads() > threadsAtStart, threads() > 1);
  }
};

const auto *const largeWork = testing::AddGlobalTestEnvironment(new LargeWork);

} // namespace
} // namespace texc
