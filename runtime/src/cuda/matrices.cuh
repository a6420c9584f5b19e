// Loops over parts of matrices, and matrices in the layouts that NVIDIA's libraries take.
#pragma once

#include "cuda/state.cuh"
#include "dense/blocks.hpp"
#include "dense/tolerances.hpp"
#include "instantiate.hpp"
#include "texc/cuda/kernels.cuh"
#include "texc/cuda/loops.cuh"

namespace texc::cuda {

using dense::Part;

TEXC_FOR_EACH_PROBLEM(block, dense::block)
TEXC_FOR_EACH_PROBLEM(rowRange, dense::rowRange)
TEXC_FOR_EACH_PROBLEM(columnRange, dense::columnRange)
TEXC_FOR_EACH_PROBLEM(diagonalBlock, dense::diagonalBlock)
TEXC_FOR_EACH_PROBLEM(segment, dense::segment)

bool runsAlongRows(const auto &a) { return dense::runsAlongRows(a.first()); }
Part storedPart(const auto &t) { return dense::storedPart(t.first()); }

constexpr bool isIn(Part part, Index i, Index j) {
  return dense::rowsIn(part, j, {i, i + 1}).size() > 0;
}

template <class Body>
struct ElementLoop {
  __device__ void operator()(Index fast, Index slow) const {
    const Index i = byRows ? slow : fast;
    const Index j = byRows ? fast : slow;
    if (isIn(part, i, j))
      body(i, j);
  }

  Body body;
  Part part;
  bool byRows;
};

/// Runs `body(i, j)` for `part` of `a`, with neighbouring threads on its neighbouring elements.
template <class T, class Body>
void forEachElement(Queue &gpu, const Views<T, 2> &a, Part part, Body body) {
  const bool byRows = runsAlongRows(a);
  forEach(gpu, {a.extent(byRows), a.extent(!byRows)}, ElementLoop<Body>{body, part, byRows});
}

/// Calls `store(i, the sum over j of term(i, j))` for each row of `a`, which the terms read.
template <class Total = double, class T, class Term, class Store>
void sumRows(Queue &gpu, const Views<T, 2> &a, Term term, Store store) {
  sum<Total>(gpu, runsAlongRows(a) ? alongRows : acrossRows, {a.extent(0)}, {a.extent(1)}, term,
             store);
}

/// A total whose `+` keeps the larger size, or else the earlier position. NaN is ignored.
struct Largest {
  double size;
  Index position;

  constexpr Largest operator+(const Largest &other) const {
    return other.size > size || (other.size == size && other.position < position) ? other : *this;
  }
};

/// A power of two near `size`, by which numbers can be divided and multiplied without rounding.
template <class T>
__device__ T unitNear(T size) {
  constexpr int most = std::numeric_limits<T>::max_exponent - 2;
  const int exponent = size > 0 ? ilogb(size) : 0;
  return ldexp(T{1}, exponent < -most ? -most : (exponent > most ? most : exponent));
}

template <class T>
void copyPart(Queue &gpu, Inputs<T, 2> a, Views<T, 2> b, Part part);

/// A = beta A, without reading it for a beta of 0.
template <class T>
void scale(Queue &gpu, Coefficient<T> beta, Views<T, 2> a, Part part = Part::All);

template <class T>
void setIdentity(Queue &gpu, Views<T, 2> a);

/// Raises an alarm if `part` of `a` has a NaN or an infinity, which it sets to zero so that no
/// iteration waits for it to converge.
template <class T>
void checkFinite(Queue &gpu, Views<T, 2> a, Part part, const char *subject);

template <class T>
void measureColumns(Queue &gpu, Inputs<T, 2> a, Views<T, 1> lengths) {
  const View<const T, 3> slices(a.data(), {a.extent(0), a.extent(1), 1},
                                {a.stride(0), a.stride(1), 0});
  normsOfMiddle<T>(gpu, {slices, a.step()}, lengths);
}

template <class T>
bool isColumnMajor(const Views<T, 2> &a) {
  return (a.stride(0) == 1 || a.extent(0) <= 1) && (a.stride(1) >= a.extent(0) || a.extent(1) <= 1);
}

inline bool isBatch(const Queue &gpu) { return gpu.problems().count > 1; }

/// A library's routine for batches gives each matrix few threads. So for a few large ones, calls
/// for one after another are faster.
inline bool takesBatchedRoutine(const Queue &gpu, Index order) {
  const Index problems = gpu.problems().count;
  return problems > 1 && order <= 32 * problems;
}

/// The address of each problem's array, as those routines take them.
template <class T, std::size_t Rank>
T **listAddresses(Scratch &scratch, Views<T, Rank> arrays) {
  const auto addresses = scratch.array<T *>();
  const Index problems = scratch.gpu.problems().count;
  const OnlyOnce once(scratch.gpu);
  forEach(scratch.gpu, {problems},
          [=] __device__(Index problem) { addresses[problem] = arrays.of(problem).data(); });
  return addresses.data();
}

/// `Copied` is by columns, and always a contiguous copy.
enum class Order : std::uint8_t { Either, ByColumns, ByRows, Copied };

/// A matrix that lies by columns or by rows: itself if it can be, and otherwise a copy.
template <class T>
class Staged {
public:
  using Element = std::remove_const_t<T>;

