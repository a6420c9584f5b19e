// Products with a sparse operand: by cuSPARSE, or as a kernel over the segments of F-COO.
#include "compiler/Target/Cpp/NestPrinter.h"
#include "compiler/Target/Cuda/DevicePrinter.h"
#include "dialects/Kernel/KernelOps.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

#include <fmt/core.h>

#include <numeric>

using namespace mlir;

namespace texc::cuda {
namespace {

using algebra::IndexNames;
using cpp::call;
using cpp::Expression;
using kernel::IndexedArray;

bool isSparse(const IndexedArray &array) { return isa<kernel::SparseType>(array.value.getType()); }

bool hasSparseResult(Operation *op) {
  return llvm::any_of(op->getResultTypes(), llvm::IsaPred<kernel::SparseType>);
}

/// The extents of a sparse result, of which `sizes` has the dynamic ones.
SmallVector<Expression> getShape(const DevicePrinter &printer, Value result, ValueRange sizes) {
  auto size = sizes.begin();
  return llvm::map_to_vector(cast<ShapedType>(result.getType()).getShape(), [&](int64_t extent) {
    return ShapedType::isDynamic(extent) ? printer.scalar(*size++) : Expression::integer(extent);
  });
}

SmallVector<Expression> getResultShape(const DevicePrinter &printer, kernel::SparseLoopsOp op) {
  if (hasSparseResult(op))
    return getShape(printer, op.getResult(0), op.getSizes());
  return op.getOutputs().empty() ? SmallVector<Expression>()
                                 : printer.getArray(op.getOutputs().front()).extents;
}

/// A kernel cannot capture a sparse value, but only the view of its values that this declares.
std::string declareValues(DevicePrinter &printer, const std::string &tensor) {
  const std::string name = printer.names.take(tensor + "_values");
  printer.out.line(fmt::format("const auto {} = {}.values();", name, tensor));
  return name;
}

/// Prints C = alpha A B + beta C, for a sparse matrix A and a dense vector or matrix B. Returns
/// false if `op` is anything else.
bool printMatrixProduct(DevicePrinter &printer, kernel::SparseLoopsOp op) {
  const auto inputs = kernel::getIndexedArrays(op.getInputs(), op.getInputIndices());
  const IndexNames c = algebra::getIndexNames(op.getResultIndices());
  if (inputs.size() != 2 || isSparse(inputs[1]) || op.getDivisor() || op.getOutputs().empty() ||
      c.empty() || c.size() > 2)
    return false;
  const IndexNames &a = inputs[0].indices;
  const IndexNames &b = inputs[1].indices;
  if (a.size() != 2 || b.size() != c.size())
    return false;
  const bool isTransposed = llvm::is_contained(c, a[1]);
  const std::string &row = a[isTransposed];
  const std::string &summed = a[!isTransposed];
  if (llvm::count(c, row) != 1 || llvm::is_contained(c, summed) || llvm::count(b, summed) != 1 ||
      (c.size() == 2 && c[c[0] == row] != b[b[0] == summed]))
    return false;
  const bool isVector = c.size() == 1;
  printer.enqueue(
      fmt::format("{}<{}>", isVector ? "spmv" : "spmm", cpp::elementType(op.getAlpha().getType())),
      {printer.pass(op.getAlpha()),
       printer.variable(inputs[0].value) + (isTransposed ? ".csc()" : ".csr()"),
       printer.view(inputs[1].value, b[0] != summed), op.getAccumulate() ? "1" : "0",
       printer.view(op.getOutputs().front(), c[0] != row)});
  return true;
}

/// The first input's entries are sorted by the indices of the result, and a segment is those that
/// share them. Each other sparse input is searched.
class SegmentPrinter {
public:
  SegmentPrinter(DevicePrinter &printer, kernel::SparseLoopsOp op)
      : printer(printer), op(op),
        inputs(kernel::getIndexedArrays(op.getInputs(), op.getInputIndices())),
        result(algebra::getIndexNames(op.getResultIndices())) {
    for (const IndexedArray &input : inputs)
      for (auto [dimension, index] : llvm::enumerate(input.indices))
        if (extents.try_emplace(index, printer.extent(input.value, dimension)).second) {
          const bool isKept = llvm::is_contained(result, index);
          if (&input == &inputs.front() && isKept)
            keptModes.push_back(dimension);
          else if (&input != &inputs.front() && !isKept)
            summedDense.push_back(index);
        }
    // An index that no input has is broadcast.
    for (auto [index, extent] : llvm::zip_equal(result, getResultShape(printer, op)))
      if (!llvm::is_contained(inputs.front().indices, index)) {
        extents[index] = extent;
        keptDense.push_back(index);
      }
  }

