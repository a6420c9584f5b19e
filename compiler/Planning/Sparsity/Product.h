// A product of sparse and dense tensors, and estimates of how many entries its parts have.
#pragma once

#include "compiler/Planning/Extent.h"
#include "compiler/Planning/Sparsity/Layout.h"

#include "llvm/ADT/ArrayRef.h"

#include <bitset>
#include <vector>

namespace texc::sparse {

using planning::Extent;

/// Indices are numbered from 0 within a product.
inline constexpr size_t maxIndices = 128;
inline constexpr size_t maxFactors = 63;
using IndexSet = std::bitset<maxIndices>;
using Indices = llvm::SmallVector<int, 6>;

IndexSet toSet(llvm::ArrayRef<int> indices);

/// What is known of a sparse tensor.
struct Sparsity {
  /// The modes that locate an entry. The tensor is semi-sparse if it has others.
  Modes modes;
  double entries = 0;
  /// The format that the user has declared.
  std::optional<Format> declared = {};
  /// For an intermediate, the layout that it is made in. Any other costs a conversion in each call.
  std::optional<Layout> made = {};
  /// For an input, the layouts that earlier kernels have already asked for.
  std::vector<Layout> cached = {};
  /// If known: for each set of modes, as a bit mask, how many choices of their indices occur.
  std::vector<double> fibers = {};
};

struct Factor {
  /// One for each mode. For a dense tensor the first runs fastest.
  Indices indices;
  /// Empty for a dense tensor.
  std::optional<Sparsity> sparsity = {};
  /// Factors that are the same tensor have the same number, unless it is negative.
  int tensor = -1;

  IndexSet getSparseIndices() const;
};

/// The product of `factors`, summed over the indices that `result` lacks.
struct Product {
  /// By index.
  std::vector<Extent> extents;
  std::vector<Factor> factors;
  Indices result;

  IndexSet getSparseIndices() const;
  /// The number of ways to choose values for `indices`.
  double size(IndexSet indices) const;

  // Where its fibers have not been counted, the estimates assume that a tensor's entries are
  // scattered uniformly. Those of different tensors are taken to be independent.

  /// How many choices of `indices` occur among the entries of `factor`.
  double distinct(const Factor &factor, IndexSet indices) const;
  /// How many choices of `indices` occur in all the sparse factors.
  double matches(IndexSet indices) const;
  /// The values that a factor holds.
  double storage(const Factor &factor) const;

  /// The sparsity of the result; empty if it is dense. Summing a sparse matrix along one mode fills
  /// the other, so a result stays sparse only if it keeps two indices of factors that are joined by
  /// sparse indices, or the one index of a sparse vector.
  std::optional<Sparsity> inferSparsity() const;
};

/// Whether the second factor is the first again, so that one walk serves both.
bool isRepeat(const Factor &first, const Factor &second);

} // namespace texc::sparse
