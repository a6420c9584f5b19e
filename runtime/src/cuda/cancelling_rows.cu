// The rows of a product that need a difference to be formed first, as in dense/cancelling_rows.cpp.
#include "cuda/matrices.cuh"

namespace texc::cuda {
namespace {

/// Sets each element of `sums` to the sum of `weights(j) a(i, j)^2`.
template <class T>
void addSquares(Queue &gpu, Inputs<T, 2> a, Views<double, 1> weights, Views<double, 1> sums) {
  sumRows(
      gpu, a, [=] __device__(Index i, Index j) { return weights(j) * a(i, j) * a(i, j); },
      [=] __device__(Index i, double squares) { sums(i) = squares; });
}

/// The errors of each row of C, over those that it would have if it were formed.
template <class T>
void compareErrors(Queue &gpu, Number<T> delta, Number<T> alpha, Inputs<T, 2> u, Inputs<T, 2> v,
                   Inputs<T, 2> b, Views<double, 1> ratios) {
  constexpr Index width = dense::redoProbes;
  const Index n = u.extent(0);
  Scratch scratch(gpu);
  const auto whole = scratch.array<T>();
  const auto lengths = scratch.array<T>(n);
  const auto squares = scratch.array<double>(n);
  const auto images = scratch.array<T>(n, width);
  const auto inner = scratch.array<T>(u.extent(1), width);
  const auto innerSquares = scratch.array<double>(u.extent(1));
  measureColumns(gpu, transposed(b), lengths);
  norm(gpu, lengths, whole);
  forEach(gpu, {n}, [=] __device__(Index i) {
    const T share = lengths(i) / fmax(whole(), std::numeric_limits<T>::min());
    squares(i) = double{share} * share;
    for (Index j = 0; j < width; ++j)
      images(i, j) = texc::detail::probeElement(i, j) < 0 ? -share : share;
  });
  gemm(gpu, 1, v, images, 0, inner);
  gemm(gpu, alpha, u, inner, delta, images);
  addSquares<T>(gpu, v, squares, innerSquares);
  addSquares<T>(gpu, u, innerSquares, ratios);
  measureColumns(gpu, transposed(images), lengths);
  forEach(gpu, {n}, [=] __device__(Index i) {
    ratios(i) = fabs(alpha.get()) * sqrt(width * ratios(i)) / lengths(i);
  });
}

/// A block takes so many of the rows, with a thread for each of so many columns.
constexpr int rowsAtOnce = 6;
constexpr int threads = 256;
constexpr int depth = 16;

/// Adds to each `sums[i]` the products of `left(i, k)` with `right(k, the thread's column)`. The
/// columns begin at `first`. They pass through shared memory, so that either layout is read in
/// runs.
template <class T, class Left>
__device__ void multiply(const Left &left, View<const T, 2> right, Index first,
                         double (&sums)[rowsAtOnce]) {
  auto *const tile = detail::sharedArray<std::array<T, threads + 1>, depth>();
  auto *const factors = detail::sharedArray<std::array<T, rowsAtOnce>, depth>();
  const int thread = static_cast<int>(threadIdx.x);
  const bool isByColumns = right.stride(0) == 1;
  for (Index top = 0; top < right.extent(0); top += depth) {
    __syncthreads();
#pragma unroll
    for (int turn = 0; turn < depth; ++turn) {
      const int k = isByColumns ? thread % depth : turn;
      const int j = isByColumns ? (thread / depth) + (turn * (threads / depth)) : thread;
      const bool exists = top + k < right.extent(0) && first + j < right.extent(1);
      tile[k][j] = exists ? right(top + k, first + j) : 0;
    }
    if (const int k = thread % depth, i = thread / depth; i < rowsAtOnce)
      factors[k][i] = top + k < right.extent(0) ? left(i, top + k) : 0;
    __syncthreads();
#pragma unroll
    for (int k = 0; k < depth; ++k)
#pragma unroll
      for (int i = 0; i < rowsAtOnce; ++i)
        sums[i] += double{factors[k][i]} * tile[k][thread];
  }
}

/// The host cannot know how many `rows` there are, and so gives them no memory: each block forms
/// its own piece by piece.
template <class T>
__global__ void __launch_bounds__(threads)
    redoKernel(Views<int, 1> rows, Views<int, 0> count, Number<T> delta, Number<T> alpha,
               Inputs<T, 2> u, Inputs<T, 2> v, Inputs<T, 2> b, Views<T, 2> c) {
  __shared__ T formed[rowsAtOnce][threads];
  const Index left = Index{blockIdx.x} * threads;
  for (Index next = blockIdx.y * rowsAtOnce; next < count(); next += gridDim.y * rowsAtOnce) {
    const auto row = [&](int i) -> Index { return rows(std::min<Index>(next + i, count() - 1)); };
    double products[rowsAtOnce] = {};
    for (Index first = 0; first < b.extent(0); first += threads) {
      double terms[rowsAtOnce] = {};
      multiply([&](int i, Index k) { return u(row(i), k); }, v.own(), first, terms);
      __syncthreads();
      for (int i = 0; i < rowsAtOnce; ++i)
        formed[i][threadIdx.x] = static_cast<T>((alpha.get() * terms[i]) +
                                                (row(i) == first + threadIdx.x ? delta.get() : 0));
      const View<const T, 2> piece(
          &b(first, 0), {std::min<Index>(threads, b.extent(0) - first), b.extent(1)}, b.strides());
      multiply([&](int i, Index k) { return formed[i][k]; }, piece, left, products);
    }
    for (int i = 0; i < rowsAtOnce; ++i)
      if (left + threadIdx.x < c.extent(1))
        c(row(i), left + threadIdx.x) = static_cast<T>(products[i]);
  }
}

} // namespace

template <class T>
void redoRows(Queue &gpu, Coefficient<T> delta, Coefficient<T> alpha, Inputs<T, 2> u,
              Inputs<T, 2> v, Inputs<T, 2> b, Views<T, 2> c) {
  constexpr Index enoughBlocks = 1024;
  if (c.size() == 0)
    return;
  const Index m = u.extent(0);
  Scratch scratch(gpu);
  const auto terms = scratch.array<T>(m);
  const auto ratios = scratch.array<double>(m);
  const auto rows = scratch.array<int>(m);
  const auto count = scratch.array<int>();
  rowDots(gpu, alpha, u, transposed(v), terms);
  compareErrors(gpu, delta, alpha, u, v, b, ratios);
  clear(gpu, count);
  forEach(gpu, {m}, [=] __device__(Index i) {
    if (dense::needsRedoing(delta.get(), terms(i), ratios(i)))
      rows(atomicAdd(&count(), 1)) = static_cast<int>(i);
  });
  const Index across = ceilDiv(c.extent(1), threads);
  const Index down =
      std::min(ceilDiv(m, rowsAtOnce), ceilDiv(enoughBlocks, across * gpu.problems().count));
  detail::launch(gpu, redoKernel<T>, dim3(across, down), threads, rows, count, delta, alpha, u, v,
                 b, c);
}

TEXC_INSTANTIATE(redoRows);

} // namespace texc::cuda
