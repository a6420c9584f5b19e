// The kernel of GETT: a product of two tensors, whose tiles go straight from their own layouts to
// shared memory.
//
// It is for products that memory bounds, where a transposed copy would take as long as the product.
// So a tile of C has many rows and few columns, and A is read once. While a block multiplies one
// slice of the sum, the next are on their way, even if they belong to the next tile.
#pragma once

#include "cuda/tiles.cuh"

#include <cuda_pipeline_primitives.h>

namespace texc::cuda::products {

using contraction::A;
using contraction::B;
using contraction::C;

constexpr int threads = 256;
/// The slices that shared memory holds, and the most terms of one.
constexpr int stages = 3;
constexpr int mostDepth = 8;
/// The terms that one instruction of the tensor cores takes.
constexpr int mmaDepth = 4;

/// A warp's part of a tile of C, in blocks of 8 x 8, and the type of its sums.
template <int RowBlocks, int ColumnBlocks, class Total>
struct Shape {
  using Sum = Total;
  static constexpr int rowBlocks = RowBlocks;
  static constexpr int columnBlocks = ColumnBlocks;
  static constexpr int rows = threads / 32 * 8 * RowBlocks;
  static constexpr int columns = 8 * ColumnBlocks;
};

/// The rows of A, or the columns of B, for one slice of the sum. The padding keeps threads from
/// sharing a bank, whether they go along the sum or across it.
template <class T, int Lines>
struct Slice {
  static constexpr int stride = ((Lines + (Lines / 16) + 15) / 16 * 16) + 4;

  static __device__ int pad(int line) { return line + (line / 16); }
  __device__ T &operator()(int padded, int term) {
    return elements[(term * stride) + (term / mmaDepth) + padded];
  }

  T elements[mostDepth * stride];
};

template <class T, class Tile>
struct Shared {
  Slice<T, Tile::rows> a[stages];
  Slice<T, Tile::columns> b[stages];
  Place rowsRead[Tile::rows];
  Place rowsWritten[Tile::rows];
  Place columnsRead[Tile::columns];
  Place columnsWritten[Tile::columns];
};

template <class T>
struct Factor {
  const T *data;
  /// The offset of each term of a slice.
  Index terms[mostDepth] = {};
  /// Whether neighbouring terms are nearer in memory than neighbouring lines.
  bool runsAlongSum;
  TileOrder reading = {};
  TileOrder writing = {};
};

/// The sum is cut as a tile is, but along one axis only.
struct Slices {
  Tiles corners;
  /// The terms of a slice, and of the last along that axis. Zeros fill both up to `depth`.
  int terms;
  int lastTerms;
  int depth;
};

template <class T>
struct Product {
  Factor<T> a;
  Factor<T> b;
  T *c;
  Number<T> alpha;
  Number<T> beta;
  Slices slices = {};
  /// The blocks of columns that a tile fills.
  int usedBlocks = 0;
};

/// Starts to copy an element to shared memory, or a zero unless it `exists`.
template <class T>
__device__ void copyOrZero(T &to, const T *from, bool exists) {
  asm volatile("{ .reg .pred absent; setp.eq.u32 absent, %3, 0;"
               "cp.async.ca.shared.global [%0], [%1], %2, absent; }" ::"r"(
                   static_cast<unsigned>(__cvta_generic_to_shared(&to))),
               "l"(from), "n"(sizeof(T)), "r"(unsigned{exists}));
}

/// Starts to copy `count` terms of each line, from `data` on, in a tile that has these `marks`.
template <class T, int Lines>
__device__ void fetch(const Factor<T> &factor, const T *data, const Place *lines, unsigned marks,
                      int count, Slice<T, Lines> &slice) {
  const unsigned thread = threadIdx.x % threads;
  if (factor.runsAlongSum) {
    // All the places are read first, since a read of shared memory waits for the copies before it.
    constexpr int atOnce = threads / mostDepth;
    Place places[(Lines + atOnce - 1) / atOnce];
    for (unsigned turn = 0; turn < std::size(places); ++turn) {
      const unsigned line = (turn * atOnce) + (thread / mostDepth);
      places[turn] = line < Lines ? lines[line].load() : Place{0, 0, Corner::always};
    }
    const int term = static_cast<int>(thread % mostDepth);
    data += factor.terms[term];
    for (const Place &place : places)
      if ((place.absentIn & marks) == 0)
        copyOrZero(slice(place.shared, term), data + place.offset, term < count);
    return;
  }
  constexpr int sharers = threads / Lines;
  const Place place = lines[thread % Lines].load();
  if (thread >= sharers * Lines || (place.absentIn & marks) != 0)
    return;
  data += place.offset;
#pragma unroll
  for (int first = 0; first < mostDepth; first += sharers)
    if (const int term = first + static_cast<int>(thread / Lines); term < mostDepth)
      copyOrZero(slice(place.shared, term), data + factor.terms[term], term < count);
}

/// A thread's part of a tile of C, where the tensor cores leave it: two neighbours in one row of
/// each block.
template <class T, class Tile>
struct Sums {
  using Sum = Tile::Sum;
  using Rows = Slice<T, Tile::rows>;
  using Columns = Slice<T, Tile::columns>;
  static constexpr int rowBlocks = Tile::rowBlocks;
  static constexpr int columnBlocks = Tile::columnBlocks;

