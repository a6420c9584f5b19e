// Every kernel that is one call into the runtime, printed from its signature.
#include "compiler/Target/Cpp/Printer.h"
#include "dialects/Kernel/KernelOps.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace texc::cpp {

using kernel::Operand;
using kernel::Structure;

static std::string runtimeCall(StringRef snakeCase, ArrayRef<std::string> arguments) {
  return call("texc::" + llvm::convertToCamelFromSnakeCase(snakeCase), arguments);
}

static int64_t rankOf(const Operand &operand) {
  return cast<MemRefType>(operand.value.getType()).getRank();
}

static bool isVector(const Operand &operand) {
  return operand.access.diagonal ||
         (rankOf(operand) == 1 && operand.access.structure == Structure::General);
}

static std::string band(const Printer &printer, const Operand &operand) {
  return runtimeCall("banded", {printer.view(operand.value), std::to_string(operand.access.lower),
                                std::to_string(operand.access.upper)});
}

/// An operand of one row or one column as a rank-1 view.
static std::string asVector(const Printer &printer, const Operand &operand) {
  const bool isWhole = printer.getArray(operand.value).strides.empty();
  std::string variable = isWhole ? printer.variable(operand.value) : printer.view(operand.value);
  if (operand.access.structure == Structure::Band)
    return runtimeCall("diagonal", band(printer, operand));
  if (rankOf(operand) == 1)
    return variable;
  return runtimeCall(operand.access.diagonal ? "diagonal" : "as_vector", variable);
}

/// An operand as a rank-2 view, a triangle or a band.
static std::string asMatrix(const Printer &printer, const Operand &operand) {
  const kernel::Access &access = operand.access;
  if (isVector(operand))
    return runtimeCall(access.transposed ? "row" : "column", asVector(printer, operand));
  if (access.structure == Structure::General)
    return printer.view(operand.value, access.transposed);

  std::string matrix = printer.view(operand.value);
  if (access.structure == Structure::Band)
    matrix = band(printer, operand);
  else
    matrix = runtimeCall(stringifyStructure(access.structure),
                         rankOf(operand) == 1 ? runtimeCall("column", matrix) : matrix);
  return access.transposed ? runtimeCall("transposed", matrix) : matrix;
}

static std::string argument(Printer &printer, StringRef pattern, const Operand &operand,
                            bool inMemoryOrder) {
  if (pattern == ".")
    return printer.pass(operand.value);
  if (pattern == "*" && inMemoryOrder)
    return printer.view(operand.value);
  if (pattern == "*")
    return operand.access.diagonal ? asVector(printer, operand) : printer.variable(operand.value);
  const size_t rank = pattern.size() - (pattern.contains(':') ? 2 : 0);
  return rank == 1 ? asVector(printer, operand) : asMatrix(printer, operand);
}

void printCall(Printer &printer, Operation *op) {
  auto kernel = cast<kernel::CallInterface>(op);
  const SmallVector<Operand> operands = kernel::getAccessedOperands(op);
  const bool hasVectorForm =
      isa<kernel::DotOp, kernel::CopyOp>(op) && llvm::all_of(operands, isVector);
  SmallVector<std::string> arguments;
  for (auto [pattern, operand] : llvm::zip_equal(kernel::getOperandPatterns(kernel), operands))
    arguments.push_back(
        argument(printer, hasVectorForm ? "n" : pattern, operand, isa<kernel::ReshapeOp>(op)));
  if (const std::optional<StringRef> subject = kernel.getSubject())
    arguments.push_back(quote(*subject));
  printer.printKernel(op, llvm::convertToCamelFromSnakeCase(op->getName().stripDialect()),
                      arguments);
}

} // namespace texc::cpp
