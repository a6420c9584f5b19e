// The copy of a matrix that is factored: in double, and with rows and columns of about one size.
#pragma once

#include "solvers/solver.hpp"

#include <vector>

namespace texc::detail {

/// R A C, for diagonal R and C of powers of two, which round nothing. The largest element of each
/// row and column is near 1. If A is symmetric then R = C, and one triangle is stored.
class ScaledMatrix {
public:
  /// Throws if an entry is not finite, or if a row or column has only zeros.
  template <class T, class I>
  ScaledMatrix(const Sparse<T, 2, I> &a, bool isDeclaredSymmetric, const char *subject);

  Index order() const { return std::ssize(rowPowers_); }
  Triplets triplets() const {
    return {static_cast<std::int32_t>(order()), rows_, columns_, values_};
  }
  /// The precision in which the elements were given.
  double epsilon() const { return epsilon_; }
  bool isSymmetric() const { return isSymmetric_; }
  bool hasPositiveDiagonal() const;
  /// Whether the units of A differ so much that R and C may have buried elements that matter.
  bool hasWideScales() const;
  bool hasPatternOf(const ScaledMatrix &other) const {
    return rows_ == other.rows_ && columns_ == other.columns_;
  }

  /// Multiplies columns by R, or by C.
  void scaleAsRows(View<double, 2> x) const { scale(rowPowers_, x); }
  void scaleAsColumns(View<double, 2> x) const { scale(columnPowers_, x); }
  /// log det(R C)
  double logdetOfScales() const;

  /// Calls `visit(i, j, value)` for each entry of the matrix, or of its transpose.
  template <class Visit>
  void forEachEntry(bool transposed, const Visit &visit) const {
    const std::int32_t *const rows = (transposed ? columns_ : rows_).data();
    const std::int32_t *const columns = (transposed ? rows_ : columns_).data();
    for (std::size_t p = 0; p < values_.size(); ++p) {
      visit(rows[p] - 1, columns[p] - 1, values_[p]);
      if (isSymmetric_ && rows[p] != columns[p])
        visit(columns[p] - 1, rows[p] - 1, values_[p]);
    }
  }

private:
  static void scale(const std::vector<int> &powers, View<double, 2> x);
  void equilibrate(const char *subject);

  double epsilon_;
  bool isSymmetric_ = false;
  std::vector<std::int32_t> rows_;
  std::vector<std::int32_t> columns_;
  std::vector<double> values_;
  std::vector<int> rowPowers_;
  std::vector<int> columnPowers_;
};

} // namespace texc::detail
