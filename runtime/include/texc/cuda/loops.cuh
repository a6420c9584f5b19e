// Loops as kernels. A body is a `__device__` lambda of one subscript for each extent, of which the
// first runs fastest.
#pragma once

#include "texc/cuda/queue.cuh"

#include <bit>
#include <cmath>
#include <utility>

namespace texc::cuda {

/// Which elements are neighbours in memory: the terms of one sum, or those of neighbouring sums.
enum class Reading : bool { AlongRows, AcrossRows };
inline constexpr Reading alongRows = Reading::AlongRows;
inline constexpr Reading acrossRows = Reading::AcrossRows;

/// What the body of a `forEach` may return, in place of writing. A thread then reads for several
/// elements before it writes any, as it must to keep the memory busy.
template <class T>
struct Store {
  Store() = default;
  __device__ Store(T &element, std::type_identity_t<T> number) : place(&element), value(number) {}

  T *place;
  T value;
};

namespace detail {

constexpr int blockThreads = 256;

template <class... Parameters, class... Arguments>
void launch(Queue &gpu, void (*kernel)(Parameters...), dim3 blocks, unsigned threads,
            const Arguments &...arguments) {
  cudaLaunchConfig_t config{};
  config.gridDim = {blocks.x, blocks.y, static_cast<unsigned>(gpu.problems().count)};
  config.blockDim = threads;
  config.stream = gpu.stream();
  check(cudaLaunchKernelEx(&config, kernel, arguments...), "launching a kernel");
}

/// Enough blocks to give each of `count` things a thread, or else to keep any GPU busy.
inline unsigned blocksFor(Index count) {
  return static_cast<unsigned>(std::min<Index>((count + blockThreads - 1) / blockThreads, 1 << 22));
}

/// A block for so many things: a power of two, and whole warps.
inline unsigned threadsFor(Index count, Index most = blockThreads) {
  return std::bit_ceil(static_cast<unsigned>(std::clamp<Index>(count, 32, most)));
}

/// An array in a block's shared memory, for a type that has a constructor.
template <class T, int Length>
__device__ T *sharedArray() {
  __shared__ alignas(T) std::byte storage[Length * sizeof(T)];
  return reinterpret_cast<T *>(storage);
}

template <std::size_t Rank>
struct Point {
  Index at[Rank + 1];
};

template <std::size_t Rank>
struct Box {
  Box() = default;
  explicit Box(const Index *given) {
    for (std::size_t axis = 0; axis != Rank; ++axis)
      size *= extents[axis] = given[axis];
  }

  /// Division is several times as fast in 32 bits.
  __device__ Point<Rank> locate(Index position) const {
    Point<Rank> point{};
    if constexpr (Rank > 0) {
      for (std::size_t axis = 0; axis + 1 != Rank; ++axis) {
        const Index rest = size <= 0xffffffff ? static_cast<unsigned>(position) /
                                                    static_cast<unsigned>(extents[axis])
                                              : position / extents[axis];
        point.at[axis] = position - (rest * extents[axis]);
        position = rest;
      }
      point.at[Rank - 1] = position;
    }
    return point;
  }

