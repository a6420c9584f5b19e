// The steps of a plan in order, each with its formula and the temporaries that it starts.
#include "compiler/Analysis/Names.h"
#include "compiler/Target/Cpp/FixedCalls.h"
#include "compiler/Target/Cpp/GroupPrinter.h"
#include "compiler/Target/Cpp/LoopPrinter.h"
#include "compiler/Target/Cpp/VersionPrinter.h"
#include "compiler/Transforms/Fixed/Small.h"
#include "dialects/Algebra/AlgebraOps.h"
#include "dialects/Kernel/KernelOps.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/TypeUtilities.h"

#include <fmt/core.h>

using namespace mlir;

namespace texc::cpp {
namespace {

class BodyPrinter {
public:
  explicit BodyPrinter(Printer &printer) : printer(printer) {}

  void print(Block &body) {
    printer.openBody(body);
    printPlan(body);
    printer.closeBody(body);
  }

private:
  void printPlan(Block &block) {
    printBlock(block);
    detachOutputs(block);
  }

  void printBlock(Block &block) {
    for (Operation &op : block.without_terminator()) {
      if (isa<kernel::WorkspaceOp, memref::AllocaOp, algebra::UntilOp>(op))
        continue;
      const SmallVector<std::string> declarations = bindTemporaries(&op);
      auto kernel = dyn_cast<kernel::KernelOpInterface>(op);
      if (kernel && mayTakeLong(&op))
        printCheckpoint(&op, "");
      if (kernel)
        printComment(kernel);
      for (const std::string &declaration : declarations)
        printer.out.line(declaration);
      if (auto loop = dyn_cast<algebra::RepeatOp>(op); loop && op.hasAttr(fixed::groupedAttr))
        printGroupedLoop(printer, loop, [&] { printBlock(*loop.getBody()); });
      else if (loop)
        printLoop(printer, loop, [&] { printPass(loop); });
      else if (auto guard = dyn_cast<kernel::GuardOp>(op))
        printVersions(printer, guard, [&](Block &plan) { printPlan(plan); });
      else if (auto branch = dyn_cast<kernel::BySizeOp>(op))
        printVersions(printer, branch, [&](Block &plan) { printPlan(plan); });
      else
        printer.print(&op);
      printer.closeStatement(&op);
      if (kernel)
        printer.out.blank();
    }
    storePartsOfGroup(printer, block);
  }

  void printPass(algebra::RepeatOp loop) {
    printCheckpoint(&loop.getBody()->front(), printer.scalar(loop.getPass()).text);
    printBlock(*loop.getBody());
  }

  /// Whether a step touches more than small arrays.
  static bool mayTakeLong(Operation *step) {
    const auto isLarge = [](Type type) {
      return isa<ShapedType, kernel::SparseType>(type) &&
             !fixed::isSmall(type, planning::Machine().inlineElements);
    };
    return step
        ->walk([&](Operation *op) {
          return llvm::any_of(op->getOperandTypes(), isLarge) ? WalkResult::interrupt()
                                                              : WalkResult::advance();
        })
        .wasInterrupted();
  }

  /// A batch, whose passes run side by side, counts as one step.
  void printCheckpoint(Operation *next, StringRef pass) {
    if (!printer.isHosted)
      return;
    for (auto loop = next->getParentOfType<algebra::RepeatOp>(); loop;
         loop = loop->getParentOfType<algebra::RepeatOp>())
      if (loop.getParallel() || loop->hasAttr(fixed::groupedAttr))
        return;
    printer.include("<texc/progress.hpp>");
    printer.printCall("texc::checkpoint", {pass.str()});
  }

  /// A sparse output that is a copy or a part of an operand must not go on borrowing that operand's
  /// arrays.
  void detachOutputs(Block &body) {
    for (auto store : body.getOps<kernel::SparseStoreOp>())
      if (const Value value = store.getValue();
          isa<BlockArgument>(value) ||
          isa<kernel::SparseExtractOp, kernel::SparseLoadOp>(value.getDefiningOp()))
        printer.out.line(printer.variable(store.getArgument()) + ".ownArrays();");
  }

  /// The plan names values and the code their buffers, so a comment links the two if they differ.
  void printComment(kernel::KernelOpInterface op) {
    printer.out.blank();
    const kernel::StepAttr step = op.getStepAttr();
    if (!step || step.getFormula().empty())
      return;
    std::string text = step.getFormula().str();
    const OperandRange outputs = cast<DestinationStyleOpInterface>(op.getOperation()).getDpsInits();
    const StringRef name = step.getName().split(',').first;
    if (!outputs.empty() && !name.empty() && name != printer.variable(outputs.front()))
      text += ", stored in " + printer.variable(outputs.front());
    printer.out.comment(text);
  }

  /// Names the temporaries that `op` is the first to use, and returns their declarations.
  SmallVector<std::string> bindTemporaries(Operation *op) {
    SmallVector<std::string> declarations;
    const auto bindIfNew = [&](Value array, StringRef hint) {
      Operation *temporary = array.getDefiningOp();
      if (!isa_and_present<kernel::WorkspaceOp, memref::AllocaOp>(temporary) ||
          op->isAncestor(temporary) || !declared.insert(array).second)
        return;
      const std::optional<analysis::UserName> variable = analysis::getUserName(array);
      const std::string name = printer.names.take(variable ? variable->text : hint);
      auto workspace = dyn_cast<kernel::WorkspaceOp>(temporary);
      declarations.push_back(workspace ? bind(workspace, name)
                                       : declareOnStack(printer, array, name));
    };
    if (auto kernel = dyn_cast<DestinationStyleOpInterface>(op))
      for (auto [position, output] : llvm::enumerate(kernel.getDpsInits()))
        bindIfNew(output, resultName(op, position));
    op->walk([&](Operation *nested) {
      for (const Value operand : nested->getOperands())
        bindIfNew(operand, "t");
    });
    return declarations;
  }

  std::string bind(kernel::WorkspaceOp temporary, const std::string &name) {
    SmallVector<Expression> extents;
    SmallVector<std::string> arguments;
    auto size = temporary.getSizes().begin();
    for (const int64_t extent : temporary.getType().getShape()) {
      extents.push_back(ShapedType::isDynamic(extent) ? printer.scalar(*size++)
                                                      : Expression::integer(extent));
      arguments.push_back(extents.back().text);
    }
    printer.bindArray(temporary, name, extents);
    return fmt::format(
        "const auto {} = {};", name,
        printer.spellWorkspace(temporary.getBlock(), temporary.getType(), arguments));
  }

  Printer &printer;
  DenseSet<Value> declared;
};

} // namespace

std::string resultName(Operation *op, unsigned position) {
  if (std::string name = analysis::getResultName(op, position); !name.empty())
    return name;
  const OperandRange outputs = cast<DestinationStyleOpInterface>(op).getDpsInits();
  if (position < outputs.size() && getElementTypeOrSelf(outputs[position]).isInteger())
    return "pivots";
  return "t";
}

void printBody(Printer &printer, Block &body) { BodyPrinter(printer).print(body); }

} // namespace texc::cpp