  void print() {
    if (hasSparseResult(op))
      declareResult();
    else if (op.getOutputs().empty())
      printer.reserveResult(op);
    else if (!op.getAccumulate() && !keptModes.empty())
      printer.enqueue("clear", {printer.variable(op.getOutputs().front())});
    for (const IndexedArray &input : inputs)
      declareView(input);
    const std::string &walked = views.front();
    SmallVector<std::string> columns;
    for (const std::string &index : keptDense)
      columns.push_back(extents.at(index).text);
    SmallVector<std::string> arguments{walked, spellTerm(), spellStore()};
    if (!columns.empty())
      arguments.insert(arguments.begin() + 1, spellList(columns));
    printer.enqueue("sumSegments", arguments);
  }

private:
  bool repeatsFirst(const IndexedArray &input) const {
    return input.value == inputs.front().value && input.indices == inputs.front().indices;
  }

  void declareResult() {
    const IndexNames &first = inputs.front().indices;
    const SmallVector<Expression> shape = getResultShape(printer, op);
    const auto modes = llvm::map_to_vector(result, [&](const std::string &index) {
      const auto *mode = llvm::find(first, index);
      return std::to_string(mode == first.end() ? -1 : mode - first.begin());
    });
    const auto sizes = llvm::map_to_vector(shape, [](const Expression &each) { return each.text; });
    resultValues =
        declareValues(printer, printer.declareSparse(op, "sample",
                                                     {printer.variable(inputs.front().value),
                                                      spellList(modes), spellList(sizes)},
                                                     shape));
  }

  Expression spellTarget() {
    if (hasSparseResult(op)) {
      Expression position{segment};
      for (const std::string &index : llvm::reverse(keptDense))
        position = Expression{counters.at(index)} + cpp::strided(extents.at(index), position);
      return {resultValues + "[" + position.text + "]"};
    }
    llvm::for_each(keptModes, [&](size_t mode) { defineIndex(mode); });
    return op.getOutputs().empty() ? printer.scalar(op.getResult(0))
                                   : spellElement(op.getOutputs().front(), result);
  }

  void declareView(const IndexedArray &input) {
    std::string &view = views.emplace_back();
    if (!isSparse(input) || (views.size() > 1 && repeatsFirst(input)))
      return;
    const bool isFirst = views.size() == 1;
    const auto modes =
        llvm::map_to_vector(keptModes, [](size_t mode) { return std::to_string(mode); });
    view = printer.names.take(printer.variable(input.value) + "_fcoo");
    printer.out.line(fmt::format("const auto {} = {}.fcoo({});", view,
                                 printer.variable(input.value), isFirst ? spellList(modes) : "{}"));
  }

  /// A parameter of a lambda. One that is not used has no name, of which a compiler would warn.
  std::string declare(std::string &variable, StringRef hint, bool isUsed = true) {
    variable = printer.names.take(hint);
    return isUsed ? "texc::Index " + variable : "texc::Index";
  }

  std::string spellIndex(size_t mode) const {
    return fmt::format("{}.indices[{}][{}]", views.front(), mode,
                       llvm::is_contained(keptModes, mode) ? segment : entry);
  }

  void defineIndex(size_t mode) {
    const std::string &index = inputs.front().indices[mode];
    counters[index] = printer.names.take(index);
    printer.out.line(fmt::format("const texc::Index {} = {};", counters[index], spellIndex(mode)));
  }

