// What the runtime asks of a library of sparse factorizations.
//
// The library is linked to a module of its own, which is loaded when it is first needed. So other
// programs neither depend on it nor see the stand-ins for MPI that it defines.
#pragma once

#include "texc/view.hpp"

#include <cstdint>
#include <memory>
#include <span>

namespace texc::detail {

struct Determinant {
  double logarithm = 0;
  int sign = 1;
};

/// The entries of a square matrix. Indices count from 1.
struct Triplets {
  std::int32_t order;
  std::span<const std::int32_t> rows;
  std::span<const std::int32_t> columns;
  std::span<const double> values;
};

/// The factors of matrices that have one pattern. A function that cannot get its memory throws
/// `std::bad_alloc`.
class Factorization {
public:
  /// The first two take one triangle. `Cholesky` does not pivot, and does not scale.
  /// `MatchedLu` first moves the largest product of elements to the diagonal, which no scaling of
  /// rows and columns changes, and scales by that. It may take far longer than `Lu`.
  enum class Method : std::uint8_t { Cholesky, Ldl, Lu, MatchedLu };

  virtual ~Factorization() = default;

  /// Orders the unknowns; for `Cholesky`, by the pattern alone. False if the pattern is singular.
  virtual bool analyze(const Triplets &matrix) = 0;
  /// The memory that `factor` is expected to take.
  virtual double expectedBytes() const = 0;
  /// For `BlasThreads`, the size of the larger calls that `factor` makes, and that `solve` makes
  /// for each column.
  virtual double factorCost() const = 0;
  virtual double solveCost() const = 0;

  /// A pivot is at least `threshold` times the largest element of its column. False if one is zero
  /// or, for `Cholesky`, negative. `matrix` must outlive the solves.
  virtual bool factor(const Triplets &matrix, double threshold) = 0;
  /// The smallest pivot of `Cholesky`; 0 if that is not known.
  virtual double smallestPivot() const = 0;
  virtual Determinant determinant() const = 0;
  virtual void solve(View<double, 2> columns, bool transposed) = 0;
};

/// Throws an `Error` that names `subject` if the module is missing.
std::unique_ptr<Factorization> makeFactorization(Factorization::Method method, const char *subject);

} // namespace texc::detail

/// The one function of the module. The caller owns the result.
extern "C" [[gnu::visibility("default")]] texc::detail::Factorization *
texc_new_factorization(texc::detail::Factorization::Method method);
