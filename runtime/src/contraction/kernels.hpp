// The boundary between the loops over boxes, which are compiled once, and the work on one box,
// which is compiled for each SIMD target. Packed products have theirs in gemm/.
#pragma once

#include "contraction/prefetch.hpp"

namespace texc::contraction {

/// A place in the output of an unpacked product: a vector of it, or one element.
struct Site {
  Offsets offset;
  Index lanes;
};

/// The number of sites that are computed together. A list is padded to a multiple with empty ones.
inline constexpr Index siteGroup = 4;

/// The product of two boxes, read where they lie.
template <class T>
struct DirectProduct {
  const T *a;
  const T *b;
  T *c;
  /// The axis along which vectors lie. If it is summed, it is not among the summed points below.
  Axis vector;
  std::span<const Site> sites;
  std::span<const Index> depthA;
  std::span<const Index> depthB;
  Update<T> update;
  Lookaheads<T> ahead;
};

/// A box of a permutation: a matrix at each of several places.
template <class T>
struct BoxPermutation {
  const T *a;
  T *c;
  /// The fastest axis of the output.
  Axis stored;
  /// The contiguous axis of the input, if the two are to be transposed, or else of extent 1.
  Axis loaded;
  std::span<const Index> placesA;
  std::span<const Index> placesC;
  Update<T> update;
  Lookaheads<T> ahead;
};

template <class T>
struct Kernels {
  /// The elements in a vector.
  Index lanes;
  void (*multiplyDirect)(const DirectProduct<T> &product);
  void (*permute)(const BoxPermutation<T> &permutation);
};

/// The kernels of the best target that this processor has.
template <class T>
const Kernels<T> &selectKernels();

} // namespace texc::contraction
