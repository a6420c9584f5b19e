// Always safe: each element gets the operations of its own kernel, and only sums change their
// order.
#include "compiler/Transforms/Fusion/FusedBuilder.h"

#include "compiler/Analysis/Locations.h"
#include "compiler/Analysis/ScalarCosts.h"
#include "compiler/Transforms/Fusion/Formula.h"

#include "mlir/IR/IRMapping.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/SetVector.h"

#include <fmt/format.h>

using namespace mlir;
using texc::algebra::IndexNames;

namespace texc::fusion {
namespace {

bool isNumber(const OpOperand *scalar, double number) {
  APFloat constant(0.0);
  return matchPattern(scalar->get(), m_ConstantFloat(&constant)) &&
         constant.convertToDouble() == number;
}

class FusedBuilder {
public:
  FusedBuilder(const Stage &root, const Stages &stages)
      : root(root), stages(stages), b(analysis::dropName(root.op->getLoc()), root.op),
        element(getElementTypeOrSelf(root.op->getResult(0))) {}

  kernel::FusedOp build(const analysis::ExtentAnalysis &extents) {
    const Value result = root.op->getResult(0);
    const IndexNames indices = llvm::map_to_vector(root.output.indices, [&](unsigned index) {
      return index == unitIndex ? std::string("_") : takeIndex(root.names[index]);
    });
    SmallVector<Value> outputs;
    SmallVector<Attribute> outputIndices;
    if (root.output.use) {
      outputs.push_back(extents.createEmpty(b, b.getLoc(), extents.getExtents(result), element));
      outputIndices.push_back(algebra::getIndexNamesAttr(b.getContext(), indices));
    }
    Region region;
    body = b.createBlock(&region);
    kernel::YieldOp::create(b, compute(root, indices, root.count(root.output.indices)));
    b.setInsertionPoint(root.op);
    auto op = kernel::FusedOp::create(b, root.op->getLoc(), result.getType(), inputs, outputs,
                                      b.getArrayAttr(inputIndices), b.getArrayAttr(outputIndices),
                                      kernel::StepAttr());
    op.getRegion().takeBody(region);
    return op;
  }

  kernel::Step describe(kernel::FusedOp op, const analysis::ExtentAnalysis &extents,
                        const planning::Machine &machine) const {
    const Value result = root.op->getResult(0);
    kernel::Step step{.name = root.getStep().name, .flops = flops};
    analysis::UserName name = getShownName(result);
    name.reversed &= name.text == step.name;
    name.text = step.name.empty() ? name.text : step.name;
    step.formula = spellFormula(op, name);
    double moved = extents.estimateElements(result);
    for (const Value input : SetVector<Value>(llvm::from_range, inputs))
      moved += extents.estimateElements(input);
    step.seconds = machine.seconds(cost, moved);
    double largest = 0;
    for (const Stage *stage : taken) {
      llvm::append_range(step.derivation, stage->getStep().derivation);
      largest = std::max(largest, stage == &root ? 0 : stage->count(stage->output.indices));
    }
    step.reason = largest == 0 ? "a reduction takes one pass, in the order of memory"
                               : fmt::format("{} steps in one pass: computing up to {:.3g} "
                                             "elements where they are read costs less than "
                                             "storing them",
                                             taken.size(), largest);
    return step;
  }

private:
  std::string takeIndex(const std::string &wanted) {
    constexpr StringRef letters = "ijklpqrs";
    std::string name = wanted;
    for (size_t next = 0; !indexNames.insert(name).second; ++next)
      name = next < letters.size() ? std::string(1, letters[next]) : fmt::format("i{}", next);
    return name;
  }

  /// The element of `array` at `indices`, which is needed `turns` times.
  Value read(Value array, const IndexNames &indices, double turns) {
    const ArrayAttr names = algebra::getIndexNamesAttr(b.getContext(), indices);
    if (const Value known = elements.lookup({array, names}))
      return known;
    const auto *source = stages.find(array);
    Value value;
    if (source != stages.end() && source->second.isInlined) {
      value = compute(source->second, indices, turns);
    } else {
      inputs.push_back(array);
      inputIndices.push_back(names);
      value = body->addArgument(element, b.getLoc());
    }
    return elements[{array, names}] = value;
  }

