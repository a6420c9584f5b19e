#include "compiler/Analysis/Names.h"
#include "compiler/Analysis/Properties.h"
#include "compiler/Transforms/Reuse/Passes.h"
#include "compiler/Transforms/Sparse/SparsityAnalysis.h"
#include "dialects/Algebra/AlgebraOps.h"

#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace texc::algebra;

namespace texc::reuse {

#define GEN_PASS_DEF_CARRYVALUESPASS
#include "compiler/Transforms/Reuse/Passes.h.inc"

namespace {

/// The most ops that may lie between a variable and what is carried.
constexpr int deepest = 4;

class Carrier {
public:
  Carrier(RepeatOp loop, func::FuncOp function)
      : loop(loop), function(function), variables(loop.getVariables()) {}

  /// Carries one value, if there is any. The object is spent afterwards.
  bool carryOne() {
    for (Operation &early : llvm::reverse(*loop.getBody())) {
      if (!isCandidate(&early) || early.use_empty() || !followsFromVariables(early.getResult(0)))
        continue;
      for (Operation &late : *loop.getBody())
        if (&late != &early && late.getName() == early.getName() &&
            becomes(early.getResult(0), late.getResult(0)) && isWorthCarrying(&early)) {
          carry(early.getResult(0), late.getResult(0));
          return true;
        }
    }
    return false;
  }

private:
  static bool isCandidate(Operation *op) {
    return isa<NormOp>(op) || (isa<ProductOp, EinsumOp>(op) && op->getNumOperands() > 1);
  }

  bool isWorthCarrying(Operation *op) {
    // It reads the whole function, and most loops have nothing to carry.
    if (!sparsity)
      sparsity.emplace(function);
    const double elements = sparsity->extents.estimateElements(op->getResult(0));
    return !sparsity->isSparse(op->getResult(0)) &&
           llvm::any_of(op->getOperands(), [&](Value operand) {
             return elements <= sparsity->extents.estimateElements(operand) &&
                    !sparsity->isSparse(operand);
           });
  }

  const RepeatOp::Variable *findVariable(Value current) const {
    const auto *found = llvm::find_if(
        variables, [&](const RepeatOp::Variable &each) { return each.current == current; });
    return found == variables.end() ? nullptr : found;
  }

  bool isOutside(Value value) const { return RepeatOp(loop).isDefinedOutsideOfLoop(value); }

  /// Whether a few ops compute `value` from values that satisfy `isLeaf`.
  static bool isBuiltFrom(Value value, function_ref<bool(Value)> isLeaf, int depth = 0) {
    Operation *op = value.getDefiningOp();
    return isLeaf(value) ||
           (op && depth <= deepest && llvm::all_of(op->getOperands(), [&](Value operand) {
              return isBuiltFrom(operand, isLeaf, depth + 1);
            }));
  }

  /// Whether `value` changes with the variables and is close to them. No other can be carried, and
  /// looking for a match to each would take quadratic time in a long body.
  bool followsFromVariables(Value value) const {
    return isBuiltFrom(value, [&](Value leaf) { return isOutside(leaf) || findVariable(leaf); }) &&
           !isBuiltFrom(value, [&](Value leaf) { return isOutside(leaf); });
  }

  /// Whether `early` has, in the next pass, the value that `late` has in this one.
  bool becomes(Value early, Value late, int depth = 0) const {
    if (isOutside(early))
      return early == late;
    if (const RepeatOp::Variable *variable = findVariable(early))
      return variable->next->get() == late;
    Operation *first = early.getDefiningOp();
    Operation *second = late.getDefiningOp();
    return first && second && depth <= deepest && first->getNumRegions() == 0 &&
           first->getName() == second->getName() && early.getType() == late.getType() &&
           first->getAttrDictionary() == second->getAttrDictionary() &&
           llvm::equal(first->getOperands(), second->getOperands(),
                       [&](Value left, Value right) { return becomes(left, right, depth + 1); });
  }

  /// Computes before the loop what `value` is in the first pass.
  Value createInitial(OpBuilder &builder, Value value) const {
    if (isOutside(value))
      return value;
    if (const RepeatOp::Variable *variable = findVariable(value))
      return variable->initial->get();
    IRMapping operands;
    for (const Value operand : value.getDefiningOp()->getOperands())
      if (!operands.contains(operand))
        operands.map(operand, createInitial(builder, operand));
    return builder.clone(*value.getDefiningOp(), operands)->getResult(0);
  }

  /// Adds the names of the operands that `value` is computed from.
  void findNames(Value value, SetVector<StringAttr> &names) const {
    Operation *op = value.getDefiningOp();
    if (const std::optional<analysis::UserName> name = analysis::getUserName(value))
      names.insert(StringAttr::get(value.getContext(), name->text));
    else if (op && (!isOutside(value) || isa<AssumeOp, TransposeOp>(op)))
      for (const Value operand : op->getOperands())
        findNames(operand, names);
  }

  /// `B_gram` for B'*B, and `A_x_product` for A*x.
  std::string makeName(Value value) const {
    SetVector<StringAttr> names;
    findNames(value, names);
    std::string name;
    for (const StringAttr part : names)
      name += part.str() + "_";
    return name + (value.getDefiningOp<NormOp>() ? "norm" : names.size() == 1 ? "gram" : "product");
  }

  // Always safe: the same ops have been applied to the same values, one pass earlier.
  void carry(Value early, Value late) {
    OpBuilder builder(loop.getOperation());
    const std::string name = makeName(early);
    const PropertiesAttr facts = analysis::PropertyAnalysis(function).getProperties(early);
    loop = loop.addVariable(createInitial(builder, early), late, name);
    const Value current = loop.getVariables().back().current;
    builder.setInsertionPointToStart(loop.getBody());
    early.replaceAllUsesWith(
        AssumeOp::create(builder, early.getLoc(), early.getType(), current, facts));
    for (Operation &op : llvm::make_early_inc_range(llvm::reverse(*loop.getBody())))
      if (isOpTriviallyDead(&op) && !isa<RepeatOp>(op))
        op.erase();
  }

  RepeatOp loop;
  func::FuncOp function;
  const SmallVector<RepeatOp::Variable> variables;
  std::optional<sparse::SparsityAnalysis> sparsity;
};

struct CarryValues : impl::CarryValuesPassBase<CarryValues> {
  void runOnOperation() override {
    // Carrying replaces a loop's op, but keeps its place among the others.
    constexpr int mostCarried = 32;
    SmallVector<RepeatOp> loops = findLoops(getOperation());
    for (size_t position = 0; position < loops.size(); ++position)
      for (int carried = 0; carried < mostCarried && loops[position].estimateCount() >= 2 &&
                            Carrier(loops[position], getOperation()).carryOne();
           ++carried)
        loops = findLoops(getOperation());
  }
};

} // namespace
} // namespace texc::reuse
