// The one packing and the one micro-kernel, which serve every matrix product and contraction.
//
// This is the block-panel product (GEBP) of Goto's algorithm, organised as in BLIS: the callers
// choose blocks and threads, and differ only in what they pack and where the sums are stored. They
// are compiled once, and these kernels for each SIMD target.
#pragma once

#include "gemm/layout.hpp"

#include <limits>
#include <utility>

namespace texc::gebp {

/// A transposition needs this many contiguous elements to beat copying them one by one.
inline constexpr Index shortestTransposedRun = 3;

/// Which way an operand is contiguous, and so what a vector load from it holds.
struct Contiguity {
  enum class Along : std::uint8_t {
    /// Lanes of one strip, if anything: strips are copied or gathered.
    Lanes,
    /// One lane of several strips: vectors are transposed.
    Strips,
    /// One lane at several summed points: vectors are transposed.
    Depth
  };

  Along along = Along::Lanes;
  /// For a transposition: the extent of the contiguous axis, and the strips or summed points
  /// between its consecutive elements.
  Index run = 1;
  Index step = 1;
};

/// A block of A or of B' that is to be packed.
template <class T, class Map>
struct Source {
  const T *data;
  Map rows;
  Map depth;
  Contiguity contiguity;
};

/// The elements (i, j) of a block for which i - j is from `lowest` to `highest`: by default, all.
struct Diagonals {
  Index lowest = std::numeric_limits<Index>::min() / 2;
  Index highest = std::numeric_limits<Index>::max() / 2;

  Index firstRow(Index column) const { return column + lowest; }
  Index endRow(Index column) const { return column + highest + 1; }

  /// Where they begin and end in `column`, among the `count` rows from `top`. The two may cross.
  std::pair<Index, Index> lanesIn(Index column, Index top, Index count) const {
    return {std::max<Index>(0, firstRow(column) - top), std::min(count, endRow(column) - top)};
  }
};

/// A block of C, and how a product changes it.
template <class T, class Map>
struct Destination {
  T *data;
  Map rows;
  Map columns;
  simd::Update<T> update;
  /// The rest is neither read nor written.
  Diagonals diagonals = {};
};

/// C = alpha A B' + beta C, for packed blocks of A and B'.
template <class T, class Map>
struct BlockProduct {
  Packed<T> a;
  Packed<T> b;
  Index depth;
  Destination<T, Map> c;
};

/// A triangle T that is packed for X' = alpha X' T', or for X' = alpha X' inv(T)'.
template <class T>
struct PackedTriangle {
  /// Padded with an identity. For a solve the diagonal holds reciprocals. The other triangle is
  /// read only in the diagonal blocks, which are a tile wide, and must be zero there.
  Packed<T> packed;
  Index order; ///< A multiple of the tile's columns.
  bool isLower;
  bool invert;
  T alpha;
};

template <class T>
struct Kernels {
  Geometry geometry;

  void (*packMatrix)(View<const T, 2> a, Packed<T> packed);
  void (*packTensor)(const Source<T, Scattered> &source, Packed<T> packed);
  void (*unpackMatrix)(Packed<T> packed, View<T, 2> a);
  /// B = A, fastest from contiguous rows to contiguous columns.
  void (*transpose)(View<const T, 2> a, View<T, 2> b);

  void (*multiplyMatrix)(const BlockProduct<T, Strided> &product);
  /// Meanwhile fetches what the next blocks will be packed from.
  void (*multiplyTensor)(const BlockProduct<T, Scattered> &product, simd::Lookahead<T> nextA,
                         simd::Lookahead<T> nextB);
  /// Overwrites a packed X' of `rows` rows, at most a tile's. Its padded depth must be zero.
  void (*applyTriangle)(const PackedTriangle<T> &triangle, Packed<T> x, Index rows);
};

/// The kernels of the best target that this processor has.
template <class T>
const Kernels<T> &selectKernels();

} // namespace texc::gebp