  Index extents[Rank + 1] = {};
  Index size = 1;
};

template <class Body, std::size_t... Axes, std::size_t Rank, class... Last>
__device__ auto spread(const Body &body, std::index_sequence<Axes...>, const Point<Rank> &point,
                       const Last &...last) {
  return body(point.at[Axes]..., last...);
}

/// body(the subscripts of `point`..., last...)
template <class Body, std::size_t Rank, class... Last>
__device__ auto callAt(const Body &body, const Point<Rank> &point, const Last &...last) {
  return spread(body, std::make_index_sequence<Rank>(), point, last...);
}

template <std::size_t First, std::size_t Second>
__device__ Point<First + Second> join(const Point<First> &first, const Point<Second> &second) {
  Point<First + Second> both{};
  for (std::size_t axis = 0; axis != First; ++axis)
    both.at[axis] = first.at[axis];
  for (std::size_t axis = 0; axis != Second; ++axis)
    both.at[First + axis] = second.at[axis];
  return both;
}

inline __device__ Index threadNumber() { return (Index{blockIdx.x} * blockDim.x) + threadIdx.x; }
inline __device__ Index threadCount() { return Index{gridDim.x} * blockDim.x; }

template <class Body>
__global__ void onceKernel(Body body) {
  body();
}

/// The elements that a thread takes together, where there are enough for all threads.
constexpr int together = 4;

/// Runs `call(0)` to `call(count - 1)`, for a count of at most `together`.
template <class Call>
__device__ void runTogether(Index count, const Call &call) {
  using Result = decltype(call(0));
  if constexpr (std::is_void_v<Result>) {
#pragma unroll 1
    for (int turn = 0; turn < count; ++turn)
      call(turn);
  } else if (count < together) {
    runTogether(count, [&](int turn) {
      const Result store = call(turn);
      *store.place = store.value;
    });
  } else {
    Result stores[together];
#pragma unroll
    for (int turn = 0; turn < together; ++turn)
      stores[turn] = call(turn);
    for (const Result &store : stores)
      *store.place = store.value;
  }
}

/// How many of `first`, `first + Step` and so on lie below `end`, up to `most`.
template <int Step>
__device__ Index countBelow(Index first, Index end, Index most) {
  return first < end ? std::min(most, ((end - 1 - first) / Step) + 1) : 0;
}

/// A block takes a tile of a matrix, so that it uses whole sectors of a transposed operand too.
constexpr int tileRows = 32;
constexpr int tileColumns = blockThreads / tileRows;

template <class Body>
__global__ void tileKernel(Box<2> matrix, Box<2> tiles, int turns, Body body) {
  for (Index number = blockIdx.x; number < tiles.size; number += gridDim.x) {
    const Point<2> tile = tiles.locate(number);
    const Index i = (tile.at[0] * tileRows) + (threadIdx.x % tileRows);
    const Index j = (tile.at[1] * turns * tileColumns) + (threadIdx.x / tileRows);
    if (i < matrix.extents[0])
      runTogether(countBelow<tileColumns>(j, matrix.extents[1], turns),
                  [&](int turn) { return body(i, j + (turn * tileColumns)); });
  }
}

template <std::size_t Rank, class Body>
__global__ void boxKernel(Box<Rank> box, int turns, Body body) {
  for (Index first = (Index{blockIdx.x} * turns * blockDim.x) + threadIdx.x; first < box.size;
       first += turns * threadCount())
    runTogether(countBelow<blockThreads>(first, box.size, turns),
                [&](int turn) { return callAt(body, box.locate(first + (turn * blockThreads))); });
}

/// `lanes` threads in each of `parts` blocks work on one result.
struct Division {
  Reading reading;
  int lanes;
  unsigned parts;
  unsigned blocks;
  unsigned threads;
};

/// It depends on the sizes alone, so a sum has the same rounding on every GPU.
Division divide(Index results, Index terms, Reading reading, Index problems);

/// Combines the terms or, in a second launch, the `given` results of the parts of a first.
template <class Total, std::size_t Outer, std::size_t Inner, class Term, class Store>
__global__ void reduceKernel(Division division, Box<Outer> results, Box<Inner> terms, Term term,
                             Store store, Views<const Total, 2> given, Views<Total, 2> parts) {
  Total *const totals = sharedArray<Total, blockThreads>();
  const int thread = static_cast<int>(threadIdx.x);
  const int lanes = division.lanes;
  const int perBlock = static_cast<int>(blockDim.x) / lanes;
  const bool isAlong = division.reading == Reading::AlongRows;
  const int lane = isAlong ? thread % lanes : thread / perBlock;
  const Index result =
      (Index{blockIdx.x} * perBlock) + (isAlong ? thread / lanes : thread % perBlock);
  const Point<Outer> point = results.locate(result);
  const Index first = (Index{blockIdx.y} * lanes) + lane;
  const Index step = Index{gridDim.y} * lanes;

  Total total{};
  if (result < results.size && given.size() > 0) {
    for (Index k = first; k < terms.size; k += step)
      total = total + given(k, result);
  } else if (result < results.size) {
#pragma unroll 4
    for (Index k = first; k < terms.size; k += step)
      total = total + Total(callAt(term, join(point, terms.locate(k))));
  }
  for (int half = lanes / 2; half > 0; half /= 2) {
    if (lane < 2 * half)
      totals[thread] = total;
    __syncthreads();
    if (lane < half)
      total = total + totals[thread + (isAlong ? half : half * perBlock)];
  }
  if (lane > 0 || result >= results.size)
    return;
  if (parts.size() > 0)
    parts(blockIdx.y, result) = total;
  else
    callAt(store, point, total);
}

/// `Total{}` is that of no terms, and its `+` may be any associative and commutative operation.
template <class Total, std::size_t Outer, std::size_t Inner, class Term, class Store>
void reduce(Queue &gpu, Box<Outer> results, Box<Inner> terms, Reading reading, Term term,
            Store store) {
  if (results.size == 0)
    return;
  const auto kernel = reduceKernel<Total, Outer, Inner, Term, Store>;
  const Index problems = gpu.problems().count;
  Division division = divide(results.size, terms.size, reading, problems);
  Scratch scratch(gpu);
  const Views<Total, 2> none = columnMajor<Total>(nullptr, 0, 0);
  const auto parts = division.parts > 1 ? scratch.array<Total>(division.parts, results.size) : none;
  launch(gpu, kernel, {division.blocks, division.parts}, division.threads, division, results, terms,
         term, store, none, parts);
  if (division.parts == 1)
    return;
  terms.size = division.parts;
  division = divide(results.size, terms.size, Reading::AlongRows, problems);
  launch(gpu, kernel, division.blocks, division.threads, division, results, terms, term, store,
         parts, none);
}

/// A total whose `+` keeps the larger number, or else a NaN.
struct Maximum {
  Maximum() = default;
  constexpr Maximum(double number) : value(number) {}
  constexpr operator double() const { return value; }
  constexpr Maximum operator+(Maximum other) const { return texc::maximum(value, other.value); }

