#include "compiler/Transforms/LinearAlgebra/Einsums.h"

#include "compiler/Planning/Network/IndexNamer.h"
#include "dialects/Algebra/AlgebraOps.h"

using namespace mlir;

namespace texc::la {

/// An index for each dimension of the array. One that holds a vector may have a dimension of 1 too.
static IndexList indexArray(Network &step, IndexList indices, const EinsumInput &input) {
  if (!isa<ShapedType>(input.value.getType()))
    return indices;
  const ArrayRef<int64_t> shape = cast<ShapedType>(input.value.getType()).getShape();
  if (shape.size() > indices.size())
    indices.insert(shape.front() == 1 ? indices.begin() : indices.end(), step.addIndex({}));
  else if (input.transposed && indices.size() == 2)
    std::swap(indices[0], indices[1]);
  return indices;
}

Value createEinsum(OpBuilder &builder, Location location, const Program &program, Network step,
                   ArrayRef<EinsumInput> inputs, ValueRange scalars) {
  SmallVector<Value> values;
  for (auto [position, input] : llvm::enumerate(inputs)) {
    IndexList indices = indexArray(step, step.factors[position].indices, input);
    step.factors[position].indices = std::move(indices);
    values.push_back(input.value);
  }
  const IndexList present = indicesOf(step.factors);
  const planning::IndexNamer nameOf(planning::joined({step.result, present}),
                                    [&](Index index) { return step.names[index]; });
  SmallVector<algebra::IndexNames> names;
  for (const Indexed &factor : step.factors)
    names.push_back(nameOf(factor.indices));
  llvm::append_range(values, scalars);
  names.resize(values.size());
  const Type type =
      step.result.empty()
          ? program.elementType()
          : analysis::ExtentAnalysis::getType(step.extentsOf(step.result), program.elementType());
  const SmallVector<Value> sizes = program.extents().createSizes(
      builder, location, step.extentsOf(planning::without(step.result, present)));
  return algebra::EinsumOp::create(builder, location, type, values, names, nameOf(step.result),
                                   sizes);
}

} // namespace texc::la