  Staged(Scratch &scratch, Views<T, 2> a, Order order = Order::Either, Part part = Part::All)
      : gpu_(scratch.gpu), original_(a), view_(a), part_(part),
        byRows_(order == Order::ByRows ||
                (order == Order::Either && !isColumnMajor(a) && isColumnMajor(transposed(a)))) {
    if (order != Order::Copied && isColumnMajor(stored()) && a.step() >= 0)
      return;
    const OnlyOnce once(gpu_, a.step() == 0);
    const Views<Element, 2> copy =
        byRows_ ? transposed(scratch.array<Element>(a.extent(1), a.extent(0)))
                : scratch.array<Element>(a.extent(0), a.extent(1));
    copyPart(gpu_, a, copy, part);
    view_ = copy;
  }

  /// Gives the original what has been written.
  void commit() const { copyPart(gpu_, view_, original_, part_); }

  Views<T, 2> view() const { return view_; }
  T *data() const { return view_.data(); }
  Index step() const { return view_.step(); }
  Index ld() const {
    const Views<T, 2> a = stored();
    return std::max<Index>(a.extent(1) > 1 ? a.stride(1) : a.extent(0), 1);
  }
  bool byRows() const { return byRows_; }
  Order order() const { return byRows_ ? Order::ByRows : Order::ByColumns; }
  /// What a library must do to the array to get the matrix or, with `flip`, its transpose.
  cublasOperation_t trans(bool flip = false) const {
    return byRows_ != flip ? CUBLAS_OP_T : CUBLAS_OP_N;
  }
  cublasFillMode_t uplo(bool isLower = true) const {
    return isLower != byRows_ ? CUBLAS_FILL_MODE_LOWER : CUBLAS_FILL_MODE_UPPER;
  }

private:
  Views<T, 2> stored() const { return byRows_ ? transposed(view_) : view_; }

  Queue &gpu_;
  Views<T, 2> original_;
  Views<T, 2> view_;
  Part part_;
  bool byRows_;
};

/// alpha and beta as a library takes them: both on the host, or both on the device. All problems
/// share them.
template <class T>
class Coefficients {
public:
  Coefficients(Scratch &scratch, Number<T> alpha, Number<T> beta = 0);

  bool areOnDevice() const { return alpha_.onDevice; }
  const T *alpha() const { return areOnDevice() ? alpha_.onDevice : &alpha_.onHost; }
  const T *beta() const { return areOnDevice() ? beta_.onDevice : &beta_.onHost; }
  /// cuBLAS, set to find them.
  cublasHandle_t blas() const;

private:
  Queue &gpu_;
  Number<T> alpha_;
  Number<T> beta_;
};

/// Calls the one of a library's two routines that is for `T`.
template <class T, class Single, class Double, class... Arguments>
void callFor(const char *name, Single forFloat, Double forDouble, Arguments... arguments) {
  if constexpr (std::is_same_v<T, float>)
    check(forFloat(arguments...), name);
  else
    check(forDouble(arguments...), name);
}

/// `gemm` for so many problems. Outside a `Batch`, each of several has a stride of 1.
template <class T>
void gemmBatch(Queue &gpu, Coefficient<T> alpha, Inputs<T, 2> a, Inputs<T, 2> b,
               Coefficient<T> beta, Views<T, 2> c, Index count);

} // namespace texc::cuda
