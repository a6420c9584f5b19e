// The description of a target, from which every cost comes.
#pragma once

#include "compiler/Planning/Kernels.h"

#include <algorithm>
#include <cstdint>

namespace texc::planning {

/// Machine constants are parameters and are never probed, so that a plan depends on its input
/// alone. The defaults describe a current x86 server core with 256-bit vectors. A pass gets
/// its description from `analysis::getMachine`, and builds none itself.
struct Machine {
  /// Those of a CPU, or the multiprocessors of a GPU.
  int threads = 2;
  /// The threads of a GPU that run in step, and read neighbouring elements together; 0 on a CPU.
  int warpThreads = 0;
  /// The size of one scalar of the program that is being costed.
  int scalarBytes = 8;
  int vectorBytes = 32;
  /// Vector FMA instructions that one thread completes in a second, in a well-shaped GEMM.
  double fmasPerSecond = 4.5e9;
  /// Main memory traffic of all threads together.
  double bytesPerSecond = 2e10;
  std::int64_t l2Bytes = std::int64_t{512} << 10;
  std::int64_t l3Bytes = std::int64_t{32} << 20;
  /// The fixed cost of one call into the BLAS, or of one launch.
  double callSeconds = 2e-7;
  /// The most workspace that a plan may use, in bytes; 0 sets no limit.
  std::int64_t memoryLimit = 0;
  /// An array of fixed extents with no more elements is small: it has kernels that are inlined.
  unsigned inlineElements = 2048;
  /// All the arrays are small. A factorization then takes far longer than its operations suggest.
  bool isInlined = false;
  /// Without them a function returns its status, and may use nothing but headers.
  bool hasExceptions = true;
  /// A planner offers a kernel that is not among these only if it knows no other way, and
  /// `texc-check-kernels` then reports it.
  KernelTable kernels = KernelTable::all();

  bool has(Kernel kernel) const { return kernels.contains(kernel); }
  bool isGpu() const { return warpThreads > 0; }
  /// Whether a plan says which loop the threads share. Those of a GPU share all that they can.
  bool choosesThreadedLoop() const { return threads > 1 && !isGpu(); }

  /// A GPU's tensor cores take doubles at the rate at which its other units take floats.
  double flopsPerSecond() const {
    return 2.0 * threads * fmasPerSecond * vectorBytes / (isGpu() ? 8 : scalarBytes);
  }

  /// The time of a kernel that runs at `efficiency` of GEMM's rate and moves `elements` scalars
  /// to or from memory.
  double seconds(double flops, double elements, double efficiency = 1) const {
    return callSeconds + std::max(flops / (efficiency * flopsPerSecond()),
                                  elements * scalarBytes / bytesPerSecond);
  }
};

} // namespace texc::planning
