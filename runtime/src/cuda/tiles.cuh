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
/// and written to C. Two axes at most are cut, into tiles of which the last may be shorter.
Axes chooseTile(Axes axes, Tensor input, Index capacity, Index elementBytes);

Index tileVolume(const Axes &axes);

/// An element of any tile.
struct alignas(16) Place {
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

  __device__ bool has(const Place &place) const { return (place.absentIn & marks) == 0; }

  Offsets at;
  unsigned marks;
};

/// A tile's elements, in the order of one tensor's memory.
struct TileOrder {
  struct Edge {
    int length;
    int lastLength;
    unsigned mark;
    int sharedStride;
    Index stride;
  };

  __device__ Place locate(int position) const {
    Place place{};
    for (int axis = 0; axis < count; ++axis) {
      const Edge &edge = edges[axis];
      const int along = position % edge.length;
      position /= edge.length;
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
    unsigned count;
    unsigned mark;
    Offsets stride;
  };

  __device__ Corner locate(unsigned number) const {
    Corner corner{{}, Corner::always};
    for (int axis = 0; axis < stepCount; ++axis) {
      const Step &step = steps[axis];
      const unsigned along = number % step.count;
      number /= step.count;
      for (std::size_t tensor = 0; tensor < corner.at.size(); ++tensor)
        corner.at[tensor] += along * step.stride[tensor];
      corner.marks |= along + 1 == step.count ? step.mark : 0;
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

/// Starts as many blocks as the GPU can run at once, or one for each tile.
template <class... Parameters, class... Arguments>
void launchOverTiles(Queue &gpu, void (*kernel)(Tiles, Parameters...), int threads, int sharedBytes,
                     const Tiles &tiles, const Arguments &...arguments) {
  constexpr const char *action = "launching a kernel";
  int multiprocessors = 0;
  int blocks = 0;
  check(cudaFuncSetAttribute(reinterpret_cast<const void *>(kernel),
                             cudaFuncAttributeMaxDynamicSharedMemorySize, sharedBytes),
        action);
  check(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, currentDevice()),
        action);
  check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads, sharedBytes),
        action);
  cudaLaunchConfig_t config{};
  config.gridDim = std::min<unsigned>(tiles.count, multiprocessors * blocks);
  config.blockDim = threads;
  config.dynamicSmemBytes = sharedBytes;
  config.stream = gpu.stream();
  check(cudaLaunchKernelEx(&config, kernel, tiles, arguments...), action);
}

} // namespace texc::cuda
