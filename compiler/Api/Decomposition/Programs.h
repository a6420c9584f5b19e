// The programs that decompose a tensor, in the language that users write.
#pragma once

#include "texc/array.hpp"

#include <optional>

namespace texc::api {

/// What a program is written for.
struct Problem {
  /// Of the tensor `X`.
  std::vector<Index> extents;
  /// Empty if it is dense.
  std::optional<Index> nonzeros;
  bool isRowMajor = false;
  ElementType type = ElementType::F64;
  /// One for each mode.
  std::vector<Index> ranks;
  Index iterations = 100;
  /// `W`, which is stored as `X` is, has 1 where an element is known. Elsewhere both have 0.
  bool isMasked = false;
  bool isNonNegative = false;
};

/// `factor0`, `factor1`, ...
std::string getFactorName(std::size_t mode);

/// Both read `X`, `tolerance` and as much of a model as they start from, and show `fit` after each
/// iteration. The outputs are the factors, `fit`, and `weights` or `core`. With a mask, the first
/// also reads `damping`.
std::string writeCpProgram(const Problem &problem);
std::string writeTuckerProgram(const Problem &problem);

} // namespace texc::api