  void skipIf(const std::string &condition) {
    printer.out.line("if (" + condition + ")");
    printer.out.line("  return 0.0;");
  }

  /// Whether the term depends on `index`, other than through the first input's values.
  bool isRead(const std::string &index) const {
    return llvm::count(inputs.front().indices, index) > 1 ||
           llvm::any_of(llvm::drop_begin(inputs), [&](const IndexedArray &input) {
             return !repeatsFirst(input) && llvm::is_contained(input.indices, index);
           });
  }

  SmallVector<Expression> getSubscripts(const IndexNames &indices) const {
    return llvm::map_to_vector(indices,
                               [&](StringRef index) { return Expression{counters.at(index)}; });
  }

  Expression spellElement(Value array, const IndexNames &indices) const {
    return {printer.variable(array) + "[" + printer.offset(array, getSubscripts(indices)).text +
            "]"};
  }

  /// The value of each sparse input. An entry that one of them lacks adds nothing.
  SmallVector<Expression> findEntries() {
    for (auto [mode, index] : llvm::enumerate(inputs.front().indices))
      if (counters.contains(index))
        skipIf(spellIndex(mode) + " != " + counters.at(index));
      else if (isRead(index))
        defineIndex(mode);
    SmallVector<Expression> values(inputs.size());
    for (auto [input, view, value] : llvm::zip_equal(inputs, views, values))
      if (repeatsFirst(input)) {
        value = {fmt::format("{}.values[{}]", views.front(), entry)};
      } else if (isSparse(input)) {
        const std::string position = printer.names.take("found");
        const auto subscripts =
            llvm::map_to_vector(input.indices, [&](StringRef index) { return counters.at(index); });
        printer.out.line(fmt::format("const texc::Index {} = {};", position,
                                     call("texc::cuda::find", {view, spellList(subscripts)})));
        skipIf(position + " < 0");
        value = {fmt::format("{}.values[{}]", view, position)};
      }
    return values;
  }

  Expression multiply(SmallVector<Expression> values) const {
    for (auto [input, value] : llvm::zip_equal(inputs, values))
      if (!isSparse(input))
        value = spellElement(input.value, input.indices);
    if (const std::optional<uint64_t> divisor = op.getDivisor())
      return *divisor == 0 ? values[0] / printer.scalar(op.getAlpha())
                           : values[2 - *divisor] / values[*divisor - 1];
    return std::accumulate(values.begin() + 1, values.end(), values.front(), std::multiplies<>());
  }

  void printTerm() {
    const SmallVector<Expression> values = findEntries();
    if (summedDense.empty())
      return printer.out.line("return " + multiply(values).text + ";");
    const std::string sum = printer.names.take("sum");
    printer.out.line("double " + sum + " = 0;");
    for (const std::string &index : llvm::reverse(summedDense))
      printer.openLoop(counters[index] = printer.names.take(index), Expression::integer(0),
                       extents.at(index));
    printer.out.line(cpp::addTo({sum}, multiply(values)) + ";");
    for (size_t depth = 0; depth < summedDense.size(); ++depth)
      printer.out.close();
    printer.out.line("return " + sum + ";");
  }

  std::string spellTerm() {
    const bool readsSegment =
        llvm::any_of(keptModes, [&](size_t mode) { return isRead(inputs.front().indices[mode]); });
    const auto parameters = [&] {
      SmallVector<std::string> list{declare(segment, "segment", readsSegment),
                                    declare(entry, "entry")};
      for (const std::string &index : keptDense)
        list.push_back(declare(counters[index], index, isRead(index)));
      return list;
    };
    return printer.spellKernel(parameters, [&] { printTerm(); }, "double");
  }

