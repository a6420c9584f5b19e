#include "compiler/Target/Cpp/FixedCalls.h"

#include "compiler/Transforms/Fixed/Small.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/ranges.h>

using namespace mlir;

namespace texc::cpp {
namespace {

using kernel::Operand;
using kernel::Structure;

std::string fixedCall(const std::string &name, ArrayRef<std::string> arguments) {
  return call("texc::fixed::" + name, arguments);
}

std::string transposedIf(bool condition, const std::string &matrix) {
  return condition ? fixedCall("transposed", matrix) : matrix;
}

ArrayRef<int64_t> shapeOf(Value array) { return cast<MemRefType>(array.getType()).getShape(); }

/// The extents, and the strides unless they are the usual ones: `4, 2` or `3, 8`. A tensor is the
/// vector that spans it.
SmallVector<int64_t> listNumbers(const Printer::Array &array) {
  SmallVector<int64_t> extents;
  SmallVector<int64_t> strides;
  SmallVector<int64_t> usual;
  int64_t span = 1;
  for (auto [dimension, extent] : llvm::enumerate(array.extents)) {
    usual.push_back(ShapedType::getNumElements(extents));
    extents.push_back(*extent.constant);
    strides.push_back(array.strides.empty() ? usual.back() : *array.strides[dimension].constant);
    span += (extents.back() - 1) * strides.back();
  }
  if (extents.size() > 2)
    return {span};
  if (strides != usual)
    llvm::append_range(extents, strides);
  return extents;
}

/// All of a memref of rank 2 or less, as a matrix or a column. Any other is a column of all its
/// elements.
std::string spellArray(const Printer &printer, Value value, bool transposed = false) {
  const Printer::Array &array = printer.getArray(value);
  if (array.isFixed && (array.strides.empty() || array.isVariable))
    return transposedIf(transposed != (array.reversed && array.extents.size() == 2), array.name);
  return transposedIf(transposed, spellFixedPart(array.name, array.offset, array));
}

std::string spellMatrix(const Printer &printer, const Operand &operand, bool transposed) {
  const kernel::Access &access = operand.access;
  if (access.structure == Structure::General && !access.diagonal)
    return spellArray(printer, operand.value, transposed);
  std::string matrix = spellArray(printer, operand.value);
  if (access.structure == Structure::Band)
    matrix = fixedCall(fmt::format("banded<{}, {}>", access.lower, access.upper), matrix);
  else if (!access.diagonal)
    matrix =
        fixedCall(llvm::convertToCamelFromSnakeCase(stringifyStructure(access.structure)), matrix);
  return transposedIf(transposed, access.diagonal ? fixedCall("diagonal", matrix) : matrix);
}

std::string spellFlat(const Printer &printer, Value value) {
  const Printer::Array &array = printer.getArray(value);
  return spellFixedPart(array.name, array.offset, {.name = {}, .extents = {printer.size(value)}});
}

std::string spellArgument(const Printer &printer, Operation *op, StringRef pattern,
                          const Operand &operand) {
  if (pattern == ".")
    return printer.scalar(operand.value).text;
  if (isa<kernel::ReshapeOp>(op))
    return spellFlat(printer, operand.value);
  if (pattern == "*")
    return spellMatrix(printer, operand, false);
  const bool wantsColumn = pattern.size() - (pattern.contains(':') ? 2 : 0) == 1;
  const bool isRow = wantsColumn && operand.getShape().columns != 1;
  return spellMatrix(printer, operand, operand.access.transposed != isRow);
}

std::string withZeros(Operation *op, size_t position, const std::string &matrix) {
  const auto patterns = op->getAttrOfType<ArrayAttr>(fixed::zerosAttr);
  SmallVector<std::string> rows;
  if (patterns)
    for (const StringRef row : cast<ArrayAttr>(patterns[position]).getAsValueRange<StringAttr>())
      rows.push_back(quote(row));
  return rows.empty() ? matrix : fixedCall("pattern<" + llvm::join(rows, ", ") + ">", matrix);
}

bool canFail(Operation *op) {
  using namespace kernel;
  return isGuardTest(op) ||
         isa<CheckPivotsOp, FindPermutationOp, CholeskyOp, PivotedCholeskyOp, LuOp, PivotedQrOp,
             StackedQrOp, EigOp, SvdOp, TrtriOp, BandCholeskyOp, BandLuOp, RefuseOp>(op);
}

std::string declareView(const std::string &element, ArrayRef<int64_t> numbers,
                        const std::string &name, const std::string &data) {
  return fmt::format("const texc::fixed::{}<{}, {}> {}{{{}}};",
                     numbers.size() == 1 ? "Vector" : "Matrix", element, fmt::join(numbers, ", "),
                     name, data);
}

/// A factorization gets its pivots as one more argument, and a reader in the place of the factor.
void passPivots(Printer &printer, Operation *op, SmallVector<std::string> &arguments) {
  const size_t position = isa<MemRefType>(op->getOperand(0).getType()) ? 0 : 1;
  const Value factor = op->getOperand(position);
  if (!isa<kernel::CholeskyOp>(op)) {
    arguments[position] = printer.pivots.lookup(factor);
    return;
  }
  arguments.push_back(printer.pivots[factor] =
                          printer.names.take(printer.variable(factor) + "_pivots"));
  printer.out.line(fmt::format("texc::fixed::Pivots<{}, {}> {};", elementType(factor.getType()),
                               shapeOf(factor).front(), arguments.back()));
}

void printColumnNorms(Printer &printer, kernel::ColumnNormsOp op) {
  const ArrayRef<int64_t> shape = shapeOf(op.getInput());
  printer.printCall(fmt::format("texc::fixed::columnNorms<{}, {}>",
                                ShapedType::getNumElements(shape.take_front(op.getMode())),
                                ShapedType::getNumElements(shape.drop_front(op.getMode() + 1))),
                    {spellFlat(printer, op.getInput()), spellArray(printer, op.getOutput())});
}

} // namespace

std::string declareOnStack(Printer &printer, Value array, const std::string &name) {
  const Printer::Array local{.name = name,
                             .extents = llvm::map_to_vector(shapeOf(array), Expression::integer),
                             .isFixed = true};
  printer.bindArray(array, local);
  printer.include("<texc/fixed.hpp>");
  const std::string type = printer.typeOf(array.getType());
  const std::string data = printer.names.take(name + "_data");
  const int64_t size = std::max<int64_t>(ShapedType::getNumElements(shapeOf(array)), 1);
  // A vector that crosses a cache line takes two accesses.
  const bool isAligned = size > 16 && printer.lanes.empty();
  return fmt::format("{}{} {}[{}];\n{}", isAligned ? "alignas(64) " : "", type, data, size,
                     declareView(type, listNumbers(local), name, data));
}

std::string declareOverPointer(Printer &printer, Value argument, const std::string &pointer,
                               bool isConstant) {
  Printer::Array array = printer.getArray(argument);
  array.isFixed = true;
  SmallVector<int64_t> numbers = listNumbers(array);
  if (array.reversed && numbers.size() == 2)
    numbers = {numbers[1], numbers[0], numbers[0], 1};
  printer.bindArray(argument, array);
  return declareView((isConstant ? "const " : "") + elementType(argument.getType()), numbers,
                     array.name, pointer);
}

std::string spellFixedPart(const std::string &variable, const Expression &offset,
                           const Printer::Array &part) {
  SmallVector<std::string> arguments{variable};
  if (offset.constant != 0)
    arguments.push_back(offset.text);
  return fixedCall(fmt::format("{}At<{}>", part.extents.size() == 2 ? "matrix" : "vector",
                               fmt::join(listNumbers(part), ", ")),
                   arguments);
}

void printFixedCall(Printer &printer, Operation *op) {
  printer.include("<texc/fixed.hpp>");
  if (auto norms = dyn_cast<kernel::ColumnNormsOp>(op))
    return printColumnNorms(printer, norms);
  auto kernel = cast<kernel::CallInterface>(op);
  const SmallVector<Operand> operands = kernel::getAccessedOperands(op);
  SmallVector<std::string> arguments;
  for (auto [position, pattern, operand] :
       llvm::enumerate(kernel::getOperandPatterns(kernel), operands))
    arguments.push_back(withZeros(op, position, spellArgument(printer, op, pattern, operand)));
  if (op->hasAttr(fixed::pivotsAttr))
    passPivots(printer, op, arguments);
  if (const std::optional<StringRef> subject = kernel.getSubject())
    arguments.push_back(quote(*subject));

  const std::string text =
      fixedCall(llvm::convertToCamelFromSnakeCase(op->getName().stripDialect()), arguments);
  if (canFail(op))
    printer.printFallible(text);
  else if (op->use_empty())
    printer.out.line(text + ";");
  else
    printer.defineScalar(op->getResult(0), resultName(op, 0), {text});
}

} // namespace texc::cpp
