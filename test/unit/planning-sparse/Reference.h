// Random sparse products, and what brute force says about them.
#pragma once

#include "compiler/Planning/Kernels/Sparse/Nest.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <map>
#include <random>
#include <string>

namespace texc::sparse::test {

struct Recipe {
  int mostFactors;
  int mostSparseFactors;
  /// Extents of 2 to 4, with diagonals and repeated factors; otherwise those of real problems.
  bool isTiny = false;
};

/// A connected product whose first factor is sparse. Some sparse factors have a dense mode.
Product randomProduct(std::mt19937 &random, const Recipe &recipe);

/// Such as `ac = ab~(30 entries) bc; a=10 b=20 c=5`, where `~` marks a sparse factor.
std::string describe(const Product &product);

/// Every order of the sparse factors, with each stored in every layout that can be walked there.
std::vector<Walk> allWalks(const Product &product, bool sparseResult);

/// The value of each index, or of each mode.
using Point = std::vector<int>;
/// The stored elements. They are small whole numbers, so that every order of operations is exact.
using Tensor = std::map<Point, double>;

Point pick(const Point &point, const Indices &indices);

/// Calls `body` for all values of `indices`, and then restores `point`.
void forEach(const Product &product, llvm::ArrayRef<int> indices, Point &point,
             llvm::function_ref<void()> body);

/// One for each factor.
std::vector<Tensor> randomTensors(std::mt19937 &random, const Product &product);

/// The nonzero elements of the product, summed term by term.
Tensor multiply(const Product &product, llvm::ArrayRef<Tensor> tensors);

} // namespace texc::sparse::test
