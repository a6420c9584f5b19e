// The shapes of values, with the names of their extents.
#pragma once

#include "dialects/Algebra/Scalars/SizeFormula.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace texc::frontend {

/// The length of one dimension, or a position along one.
struct Extent {
  /// For a run-time size, the estimate.
  int64_t value = 1;
  /// Empty for a literal. What is computed from run-time sizes is named by its formula: `3*m*n`.
  /// In a formula, a name with parentheses stands for a value that only a part of the program has.
  std::string name{};
  bool isRuntime = false;

  bool isOne() const { return !isRuntime && value == 1; }
  /// Whether the two are equal in every call.
  bool operator==(const Extent &other) const;
  Extent operator+(const Extent &other) const;
  Extent operator-(const Extent &other) const;
  Extent operator*(const Extent &other) const;
  algebra::SizeFormula getFormula() const;
  /// Whether it follows from the program's sizes alone, and not from a loop's variable or a scalar.
  bool isGlobal() const { return name.find('(') == std::string::npos; }
  /// The numbers and run-time sizes whose product it is.
  std::vector<std::string> getFactors() const;
  /// The number, or the name of a run-time size.
  std::string str() const;
};

struct Shape {
  std::vector<Extent> extents{};
  /// Tells a row vector from a column vector.
  bool isRow = false;

  /// A vector lacks one of the two, and a scalar both.
  static Shape matrix(std::optional<Extent> rows, std::optional<Extent> columns);
  std::optional<Extent> rows() const;
  std::optional<Extent> columns() const;
  Extent rowCount() const { return rows().value_or(Extent()); }
  Extent columnCount() const { return columns().value_or(Extent()); }
  Shape transposed() const { return matrix(columns(), rows()); }

  size_t rank() const { return extents.size(); }
  bool isSquare() const { return rank() <= 2 && rowCount() == columnCount(); }
  /// A scalar, or a vector or matrix of one element.
  bool actsAsScalar() const { return isSquare() && rowCount().isOne(); }
  /// Equal, except that an n x 1 matrix is as good as a column vector, and so on.
  bool conformsTo(const Shape &other) const;
  bool operator==(const Shape &) const = default;

  /// "a scalar", "a column vector of 3", "a matrix of 3 x n"
  std::string str() const;
};

} // namespace texc::frontend
