// Prints the contraction kernels that call the runtime.

#include "compiler/Target/Cpp/Printer.h"
#include "dialects/Kernel/KernelOps.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

using namespace mlir;

namespace texc::cpp {

using algebra::getIndexNames;
using algebra::IndexNames;
using kernel::IndexedArray;

std::string quoteIndices(ArrayRef<std::string> given) {
  IndexNames names(given);
  for (std::string &name : names) // A comma would end the name.
    std::ranges::replace(name, ',', ';');
  const bool letters = llvm::all_of(names, [](StringRef name) { return name.size() == 1; });
  return quote(llvm::join(names, letters ? "" : ","));
}

template <class Op>
SmallVector<std::string> spellIndexedArguments(Printer &printer, Op op) {
  const auto indexed = [&](const IndexedArray &array) {
    return call("texc::indexed", {printer.view(array.value), quoteIndices(array.indices)});
  };
  const auto inputs = kernel::getIndexedArrays(op.getInputs(), op.getInputIndices());
  const auto outputs = kernel::getIndexedArrays(op.getOutputs(), op.getOutputIndices());
  SmallVector<std::string> arguments{printer.pass(op.getAlpha())};
  llvm::append_range(arguments, llvm::map_range(inputs, indexed));
  arguments.append({printer.pass(op.getBeta()), indexed(outputs.front())});
  return arguments;
}

template SmallVector<std::string> spellIndexedArguments(Printer &, kernel::LoopGemmOp);

namespace {

/// A view, or a sparse tensor.
std::string spellTensor(Printer &printer, Value tensor) {
  if (!isa<kernel::SparseType>(tensor.getType()))
    return printer.view(tensor);
  printer.include("<texc/sparse.hpp>");
  return printer.variable(tensor);
}

void printGett(Printer &printer, kernel::GettOp op) {
  SmallVector<std::string> arguments = spellIndexedArguments(printer, op);
  if (const std::optional<ArrayRef<int64_t>> blocks = op.getBlocking())
    arguments.push_back(
        fmt::format("{{.mc = {}, .kc = {}, .nc = {}}}", (*blocks)[0], (*blocks)[1], (*blocks)[2]));
  printer.printKernel(op, "gett", arguments);
}

void printPermute(Printer &printer, kernel::PermuteOp op) {
  printer.printKernel(op, "permute", spellIndexedArguments(printer, op));
}

void printColumnNorms(Printer &printer, kernel::ColumnNormsOp op) {
  printer.printKernel(op, "columnNorms",
                      {spellTensor(printer, op.getInput()), std::to_string(op.getMode()),
                       printer.view(op.getOutput())});
}

void printFit(Printer &printer, kernel::FitOp op) {
  const ValueRange inputs = op.getInputs();
  const auto indexed = [&](unsigned position) {
    return call("texc::indexed", {spellTensor(printer, inputs[position]),
                                  quoteIndices(getIndexNames(op.getInputIndices()[position]))});
  };
  const SmallVector<unsigned> bounds = algebra::getTermBounds(inputs.getTypes());
  SmallVector<std::string> terms;
  for (auto [begin, end] : llvm::zip(bounds, llvm::drop_begin(bounds)))
    terms.push_back(
        fmt::format("{{{}, {{{}}}}}", printer.scalar(inputs[begin]).text,
                    llvm::join(llvm::map_to_vector(llvm::seq(begin + 1, end), indexed), ", ")));
  printer.include("<texc/fit.hpp>");
  printer.defineScalar(
      op, resultName(op, 0),
      {call("texc::fit<" + elementType(op.getType()) + ">",
            {indexed(0), "{" + llvm::join(terms, ", ") + "}", printer.scalar(op.getNorm()).text,
             printer.scalar(op.getSquare()).text})});
}

} // namespace

void addContractionPrinters(PrinterTable &table) {
  table.add(printColumnNorms);
  table.add(printFit);
  table.add(+[](Printer &printer, kernel::LeadingVectorsOp op) {
    printer.printKernel(
        op, "leadingVectors",
        {printer.view(op.getInput()), std::to_string(op.getMode()), printer.view(op.getOutput())});
  });
  table.add(printGett);
  table.add(printPermute);
}

} // namespace texc::cpp
