#include "compiler/Frontend/Check/Parts.h"

#include "compiler/Frontend/Check/IndexNotation.h"
#include "compiler/Frontend/Plain/Printer.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"

#include <fmt/format.h>

using llvm::ArrayRef;
using texc::algebra::SizeFormula;

namespace texc::frontend {
namespace {

using ast::Expression;
using Kind = Expression::Kind;

std::optional<Extent> evaluateScalar(const Expression &name, const Context &context) {
  const Value value = context.evaluator.evaluate(name);
  if (!value)
    return {};
  if (!value.shape().actsAsScalar()) {
    context.diagnostics.error(name.range,
                              "a position or count is a scalar, but " + value.describe());
    return {};
  }
  if (const std::optional<double> number = value.getNumber())
    return context.sizes.evaluateFormula({Kind::Number, name.range, *number},
                                         [](auto &, auto &) { return false; });
  return context.algebra.getBuilder().toWholeNumber(value, name.name);
}

std::optional<Region::Span> evaluateRange(const Expression &range, const Extent &extent,
                                          const Context &context) {
  if (range.operands.empty())
    return Region::Span{Extent{0}, extent};
  const std::optional<Extent> first = evaluatePosition(range.operands.front(), context, &extent);
  const std::optional<Extent> last = evaluatePosition(range.operands.back(), context, &extent);
  const std::optional<int64_t> step = evaluateStep(range, context);
  if (!first || !last || !step)
    return {};
  Extent count = *last - *first + Extent{*step};
  if (*step < 0 || (*step > 1 && count.isRuntime)) {
    context.diagnostics.error(range.range, *step < 0 ? "a range in brackets must ascend"
                                                     : "a range in brackets may have a step only "
                                                       "if its length is fixed");
    return {};
  }
  if (!count.isRuntime)
    count = {std::max<int64_t>(count.value / *step, 0)};
  return Region::Span{*first - Extent(), count == extent ? extent : count, *step};
}

bool checkWithin(const Region::Span &span, const Extent &extent, const Expression &subscript,
                 const Expression &slice, const Context &context) {
  if (span.count == Extent{0})
    return true;
  const auto report = [&](const SizeFormula &position) {
    context.diagnostics.error(
        subscript.range,
        fmt::format("the position {} is out of range: positions count from 1, and `{}` has {} here",
                    position.str(), printPlain(slice.operands.front()), extent.str()));
    return false;
  };
  const LoopVariables &loops = context.operands.loops;
  for (const SizeFormula &first : loops.findExtremes(span.first.getFormula()))
    if (first.getNumber().value_or(0) < 0)
      return report(first + 1);
  for (const SizeFormula &last : loops.findExtremes(span.getLast().getFormula()))
    if ((extent.getFormula() - last).getNumber().value_or(1) <= 0)
      return report(last + 1);
  return true;
}

/// The operands that `algebra.slice` and `algebra.update` have for a region. A single element is a
/// vector to them.
struct Placement {
  Placement(IrBuilder &builder, const Region &region) : stored{region.shape.extents} {
    for (const Region::Span &span : region.spans) {
      offsets.push_back(builder.getSize(span.first, region.range));
      steps.push_back(span.step);
    }
    if (stored.rank() == 0) {
      stored.extents.emplace_back();
      steps.front() = 1;
    }
    sizes = builder.getSizes(stored.extents, region.range);
  }

