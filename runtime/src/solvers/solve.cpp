#include "dense/pivots.hpp"
#include "errors.hpp"
#include "solvers/direct.hpp"
#include "sparse/buffer.hpp"
#include "sparse/instantiate.hpp"

#include <fmt/core.h>

namespace texc {
namespace detail {
namespace {

/// The fibers of an array along one mode.
template <class T>
struct Fibers {
  T *data;
  std::span<const Index> extents;
  std::span<const Index> strides;
  std::size_t mode;

  Index count() const {
    Index count = 1;
    for (std::size_t other = 0; other < extents.size(); ++other)
      count *= other == mode ? 1 : extents[other];
    return count;
  }

  View<T, 1> operator[](Index number) const {
    T *first = data;
    for (std::size_t other = 0; other < extents.size(); ++other)
      if (other != mode) {
        first += number % extents[other] * strides[other];
        number /= extents[other];
      }
    return {first, {extents[mode]}, {strides[mode]}};
  }
};

template <class T>
void solveFibers(Solver &solver, bool transposed, const Fibers<T> &fibers) {
  const Index order = solver.order();
  const Index count = fibers.count();
  if constexpr (std::is_same_v<T, double>)
    if (count == 1 && fibers[0].stride(0) == 1)
      return solver.solve(columnMajor(fibers.data, order, 1), transposed);
  // So many at a time make matrix products of the solves, and bound the copies.
  constexpr Index widest = 32;
  const Buffer<double> copies(order * std::min(count, widest));
  for (Index first = 0; first < count; first += widest) {
    const auto block = columnMajor(copies.data(), order, std::min(count - first, widest));
    for (Index column = 0; column < block.extent(1); ++column)
      forEach(order, [=, x = fibers[first + column]](Index i) { block(i, column) = x(i); });
    solver.solve(block, transposed);
    for (Index column = 0; column < block.extent(1); ++column)
      forEach(order, [=, x = fibers[first + column]](Index i) {
        x(i) = static_cast<T>(block(i, column));
      });
  }
}

template <class T, class I>
std::unique_ptr<Solver> makeSolver(MatrixKind kind, const Sparse<T, 2, I> &a,
                                   std::unique_ptr<Solver> previous, const char *subject) {
  // Before an offset is stored for each row.
  if (a.nonzeros() < a.extent(0))
    dense::fail(subject, dense::singular);
  if (kind == MatrixKind::General || a.extent(0) == 0)
    kind = findTriangle(a);
  if (kind == MatrixKind::Lower || kind == MatrixKind::Upper)
    return makeTriangleSolver(a, kind == MatrixKind::Lower, subject);
  return makeDirectSolver(ScaledMatrix(a, kind != MatrixKind::General, subject),
                          kind == MatrixKind::Definite, std::move(previous), subject);
}

} // namespace
} // namespace detail

template <class T>
SparseFactors<T>::SparseFactors() = default;
template <class T>
SparseFactors<T>::SparseFactors(SparseFactors &&) noexcept = default;
template <class T>
SparseFactors<T> &SparseFactors<T>::operator=(SparseFactors &&) noexcept = default;
template <class T>
SparseFactors<T>::~SparseFactors() = default;

template <class T>
template <class I>
void SparseFactors<T>::factor(MatrixKind kind, const SparseTensor<T, I> &a, const char *subject) {
  std::unique_ptr<detail::Solver> previous = std::move(solver_);
  subject = subject ? subject : "the matrix";
  const Sparse<T, 2, I> matrix = a;
  checkOperand(subject, matrix, {a.extent(0), a.extent(0)});
  try {
    solver_ = detail::makeSolver(kind, matrix, std::move(previous), subject);
  } catch (const std::bad_alloc &) {
    throw MemoryError(fmt::format("{} cannot be factored in the memory that is left", subject));
  }
}

template <class T>
void SparseFactors<T>::solveAlong(bool transposed, std::size_t mode, T *data,
                                  std::span<const Index> extents, std::span<const Index> strides) {
  const Index order = solver().order();
  if (mode >= extents.size() || extents[mode] != order)
    throw OperandError(
        fmt::format("the right-hand sides of a solve need a mode {} of extent {}", mode, order));
  try {
    if (order > 0)
      detail::solveFibers<T>(solver(), transposed, {data, extents, strides, mode});
  } catch (const std::bad_alloc &) {
    throw MemoryError("there is not enough memory for a sparse solve");
  }
}

template <class T>
T SparseFactors<T>::logdet() const {
  return static_cast<T>(solver().determinant().logarithm);
}

template <class T>
T SparseFactors<T>::detSign() const {
  return static_cast<T>(solver().determinant().sign);
}

template <class T>
detail::Solver &SparseFactors<T>::solver() const {
  if (!solver_)
    throw Error("no matrix has been factored");
  return *solver_;
}

template class SparseFactors<float>;
template class SparseFactors<double>;

#define INSTANTIATE(T, I)                                                                          \
  template void SparseFactors<T>::factor(MatrixKind, const SparseTensor<T, I> &, const char *);
TEXC_FOR_SPARSE_TYPES(INSTANTIATE)

} // namespace texc
