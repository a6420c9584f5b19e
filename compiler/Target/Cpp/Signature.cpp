#include "compiler/Target/Cpp/Signature.h"

#include "compiler/Target/Cpp/FixedCalls.h"
#include "compiler/Transforms/Fixed/Small.h"
#include "dialects/Algebra/AlgebraDialect.h"
#include "dialects/Algebra/AlgebraOps.h"
#include "dialects/Kernel/KernelDialect.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/core.h>

using namespace mlir;

namespace texc::cpp {

static std::string textOf(FunctionOpInterface function, BlockArgument argument, StringRef name) {
  const auto text = function.getArgAttrOfType<StringAttr>(argument.getArgNumber(), name);
  return text ? text.str() : "";
}

static std::string userName(FunctionOpInterface function, BlockArgument argument) {
  const std::string name = textOf(function, argument, algebra::nameAttr);
  return name.empty() ? fmt::format("arg{}", argument.getArgNumber()) : name;
}

/// Names that are legal as they stand are served first, so only the others change.
static SmallVector<std::string> nameArguments(FunctionOpInterface function, Identifiers &names) {
  SmallVector<std::string> variables(function.getNumArguments());
  for (const bool onlyUnchanged : {true, false})
    for (auto [variable, argument] : llvm::zip_equal(variables, function.getArguments()))
      if (const std::string name = userName(function, argument);
          variable.empty() && (!onlyUnchanged || names.isFree(name)))
        variable = names.take(name);
  return variables;
}

/// `a`, `a and b`, `a, b and c`
static std::string listInWords(ArrayRef<std::string> items) {
  if (items.size() < 2)
    return llvm::join(items, "");
  return llvm::join(items.drop_back(), ", ") + " and " + items.back();
}

/// A sparse output is given its extents by the function.
static bool hasExtentsOnEntry(const Parameter &parameter) {
  return !parameter.shape.empty() && (!parameter.sparse || parameter.role != Role::Output);
}

std::string Parameter::getType() const {
  if (sparse)
    return (role == Role::Input ? "const " : "") +
           sparseType(element, shape.size(), wide, onDevice) + " &";
  if (shape.empty())
    return role == Role::Input ? element : element + (onDevice ? " *" : " &");
  return fmt::format("texc::View<{}{}, {}>", role == Role::Input ? "const " : "", element,
                     shape.size());
}

Signature::Signature(FunctionOpInterface function, Printer &printer)
    : function(function), printer(printer),
      name(functionIdentifier(function.getName(), printer.isForDevice())) {
  const SmallVector<std::string> variables = nameArguments(function, printer.names);
  for (auto [variable, argument] : llvm::zip_equal(variables, function.getArguments()))
    if (argument.getType().isIndex()) {
      const Size size{userName(function, argument), variable};
      const unsigned symbol = printer.extents.getSize(argument).symbol;
      printer.bindScalar(argument, {sizes.try_emplace(symbol, size).first->second.variable});
    }
  for (auto [variable, argument] : llvm::zip_equal(variables, function.getArguments()))
    if (!argument.getType().isIndex())
      addOperand(argument, variable);
  if (llvm::any_of(algebra::findLoops(function), std::mem_fn(&algebra::RepeatOp::getUntil)))
    printer.convergence = printer.names.take("convergence");
  if (printer.isForDevice())
    printer.stream = printer.names.take("stream");
}

Expression Signature::spell(const algebra::SizeFormula &formula) const {
  const auto findVariable = [&](const std::string &name) {
    const auto size = llvm::find_if(sizes, [&](auto &known) { return known.second.name == name; });
    return algebra::SizeFormula::parse(size == sizes.end() ? name : size->second.variable);
  };
  return {formula.substitute(findVariable).str(), Precedence::Sum};
}

void Signature::addOperand(BlockArgument argument, std::string variable) {
  const auto has = [&](StringRef mark) {
    return function.getArgAttr(argument.getArgNumber(), mark) != nullptr;
  };
  const Role written = has(kernel::updatedAttr) ? Role::Updated : Role::Output;
  Parameter parameter{.name = userName(function, argument),
                      .role = has(kernel::updatedAttr) || has(kernel::outputAttr) ? written
                                                                                  : Role::Input,
                      .element = elementType(argument.getType()),
                      .shape = {},
                      .rowMajor = has(algebra::reversedAttr),
                      .description = textOf(function, argument, algebra::descriptionAttr)};
  if (const auto sparse = dyn_cast<kernel::SparseType>(argument.getType())) {
    parameter.sparse = true;
    parameter.wide = sparse.getWide();
    printer.include(printer.isForDevice() ? "<texc/cuda/sparse.cuh>" : "<texc/sparse/tensor.hpp>");
  }
  parameter.onDevice = printer.isForDevice() && isa<ShapedType>(argument.getType());

  SmallVector<analysis::Extent> shape = printer.extents.getExtents(argument);
  const Attribute attribute = function.getArgAttr(argument.getArgNumber(), algebra::extentsAttr);
  algebra::IndexNames texts = attribute ? algebra::getIndexNames(attribute) : algebra::IndexNames();
  texts.resize(shape.size());
  if (parameter.rowMajor) {
    std::ranges::reverse(shape);
    std::ranges::reverse(texts);
  }
  SmallVector<Expression> extents;
  for (auto [dimension, extent] : llvm::enumerate(shape)) {
    parameter.shape.push_back({extent.estimate});
    extents.push_back(Expression::integer(extent.estimate));
    if (extent.isFixed())
      continue;
    if (const auto formula = algebra::SizeFormula::parse(texts[dimension]); !formula.isName()) {
      parameter.shape.back().size = formula.str();
      extents.back() = spell(formula);
      continue;
    }
    Size &size = sizes[extent.symbol];
    if (size.variable.empty())
      size.name = size.variable = printer.names.take("n");
    if (size.source.empty() && hasExtentsOnEntry(parameter))
      size.source = fmt::format("{}.extent({})", variable, dimension);
    parameter.shape.back().size = size.name;
    extents.back() = {size.variable};
  }
  if (parameter.rowMajor)
    std::ranges::reverse(extents);

  if (parameter.onDevice && parameter.shape.empty())
    printer.bindArray(argument, {.name = variable, .storage = Printer::Array::Storage::Pointer});
  else if (isa<ShapedType>(argument.getType()))
    printer.bindArray(argument, variable, extents, parameter.rowMajor);
  else
    printer.bindScalar(argument, {variable});
  operands.push_back({std::move(parameter), argument, std::move(variable)});
}

std::vector<Parameter> Signature::getParameters() const {
  std::vector<Parameter> parameters;
  parameters.reserve(operands.size());
  for (const Operand &operand : operands)
    parameters.push_back(operand.parameter);
  return parameters;
}

std::string Signature::getPrototype(bool markUnused) const {
  SmallVector<std::string> declarations;
  for (const auto &[parameter, argument, variable, pointer] : operands) {
    const std::string type = parameter.getType();
    const bool unused = markUnused && !hasExtentsOnEntry(parameter) && argument.use_empty();
    declarations.push_back(fmt::format("{}{}{}{}", unused ? "[[maybe_unused]] " : "", type,
                                       type.ends_with('&') || type.ends_with('*') ? "" : " ",
                                       variable));
  }
  if (printer.isForDevice())
    declarations.push_back("cudaStream_t " + printer.stream);
  const char *result = returnsConvergence() ? "texc::Convergence " : "void ";
  return call((printer.hasExceptions ? result : "texc::Status ") + name, declarations);
}

std::string Signature::getUncheckedPrototype(bool markUnused) const {
  SmallVector<std::string> declarations;
  for (const auto &[parameter, argument, variable, pointer] : operands) {
    const std::string type = pointer.empty() ? parameter.getType()
                                             : (parameter.role == Role::Input ? "const " : "") +
                                                   parameter.element + " *__restrict";
    declarations.push_back(fmt::format(
        "{}{}{}{}", markUnused && argument.use_empty() ? "[[maybe_unused]] " : "", type,
        type.ends_with('&') ? "" : " ", markUnused && !pointer.empty() ? pointer : variable));
  }
  return call("texc::Status " + name, declarations);
}

static std::string describe(const Parameter &parameter) {
  std::string text = parameter.description;
  if (text.empty()) {
    llvm::ListSeparator times(" x ");
    for (const auto &[extent, size] : parameter.shape)
      text += StringRef(times).str() + (size.empty() ? std::to_string(extent) : size);
  }
  if (parameter.shape.size() > 1 && !parameter.sparse && !StringRef(text).contains("-major"))
    text += parameter.rowMajor ? ", row-major" : ", column-major";
  return text.empty() ? "a scalar" : text;
}

void Signature::printDocumentation(Writer &out) const {
  SmallVector<std::string> read;
  SmallVector<std::string> written;
  for (const Operand &operand : operands)
    (operand.parameter.role == Role::Input ? read : written).push_back(operand.variable);
  const auto doc = [&](const std::string &text) { out.comment(text, "///"); };
  doc("Computes " + (written.empty() ? "nothing" : listInWords(written)) +
      (read.empty() ? "" : " from " + listInWords(read)) + ".");
  doc("");
  if (const auto equations = function->getAttrOfType<ArrayAttr>(algebra::equationsAttr)) {
    for (const Attribute equation : equations)
      if (const auto text = dyn_cast<StringAttr>(equation))
        out.comment(text, "///    " + text.getValue().take_while(llvm::isSpace).str());
    doc("");
  }
  doc("Make each view with texc::columnMajor or texc::rowMajor. Arrays must be contiguous, and no "
      "output may overlap another operand.");
  if (printer.isForDevice())
    doc("Arrays and scalar outputs lie in the GPU's memory. The work is queued, and "
        "texc::cuda::wait waits for it.");
  for (const auto &[symbol, size] : sizes)
    if (!size.source.empty())
      doc(fmt::format("The size {} is {}.", size.name, size.source));
  doc("");
  for (const auto &[parameter, argument, variable, pointer] : operands) {
    static constexpr std::array directions = {"in", "out", "in,out"};
    doc(fmt::format("@param[{}] {} {}", directions[static_cast<size_t>(parameter.role)], variable,
                    describe(parameter)));
  }
  if (printer.isForDevice())
    doc("@param[in] " + printer.stream + " where the work is queued");
  const WalkResult search = function->walk([](kernel::CallInterface call) {
    return call.getSubject() ? WalkResult::interrupt() : WalkResult::advance();
  });
  const std::string failures =
      std::string("an operand does not fit") +
      (returnsConvergence() ? ", or a condition is NaN or overflows" : "") +
      (search.wasInterrupted() ? ", or a matrix cannot be factored or inverted" : "");
  const std::string unmet = "a loop ended by its count, without meeting its `until`";
  if (!printer.hasExceptions)
    return doc("@return false if " + failures + (returnsConvergence() ? ", or " + unmet : ""));
  if (returnsConvergence())
    doc("@return false if " + unmet);
  doc("@throws texc::Error if " + failures);
  if (search.wasInterrupted() && printer.isForDevice())
    doc("The last may be found only later. The outputs are then NaN, and texc::cuda::wait throws.");
}

void Signature::printDeclaration(Writer &out) const {
  if (!printer.isHeadersOnly) {
    printDocumentation(out);
    return out.line(getPrototype(/*markUnused=*/false) + ";");
  }
  out.line("namespace texc::unchecked {");
  out.line(getUncheckedPrototype(/*markUnused=*/false) + ";");
  out.line("}");
  out.blank();
  printDocumentation(out);
  printCheckedEntry(out, "TEXC_INLINE inline ");
}

void Signature::printSizes(Writer &out, StringRef attribute) const {
  for (const auto &[symbol, size] : sizes)
    if (!size.source.empty())
      out.line(
          fmt::format("{}const texc::Index {} = {};", attribute.str(), size.variable, size.source));
}

void Signature::printChecks(Writer &out) const {
  const auto check = [&](const char *space, StringRef what, const std::string &arguments) {
    if (!printer.isHeadersOnly)
      return out.line(fmt::format("texc::{}check{}({});", space, what.str(), arguments));
    const std::string test = fmt::format("texc::fixed::test{}({})", what.str(), arguments);
    out.line(printer.hasExceptions ? test + ".orThrow();" : "TEXC_TRY(" + test + ");");
  };
  SmallVector<std::string> footprints;
  for (const auto &[parameter, argument, variable, pointer] : operands) {
    const bool isPointer = parameter.onDevice && parameter.shape.empty();
    if (isa<ShapedType>(argument.getType()))
      footprints.push_back(fmt::format("{{{}, {}}}", quote(parameter.name),
                                       isPointer ? call("texc::columnMajor", variable) : variable));
    if (!hasExtentsOnEntry(parameter))
      continue;
    SmallVector<std::string> extents;
    for (const size_t dimension : llvm::seq(parameter.shape.size()))
      extents.push_back(printer.extent(argument, dimension).text);
    if (parameter.rowMajor)
      std::ranges::reverse(extents);
    check(parameter.sparse && parameter.onDevice ? "cuda::" : "", "Operand",
          fmt::format("{}, {}, {{{}}}{}", quote(parameter.name), variable,
                      llvm::join(extents, ", "),
                      parameter.rowMajor ? ", texc::Layout::RowMajor" : ""));
  }
  if (printer.isForDevice())
    check("cuda::", "Memory", "{" + llvm::join(footprints, ", ") + "}");
  else if (footprints.size() > 1)
    check("", "Disjoint", "{" + llvm::join(footprints, ", ") + "}");
}

void Signature::printCheckedEntry(Writer &out, StringRef specifiers) const {
  out.open(specifiers.str() + getPrototype(/*markUnused=*/false));
  printSizes(out);
  printChecks(out);
  const std::string status =
      call("texc::unchecked::" + name, llvm::map_to_vector(operands, [](const Operand &operand) {
             return operand.variable + (operand.pointer.empty() ? "" : ".data()");
           }));
  if (!printer.hasExceptions)
    out.line("return " + status + ";");
  else
    out.line(returnsConvergence() ? "return texc::Convergence::of(" + status + ");"
                                  : status + ".orThrow();");
  out.close();
}

LogicalResult Signature::openDefinition() {
  for (const BlockArgument argument : function.getArguments())
    if (argument.getType().isIndex() && !argument.use_empty() &&
        sizes[printer.extents.getSize(argument).symbol].source.empty())
      return emitError(argument.getLoc()) << "no operand has the run-time size "
                                          << userName(function, argument) << " as an extent";
  if (printer.isHeadersOnly) {
    SmallVector<std::string> views;
    for (auto &[parameter, argument, variable, pointer] : operands)
      if (!parameter.shape.empty() && fixed::needsNoView(argument)) {
        pointer = printer.names.take(variable + "_data");
        if (!argument.use_empty())
          views.push_back(
              declareOverPointer(printer, argument, pointer, parameter.role == Role::Input));
      }
    printer.out.line("namespace texc::unchecked {");
    printer.out.blank();
    printer.out.open(getUncheckedPrototype(/*markUnused=*/true));
    printSizes(printer.out, "[[maybe_unused]] ");
    for (const std::string &view : views)
      printer.out.line(view);
  } else {
    printer.out.open(getPrototype(/*markUnused=*/true));
    printSizes(printer.out);
    printChecks(printer.out);
  }
  printer.out.blank();
  if (returnsConvergence())
    printer.out.line("texc::Convergence " + printer.convergence + ";");
  return success();
}

void Signature::closeDefinition(bool hasHeader) {
  if (!printer.isHeadersOnly) {
    if (returnsConvergence())
      printer.out.line("return " + printer.convergence + ";");
    return printer.out.close();
  }
  printer.out.line(returnsConvergence() ? "return " + printer.convergence + ".status();"
                                        : "return {};");
  printer.out.close();
  printer.out.blank();
  printer.out.line("} // namespace texc::unchecked");
  if (hasHeader)
    return;
  printer.include("<texc/fixed/checks.hpp>");
  printer.out.blank();
  printCheckedEntry(printer.out, "");
}

} // namespace texc::cpp