  Shape stored;
  llvm::SmallVector<mlir::Value> offsets, sizes;
  llvm::SmallVector<int64_t> steps;
};

/// The same part, if it has just been taken. It must be one value to the planner, so that its
/// inverse and its determinant share a factorization.
mlir::Value findSlice(IrBuilder &builder, mlir::Value input, const Placement &wanted) {
  constexpr size_t mostCompared = 16;
  for (const auto &[count, user] : llvm::enumerate(input.getUsers())) {
    auto slice = llvm::dyn_cast<algebra::SliceOp>(user);
    if (count == mostCompared)
      break;
    if (slice && user->getBlock() == builder.getInsertionBlock() &&
        (builder.getInsertionPoint() == user->getBlock()->end() ||
         user->isBeforeInBlock(&*builder.getInsertionPoint())) &&
        slice.getType() == builder.getArrayType(wanted.stored.extents) &&
        slice.getSteps() == ArrayRef(wanted.steps) && llvm::equal(slice.getSizes(), wanted.sizes) &&
        mlir::getAsOpFoldResult(slice.getOffsets()) == mlir::getAsOpFoldResult(wanted.offsets))
      return slice;
  }
  return {};
}

} // namespace

bool isDefiniteMatrix(const Operand &tensor, const Region &region) {
  if (!tensor.definiteModes || region.shape.rank() != 2)
    return false;
  const Region::Span &rows = region.spans[tensor.definiteModes->front()];
  const Region::Span &columns = region.spans[tensor.definiteModes->back()];
  return rows.step > 0 && rows.step == columns.step && rows.first == columns.first &&
         rows.count == columns.count;
}

std::optional<Extent> evaluatePosition(const Expression &expression, const Context &context,
                                       const Extent *end) {
  const auto findOther = [&](const Expression &part, std::optional<Extent> &value) {
    const bool isName = part.kind == Kind::Name;
    const bool isOther = isName && !context.sizes.findSize(part.name);
    if (part.kind == Kind::Position && part.indices.empty())
      value = context.operands.loops.findIndex(part.name).value_or(Extent());
    else if (isName && context.operands.loops.findVariable(part.name))
      value = context.operands.loops.findVariable(part.name);
    else if (isOther && end && part.name == "end")
      value = *end;
    else if (isOther && context.operands.find(part.name))
      value = evaluateScalar(part, context);
    else
      return false;
    return true;
  };
  return context.sizes.evaluateFormula(expression, findOther);
}

std::optional<int64_t> evaluateStep(const Expression &range, const Context &context) {
  if (range.operands.size() < 3)
    return 1;
  const std::optional<Extent> step = evaluatePosition(range.operands[1], context);
  if (step && (step->isRuntime || step->value == 0)) {
    context.diagnostics.error(range.operands[1].range, "a step is a fixed number other than 0");
    return {};
  }
  return step ? std::optional(step->value) : std::nullopt;
}

std::optional<Region> locatePart(const Expression &slice, const Shape &shape,
                                 const Context &context) {
  const Expression &base = slice.operands.front();
  const ArrayRef<Expression> subscripts = ArrayRef(slice.operands).drop_front();
  if (subscripts.size() != shape.rank()) {
    context.diagnostics.error(
        base.range, fmt::format("{} is {}, so it takes {}, not {}", quote(base.range), shape.str(),
                                count(shape.rank(), "subscript", "subscripts"), subscripts.size()));
    return {};
  }
  Region region{.label = printPlain(slice), .range = slice.range};
  Evaluator::Probe *probe = context.evaluator.probe;
  for (const auto &[subscript, extent] : llvm::zip_equal(subscripts, shape.extents)) {
    std::optional<Region::Span> span;
    if (subscript.kind == Kind::Range)
      span = evaluateRange(subscript, extent, context);
    else if (const std::optional<Extent> position = evaluatePosition(subscript, context, &extent))
      span = {*position - Extent(), Extent(), /*step=*/0};
    const bool isIndex = subscript.kind == Kind::Position;
    if (!span || (!isIndex && !checkWithin(*span, extent, subscript, slice, context)))
      return {};
    if (probe && isIndex)
      probe->push_back({subscript.name, extent, subscript.range, "in " + quote(base.range)});
    region.spans.push_back(*span);
    if (span->step > 0)
      region.shape.extents.push_back(span->count);
  }
  region.shape.isRow =
      region.shape.rank() == 1 && (shape.isRow || (shape.rank() == 2 && region.spans[0].step == 0));
  return region;
}

Value takePart(IrBuilder &builder, Value whole, const Region &region) {
  const mlir::Value input = builder.store(whole);
  const Placement placement(builder, region);
  const auto &[stored, offsets, sizes, steps] = placement;
  const mlir::Value known = findSlice(builder, input, placement);
  const Value part = known ? builder.wrap(known, stored, region.range)
                           : builder.make<algebra::SliceOp>(
                                 stored, region.range, builder.getArrayType(stored.extents), input,
                                 offsets, sizes, steps, region.label);
  return region.shape.rank() == 0 ? builder.wrap(builder.asScalar(part), {}, region.range)
                                  : builder.recast(part, region.shape);
}

Value replacePart(IrBuilder &builder, Value whole, const Region &region, Value part) {
  const mlir::Value input = builder.store(whole);
  const auto [stored, offsets, sizes, steps] = Placement(builder, region);
  const mlir::Value given = builder.asArray(builder.recast(part, stored));
  return builder.load(algebra::UpdateOp::create(builder, builder.locate(region.range),
                                                input.getType(), given, input, offsets, sizes,
                                                steps, region.label),
                      whole.shape(), region.range);
}

} // namespace texc::frontend
