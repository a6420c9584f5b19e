#include "compiler/Target/Cpp/SparseNestPrinter.h"

#include "compiler/Analysis/SparseLayouts.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/core.h>

using namespace mlir;
using namespace texc::sparse;

namespace texc::cpp {

SparseNestPrinter::SparseNestPrinter(Printer &printer, kernel::SparseLoopsOp op)
    : printer(printer), op(op), element(elementType(op.getAlpha().getType())) {
  const OperandRange inputs = op.getInputs();
  for (auto [input, names] : llvm::zip_equal(inputs, op.getInputIndices())) {
    Factor &factor = product.factors.emplace_back();
    for (auto [dimension, name] : llvm::enumerate(algebra::getIndexNames(names)))
      factor.indices.push_back(addIndex(name, input, dimension));
    factor.tensor = static_cast<int>(llvm::find(inputs, input) - inputs.begin());
    if (isa<kernel::SparseType>(input.getType()))
      factor.sparsity.emplace();
  }
  for (const auto layout : op.getLayouts().getAsRange<kernel::LayoutAttr>())
    walk.operands.push_back({static_cast<int>(walk.operands.size()), analysis::getLayout(layout)});
  walk.operands.front().layout.ordering = analysis::getOrdering(op.getOrdering());

  const Value result = op.getOutputs().empty() ? op.getResult(0) : op.getOutputs().front();
  const bool isSparse = isa<kernel::SparseType>(result.getType());
  if (isSparse)
    defineSparseResult(printer, op, op.getSizes());
  for (auto [dimension, name] : llvm::enumerate(algebra::getIndexNames(op.getResultIndices())))
    product.result.push_back(addIndex(name, result, dimension));
  nest = buildNest(product, walk, isSparse);
  subscripts.resize(extents.size());
  positions.resize(walk.operands.size());
  stripIndex = findStripIndex();
}

int SparseNestPrinter::addIndex(const std::string &name, Value array, unsigned dimension) {
  const auto index = llvm::find(indexNames, name) - indexNames.begin();
  if (std::cmp_equal(index, indexNames.size())) {
    indexNames.push_back(name);
    extents.push_back(printer.extent(array, dimension));
    product.extents.push_back(printer.extents.getExtents(array)[dimension]);
  }
  return static_cast<int>(index);
}

int SparseNestPrinter::getIndex(int factor, int level) const {
  return product.factors[factor].indices[walk.getLayout(factor).sparse[level]];
}

void SparseNestPrinter::print() {
  printer.include("<texc/sparse.hpp>");
  for (const auto &[factor, layout] : walk.operands) {
    const std::string tensor = printer.variable(op.getInputs()[factor]);
    views.push_back({layout, printer.names.take(tensor + "_" + getKeyword(layout.format).str())});
    printer.out.line(fmt::format("const auto {} = {};", views.back().variable,
                                 views.back().initializer(tensor)));
  }
  declareLookahead();
  if (!op.getOutputs().empty())
    printDense();
  else if (product.result.empty())
    printScalar();
  else
    printSparse();
}

bool SparseNestPrinter::setsResult() const {
  if (nest.output != Output::Owned || kernel::SparseLoopsOp(op).getAccumulate() ||
      nest.resultDepth > 0 || nest.skips(0) || nest.loops.front().levels.end > 1)
    return false;
  const bool isSlowest = product.result.back() == getIndex(0, 0);
  return walk.operands.front().layout.isCompressed() ||
         (isSlowest && (getFormat() == Format::Csf || getFormat() == Format::Fcoo));
}

bool SparseNestPrinter::scattersSingles() const {
  return element == "float" && !kernel::SparseLoopsOp(op).getOutputs().empty() &&
         (nest.loops[nest.resultDepth].known & ~toSet(product.result)).any();
}

/// If the first factor has every index that is summed, each of its entries adds at most one term to
/// an element, and only to those that it shares its other indices with.
std::string SparseNestPrinter::spellLongSumTest() const {
  const Indices &indices = product.factors.front().indices;
  if ((nest.loops[nest.resultDepth].known & ~toSet(product.result) & ~toSet(indices)).any())
    return "true";
  SmallVector<std::string> modes;
  for (auto [mode, index] : llvm::enumerate(indices))
    if (llvm::is_contained(product.result, index))
      modes.push_back(std::to_string(mode));
  return call("texc::hasLongSums", {printer.variable(kernel::SparseLoopsOp(op).getInputs().front()),
                                    "{" + llvm::join(modes, ", ") + "}"});
}

/// About how many multiply-adds each entry of the first factor takes.
std::string SparseNestPrinter::getWork() const {
  const Statement &innermost = *nest.loops.back().statement;
  Indices dense = innermost.kept;
  dense.append(innermost.summed);
  constexpr int64_t perSearchedOperand = 8;
  const Expression fanOut = Expression::integer(views.size() > 1 ? perSearchedOperand : 1);
  return (fanOut * getSize(dense)).text;
}

void SparseNestPrinter::printDense() {
  std::string result = printer.variable(op.getOutputs().front());
  const SparseView &view = views.front();
  if (!op.getAccumulate() && !setsResult())
    printer.out.line(call("texc::clear", result) + ";");
  else if (setsResult() && !view.layout.isCompressed())
    printer.out.line(call("texc::clearOtherSlices",
                          {printer.view(op.getOutputs().front()), view.indices(0), view.size(0)}) +
                     ";");

  const Identifiers::Scope scope(printer.names);
  if (scattersSingles()) {
    const std::string sums = printer.names.take("sums");
    printer.out.open(fmt::format("texc::inDoubleIf({}, {}, [&](auto {})", spellLongSumTest(),
                                 std::exchange(result, sums), sums));
  }
  if (getFormat() == Format::Hicoo) {
    // The longest mode is the most likely to balance.
    const Indices &indices = product.factors.front().indices;
    const auto length = [&](int index) {
      return llvm::is_contained(product.result, index) ? product.extents[index].estimate : -1;
    };
    const auto *longest = std::ranges::max_element(indices, {}, length);
    printLambda(fmt::format("texc::sumOverBatches({}, {}, {}, {}, ", view.variable,
                            length(*longest) < 0 ? -1 : longest - indices.begin(), getWork(),
                            result));
  } else if (nest.output == Output::Owned) {
    printLambda(
        fmt::format("texc::forEachPart({}, {}, {}.data(), ", view.variable, getWork(), result));
  } else {
    printLambda(fmt::format("texc::sumOverParts({}, {}, {}, ", view.variable, getWork(), result));
  }
  printer.out.close(");");
  if (scattersSingles())
    printer.out.close(");");
}

void SparseNestPrinter::printScalar() {
  const std::string name = resultName(op, 0);
  const std::string lambda = printer.names.take(name + "_part");
  printLambda("const auto " + lambda + " = ");
  printer.out.line("return " + target + ";");
  printer.out.close(";");
  const std::string total = call("texc::sumOverParts", {views.front().variable, getWork(), lambda});
  printer.defineScalar(op.getResult(0), name,
                       {element == "float" ? call("static_cast<float>", total) : total});
}

void SparseNestPrinter::printSparse() {
  const std::string result = printer.variable(op.getResult(0));
  const std::string first = printer.variable(op.getInputs().front());
  const std::string shape = fmt::format(
      "{{{}}}, {}",
      llvm::join(llvm::map_range(product.result, [&](int index) { return extents[index].text; }),
                 ", "),
      spellFormat(nest.resultLayout));
  const std::string &view = views.front().variable;
  if (nest.output == Output::Pattern) {
    const std::string values = printer.names.take(result + "_values");
    printer.out.line(fmt::format("{} *const {} = {}.assignPattern({}, {}, {});", element, values,
                                 result, shape, first, spellFormat(views.front().layout)));
    printLambda(fmt::format("texc::forEachPart({}, {}, {}, ", view, getWork(), values));
  } else if (nest.output == Output::Rows) {
    printLambda(fmt::format("texc::accumulateRows({}, {}, {} * {}.nonzeros(), ", result, shape,
                            getWork(), first));
  } else {
    printLambda(
        fmt::format("texc::collectBlocks({}, {}, {}, {}, ", result, shape, view, getWork()));
  }
  printer.out.close(");");
}

void SparseNestPrinter::printLambda(const std::string &head) {
  const Identifiers::Scope scope(printer.names);
  const bool isScalar = product.result.empty();
  const bool collects = nest.output == Output::Rows || nest.output == Output::Entries;
  std::string parameter;
  if (getFormat() == Format::Hicoo) {
    views.front().variable = printer.names.take("batch");
    parameter = "const auto &" + views.front().variable;
  } else {
    part = printer.names.take(isLambdaLoop(0) ? indexNames[getIndex(0, 0)] : "part");
    parameter = (isLambdaLoop(0) ? "texc::Index " : "texc::Range ") + part;
  }
  target = printer.names.take(isScalar          ? "total"
                              : isLambdaLoop(0) ? "line"
                              : collects        ? "entries"
                                                : "out");
  const std::string destination =
      collects ? ", auto &" + target
               : fmt::format(", {} *__restrict {}", scattersSingles() ? "auto" : element, target);
  printer.out.open(fmt::format("{}[=]({}{})", head, parameter, isScalar ? "" : destination));
  if (isScalar)
    printer.out.line("double " + target + " = 0;");
  declareTemporaries();
  printLoop(0);
}

} // namespace texc::cpp
