// The one matrix product behind all the others. The forms of its operands say what to skip.
#pragma once

#include "texc/fixed/tile.hpp"

namespace texc::TEXC_FIXED {
namespace detail {

/// The most multiply-adds of a product that is written out in full, and of one that has a pattern
/// of zeros to skip.
inline constexpr Index mostUnrolled = 160;
inline constexpr Index mostUnrolledForZeros = 2048;
/// The vector registers that sums may take.
inline constexpr Index mostSums = TEXC_VECTOR_BYTES == 64 ? 16 : 12;

/// Of C = A B with vectors down the columns of A and C.
template <class T>
constexpr bool isUnrolled(const Form &a, const Form &b) {
  return packsFor(a.rows, widthFor<T>(a.rows)) * a.columns * b.columns <=
         (a.hasZeros() || b.hasZeros() ? mostUnrolledForZeros : mostUnrolled);
}

/// The instructions that it takes to bring a matrix into a tile, beyond plain loads.
template <class T>
constexpr Index countShuffles(const Form &form) {
  const Index width = widthFor<T>(form.rows);
  const Index transposition = packsFor(form.rows, width) * std::max(form.columns, width / 2) *
                              std::countr_zero(static_cast<std::size_t>(width));
  if (width == 1 || form.isSymmetric)
    return transposition;
  if (form.hasContiguousColumns())
    return 0;
  return movesByRows<2>(form) ? transposition : form.rows * form.columns;
}

template <class T>
constexpr Index countInstructions(const Form &a, const Form &b, const Form &c) {
  const Index width = widthFor<T>(a.rows);
  Index count = countShuffles<T>(a) + countShuffles<T>(c.whole());
  if (!isUnrolled<T>(a, b))
    return count + (packsFor(a.rows, width) * a.columns * b.columns);
  for (Index k = 0; k < a.columns; ++k) {
    Index packs = 0;
    for (Index i = 0; i < a.rows; i += width)
      packs += a.areZero(i, width, k) ? 0 : 1;
    for (Index j = 0; j < b.columns; ++j)
      count += b.isZero(k, j) ? 0 : packs;
  }
  return count;
}

/// The `Height` vectors from `top` on, in `Count` columns of A B from `left` on. `b(k, j)` gives
/// the elements of B.
template <Form A, Form B, Index Height, Index Count, bool IsUnrolled, class Left, class Result>
TEXC_INLINE inline void multiplyBlock(const Left &a, const auto &b, Index top, Index left,
                                      Result &result) {
  constexpr Index width = Result::width;
  // A few sums would each wait for its own last term.
  constexpr Index chains = A.columns >= 8 && Height * Count <= 2 ? 4 / (Height * Count) : 1;
  typename Result::Part sums[chains][Count][Height]{};
  // `row(j)` is the element of B in row k and in column j of the block.
  const auto addTerms = [&](Index k, Index chain, const auto &row) TEXC_INLINE {
    forEach<Count>([&](Index j) TEXC_INLINE {
      forEach<Height>([&](Index p) TEXC_INLINE {
        if (!IsUnrolled || !(B.isZero(k, left + j) || A.areZero((top + p) * width, width, k)))
          sums[chain][j][p] += a.packs[k][top + p] * row(j);
      });
    });
  };
  if constexpr (IsUnrolled || chains > 1) {
    forBlocks<A.columns, chains, IsUnrolled>([&]<Index Terms>(Index k) TEXC_INLINE {
      forEach<Terms>([&](Index chain) TEXC_INLINE {
        addTerms(k + chain, chain, [&](Index j) TEXC_INLINE { return b.get(k + chain, left + j); });
      });
    });
  } else {
    const auto addRange = [&](const auto &right, Index begin, Index end) TEXC_INLINE {
      if constexpr (!A.isWhole() && !A.isSymmetric) {
        begin = std::max(begin, (top * width) - A.below);
        end = std::min(end, ((top + Height) * width) + A.above);
      }
      forRange<A.columns, false>(begin, end, [&](Index k) TEXC_INLINE {
        addTerms(k, 0, [&](Index j) TEXC_INLINE { return right(k, left + j); });
      });
    };
    if constexpr (B.isSymmetric) {
      // The rows that cross the diagonal are written out. Each of the others lies in one triangle.
      const Ref<std::remove_pointer_t<decltype(b.first)>,
                (B.above == 0 ? B : B.transposed()).whole()>
          below{b.first};
      addRange(transposed(below), 0, left);
      const auto corner = symmetric(block<Count, Count>(below, left, left));
      forEach<Count>([&](Index k) TEXC_INLINE {
        addTerms(left + k, 0, [&](Index j) TEXC_INLINE { return corner.get(k, j); });
      });
      addRange(below, left + Count, A.columns);
    } else {
      addRange(b, B.above < B.columns - 1 ? std::max<Index>(left - B.above, 0) : 0,
               B.below < B.rows - 1 ? std::min(A.columns, left + Count + B.below) : A.columns);
    }
  }
  forEach<Count>([&](Index j) TEXC_INLINE {
    forEach<Height>([&](Index p) TEXC_INLINE {
      forRange<chains>(1, chains,
                       [&](Index chain) TEXC_INLINE { sums[0][j][p] += sums[chain][j][p]; });
      result.packs[left + j][top + p] = sums[0][j][p];
    });
  });
}

/// A B, at least where `C` stores it.
template <class T, Form B, Form C, class U, Form A>
TEXC_INLINE inline auto multiplyByColumns(Ref<U, A> a, const auto &b) {
  using Result = Tile<T, C.rows, C.columns>;
  constexpr Index width = Result::width;
  constexpr bool unrolled = isUnrolled<T>(A, B);
  constexpr bool isFull = C.isWhole() && (A.isWhole() || A.isSymmetric);
  constexpr Index tallest = C.columns == 1 ? 4 : (isFull && Result::height == 3 ? 3 : 2);
  constexpr Index height = std::min(Result::height, tallest);
  constexpr Index count = packsFor(C.columns, packsFor(C.columns, mostSums / height));
  const auto left = load<T>(a);
  Result result;
  forBlocks<Result::height, height, unrolled>([&]<Index Height>(Index top) TEXC_INLINE {
    forBlocks<C.columns, count, unrolled>([&]<Index Count>(Index j) TEXC_INLINE {
      if ((top * width) - (j + Count - 1) <= C.below && j - ((top + Height) * width) < C.above)
        return multiplyBlock<A, B, Height, Count, unrolled>(left, b, top, j, result);
      forEach<Count * Height>([&](Index n) TEXC_INLINE {
        result.packs[j + (n / Height)][top + (n % Height)] = typename Result::Part{};
      });
    });
  });
  return result;
}

/// A x, for an A whose rows are contiguous: one transposition adds up a vector of their sums.
template <class T, class U, Form A, class V, Form X>
TEXC_INLINE inline auto multiplyByRows(Ref<U, A> a, Ref<V, X> x) {
  constexpr Index width = widthFor<T>(std::max(A.rows, A.columns));
  const auto vector = load<T, width>(x);
  Tile<T, A.rows, 1, width> result;
  constexpr bool unrolled = A.rows * A.columns <= mostUnrolled * width;
  forBlocks<A.rows, width, unrolled>([&]<Index Rows>(Index top) TEXC_INLINE {
    Pack<T, width> sums[width]{};
    forBlocks<A.columns, width, unrolled>([&]<Index Count>(Index k) TEXC_INLINE {
      forEach<Rows>([&](Index i) TEXC_INLINE {
        sums[i] += loadPack<width, Count>(&a(top + i, k)) * vector.packs[0][k / width];
      });
    });
    transposeSquare<width>(sums);
    forRange<width>(1, width, [&](Index i) TEXC_INLINE { sums[width - 1 - i] += sums[width - i]; });
    result.packs[0][top / width] = sums[0];
  });
  return result;
}

/// C = alpha A B + beta C, in the part that C stores. C may be one of the others.
template <class U, Form A, class V, Form B, class T, Form C>
  requires(A.rows == C.rows && A.columns == B.rows && B.columns == C.columns)
TEXC_INLINE inline void multiply(Scalar<T> alpha, Ref<U, A> a, Ref<V, B> b, Scalar<T> beta,
                                 Ref<T, C> c) {
  constexpr bool isDots = fullWidth<T> > 1 && C.columns == 1 && A.columns > 4 && A.isWhole() &&
                          !A.hasZeros() && movesByRows<2>(A);
  if constexpr (isLongSum<T>(A.columns) && A.isWhole() && B.isWhole()) {
    constexpr Index half = A.columns / 2;
    constexpr Index rest = A.columns - half;
    multiply(alpha, block<A.rows, half>(a, 0, 0), block<half, B.columns>(b, 0, 0), beta, c);
    multiply(alpha, block<A.rows, rest>(a, 0, half), block<rest, B.columns>(b, half, 0), 1, c);
  } else if constexpr (isDots) {
    auto product = multiplyByRows<T>(a, b);
    accumulate(alpha, product, beta, c);
  } else if constexpr (countInstructions<T>(B.transposed(), A.transposed(), C.transposed()) <
                       countInstructions<T>(A, B, C)) {
    multiply(alpha, transposed(b), transposed(a), beta, transposed(c));
  } else {
    inlinedIf<isUnrolled<T>(A, B)>([=]() TEXC_INLINE {
      if constexpr (isUnrolled<T>(A, B) || B.isWhole() || B.isSymmetric) {
        auto product = multiplyByColumns<T, B, C>(a, b);
        accumulate(alpha, product, beta, c);
      } else {
        Array<std::remove_const_t<V>, B.rows, B.columns> formed;
        store(load<std::remove_const_t<V>>(b), formed);
        auto product = multiplyByColumns<T, B, C>(a, formed);
        accumulate(alpha, product, beta, c);
      }
    });
  }
}

} // namespace detail
} // namespace texc::TEXC_FIXED
