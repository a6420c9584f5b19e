// GETT: a product of two tensors, whose tiles go straight from their own layouts to shared memory.
//
// It is for products that memory bounds, where a transposed copy would take as long as the product.
// So a tile of C has many rows and few columns, and A is read once. While a block multiplies one
// slice of the sum, the next is on its way, even if that belongs to the next tile.
#include "cuda/tiles.cuh"

#include <cuda_pipeline_primitives.h>

namespace texc::cuda {

using contraction::A;
using contraction::B;
using contraction::C;

namespace {

constexpr int threads = 256;
constexpr int tileRows = 256;
constexpr int tileColumns = 32;
constexpr int sliceDepth = 16;
/// The terms that one instruction of the tensor cores takes.
constexpr int mmaDepth = 4;

/// The rows of A, or the columns of B, for one slice of the sum. The padding keeps threads from
/// sharing a bank, whether they go along the sum or across it.
template <class T, int Lines>
struct Slice {
  static constexpr int stride = ((Lines + (Lines / 16) + 15) / 16 * 16) + 4;

  __device__ T &operator()(int line, int term) {
    return elements[(term * stride) + (term / mmaDepth) + line + (line / 16)];
  }

  T elements[sliceDepth * stride];
};

template <class T>
struct Shared {
  Slice<T, tileRows> a[2];
  Slice<T, tileColumns> b[2];
  Place rowsRead[tileRows];
  Place rowsWritten[tileRows];
  Place columnsRead[tileColumns];
  Place columnsWritten[tileColumns];
};

template <class T>
struct Factor {
  const T *data;
  /// The offset of each term of the sum.
  const Index *terms;
  /// Whether neighbouring terms are nearer in memory than neighbouring lines.
  bool runsAlongSum;
  TileOrder reading;
  TileOrder writing;
};

template <class T>
struct Product {
  Factor<T> a;
  Factor<T> b;
  T *c;
  Number<T> alpha;
  Number<T> beta;
  Index terms;
  /// The terms in each slice but the last.
  int depth;
};

/// Starts to copy `count` terms from `first` on. Zeros fill the last group of `mmaDepth`.
template <class T, int Lines>
__device__ void fetch(const Factor<T> &factor, Tensor tensor, const Place *lines,
                      const Corner &corner, Index first, int count, Slice<T, Lines> &slice) {
  const T *const data = factor.data + corner.at[tensor];
  const auto copy = [&](const Place &line, int term, Index offset) {
    if (corner.has(line) && term < count)
      __pipeline_memcpy_async(&slice(line.shared, term), data + line.offset + offset, sizeof(T));
    else if (corner.has(line) && term < roundUp(count, mmaDepth))
      slice(line.shared, term) = 0;
  };
  const auto offsetOf = [&](int term) { return term < count ? factor.terms[first + term] : 0; };
  const int thread = static_cast<int>(threadIdx.x);
  if (factor.runsAlongSum) {
    const int term = thread % sliceDepth;
    const Index offset = offsetOf(term);
#pragma unroll 4
    for (int line = thread / sliceDepth; line < Lines; line += threads / sliceDepth)
      copy(lines[line], term, offset);
  } else {
    const Place line = lines[thread % Lines];
#pragma unroll 4
    for (int term = thread / Lines; term < sliceDepth; term += threads / Lines)
      copy(line, term, offsetOf(term));
  }
}

/// A thread's part of a tile of C, where the tensor cores leave it: a warp has 32 rows, in blocks
/// of 8 x 8, and a thread two neighbours in one row of each block.
template <class T>
struct Sums {
  static constexpr int rowBlocks = 4;
  static constexpr int columnBlocks = tileColumns / 8;

  static __device__ int row(int block) {
    return static_cast<int>((threadIdx.x / 32 * 32) + (threadIdx.x % 32 / 4)) + (8 * block);
  }
  static __device__ int column(int block, int side) {
    return static_cast<int>(threadIdx.x % 4 * 2) + (8 * block) + side;
  }

  /// Adds `mmaDepth` terms to the first `used` blocks of columns.
  __device__ void add(Slice<T, tileRows> &a, Slice<T, tileColumns> &b, int first, int used) {
#if __CUDA_ARCH__ >= 900
    if constexpr (std::is_same_v<T, double>)
      addOnTensorCores(a, b, first, used);
    else
#endif
#pragma unroll
      for (int term = first; term < first + mmaDepth; ++term)
        addTerm(a, b, term, used);
  }