  double value = -HUGE_VAL;
};

/// A product, which overflows or underflows only if its value does.
struct Product {
  Product() = default;
  __device__ Product(double number, Index power = 0) {
    int own = 0;
    fraction = frexp(number, &own);
    exponent = power + (isfinite(number) ? own : 0);
  }

  __device__ Product operator+(const Product &other) const {
    return {fraction * other.fraction, exponent + other.exponent};
  }
  __device__ operator double() const {
    constexpr Index beyondRange = 4096;
    return ldexp(fraction, static_cast<int>(std::clamp(exponent, -beyondRange, +beyondRange)));
  }

  double fraction = 1;
  Index exponent = 0;
};

} // namespace detail

/// Runs `body()` on one thread.
template <class Body>
void once(Queue &gpu, Body body) {
  detail::launch(gpu, detail::onceKernel<Body>, 1, 1, body);
}

/// Runs `body(i, j, ...)` for all subscripts, in any order.
template <std::size_t Rank, class Body>
void forEach(Queue &gpu, const Index (&extents)[Rank], Body body) {
  using namespace detail;
  const Box<Rank> box(extents);
  if (box.size == 0)
    return;
  constexpr Index enoughThreads = 1 << 18;
  const int turns = box.size >= together * enoughThreads ? together : 1;
  if constexpr (Rank == 2) {
    if (extents[0] >= tileRows && extents[1] >= turns * tileColumns) {
      const Index counts[]{((extents[0] - 1) / tileRows) + 1,
                           ((extents[1] - 1) / (turns * tileColumns)) + 1};
      const Box<2> tiles(counts);
      return launch(gpu, tileKernel<Body>, blocksFor(tiles.size * blockThreads), blockThreads, box,
                    tiles, turns, body);
    }
  }
  launch(gpu, boxKernel<Rank, Body>, blocksFor(((box.size - 1) / turns) + 1), threadsFor(box.size),
         box, turns, body);
}

/// Calls `store(the sum of term(k, ...))`. All these sums are taken in double.
template <class Total = double, std::size_t Inner, class Term, class Store>
void sum(Queue &gpu, const Index (&terms)[Inner], Term term, Store store) {
  detail::reduce<Total>(gpu, detail::Box<0>(), detail::Box<Inner>(terms), alongRows, term, store);
}

/// Calls `store(i, ..., the sum of term(i, ..., k, ...))` for each of the `results`.
template <class Total = double, std::size_t Outer, std::size_t Inner, class Term, class Store>
void sum(Queue &gpu, Reading reading, const Index (&results)[Outer], const Index (&terms)[Inner],
         Term term, Store store) {
  detail::reduce<Total>(gpu, detail::Box<Outer>(results), detail::Box<Inner>(terms), reading, term,
                        store);
}

/// As either `sum`, for the largest term, which is NaN if any is.
template <std::size_t Inner, class Term, class Store>
void maximum(Queue &gpu, const Index (&terms)[Inner], Term term, Store store) {
  sum<detail::Maximum>(gpu, terms, term, store);
}

template <std::size_t Outer, std::size_t Inner, class Term, class Store>
void maximum(Queue &gpu, Reading reading, const Index (&results)[Outer],
             const Index (&terms)[Inner], Term term, Store store) {
  sum<detail::Maximum>(gpu, reading, results, terms, term, store);
}

/// And for the product.
template <std::size_t Inner, class Term, class Store>
void product(Queue &gpu, const Index (&terms)[Inner], Term term, Store store) {
  sum<detail::Product>(gpu, terms, term, store);
}

template <std::size_t Outer, std::size_t Inner, class Term, class Store>
void product(Queue &gpu, Reading reading, const Index (&results)[Outer],
             const Index (&terms)[Inner], Term term, Store store) {
  sum<detail::Product>(gpu, reading, results, terms, term, store);
}

/// Sets to zero a contiguous array: an operand, or one that the queue has given.
void clear(Queue &gpu, const auto &array) {
  const Views arrays(array);
  const Index elements = arrays.size() + ((gpu.problems().count - 1) * arrays.step());
  if (elements > 0)
    check(cudaMemsetAsync(arrays.data(), 0, elements * sizeof(*arrays.data()), gpu.stream()),
          "clearing an array");
}

} // namespace texc::cuda
