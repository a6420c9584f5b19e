#include "compiler/Api/Operands/Signature.h"

#include "dialects/Algebra/Scalars/SizeFormula.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace texc::api {

const Operand *findOperand(const std::vector<Operand> &operands, const std::string &name) {
  const auto found = std::ranges::find(operands, name, &Operand::name);
  return found == operands.end() ? nullptr : &*found;
}

Array Arguments::copyDense(const std::string &name) const {
  const auto found = sparse.find(name);
  if (found != sparse.end())
    return found->second.toDense().converted(ElementType::F64, Layout::ColumnMajor);
  return values.at(name).converted(ElementType::F64, Layout::ColumnMajor);
}

Index Dimension::evaluate(const std::map<std::string, Index> &runTimeSizes) const {
  const auto lookUp = [&](const std::string &name) -> algebra::SizeFormula {
    const auto known = runTimeSizes.find(name);
    return known != runTimeSizes.end() ? known->second : isFormula() ? terms.at(name) : extent;
  };
  return isRunTime ? *algebra::SizeFormula::parse(size).substitute(lookUp).getNumber() : extent;
}

std::vector<Index> getExtents(const Operand &operand, const Arguments &arguments) {
  std::vector<Index> extents;
  extents.reserve(operand.shape.size());
  for (const Dimension &dimension : operand.shape)
    extents.push_back(dimension.evaluate(arguments.runTimeSizes));
  return extents;
}

Array allocate(const Operand &operand, const Arguments &arguments) {
  try {
    return Array(getExtents(operand, arguments), operand.type, operand.layout);
  } catch (const Error &error) {
    throw SourceError(operand.place, fmt::format("{}: {}", operand.name, error.what()));
  }
}

double getEpsilon(ElementType type) { return byPrecision(type, 0x1p-23, 0x1p-52); }

std::string formatSubscripts(const Array &array, Index offset) {
  std::vector<Index> subscripts = array.strides();
  for (size_t dimension = 0; dimension < array.rank(); ++dimension)
    subscripts[dimension] = offset / subscripts[dimension] % array.extent(dimension);
  return subscripts.empty() ? "" : fmt::format("[{}]", fmt::join(subscripts, ", "));
}

} // namespace texc::api
