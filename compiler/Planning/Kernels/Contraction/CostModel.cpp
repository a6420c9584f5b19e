// Every estimate has the same three parts: a fixed cost for calls and thread starts, the work of
// the cores, and the traffic to memory. The factors were fitted to measurements; see
// docs/contractions.md.

#include "compiler/Planning/Kernels/Contraction/CostModel.h"

#include "compiler/Planning/Kernels/Contraction/GpuCostModel.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

namespace texc::planning {

using llvm::ArrayRef;

namespace {

constexpr double lineBytes = 64;
constexpr double threadStartSeconds = 2e-6;
/// A library kernel keeps to one thread unless it has this much work for it.
constexpr double leastSharedSeconds = 1e-5;
/// Setting up GETT or a transposition costs as much as this many BLAS calls.
constexpr double callsPerSetup = 5;
/// Traffic that the last-level cache serves is this many times faster than memory's.
constexpr double cacheSpeedup = 4;

class Model {
public:
  Model(const Contraction &contraction, const Machine &machine)
      : contraction(contraction), machine(machine) {}

  double lanes() const { return static_cast<double>(machine.vectorBytes) / machine.scalarBytes; }
  double lineElements() const { return lineBytes / machine.scalarBytes; }
  double extent(Index index) const { return contraction.volume(index); }

  /// The time of so many vector instructions on one thread.
  double instructions(double count) const { return count / machine.fmasPerSecond; }

  /// `seconds` of work that the threads divide in `pieces` equal parts.
  double shared(double seconds, double pieces) const {
    if (machine.threads == 1 || pieces < 1)
      return seconds;
    return threadStartSeconds + (seconds * std::ceil(pieces / machine.threads) / pieces);
  }

  /// `seconds` of work in a library kernel, which decides for itself whether to use threads.
  double sharedIfLong(double seconds) const {
    return seconds < leastSharedSeconds ? seconds : shared(seconds, machine.threads);
  }

  /// The time to move `elements` between the cores and wherever the operands fit.
  double traffic(double elements, bool allThreads) const {
    const double bytes = contraction.elements() * machine.scalarBytes;
    if (bytes <= machine.l2Bytes)
      return 0;
    const double seconds = elements * machine.scalarBytes / machine.bytesPerSecond /
                           (2 * bytes <= machine.l3Bytes ? cacheSpeedup : 1);
    return allThreads ? seconds : seconds * std::sqrt(machine.threads);
  }

  /// The elements of `tensor` that are fetched, in whole lines, to visit all of `inside`.
  double fetched(ArrayRef<Index> tensor, ArrayRef<Index> inside) const {
    double run = 1;
    for (const Index index : tensor) {
      if (!llvm::is_contained(inside, index))
        break;
      run *= extent(index);
    }
    const double used = contraction.volume(common(joined({tensor}), inside));
    if (used == 0)
      return 0;
    // A run that is not the whole tensor starts anywhere in a line.
    return std::min(used * (run + lineElements() - 1) / run, contraction.volume(tensor));
  }

  /// The traffic of `loops` around a body that visits all of `body`. The innermost loops whose
  /// data fits in the cache fetch it once; the others fetch it anew in each iteration.
  double nestTraffic(ArrayRef<Index> loops, IndexList body) const {
    const auto footprint = [&](ArrayRef<Index> inside, double outputWeight) {
      double total = outputWeight * fetched(contraction.output, inside);
      for (const IndexList &input : contraction.inputs)
        total += fetched(input, inside);
      return total;
    };
    while (!loops.empty() && footprint(body, 1) * machine.scalarBytes <= machine.l2Bytes) {
      body.push_back(loops.back());
      loops = loops.drop_back();
    }
    return contraction.volume(loops) * footprint(body, 2);
  }

  /// One thread's time for a packed, register-blocked matrix product with `m` vectorised.
  double gemm(double m, double n, double k) const {
    constexpr double tileColumns = 2;
    constexpr double depth = 256;
    const double vectors = std::ceil(m / lanes());
    const double fmas = vectors * std::ceil(n / tileColumns) * tileColumns * k;
    const double packing = 6 * (m + n) * k / lanes();
    const double updates = 4 * vectors * n * std::ceil(k / depth);
    return instructions(fmas + packing + updates);
  }