  static __device__ int row(int block) {
    return static_cast<int>((threadIdx.x / 32 * 8 * rowBlocks) + (threadIdx.x % 32 / 4)) +
           (8 * block);
  }
  static __device__ int column(int block, int side) {
    return static_cast<int>(threadIdx.x % 4 * 2) + (8 * block) + side;
  }
  /// Padding moves whole pairs of blocks.
  static __device__ int padded(int first, int block) {
    return Rows::pad(first) + (8 * block) + (block / 2);
  }

  /// Adds `mmaDepth` terms to the first `used` blocks of columns.
  __device__ void add(Rows &a, Columns &b, int first, int used) {
#if __CUDA_ARCH__ >= 900
    if constexpr (std::is_same_v<Sum, double>)
      addOnTensorCores(a, b, first, used);
    else
#endif
#pragma unroll
      for (int term = first; term < first + mmaDepth; ++term)
        addTerm(a, b, term, used);
  }

  __device__ void addTerm(Rows &a, Columns &b, int term, int used) {
    Sum left[rowBlocks];
#pragma unroll
    for (int i = 0; i < rowBlocks; ++i)
      left[i] = a(padded(row(0), i), term);
#pragma unroll
    for (int j = 0; j < 2 * columnBlocks; ++j)
      if (j < 2 * used) {
        const Sum right = b(padded(0, j / 2) + column(0, j % 2), term);
#pragma unroll
        for (int i = 0; i < rowBlocks; ++i)
          sums[i][j] += left[i] * right;
      }
  }

#if __CUDA_ARCH__ >= 900
  __device__ void addOnTensorCores(Rows &a, Columns &b, int first, int used) {
    const int across = static_cast<int>(threadIdx.x % 4) * Rows::stride;
    const int down = static_cast<int>(threadIdx.x % 4) * Columns::stride;
    double left[rowBlocks];
#pragma unroll
    for (int i = 0; i < rowBlocks; ++i)
      left[i] = a(padded(row(0), i) + across, first);
#pragma unroll
    for (int j = 0; j < columnBlocks; ++j)
      if (j < used) {
        const double right = b(padded(0, j) + static_cast<int>(threadIdx.x % 32 / 4) + down, first);
#pragma unroll
        for (int i = 0; i < rowBlocks; i += 2)
          asm("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0, %1, %2, %3}, {%4, "
              "%5}, {%6}, {%0, %1, %2, %3};"
              : "+d"(sums[i][2 * j]), "+d"(sums[i][(2 * j) + 1]), "+d"(sums[i + 1][2 * j]),
                "+d"(sums[i + 1][(2 * j) + 1])
              : "d"(left[i]), "d"(left[i + 1]), "d"(right));
      }
  }
#endif

  /// Calls `visit(an element of C, its sum)` for each in the tile that begins at `c`.
  __device__ void forEach(T *c, unsigned marks, const Shared<T, Tile> &shared, const auto &visit) {
    Place rows[rowBlocks];
#pragma unroll
    for (int i = 0; i < rowBlocks; ++i)
      rows[i] = shared.rowsWritten[row(i)].load();
#pragma unroll
    for (int j = 0; j < 2 * columnBlocks; ++j) {
      const Place place = shared.columnsWritten[column(j / 2, j % 2)].load();
#pragma unroll
      for (int i = 0; i < rowBlocks; ++i)
        if (((rows[i].absentIn | place.absentIn) & marks) == 0)
          visit((c + rows[i].offset)[place.offset], sums[i][j]);
    }
  }

