// Permutations of tensors, through shared memory. A block reads its next tile while it writes one.
#include "cuda/tiles.cuh"

namespace texc::cuda {

using contraction::A;
using contraction::C;

namespace {

constexpr int threads = 256;
template <class T>
constexpr int perThread = 64 / sizeof(T);
template <class T>
constexpr int capacity = perThread<T> * threads;
/// Padding makes one stride odd, which may be from 2 to 3.
template <class T>
constexpr int paddedCapacity = capacity<T> * 3 / 2;

/// One thread's `Place`s, in few enough bits to stay in registers.
template <class Offset, int Count>
class Places {
public:
  /// Those that no tile has get the `spare` place in shared memory, and so need no test there.
  __device__ Places(const TileOrder &order, unsigned spare) {
#pragma unroll
    for (int e = 0; e < Count; ++e) {
      const Place place = order.locate(threadIdx.x + (e * blockDim.x));
      offsets_[e] = static_cast<Offset>(place.offset);
      sharedPairs_[e / 2] |= ((place.absentIn & Corner::always) != 0 ? spare : place.shared)
                             << (16 * (e % 2));
      absentIn_[e / 8] |= place.absentIn << (4 * (e % 8));
    }
  }

  /// Calls `visit(its number, its offset)` for each that a tile with these marks has.
  __device__ void forEachInTile(unsigned marks, const auto &visit) {
#pragma unroll
    for (int e = 0; e < Count; ++e) {
      if (e % 8 == 0)
        keepPacked(absentIn_[e / 8]);
      if (((absentIn_[e / 8] & (marks * 0x11111111U)) & (0xfU << (4 * (e % 8)))) == 0)
        visit(e, offsets_[e]);
    }
  }

  /// Calls `visit(its number, its place in shared memory)` for each.
  __device__ void forEachShared(const auto &visit) {
#pragma unroll
    for (int e = 0; e < Count; e += 2) {
      keepPacked(sharedPairs_[e / 2]);
      visit(e, sharedPairs_[e / 2] & 0xffffU);
      visit(e + 1, sharedPairs_[e / 2] >> 16);
    }
  }

private:
  /// The compiler would otherwise unpack them before the loop, and run out of registers.
  static __device__ void keepPacked(unsigned &bits) { asm volatile("" : "+r"(bits)); }

  Offset offsets_[Count];
  unsigned sharedPairs_[Count / 2] = {};
  unsigned absentIn_[Count / 8] = {};
};

template <class T>
struct Move {
  const T *from;
  T *to;
  std::uint64_t marks;
};

template <class T, class Offset>
__global__ void __launch_bounds__(threads, sizeof(Offset) == 4 ? 2 : 1)
    permuteKernel(const __grid_constant__ Tiles tiles, const __grid_constant__ TileOrder reading,
                  const __grid_constant__ TileOrder writing, Number<T> alpha, const T *a,
                  Number<T> beta, T *b) {
  __shared__ T tile[paddedCapacity<T> + threads];
  Places<Offset, perThread<T>> read(reading, paddedCapacity<T> + threadIdx.x);
  Places<Offset, perThread<T>> written(writing, 0);
  const T factor = alpha.get();
  const T oldFactor = beta.get();
  T elements[perThread<T>] = {};
  Lookahead<Move<T>> moves;
  const auto load = [&](unsigned turn) {
    const Move<T> move = moves.get(turn, [&](unsigned each) {
      const Corner corner =
          tiles.locate(std::min(blockIdx.x + (each * gridDim.x), tiles.count - 1));
      return Move<T>{a + corner.at[A], b + corner.at[C], corner.marks};
    });
    read.forEachInTile(move.marks,
                       [&](int e, Offset offset) { elements[e] = __ldg(move.from + offset); });
    return move;
  };

  Move<T> next = load(0);
  for (unsigned turn = 1, left = ((tiles.count - 1 - blockIdx.x) / gridDim.x) + 1; left > 0;
       ++turn) {
    const Move<T> move = next;
    read.forEachShared([&](int e, unsigned place) { tile[place] = elements[e]; });
    __syncthreads();
    if (--left > 0)
      next = load(turn);
    T values[perThread<T>];
    written.forEachShared([&](int e, unsigned place) { values[e] = factor * tile[place]; });
    __builtin_assume(__isGlobal(move.to));
    if (oldFactor != 0)
      written.forEachInTile(
          move.marks, [&](int e, Offset offset) { values[e] += oldFactor * move.to[offset]; });
    written.forEachInTile(move.marks, [&](int e, Offset offset) { move.to[offset] = values[e]; });
    __syncthreads();
  }
}

} // namespace

template <class T>
void permute(Queue &gpu, Coefficient<T> alpha, Indexed<const Scalar<T>> a, Coefficient<T> beta,
             Indexed<T> b) {
  Axes axes = contraction::matchIndices(a, Indexed<const T>{nullptr, 0, nullptr, nullptr, ""}, b);
  if (contraction::volume(axes) == 0)
    return;
  if (std::ranges::any_of(axes, [](const Axis &axis) { return axis.role() == contraction::Sum; }))
    throw Error("on a GPU, a permutation cannot sum over an index");
  axes = chooseTile(axes, A, capacity<T>, sizeof(T), /*idleCost=*/0.4);
  Tiles tiles;
  const auto [reading, writing] = tiles.add(axes, A, A);
  tiles.sortSteps();
  Index span = 0;
  for (const Axis &axis : axes)
    span += (axis.tile - 1) * std::max(axis.stride[A], axis.stride[C]);
  launchOverTiles(gpu,
                  span <= std::numeric_limits<int>::max() ? permuteKernel<T, unsigned>
                                                          : permuteKernel<T, Index>,
                  threads, 0, tiles, reading, writing, alpha, a.data, beta, b.data);
}

TEXC_INSTANTIATE(permute);

} // namespace texc::cuda
