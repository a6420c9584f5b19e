// What a `SparseFactors` holds.
#pragma once

#include "solvers/library.hpp"
#include "texc/sparse/solve.hpp"

namespace texc::detail {

class Solver {
public:
  virtual ~Solver() = default;

  virtual Index order() const = 0;
  /// Overwrites contiguous columns with their solutions.
  virtual void solve(View<double, 2> columns, bool transposed) = 0;
  virtual Determinant determinant() const = 0;
};

/// `Lower` or `Upper` if `a` has only zeros on the other side, and otherwise `General`.
template <class T, class I>
MatrixKind findTriangle(const Sparse<T, 2, I> &a);

/// Solves by substitution in the lower or upper triangle of `a`.
template <class T, class I>
std::unique_ptr<Solver> makeTriangleSolver(const Sparse<T, 2, I> &a, bool isLower,
                                           const char *subject);

/// CSC if `a` is stored so, and otherwise CSR.
template <class T, class I>
struct Slices : Compressed<T, I> {
  explicit Slices(const Sparse<T, 2, I> &a)
      : Compressed<T, I>(a.format() == Format::csc() ? a.csc() : a.csr()),
        areColumns(a.format() == Format::csc()) {}

  bool areColumns;
};

} // namespace texc::detail