  /// All old elements are read before any is written, so that their loads overlap.
  __device__ void store(T *c, unsigned marks, const Shared<T, Tile> &shared, Sum alpha, Sum beta) {
    if (beta != 0)
      forEach(c, marks, shared, [&](T &old, Sum &sum) { sum = (alpha * sum) + (beta * old); });
    else if (alpha != 1)
      for (auto &row : sums)
        for (Sum &sum : row)
          sum *= alpha;
    forEach(c, marks, shared, [](T &element, Sum sum) { element = static_cast<T>(sum); });
  }

  Sum sums[rowBlocks][2 * columnBlocks] = {};
};

/// Fetches one slice after another, of one tile after another.
template <class T, class Tile>
class Fetcher {
public:
  __device__ void fetchNext(const Tiles &tiles, const Product<T> &product,
                            Shared<T, Tile> &shared) {
    const Slices &slices = product.slices;
    const Source source = sources_.get(turn_++, [&](unsigned turn) {
      const Index tile = blockIdx.x + (Index{turn / slices.corners.count} * gridDim.x);
      if (tile >= tiles.count)
        return Source{};
      const Corner corner = tiles.locate(static_cast<unsigned>(tile));
      const Corner start = slices.corners.locate(turn % slices.corners.count);
      return Source{product.a.data + corner.at[A] + start.at[A],
                    product.b.data + corner.at[B] + start.at[B], corner.marks,
                    start.marks == Corner::always ? slices.terms : slices.lastTerms};
    });
    if (source.marks != 0) {
      fetch(product.a, source.a, shared.rowsRead, source.marks, source.terms, shared.a[stage_]);
      fetch(product.b, source.b, shared.columnsRead, source.marks, source.terms, shared.b[stage_]);
    }
    __pipeline_commit();
    stage_ = stage_ + 1 < stages ? stage_ + 1 : 0;
  }

private:
  struct Source {
    const T *a;
    const T *b;
    /// Of the tile, or 0 after the last.
    unsigned marks;
    int terms;
  };

  Lookahead<Source> sources_;
  unsigned turn_ = 0;
  int stage_ = 0;
};

template <class T, class Tile>
__global__ void __launch_bounds__(threads, 2)
    gettKernel(const __grid_constant__ Tiles tiles, const __grid_constant__ Product<T> product) {
  extern __shared__ Place sharedMemory[];
  auto &shared = *reinterpret_cast<Shared<T, Tile> *>(sharedMemory);
  const auto locate = [](const TileOrder &order) {
    Place place = order.locate(threadIdx.x);
    place.shared = Slice<T, Tile::rows>::pad(place.shared);
    return place;
  };
  if (threadIdx.x < Tile::rows) {
    shared.rowsRead[threadIdx.x] = locate(product.a.reading);
    shared.rowsWritten[threadIdx.x] = locate(product.a.writing);
  }
  if (threadIdx.x < Tile::columns) {
    shared.columnsRead[threadIdx.x] = locate(product.b.reading);
    shared.columnsWritten[threadIdx.x] = locate(product.b.writing);
  }
  __syncthreads();

  const T alpha = product.alpha.get();
  const T beta = product.beta.get();
  Fetcher<T, Tile> fetcher;
  for (int ahead = 1; ahead < stages; ++ahead)
    fetcher.fetchNext(tiles, product, shared);
  int stage = 0;
  for (unsigned tile = blockIdx.x; tile < tiles.count; tile += gridDim.x) {
    Sums<T, Tile> sums;
    for (unsigned slice = 0; slice < product.slices.corners.count; ++slice) {
      __pipeline_wait_prior(stages - 2);
      __syncthreads();
      fetcher.fetchNext(tiles, product, shared);
#pragma unroll
      for (int term = 0; term < mostDepth; term += mmaDepth)
        if (term < product.slices.depth)
          sums.add(shared.a[stage], shared.b[stage], term, product.usedBlocks);
      stage = stage + 1 < stages ? stage + 1 : 0;
    }
    const Corner corner = tiles.locate(tile);
    sums.store(product.c + corner.at[C], corner.marks, shared, alpha, beta);
  }
}

} // namespace texc::cuda::products
