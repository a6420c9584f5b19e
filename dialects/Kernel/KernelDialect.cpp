#include "dialects/Kernel/KernelOps.h"

#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

#include <cmath>

#include "dialects/Kernel/Dialect.cpp.inc"
#include "dialects/Kernel/Enums.cpp.inc"
#include "dialects/Kernel/Interfaces.cpp.inc"
#define GET_ATTRDEF_CLASSES
#include "dialects/Kernel/Attrs.cpp.inc"
#define GET_TYPEDEF_CLASSES
#include "dialects/Kernel/Types.cpp.inc"

using namespace mlir;

namespace texc::kernel {

void KernelDialect::initialize() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "dialects/Kernel/Attrs.cpp.inc"
      >();
  addTypes<
#define GET_TYPEDEF_LIST
#include "dialects/Kernel/Types.cpp.inc"
      >();
  addOperations<
#define GET_OP_LIST
#include "dialects/Kernel/Ops.cpp.inc"
      >();
}

Type SparseType::parse(AsmParser &parser) {
  SmallVector<int64_t> shape;
  FloatType element;
  if (parser.parseLess() || parser.parseDimensionList(shape) || parser.parseType(element))
    return {};
  const bool wide = succeeded(parser.parseOptionalComma());
  if ((wide && parser.parseKeyword("i64")) || parser.parseGreater())
    return {};
  return get(shape, element, wide);
}

void SparseType::print(AsmPrinter &printer) const {
  printer << '<';
  printer.printDimensionList(getShape());
  printer << (getShape().empty() ? "" : "x") << getElementType() << (getWide() ? ", i64>" : ">");
}

llvm::hash_code hash_value(const Access &access) {
  return llvm::hash_combine(access.structure, access.diagonal, access.transposed, access.lower,
                            access.upper);
}

ParseResult parseAccess(AsmParser &parser, Access &access) {
  access.transposed = succeeded(parser.parseOptionalKeyword("trans"));
  access.diagonal = succeeded(parser.parseOptionalKeyword("diag"));
  const SMLoc location = parser.getCurrentLocation();
  StringRef keyword;
  if (failed(parser.parseOptionalKeyword(&keyword)))
    return success();
  const std::optional<Structure> structure = symbolizeStructure(keyword);
  if (!structure)
    return parser.emitError(location) << "unknown access '" << keyword << "'";
  access.structure = *structure;
  if (access.structure != Structure::Band)
    return success();
  return failure(parser.parseLess() || parser.parseInteger(access.lower) || parser.parseComma() ||
                 parser.parseInteger(access.upper) || parser.parseGreater());
}

void printAccess(AsmPrinter &printer, const Access &access) {
  printer << (access.transposed ? "trans " : "") << (access.diagonal ? "diag " : "");
  if (access.structure == Structure::Band)
    printer << "band<" << access.lower << ", " << access.upper << "> ";
  else if (access.isTriangle())
    printer << stringifyStructure(access.structure) << ' ';
}

Attribute AccessAttr::parse(AsmParser &parser, Type) {
  Access access;
  if (parser.parseLess() || parseAccess(parser, access) || parser.parseGreater())
    return {};
  return get(parser.getContext(), access);
}

void AccessAttr::print(AsmPrinter &printer) const {
  printer << '<';
  printAccess(printer, getValue());
  printer << '>';
}

static ArrayAttr toAttribute(MLIRContext *context, ArrayRef<std::string> lines) {
  if (lines.empty())
    return {};
  return Builder(context).getStrArrayAttr(SmallVector<StringRef>(lines.begin(), lines.end()));
}

static std::vector<std::string> toLines(ArrayAttr lines) {
  std::vector<std::string> result;
  if (lines)
    for (const StringRef line : lines.getAsValueRange<StringAttr>())
      result.push_back(line.str());
  return result;
}

StepAttr StepAttr::get(MLIRContext *context, const Step &step) {
  const auto saturate = [](double value) -> int64_t { return std::llround(std::min(value, 9e18)); };
  return get(context, step.formula, step.name, saturate(step.flops), saturate(step.seconds * 1e9),
             step.reason, toAttribute(context, step.derivation),
             toAttribute(context, step.runnersUp));
}

Step StepAttr::getValue() const {
  return {.formula = getFormula().str(),
          .name = getName().str(),
          .flops = static_cast<double>(getFlops()),
          .seconds = static_cast<double>(getNanoseconds()) / 1e9,
          .reason = getReason().str(),
          .derivation = toLines(getDerivation()),
          .runnersUp = toLines(getRunnersUp())};
}

LogicalResult StepAttr::verify(function_ref<InFlightDiagnostic()> emitError, StringRef, StringRef,
                               int64_t, int64_t, StringRef, ArrayAttr derivation,
                               ArrayAttr runnersUp) {
  for (const ArrayAttr lines : {derivation, runnersUp})
    if (lines && !llvm::all_of(lines, llvm::IsaPred<StringAttr>))
      return emitError() << "derivation and runners_up must hold strings";
  return success();
}

} // namespace texc::kernel
