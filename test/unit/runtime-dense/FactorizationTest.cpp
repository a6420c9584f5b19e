#include "Reference.h"
#include "texc/lapack.hpp"

namespace texc::testing {
namespace {

template <class T>
using Factorization = KernelTest<T>;
TYPED_TEST_SUITE(Factorization, Scalars, );

TYPED_TEST(Factorization, Cholesky) {
  this->forShapes([&](Index n, Index, Index) {
    const Matrix s = this->dominant(n);
    auto factor = this->store(s.lower(notANumber));
    cholesky(factor.view());
    const Matrix l = factor.value().lower();
    this->expectClose(factor.value(), l.lower(notANumber));
    this->expectClose(l * l.t(), s);
  });
}

TYPED_TEST(Factorization, PivotedCholesky) {
  this->forShapes([&](Index n, Index k, Index) {
    const Matrix a = this->random(n, k), s = a * a.t();
    auto factor = this->store(s.lower(notANumber));
    Permutation p(n);
    pivotedCholesky(factor.view(), p.view());
    const Matrix l = factor.value().lower(), root = p.matrix().t() * l;
    this->expectClose(factor.value(), l.lower(notANumber));
    this->expectClose(root * root.t(), s);
    // Rounding may add a column or two to the rank.
    for (Index j = k + 2; j < n; ++j)
      EXPECT_EQ(l(n - 1, j), 0);
  });
}

TYPED_TEST(Factorization, Lu) {
  this->forShapes([&](Index n, Index, Index) {
    const Matrix a = this->random(n, n);
    auto factors = this->store(a);
    Permutation p(n);
    lu(factors.view(), p.view());
    this->expectClose(factors.value().lower().withDiagonal(1) * factors.value().upper(),
                      p.matrix() * a);
  });
}

TYPED_TEST(Factorization, Qr) {
  this->forShapes([&](Index extra, Index n, Index k) {
    const Index m = n + (extra / 2);
    const Matrix a = this->random(m, n), b = this->random(m, k);
    auto reflectors = this->store(a), scales = this->output(n, 1), r = this->output(n, n);
    qr(reflectors.view(), scales.vector(), r.view(), "A");
    const Matrix before = reflectors.value();
    auto twiceQ = this->output(m, n), c = this->output(n, k);
    applyQ(2, reflectors.view(), scales.vector(), this->store(identity(n)).view(), twiceQ.view());
    const Matrix q = 0.5 * twiceQ.value();
    this->expectClose(q.t() * q, identity(n));
    this->expectClose(q * r.value(), a);
    this->expectClose(r.value(), r.value().upper(), 0);
    applyQTransposed(2, transposed(reflectors.view()), scales.vector(), this->store(b).view(),
                     c.view());
    this->expectClose(c.value(), 2 * q.t() * b);
    this->expectClose(reflectors.value(), before, 0);
  });
}

TYPED_TEST(Factorization, StackedQr) {
  this->forShapes([&](Index m, Index n, Index extra) {
    const Matrix a = this->random(m, n), b = this->random(std::max<Index>(n - m, 0) + extra, n);
    auto q = this->output(m, n), r = this->output(n, n);
    stackedQr(this->store(a).view(), this->store(b).view(), q.view(), r.view());
    this->expectClose(q.value() * r.value(), a);
    this->expectClose(r.value().t() * r.value().upper(), a.t() * a + b.t() * b);
  });
}

TYPED_TEST(Factorization, Eig) {
  this->forShapes([&](Index n, Index, Index) {
    const Matrix s = this->symmetric(n);
    auto vectors = this->store(s.lower(notANumber)), w = this->output(n, 1);
    eig(vectors.view(), w.vector());
    const Matrix z = vectors.value();
    this->expectClose(z.t() * z, identity(n));
    this->expectClose(z * diagonalMatrix(w.value()) * z.t(), s);
  });
}

TYPED_TEST(Factorization, Svd) {
  this->forShapes([&](Index extra, Index n, Index) {
    const Matrix a = this->random(n + extra, n);
    auto u = this->store(a), s = this->output(n, 1), v = this->output(n, n);
    svd(u.view(), s.vector(), v.view());
    this->expectClose(u.value().t() * u.value(), identity(n));
    this->expectClose(v.value().t() * v.value(), identity(n));
    this->expectClose(u.value() * diagonalMatrix(s.value()) * v.value().t(), a);
  });
}

TYPED_TEST(Factorization, MoreColumnsThanRows) {
  for (const auto &[m, n] : {std::pair{0, 2}, {1, 3}, {19, 20}, {23, 41}}) {
    const Matrix a = this->random(m, n);
    auto u = this->store(a), s = this->output(n, 1), v = this->output(n, n);
    svd(u.view(), s.vector(), v.view());
    this->expectClose(u.value() * u.value().t(), identity(m));
    this->expectClose(v.value().t() * v.value(), identity(n));
    this->expectClose(u.value() * diagonalMatrix(s.value()) * v.value().t(), a);

    auto q = this->store(a), r = this->output(n, n), back = this->output(m, n);
    qr(q.view(), s.vector(), r.view());
    applyQ(1, q.view(), s.vector(), r.view(), back.view());
    this->expectClose(back.value(), a);
    applyQTransposed(1, transposed(q.view()), s.vector(), back.view(), v.view());
    this->expectClose(v.value(), r.value());
    EXPECT_EQ(errorOf([&] { qr(back.view(), s.vector(), r.view(), "A"); }),
              "A does not have full rank");
  }
}

TYPED_TEST(Factorization, InvertNonzeros) {
  std::vector<TypeParam> x{-4, 0, 0x1p-10, std::numeric_limits<TypeParam>::epsilon()};
  invertNonzeros(columnMajor(x.data(), x.size()));
  EXPECT_EQ(x, (std::vector<TypeParam>{-0.25, 0, 1024, 0}));
}

TYPED_TEST(Factorization, TriangularInverse) {
  this->forShapes([&](Index n, Index, Index) {
    const Matrix a = this->dominant(n);
    auto l = this->store(a.lower(notANumber));
    trtri(lower(l.view()));
    this->expectClose(l.value().lower() * a.lower(), identity(n));
    auto u = this->store(a.upper(notANumber).withDiagonal(notANumber));
    trtri(unitUpper(u.view()));
    this->expectClose(u.value().upper().withDiagonal(1) * a.upper().withDiagonal(1), identity(n));
    this->expectClose(u.value(), u.value().upper(notANumber).withDiagonal(notANumber));
  });
}

TYPED_TEST(Factorization, Lauum) {
  this->forShapes([&](Index n, Index, Index) {
    const Matrix l = this->random(n, n).lower();
    auto s = this->store(l.lower(notANumber));
    lauum(s.view());
    this->expectClose(s.value(), (l.t() * l).lower(notANumber));
  });
}

} // namespace
} // namespace texc::testing
