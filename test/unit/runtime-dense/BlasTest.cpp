#include "texc/blas.hpp"
#include "Reference.h"

#include <numeric>

namespace texc::testing {
namespace {

template <class T>
class Blas : public KernelTest<T> {
protected:
  /// A random kind of triangle of `a`: its operand, with NaN where it is not stored, and its value.
  struct Triangular {
    Operand<T> operand;
    Matrix value;
    bool isLower;
    bool isUnit;
    Triangle<T> view() { return {operand.view(), isLower, isUnit}; }
  };

  Triangular triangle(const Matrix &a) {
    const bool isLower = this->between(0, 1) == 1;
    const bool isUnit = this->between(0, 1) == 1;
    const Matrix stored = isLower ? a.lower(notANumber) : a.upper(notANumber);
    const Matrix value = isLower ? a.lower() : a.upper();
    return {this->store(isUnit ? stored.withDiagonal(notANumber) : stored),
            isUnit ? value.withDiagonal(1) : value, isLower, isUnit};
  }
};
TYPED_TEST_SUITE(Blas, Scalars, );

TYPED_TEST(Blas, GeneralProducts) {
  this->forShapes([&](Index m, Index n, Index k) {
    const Matrix a = this->random(m, k), b = this->random(k, n), x = this->random(k, 1);
    this->expectUpdate(1.5 * a * b, false, [&](auto beta, auto c) {
      gemm(1.5, this->store(a).view(), this->store(b).view(), beta, c);
    });
    this->expectUpdate(1.5 * a * x, false, [&](auto beta, auto y) {
      gemv(1.5, this->store(a).view(), this->store(x).vector(), beta, asVector(y));
    });
    auto c = this->output(m, n);
    dgmm(1.5, this->store(a.band(0, 0, notANumber)).view(), this->store(b).view(), c.view());
    this->expectClose(c.value(), 1.5 * a.band(0, 0) * b);
  });
}

TYPED_TEST(Blas, SymmetricOperands) {
  this->forShapes([&](Index m, Index n, Index) {
    const Matrix s = this->symmetric(m), b = this->random(m, n), x = this->random(m, 1);
    auto half = this->store(s.lower(notANumber));
    this->expectUpdate(1.5 * s * b, false, [&](auto beta, auto c) {
      symm(1.5, half.view(), this->store(b).view(), beta, c);
    });
    this->expectUpdate(1.5 * s * x, false, [&](auto beta, auto y) {
      symv(1.5, half.view(), this->store(x).vector(), beta, asVector(y));
    });
  });
}

TYPED_TEST(Blas, SymmetricResults) {
  this->forShapes([&](Index n, Index k, Index) {
    const Matrix a = this->random(n, k), b = this->random(n, k);
    const Matrix product = 1.5 * a * b.t();
    this->expectUpdate(product, true, [&](auto beta, auto s) {
      gemmt(1.5, this->store(a).view(), this->store(b.t()).view(), beta, s);
    });
    this->expectUpdate(1.5 * a * a.t(), true,
                       [&](auto beta, auto s) { syrk(1.5, this->store(a).view(), beta, s); });
    this->expectUpdate(product + product.t(), true, [&](auto beta, auto s) {
      syr2k(1.5, this->store(a).view(), this->store(b).view(), beta, s);
    });
  });
}

TYPED_TEST(Blas, RankOneUpdates) {
  this->forShapes([&](Index m, Index n, Index) {
    const Matrix x = this->random(m, 1), y = this->random(m, 1), z = this->random(n, 1);
    this->expectUpdate(1.5 * x * z.t(), false, [&](auto beta, auto a) {
      ger(1.5, this->store(x).vector(), this->store(z).vector(), beta, a);
    });
    this->expectUpdate(1.5 * x * x.t(), true,
                       [&](auto beta, auto s) { syr(1.5, this->store(x).vector(), beta, s); });
    this->expectUpdate(1.5 * (x * y.t() + y * x.t()), true, [&](auto beta, auto s) {
      syr2(1.5, this->store(x).vector(), this->store(y).vector(), beta, s);
    });
  });
}

TYPED_TEST(Blas, Triangles) {
  this->forShapes([&](Index m, Index n, Index) {
    auto t = this->triangle(this->dominant(m));
    const Matrix b = this->random(m, n), x = this->random(m, 1);
    auto product = this->store(b), solution = this->store(b);
    trmm(1.5, t.view(), product.view());
    this->expectClose(product.value(), 1.5 * t.value * b);
    trsm(1.5, t.view(), solution.view());
    this->expectClose(t.value * solution.value(), 1.5 * b);

    auto y = this->store(x), z = this->store(x);
    trmv(1.5, transposed(t.view()), y.vector());
    this->expectClose(y.value(), 1.5 * t.value.t() * x);
    trsv(1.5, t.view(), z.vector());
    this->expectClose(t.value * z.value(), 1.5 * x);
  });
}

TYPED_TEST(Blas, ShapesThatCrossCacheBlocks) {
  for (const auto &[m, n] : {std::pair{701, 29}, {37, 3301}, {333, 341}}) {
    const Matrix s = this->dominant(m), a = this->random(m, n), sa = s * a;
    const Matrix b = m < n ? a : a.t(), square = b * b.t();
    auto t = this->triangle(s);
    for (int layout = 0; layout < 3; ++layout) {
      this->expectUpdate(sa, false, [&](auto beta, auto c) {
        gemm(1, this->store(s).view(), this->store(a).view(), beta, c);
      });
      this->expectUpdate(sa, false, [&](auto beta, auto c) {
        symm(1, this->store(s.lower(notANumber)).view(), this->store(a).view(), beta, c);
      });
      this->expectUpdate(square, true,
                         [&](auto beta, auto c) { syrk(1, this->store(b).view(), beta, c); });
      const Matrix product = layout == 1 ? t.value.t() * a : t.value * a;
      const auto triangle = layout == 1 ? transposed(t.view()) : t.view();
      auto x = this->store(a);
      trmm(2, triangle, x.view());
      this->expectClose(x.value(), 2 * product);
      trsm(3, triangle, x.view());
      this->expectClose(x.value(), 6 * a);
    }
  }
}

TYPED_TEST(Blas, Trapezoids) {
  this->forShapes([&](Index m, Index n, Index k) {
    auto t = this->triangle(this->random(m, k));
    const Matrix b = this->random(k, n);
    auto c = this->output(m, n), whole = this->output(m, k);
    tzmm(1.5, t.view(), this->store(b).view(), c.view());
    this->expectClose(c.value(), 1.5 * t.value * b);
    copyTriangle(t.view(), whole.view());
    this->expectClose(whole.value(), t.value, 0);
    copyTriangle(t.view(), t.operand.view());
    this->expectClose(t.operand.value(), t.value, 0);
  });
}

TYPED_TEST(Blas, Copies) {
  this->forShapes([&](Index m, Index n, Index) {
    const Matrix a = this->random(m, n), s = this->store(this->symmetric(m)).value();
    auto b = this->output(m, n), t = this->output(m, m), half = this->store(s.lower(notANumber));
    copy(this->store(a).view(), b.view());
    this->expectClose(b.value(), a, 0);
    halve(half.view(), t.view());
    this->expectClose(t.value(), s.lower(notANumber) + (-0.5 * s.band(0, 0)), 0);
    symmetrize(half.view());
    this->expectClose(half.value(), s, 0);
  });
}

TYPED_TEST(Blas, Reductions) {
  this->forShapes([&](Index m, Index n, Index) {
    const Matrix a = this->random(m, n), b = this->random(m, n), ones(m, 1, 1.0);
    const Matrix dots = (a * b.t()).band(0, 0) * ones;
    auto y = this->output(m, 1);
    rowDots(1.5, this->store(a).view(), this->store(b).view(), y.vector());
    this->expectClose(y.value(), 1.5 * dots);
    this->expectClose({1, 1, dot(this->store(a).view(), this->store(b).view())}, ones.t() * dots);
    this->expectClose({1, 1, total(this->store(dots).vector())}, ones.t() * dots);
    this->expectClose({1, 1, std::pow(norm(this->store(a).view()), 2)},
                      ones.t() * (a * a.t()).band(0, 0) * ones);
  });
}

TYPED_TEST(Blas, NormOfAnyRankAndSize) {
  using Limits = std::numeric_limits<TypeParam>;
  for (const TypeParam unit : {TypeParam{1}, Limits::max() / 64, Limits::min()}) {
    std::vector<TypeParam> data(200, unit);
    EXPECT_NEAR(norm(View<TypeParam, 3>(data.data(), {2, 3, 6}, {70, 2, 9})) / unit, 6, 1e-5);
    EXPECT_NEAR(norm(rowMajor(data.data(), 2, 1, 2, 4)) / unit, 4, 1e-5);
    EXPECT_NEAR(norm(columnMajor(data.data())) / unit, 1, 1e-5);
  }
}

TYPED_TEST(Blas, LogProductDoesNotOverflow) {
  const Matrix x(1001, 1, [](Index i, Index) { return i % 2 == 0 ? -8.0 : 2.0; });
  EXPECT_NEAR(logProduct(this->store(x).vector()), ((501 * 3) + 500) * std::log(2.0), 1e-3);
}

TYPED_TEST(Blas, Permutations) {
  this->forShapes([&](Index m, Index n, Index k) {
    Permutation p(m), found(m);
    std::iota(p.numbers.begin(), p.numbers.end(), 0);
    std::ranges::shuffle(p.numbers, std::mt19937(k));
    findPermutation(this->store(p.matrix()).view(), found.view());
    EXPECT_EQ(found.numbers, p.numbers);

    const Matrix b = this->random(m, n);
    auto gathered = this->output(m, n), scattered = this->output(m, n);
    gatherRows(2, p.view(), this->store(b).view(), gathered.view());
    this->expectClose(gathered.value(), 2 * p.matrix() * b, 0);
    scatterRows(2, p.view(), this->store(b).view(), scattered.view());
    this->expectClose(scattered.value(), 2 * p.matrix().t() * b, 0);
  });
}

TYPED_TEST(Blas, RedoesOnlyTheRowsThatCancel) {
  constexpr Index n = 300;
  const Matrix u(n, 2, [](Index i, Index j) { return j == 1 ? 0.25 : i % 2 == 1 ? 1.0 : 0.5; });
  const Matrix v(2, n, [](Index i, Index) { return i == 0 ? 1.0 : 0.125; });
  const Matrix b = this->random(n, 7);
  const Matrix product = (2 * identity(n) + -2 * u * v) * b;
  auto c = this->store(Matrix(n, 7, 5.0));
  redoRows(2, -2, this->store(u).view(), this->store(v).view(), this->store(b).view(), c.view());
  const Matrix expected(n, 7, [&](Index i, Index j) { return i % 2 == 1 ? product(i, j) : 5.0; });
  this->expectClose(c.value(), expected, n);
}

TYPED_TEST(Blas, RejectsWhatIsNoPermutation) {
  const Matrix oneColumn(3, 3, [](Index, Index j) { return j == 1 ? 1.0 : 0.0; });
  for (const Matrix &a : {oneColumn, oneColumn.t(), 2 * identity(3), Matrix(3, 3, 1.0)})
    EXPECT_EQ(errorOf([&] { findPermutation(this->store(a).view(), Permutation(3).view(), "P"); }),
              "P is not a permutation matrix");
}

} // namespace
} // namespace texc::testing
