#include "compiler/Frontend/Latex/Parts.h"

#include "compiler/Frontend/Latex/Factors.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

namespace texc::frontend::latex {
namespace {

using ast::Expression;
using Kind = Formula::Kind;

bool has(Row operations, std::initializer_list<Operation::Kind> kinds) {
  return llvm::any_of(*readOperations(operations),
                      [&](const Operation &own) { return llvm::is_contained(kinds, own.kind); });
}

/// Makes a position of the page one that counts from 1. One with an index waits for its limits.
void place(Expression &position, const Expression &slice, const std::string &array,
           const Scope &scope) {
  Position value = Position::of(position);
  if (llvm::any_of(slice.indices, [&](auto &index) { return value.terms.contains(index.text); }))
    return;
  if (scope.sequences.getOrigin(array) == 0 && !value.terms.contains("end")) {
    value = value.plus(1);
    position = value.spell(position.range);
  }
  for (const Loop &loop : scope.loops)
    if (loop.lowest && value.terms.contains(loop.variable) && value.terms[loop.variable] > 0)
      value = value.at(loop.variable, {*loop.lowest});
  if (value.terms.empty() && value.constant < 1)
    refuseEarlyPosition(slice.range, array, scope);
}

Formula readSlice(const SliceReading &reading, Row operations, SMRange range, Scope &scope) {
  Expression slice = reading.slice;
  for (Expression &subscript : slice.operands)
    if (subscript.kind != Expression::Kind::Range) {
      place(subscript, slice, reading.array, scope);
    } else if (!subscript.operands.empty()) {
      place(subscript.operands.front(), slice, reading.array, scope);
      place(subscript.operands.back(), slice, reading.array, scope);
    }
  const bool isEntry = slice.operands.size() == 2 && llvm::none_of(slice.operands, [](auto &own) {
                         return own.kind == Expression::Kind::Range;
                       });
  if (isEntry && llvm::any_of(*readOperations(operations), [](const Operation &operation) {
        return operation.kind != Operation::Kind::Power || operation.exponent == -1;
      }))
    throw Refusal{range,
                  fmt::format("the superscript of {} may be of the matrix or of its element; "
                              "brackets must say which",
                              quote(range))};
  Formula part = wrap(Kind::Exact, std::move(slice), readOperand(reading.array, range, scope));
  if (reading.isTransposed)
    part = wrap(Kind::Exact, makeCall("trans", range, {}), std::move(part));
  return applyOperations(std::move(part), operations, range, scope);
}

/// `x_1` is as often a block or an iterate, which somebody forgot to declare.
bool mayBeElement(const Atom &atom, const Slices &slices) {
  return !atom.looksLikeArray() && llvm::isLower(atom.text.front()) &&
         !has(slices.operations, {Operation::Kind::Transpose, Operation::Kind::Pseudoinverse});
}

} // namespace

void refuseEarlyPosition(SMRange range, const std::string &array, const Scope &scope) {
  const Sequence *declared = scope.sequences.find(array);
  throw Refusal{
      range, scope.sequences.getOrigin(array) == 0
                 ? fmt::format("{} lies before the start of `{}`", quote(range), array)
                 : fmt::format("{0} lies before the start of `{1}`, which counts from 1; to count "
                               "from 0, {2}",
                               quote(range), array,
                               declared ? "end its comment with `from 0`"
                                        : "add `% texc: elements " + array + " from 0`")};
}

std::optional<Formula> readPart(const Atom &atom, llvm::ArrayRef<Reference> references,
                                llvm::function_ref<Formula()> readElement, Scope &scope,
                                PartPlace place) {
  const bool isName = !references.empty() && references.front().indices.empty();
  if (isName && references.front().operations.empty())
    return {};
  std::optional<Slices> slices = findSlices(atom, scope, place.bound);
  // Only a comment makes a step of the `t` in `x^t`.
  if (!slices || (isName && (!slices->isDeclared || slices->isNumbered)))
    return {};
  if (isName)
    references = {};
  const auto isWhole = [](const SliceReading &reading) { return reading.axis == Axis::All; };
  const bool isGuess = slices->isNumbered && !slices->isDeclared && !place.isLeftSide &&
                       !scope.sequences.seen.contains(slices->symbol);
  const bool isNew = !references.empty() && !scope.isOperand(references.front().name);
  const bool hasElement =
      !references.empty() && !(isNew && slices->isDeclared) &&
      llvm::none_of(references.front().indices, [&](const ast::Name &index) {
        return !place.bound.contains(index.text) &&
               (scope.findLoop(index.text) ||
                (slices->isDeclared && scope.isSize(index.text) && !scope.isIndex(index.text)));
      });
  if (hasElement)
    llvm::erase_if(slices->readings, [&](auto &reading) { return isWhole(reading) || isGuess; });
  else if (isGuess)
    llvm::erase_if(slices->readings, [&](auto &reading) {
      return !isWhole(reading) || !place.takesNumbered || !mayBeElement(atom, *slices);
    });
  if (slices->readings.empty())
    return {};
  if (!slices->isNumbered && !hasElement && !isWhole(slices->readings.front()))
    scope.sequences.seen.insert(slices->symbol);
  const bool prefersElement = hasElement && !isNew && !slices->isDeclared &&
                              !atom.looksLikeArray() &&
                              !has(slices->operations, {Operation::Kind::Transpose});
  Formula part{.kind = Kind::Part, .node = {.range = atom.range}, .isNumbered = isGuess};
  if (hasElement) {
    part.operands.push_back(readElement());
    part.options.push_back({slices->symbol, references.front().name, Axis::All,
                            slices->isDeclared && atom.looksLikeArray()});
  }
  for (const SliceReading &reading : slices->readings) {
    part.operands.push_back(readSlice(reading, slices->operations, atom.range, scope));
    part.options.push_back({slices->symbol, reading.array, reading.axis,
                            prefersElement || reading.axis == Axis::FirstAsRow});
  }
  part.node.name = fmt::format("{} {}", slices->symbol, atom.looksLikeArray());
  for (const Formula::Option &option : part.options)
    part.node.name += fmt::format(" {}", static_cast<int>(option.axis));
  return part;
}

std::optional<Formula> takePart(const Formula &base, const Atom &closing, const Scope &scope,
                                const Names &bound) {
  const Atoms lower = gatherScripts(closing, false), upper = gatherScripts(closing, true);
  const auto indices = readIndices(lower, scope);
  if ((!closing.closes() && closing.kind != Atom::Kind::Environment) || !readOperations(upper) ||
      (indices && llvm::none_of(*indices, [&](auto &own) { return scope.findLoop(own.text); })))
    return {};
  std::optional<std::vector<Expression>> subscripts = readSubscripts(lower, scope, bound);
  if (!subscripts)
    return {};
  const SMRange range = {base.node.range.Start, closing.range.End};
  const bool comesFirst = closing.scripts.front().isUpper;
  Formula part = wrap(Kind::Exact, makeSlice(std::move(*subscripts), range, scope, bound),
                      applyOperations(base, comesFirst ? Row(upper) : Row(), range, scope));
  return applyOperations(std::move(part), comesFirst ? Row() : Row(upper), range, scope);
}

} // namespace texc::frontend::latex
