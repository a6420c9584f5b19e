// Factorizations must refuse singular matrices, and only those.
#include "Reference.h"
#include "texc/band.hpp"
#include "texc/lapack.hpp"

namespace texc::testing {
namespace {

template <class T>
class Singularity : public KernelTest<T> {
protected:
  std::string choleskyError(const Matrix &s) {
    return errorOf([&] { cholesky(this->store(s).view(), "S"); });
  }
  std::string pivotedCholeskyError(const Matrix &s) {
    return errorOf(
        [&] { pivotedCholesky(this->store(s).view(), Permutation(s.rows()).view(), "S"); });
  }
  std::string luError(const Matrix &a) {
    return errorOf([&] { lu(this->store(a).view(), Permutation(a.rows()).view(), "A"); });
  }
  std::string qrError(const Matrix &a, const char *subject = "A") {
    auto scales = this->output(a.columns(), 1), r = this->output(a.columns(), a.columns());
    return errorOf([&] { qr(this->store(a).view(), scales.vector(), r.view(), subject); });
  }
  std::string tridiagonalCholeskyError(const Matrix &s) {
    return errorOf(
        [&] { bandCholesky(banded(this->store(bandStorage(s, 1, 0)).view(), 1, 0), "S"); });
  }
  std::string tridiagonalLuError(const Matrix &a) {
    auto storage = this->store(bandStorage(a, 1, 2));
    return errorOf(
        [&] { bandLu(banded(storage.view(), 1, 2), Permutation(a.rows()).view(), "A"); });
  }

  /// A diagonal matrix whose elements span sixteen orders of magnitude.
  Matrix scaling(Index n) {
    const Matrix exponents = this->random(n, 1);
    return diagonalMatrix({n, 1, [&](Index i, Index) { return std::pow(1e8, exponents(i, 0)); }});
  }

