// The micro-kernel: one tile of A B', summed in registers. Its callers say what becomes of the
// sums.

#if defined(TEXC_GEMM_MICROKERNEL_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TEXC_GEMM_MICROKERNEL_INL
#undef TEXC_GEMM_MICROKERNEL_INL
#else
#define TEXC_GEMM_MICROKERNEL_INL
#endif

#include "gemm/kernels.hpp"
#include "simd/vector-inl.hpp"

#include <numeric>

HWY_BEFORE_NAMESPACE();
namespace texc::gebp::HWY_NAMESPACE {

using namespace simd::HWY_NAMESPACE;

// A tile takes three quarters of the registers, of which there are 32 with vectors of 64 bytes and
// on 64-bit Arm, and otherwise 16. Its height is whole cache lines if that many allow it, so that
// streaming stores complete each line that they begin.
#if HWY_MAX_BYTES >= 64
inline constexpr Index tileVectors = 3;
inline constexpr Index tileColumns = 8;
#elif HWY_MAX_BYTES == 16 && HWY_ARCH_ARM_A64
inline constexpr Index tileVectors = 4;
inline constexpr Index tileColumns = 6;
#else
inline constexpr Index tileVectors = 2;
inline constexpr Index tileColumns = 6;
#endif

/// A tile's place in a block: `vectors` strips of A by `columns` rows of B'.
struct Tile {
  Index strip;
  Index vectors;
  Index column;
  Index columns;
};

/// Memory that is fetched at the pace of a sum: so many bytes at each point.
struct Sweep {
  explicit Sweep(const void *first) : address(reinterpret_cast<std::uintptr_t>(first)) {}

  /// It may pass the end of its array.
  std::uintptr_t address;
  Index step = 0;
};

/// For a tile of `Vectors` strips, and at most `Columns` columns. Everything is inlined into the
/// caller, so that the sums never leave their registers.
template <class T, Index Vectors, Index Columns>
class MicroKernel {
public:
  Vector<T> sums[Columns][Vectors];

  HWY_INLINE MicroKernel(Packed<T> a, Packed<T> b, const Tile &tile) {
    TEXC_UNROLL
    for (Index i = 0; i < Vectors; ++i)
      a_[i] = a.strip(tile.strip + i);
    TEXC_UNROLL
    for (Index j = 0; j < Columns; j += group) {
      // Columns past the edge repeat the first, as there may be no memory past the last strip.
      const std::size_t column = tile.column + (j < tile.columns ? j : 0);
      b_[j / group] = b.strip(column / lanes<T>) + (column % lanes<T>);
    }
    TEXC_UNROLL
    for (Index j = 0; j < Columns; ++j) {
      TEXC_UNROLL
      for (Index i = 0; i < Vectors; ++i)
        sums[j][i] = hn::Zero(Tag<T>());
    }
  }

  /// Adds the summed points from `first` up to `last`, and meanwhile fetches the lines of `ahead`
  /// and then those of `sweep`.
  HWY_INLINE void accumulate(Index first, Index last, const simd::Lookahead<T> &ahead,
                             Sweep sweep) {
    Index point = first;

    // Three lines to a point while they outnumber the points, and then one.
    const T *origin = ahead.origin;
    const Index *line = ahead.lines.data();
    const Index *lastLine = line + ahead.lines.size();
    for (; lastLine - line >= 3 && lastLine - line > last - point && point < last; line += 3) {
      simd::prefetchFar(origin + line[0]);
      simd::prefetchFar(origin + line[1]);
      simd::prefetchFar(origin + line[2]);
      addOuterProduct(point++);
    }
    for (const Index stop = std::min(last, point + (lastLine - line)); point < stop; ++point) {
      simd::prefetchFar(origin + *line++);
      addOuterProduct(point);
    }
    std::uintptr_t address = sweep.address;
#pragma GCC unroll 2
    for (; point < last; ++point, address += sweep.step) {
      simd::prefetchFar(reinterpret_cast<const void *>(address)); // NOLINT(*-no-int-to-ptr)
      addOuterProduct(point);
    }
  }

  /// The element of B' for the tile's column `j` and a summed point, in every lane.
  HWY_INLINE Vector<T> broadcast(Index j, Index point) const {
    return hn::Set(Tag<T>(), b_[j / group][(point * lanes<T>)+(j % group)]);
  }

private:
  /// The columns that are sure to share a strip of B'.
  static constexpr Index group = std::min(Columns, std::gcd(tileColumns, lanes<T>));

  HWY_INLINE void addOuterProduct(Index point) {
    Vector<T> a[Vectors];
    TEXC_UNROLL
    for (Index i = 0; i < Vectors; ++i)
      a[i] = hn::Load(Tag<T>(), a_[i] + (point * lanes<T>));
    TEXC_UNROLL
    for (Index j = 0; j < Columns; ++j) {
      const Vector<T> b = broadcast(j, point);
      TEXC_UNROLL
      for (Index i = 0; i < Vectors; ++i)
        sums[j][i] = hn::MulAdd(a[i], b, sums[j][i]);
    }
  }

  const T *a_[Vectors];
  const T *b_[Columns / group];
};

} // namespace texc::gebp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
