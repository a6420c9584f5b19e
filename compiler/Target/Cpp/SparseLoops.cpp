// The loops of a sparse nest over entries.
#include "compiler/Target/Cpp/SparseNestPrinter.h"

#include <fmt/core.h>

using namespace mlir;
using namespace texc::sparse;

namespace texc::cpp {

/// Rows of a dense array are prefetched if it is larger than this, and they are at least so long.
constexpr double prefetchedBytes = 1 << 20;
constexpr double prefetchedRowBytes = 32;

/// Whether anything but the loop that finds `index` needs it.
bool SparseNestPrinter::isRead(int index) const {
  ptrdiff_t uses = nest.output == Output::Pattern ? 0 : llvm::count(product.result, index);
  for (auto [number, factor] : llvm::enumerate(product.factors))
    if (const int self = static_cast<int>(number); getOriginal(product, self) == self)
      uses += llvm::count(factor.indices, index);
  return uses > 1;
}

void SparseNestPrinter::printSkip(size_t depth, const std::string &condition) {
  printer.out.line("if (" + condition + ")");
  printer.out.line(isLambdaLoop(depth) ? "  return;" : "  continue;");
}

void SparseNestPrinter::openSegmentLoop() {
  segmentBegin = printer.names.take("begin");
  segmentEnd = printer.names.take("end");
  printer.out.open(fmt::format(
      "for (texc::Index {0} = {1}.begin, {2} = {3}.entriesBefore({0}); {0} < {1}.end; ++{0})",
      positions.front(), part, segmentEnd, views.front().variable));
  printer.out.line(fmt::format("const texc::Index {} = {};", segmentBegin, segmentEnd));
  printer.out.line(
      fmt::format("{} = {}.segmentEnd({});", segmentEnd, views.front().variable, segmentBegin));
}

bool SparseNestPrinter::isPlainSum(size_t depth) const {
  const Loop &loop = nest.loops[depth];
  return depth + 1 == nest.loops.size() && std::cmp_greater(depth, nest.resultDepth) &&
         loop.probes.empty() && loop.repeats.empty() && loop.statement->kept.empty() &&
         loop.statement->summed.empty() && loop.statement->partials.empty();
}

void SparseNestPrinter::openSum(size_t depth, std::string arguments) {
  const Loop &loop = nest.loops[depth];
  std::string parameters = "texc::Index " + positions[loop.factor];
  if (depth == 1 && !scattered.empty()) {
    arguments += ", " + std::exchange(scattered, printer.names.take("prefetches"));
    parameters += ", auto " + scattered;
  }
  printer.out.open(fmt::format("{} += texc::sumOverEntries({}, [&]({})",
                               temporaries[loop.statement->target.number], arguments, parameters));
}

void SparseNestPrinter::openLoop(size_t depth) {
  const Loop &loop = nest.loops[depth];
  const SparseView &view = views[loop.factor];
  const int first = loop.levels.first;
  std::string &position = positions[loop.factor];
  const bool isSegmented = getFormat() == Format::Fcoo;
  std::pair range(view.begin(first, position), view.end(first, position));
  if (depth == 0 && getFormat() != Format::Hicoo)
    range = {part + ".begin", part + ".end"};
  else if (isSegmented)
    range = {segmentBegin, segmentEnd};
  const std::string &name = indexNames[getIndex(loop.factor, first)];
  const bool countsIndex = view.indices(first).empty();
  position = isLambdaLoop(depth) ? part
             : countsIndex ? printer.names.take(name)
                           : printer.names.take(loop.levels.end > first + 1 ? "p" : "p" + name);
  if (isSegmented && depth == 0)
    openSegmentLoop();
  else if (isPlainSum(depth))
    openSum(depth, range.first + ", " + range.second);
  else if (!isLambdaLoop(depth))
    printer.openLoop(position, {range.first}, {range.second});
  if (countsIndex) {
    subscripts[getIndex(loop.factor, first)] = {position};
    return;
  }
  for (int level = first; level < loop.levels.end; ++level) {
    const int index = getIndex(loop.factor, level);
    const std::string stored = view.indices(level) + "[" + position + "]";
    if (llvm::is_contained(loop.repeats, level)) {
      printSkip(depth, stored + " != " + subscripts[index].text);
    } else if (isRead(index)) {
      subscripts[index] = {printer.names.take(indexNames[index])};
      printer.out.line(fmt::format("const texc::Index {} = {};", subscripts[index].text, stored));
    }
  }
}

void SparseNestPrinter::declareCursors(size_t depth) {
  cursors.clear();
  for (const auto &[factor, level, resumes, isDirect] : nest.loops[depth].probes) {
    const SparseView &view = views[factor];
    if (!resumes || isLambdaLoop(depth) || isDirect)
      continue;
    cursors[factor] = printer.names.take(printer.variable(op.getInputs()[factor]) + "_cursor");
    printer.out.line(call("texc::Cursor " + cursors[factor],
                          {view.indices(level), view.begin(level, positions[factor]),
                           view.end(level, positions[factor])}) +
                     ";");
  }
}

void SparseNestPrinter::printProbes(size_t depth) {
  for (const auto &[factor, level, resumes, isDirect] : nest.loops[depth].probes) {
    const SparseView &view = views[factor];
    const int index = getIndex(factor, level);
    const std::string &sought = subscripts[index].text;
    std::string &position = positions[factor];
    if (isDirect) {
      position = sought;
      continue;
    }
    const std::string search =
        resumes && cursors.contains(factor)
            ? call(cursors[factor] + ".find", sought)
            : call("texc::find", {view.indices(level), view.begin(level, position),
                                  view.end(level, position), sought});
    position = printer.names.take("q" + indexNames[index]);
    printer.out.line(fmt::format("const texc::Index {} = {};", position, search));
    printSkip(depth, position + " < 0");
  }
}

SmallVector<sparse::Array> SparseNestPrinter::findSelectedArrays() const {
  using Kind = sparse::Array::Kind;
  // Whether to prefetch is decided in each call, so a plan for a smaller matrix still does.
  constexpr double leastElements = 1 << 14;
  if (!views[0].layout.isCompressed() || nest.loops.size() < 2 || nest.loops[1].factor != 0)
    return {};
  const int index = getIndex(0, 1);
  const auto isSelected = [&](const Indices &indices) {
    return !indices.empty() && indices.back() == index &&
           (toSet(ArrayRef(indices).drop_back()) & nest.getSparseIndices()).none() &&
           product.size(toSet(indices)) >= leastElements;
  };
  SmallVector<sparse::Array> arrays;
  for (auto [number, factor] : llvm::enumerate(product.factors))
    if (!factor.sparsity && isSelected(factor.indices))
      arrays.push_back({Kind::Factor, static_cast<int>(number)});
  if (!kernel::SparseLoopsOp(op).getOutputs().empty() && isSelected(product.result))
    arrays.push_back({Kind::Result});
  for (const Probe &probe : nest.loops[1].probes)
    if (probe.isDirect && product.size(toSet(index)) >= leastElements)
      arrays.push_back({Kind::Factor, probe.factor});
  return arrays;
}

void SparseNestPrinter::declareLookahead() {
  const SmallVector<sparse::Array> arrays = findSelectedArrays();
  if (arrays.empty())
    return;
  const auto [kind, number] = arrays.back();
  const bool isFactor = kind == sparse::Array::Kind::Factor;
  const Indices &indices = isFactor ? product.factors[number].indices : product.result;
  SmallVector<std::string> arguments{views[0].variable};
  if (isFactor && product.factors[number].sparsity)
    arguments.push_back(views[number].variable);
  else
    arguments.append(
        {extents[indices.back()].text, getSize(Indices(ArrayRef(indices).drop_back())).text});
  scattered = printer.names.take("scattered");
  printer.out.line(
      fmt::format("const bool {} = {};", scattered, call("texc::isScattered", arguments)));
}

void SparseNestPrinter::printLookahead() {
  if (scattered.empty())
    return;
  printer.out.open("if (" + scattered + ")");
  for (const sparse::Array array : findSelectedArrays()) {
    if (array.kind == sparse::Array::Kind::Factor && product.factors[array.number].sparsity) {
      printer.out.line(call("texc::prefetchLine",
                            {views[0].variable, positions[0], views[array.number].variable}) +
                       ";");
      continue;
    }
    const Elements elements = getElements(array);
    const Indices row(ArrayRef(elements.indices).drop_back());
    const bool isCut = !stripStart.empty() && row == Indices{*stripIndex};
    const std::string start = fmt::format("&{}[{}]", elements.variable, isCut ? stripStart : "0");
    printer.out.line(
        call("texc::prefetchRow", {views[0].variable, positions[0], start, getSize(row).text,
                                   isCut ? stripWidth : getSize(row).text}) +
        ";");
  }
  printer.out.close();
}

/// The first factor's entries are visited in order, so the rows that they select can be fetched
/// early.
void SparseNestPrinter::printPrefetches(size_t depth) {
  const Loop &loop = nest.loops[depth];
  if (loop.factor != 0)
    return;
  if (views[0].layout.isCompressed())
    return depth == 1 ? printLookahead() : void();
  SmallVector<Elements> arrays;
  for (auto [number, factor] : llvm::enumerate(product.factors))
    if (!factor.sparsity)
      arrays.push_back(getElements({sparse::Array::Kind::Factor, static_cast<int>(number)}));
  if (!op.getOutputs().empty())
    arrays.push_back(getElements({sparse::Array::Kind::Result}));

  const double bytes = op.getAlpha().getType().isF32() ? 4 : 8;
  std::string ahead;
  // The outermost index ascends, which the hardware foresees, unless entries come in another order.
  const bool ascends = getFormat() != Format::Hicoo && views[0].layout.ordering == Ordering::None;
  for (int level = std::max(loop.levels.first, ascends ? 1 : 0); level < loop.levels.end; ++level)
    for (const Elements &array : arrays) {
      const Indices row(ArrayRef(array.indices).drop_back());
      if (array.indices.back() != getIndex(0, level) ||
          (toSet(row) & nest.getSparseIndices()).any() ||
          bytes * product.size(toSet(row)) < prefetchedRowBytes ||
          bytes * product.size(toSet(array.indices)) <= prefetchedBytes)
        continue;
      if (ahead.empty()) {
        ahead = printer.names.take("ahead");
        printer.out.line(fmt::format("const texc::Index {} = texc::ahead({}, {});", ahead,
                                     positions[0], views[0].size(loop.levels.first)));
      }
      const bool isCut = !stripStart.empty() && row == Indices{*stripIndex};
      const Expression start =
          (isCut ? Expression{stripStart} : Expression::integer(0)) +
          getSize(row) *
              Expression{fmt::format("texc::Index{{{}[{}]}}", views[0].indices(level), ahead)};
      printer.out.line(fmt::format("texc::prefetch(&{}[{}], {});", array.variable, start.text,
                                   isCut ? stripWidth : getSize(row).text));
    }
}

void SparseNestPrinter::printInnerLoops(size_t depth) {
  const Loop &loop = nest.loops[depth];
  if (loop.accumulator)
    declareAccumulator(*loop.accumulator);
  const std::vector<std::string> outer = positions;
  printLoop(depth + 1);
  positions = outer;
  if (loop.accumulator)
    printCarry(*loop.accumulator, "finish");
  if (loop.statement)
    printPartials(*loop.statement);
  if (std::cmp_equal(depth, nest.resultDepth)) {
    printResult(*loop.statement);
  } else if (loop.statement) {
    printStatement(*loop.statement, "+=");
    printCarry(loop.statement->target.number, "count");
  }
}

void SparseNestPrinter::printLoop(size_t depth) {
  if (depth == nest.loops.size())
    return;
  const Loop &loop = nest.loops[depth];
  declareCursors(depth);
  const Identifiers::Scope scope(printer.names);
  openLoop(depth);
  printPrefetches(depth);
  if (isPlainSum(depth)) {
    printer.out.line("return " + spellValue(*loop.statement).text + ";");
    printer.out.close(");");
    return printCarry(loop.statement->target.number, "count");
  }
  printProbes(depth);
  if (loop.hoisted)
    printHoisted(*loop.hoisted);
  if (stripIndex && std::cmp_equal(depth, nest.resultDepth)) {
    stripStart = printer.names.take(indexNames[*stripIndex] + "0");
    stripWidth = printer.names.take("width");
    printer.out.open(fmt::format("texc::forEachStrip<{}>({}, [&]<texc::Index {}>(texc::Index {})",
                                 element, extents[*stripIndex].text, stripWidth, stripStart));
    printInnerLoops(depth);
    printer.out.close(");");
    stripStart.clear();
  } else {
    printInnerLoops(depth);
  }
  if (!isLambdaLoop(depth))
    printer.out.close();
}

} // namespace texc::cpp