  Value compute(const Stage &stage, const IndexNames &indices, double turns) {
    IndexNames names(stage.extents.size());
    for (auto [index, name] : llvm::zip_equal(stage.output.indices, indices))
      if (index != unitIndex)
        names[index] = name;
    IndexNames folded;
    for (const unsigned index : stage.getReduced())
      folded.push_back(names[index] = takeIndex(stage.names[index]));
    DenseMap<OpOperand *, Value> operands;
    for (const IndexedOperand &operand : stage.reads) {
      const IndexNames own = llvm::map_to_vector(operand.indices, [&](unsigned index) {
        return index == unitIndex ? std::string("_") : names[index];
      });
      const double inner = operand.use == stage.output.use ? 1 : stage.count(stage.getReduced());
      operands[operand.use] = read(operand.get(), own, turns * inner);
    }
    taken.insert(&stage);
    flops += stage.getStep().flops * turns / std::max(stage.count(stage.output.indices), 1.0);
    cost += stage.getCost() * turns;
    if (auto map = dyn_cast<kernel::MapOp>(stage.op))
      return inlineMap(map, operands);
    if (auto reduction = dyn_cast<kernel::ReduceOp>(stage.op))
      return fold(*kernel::symbolizeFoldKind(reduction.getFunctionName()),
                  operands.at(stage.inputs.front().use), folded);
    return multiply(stage, operands, folded);
  }

  Value inlineMap(kernel::MapOp map, const DenseMap<OpOperand *, Value> &operands) {
    IRMapping values;
    for (auto [use, value] : operands)
      values.map(map.getBody()->getArgument(use->getOperandNumber()), value);
    for (Operation &op : map.getBody()->without_terminator())
      b.clone(op, values)->setLoc(b.getLoc());
    return values.lookupOrDefault(map.getBody()->getTerminator()->getOperand(0));
  }

  Value fold(kernel::FoldKind kind, Value term, const IndexNames &indices) {
    return indices.empty()
               ? term
               : kernel::FoldOp::create(b, element, kind, term,
                                        algebra::getIndexNamesAttr(b.getContext(), indices));
  }

  Value multiply(const Stage &stage, const DenseMap<OpOperand *, Value> &operands,
                 const IndexNames &folded) {
    Value term;
    for (const IndexedOperand &input : stage.inputs)
      term = term ? arith::MulFOp::create(b, term, operands.at(input.use)) : operands.at(input.use);
    const bool isNegated = term && stage.alpha && isNumber(stage.alpha, -1);
    if (!term)
      term = stage.alpha->get();
    else if (term = fold(kernel::FoldKind::Add, term, folded);
             stage.alpha && !isNegated && !isNumber(stage.alpha, 1))
      term = arith::MulFOp::create(b, stage.alpha->get(), term);
    const Value old = operands.lookup(stage.output.use);
    if (!old)
      return isNegated ? arith::NegFOp::create(b, term) : term;
    if (isNegated)
      return arith::SubFOp::create(b, scale(stage.beta, old), term);
    return arith::AddFOp::create(b, scale(stage.beta, old), term);
  }

  /// As in the BLAS, a beta of 0 clears even a NaN.
  Value scale(OpOperand *beta, Value old) {
    if (isNumber(beta, 1))
      return old;
    const Value product = arith::MulFOp::create(b, beta->get(), old);
    if (matchPattern(beta->get(), m_Constant()))
      return product;
    const Value zero = arith::ConstantOp::create(b, b.getZeroAttr(element));
    const Value isZero = arith::CmpFOp::create(b, arith::CmpFPredicate::OEQ, beta->get(), zero);
    return arith::SelectOp::create(b, isZero, zero, product);
  }

  const Stage &root;
  const Stages &stages;
  ImplicitLocOpBuilder b;
  Type element;
  Block *body = nullptr;
  SmallVector<Value> inputs;
  SmallVector<Attribute> inputIndices;
  llvm::StringSet<> indexNames;
  DenseMap<std::pair<Value, Attribute>, Value> elements;
  SetVector<const Stage *> taken;
  double flops = 0;
  double cost = 0;
};

} // namespace

Stage::Stage(IndexedKernel kernel) : IndexedKernel(std::move(kernel)) {
  auto map = dyn_cast<kernel::MapOp>(op);
  for (const IndexedOperand &operand : getArrays())
    if (map ? !map.getBody()->getArgument(operand.use->getOperandNumber()).use_empty()
            : operand.use != output.use || (beta && !isNumber(beta, 0)))
      reads.push_back(operand);
}

double Stage::getCost() const {
  auto map = dyn_cast<kernel::MapOp>(op);
  if (!map) {
    const bool scales = alpha && !inputs.empty() && !isNumber(alpha, 1) && !isNumber(alpha, -1);
    const double operations = static_cast<double>(reads.size()) - (getReduced().empty() ? 1 : 0);
    return (std::max(operations, 0.0) * count(getReduced())) + (scales ? 1 : 0);
  }
  double cost = 0;
  for (Operation &scalar : map.getBody()->without_terminator())
    cost += analysis::getRelativeCost(&scalar);
  return cost;
}

Value createFused(const Stage &root, const Stages &stages, const analysis::ExtentAnalysis &extents,
                  const planning::Machine &machine) {
  FusedBuilder builder(root, stages);
  kernel::FusedOp op = builder.build(extents);
  op.setStepAttr(kernel::StepAttr::get(op.getContext(), builder.describe(op, extents, machine)));
  return op.getResult(0);
}

} // namespace texc::fusion
