// Loops and their conditions.
#include "dialects/Algebra/AlgebraOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

#include <cmath>

using namespace mlir;

namespace texc::algebra {

/// The body leaves each variable as it is.
void RepeatOp::build(OpBuilder &builder, OperationState &state, Value count, ValueRange inits,
                     ArrayRef<StringRef> names) {
  build(builder, state, inits.getTypes(), count, inits, builder.getStrArrayAttr(names),
        /*reversed=*/nullptr, /*skip=*/nullptr);
  const OpBuilder::InsertionGuard restore(builder);
  Block *body = builder.createBlock(state.regions.front().get());
  body->addArgument(builder.getIndexType(), state.location);
  for (const Type type : inits.getTypes())
    body->addArgument(type, state.location);
  YieldOp::create(builder, state.location, body->getArguments().drop_front(), /*stop=*/Value());
}

LogicalResult RepeatOp::verifyRegions() {
  Block &body = *getBody();
  if (body.empty() || !isa<YieldOp>(body.back()))
    return emitOpError("needs a body that ends in algebra.yield");
  if (body.getNumArguments() == 0 || !getPass().getType().isIndex())
    return emitOpError("needs a body that takes the number of the pass first");
  const size_t variables = getInits().size();
  if (getNames().size() != variables || (getReversed() && getReversed()->size() != variables))
    return emitOpError("needs a name for each variable, and a flag for each if any is reversed");
  if (getSkip() && (!getFirstTest() || !getYield().getStop()))
    return emitOpError("may be skipped only by an algebra.until, and must then have another");
  return success();
}

SmallVector<Region *> RepeatOp::getLoopRegions() { return {&getRegion()}; }
std::optional<ResultRange> RepeatOp::getLoopResults() { return getResults(); }

std::optional<SmallVector<Value>> RepeatOp::getLoopInductionVars() {
  return SmallVector<Value>{getPass()};
}

Block::BlockArgListType RepeatOp::getRegionIterArgs() {
  const Block::BlockArgListType arguments = getBody()->getArguments();
  return arguments.empty() ? arguments : arguments.drop_front();
}

// The interface's verifier asks before ours has run, so the body may lack its terminator.
std::optional<MutableArrayRef<OpOperand>> RepeatOp::getYieldedValuesMutable() {
  if (getBody()->empty() || !isa<YieldOp>(getBody()->back()))
    return std::nullopt;
  return getYield().getValuesMutable();
}

OperandRange RepeatOp::getEntrySuccessorOperands(RegionSuccessor) { return getInits(); }

// Both the start of the loop and the end of a pass lead to a pass, or to the end of the loop.
void RepeatOp::getSuccessorRegions(RegionBranchPoint, SmallVectorImpl<RegionSuccessor> &regions) {
  regions.emplace_back(&getRegion(), getRegionIterArgs());
  regions.emplace_back(getOperation(), getResults());
}

YieldOp RepeatOp::getYield() { return cast<YieldOp>(getBody()->back()); }

UntilOp RepeatOp::getUntil() {
  const Value stop = getYield().getStop();
  return stop ? stop.getDefiningOp<UntilOp>() : UntilOp();
}

void RepeatOp::setUntil(UntilOp until) { getYield().getStopMutable().assign(until.getResult()); }

UntilOp RepeatOp::getFirstTest() {
  return getSkip() ? getSkip().getDefiningOp<UntilOp>() : UntilOp();
}

static std::optional<double> estimateArgument(BlockArgument argument) {
  if (RepeatOp loop = getLoopAround(argument.getOwner()))
    return std::floor(loop.estimateCount() / 2);
  if (auto function = dyn_cast<FunctionOpInterface>(argument.getOwner()->getParentOp()))
    if (auto estimate =
            function.getArgAttrOfType<IntegerAttr>(argument.getArgNumber(), estimateAttr))
      return estimate.getInt();
  return std::nullopt;
}

std::optional<double> estimateIndex(Value index) {
  // Enough passes for work that they share to be done once.
  constexpr double usualCount = 100;
  if (const std::optional<int64_t> number = getConstantIntValue(index))
    return *number;
  if (const auto argument = dyn_cast<BlockArgument>(index))
    return estimateArgument(argument);
  Operation *op = index.getDefiningOp();
  if (isa<CountOp>(op))
    return usualCount;
  if (!isa<arith::AddIOp, arith::SubIOp, arith::MulIOp, arith::DivSIOp, arith::MinSIOp>(op))
    return std::nullopt;
  const std::optional<double> left = estimateIndex(op->getOperand(0));
  const std::optional<double> right = estimateIndex(op->getOperand(1));
  if (!left || !right)
    return std::nullopt;
  if (isa<arith::MinSIOp>(op))
    return std::min(*left, *right);
  if (isa<arith::AddIOp, arith::SubIOp>(op))
    return isa<arith::AddIOp>(op) ? *left + *right : *left - *right;
  return isa<arith::MulIOp>(op) ? *left * *right : std::trunc(*left / std::max(*right, 1.0));
}

double RepeatOp::estimateCount() {
  // A loop that may run is planned as if it did.
  return std::max(estimateIndex(getCount()).value_or(1),
                  getConstantIntValue(getCount()) || isa<BlockArgument>(getCount()) ? 0.0 : 1.0);
}

bool RepeatOp::mayBeSkipped() {
  return getSkip() || getConstantIntValue(getCount()).value_or(0) <= 0;
}

SmallVector<RepeatOp::Variable> RepeatOp::getVariables() {
  SmallVector<Variable> variables;
  for (auto [number, name] : llvm::enumerate(getNames().getAsRange<StringAttr>()))
    variables.push_back({&getInitsMutable()[number], getRegionIterArgs()[number],
                         &getYield()->getOpOperand(number), getOperation()->getResult(number), name,
                         getReversed() && (*getReversed())[number]});
  return variables;
}

static void describeVariables(RepeatOp loop, ArrayRef<RepeatOp::Variable> variables) {
  SmallVector<Attribute> names;
  SmallVector<bool> reversed;
  for (const RepeatOp::Variable &variable : variables) {
    names.push_back(variable.name);
    reversed.push_back(variable.reversed);
  }
  Builder builder(loop.getContext());
  loop.setNamesAttr(builder.getArrayAttr(names));
  loop.setReversedAttr(llvm::is_contained(reversed, true) ? builder.getDenseBoolArrayAttr(reversed)
                                                          : nullptr);
}

void RepeatOp::redefine(const Variable &variable, Type type) {
  Value(variable.current).setType(type);
  Value(variable.final).setType(type);
  SmallVector<Variable> variables = getVariables();
  variables[variable.final.getResultNumber()] = variable;
  describeVariables(*this, variables);
}

/// An op cannot gain or lose results, so a new one takes over the operands and the body of `loop`.
/// Of `variables`, only the names, the flags and the final values are read.
static RepeatOp rebuild(RepeatOp loop, ArrayRef<RepeatOp::Variable> variables,
                        OpBuilder::Listener *listener = nullptr) {
  IRRewriter builder(loop, listener);
  auto replacement =
      RepeatOp::create(builder, loop.getLoc(), loop.getInits().getTypes(), loop.getCount(),
                       loop.getInits(), loop.getNames(), /*reversed=*/nullptr, loop.getSkip());
  describeVariables(replacement, variables);
  replacement.getRegion().takeBody(loop.getRegion());
  for (auto [variable, result] : llvm::zip_equal(variables, replacement.getResults()))
    if (Value old = variable.final)
      builder.replaceAllUsesWith(old, result);
  builder.eraseOp(loop);
  return replacement;
}

RepeatOp RepeatOp::addVariable(Value initial, Value next, StringRef name) {
  SmallVector<Variable> variables = getVariables();
  variables.emplace_back().name = StringAttr::get(getContext(), name);
  getInitsMutable().append(initial);
  getBody()->addArgument(initial.getType(), next.getLoc());
  getYield().getValuesMutable().append(next);
  return rebuild(*this, variables);
}

RepeatOp RepeatOp::removeUnusedVariables(OpBuilder::Listener *listener) {
  SmallVector<Variable> variables = getVariables();
  for (const unsigned number : llvm::reverse(llvm::seq<unsigned>(variables.size()))) {
    if (!variables[number].current.use_empty() || !variables[number].final.use_empty())
      continue;
    getInitsMutable().erase(number);
    getYield().getValuesMutable().erase(number);
    getBody()->eraseArgument(number + 1);
    variables.erase(variables.begin() + number);
  }
  return rebuild(*this, variables, listener);
}

SmallVector<RepeatOp, 2> findLoops(Operation *root) {
  SmallVector<RepeatOp, 2> loops;
  root->walk([&](RepeatOp loop) { loops.push_back(loop); });
  return loops;
}

RepeatOp getLoopAround(Block *block) { return dyn_cast_if_present<RepeatOp>(block->getParentOp()); }

double getRepetitions(Operation *op) {
  double repetitions = 1;
  for (auto loop = op->getParentOfType<RepeatOp>(); loop; loop = loop->getParentOfType<RepeatOp>())
    repetitions *= loop.estimateCount();
  return repetitions;
}

LogicalResult YieldOp::verify() {
  Value stop = getStop();
  if (stop && (!stop.getDefiningOp<UntilOp>() || stop.getParentBlock() != (*this)->getBlock() ||
               !stop.hasOneUse()))
    return emitOpError(
        "needs a condition that an algebra.until in the same pass gives to it alone");
  return success();
}

MutableOperandRange YieldOp::getMutableSuccessorOperands(RegionSuccessor) {
  return getValuesMutable();
}

LogicalResult UntilOp::verify() {
  size_t comparisons = 0;
  for (const auto clause : getStrict().getAsRange<DenseBoolArrayAttr>()) {
    if (clause.empty())
      return emitOpError("has a clause without a comparison");
    comparisons += clause.size();
  }
  if (getSides().size() != 2 * comparisons)
    return emitOpError("needs two sides for each comparison");
  return success();
}

SmallVector<SmallVector<UntilOp::Comparison, 1>, 1> UntilOp::getClauses() {
  SmallVector<SmallVector<Comparison, 1>, 1> clauses;
  OperandRange sides = getSides();
  for (const auto clause : getStrict().getAsRange<DenseBoolArrayAttr>()) {
    clauses.emplace_back();
    for (const bool isStrict : clause.asArrayRef()) {
      clauses.back().push_back({sides[0], sides[1], isStrict});
      sides = sides.drop_front(2);
    }
  }
  return clauses;
}

} // namespace texc::algebra
