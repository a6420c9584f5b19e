#include "compiler/Driver/Checking/Workload.h"

#include "compiler/Driver/Checking/ReferenceFunction.h"

#include <cmath>

namespace texc::driver {
namespace {

/// The goals for the same function, and for a program that is compiled again. The second is higher,
/// since the larger it stays the likelier it is to get the same plan.
constexpr double runTimeGoal = 1e8;
constexpr double recompiledGoal = 4e8;
/// Sizes go below this only if they must, as those of a tensor with many modes do.
constexpr Index smallSize = 16;

/// Asks the front end, since only it can change a fixed size.
class Estimator {
public:
  Estimator(const Program &program, const SizeValues &runTimeSizes) : program(program) {
    for (const auto &[name, size] : runTimeSizes)
      estimates[name] = std::max<Index>(size, 1);
  }

  /// Nothing if the program is wrong with these sizes.
  std::optional<double> findCost(SizeValues sizes) const {
    sizes.insert(estimates.begin(), estimates.end());
    try {
      return ReferenceFunction(program.withSizes(sizes).getWrittenFunction()).getCost();
    } catch (const SourceError &) {
      return std::nullopt;
    }
  }

private:
  const Program &program;
  SizeValues estimates;
};

/// Small sizes, such as a rank, wait until the largest has come down to them. None overtakes
/// another.
SizeValues scale(const SizeValues &sizes, double factor) {
  const auto scaled = [&](Index size) { return std::llround(factor * static_cast<double>(size)); };
  const Index least =
      std::clamp<Index>(scaled(std::ranges::max(llvm::make_second_range(sizes))), 4, smallSize);
  SizeValues smaller;
  for (const auto &[name, size] : sizes)
    if (size > least)
      smaller[name] = std::max<Index>(scaled(size), least);
  return smaller;
}

Workload shrink(const Estimator &estimator, const SizeValues &sizes, Workload workload,
                double goal) {
  const Index largest = sizes.empty() ? 0 : std::ranges::max(llvm::make_second_range(sizes));
  for (Index size = largest * 4 / 5; size >= 4 && workload.cost > goal; size = size * 4 / 5) {
    if (size < smallSize && workload.cost < bearableCost / 10)
      break;
    const double factor = static_cast<double>(size) / static_cast<double>(largest);
    const SizeValues smaller = scale(sizes, factor);
    // Where settled sizes make most of the cost, nothing is gained by making the others tiny.
    if (const auto cost = estimator.findCost(smaller); cost && *cost < 0.9 * workload.cost)
      workload = {.reduced = smaller, .cost = *cost};
  }
  return workload;
}

} // namespace

SizeValues shrinkSparseInputs(const Signature &signature, const std::set<std::string> &settled,
                              const SizeValues &runTimeSizes) {
  constexpr double mostElements = 4e6;
  Arguments arguments;
  arguments.runTimeSizes = runTimeSizes;
  SizeValues shrunk;
  for (const Operand &input : signature.inputs) {
    if (!input.isSparse)
      continue;
    SizeValues open;
    double elements = 1;
    double openModes = 0;
    for (const auto [dimension, extent] :
         llvm::zip_equal(input.shape, getExtents(input, arguments))) {
      elements *= static_cast<double>(extent);
      if (dimension.isRunTime && !dimension.isFormula() && !settled.contains(dimension.size) &&
          !shrunk.contains(dimension.size)) {
        open[dimension.size] = extent;
        ++openModes;
      }
    }
    if (elements <= mostElements)
      continue;
    for (const auto &[name, extent] : open) {
      const double factor = std::pow(mostElements / elements, 1 / openModes);
      arguments.runTimeSizes[name] = shrunk[name] = std::max(
          std::min<Index>(extent, 3), static_cast<Index>(factor * static_cast<double>(extent)));
    }
  }
  return shrunk;
}

Workload measureWorkload(const Program &program, const SizeValues &runTimeSizes) {
  return {.reduced = {}, .cost = Estimator(program, runTimeSizes).findCost({}).value_or(0)};
}

Workload reduceWorkload(const Workload &full, const Program &program,
                        const SizeValues &runTimeSizes, const std::set<std::string> &settled) {
  const Signature signature = program.getSignature();
  SizeValues all;
  SizeValues runTime;
  for (const Operand &operand : llvm::concat<const Operand>(signature.inputs, signature.outputs))
    for (const auto &[extent, name, isRunTime, terms] : operand.shape) {
      if (name.empty() || !terms.empty() || settled.contains(name))
        continue;
      all[name] = runTimeSizes.contains(name) ? runTimeSizes.at(name) : extent;
      if (isRunTime)
        runTime[name] = all[name];
    }

  const Estimator estimator(program, runTimeSizes);
  Workload same = shrink(estimator, runTime, full, runTimeGoal);
  if (same.cost <= bearableCost)
    return same;
  Workload other = shrink(estimator, all, full, recompiledGoal);
  other.changesProgram = true;
  return other.cost < same.cost ? other : same;
}

} // namespace texc::driver
