#include "compiler/Analysis/Extents.h"
#include "compiler/Analysis/HlsFunction.h"
#include "compiler/Analysis/Spmv.h"
#include "compiler/Planning/Kernels/Hls/Latency.h"
#include "compiler/Transforms/Hls/Passes.h"
#include "dialects/Algebra/AlgebraOps.h"
#include "dialects/Algebra/ElementTypes.h"
#include "dialects/Kernel/KernelOps.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/StringExtras.h"

#include <fmt/core.h>

using namespace mlir;

namespace texc::hls {

#define GEN_PASS_DEF_SCHEDULESPMVPASS
#include "compiler/Transforms/Hls/Passes.h.inc"

namespace {

/// The lengths of the rows of `matrix` or, if `mode` is 1, of its columns.
FailureOr<RowLengths> findRowLengths(func::FuncOp function, Value matrix, int mode,
                                     const analysis::ExtentAnalysis &analysis) {
  constexpr int64_t usualLength = 10;
  const SmallVector<analysis::Extent> extents = analysis.getExtents(matrix);
  const int64_t rows = extents[mode].estimate;
  int64_t entries = rows * std::min(usualLength, extents[1 - mode].estimate);
  if (auto argument = dyn_cast<BlockArgument>(matrix);
      argument && argument.getOwner() == &function.front()) {
    const unsigned position = argument.getArgNumber();
    if (const Attribute given = function.getArgAttr(position, analysis::rowLengthsAttr)) {
      const std::optional<RowLengths> lengths = analysis::readRowLengths(given);
      if (!lengths)
        return emitError(argument.getLoc())
               << analysis::rowLengthsAttr << " must be an array<i64> of lengths and counts";
      if (mode == 0)
        return *lengths;
    }
    if (auto nonzeros = function.getArgAttrOfType<IntegerAttr>(position, algebra::nonzerosAttr))
      entries = nonzeros.getInt();
  }
  return spreadEvenly(rows, entries);
}

void explainOuterPipelining(Location location, const RowLengths &rows) {
  InFlightDiagnostic warning =
      emitWarning(location)
      << "pipelining the outer loop has no effect, so the baseline is used: an HLS tool must first "
         "unroll the inner loop completely, and cannot, because its bound is a row's length, which "
         "is variable and read from memory";
  if (rows.size() > 1)
    warning << "; these rows have from " << rows.begin()->first << " to " << rows.rbegin()->first
            << " entries";
  warning << ". The streaming schedule is the one that overlaps rows";
}

std::string describe(const Estimate &chosen, const Request &request) {
  const bool isFree = request.schedule == Schedule::Auto && !request.split && !request.maxAdders;
  return fmt::format("the synthesizable kernel, {}{}: about {} cycles, the fewest {}",
                     getKeyword(chosen.schedule),
                     hasSplit(chosen.schedule) ? fmt::format(" with S = {}", chosen.split) : "",
                     chosen.cycles, isFree ? "of any schedule" : "that the options allow");
}

double countFlops(const Workload &work) {
  double flops = 0;
  for (const auto &[length, count] : work.rows)
    flops += static_cast<double>(count) * ((2 * length) + work.scales + work.adds);
  return flops;
}

Request withUsualLatencies(Request request, Type element) {
  const Latencies &usual =
      algebra::getElementInfo(element).isSingle ? singleLatencies : doubleLatencies;
  for (int Latencies::*cycles : {&Latencies::add, &Latencies::multiply, &Latencies::load})
    if (request.latencies.*cycles == 0)
      request.latencies.*cycles = usual.*cycles;
  return request;
}

struct ScheduleSpmv : impl::ScheduleSpmvPassBase<ScheduleSpmv> {
  using Base::Base;

  void runOnOperation() override {
    if (!getOperation().isExternal() && failed(run(getOperation())))
      signalPassFailure();
  }

  LogicalResult run(func::FuncOp function) {
    const std::optional<Schedule> wanted = parseSchedule(schedule.getValue());
    if (!wanted)
      return emitError(function.getLoc()) << "unknown schedule '" << StringRef(schedule) << "'";
    const Request request{*wanted, split, maxAdders, {addLatency, multiplyLatency, loadLatency}};
    if (const std::optional<std::string> fault = findFault(request))
      return emitError(function.getLoc()) << *fault;
    std::optional<analysis::Spmv> whole;
    if (synthesize) {
      whole = analysis::readSpmv(function);
      if (!whole)
        return failure();
    }

    const analysis::ExtentAnalysis extents(function);
    bool found = false;
    const WalkResult walk = function.walk([&](kernel::SparseLoopsOp op) -> WalkResult {
      const std::optional<int> mode = analysis::getSpmvMode(op);
      if (!mode)
        return success();
      found = true;
      const FailureOr<RowLengths> rows =
          findRowLengths(function, op.getInputs().front(), *mode, extents);
      if (failed(rows))
        return failure();
      const bool scales =
          !matchPattern(op.getAlpha(), m_OneFloat()) || (whole && !whole->beta.empty());
      choose(op, *mode, {*rows, scales, op.getAccumulate()},
             withUsualLatencies(request, op.getAlpha().getType()));
      return success();
    });
    if (!found)
      emitWarning(function.getLoc()) << "the synthesizable kernel is not used: there is no product "
                                        "of a sparse matrix and a dense vector";
    return failure(walk.wasInterrupted());
  }

  void choose(kernel::SparseLoopsOp op, int mode, const Workload &work, const Request &request) {
    MLIRContext *context = op.getContext();
    if (request.schedule == Schedule::Outer)
      explainOuterPipelining(op.getLoc(), work.rows);
    analysis::setSchedules(op, compareSchedules(work, request));
    const auto format = mode == 0 ? kernel::SparseFormat::Csr : kernel::SparseFormat::Csc;
    op.setLayoutsAttr(
        ArrayAttr::get(context, kernel::LayoutAttr::get(context, format, {mode, 1 - mode}, {})));
    op.removeOrderingAttr();

    const Estimate chosen = *analysis::getChosenSchedule(op);
    kernel::Step step = op.getStepAttr() ? op.getStepAttr().getValue() : kernel::Step{};
    step.reason = describe(chosen, request);
    step.runnersUp.clear();
    if (synthesize) {
      step.flops = countFlops(work);
      step.seconds = static_cast<double>(chosen.cycles) * clock * 1e-9;
      if (auto equations = getOperation()->getAttrOfType<ArrayAttr>(algebra::equationsAttr))
        step.formula = llvm::join(equations.getAsValueRange<StringAttr>(), "; ");
    }
    op.setStepAttr(kernel::StepAttr::get(context, step));
  }
};

} // namespace
} // namespace texc::hls
