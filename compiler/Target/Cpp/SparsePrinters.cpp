// The sparse kernels that are one call into the runtime.
#include "compiler/Analysis/Spmv.h"
#include "compiler/Target/Cpp/Printer.h"
#include "compiler/Target/Cpp/SparseViews.h"
#include "dialects/Algebra/Parts.h"
#include "dialects/Algebra/Vectorised.h"
#include "dialects/Kernel/KernelOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "llvm/ADT/StringExtras.h"

#include <fmt/core.h>

using namespace mlir;

namespace texc::cpp {

static std::string defineResult(Printer &printer, Operation *op,
                                llvm::function_ref<Expression(unsigned)> getDynamicExtent) {
  const Value result = op->getResult(0);
  SmallVector<Expression> shape;
  for (auto [dimension, extent] : llvm::enumerate(cast<ShapedType>(result.getType()).getShape()))
    shape.push_back(ShapedType::isDynamic(extent) ? getDynamicExtent(dimension)
                                                  : Expression::integer(extent));
  const std::string variable = printer.defineSparse(result, resultName(op, 0));
  printer.bindArray(result, variable, shape);
  printer.include("<texc/sparse.hpp>");
  return variable;
}

std::string defineSparseResult(Printer &printer, Operation *op, ValueRange sizes) {
  auto size = sizes.begin();
  return defineResult(printer, op, [&](unsigned) { return printer.scalar(*size++); });
}

/// For a result shaped like the last operand, prints `texc::callee(arguments..., result, more...)`.
static void printCallFor(Printer &printer, Operation *op, const std::string &callee,
                         SmallVector<std::string> arguments, ArrayRef<std::string> more = {}) {
  arguments.push_back(defineResult(printer, op, [&](unsigned dimension) {
    return printer.extent(op->getOperands().back(), dimension);
  }));
  llvm::append_range(arguments, more);
  printer.out.line(call("texc::" + callee, arguments) + ";");
}

static void printHlsCall(Printer &printer, kernel::SparseLoopsOp op) {
  printer.include("<texc/hls/spmv.hpp>");
  const auto chosen = *analysis::getChosenSchedule(op);
  const char *format = analysis::getSpmvMode(op) == 0 ? "csr" : "csc";
  const std::string matrix = printer.variable(op.getInputs()[0]);
  const std::string view = printer.names.take(matrix + "_" + format);
  const std::string y = printer.variable(op.getOutputs().front()) + ".data()";
  printer.out.line(fmt::format("const auto {} = {}.{}();", view, matrix, format));
  const std::string kernel = fmt::format(
      "texc::hls::spmv{}<texc::hls::Design<{}, {}>, {}>",
      llvm::convertToCamelFromSnakeCase(getKeyword(chosen.schedule), /*capitalizeFirst=*/true),
      chosen.split, op.getAccumulate(), elementType(op.getAlpha().getType()));
  printer.out.line(
      call(kernel, {view + ".size", view + ".offsets", view + ".indices", view + ".values",
                    printer.variable(op.getInputs()[1]) + ".data()",
                    printer.scalar(op.getAlpha()).text, op.getAccumulate() ? "1" : "0", y, y}) +
      ";");
}

/// The only `sparse_loops` that are not written out are products with a vector.
static void printSpmv(Printer &printer, kernel::SparseLoopsOp op) {
  if (analysis::getChosenSchedule(op))
    return printHlsCall(printer, op);
  printer.include("<texc/sparse.hpp>");
  printer.printCall("texc::spmv",
                    {printer.scalar(op.getAlpha()).text, printer.variable(op.getInputs()[0]),
                     spellFormat(cast<kernel::LayoutAttr>(op.getLayouts()[0])),
                     printer.view(op.getInputs()[1]), op.getAccumulate() ? "1" : "0",
                     printer.view(op.getOutputs().front())});
}

static void printAdd(Printer &printer, kernel::SparseAddOp op) {
  printCallFor(printer, op, "add",
               {printer.scalar(op.getAlpha()).text, printer.variable(op.getLeft()),
                printer.scalar(op.getBeta()).text, printer.variable(op.getRight())});
}

static std::string spellLambda(Printer &printer, Block &body) {
  const Identifiers::Scope scope(printer.names);
  const BlockArgument argument = body.getArgument(0);
  std::string parameter = elementType(argument.getType());
  if (!argument.use_empty()) {
    printer.bindScalar(argument, {printer.names.take("value")});
    parameter += " " + printer.scalar(argument).text;
  }
  for (Operation &op : body.without_terminator())
    printer.print(&op);
  return fmt::format("[]({}) {{ return {}; }}", parameter,
                     printer.scalar(body.getTerminator()->getOperand(0)).text);
}

/// Nothing unless `body` is one function that the runtime has in vector instructions.
static std::optional<std::string> spellVectorised(Printer &printer, Block &body) {
  Operation *last = body.getTerminator()->getOperand(0).getDefiningOp();
  const algebra::Function *function = last ? algebra::findVectorised(last) : nullptr;
  if (!function || last->getOperand(0) != body.getArgument(0))
    return std::nullopt;
  const std::string element = elementType(body.getArgument(0).getType());
  if (function->arity == 1)
    return fmt::format("texc::each::{}<{}>", function->name.str(), element);
  auto exponent = last->getOperand(1).getDefiningOp<arith::ConstantOp>();
  if (*function != algebra::Function::Power || !exponent)
    return std::nullopt;
  printer.print(exponent);
  return fmt::format("texc::each::powersTo<{}>({})", element, printer.scalar(exponent).text);
}

static void printMap(Printer &printer, kernel::SparseMapOp op) {
  const std::optional<std::string> vectorised = spellVectorised(printer, *op.getBody());
  printCallFor(printer, op, "mapValues", {printer.variable(op.getInput())},
               vectorised ? *vectorised : spellLambda(printer, *op.getBody()));
}

static void printCompress(Printer &printer, kernel::SparseCompressOp op) {
  printCallFor(printer, op, "compress", {printer.view(op.getInput())});
}

static void printBands(Printer &printer, kernel::SparseBandsOp op) {
  const std::string result =
      defineResult(printer, op, [&](unsigned) { return printer.extent(op.getInput(), 1); });
  printer.printCall("texc::setBands",
                    {printer.view(op.getInput()), std::to_string(op.getUpper()), result});
}

static void printIdentity(Printer &printer, kernel::SparseIdentityOp op) {
  const std::string result = defineSparseResult(printer, op, op.getSizes());
  printer.out.line(
      call("texc::setIdentity", {printer.extent(op, 0).text, printer.extent(op, 1).text, result}) +
      ";");
}

static std::string spellShape(const Printer &printer, Value tensor) {
  SmallVector<std::string> extents;
  for (const unsigned dimension : llvm::seq<unsigned>(cast<ShapedType>(tensor.getType()).getRank()))
    extents.push_back(printer.extent(tensor, dimension).text);
  return "{" + llvm::join(extents, ", ") + "}";
}

static void printReshape(Printer &printer, kernel::SparseReshapeOp op) {
  const std::string result = defineSparseResult(printer, op, op.getSizes());
  printer.printCall("texc::reshape",
                    {printer.variable(op.getInput()), spellShape(printer, op), result});
}

static void printZero(Printer &printer, kernel::SparseZeroOp op) {
  const std::string result = defineSparseResult(printer, op, op.getSizes());
  printer.printCall("texc::setZero", {spellShape(printer, op), result});
}

static std::string spellSpans(const Printer &printer, ArrayRef<algebra::PartSpan> part) {
  SmallVector<std::string> spans;
  for (const auto &[offset, count, step] : part)
    spans.push_back(fmt::format("{{{}, {}, {}}}", printer.scalar(offset).text,
                                printer.number(count).text, step));
  return "{" + llvm::join(spans, ", ") + "}";
}

static void printExtract(Printer &printer, kernel::SparseExtractOp op) {
  const std::string result = defineSparseResult(printer, op, op.getSizes());
  printer.printCall("texc::extract",
                    {quote(op.getLabel()), printer.variable(op.getInput()),
                     spellSpans(printer, algebra::getSpans(op, op.getType())), result});
}

static void printInsert(Printer &printer, kernel::SparseInsertOp op) {
  const std::string result = defineResult(
      printer, op, [&](unsigned dimension) { return printer.extent(op.getInput(), dimension); });
  printer.printCall("texc::insert",
                    {quote(op.getLabel()), printer.variable(op.getPart()),
                     printer.variable(op.getInput()),
                     spellSpans(printer, algebra::getSpans(op, op.getPart().getType())), result});
}

static void printTriangle(Printer &printer, kernel::SparseTriangleOp op) {
  printCallFor(printer, op, op.getUpper() ? "triu" : "tril",
               {printer.variable(op.getInput()), std::to_string(op.getDiagonal())});
}

static void printKron(Printer &printer, kernel::SparseKronOp op) {
  const std::string result = defineSparseResult(printer, op, op.getSizes());
  const auto factors =
      llvm::map_to_vector(op.getInputs(), [&](Value factor) { return printer.variable(factor); });
  printer.printCall("texc::kron", {"{" + llvm::join(factors, ", ") + "}", result});
}

static void printConvert(Printer &printer, kernel::SparseConvertOp op) {
  printer.out.line(
      call(printer.variable(op.getInput()) + ".convertTo", spellFormat(op.getLayout())) + ";");
}

static void printNorm(Printer &printer, kernel::SparseNormOp op) {
  printer.include("<texc/sparse.hpp>");
  printer.defineScalar(op, resultName(op, 0),
                       {call("texc::norm", printer.variable(op.getInput()))});
}

static void printLeadingVectors(Printer &printer, kernel::SparseLeadingVectorsOp op) {
  printer.out.line(
      call("texc::leadingVectors", {printer.variable(op.getInput()), std::to_string(op.getMode()),
                                    printer.view(op.getGram()), printer.view(op.getOutput())}) +
      ";");
}

/// The variable outlives the call, so that the next matrix of the same pattern keeps the ordering.
static void printFactor(Printer &printer, kernel::SparseFactorOp op) {
  printer.include("<texc/sparse.hpp>");
  const std::string name = printer.names.take(resultName(op, 0));
  printer.bindScalar(op, {name});
  printer.declareKept(
      fmt::format("texc::SparseFactors<{}>", elementType(op.getType().getElementType())), name);
  const std::string kind = llvm::convertToCamelFromSnakeCase(stringifySparseKind(op.getKind()),
                                                             /*capitalizeFirst=*/true);
  printer.printCall(name + ".factor", {"texc::MatrixKind::" + kind, printer.variable(op.getInput()),
                                       quote(op.getSubject())});
}

static void printSolve(Printer &printer, kernel::SparseSolveOp op) {
  SmallVector<std::string> arguments{printer.view(op.getOutput())};
  if (op.getMode() > 0)
    arguments.push_back(std::to_string(op.getMode()));
  printer.printCall(printer.scalar(op.getFactors()).text +
                        (op.getTransposed() ? ".solveTransposed" : ".solve"),
                    arguments);
}

static void printLogdet(Printer &printer, kernel::SparseLogdetOp op) {
  printer.defineScalar(op, resultName(op, 0), {printer.scalar(op.getFactors()).text + ".logdet()"});
}

static void printDetSign(Printer &printer, kernel::SparseDetSignOp op) {
  printer.defineScalar(op, resultName(op, 0),
                       {printer.scalar(op.getFactors()).text + ".detSign()"});
}

void addSparsePrinters(PrinterTable &table) {
  table.add(printSpmv);
  table.add(printAdd);
  table.add(printMap);
  table.add(printCompress);
  table.add(printBands);
  table.add(printIdentity);
  table.add(printReshape);
  table.add(printZero);
  table.add(printExtract);
  table.add(printInsert);
  table.add(printTriangle);
  table.add(printKron);
  table.add(printConvert);
  table.add(printNorm);
  table.add(printLeadingVectors);
  table.add(printFactor);
  table.add(printSolve);
  table.add(printLogdet);
  table.add(printDetSign);
}

} // namespace texc::cpp
