// Tensors cut into tiles, for kernels that read one layout and write another.
//
// A tile is a box that has the fastest axes of both layouts, so that it is read in long runs and
// written in long runs, however short the axes are. A thread has the same places in every tile. So
// it works them out once, and its block stays on the GPU to take tile after tile.
#pragma once

#include "contraction/axes.hpp"
#include "cuda/matrices.cuh"

namespace texc::cuda {

using contraction::Axes;
using contraction::Axis;
using contraction::Offsets;
using contraction::Tensor;

/// Sets the `tile` of each axis, for a box of at most `capacity` elements that is read from `input`
/// and written to C. Two axes at most are cut, into tiles of which the last may be shorter. The
/// larger `idleCost` is, the more a full box counts beside long runs.
Axes chooseTile(Axes axes, Tensor input, Index capacity, Index elementBytes, double idleCost);

Index tileVolume(const Axes &axes);

/// An element of any tile.
struct alignas(16) Place {
  /// A copy, in one instruction.
  __device__ Place load() const {
    return std::bit_cast<Place>(*reinterpret_cast<const uint4 *>(this));
  }

  /// From the tile's corner.
  Index offset;
  int shared;
  /// Those `Corner::marks` of the tiles that lack it.
  unsigned absentIn;
};

struct Corner {
  /// That every tile has, and that the last along each cut axis has.
  static constexpr unsigned always = 1;
  static constexpr unsigned firstCut = 2;

  Offsets at;
  unsigned marks;
};

/// Divides numbers below 2^31 by a multiplication and a shift, after Granlund and Montgomery.
struct Divisor {
  Divisor() = default;
  Divisor(Index divisor)
      : value(static_cast<unsigned>(divisor)), shift(std::bit_width(value - 1)),
        multiplier(static_cast<unsigned>((((1ULL << shift) - value) << 32U) / value) + 1) {}

  /// Leaves the quotient in `number`, and returns the remainder.
  __device__ unsigned divide(unsigned &number) const {
    const unsigned quotient = (__umulhi(number, multiplier) + number) >> shift;
    return std::exchange(number, quotient) - (quotient * value);
  }

  unsigned value = 0;
  unsigned shift = 0;
  unsigned multiplier = 0;
};

/// A tile's elements, in the order of one tensor's memory.
struct TileOrder {
  struct Edge {
    Divisor length;
    unsigned lastLength;
    unsigned mark;
    int sharedStride;
    Index stride;
  };

  __device__ Place locate(unsigned position) const {
    Place place{};
#pragma unroll 1
    for (int axis = 0; axis < count; ++axis) {
      const Edge &edge = edges[axis];
      const unsigned along = edge.length.divide(position);
      place.offset += along * edge.stride;
      place.shared += along * edge.sharedStride;
      place.absentIn |= along >= edge.lastLength ? edge.mark : 0;
    }
    place.absentIn |= position > 0 ? Corner::always : 0;
    return place;
  }

  /// No edge is shorter than 2.
  Edge edges[12];
  int count;
};

/// The tiles of a launch.
struct Tiles {
  struct Step {
    Divisor count;
    unsigned mark;
    Offsets stride;
  };

  __device__ Corner locate(unsigned number) const {
    Corner corner{{}, Corner::always};
#pragma unroll 1
    for (int axis = 0; axis < stepCount; ++axis) {
      const Step &step = steps[axis];
      const unsigned along = step.count.divide(number);
      for (std::size_t tensor = 0; tensor < corner.at.size(); ++tensor)
        corner.at[tensor] += along * step.stride[tensor];
      corner.marks |= along + 1 == step.count.value ? step.mark : 0;
    }
    return corner;
  }

  /// Adds the axes of a box, and returns its elements in the orders of `input` and of C. In shared
  /// memory they lie in the order of `shared`, which is one of those two.
  std::array<TileOrder, 2> add(Axes axes, Tensor input, Tensor shared);
  /// Brings tiles that are near in memory near in time, but keeps the first steps first.
  void sortSteps(int kept = 0);

  Step steps[31] = {};
  int stepCount = 0;
  unsigned count = 1;
  unsigned nextMark = Corner::firstCut;
};

/// What a warp needs in each of its turns. Its threads work out those of 32 turns side by side,
/// since locating a tile takes about as many instructions as moving it.
template <class Value>
class Lookahead {
public:
  /// `compute(turn)`. The whole warp asks for the turns in order, from 0.
  __device__ Value get(unsigned turn, const auto &compute) {
    if (turn % 32 == 0)
      own_ = std::bit_cast<Words>(compute(turn + (threadIdx.x % 32)));
    Words words;
    for (std::size_t word = 0; word < words.size(); ++word)
      words[word] = __shfl_sync(~0U, own_[word], static_cast<int>(turn % 32));
    return std::bit_cast<Value>(words);
  }

private:
  using Words = std::array<unsigned, sizeof(Value) / sizeof(unsigned)>;

  Words own_ = {};
};

/// Starts as many blocks as the GPU can run at once, or one for each tile.
template <class... Parameters, class... Arguments>
void launchOverTiles(Queue &gpu, void (*kernel)(Tiles, Parameters...), int threads, int sharedBytes,
                     const Tiles &tiles, const Arguments &...arguments) {
  constexpr const char *action = "launching a kernel";
  int blocks = 0;
  check(cudaFuncSetAttribute(reinterpret_cast<const void *>(kernel),
                             cudaFuncAttributeMaxDynamicSharedMemorySize, sharedBytes),
        action);
  check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads, sharedBytes),
        action);
  cudaLaunchConfig_t config{};
  config.gridDim =
      std::min<unsigned>(tiles.count, readAttribute(cudaDevAttrMultiProcessorCount) * blocks);
  config.blockDim = threads;
  config.dynamicSmemBytes = sharedBytes;
  config.stream = gpu.stream();
  check(cudaLaunchKernelEx(&config, kernel, tiles, arguments...), action);
}

} // namespace texc::cuda