  /// A reflection, which is orthogonal.
  Matrix reflection(Index n) {
    const Matrix v = this->random(n, 1);
    return identity(n) + (-2 / (v.t() * v)(0, 0) * v * v.t());
  }
};
TYPED_TEST_SUITE(Singularity, Scalars, );

TYPED_TEST(Singularity, RefusesDependentColumns) {
  this->forShapes([&](Index m, Index rank, Index) {
    const Index n = rank + 1;
    const Matrix d = m % 2 == 0 ? identity(n) : this->scaling(n);
    const Matrix basis = this->random(rank, n) * d;
    const Matrix x = this->random(n + m, rank) * basis;
    EXPECT_EQ(this->choleskyError(x.t() * x), "S is not positive definite");
    EXPECT_EQ(this->qrError(x), "A does not have full rank");
    EXPECT_EQ(this->qrError(x, nullptr), "");
    EXPECT_EQ(this->luError(this->random(n, rank) * basis), "A is singular");
    EXPECT_EQ(this->luError(basis.t() * this->symmetric(rank) * basis), "A is singular");
  });
}

TYPED_TEST(Singularity, RefusesARepeatedRowOrColumn) {
  this->forShapes([&](Index extra, Index, Index) {
    const Index n = extra + 2;
    Matrix a = this->random(n, n);
    const Index original = this->between(0, n - 2), repeat = this->between(original + 1, n - 1);
    for (Index i = 0; i < n; ++i)
      a(i, repeat) = 3 * a(i, original);
    EXPECT_EQ(this->luError(a), "A is singular");
    EXPECT_EQ(this->luError(a.t()), "A is singular");
    EXPECT_EQ(this->qrError(a), "A does not have full rank");
    EXPECT_EQ(this->choleskyError(a.t() * a), "S is not positive definite");
  });
}

TYPED_TEST(Singularity, RefusesAFloatingLaplacian) {
  this->forShapes([&](Index edges, Index, Index) {
    const Matrix weights = this->random(edges, 1) + Matrix(edges, 1, 2.0);
    const Matrix differences(edges, edges + 1, [&](Index i, Index j) {
      return j == i ? weights(i, 0) : j == i + 1 ? -weights(i, 0) : 0;
    });
    const Matrix s = differences.t() * differences;
    EXPECT_EQ(this->tridiagonalCholeskyError(s), "S is not positive definite");
    EXPECT_EQ(this->tridiagonalLuError(s), "A is singular");
    EXPECT_EQ(this->luError(s), "A is singular");
  });
}

TYPED_TEST(Singularity, AcceptsBadScaling) {
  this->forShapes([&](Index n, Index, Index) {
    const Matrix a = this->dominant(n), d = this->scaling(n), s = d * a * d;
    EXPECT_EQ(this->choleskyError(s), "");
    EXPECT_EQ(this->luError(this->scaling(n) * (this->reflection(n) + 0.25 * a) * d), "");
    EXPECT_EQ(this->qrError(a * d), "");
    EXPECT_EQ(this->tridiagonalCholeskyError(s.band(1, 1)), "");
    EXPECT_EQ(this->tridiagonalLuError(s.band(1, 1)), "");
  });
}

TYPED_TEST(Singularity, AcceptsIllConditioning) {
  this->forShapes([&](Index extra, Index, Index) {
    const Index n = extra + 2;
    const Matrix q = this->reflection(n) * this->reflection(n);
    const Matrix spectrum(n, 1,
                          [&](Index i, Index) { return i == n / 2 ? 100 * this->epsilon : 1; });
    const Matrix s = q * diagonalMatrix(spectrum) * q.t();
    EXPECT_EQ(this->choleskyError(s), "");
    EXPECT_EQ(this->luError(s), "");
    EXPECT_EQ(this->qrError(s), "");
  });
}

TYPED_TEST(Singularity, RefusesIndefiniteMatrices) {
  Matrix hiddenBlock = identity(5);
  hiddenBlock(3, 3) = hiddenBlock(4, 4) = 0;
  hiddenBlock(4, 3) = hiddenBlock(3, 4) = 1;
  for (const Matrix &s : {this->symmetric(40), -1 * identity(3), hiddenBlock}) {
    EXPECT_EQ(this->choleskyError(s), "S is not positive definite");
    EXPECT_EQ(this->pivotedCholeskyError(s), "S is not positive semidefinite");
    EXPECT_EQ(this->tridiagonalCholeskyError(s), "S is not positive definite");
    EXPECT_EQ(this->luError(s), "");
  }
}

TYPED_TEST(Singularity, RefusesNaN) {
  const std::string complaint = " has an element that is NaN or infinite";
  this->forShapes([&](Index extra, Index, Index) {
    const Index n = extra + 1;
    Matrix a = this->dominant(n);
    const Index j = this->between(0, n - 1), i = this->between(j, n - 1);
    a(i, j) = notANumber;
    EXPECT_EQ(this->choleskyError(a), "S" + complaint);
    EXPECT_EQ(this->pivotedCholeskyError(a), "S" + complaint);
    EXPECT_EQ(this->luError(a), "A" + complaint);
    EXPECT_EQ(this->luError(a.t()), "A" + complaint);
    EXPECT_EQ(this->qrError(a), "A" + complaint);
    auto w = this->output(n, 1), v = this->output(n, n);
    EXPECT_EQ(errorOf([&] { eig(this->store(a).view(), w.vector(), "S"); }), "S" + complaint);
    EXPECT_EQ(errorOf([&] { svd(this->store(a).view(), w.vector(), v.view(), "A"); }),
              "A" + complaint);
    a(std::min(j + 1, n - 1), j) = notANumber;
    EXPECT_EQ(this->tridiagonalCholeskyError(a), "S" + complaint);
    EXPECT_EQ(this->tridiagonalLuError(a.band(1, 1)), "A" + complaint);
  });
}

TYPED_TEST(Singularity, RefusesAZeroOnATrianglesDiagonal) {
  auto t = this->store(this->dominant(6));
  EXPECT_EQ(errorOf([&] { checkPivots(diagonal(t.view()), "L"); }), "");
  t.view()(4, 4) = 0;
  EXPECT_EQ(errorOf([&] { checkPivots(diagonal(t.view()), "L"); }), "L is singular");
  EXPECT_EQ(errorOf([&] { trtri(lower(t.view()), "L"); }), "L is singular");
}

} // namespace
} // namespace texc::testing
