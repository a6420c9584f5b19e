// A launch takes a fixed time, and then the longer of its arithmetic and its traffic.
#include "compiler/Planning/Kernels/Contraction/GpuCostModel.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

namespace texc::planning::gpu {

using llvm::ArrayRef;

namespace {

/// Memory delivers no less at a time.
constexpr double sectorBytes = 32;
/// Traffic that the cache serves is this many times faster than memory's.
constexpr double cacheSpeedup = 2;

double roundUp(double value, double unit) { return std::ceil(value / unit) * unit; }

/// The time to read or write `elements` of `tensor`, in runs along the indices `inside`.
double traffic(const Contraction &contraction, ArrayRef<Index> tensor, ArrayRef<Index> inside,
               double elements, const Machine &machine) {
  const double run = machine.scalarBytes * contraction.volume(tensor.take_while([&](Index index) {
    return llvm::is_contained(inside, index);
  }));
  const bool isCached = 2 * contraction.volume(tensor) * machine.scalarBytes <= machine.l3Bytes;
  return elements * machine.scalarBytes * std::max(1.0, sectorBytes / run) /
         (machine.bytesPerSecond * (isCached ? cacheSpeedup : 1));
}

/// The longest of the loops that are not summed, after those that are neighbours in all their
/// tensors have been fused.
double findBatch(const Contraction &product, const LoopsOverGemm &gemm) {
  const auto continues = [&](Index before, Index after) {
    return llvm::all_of(product.inputs, [&](const IndexList &input) {
      const auto *place = llvm::find(input, before);
      return place == input.end() ? !llvm::is_contained(input, after)
                                  : place + 1 != input.end() && place[1] == after;
    });
  };
  double longest = 1;
  double run = 1;
  for (auto [position, index] : llvm::enumerate(product.output)) {
    if (position > 0 && !continues(product.output[position - 1], index))
      run = 1;
    run = llvm::is_contained(gemm.loops, index) ? run * product.volume(index) : 1;
    longest = std::max(longest, run);
  }
  return longest;
}

} // namespace

/// Each launch is one strided batch.
double loopsOverGemmSeconds(const Contraction &product, const LoopsOverGemm &gemm,
                            const Machine &machine) {
  constexpr double tile = 64;
  constexpr double narrowestTile = 32;
  constexpr double depth = 16;
  // Filling a tile's pipeline and storing its results takes as long as so many terms.
  constexpr double termsPerTile = 32;
  const double m = product.volume(gemm.m);
  const double n = product.volume(gemm.n);
  const double k = product.volume(gemm.k);
  const double batch = findBatch(product, gemm);
  const double launches = product.volume(gemm.loops) / batch;
  const bool isGemv = gemm.m.empty() || gemm.n.empty();

  const auto padded = [&](double side) {
    return roundUp(side, side > tile ? tile : narrowestTile);
  };
  const double flops = isGemv
                           ? 2 * batch * m * n * k
                           : 2 * batch * padded(m) * padded(n) * (roundUp(k, depth) + termsPerTile);
  // A lone product with few tiles is cut along its sum, but those of a batch are not.
  const double tiles = batch * std::ceil(m / tile) * std::ceil(n / tile);
  const double busy = batch == 1 ? 1 : std::min(1.0, tiles / machine.threads);

  const IndexList inside = joined({gemm.m, gemm.n, gemm.k});
  const bool adds = product.accumulates || !without(gemm.loops, product.output).empty();
  const double memory =
      traffic(product, product.inputs[0], inside, batch * m * k, machine) +
      traffic(product, product.inputs[1], inside, batch * k * n, machine) +
      traffic(product, product.output, inside, batch * m * n * (adds ? 2 : 1), machine);
  return launches *
         (machine.callSeconds + (std::max(flops / machine.flopsPerSecond(), memory) / busy));
}

double gettSeconds(const Contraction &product, const Machine &machine) {
  constexpr double shareOfGemm = 0.5;
  const IndexRoles roles(product);
  const bool isSwapped = product.volume(roles.n) > product.volume(roles.m);
  const double m = product.volume(isSwapped ? roles.n : roles.m);
  const double n = product.volume(isSwapped ? roles.m : roles.n);
  const double tileRows = n <= 32 ? 256 : 128;
  const double tileColumns = n <= 32 ? 32 : 72;
  const double batch = product.volume(roles.batch);
  const double flops =
      2 * batch * roundUp(m, tileRows) * roundUp(n, 8) * roundUp(product.volume(roles.k), 4);
  const double elements =
      product.elements() + (product.accumulates ? product.volume(product.output) : 0);
  // A slice of the sum is a short run, and a float takes as many instructions as a double.
  const IndexList &tall = product.inputs[isSwapped ? 1 : 0];
  const bool runsAlongSum = !tall.empty() && llvm::is_contained(roles.k, tall.front());
  const double shareOfCopy = (runsAlongSum ? 0.65 : 0.75) * (machine.scalarBytes < 8 ? 0.75 : 1);
  // Nothing cuts the sum, so a few tiles leave most multiprocessors idle.
  const double tiles = batch * std::ceil(m / tileRows) * std::ceil(n / tileColumns);
  const double busy = std::clamp(tiles / (2 * machine.threads), 0.5 / machine.threads, 1.0);
  return machine.seconds(flops / busy, elements / (shareOfCopy * busy), shareOfGemm);
}

/// Neighbouring threads take neighbouring values of the innermost index.
double loopNestSeconds(const Contraction &contraction, const LoopNest &nest,
                       const Machine &machine) {
  // In the time of one operation of a GEMM: a term's subscripts, and each of its loads.
  constexpr double flopsPerIndex = 12;
  constexpr double flopsPerLoad = 12;
  if (nest.order.empty())
    return machine.callSeconds;
  const double terms = contraction.volume(nest.order);
  const Index innermost = nest.order.back();
  const auto scatter = [&](const IndexList &tensor) {
    return std::clamp<double>(contraction.stride(tensor, innermost), 1,
                              sectorBytes / machine.scalarBytes);
  };
  double flops = flopsPerIndex * static_cast<double>(nest.order.size());
  double elements = contraction.volume(contraction.output) * scatter(contraction.output);
  for (const IndexList &input : contraction.inputs) {
    flops += flopsPerLoad * scatter(input);
    elements += contraction.volume(input) * scatter(input);
  }
  constexpr double shareOfCopy = 0.7;
  return machine.seconds(terms * flops, elements / shareOfCopy);
}

double transpositionSeconds(const Contraction &permutation, const Machine &machine) {
  constexpr double shareOfCopy = 0.8;
  const double passes = permutation.accumulates ? 3 : 2;
  return machine.seconds(0, passes * permutation.volume(permutation.output) / shareOfCopy);
}

} // namespace texc::planning::gpu
