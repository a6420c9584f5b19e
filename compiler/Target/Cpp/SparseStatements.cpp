// The statements inside a sparse nest, with their loops over dense indices.
#include "compiler/Target/Cpp/SparseNestPrinter.h"

#include "mlir/IR/Matchers.h"
#include "llvm/ADT/StringExtras.h"

#include <fmt/core.h>

using namespace mlir;
using namespace texc::sparse;

namespace texc::cpp {

using Kind = sparse::Array::Kind;

/// Prints a line of code, with the body of each of `spellValue`'s nested sums on a line of its own.
static void printUnfolded(Writer &out, StringRef code) {
  const size_t begin = code.find(" { return ");
  if (begin == StringRef::npos)
    return out.line(code);
  const size_t end = code.rfind(" }");
  out.open(code.take_front(begin));
  printUnfolded(out, code.slice(begin + 3, end));
  out.close(code.drop_front(end + 2));
}

Expression SparseNestPrinter::getSize(const Indices &indices) const {
  Expression fixed = Expression::integer(1);
  Expression variable = Expression::integer(1);
  for (const int index : indices) {
    Expression &size = extents[index].constant ? fixed : variable;
    size = size * extents[index];
  }
  return fixed * variable;
}

SparseNestPrinter::Elements SparseNestPrinter::getElements(sparse::Array array) const {
  const auto getBlock = [](const Layout &layout, const Indices &indices) {
    return llvm::map_to_vector<6>(llvm::reverse(layout.dense),
                                  [&](int mode) { return indices[mode]; });
  };
  if (array.kind == Kind::Temporary) {
    const Indices &indices = nest.temporaries[array.number];
    return {temporaries[array.number], indices, "", indices.empty(), isStrip(array.number)};
  }
  if (array.kind == Kind::Factor) {
    const Factor &factor = product.factors[array.number];
    if (!factor.sparsity)
      return {printer.variable(kernel::SparseLoopsOp(op).getInputs()[array.number]),
              factor.indices};
    const int walked = getOriginal(product, array.number);
    return {views[walked].values(), getBlock(views[walked].layout, factor.indices),
            positions[walked]};
  }
  if (nest.output == Output::Owned || nest.output == Output::Shared)
    return {target, product.result, "", product.result.empty()};
  const Indices block = getBlock(nest.resultLayout, product.result);
  return nest.output == Output::Pattern ? Elements{target, block, positions[0]}
                                        : Elements{resultBlock, block};
}

Expression SparseNestPrinter::spell(const Elements &elements) const {
  if (elements.isScalar)
    return {elements.variable};
  Expression offset = Expression::integer(0);
  Indices faster;
  for (const int index : elements.indices) {
    const bool isShifted = !stripStart.empty() && index == stripIndex && !elements.isStrip;
    offset =
        offset + strided(getSize(faster), isShifted ? Expression{stripStart} + subscripts[index]
                                                    : subscripts[index]);
    faster.push_back(index);
  }
  if (!elements.block.empty())
    offset = offset + strided(getSize(faster), {elements.block});
  return {elements.variable + "[" + offset.text + "]"};
}

bool SparseNestPrinter::fitsStack(int temporary) const {
  constexpr int64_t mostElements = 4096;
  const std::optional<int64_t> size = getSize(nest.temporaries[temporary]).constant;
  return size && *size > 0 && *size <= mostElements;
}

std::optional<int> SparseNestPrinter::findStripIndex() const {
  constexpr int64_t widestRow = 64;
  const Loop &last = nest.loops[nest.resultDepth];
  if (!last.accumulator || last.statement->kept.size() != 1)
    return std::nullopt;
  const Indices &kept = last.statement->kept;
  if (nest.temporaries[*last.accumulator] != kept ||
      extents[kept.front()].constant.value_or(widestRow + 1) <= widestRow)
    return std::nullopt;
  // Work that does not depend on the index would be repeated for each strip.
  for (const Loop &loop : ArrayRef(nest.loops).drop_front(nest.resultDepth))
    if (loop.statement && (loop.statement->kept != kept || !loop.statement->summed.empty() ||
                           !loop.statement->partials.empty()))
      return std::nullopt;
  return kept.front();
}

bool SparseNestPrinter::isStrip(int temporary) const {
  return stripIndex &&
         llvm::any_of(nest.loops, [&](const Loop &loop) { return loop.accumulator == temporary; });
}

void SparseNestPrinter::declareTemporaries() {
  for (auto [number, indices] : llvm::enumerate(nest.temporaries)) {
    const auto hoists = [&](const Loop &loop) {
      return loop.hoisted && std::cmp_equal(loop.hoisted->target.number, number);
    };
    temporaries.push_back(printer.names.take(llvm::any_of(nest.loops, hoists) ? "weight" : "sum"));
    if (!fitsStack(static_cast<int>(number)) && !isStrip(static_cast<int>(number)))
      printer.out.line(fmt::format("texc::Scratch<{}> {}({});", element, temporaries.back(),
                                   getSize(indices).text));
  }
}

void SparseNestPrinter::declareAccumulator(int temporary) {
  const std::string &name = temporaries[temporary];
  const Indices &indices = nest.temporaries[temporary];
  if (indices.empty())
    printer.out.line(fmt::format("{} {} = 0;", element, name));
  else if (isStrip(temporary))
    printer.out.line(fmt::format("{} {}[{}] = {{}};", element, name, stripWidth));
  else if (fitsStack(temporary))
    printer.out.line(fmt::format("{} {}[{}] = {{}};", element, name, getSize(indices).text));
  else
    printer.out.line(name + ".clear();");

  // A loop that is one call of `sumOverEntries` takes care of its own length.
  const auto owner = std::ranges::find(nest.loops, temporary, &Loop::accumulator);
  if (element != "float" || isPlainSum(owner - nest.loops.begin() + 1))
    return;
  const std::string size = isStrip(temporary) ? stripWidth : getSize(indices).text;
  carries[temporary] = printer.names.take("carry");
  printer.out.line(isStrip(temporary) || fitsStack(temporary)
                       ? fmt::format("texc::Carry<{}> {};", size, carries[temporary])
                       : fmt::format("texc::Carry<> {}({});", carries[temporary], size));
}

void SparseNestPrinter::printCarry(int temporary, StringRef method) {
  if (!carries.contains(temporary))
    return;
  const std::string &name = temporaries[temporary];
  printer.out.line(fmt::format("{}.{}({});", carries[temporary], method.str(),
                               nest.temporaries[temporary].empty()          ? "&" + name
                               : isStrip(temporary) || fitsStack(temporary) ? name
                                                                            : name + ".data()"));
}

void SparseNestPrinter::printPartials(const Statement &statement) {
  for (const Statement &partial : statement.partials)
    printHoisted(partial);
}

void SparseNestPrinter::printHoisted(const Statement &statement) {
  const int temporary = statement.target.number;
  const std::string &name = temporaries[temporary];
  printPartials(statement);
  if (statement.kept.empty())
    return printUnfolded(
        printer.out, fmt::format("const {} {} = {};", element, name, spellValue(statement).text));
  if (fitsStack(temporary))
    printer.out.line(fmt::format("{} {}[{}];", element, name, getSize(statement.kept).text));
  printStatement(statement, "=");
}

SmallVector<std::pair<std::string, Expression>>
SparseNestPrinter::bindCounters(const Indices &indices, const Statement &statement) {
  SmallVector<Elements> arrays{getElements(statement.target)};
  for (const sparse::Array operand : statement.operands)
    arrays.push_back(getElements(operand));
  const auto areAdjacent = [&](int slow, int fast) {
    return llvm::all_of(arrays, [&](const Elements &array) {
      const auto *found = llvm::find(array.indices, fast);
      const auto count = llvm::count(array.indices, fast);
      return count == llvm::count(array.indices, slow) &&
             (count == 0 || (count == 1 && found + 1 != array.indices.end() && found[1] == slow));
    });
  };
  SmallVector<Indices> groups;
  for (const int index : indices) {
    subscripts[index] = Expression::integer(0);
    if (extents[index].constant == 1)
      continue;
    if (groups.empty() || !areAdjacent(groups.back().back(), index))
      groups.emplace_back();
    groups.back().push_back(index);
  }
  SmallVector<std::pair<std::string, Expression>> loops;
  for (const Indices &group : groups) {
    const auto names =
        llvm::map_range(llvm::reverse(group), [&](int index) { return indexNames[index]; });
    loops.emplace_back(printer.names.take(llvm::join(names, "")),
                       stripStart.empty() ? getSize(group) : Expression{stripWidth});
    subscripts[group.back()] = {loops.back().first};
  }
  return loops;
}

/// Operands are multiplied in the order of the loops that they depend on, so that the C++ compiler
/// can hoist the leading products without reassociating.
Expression SparseNestPrinter::spellValue(const Statement &statement) {
  const Identifiers::Scope scope(printer.names);
  const auto sums = bindCounters(statement.summed, statement);
  Indices loops = statement.kept;
  loops.append(statement.summed);
  const auto getInnermost = [&](const Elements &array) {
    size_t depth = loops.size();
    while (depth > 0 && !llvm::is_contained(array.indices, loops[depth - 1]))
      --depth;
    return depth;
  };
  auto operands = llvm::map_to_vector(statement.operands,
                                      [&](sparse::Array array) { return getElements(array); });
  llvm::stable_sort(
      operands, [&](const auto &a, const auto &b) { return getInnermost(a) < getInnermost(b); });

  std::optional<Expression> outer;
  std::optional<Expression> inner;
  if (statement.target.kind == Kind::Result && !matchPattern(op.getAlpha(), m_OneFloat()))
    outer = printer.scalar(op.getAlpha());
  for (const Elements &operand : operands) {
    std::optional<Expression> &value =
        !sums.empty() && getInnermost(operand) > statement.kept.size() ? inner : outer;
    value = value ? *value * spell(operand) : spell(operand);
  }
  for (const auto &[counter, count] : llvm::reverse(sums))
    inner = {fmt::format("texc::sumOverRow({}, [&](texc::Index {}) {{ return {}; }})", count.text,
                         counter, inner->text)};
  return outer && inner ? *outer * *inner : outer ? *outer : *inner;
}

/// Prints the innermost loop as one update of a row, if its length is fixed, every array is
/// contiguous along it, and a compiler might not vectorise it well by itself.
bool SparseNestPrinter::printRowUpdates(const Statement &statement, StringRef assignment) {
  constexpr int64_t widestVector = 8;
  const Identifiers::Scope scope(printer.names);
  auto loops = bindCounters(statement.kept, statement);
  const int64_t length = loops.empty() ? 0 : loops.back().second.constant.value_or(0);
  if (length < 2 || !statement.summed.empty() || (loops.size() == 1 && length % widestVector == 0))
    return false;
  const auto isLong = [&](int index) { return extents[index].constant != 1; };
  const int fastest = *llvm::find_if(llvm::reverse(statement.kept), isLong);
  const auto isRow = [&](const Elements &array) {
    return llvm::count(array.indices, fastest) == 1 &&
           *llvm::find_if(array.indices, isLong) == fastest;
  };
  subscripts[fastest] = Expression::integer(0);
  std::optional<Expression> scale;
  if (statement.target.kind == Kind::Result && !matchPattern(op.getAlpha(), m_OneFloat()))
    scale = printer.scalar(op.getAlpha());
  const Elements written = getElements(statement.target);
  SmallVector<std::string> arguments{"&" + spell(written).text, ""};
  for (const sparse::Array operand : statement.operands) {
    const Elements array = getElements(operand);
    if (isRow(array))
      arguments.push_back("&" + spell(array).text);
    else if (llvm::is_contained(array.indices, fastest))
      return false;
    else
      scale = scale ? *scale * spell(array) : spell(array);
  }
  arguments[1] = scale ? scale->text : "1";
  if (!isRow(written) || arguments.size() == 2)
    return false;
  loops.pop_back();
  for (const auto &[counter, count] : loops)
    printer.openLoop(counter, Expression::integer(0), count);
  printer.out.line(
      call(fmt::format("texc::{}Row<{}>", assignment == "=" ? "set" : "add", length), arguments) +
      ";");
  for (size_t loop = 0; loop < loops.size(); ++loop)
    printer.out.close();
  return true;
}

void SparseNestPrinter::printStatement(const Statement &statement, StringRef assignment) {
  if (printRowUpdates(statement, assignment))
    return;
  const Identifiers::Scope scope(printer.names);
  const auto loops = bindCounters(statement.kept, statement);
  for (const auto &[counter, count] : loops)
    printer.openLoop(counter, Expression::integer(0), count);
  printUnfolded(printer.out, fmt::format("{} {} {};", spell(getElements(statement.target)).text,
                                         assignment.str(), spellValue(statement).text));
  for (size_t loop = 0; loop < loops.size(); ++loop)
    printer.out.close();
}

void SparseNestPrinter::printResult(const Statement &statement) {
  const auto found = llvm::map_to_vector(
      nest.resultLayout.sparse, [&](int mode) { return subscripts[product.result[mode]].text; });
  if (nest.output == Output::Rows)
    return printUnfolded(printer.out,
                         call(target + ".add", {found.back(), spellValue(statement).text}) + ";");
  if (nest.output == Output::Entries) {
    resultBlock = printer.names.take("block");
    printer.out.line(fmt::format("{} *const {} = {}.block({{{}}});", element, resultBlock, target,
                                 llvm::join(found, ", ")));
  }
  printStatement(statement, nest.output == Output::Pattern || setsResult() ? "=" : "+=");
}

} // namespace texc::cpp
