// The dense kernels of a GPU, for float and double. Each means what its namesake in `texc` does,
// with these differences:
//
// - It only queues its work. Arrays are in the device's memory, and coefficients may be.
// - Within a `Batch` it takes all problems at once, unless it is of texc/contraction.hpp or finds
//   leading vectors.
// - A scalar result is written to `result`, on the device.
// - It does not throw a `Breakdown`, but leaves it for `Queue::check` or `Queue::finish`. The
//   kernels that follow still run, on numbers that mean nothing.
#pragma once

#include "texc/contraction.hpp"
#include "texc/cuda/queue.cuh"
#include "texc/unfolding.hpp"

namespace texc::cuda {

// Products and solves: texc/blas.hpp.

template <class T>
void gemm(Queue &gpu, Coefficient<T> alpha, Inputs<T, 2> a, Inputs<T, 2> b, Coefficient<T> beta,
          Views<T, 2> c);
template <class T>
void gemmt(Queue &gpu, Coefficient<T> alpha, Inputs<T, 2> a, Inputs<T, 2> b, Coefficient<T> beta,
           Views<T, 2> s);
template <class T>
void redoRows(Queue &gpu, Coefficient<T> delta, Coefficient<T> alpha, Inputs<T, 2> u,
              Inputs<T, 2> v, Inputs<T, 2> b, Views<T, 2> c);
template <class T>
void symm(Queue &gpu, Coefficient<T> alpha, Inputs<T, 2> s, Inputs<T, 2> b, Coefficient<T> beta,
          Views<T, 2> c);
template <class T>
void syrk(Queue &gpu, Coefficient<T> alpha, Inputs<T, 2> a, Coefficient<T> beta, Views<T, 2> s);
template <class T>
void syr2k(Queue &gpu, Coefficient<T> alpha, Inputs<T, 2> a, Inputs<T, 2> b, Coefficient<T> beta,
           Views<T, 2> s);
template <class T>
void trmm(Queue &gpu, Coefficient<T> alpha, TriangleInputs<T> t, Views<T, 2> b);
template <class T>
void trsm(Queue &gpu, Coefficient<T> alpha, TriangleInputs<T> t, Views<T, 2> b);
template <class T>
void tzmm(Queue &gpu, Coefficient<T> alpha, TriangleInputs<T> t, Inputs<T, 2> b, Views<T, 2> c);
template <class T>
void dgmm(Queue &gpu, Coefficient<T> alpha, Inputs<T, 2> d, Inputs<T, 2> b, Views<T, 2> c);
template <class T>
void gemv(Queue &gpu, Coefficient<T> alpha, Inputs<T, 2> a, Inputs<T, 1> x, Coefficient<T> beta,
          Views<T, 1> y);
template <class T>
void symv(Queue &gpu, Coefficient<T> alpha, Inputs<T, 2> s, Inputs<T, 1> x, Coefficient<T> beta,
          Views<T, 1> y);
template <class T>
void trmv(Queue &gpu, Coefficient<T> alpha, TriangleInputs<T> t, Views<T, 1> x);
template <class T>
void trsv(Queue &gpu, Coefficient<T> alpha, TriangleInputs<T> t, Views<T, 1> x);
template <class T>
void ger(Queue &gpu, Coefficient<T> alpha, Inputs<T, 1> x, Inputs<T, 1> y, Coefficient<T> beta,
         Views<T, 2> a);
template <class T>
void syr(Queue &gpu, Coefficient<T> alpha, Inputs<T, 1> x, Coefficient<T> beta, Views<T, 2> s);
template <class T>
void syr2(Queue &gpu, Coefficient<T> alpha, Inputs<T, 1> x, Inputs<T, 1> y, Coefficient<T> beta,
          Views<T, 2> s);

// Reductions: texc/blas.hpp, texc/signs.hpp, texc/matrix_functions.hpp and texc/unfolding.hpp.

template <class T>
void dot(Queue &gpu, Inputs<T, 2> a, Inputs<T, 2> b, Views<T, 0> result);
template <class T>
void dot(Queue &gpu, Inputs<T, 1> x, Inputs<T, 1> y, Views<T, 0> result) {
  dot(gpu, column(x), column(y), result);
}
template <class T>
void rowDots(Queue &gpu, Coefficient<T> alpha, Inputs<T, 2> a, Inputs<T, 2> b, Views<T, 1> y);
template <class T>
void total(Queue &gpu, Inputs<T, 1> x, Views<T, 0> result);
template <class T>
void logProduct(Queue &gpu, Inputs<T, 1> x, Views<T, 0> result);
template <class T>
void signProduct(Queue &gpu, Inputs<T, 1> x, Views<T, 0> result);
template <class T>
void luSign(Queue &gpu, Inputs<T, 1> pivots, PermutationInputs p, Views<T, 0> result);
template <class T>
void bandLuSign(Queue &gpu, Inputs<T, 1> pivots, PermutationInputs swaps, Views<T, 0> result);
template <class T>
void normsOfMiddle(Queue &gpu, Inputs<T, 3> y, Views<T, 1> norms);

template <class T>
void product(Queue &gpu, Inputs<T, 1> x, Views<T, 0> result);
template <class T>
void det(Queue &gpu, Inputs<T, 2> a, Views<T, 0> result);

namespace detail {

/// A contiguous array as a vector.
auto flatten(const auto &array) {
  const Views arrays(array);
  return Views(columnMajor(arrays.data(), arrays.size()), arrays.step());
}

auto aroundMode(const auto &array, std::size_t mode) {
  const Views arrays(array);
  return Views(texc::detail::aroundMode(arrays.first(), mode), arrays.step());
}

} // namespace detail

/// `a` is a vector or a matrix, or is contiguous.
template <class T>
void norm(Queue &gpu, const auto &a, Views<T, 0> result) {
  const Views arrays(a);
  constexpr std::size_t rank = std::tuple_size_v<typename decltype(arrays)::Shape>;
  if constexpr (rank == 1)
    norm(gpu, column(arrays), result);
  else if constexpr (rank != 2)
    norm(gpu, detail::flatten(a), result);
  else
    normsOfMiddle<T>(gpu,
                     {View<const T, 3>(arrays.data(), {a.extent(0), 1, a.extent(1)},
                                       {a.stride(0), 0, a.stride(1)}),
                      arrays.step()},
                     detail::flatten(result));
}

template <class T>
void columnNorms(Queue &gpu, const auto &y, std::size_t mode, Views<T, 1> norms) {
  normsOfMiddle<T>(gpu, detail::aroundMode(y, mode), norms);
}

// Copies: texc/blas.hpp and texc/unfolding.hpp.

template <class T>
void copy(Queue &gpu, Inputs<T, 2> a, Views<T, 2> b);
template <class T>
void copy(Queue &gpu, Inputs<T, 1> x, Views<T, 1> y) {
  copy(gpu, column(x), column(y));
}
template <class T>
void reshape(Queue &gpu, const auto &a, const auto &b) {
  if (a.size() != b.size())
    throw Error("a tensor and its unfolding must have the same number of elements");
  copy<T>(gpu, detail::flatten(a), detail::flatten(b));
}
template <class T>
void positions(Queue &gpu, Views<T, 1> x);
template <class T>
void symmetrize(Queue &gpu, Views<T, 2> s);
template <class T>
void copyTriangle(Queue &gpu, TriangleInputs<T> t, Views<T, 2> b);
template <class T>
void halve(Queue &gpu, Inputs<T, 2> s, Views<T, 2> t);
template <class T>
void findPermutation(Queue &gpu, Inputs<T, 2> a, Permutations p,
                     const char *subject = "the matrix");
template <class T>
void gatherRows(Queue &gpu, Coefficient<T> alpha, PermutationInputs p, Inputs<T, 2> b,
                Views<T, 2> c);
template <class T>
void scatterRows(Queue &gpu, Coefficient<T> alpha, PermutationInputs p, Inputs<T, 2> b,
                 Views<T, 2> c);

// Factorizations: texc/lapack.hpp and texc/unfolding.hpp. In those that find eigenvalues or
// singular values, cuSOLVER waits for the device.

template <class T>
void checkPivots(Queue &gpu, Inputs<T, 1> pivots, const char *subject = "the matrix");
template <class T>
void cholesky(Queue &gpu, Views<T, 2> s, const char *subject = "the matrix");
template <class T>
void pivotedCholesky(Queue &gpu, Views<T, 2> s, Permutations p, const char *subject = "the matrix");
template <class T>
void lu(Queue &gpu, Views<T, 2> a, Permutations p, const char *subject = "the matrix");
/// The rows are taken in the order in which LU with partial pivoting would take them.
template <class T>
void pivotedQr(Queue &gpu, Views<T, 2> a, Permutations p, Views<T, 1> scales, Views<T, 2> r,
               const char *subject = nullptr);
template <class T>
void stackedQr(Queue &gpu, Inputs<T, 2> a, Inputs<T, 2> b, Views<T, 2> q, Views<T, 2> r,
               const char *subject = nullptr);
template <class T>
void applyQ(Queue &gpu, Coefficient<T> alpha, Inputs<T, 2> reflectors, Inputs<T, 1> scales,
            Inputs<T, 2> b, Views<T, 2> c);
template <class T>
void applyQTransposed(Queue &gpu, Coefficient<T> alpha, Inputs<T, 2> reflectors,
                      Inputs<T, 1> scales, Inputs<T, 2> b, Views<T, 2> c);
template <class T>
void eig(Queue &gpu, Views<T, 2> s, Views<T, 1> w, const char *subject = "the matrix");
template <class T>
void svd(Queue &gpu, Views<T, 2> a, Views<T, 1> s, Views<T, 2> v,
         const char *subject = "the matrix");
template <class T>
void invertNonzeros(Queue &gpu, Views<T, 1> x);
template <class T>
void invertSingularValues(Queue &gpu, Inputs<T, 2> u, Views<T, 1> s);
template <class T>
void trtri(Queue &gpu, Triangles<T> t, const char *subject = "the matrix");
template <class T>
void lauum(Queue &gpu, Views<T, 2> l);
template <class T>
void leadingEigenvectors(Queue &gpu, Inputs<T, 2> s, Views<T, 2> u);
template <class T>
void leadingVectorsOfMiddle(Queue &gpu, Inputs<T, 3> y, Views<T, 2> u);
template <class T>
void leadingVectors(Queue &gpu, const auto &y, std::size_t mode, Views<T, 2> u) {
  leadingVectorsOfMiddle<T>(gpu, detail::aroundMode(y, mode), u);
}

// Banded matrices: texc/band.hpp.

template <class T>
void gbmm(Queue &gpu, Coefficient<T> alpha, BandInputs<T> a, Inputs<T, 2> b, Coefficient<T> beta,
          Views<T, 2> c);
template <class T>
void bandProduct(Queue &gpu, Coefficient<T> alpha, BandInputs<T> a, BandInputs<T> b, Bands<T> c);
template <class T>
void bandAdd(Queue &gpu, Coefficient<T> alpha, BandInputs<T> a, Coefficient<T> beta, Bands<T> c);
template <class T>
void packBand(Queue &gpu, Inputs<T, 2> a, Bands<T> b);
template <class T>
void unpackBand(Queue &gpu, BandInputs<T> a, Views<T, 2> b);
template <class T>
void bandCholesky(Queue &gpu, Bands<T> s, const char *subject = "the matrix");
template <class T>
void bandLu(Queue &gpu, Bands<T> a, Permutations swaps, const char *subject = "the matrix");
template <class T>
void tbsm(Queue &gpu, Coefficient<T> alpha, BandInputs<T> t, Views<T, 2> b);
template <class T>
void bandSolve(Queue &gpu, Coefficient<T> alpha, BandInputs<T> factors, PermutationInputs swaps,
               Views<T, 2> b);

// The tests of guards: texc/guards.hpp.

template <class T>
void probe(Queue &gpu, Views<T, 2> p);
template <class T>
void scramble(Queue &gpu, Inputs<T, 2> a, Views<T, 2> b);
template <class T>
void expectClose(Queue &gpu, Inputs<T, 2> actual, Inputs<T, 2> expected, Inputs<T, 2> sensitivity,
                 const char *subject);
template <class T>
void expectConditioned(Queue &gpu, TriangleInputs<T> l, const char *subject);
template <class T>
void expectFullRank(Queue &gpu, Scalar<T> limit, Inputs<T, 2> once, Inputs<T, 2> twice,
                    Inputs<T, 2> solvedOnce, Inputs<T, 2> solvedTwice, const char *subject);
[[noreturn]] inline void refuse(Queue & /*gpu*/, const char *message) { throw Error(message); }

// Tensors: texc/contraction.hpp.

template <class T>
void permute(Queue &gpu, Coefficient<T> alpha, Indexed<const Scalar<T>> a, Coefficient<T> beta,
             Indexed<T> b);

template <class T>
void gett(Queue &gpu, Coefficient<T> alpha, Indexed<const Scalar<T>> a, Indexed<const Scalar<T>> b,
          Coefficient<T> beta, Indexed<T> c);

/// The indices that make up each side of a matrix product. Those of a side are neighbours in both
/// of their tensors, the fastest first.
struct Sides {
  std::initializer_list<const char *> m;
  std::initializer_list<const char *> n;
  std::initializer_list<const char *> k;
};

/// c = alpha * a * b + beta * c, as a matrix product for each value of the other indices. The
/// longest loop that is not summed is one strided batch. Each matrix has the stride 1 along one
/// side.
template <class T>
void loopGemm(Queue &gpu, Coefficient<T> alpha, Indexed<const Scalar<T>> a,
              Indexed<const Scalar<T>> b, Coefficient<T> beta, Indexed<T> c, Sides sides);

} // namespace texc::cuda
