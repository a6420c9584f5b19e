#include "compiler/Analysis/Expressions.h"
#include "compiler/Analysis/Machine.h"
#include "compiler/Analysis/Names.h"
#include "compiler/Planning/Kernels/Dense/Decompositions.h"
#include "compiler/Transforms/Factorizations/Passes.h"
#include "dialects/Algebra/AlgebraOps.h"
#include "dialects/Kernel/KernelOps.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/TypeSwitch.h"

#include <fmt/core.h>

using namespace mlir;
using texc::kernel::Operand;
using texc::la::Decomposition;

namespace texc::factorizations {

#define GEN_PASS_DEF_LOWERFACTORIZATIONSPASS
#include "compiler/Transforms/Factorizations/Passes.h.inc"

namespace {

using Factors = SmallVector<Value, 3>;

/// The user's name for a matrix, also under a promise.
std::optional<analysis::UserName> findName(Value matrix) {
  if (std::optional<analysis::UserName> name = analysis::getUserName(matrix))
    return name;
  if (const StringRef assigned = analysis::getAssignedName(matrix); !assigned.empty())
    return analysis::UserName{assigned.str()};
  auto promise = matrix.getDefiningOp<algebra::AssumeOp>();
  return promise ? findName(promise.getInput()) : std::nullopt;
}

/// Each `lower` returns the factors in the order of the op's results.
class Lowering {
public:
  explicit Lowering(func::FuncOp function)
      : builder(function.getLoc(), function.getContext()), extents(function),
        machine(analysis::getMachine(function)), taken(analysis::getOperandNames(function)) {}

  /// None if `op` is no factorization.
  Factors lowerAny(Operation *op) {
    builder.setInsertionPoint(op);
    builder.setLoc(op->getLoc());
    Factors factors = llvm::TypeSwitch<Operation *, Factors>(op)
                          .Case<algebra::CholOp, algebra::EighOp, algebra::QrOp, algebra::SvdOp>(
                              [&](auto known) { return lower(known); })
                          .Default(Factors());
    for (auto [position, factor] : llvm::enumerate(factors))
      factor = algebra::AssumeOp::create(
          builder, factor.getType(), factor,
          cast<algebra::PropertiesOpInterface>(op).getResultProperties(position));
    return factors;
  }

private:
  Factors lower(algebra::CholOp op) {
    const std::string name = getName(op, "L");
    const Value packed = create<kernel::CholeskyOp>(
        op, {}, {{op.getInput()}}, describe(op, Decomposition::Cholesky, name, name))[0];
    const kernel::Step step{.formula = fmt::format("{0} = tril({0})", name),
                            .name = name,
                            .seconds = getMachine(op).seconds(0, 2 * extents.estimateElements(op)),
                            .reason = "the zeros of the factor are stored too"};
    const Operand triangle{packed, {.structure = kernel::Structure::Lower}};
    return {kernel::CopyTriangleOp::create(builder, triangle, createLike(op), step).getResult(0)};
  }

  /// The kernel that forms Q factors two stacked matrices, of which the second has no rows here.
  Factors lower(algebra::QrOp op) {
    const std::string q = getName(op.getQ(), "Q");
    const std::string names = q + ", " + getName(op.getR(), "R");
    const Value none = extents.createEmpty(
        builder, op.getLoc(), {analysis::Extent{0}, extents.getExtents(op.getR()).back()},
        getElementTypeOrSelf(op.getR()));
    return create<kernel::StackedQrOp>(op, {{op.getInput()}, {none}},
                                       {createLike(op.getQ()), createLike(op.getR())},
                                       describe(op, Decomposition::StackedQr, names, names));
  }

  Factors lower(algebra::EighOp op) {
    const std::string w = getName(op.getW(), "w");
    const std::string z = getName(op.getZ(), "Z");
    const Factors results =
        create<kernel::EigOp>(op, {}, {{op.getInput()}, createLike(op.getW())},
                              describe(op, Decomposition::Eigen, w + ", " + z, z + ", " + w));
    return {results[1], results[0]};
  }

  Factors lower(algebra::SvdOp op) {
    std::string names = getName(op.getU(), "U");
    names += ", " + getName(op.getS(), "s");
    names += ", " + getName(op.getV(), "V");
    return create<kernel::SvdOp>(op, {},
                                 {{op.getInput()}, createLike(op.getS()), createLike(op.getV())},
                                 describe(op, Decomposition::Svd, names, names));
  }

  /// With a subject, QR would refuse dependent columns, as it must for an inverse.
  template <class Kernel>
  Factors create(Operation *op, ArrayRef<Operand> inputs, ArrayRef<Operand> outputs,
                 const kernel::Step &step) {
    auto call = Kernel::create(builder, inputs, outputs, step);
    if (const auto name = findName(op->getOperand(0)); name && !isa<algebra::QrOp>(op))
      call.setSubject(name->text);
    return call.getResults();
  }

  /// `results` lists the names in the order of the op, and `outputs` in that of the kernel.
  kernel::Step describe(Operation *op, Decomposition decomposition, const std::string &results,
                        const std::string &outputs) const {
    const Value input = op->getOperand(0);
    const SmallVector<analysis::Extent> shape = extents.getExtents(input);
    const la::DecompositionInfo &info = la::describe(decomposition);
    const double flops = info.flops(static_cast<double>(shape[0].estimate),
                                    static_cast<double>(shape[1].estimate), /*bands=*/0);
    const analysis::UserName name = findName(input).value_or(analysis::UserName{"..."});
    return {.formula = fmt::format("{} = {}({}{})", results, op->getName().stripDialect().str(),
                                   name.text, name.reversed ? "'" : ""),
            .name = outputs,
            .flops = flops,
            .seconds = getMachine(op).seconds(flops, 2 * extents.estimateElements(input),
                                              info.efficiency) +
                       info.latency(getMachine(op), static_cast<double>(shape[1].estimate)),
            .reason = "the program asks for the factors"};
  }

  /// The user's name, or else a new one.
  std::string getName(Value factor, StringRef stem) {
    if (const auto name = analysis::getEventualName(factor); name && !name->reversed)
      return name->text;
    std::string name = stem.str();
    for (int number = 2; !taken.insert(name).second; ++number)
      name = stem.str() + std::to_string(number);
    return name;
  }

  Operand createLike(Value like) {
    return {extents.createEmpty(builder, like.getLoc(), extents.getExtents(like),
                                getElementTypeOrSelf(like))};
  }

  planning::Machine getMachine(Operation *op) const {
    return analysis::forScalars(machine, op->getResult(0).getType());
  }

  ImplicitLocOpBuilder builder;
  const analysis::ExtentAnalysis extents;
  const planning::Machine machine;
  llvm::StringSet<> taken;
};

struct LowerFactorizations : impl::LowerFactorizationsPassBase<LowerFactorizations> {
  void runOnOperation() override {
    Lowering lowering(getOperation());
    // The ops are replaced together, since the analysis does not know the new values.
    SmallVector<std::pair<Operation *, Factors>> replacements;
    getOperation().walk([&](Operation *op) {
      if (analysis::isLinearAlgebra(op))
        return;
      if (Factors factors = lowering.lowerAny(op); !factors.empty())
        replacements.emplace_back(op, std::move(factors));
    });
    for (const auto &[op, factors] : replacements) {
      op->replaceAllUsesWith(factors);
      op->erase();
    }
  }
};

} // namespace
} // namespace texc::factorizations
