// Permutations of tensors, through shared memory. A block reads its next tile while it writes one.
#include "cuda/tiles.cuh"

namespace texc::cuda {

using contraction::A;
using contraction::C;

namespace {

constexpr int perThread = 8;
template <class T>
constexpr int threadsFor = 2048 / sizeof(T);
template <class T>
constexpr int capacity = perThread * threadsFor<T>;

/// One thread's `Place`s, in few enough bits to stay in registers.
template <class Offset>
struct Places {
  __device__ explicit Places(const TileOrder &order) {
#pragma unroll
    for (int e = 0; e < perThread; ++e) {
      const Place place = order.locate(static_cast<int>(threadIdx.x + (e * blockDim.x)));
      offsets[e] = static_cast<Offset>(place.offset);
      sharedPairs[e / 2] |= place.shared << (16 * (e % 2));
      absentIn |= place.absentIn << (4 * e);
    }
  }

  __device__ bool isIn(unsigned marks, int e) const { return ((absentIn >> (4 * e)) & marks) == 0; }

  __device__ unsigned shared(int e) const {
    return (sharedPairs[e / 2] >> (16 * (e % 2))) & 0xffffU;
  }

  Offset offsets[perThread];
  unsigned sharedPairs[perThread / 2] = {};
  unsigned absentIn = 0;
};

template <class T, class Offset>
__global__ void __launch_bounds__(threadsFor<T>, sizeof(T) == 8 ? 2 : 1)
    permuteKernel(const __grid_constant__ Tiles tiles, const __grid_constant__ TileOrder reading,
                  const __grid_constant__ TileOrder writing, Number<T> alpha,
                  const T *__restrict__ a, Number<T> beta, T *__restrict__ b) {
  // Padding makes one stride odd, which may be from 2 to 3.
  __shared__ T tile[capacity<T> * 3 / 2];
  const Places<Offset> read(reading);
  const Places<Offset> written(writing);
  const T factor = alpha.get();
  const T oldFactor = beta.get();
  T elements[perThread] = {};
  const auto load = [&](const Corner &corner) {
#pragma unroll
    for (int e = 0; e < perThread; ++e)
      if (read.isIn(corner.marks, e))
        elements[e] = (a + corner.at[A])[read.offsets[e]];
  };

  Corner next = tiles.locate(blockIdx.x);
  load(next);
  for (unsigned number = blockIdx.x; number < tiles.count; number += gridDim.x) {
    T *const corner = b + next.at[C];
    const unsigned marks = next.marks;
#pragma unroll
    for (int e = 0; e < perThread; ++e)
      if (read.isIn(Corner::always, e))
        tile[read.shared(e)] = elements[e];
    __syncthreads();
    if (number + gridDim.x < tiles.count)
      load(next = tiles.locate(number + gridDim.x));
#pragma unroll
    for (int e = 0; e < perThread; ++e)
      if (written.isIn(marks, e)) {
        T &target = corner[written.offsets[e]];
        const T value = factor * tile[written.shared(e)];
        target = oldFactor == 0 ? value : value + (oldFactor * target);
      }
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
  axes = chooseTile(axes, A, capacity<T>, sizeof(T));
  Tiles tiles;
  const auto [reading, writing] = tiles.add(axes, A, A);
  tiles.sortSteps();
  Index span = 0;
  for (const Axis &axis : axes)
    span += (axis.tile - 1) * std::max(axis.stride[A], axis.stride[C]);
  launchOverTiles(gpu,
                  span <= std::numeric_limits<int>::max() ? permuteKernel<T, int>
                                                          : permuteKernel<T, Index>,
                  threadsFor<T>, 0, tiles, reading, writing, alpha, a.data, beta, b.data);
}

TEXC_INSTANTIATE(permute);

} // namespace texc::cuda
