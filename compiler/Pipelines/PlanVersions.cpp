#include "compiler/Pipelines/PlanVersions.h"

#include "compiler/Analysis/Extents.h"
#include "compiler/Analysis/Machine.h"
#include "compiler/Analysis/Names.h"
#include "compiler/Transforms/Buffers/Passes.h"
#include "compiler/Transforms/Fixed/Small.h"
#include "compiler/Transforms/Sparse/SparsityAnalysis.h"
#include "compiler/Transforms/Versions/Merge.h"
#include "dialects/Algebra/AlgebraDialect.h"

#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/ScopeExit.h"

#include <fmt/format.h>

using namespace mlir;
using namespace texc::versions;

namespace texc::pipelines {
namespace {

/// Another plan is kept if there are sizes at which it is this much cheaper than all the others.
constexpr double worthwhileGain = 8;
/// Each trial costs a planning, and each plan that is kept lengthens the code.
constexpr size_t mostTrials = 16;
constexpr size_t mostPlans = 6;

using OwnedFunction = OwningOpRef<func::FuncOp>;

/// Other sizes to plan for: the estimates, with one of them changed.
struct Trial {
  Sizes sizes;
  std::string purpose;
};

/// Each size in turn is made far larger than every extent, and then very small.
std::vector<Trial> findTrials(func::FuncOp function) {
  constexpr double growth = 32;
  constexpr double small = 4;
  const analysis::ExtentAnalysis extents(function);
  double largest = growth;
  for (const Value argument : function.getArguments())
    for (const analysis::Extent &extent : extents.getExtents(argument))
      largest = std::max(largest, static_cast<double>(extent.estimate));
  const SmallVector<BlockArgument> arguments = getSizeArguments(function);
  Sizes estimates;
  for (const Value argument : arguments)
    estimates.push_back(static_cast<double>(extents.getSize(argument).estimate));

  std::vector<Trial> trials;
  for (const double value : {std::min(growth * largest, 0x1p40), small})
    for (auto [position, argument] : llvm::enumerate(arguments)) {
      if (value == small && estimates[position] < worthwhileGain * small)
        continue;
      Trial &trial = trials.emplace_back(estimates);
      trial.sizes[position] = value;
      trial.purpose = fmt::format(
          "{} = {:.0f}", analysis::getUserName(argument).value_or(analysis::UserName{"n"}).text,
          value);
    }
  return trials;
}

OwnedFunction withEstimates(func::FuncOp written, const Sizes &sizes) {
  OwnedFunction copy = written.clone();
  for (auto [argument, size] : llvm::zip_equal(getSizeArguments(*copy), sizes))
    copy->setArgAttr(argument.getArgNumber(), algebra::estimateAttr,
                     Builder(written).getI64IntegerAttr(static_cast<int64_t>(size)));
  return copy;
}

/// A function of small arrays is planned for what it will get: one thread, calls that cost next to
/// nothing, and none of the library's kernels for contractions.
Options adaptToSizes(func::FuncOp function, Options options) {
  if (!function.getBody().hasOneBlock())
    return options;
  planning::Machine machine = analysis::getMachine(function);
  machine.inlineElements = options.inlineLimit.value_or(machine.inlineElements);
  machine.hasExceptions &= !options.noExceptions;
  machine.isInlined = fixed::isAllSmall(function, machine);
  if (!machine.hasExceptions || machine.isInlined) {
    constexpr double inlinedCallSeconds = 2e-9;
    machine.threads = 1;
    machine.callSeconds = inlinedCallSeconds;
    ContractionOptions &contraction = options.contraction;
    contraction.noGett = contraction.noTtgt = true;
    contraction.noLog |= !machine.isInlined;
    options.areSizesKnown |= !machine.hasExceptions;
  }
  analysis::setMachine(function, machine);
  return options;
}

class PlanVersions : public PassWrapper<PlanVersions, OperationPass<ModuleOp>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PlanVersions)

  explicit PlanVersions(Options options) : options(std::move(options)) {}

  StringRef getArgument() const override { return "texc-plan-versions"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    OpPassManager passes(func::FuncOp::getOperationName());
    addPlanningPasses(passes, options, Guards::Allowed);
    passes.getDependentDialects(registry);
  }

