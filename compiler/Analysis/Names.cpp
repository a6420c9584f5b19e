#include "compiler/Analysis/Names.h"

#include "dialects/Algebra/AlgebraOps.h"
#include "dialects/Kernel/KernelDialect.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;

namespace texc::analysis {

static std::optional<UserName> nameIn(DictionaryAttr attributes) {
  const auto name = attributes ? attributes.getAs<StringAttr>(algebra::nameAttr) : StringAttr();
  if (!name)
    return std::nullopt;
  return UserName{name.str(), attributes.contains(algebra::reversedAttr)};
}

/// The first position at which `value` is returned, perhaps with a storage; or else `none`.
static unsigned findFirstResult(Value value, unsigned none) {
  // A function may have far more results than a value has uses.
  unsigned first = none;
  for (OpOperand &use : value.getUses())
    if (Operation *user = use.getOwner(); algebra::isStorageCast(user))
      first = findFirstResult(user->getResult(0), first);
    else if (user->hasTrait<OpTrait::ReturnLike>() && user->getBlock() == value.getParentBlock())
      first = std::min(first, use.getOperandNumber());
  return first;
}

static std::optional<UserName> getOperandName(Value value) {
  auto function = dyn_cast<FunctionOpInterface>(value.getParentBlock()->getParentOp());
  if (!function)
    return std::nullopt;
  if (const auto argument = dyn_cast<BlockArgument>(algebra::lookThroughStorageCast(value)))
    return argument.getOwner()->isEntryBlock()
               ? nameIn(function.getArgAttrDict(argument.getArgNumber()))
               : std::nullopt;
  const unsigned first = findFirstResult(value, function.getNumResults());
  return first < function.getNumResults() ? nameIn(function.getResultAttrDict(first))
                                          : std::nullopt;
}

static std::optional<UserName> getVariableName(Value value) {
  SmallVector<Operation *> candidates{value.getDefiningOp(), value.getParentBlock()->getParentOp()};
  llvm::append_range(candidates, value.getUsers());
  for (Operation *candidate : candidates)
    if (auto loop = dyn_cast_if_present<algebra::RepeatOp>(candidate))
      for (const algebra::RepeatOp::Variable &variable : loop.getVariables())
        if (value == variable.current || value == variable.final ||
            value == variable.initial->get())
          return UserName{variable.name.str(), variable.reversed};
  if (algebra::RepeatOp loop = algebra::getLoopAround(value.getParentBlock()))
    for (const algebra::RepeatOp::Variable &variable : loop.getVariables())
      if (value == variable.next->get())
        return UserName{variable.name.str(), variable.reversed};
  Operation *buffer = value.getDefiningOp();
  return buffer ? nameIn(buffer->getDiscardableAttrDictionary()) : std::nullopt;
}

static std::optional<UserName> getSizeName(Value value) {
  auto real = value.getDefiningOp<arith::SIToFPOp>();
  auto integer = real ? real.getIn().getDefiningOp<arith::IndexCastOp>() : arith::IndexCastOp();
  return integer ? getOperandName(integer.getIn()) : std::nullopt;
}

std::optional<UserName> getUserName(Value value) {
  if (std::optional<UserName> operand = getOperandName(value))
    return operand;
  if (std::optional<UserName> variable = getVariableName(value))
    return variable;
  if (auto slice = value.getDefiningOp<algebra::SliceOp>())
    return UserName{slice.getLabel().str(), slice->hasAttr(algebra::reversedAttr)};
  return getSizeName(value);
}

StringRef getAssignedName(Value value) {
  Operation *op = value.getDefiningOp();
  const auto location = op ? dyn_cast<NameLoc>(op->getLoc()) : NameLoc();
  if (!location || op->getNumResults() != 1 ||
      !isa<algebra::IndexedOpInterface, arith::SIToFPOp>(op))
    return {};
  // A pass gives one location to all the ops that it makes of one, and then none is known to be it.
  const auto isAlike = [&](Operation *other) {
    return other && other->getLoc() == Location(location);
  };
  const bool isPart =
      llvm::any_of(op->getUsers(), isAlike) ||
      llvm::any_of(op->getOperands(), [&](Value input) { return isAlike(input.getDefiningOp()); });
  return isPart ? StringRef() : location.getName().getValue();
}

std::optional<UserName> getEventualName(Value value) {
  if (std::optional<UserName> name = getUserName(value))
    return name;
  for (Operation *user : value.getUsers()) {
    const bool reverses = isa<algebra::TransposeOp>(user) &&
                          cast<ShapedType>(value.getType()).getRank() == 2 &&
                          cast<ShapedType>(user->getResult(0).getType()).getRank() == 2;
    if (!reverses && !isa<algebra::AssumeOp, algebra::DenseOp>(user))
      continue;
    // A transpose lends its name only if it is how the value is stored: by rows, or in a loop.
    if (std::optional<UserName> name = getEventualName(user->getResult(0));
        name && (!reverses || name->reversed || algebra::getLoopAround(user->getBlock())))
      return UserName{name->text, name->reversed != reverses};
  }
  const StringRef assigned = getAssignedName(value);
  return assigned.empty() ? std::nullopt : std::optional(UserName{assigned.str()});
}

llvm::StringSet<> getOperandNames(Operation *function) {
  llvm::StringSet<> names;
  function->getAttrDictionary().walk([&](DictionaryAttr attributes) {
    if (const std::optional<UserName> name = nameIn(attributes))
      names.insert(name->text);
  });
  return names;
}

bool isArgumentName(Operation *op, StringRef name) {
  auto function = op->getParentOfType<FunctionOpInterface>();
  return function && llvm::any_of(function.getArguments(), [&](Value argument) {
           const std::optional<UserName> known = getUserName(argument);
           return known && known->text == name;
         });
}

std::string getResultName(Operation *op, unsigned position) {
  auto kernel = dyn_cast<kernel::KernelOpInterface>(op);
  SmallVector<StringRef> names;
  if (kernel && kernel.getStepAttr())
    kernel.getStepAttr().getName().split(names, ',', -1, /*KeepEmpty=*/false);
  if (position >= names.size())
    return "";
  const std::string name = names[position].trim().str();
  const OperandRange outputs = cast<DestinationStyleOpInterface>(op).getDpsInits();
  const bool isTemporary = position < outputs.size() && !isa<BlockArgument>(outputs[position]);
  return isTemporary && isArgumentName(op, name) ? name + "_new" : name;
}

} // namespace texc::analysis
