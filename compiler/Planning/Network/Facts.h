// What is known of a matrix.
#pragma once

#include <cstdint>
#include <limits>

namespace texc::la {

/// A scalar is a 1x1 matrix: it is `definite` if positive, and has full rank if it is not zero.
struct Facts {
  static constexpr std::int64_t unbounded = std::numeric_limits<std::int32_t>::max();

  /// The number of diagonals below and above the main one that may hold nonzeros.
  std::int64_t lower = unbounded;
  std::int64_t upper = unbounded;
  bool unitDiagonal = false;
  bool symmetric = false;
  /// Symmetric, with no negative eigenvalue.
  bool semidefinite = false;
  /// Symmetric, with only positive eigenvalues.
  bool definite = false;
  bool fullColumnRank = false;
  bool fullRowRank = false;
  bool orthonormalColumns = false;
  bool orthonormalRows = false;
  bool permutation = false;
  /// The program inverts the matrix, so factorizing it cannot fail where the program would not.
  bool inverted = false;

  bool isDiagonal() const { return lower == 0 && upper == 0; }
  bool isTriangular() const { return lower == 0 || upper == 0; }
  bool isNonSingular() const { return fullColumnRank && fullRowRank; }
  bool isOrthogonal() const { return orthonormalColumns && orthonormalRows; }

  Facts transposed() const;
  /// Learns what `other` knows of the same matrix.
  void merge(const Facts &other);
  /// Adds whatever follows from the facts already here.
  void close(bool square);
};

} // namespace texc::la
