#include "compiler/Transforms/Buffers/Passes.h"
#include "compiler/Transforms/Buffers/Reversals.h"
#include "dialects/Algebra/AlgebraOps.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;

namespace texc::buffers {

#define GEN_PASS_DEF_RESOLVELAYOUTSPASS
#include "compiler/Transforms/Buffers/Passes.h.inc"

namespace {

/// Restates the attributes of a row-major operand, and says whether its dimensions are to be
/// reversed.
bool resolve(NamedAttrList &attributes, Type type) {
  if (cast<RankedTensorType>(type).getRank() < 2)
    return false;
  Builder builder(type.getContext());
  attributes.set(algebra::reversedAttr, builder.getUnitAttr());
  if (const auto extents = dyn_cast_or_null<ArrayAttr>(attributes.get(algebra::extentsAttr)))
    attributes.set(algebra::extentsAttr,
                   builder.getArrayAttr(llvm::to_vector(llvm::reverse(extents))));
  return true;
}

/// Has the readers of the row-major `argument` read it through a reversal, in place of a cast.
void resolveArgument(BlockArgument argument, NamedAttrList &attributes) {
  const SmallVector<Operation *> casts =
      llvm::filter_to_vector(argument.getUsers(), algebra::isStorageCast);
  for (Operation *cast : casts) {
    cast->getResult(0).replaceAllUsesWith(argument);
    cast->erase();
  }
  argument.setType(cast<RankedTensorType>(argument.getType()).dropEncoding());
  if (!resolve(attributes, argument.getType()))
    return;
  argument.setType(reversed(argument.getType()));
  auto builder = OpBuilder::atBlockBegin(argument.getOwner());
  const Value logical = createReversal(builder, argument);
  argument.replaceAllUsesExcept(logical, logical.getDefiningOp());
}

// Setting the attributes of one operand copies those of all, so they are set together.
void resolveArguments(func::FuncOp function) {
  SmallVector<DictionaryAttr> all(function.getNumArguments());
  for (const BlockArgument argument : llvm::reverse(function.getArguments())) {
    NamedAttrList attributes(function.getArgAttrDict(argument.getArgNumber()));
    if (algebra::isRowMajor(argument.getType()))
      resolveArgument(argument, attributes);
    all[argument.getArgNumber()] = attributes.getDictionary(function.getContext());
  }
  function.setAllArgAttrs(all);
}

void resolveResult(OpOperand &result, NamedAttrList &attributes) {
  Operation *cast = result.get().getDefiningOp();
  result.set(algebra::lookThroughStorageCast(result.get()));
  if (algebra::isStorageCast(cast) && cast->use_empty())
    cast->erase();
  OpBuilder builder(result.getOwner());
  if (resolve(attributes, result.get().getType()))
    result.set(createReversal(builder, result.get()));
}

void resolveResults(func::FuncOp function) {
  SmallVector<DictionaryAttr> all;
  for (auto [result, type] : llvm::zip_equal(function.front().getTerminator()->getOpOperands(),
                                             function.getResultTypes())) {
    NamedAttrList attributes(function.getResultAttrDict(result.getOperandNumber()));
    if (algebra::isRowMajor(type))
      resolveResult(result, attributes);
    all.push_back(attributes.getDictionary(function.getContext()));
  }
  function.setAllResultAttrs(all);
}

/// Whether `value` is a sparse argument, perhaps transposed.
bool isSparseArgument(Value value) {
  while (isa_and_present<algebra::AssumeOp, algebra::TransposeOp>(value.getDefiningOp()))
    value = value.getDefiningOp()->getOperand(0);
  return algebra::isStoredSparse(algebra::lookThroughStorageCast(value).getType());
}

/// Whether the indices of a sparse argument select along `dimension` of a matrix, and along no
/// other.
bool isSelected(Value matrix, unsigned dimension) {
  return llvm::any_of(matrix.getUses(), [&](OpOperand &use) {
    Operation *op = use.getOwner();
    const unsigned position = use.getOperandNumber();
    if (isa<algebra::AssumeOp, algebra::TransposeOp>(op))
      return cast<ShapedType>(op->getResult(0).getType()).getRank() == 2 &&
             isSelected(op->getResult(0), isa<algebra::AssumeOp>(op) ? dimension : 1 - dimension);
    if (isa<algebra::ProductOp>(op))
      return dimension == 0 && position > 0 && isSparseArgument(op->getOperand(position - 1));
    auto einsum = dyn_cast<algebra::EinsumOp>(op);
    return einsum &&
           llvm::any_of(llvm::seq<unsigned>(einsum.getInputs().size()), [&](unsigned other) {
             const algebra::IndexNames own = einsum.getInputNames(position);
             return isSparseArgument(op->getOperand(other)) &&
                    llvm::is_contained(einsum.getInputNames(other), own[dimension]) &&
                    !llvm::is_contained(einsum.getInputNames(other), own[1 - dimension]);
           });
  });
}

using Variable = algebra::RepeatOp::Variable;

/// If a variable is to be stored reversed, how it is described from then on.
std::optional<Variable> chooseLayout(Variable variable, const DenseSet<Attribute> &rowMajorNames) {
  const auto type = dyn_cast<RankedTensorType>(variable.current.getType());
  if (!type || type.getRank() < 2 || llvm::is_contained(type.getShape(), 1))
    return std::nullopt;
  if (rowMajorNames.contains(variable.name))
    variable.reversed = true;
  else if (type.getRank() == 2 &&
           (isSelected(variable.current, 0) || isSelected(variable.next->get(), 0)))
    variable.name = StringAttr::get(type.getContext(), variable.name.getValue() + "_t");
  else
    return std::nullopt;
  return variable;
}

void reverseVariable(algebra::RepeatOp loop, const Variable &variable) {
  OpBuilder builder(loop);
  loop.redefine(variable, reversed(variable.current.getType()));
  const auto restore = [&](Value stored) {
    if (stored.use_empty())
      return;
    const Value logical = createReversal(builder, stored);
    stored.replaceAllUsesExcept(logical, logical.getDefiningOp());
  };
  variable.initial->set(createReversal(builder, variable.initial->get()));
  builder.setInsertionPointAfter(loop.getOperation());
  restore(variable.final);
  builder.setInsertionPointToStart(loop.getBody());
  restore(variable.current);
  // The rest of the body can then read the new value as it is stored.
  if (Operation *source = variable.next->get().getDefiningOp();
      source && source->getBlock() == loop.getBody())
    builder.setInsertionPointAfter(source);
  else
    builder.setInsertionPoint(loop.getYield());
  variable.next->set(createReversal(builder, variable.next->get()));
}

DenseSet<Attribute> findRowMajorNames(func::FuncOp function) {
  DenseSet<Attribute> names;
  for (auto [position, type] : llvm::enumerate(function.getArgumentTypes()))
    if (algebra::isRowMajor(type))
      names.insert(function.getArgAttr(position, algebra::nameAttr));
  for (auto [position, type] : llvm::enumerate(function.getResultTypes()))
    if (algebra::isRowMajor(type))
      names.insert(function.getResultAttr(position, algebra::nameAttr));
  return names;
}

void resolveVariables(func::FuncOp function) {
  const DenseSet<Attribute> rowMajorNames = findRowMajorNames(function);
  SmallVector<std::pair<algebra::RepeatOp, Variable>> chosen;
  for (algebra::RepeatOp loop : algebra::findLoops(function))
    for (const Variable &variable : loop.getVariables())
      if (const std::optional<Variable> described = chooseLayout(variable, rowMajorNames))
        chosen.emplace_back(loop, *described);
  for (const auto &[loop, variable] : chosen)
    reverseVariable(loop, variable);
}

struct ResolveLayouts : impl::ResolveLayoutsPassBase<ResolveLayouts> {
  void runOnOperation() override {
    func::FuncOp function = getOperation();
    if (!function.getBody().hasOneBlock())
      return;
    Block &body = function.front();
    resolveVariables(function);
    resolveArguments(function);
    resolveResults(function);
    sinkReversals(function);
    function.setType(FunctionType::get(&getContext(), body.getArgumentTypes(),
                                       body.getTerminator()->getOperandTypes()));
  }
};

} // namespace
} // namespace texc::buffers