  void runOnOperation() override {
    const Options given = options;
    const llvm::scope_exit restore([&] { options = given; });
    for (func::FuncOp function : llvm::to_vector(getOperation().getOps<func::FuncOp>())) {
      options = adaptToSizes(function, given);
      const OwnedFunction written = function.clone();
      options.isPlain = needsPlainPlan(*written);
      if (failed(plan(function, options, Guards::Allowed)))
        return signalPassFailure();
      if (!function.getBody().hasOneBlock())
        continue;
      guard(function, *written);
      // The cost of sparse loops follows their entries, which no size tells.
      if (!options.areSizesKnown && !sparse::hasSparseOperands(*written))
        planForOtherSizes(function, *written);
    }
  }

private:
  LogicalResult plan(func::FuncOp function, const Options &wanted, Guards guards) {
    OpPassManager passes(func::FuncOp::getOperationName());
    addPlanningPasses(passes, wanted, guards);
    return runPipeline(passes, function);
  }

  /// A planned copy, or null if there is none within the options. That is no error.
  OwnedFunction tryPlan(func::FuncOp written, const Options &wanted, Guards guards) {
    const ScopedDiagnosticHandler silence(&getContext(), [](Diagnostic &) {});
    OwnedFunction copy = written.clone();
    getOperation().push_back(*copy);
    const LogicalResult planned = plan(*copy, wanted, guards);
    copy.get()->remove();
    return succeeded(planned) ? std::move(copy) : nullptr;
  }

  /// The planner estimates the memory of its intermediates, but how they pack into blocks of
  /// workspace is known only at the end. So under a limit, the best plan is tried first.
  bool needsPlainPlan(func::FuncOp written) {
    Options best = options;
    best.isPlain = false;
    return analysis::getMachine(written).memoryLimit > 0 &&
           !tryPlan(written, best, Guards::Allowed);
  }

  /// The fallback is the plan of `stable` or, if that takes too much memory, of the formula with
  /// its normal equations.
  void guard(func::FuncOp function, func::FuncOp written) {
    if (!isGuarded(function))
      return;
    planning::Machine machine = analysis::getMachine(written);
    int64_t &limit = machine.memoryLimit;
    if (limit > 0)
      limit = std::max<int64_t>(limit - getBackupBytes(function), 1);
    OwnedFunction limited = written.clone();
    analysis::setMachine(*limited, machine);
    Options safe = options;
    if (limit == 0 || buffers::getWorkspaceBytes(function.getBody()) <= limit)
      for (const Accuracy accuracy : {Accuracy::Stable, Accuracy::Fast}) {
        safe.accuracy = accuracy;
        if (const OwnedFunction fallback = tryPlan(*limited, safe, Guards::None))
          return addFallback(function, *fallback);
      }
    addRefusal(function, "the cheap plan is not accurate on these data, and no safe plan fits the "
                         "memory limit");
  }

  void planForOtherSizes(func::FuncOp function, func::FuncOp written) {
    const std::vector<Trial> trials = findTrials(written);
    if (trials.empty())
      return;
    const Polynomial least = countOperandElements(function);
    std::vector<Version> versions{{function, estimateWork(function), "the declared sizes"}};
    std::vector<OwnedFunction> owned;
    size_t tried = 0;
    for (const Trial &trial : trials) {
      const auto improvesOnAll = [&](const Polynomial &work) {
        return llvm::all_of(versions, [&](const Version &version) {
          return worthwhileGain * work.at(trial.sizes) <= version.work.at(trial.sizes);
        });
      };
      if (!improvesOnAll(least) || versions.size() == mostPlans || tried++ >= mostTrials)
        continue;
      const OwnedFunction resized = withEstimates(written, trial.sizes);
      OwnedFunction other = tryPlan(*resized, options, Guards::Allowed);
      if (!other || !improvesOnAll(estimateWork(*other)))
        continue;
      guard(*other, *resized);
      versions.push_back({*other, estimateWork(*other), trial.purpose});
      owned.push_back(std::move(other));
    }
    if (versions.size() > 1)
      branchOnSizes(versions);
  }

  Options options;
};

} // namespace

std::unique_ptr<Pass> createPlanVersionsPass(const Options &options) {
  return std::make_unique<PlanVersions>(options);
}

} // namespace texc::pipelines
