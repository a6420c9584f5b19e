#include "compiler/Frontend/Shape.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <algorithm>

namespace texc::frontend {

bool Extent::operator==(const Extent &other) const {
  return isRuntime == other.isRuntime && (isRuntime ? name == other.name : value == other.value);
}

algebra::SizeFormula Extent::getFormula() const {
  return isRuntime ? algebra::SizeFormula::parse(name) : value;
}

template <class Operator>
static Extent combine(const Extent &left, const Extent &right) {
  const algebra::SizeFormula formula = Operator()(left.getFormula(), right.getFormula());
  if (const std::optional<int64_t> number = formula.getNumber())
    return {*number};
  return {*Operator()(algebra::SizeFormula(left.value), right.value).getNumber(), formula.str(),
          true};
}

Extent Extent::operator+(const Extent &other) const { return combine<std::plus<>>(*this, other); }
Extent Extent::operator-(const Extent &other) const { return combine<std::minus<>>(*this, other); }

Extent Extent::operator*(const Extent &other) const {
  if (isOne() || other.isOne())
    return isOne() ? other : *this;
  return combine<std::multiplies<>>(*this, other);
}

std::vector<std::string> Extent::getFactors() const {
  const std::string text = str();
  std::vector<std::string> factors;
  for (const llvm::StringRef factor : llvm::split(text, '*'))
    factors.push_back(factor.str());
  return factors;
}

std::string Extent::str() const { return isRuntime ? name : std::to_string(value); }

Shape Shape::matrix(std::optional<Extent> rows, std::optional<Extent> columns) {
  Shape shape{.isRow = !rows && columns};
  if (rows)
    shape.extents.push_back(std::move(*rows));
  if (columns)
    shape.extents.push_back(std::move(*columns));
  return shape;
}

std::optional<Extent> Shape::rows() const {
  if (extents.empty() || isRow)
    return {};
  return extents.front();
}

std::optional<Extent> Shape::columns() const {
  if (rank() < 2 && !isRow)
    return {};
  return extents.back();
}

bool Shape::conformsTo(const Shape &other) const {
  if (rank() > 2 || other.rank() > 2)
    return extents == other.extents;
  return rowCount() == other.rowCount() && columnCount() == other.columnCount();
}

std::string Shape::str() const {
  if (extents.empty())
    return "a scalar";
  if (rank() == 1)
    return (isRow ? "a row vector of " : "a column vector of ") + extents.front().str();
  std::string text = rank() == 2 ? "a matrix of " : "a tensor of ";
  for (const Extent &extent : extents) {
    const std::string size = extent.str();
    text += &extent == extents.data() ? "" : " x ";
    text += size.find(' ') == std::string::npos ? size : "(" + size + ")";
  }
  return text;
}

} // namespace texc::frontend