  __device__ void addTerm(Slice<T, tileRows> &a, Slice<T, tileColumns> &b, int term, int used) {
    T left[rowBlocks];
#pragma unroll
    for (int i = 0; i < rowBlocks; ++i)
      left[i] = a(row(i), term);
#pragma unroll
    for (int j = 0; j < 2 * columnBlocks; ++j)
      if (j < 2 * used) {
        const T right = b(column(j / 2, j % 2), term);
#pragma unroll
        for (int i = 0; i < rowBlocks; ++i)
          sums[i][j] += left[i] * right;
      }
  }

#if __CUDA_ARCH__ >= 900
  __device__ void addOnTensorCores(Slice<T, tileRows> &a, Slice<T, tileColumns> &b, int first,
                                   int used) {
    const int term = first + static_cast<int>(threadIdx.x % 4);
    double left[rowBlocks];
#pragma unroll
    for (int i = 0; i < rowBlocks; ++i)
      left[i] = a(row(i), term);
#pragma unroll
    for (int j = 0; j < columnBlocks; ++j)
      if (j < used) {
        const double right = b((8 * j) + static_cast<int>(threadIdx.x % 32 / 4), term);
#pragma unroll
        for (int i = 0; i < rowBlocks; i += 2)
          asm volatile("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0, %1, %2, %3}, {%4, "
                       "%5}, {%6}, {%0, %1, %2, %3};"
                       : "+d"(sums[i][2 * j]), "+d"(sums[i][(2 * j) + 1]), "+d"(sums[i + 1][2 * j]),
                         "+d"(sums[i + 1][(2 * j) + 1])
                       : "d"(left[i]), "d"(left[i + 1]), "d"(right));
      }
  }
#endif

  /// Also starts the sums afresh.
  __device__ void store(const Product<T> &product, const Shared<T> &shared, const Corner &corner) {
    const T alpha = product.alpha.get();
    const T beta = product.beta.get();
    T *rows[rowBlocks];
#pragma unroll
    for (int i = 0; i < rowBlocks; ++i) {
      const Place place = shared.rowsWritten[row(i)];
      rows[i] = corner.has(place) ? product.c + corner.at[C] + place.offset : nullptr;
    }
#pragma unroll
    for (int j = 0; j < 2 * columnBlocks; ++j) {
      const Place place = shared.columnsWritten[column(j / 2, j % 2)];
#pragma unroll
      for (int i = 0; i < rowBlocks; ++i) {
        if (rows[i] && corner.has(place)) {
          T &target = rows[i][place.offset];
          target = beta == 0 ? alpha * sums[i][j] : (alpha * sums[i][j]) + (beta * target);
        }
        sums[i][j] = 0;
      }
    }
  }

