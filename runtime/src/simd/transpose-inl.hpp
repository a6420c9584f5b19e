// Transposition of a square of vectors in registers, and of a matrix by such squares.

#if defined(TEXC_SIMD_TRANSPOSE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TEXC_SIMD_TRANSPOSE_INL
#undef TEXC_SIMD_TRANSPOSE_INL
#else
#define TEXC_SIMD_TRANSPOSE_INL
#endif

#include "simd/vector-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace texc::simd::HWY_NAMESPACE {

template <class T>
using Square = Vector<T>[lanes<T>];

#if HWY_MAX_BYTES < 16

/// A vector is one element.
template <class T>
HWY_INLINE void transpose(Square<T> &) {}

#elif HWY_MAX_BYTES > 32

/// Each round sorts even from odd lanes, which is right at any width. With vectors as wide as
/// these, any two-source shuffle is one instruction.
template <class T>
HWY_INLINE void transpose(Square<T> &rows) {
  constexpr Index half = lanes<T> / 2;
  TEXC_UNROLL
  for (Index round = 1; round < lanes<T>; round *= 2) {
    Square<T> next;
    TEXC_UNROLL
    for (Index i = 0; i < half; ++i) {
      next[i] = hn::ConcatEven(Tag<T>(), rows[(2 * i) + 1], rows[2 * i]);
      next[half + i] = hn::ConcatOdd(Tag<T>(), rows[(2 * i) + 1], rows[2 * i]);
    }
    TEXC_UNROLL
    for (Index i = 0; i < lanes<T>; ++i)
      rows[i] = next[i];
  }
}

#else

/// Shuffles are cheap only within 128-bit blocks, so blocks are transposed and then exchanged.
template <class T>
HWY_INLINE void transpose(Square<T> &rows) {
  const Tag<T> tag;
  constexpr Index block = 16 / sizeof(T);
  static_assert(lanes<T> == block || lanes<T> == 2 * block);
  TEXC_UNROLL
  for (Index round = 1; round < block; round *= 2) {
    Square<T> next;
    TEXC_UNROLL
    for (Index i = 0; i < lanes<T>; i += 2) {
      const Index first = (i / block * block) + (i % block / 2);
      next[i] = hn::InterleaveLower(tag, rows[first], rows[first + (block / 2)]);
      next[i + 1] = hn::InterleaveUpper(tag, rows[first], rows[first + (block / 2)]);
    }
    TEXC_UNROLL
    for (Index i = 0; i < lanes<T>; ++i)
      rows[i] = next[i];
  }
  if constexpr (lanes<T> > block) {
    TEXC_UNROLL
    for (Index i = 0; i < block; ++i) {
      const Vector<T> lower = hn::ConcatLowerLower(tag, rows[block + i], rows[i]);
      rows[block + i] = hn::ConcatUpperUpper(tag, rows[block + i], rows[i]);
      rows[i] = lower;
    }
  }
}

#endif

/// Transposes at most a square. Its rows, of `columns` elements each, start at a vector's worth of
/// `offsets`. Its columns, of `rows` elements each, update vectors that lie `stride` apart.
template <class T>
HWY_INLINE void transposeSquare(const T *source, const Index *offsets, Index rows, Index columns,
                                T *target, Index stride, const Update<T> &update = {1, 0}) {
  Square<T> square;
  TEXC_UNROLL
  for (Index i = 0; i < lanes<T>; ++i)
    square[i] = columns == lanes<T> ? hn::LoadU(Tag<T>(), source + offsets[i])
                                    : loadFirst(source + offsets[i], columns);
  transpose<T>(square);
  TEXC_UNROLL
  for (Index j = 0; j < lanes<T>; ++j)
    if (j < columns)
      updateFirst(square[j], target + (j * stride), rows, update);
}

/// The offsets of a vector's worth of a matrix's rows, from the first of them.
template <class T>
class RowOffsets {
public:
  HWY_INLINE RowOffsets(Index rows, Index stride) : rows_(rows) {
    for (Index lane = 0; lane < lanes<T>; ++lane) {
      whole_[lane] = lane * stride;
      last_[lane] = std::min(lane, (rows - 1) % lanes<T>) * stride;
    }
  }

  /// For the rows from `top`, a multiple of the lanes. Those past the end repeat the last.
  HWY_INLINE const Index *from(Index top) const { return top + lanes<T> <= rows_ ? whole_ : last_; }

private:
  Index rows_;
  Index whole_[lanes<T>];
  Index last_[lanes<T>];
};

/// Transposes matrices of one shape, from contiguous rows to contiguous columns.
template <class T>
class Transposer {
public:
  /// The source's rows lie `rowStride` apart, and the target's columns `columnStride`.
  HWY_INLINE Transposer(Index rows, Index columns, Index rowStride, Index columnStride)
      : rows_(rows), columns_(columns), rowStride_(rowStride), columnStride_(columnStride),
        offsets_(rows, rowStride) {}

  HWY_INLINE void copy(const T *source, T *target) const {
    update(source, target, {1, 0}, [] {});
  }

  /// Calls `step()` before each square.
  template <class Step>
  HWY_INLINE void update(const T *source, T *target, Update<T> how, const Step &step) const {
    for (Index j = 0; j < columns_; j += lanes<T>) {
      const Index columns = std::min(lanes<T>, columns_ - j);
      const T *from = source + j;
      T *to = target + (j * columnStride_);
      Index i = 0;
      // Whole squares have a loop of their own, in which no bound is tested. Streaming stores,
      // which memory bounds, are slower in such bursts.
      for (; !how.streaming && columns == lanes<T> && i + lanes<T> <= rows_; i += lanes<T>) {
        step();
        transposeSquare(from + (i * rowStride_), offsets_.from(0), lanes<T>, lanes<T>, to + i,
                        columnStride_, how);
      }
      for (; i < rows_; i += lanes<T>) {
        step();
        transposeSquare(from + (i * rowStride_), offsets_.from(i), std::min(lanes<T>, rows_ - i),
                        columns, to + i, columnStride_, how);
      }
    }
  }

private:
  Index rows_;
  Index columns_;
  Index rowStride_;
  Index columnStride_;
  RowOffsets<T> offsets_;
};

} // namespace texc::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
