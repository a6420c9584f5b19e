// Substitution in a sparse triangle, in the format that it comes in.
#include "dense/pivots.hpp"
#include "solvers/solver.hpp"
#include "sparse/for_each.hpp"
#include "sparse/instantiate.hpp"

namespace texc::detail {
namespace {

template <class T, class I>
class TriangleSolver final : public Solver {
public:
  TriangleSolver(const Sparse<T, 2, I> &a, bool isLower, const char *subject)
      : matrix_(a), slices_(matrix_), endsAtPivot_(isLower != slices_.areColumns),
        pivots_(slices_.size) {
    for (Index i = 0; i < order(); ++i) {
      const I *const end = slices_.indices + slices_.offsets[i + 1];
      const I *const pivot = std::lower_bound(slices_.indices + slices_.offsets[i], end, i);
      pivots_[i] = static_cast<I>(pivot - slices_.indices);
      if (pivot == end || *pivot != i || diagonal(i) == 0)
        dense::fail(subject, dense::singular);
      if (std::isnan(diagonal(i)))
        dense::fail(subject, dense::notFinite);
    }
  }

  Index order() const override { return slices_.size; }

  void solve(View<double, 2> columns, bool transposed) override {
    const Index count = columns.extent(1);
    const auto parts =
        static_cast<int>(std::min<Index>(count, partsFor(count * matrix_.nonzeros())));
    forEachTask(count, parts, [&](int, Index column) {
      if (transposed == slices_.areColumns)
        solveByRows(&columns(0, column));
      else
        solveByColumns(&columns(0, column));
    });
  }

  Determinant determinant() const override {
    Determinant result;
    for (Index i = 0; i < order(); ++i) {
      result.logarithm += std::log(std::abs(diagonal(i)));
      result.sign *= diagonal(i) < 0 ? -1 : 1;
    }
    return result;
  }

private:
  double diagonal(Index i) const { return slices_.values[pivots_[i]]; }

  /// The entries of a slice that lie in the triangle, but for the pivot.
  Range offDiagonal(Index i) const {
    return endsAtPivot_ ? Range{slices_.offsets[i], pivots_[i]}
                        : Range{pivots_[i] + 1, slices_.offsets[i + 1]};
  }

  void solveByRows(double *x) const {
    for (Index step = 0; step < order(); ++step) {
      const Index i = endsAtPivot_ ? step : order() - 1 - step;
      double rest = x[i];
      for (auto [p, end] = offDiagonal(i); p < end; ++p)
        rest -= slices_.values[p] * x[slices_.indices[p]];
      x[i] = rest / diagonal(i);
    }
  }

  void solveByColumns(double *x) const {
    for (Index step = 0; step < order(); ++step) {
      const Index j = endsAtPivot_ ? order() - 1 - step : step;
      const double known = x[j] /= diagonal(j);
      for (auto [p, end] = offDiagonal(j); p < end; ++p)
        x[slices_.indices[p]] -= slices_.values[p] * known;
    }
  }

  Sparse<T, 2, I> matrix_;
  Slices<T, I> slices_;
  bool endsAtPivot_;
  /// The position of each slice's diagonal entry.
  std::vector<I> pivots_;
};

} // namespace

template <class T, class I>
MatrixKind findTriangle(const Sparse<T, 2, I> &a) {
  const Slices slices(a);
  bool before = false;
  bool after = false;
  for (Index i = 0; i < slices.size && !(before && after); ++i)
    for (Index p = slices.offsets[i]; p < slices.offsets[i + 1]; ++p) {
      before |= slices.indices[p] < i && slices.values[p] != 0;
      after |= slices.indices[p] > i && slices.values[p] != 0;
    }
  if (before && after)
    return MatrixKind::General;
  return before != slices.areColumns ? MatrixKind::Lower : MatrixKind::Upper;
}

template <class T, class I>
std::unique_ptr<Solver> makeTriangleSolver(const Sparse<T, 2, I> &a, bool isLower,
                                           const char *subject) {
  return std::make_unique<TriangleSolver<T, I>>(a, isLower, subject);
}

#define INSTANTIATE(T, I)                                                                          \
  template MatrixKind findTriangle(const Sparse<T, 2, I> &);                                       \
  template std::unique_ptr<Solver> makeTriangleSolver(const Sparse<T, 2, I> &, bool, const char *);
TEXC_FOR_SPARSE_TYPES(INSTANTIATE)

} // namespace texc::detail