  /// The cores and the memory work at once, but neither hides the other completely.
  static double overlap(double work, double traffic, double exposed = 0.5) {
    return std::max(work, traffic) + (exposed * std::min(work, traffic));
  }

private:
  const Contraction &contraction;
  const Machine &machine;
};

} // namespace

double loopsOverGemmSeconds(const Contraction &product, const LoopsOverGemm &gemm,
                            const Machine &machine) {
  if (machine.isGpu())
    return gpu::loopsOverGemmSeconds(product, gemm, machine);
  const Model model(product, machine);
  double m = product.volume(gemm.m);
  double n = product.volume(gemm.n);
  const double k = product.volume(gemm.k);
  if (!gemm.n.empty() && gemm.n.front() == product.output.front())
    std::swap(m, n);
  const double work = gemm.m.empty() || gemm.n.empty()
                          ? model.instructions((3 * m * n * k / model.lanes()) + (4 * (m * n + k)))
                          : model.gemm(m, n, k);

  const double calls = product.volume(gemm.loops);
  const double seconds = gemm.batched ? model.shared(calls * (machine.callSeconds + work),
                                                     model.extent(gemm.loops.front()))
                                      : calls * (machine.callSeconds + model.sharedIfLong(work));
  const double elements = model.nestTraffic(gemm.loops, joined({gemm.m, gemm.n, gemm.k}));
  return Model::overlap(seconds,
                        model.traffic(elements, gemm.batched || work >= leastSharedSeconds));
}

double gettSeconds(const Contraction &product, const Machine &machine) {
  if (machine.isGpu())
    return gpu::gettSeconds(product, machine);
  const Model model(product, machine);
  const IndexRoles roles(product);
  double m = product.volume(roles.m);
  double n = product.volume(roles.n);
  if (llvm::is_contained(roles.n, product.output.front()))
    std::swap(m, n);
  const double work = product.volume(roles.batch) *
                      (machine.callSeconds + model.gemm(m, n, product.volume(roles.k)));
  const double elements =
      model.nestTraffic(IndexList(llvm::reverse(roles.batch)), joined({roles.m, roles.n, roles.k}));
  // GETT fetches its next block while it multiplies, which a GEMM call does not.
  constexpr double exposed = 0.35;
  return (callsPerSetup * machine.callSeconds) +
         Model::overlap(model.sharedIfLong(work), model.traffic(elements, true), exposed);
}

double loopNestSeconds(const Contraction &contraction, const LoopNest &nest,
                       const Machine &machine) {
  if (machine.isGpu())
    return gpu::loopNestSeconds(contraction, nest, machine);
  const Model model(contraction, machine);
  if (nest.order.empty())
    return model.instructions(1);

  // The innermost loop is vectorised if it strides through no operand.
  const Index innermost = nest.order.back();
  const bool reduces = !llvm::is_contained(contraction.output, innermost);
  double accesses = reduces ? 0 : 2;
  bool vectorized = contraction.stride(contraction.output, innermost) <= 1;
  for (const IndexList &input : contraction.inputs) {
    vectorized = vectorized && contraction.stride(input, innermost) <= 1;
    accesses += llvm::is_contained(input, innermost) ? 1 : 0;
  }
  const double extent = model.extent(innermost);
  const double steps = vectorized ? std::ceil(extent / model.lanes()) : extent;
  const double loopOverhead = reduces ? 12 : 4;
  const double work = model.instructions(contraction.volume(ArrayRef(nest.order).drop_back()) *
                                         (loopOverhead + (steps * (1 + accesses))));
  return Model::overlap(nest.parallel ? model.shared(work, model.extent(nest.order.front())) : work,
                        model.traffic(model.nestTraffic(nest.order, {}), nest.parallel));
}

double transpositionSeconds(const Contraction &permutation, const Machine &machine) {
  if (machine.isGpu())
    return gpu::transpositionSeconds(permutation, machine);
  const Model model(permutation, machine);
  const double elements = permutation.volume(permutation.output);
  const bool keepsRuns = permutation.inputs[0].front() == permutation.output.front();
  const double work = model.instructions((keepsRuns ? 4 : 8) * elements / model.lanes());
  return (callsPerSetup * machine.callSeconds) +
         Model::overlap(model.sharedIfLong(work), model.traffic(3 * elements, true));
}

} // namespace texc::planning
