// Prints the contraction kernels that call the runtime.

#include "compiler/Target/Cpp/ContractionScope.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

using namespace mlir;

namespace texc::cpp {

using algebra::getIndexNames;
using algebra::IndexNames;
using kernel::IndexedArray;

namespace {

/// `"ijk"` or `"occ,virt"`.
std::string quoteIndices(IndexNames names) {
  for (std::string &name : names) // A comma would end the name.
    std::ranges::replace(name, ',', ';');
  const bool letters = llvm::all_of(names, [](StringRef name) { return name.size() == 1; });
  return quote(llvm::join(names, letters ? "" : ","));
}

/// A view, or a sparse tensor.
std::string spellTensor(Printer &printer, Value tensor) {
  if (!isa<kernel::SparseType>(tensor.getType()))
    return printer.view(tensor);
  printer.include("<texc/sparse.hpp>");
  return printer.variable(tensor);
}

/// alpha, the inputs, beta and the output, as `texc::gett` and `texc::permute` take them.
template <class Op>
SmallVector<std::string> indexedArguments(Printer &printer, Op op) {
  const ContractionScope scope(printer, op);
  const auto indexed = [&](const IndexedArray &array) {
    return call("texc::indexed", {printer.view(array.value), quoteIndices(array.indices)});
  };
  SmallVector<std::string> arguments{printer.scalar(op.getAlpha()).text};
  llvm::append_range(arguments, llvm::map_range(scope.inputs, indexed));
  arguments.append({printer.scalar(op.getBeta()).text, indexed(scope.output)});
  return arguments;
}

void printGett(Printer &printer, kernel::GettOp op) {
  SmallVector<std::string> arguments = indexedArguments(printer, op);
  if (const std::optional<ArrayRef<int64_t>> blocks = op.getBlocking())
    arguments.push_back(
        fmt::format("{{.mc = {}, .kc = {}, .nc = {}}}", (*blocks)[0], (*blocks)[1], (*blocks)[2]));
  printer.out.line(call("texc::gett", arguments) + ";");
}

void printPermute(Printer &printer, kernel::PermuteOp op) {
  printer.out.line(call("texc::permute", indexedArguments(printer, op)) + ";");
}

class LoopGemmPrinter {
public:
  LoopGemmPrinter(Printer &printer, kernel::LoopGemmOp op)
      : printer(printer), op(op), scope(printer, op), m(getIndexNames(op.getM())),
        n(getIndexNames(op.getN())), k(getIndexNames(op.getK())) {
    for (const std::string &index : getIndexNames(op.getLoops()))
      (scope.isSummed(index) ? summed : free).push_back(index);
    // A GEMV has its matrix on the left.
    if (m.empty()) {
      std::swap(m, n);
      std::swap(scope.inputs[0], scope.inputs[1]);
    }
  }

  void print() {
    const Identifiers::Scope names(printer.names);
    scope.open(free, op.getBatched());
    const std::string output = n.empty() ? vector(scope.output, m) : matrix(scope.output, m, n);
    const std::string beta = applyBetaOnce(output);
    scope.open(summed);
    const std::string right =
        n.empty() ? vector(scope.inputs[1], k) : matrix(scope.inputs[1], k, n);
    printer.out.line(call(n.empty() ? "texc::gemv" : "texc::gemm",
                          {printer.scalar(op.getAlpha()).text, matrix(scope.inputs[0], m, k), right,
                           beta, output}) +
                     ";");
    scope.close(summed);
    scope.close(free, op.getBatched());
  }

private:
  /// Returns the calls' beta, of which only the first to reach an element may scale it.
  std::string applyBetaOnce(const std::string &output) {
    std::string beta = printer.scalar(op.getBeta()).text;
    if (summed.empty() || isConstant(op.getBeta(), 1))
      return beta;
    if (scope.extent(summed).constant.value_or(0) == 0) { // There may be no call at all.
      printer.out.line(call("texc::rescale", {beta, output}) + ";");
      return "1";
    }
    IndexNames tests;
    for (const std::string &index : summed)
      tests.push_back(scope.counter(index) + " == 0");
    return fmt::format("{} ? {} : 1", llvm::join(tests, " && "), beta);
  }

  std::string stride(const IndexedArray &array, IndexRange group) const {
    if (group.empty())
      return "1";
    const auto *first = llvm::find(array.indices, group.front());
    return printer.stride(array.value, first - array.indices.begin()).text;
  }

  std::string vector(const IndexedArray &array, IndexRange group) const {
    if (group.size() == 1 && IndexRange(array.indices) == group)
      return printer.view(array.value);
    return call("texc::vectorAt", {printer.variable(array.value), scope.offset(array).text,
                                   scope.extent(group).text, stride(array, group)});
  }

  std::string matrix(const IndexedArray &array, IndexRange rows, IndexRange columns) const {
    if (array.indices.size() == 2 && rows.size() == 1 && columns.size() == 1)
      return printer.view(array.value, array.indices.front() != rows.front());
    return call("texc::matrixAt",
                {printer.variable(array.value), scope.offset(array).text,
                 fmt::format("{{{}, {}}}", scope.extent(rows).text, scope.extent(columns).text),
                 fmt::format("{{{}, {}}}", stride(array, rows), stride(array, columns))});
  }

  Printer &printer;
  kernel::LoopGemmOp op;
  ContractionScope scope;
  IndexNames m;
  IndexNames n;
  IndexNames k;
  IndexNames free;
  IndexNames summed;
};

void printLoopGemm(Printer &printer, kernel::LoopGemmOp op) {
  LoopGemmPrinter(printer, op).print();
}

void printColumnNorms(Printer &printer, kernel::ColumnNormsOp op) {
  printer.out.line(
      call("texc::columnNorms", {spellTensor(printer, op.getInput()), std::to_string(op.getMode()),
                                 printer.view(op.getOutput())}) +
      ";");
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
    printer.out.line(
        call("texc::leadingVectors", {printer.view(op.getInput()), std::to_string(op.getMode()),
                                      printer.view(op.getOutput())}) +
        ";");
  });
  table.add(printGett);
  table.add(printLoopGemm);
  table.add(printLoops);
  table.add(printPermute);
}

} // namespace texc::cpp