  std::string spellStore() {
    std::string sum;
    const auto parameters = [&] {
      SmallVector<std::string> list{
          declare(segment, "segment", !keptModes.empty() || hasSparseResult(op))};
      for (const std::string &index : keptDense)
        list.push_back(declare(counters[index], index));
      sum = printer.names.take("sum");
      list.push_back(cpp::elementType(op.getAlpha().getType()) + " " + sum);
      return list;
    };
    return printer.spellKernel(parameters, [&] {
      const Expression target = spellTarget();
      const Expression value =
          op.getDivisor() == 0 ? Expression{sum} : printer.scalar(op.getAlpha()) * Expression{sum};
      printer.out.line(
          (op.getAccumulate() ? cpp::addTo(target, value) : target.text + " = " + value.text) +
          ";");
    });
  }

  DevicePrinter &printer;
  mutable kernel::SparseLoopsOp op;
  const SmallVector<IndexedArray> inputs;
  const IndexNames result;
  llvm::StringMap<Expression> extents;
  /// The modes of the first input that define a segment, and the indices that it lacks.
  SmallVector<size_t> keptModes;
  IndexNames keptDense;
  IndexNames summedDense;
  /// The variable of each input's F-COO, if it needs one.
  SmallVector<std::string> views;
  /// That of a sparse result's values.
  std::string resultValues;
  /// The variables of the lambda that is being printed.
  std::string segment;
  std::string entry;
  llvm::StringMap<std::string> counters;
};

void printNest(DevicePrinter &printer, kernel::SparseLoopsOp op) {
  if (!printMatrixProduct(printer, op))
    SegmentPrinter(printer, op).print();
}

std::string spellIntermediate(const DevicePrinter &printer, Value tensor) {
  const std::string name = printer.variable(tensor);
  return isa<BlockArgument>(tensor) ? spellList({printer.getQueue(), name}) : name;
}

void printMap(DevicePrinter &printer, kernel::SparseMapOp op) {
  const Value input = op.getInput();
  const std::string values =
      declareValues(printer, printer.declareSparse(op, "like", {spellIntermediate(printer, input)},
                                                   printer.getArray(input).extents));
  const BlockArgument old = op.getBody()->getArgument(0);
  const std::string oldValues =
      old.use_empty() ? "" : declareValues(printer, printer.variable(input));
  std::string entry;
  const auto parameters = [&] {
    entry = printer.names.take("entry");
    return SmallVector<std::string>{"texc::Index " + entry};
  };
  const std::string body = printer.spellKernel(parameters, [&] {
    printer.bindScalar(old, {oldValues + "[" + entry + "]"});
    cpp::printStatements(printer, *op.getBody());
    printer.out.line(
        fmt::format("{}[{}] = {};", values, entry,
                    printer.scalar(op.getBody()->getTerminator()->getOperand(0)).text));
  });
  printer.enqueue("forEach", {spellList(values + ".size()"), body});
}

void printAdd(DevicePrinter &printer, kernel::SparseAddOp op) {
  printer.declareSparse(op, "add",
                        {printer.pass(op.getAlpha()), spellIntermediate(printer, op.getLeft()),
                         printer.pass(op.getBeta()), spellIntermediate(printer, op.getRight())},
                        printer.getArray(op.getLeft()).extents);
}

void printIdentity(DevicePrinter &printer, kernel::SparseIdentityOp op) {
  const SmallVector<Expression> shape = getShape(printer, op, op.getSizes());
  printer.declareSparse(op, "identity", {shape[0].text, shape[1].text}, shape);
}

void printBands(DevicePrinter &printer, kernel::SparseBandsOp op) {
  const Expression order = printer.extent(op.getInput(), 1);
  printer.declareSparse(op, "bands", {printer.view(op.getInput()), std::to_string(op.getUpper())},
                        {order, order});
}

void printNorm(DevicePrinter &printer, kernel::SparseNormOp op) {
  printer.printKernel(op, "norm", {printer.variable(op.getInput()) + ".values()"});
}

} // namespace

void addSparseKernelPrinters(cpp::PrinterTable &table) {
  addPrinter(table, printNest);
  addPrinter(table, printMap);
  addPrinter(table, printAdd);
  addPrinter(table, printIdentity);
  addPrinter(table, printBands);
  addPrinter(table, printNorm);
}

} // namespace texc::cuda
