// The public functions leave small shapes and narrow vectors to the BLAS. These tests call the
// runtime's own level-3 kernels directly, so that each packing runs on every SIMD target.
#include "dense/packed.hpp"
#include "Reference.h"

namespace texc::testing {
namespace {
using dense::Part;

constexpr std::array storages{Storage::ColumnMajor, Storage::RowMajor,     Storage::Padded,
                              Storage::PaddedRows,  Storage::NoUnitStride, Storage::Reversed};

template <class T>
class Packed : public KernelTest<T> {
protected:
  /// Calls `body(storage, m, n, k)` for each storage, with extents that end at any place in a strip
  /// and in a tile, and then with some that cross cache blocks and are shared among threads.
  void forLayouts(const std::function<void(Storage, Index, Index, Index)> &body) {
    const std::array<std::array<Index, 3>, 3> large{{{397, 23, 41}, {19, 261, 333}, {37, 29, 701}}};
    for (std::size_t trial = 0; trial < 126 && !this->HasFailure(); ++trial) {
      std::array shape{this->between(1, 67), this->between(1, 53), this->between(1, 37)};
      if (trial >= 120)
        shape = large[trial % large.size()];
      SCOPED_TRACE(::testing::PrintToString(std::pair(shape, trial)));
      body(storages[trial % storages.size()], shape[0], shape[1], shape[2]);
    }
  }
};
TYPED_TEST_SUITE(Packed, Scalars, );

TYPED_TEST(Packed, GeneralFactors) {
  using T = TypeParam;
  this->forLayouts([&](Storage storage, Index m, Index n, Index k) {
    const Matrix a = this->random(m, k), b = this->random(n, k);
    this->expectUpdate(1.5 * a * b.t(), false, [&](T beta, View<T, 2> c) {
      dense::multiplyPacked<T>(1.5, {Operand<T>(a, storage).view()}, {this->store(b).view()}, beta,
                               c, Part::All);
    });
  });
}

TYPED_TEST(Packed, SymmetricFactorOnEitherSide) {
  using T = TypeParam;
  this->forLayouts([&](Storage storage, Index m, Index n, Index) {
    const Matrix s = this->symmetric(m), b = this->random(n, m);
    Operand<T> half(s.lower(notANumber), storage), other = this->store(b);
    this->expectUpdate(1.5 * s * b.t(), false, [&](T beta, View<T, 2> c) {
      dense::multiplyPacked<T>(1.5, {half.view(), true}, {other.view()}, beta, c, Part::All);
    });
    this->expectUpdate(1.5 * b * s, false, [&](T beta, View<T, 2> c) {
      dense::multiplyPacked<T>(1.5, {other.view()}, {half.view(), true}, beta, c, Part::All);
    });
  });
}

TYPED_TEST(Packed, StoresOnlyItsPart) {
  using T = TypeParam;
  this->forLayouts([&](Storage storage, Index n, Index, Index k) {
    const Matrix a = this->random(n, k), b = this->random(n, k), before = this->random(n, n);
    const Matrix after = (1.5 * a * b.t()) + (-0.75 * before);
    for (const Part part : {Part::Lower, Part::Upper, Part::StrictlyLower, Part::StrictlyUpper}) {
      Operand<T> c(before, storage);
      dense::multiplyPacked<T>(1.5, {this->store(a).view()}, {this->store(b).view()}, -0.75,
                               c.view(), part);
      const bool isLower = part == Part::Lower || part == Part::StrictlyLower;
      const bool hasDiagonal = part == Part::Lower || part == Part::Upper;
      this->expectClose(c.value(), Matrix(n, n, [&](Index i, Index j) {
                          return (i == j ? hasDiagonal : (i > j) == isLower) ? after(i, j)
                                                                             : before(i, j);
                        }));
    }
  });
}

TYPED_TEST(Packed, Triangles) {
  using T = TypeParam;
  this->forLayouts([&](Storage storage, Index m, Index n, Index k) {
    const bool isLower = this->between(0, 1) == 1, isUnit = k % 2 == 1;
    const Matrix a = this->dominant(m), b = this->random(m, n);
    const Matrix stored = isLower ? a.lower(notANumber) : a.upper(notANumber);
    const Matrix half = isLower ? a.lower() : a.upper();
    const Matrix value = isUnit ? half.withDiagonal(1) : half;
    Operand<T> operand = this->store(isUnit ? stored.withDiagonal(notANumber) : stored);
    const Triangle<const T> t{operand.view(), isLower, isUnit};

    Operand<T> product(b, storage), solution(b, storage);
    dense::applyTrianglePacked<T>(1.5, t, false, product.view());
    this->expectClose(product.value(), 1.5 * value * b);
    dense::applyTrianglePacked<T>(1.5, t, true, solution.view());
    this->expectClose(value * solution.value(), 1.5 * b);
  });
}

} // namespace
} // namespace texc::testing
