#include "compiler/Analysis/Machine.h"
#include "compiler/Transforms/Contraction/BlockProgram.h"
#include "compiler/Transforms/Contraction/Formulas.h"
#include "compiler/Transforms/Contraction/Passes.h"
#include "dialects/Kernel/KernelOps.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace texc::planning;

namespace texc::contraction {

#define GEN_PASS_DEF_LOWERCONTRACTIONSPASS
#include "compiler/Transforms/Contraction/Passes.h.inc"

namespace {

/// Builds the kernel of one call. The overloads of `operator()` take its method.
class KernelBuilder {
public:
  KernelBuilder(BlockProgram &block, const Call &call, Formulas &formulas)
      : block(block), call(call), builder(block.getOriginal(call.result).getDefiningOp()),
        location(block.getOriginal(call.result).getLoc()),
        element(getElementTypeOrSelf(block.getOriginal(call.result))),
        nameOf(block.program.nameIndices(call.output.indices, call.inputs)),
        step{.formula = formulas.spell(call),
             .name = formulas.nameOf(call),
             .flops = call.flops,
             .seconds = call.seconds,
             .reason = call.reason,
             .runnersUp = call.runnersUp} {}

  Operation *operator()(const Gett &gett) {
    const bool automatic = gett.mc == 0 && gett.kc == 0 && gett.nc == 0;
    return create<kernel::GettOp>(automatic
                                      ? DenseI64ArrayAttr()
                                      : builder.getDenseI64ArrayAttr({gett.mc, gett.kc, gett.nc}));
  }

  Operation *operator()(const Transposition &) { return create<kernel::PermuteOp>(); }

  Operation *operator()(const LoopNest &nest) {
    return create<kernel::LoopsOp>(names(nest.order), flag(nest.parallel));
  }

  Operation *operator()(const LoopsOverGemm &gemm) {
    if (call.output.indices.size() == 2 && gemm.m.size() == 1 && gemm.n.size() == 1 &&
        call.inputs[0].indices.size() == 2 && call.inputs[1].indices.size() == 2)
      return createGemm(gemm);
    return create<kernel::LoopGemmOp>(names(gemm.m), names(gemm.n), names(gemm.k),
                                      names(gemm.loops), flag(gemm.batched));
  }

  Operation *operator()(const Ttgt &) { llvm_unreachable("a schedule spells TTGT out"); }

private:
  ArrayAttr names(ArrayRef<Index> indices) {
    return algebra::getIndexNamesAttr(builder.getContext(), nameOf(indices));
  }

  UnitAttr flag(bool set) { return set ? builder.getUnitAttr() : UnitAttr(); }

  Value scalar(const Coefficient &coefficient) {
    return block.createCoefficient(builder, location, coefficient, element);
  }

  Value destination() {
    return call.initial ? block.getValue(*call.initial)
                        : block.extents.createEmpty(builder, location,
                                                    block.getExtents(call.output.indices), element);
  }

  Operation *createGemm(const LoopsOverGemm &gemm) {
    const auto matrix = [](Value value, const Factor &factor, const IndexList &rows) {
      return kernel::Operand{value, {.transposed = factor.indices.front() != rows.front()}};
    };
    const Factor &a = call.inputs[0];
    const Factor &b = call.inputs[1];
    const std::array inputs{
        kernel::Operand{scalar(call.alpha)}, matrix(block.getValue(a.tensor), a, gemm.m),
        matrix(block.getValue(b.tensor), b, gemm.k), kernel::Operand{scalar(call.beta)}};
    return kernel::GemmOp::create(builder, location, inputs,
                                  matrix(destination(), call.output, gemm.m), step);
  }

  template <class Op, class... Method>
  Operation *create(Method... method) {
    SmallVector<Value> inputs;
    SmallVector<Attribute> inputIndices;
    for (const Factor &input : call.inputs) {
      inputs.push_back(block.getValue(input.tensor));
      inputIndices.push_back(names(input.indices));
    }
    const Value alpha = scalar(call.alpha);
    const Value beta = scalar(call.beta);
    SmallVector<Value> outputs;
    SmallVector<Attribute> outputIndices;
    if (!call.output.indices.empty()) {
      outputs.push_back(destination());
      outputIndices.push_back(names(call.output.indices));
    }
    const Type type = outputs.empty() ? element : outputs.front().getType();
    return Op::create(builder, location, TypeRange(type), alpha, inputs, beta, outputs,
                      builder.getArrayAttr(inputIndices), builder.getArrayAttr(outputIndices),
                      method..., kernel::StepAttr::get(builder.getContext(), step));
  }

  BlockProgram &block;
  const Call &call;
  OpBuilder builder;
  Location location;
  Type element;
  IndexNamer nameOf;
  kernel::Step step;
};

class LowerContractionsPass : public impl::LowerContractionsPassBase<LowerContractionsPass> {
public:
  LowerContractionsPass() = default;
  explicit LowerContractionsPass(LowerContractionsPassOptions options, Advisor advisor = {})
      : Base(std::move(options)), advisor(std::move(advisor)) {}

  void runOnOperation() override {
    for (const std::string &name : strategies)
      if (!llvm::is_contained({"log", "ttgt", "gett", "loops"}, name)) {
        getOperation().emitError() << "unknown strategy '" << name << "'";
        return signalPassFailure();
      }
    machine = analysis::getMachine(
        getOperation(),
        {.threads = threads, .vectorBytes = vectorBytes, .memoryLimit = memoryLimit});
    Formulas formulas(getOperation());
    for (Block *body : findEinsumBlocks(getOperation()))
      if (failed(lower(*body, formulas)))
        return signalPassFailure();
  }

private:
  ScheduleOptions getOptions(const BlockProgram &block) const {
    const auto allows = [&](StringRef name) {
      return strategies.empty() || llvm::is_contained(strategies, name);
    };
    return {.machine = analysis::forScalars(machine, block.getElementType()),
            .strategies = {allows("log"), allows("ttgt"), allows("gett"), allows("loops")},
            .memory = block.elementsIn(machine.memoryLimit),
            .advisor = advisor};
  }

  LogicalResult lower(Block &body, Formulas &formulas) const {
    BlockProgram block(body);
    removeCopies(block.program);
    const auto plan = schedule(block.program, getOptions(block));
    formulas.enter(block);
    if (const auto *refusal = std::get_if<Refusal>(&plan))
      return emitError(block.getOriginal(refusal->call.result).getLoc())
             << "cannot evaluate " << formulas.spell(refusal->call) << ": " << refusal->reason;
    for (const Call &call : std::get<std::vector<Call>>(plan))
      block.setValue(call.output.tensor,
                     std::visit(KernelBuilder(block, call, formulas), call.method)->getResult(0));
    block.commit();
    return success();
  }

  Advisor advisor;
  Machine machine;
};

} // namespace

std::unique_ptr<Pass> createLowerContractionsPass(LowerContractionsPassOptions options,
                                                  Advisor advisor) {
  return std::make_unique<LowerContractionsPass>(std::move(options), std::move(advisor));
}

} // namespace texc::contraction