  T sums[rowBlocks][2 * columnBlocks] = {};
};

template <class T>
__global__ void __launch_bounds__(threads, 2)
    gettKernel(const __grid_constant__ Tiles tiles, const __grid_constant__ Product<T> product,
               int usedColumnBlocks) {
  extern __shared__ Place sharedMemory[];
  Shared<T> &shared = *reinterpret_cast<Shared<T> *>(sharedMemory);
  const int thread = static_cast<int>(threadIdx.x);
  shared.rowsRead[thread] = product.a.reading.locate(thread);
  shared.rowsWritten[thread] = product.a.writing.locate(thread);
  if (thread < tileColumns) {
    shared.columnsRead[thread] = product.b.reading.locate(thread);
    shared.columnsWritten[thread] = product.b.writing.locate(thread);
  }
  __syncthreads();

  const auto countFrom = [&](Index first) {
    return static_cast<int>(std::min<Index>(product.depth, product.terms - first));
  };
  const auto fetchBoth = [&](const Corner &corner, Index first, int buffer) {
    fetch(product.a, A, shared.rowsRead, corner, first, countFrom(first), shared.a[buffer]);
    fetch(product.b, B, shared.columnsRead, corner, first, countFrom(first), shared.b[buffer]);
    __pipeline_commit();
  };
  Sums<T> sums;
  int buffer = 0;
  Corner next = tiles.locate(blockIdx.x);
  fetchBoth(next, 0, buffer);
  for (unsigned number = blockIdx.x; number < tiles.count; number += gridDim.x) {
    const Corner corner = next;
    for (Index first = 0; first == 0 || first < product.terms;
         first += product.depth, buffer = 1 - buffer) {
      __pipeline_wait_prior(0);
      __syncthreads();
      const bool isLast = first + product.depth >= product.terms;
      if (isLast && number + gridDim.x < tiles.count)
        next = tiles.locate(number + gridDim.x);
      if (!isLast || number + gridDim.x < tiles.count)
        fetchBoth(next, isLast ? 0 : first + product.depth, 1 - buffer);
      for (int term = 0; term < countFrom(first); term += mmaDepth)
        sums.add(shared.a[buffer], shared.b[buffer], term, usedColumnBlocks);
    }
    sums.store(product, shared, corner);
  }
}

/// The offsets of the terms in A, and then in B.
View<Index, 2> listTerms(Scratch &scratch, Axes axes) {
  contraction::sortByStride(axes, A);
  const View<Index, 2> offsets = scratch.array<Index>(contraction::volume(axes), 2).first();
  if (offsets.size() == 0)
    return offsets;
  Tiles terms;
  terms.add(axes, A, A);
  forEach(scratch.gpu, {offsets.extent(0)}, [=] __device__(Index term) {
    const Corner corner = terms.locate(static_cast<unsigned>(term));
    offsets(term, 0) = corner.at[A];
    offsets(term, 1) = corner.at[B];
  });
  return offsets;
}

/// The rows are the longer side or, if both fill a tile, that along which C is contiguous.
bool wantsSwap(const Axes &axes) {
  using namespace contraction;
  const Index rows = volume(axes, Row);
  const Index columns = volume(axes, Column);
  const Axis *const fastest = unitAxis(axes, C);
  return std::min(rows, columns) >= tileRows && fastest ? fastest->role() == Column
                                                        : columns > rows;
}

bool runsAlongSum(const Axes &axes, Tensor tensor) {
  const Axis *const fastest = contraction::unitAxis(axes, tensor);
  return fastest && fastest->role() == contraction::Sum;
}

} // namespace

template <class T>
void gett(Queue &gpu, Coefficient<T> alpha, Indexed<const Scalar<T>> a, Indexed<const Scalar<T>> b,
          Coefficient<T> beta, Indexed<T> c) {
  using contraction::volume;
  using contraction::withRole;
  Axes axes = contraction::matchIndices(a, b, c);
  if (volume(axes, C) == 0)
    return;
  if (wantsSwap(axes)) {
    std::swap(a, b);
    axes = contraction::matchIndices(a, b, c);
  }
  Tiles tiles;
  const Axes columnAxes =
      chooseTile(withRole(axes, contraction::Column), B, tileColumns, sizeof(T));
  const auto columns = tiles.add(columnAxes, B, C);
  // An A that is too large for the cache is read once, if the tiles that share it run together.
  constexpr Index cachedBytes = Index{16} << 20;
  const int stepsFirst = volume(axes, A) * Index{sizeof(T)} > cachedBytes ? tiles.stepCount : 0;
  const auto rows =
      tiles.add(chooseTile(withRole(axes, contraction::Row), A, tileRows, sizeof(T)), A, C);
  tiles.add(withRole(axes, contraction::Batch), A, C);
  tiles.sortSteps(stepsFirst);

  Scratch scratch(gpu);
  const View<Index, 2> terms = listTerms(scratch, withRole(axes, contraction::Sum));
  const Index count = std::max<Index>(terms.extent(0), 1);
  const Product<T> product{
      {a.data, terms.data(), runsAlongSum(axes, A), rows[0], rows[1]},
      {b.data, terms.data() + terms.extent(0), runsAlongSum(axes, B), columns[0], columns[1]},
      c.data,
      alpha,
      beta,
      terms.extent(0),
      static_cast<int>(roundUp(ceilDiv(count, ceilDiv(count, sliceDepth)), mmaDepth))};
  launchOverTiles(gpu, gettKernel<T>, threads, sizeof(Shared<T>), tiles, product,
                  static_cast<int>(ceilDiv(tileVolume(columnAxes), 8)));
}

TEXC_INSTANTIATE(gett);

} // namespace texc::cuda
