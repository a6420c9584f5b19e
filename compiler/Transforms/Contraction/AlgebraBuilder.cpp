#include "compiler/Transforms/Contraction/AlgebraBuilder.h"

#include "compiler/Planning/Kernels/Contraction/Subproduct.h"
#include "compiler/Planning/Network/IndexNamer.h"

using namespace mlir;
using namespace texc::algebra;
using namespace texc::planning;

namespace texc::contraction {
namespace {

/// Builds the tensors that one result needs, as algebra ops before that result.
class AlgebraBuilder {
public:
  AlgebraBuilder(BlockProgram &block, Value original)
      : block(block), builder(original.getDefiningOp()), location(original.getLoc()),
        element(getElementTypeOrSelf(original)) {}

  Value build(TensorId tensor) {
    if (const Value known = block.getValue(tensor))
      return known;
    const Definition &definition = *block.program.tensors[tensor].definition;
    SmallVector<Value> terms;
    for (const Term &term : definition.terms)
      terms.push_back(build(term, definition.indices));
    block.setValue(tensor,
                   terms.size() == 1 ? terms.front() : SumOp::create(builder, location, terms));
    return block.getValue(tensor);
  }

private:
  Value build(const Term &term, const IndexList &output) {
    std::vector<Factor> tensors;
    SmallVector<Value> inputs;
    SmallVector<Value> scalars;
    for (const Factor &factor : term.factors) {
      (factor.indices.empty() ? scalars : inputs).push_back(build(factor.tensor));
      if (!factor.indices.empty())
        tensors.push_back(factor);
    }
    if (!term.coefficient.is(1) || term.factors.empty())
      scalars.push_back(block.createCoefficient(builder, location, term.coefficient, element));
    if (inputs.empty()) {
      inputs.push_back(scalars.pop_back_val());
      tensors.emplace_back();
    }

    Value result = inputs.size() == 1 && tensors.front().indices == output
                       ? inputs.front()
                       : buildEinsum(inputs, tensors, output);
    for (const Value scalar : scalars)
      result = ScaleOp::create(builder, location, result.getType(), scalar, result);
    return result;
  }

  Value buildEinsum(ValueRange inputs, ArrayRef<Factor> factors, const IndexList &output) {
    const IndexNamer nameOf = block.program.nameIndices(output, factors);
    SmallVector<IndexNames> names;
    for (const Factor &factor : factors)
      names.push_back(nameOf(factor.indices));
    const Type type = output.empty()
                          ? element
                          : analysis::ExtentAnalysis::getType(block.getExtents(output), element);
    const SmallVector<Value> sizes = block.extents.createSizes(
        builder, location, block.getExtents(without(output, indicesOf(factors))));
    return EinsumOp::create(builder, location, type, inputs, names, nameOf(output), sizes);
  }

  BlockProgram &block;
  OpBuilder builder;
  Location location;
  Type element;
};

} // namespace

void writeAlgebra(BlockProgram &block) {
  for (auto [position, result] : llvm::enumerate(block.program.results))
    AlgebraBuilder(block, block.getOriginal(position)).build(result);
  block.commit();
}

} // namespace texc::contraction
