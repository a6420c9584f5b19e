#include "compiler/Frontend/Latex/Recurrences.h"

#include "compiler/Frontend/Latex/IndexRanges.h"
#include "compiler/Frontend/Latex/Names.h"
#include "compiler/Frontend/Latex/Regrouping.h"
#include "compiler/Frontend/Latex/Slices.h"
#include "compiler/Frontend/Plain/Printer.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

using llvm::StringRef;

namespace texc::frontend::latex {
namespace {

using ast::Expression;

bool hasOtherStep(Row row, const std::string &variable, const Names &arrays, const Scope &scope) {
  return llvm::any_of(regroupNames(row, scope), [&](const Atom &atom) {
    if (llvm::any_of(atom.parts,
                     [&](Row part) { return hasOtherStep(part, variable, arrays, scope); }))
      return true;
    const std::optional<Slices> slices = findSlices(atom, scope, {});
    if (!slices || !arrays.contains(slices->readings.back().array) ||
        !findReferences(atom, scope, {}, /*mayInfer=*/false).empty())
      return false;
    return llvm::any_of(slices->readings.back().slice.operands, [&](const Expression &subscript) {
      return subscript.kind == Expression::Kind::Sum &&
             Position::of(subscript).terms.contains(variable);
    });
  });
}

/// `1 \le k \le T` or `k \in \{1, \dots, T\}`
std::optional<std::pair<Limits, int>> readLimits(const Clause &clause, const std::string &variable,
                                                 Scope &scope) {
  try {
    const IndexRange range = readIndexRange(clause.join(), {}, clause.range, scope, {});
    const auto found = range.limits.find(variable);
    if (range.indices.size() > 1 || found == range.limits.end() || !found->second.hasFirst ||
        found->second.isOpen())
      return {};
    return std::pair(found->second, 1);
  } catch (const Refusal &) {
    return {};
  }
}

/// A name with `#` for each mention of the variable, and how far each lies from that: `P_k_km1` is
/// `P_#_#` with 0 and -1.
std::pair<std::string, std::vector<int>> findSteps(StringRef name, const std::string &variable) {
  llvm::SmallVector<StringRef> words;
  name.split(words, '_');
  std::pair<std::string, std::vector<int>> result{words.front().str(), {}};
  for (llvm::ArrayRef<StringRef> rest = llvm::ArrayRef(words).drop_front(); !rest.empty();) {
    const StringRef word = rest.consume_front();
    StringRef tail = word;
    int16_t distance = 0;
    const bool isStep = tail.consume_front(variable) &&
                        (tail.empty() || ((tail[0] == 'p' || tail[0] == 'm') &&
                                          !tail.drop_front().getAsInteger(10, distance)));
    result.first += "_" + (isStep ? "#" : word.str());
    if (!isStep)
      continue;
    if (tail.empty() && rest.size() > 1 && (rest[0] == "plus" || rest[0] == "minus") &&
        !rest[1].getAsInteger(10, distance)) {
      tail = rest[0];
      rest = rest.drop_front(2);
    }
    result.second.push_back(tail.starts_with("m") ? -distance : distance);
  }
  return result;
}

/// Anywhere, scripts included.
bool hasLetter(Row row, const std::string &letter) {
  return llvm::any_of(row, [&](const Atom &atom) {
    return atom.text == letter ||
           llvm::any_of(atom.parts, [&](Row part) { return hasLetter(part, letter); }) ||
           llvm::any_of(atom.scripts, [&](auto &own) { return hasLetter(own.atoms, letter); });
  });
}

/// The mode whose subscript is the variable plus a number, and that number.
std::optional<std::pair<size_t, int64_t>> findShift(llvm::ArrayRef<Expression> subscripts,
                                                    const std::string &variable) {
  for (const auto &[mode, subscript] : llvm::enumerate(subscripts))
    if (subscript.kind == Expression::Kind::Name || subscript.kind == Expression::Kind::Sum)
      if (const Position shift = Position::of(subscript).plus(Position::of(variable), -1);
          shift.terms.empty())
        return std::pair(mode, shift.constant);
  return {};
}

/// Those of an element or a slice, which may be bare names.
std::vector<Expression> getSubscripts(llvm::ArrayRef<Expression> subscripts,
                                      llvm::ArrayRef<ast::Name> indices) {
  std::vector<Expression> all = subscripts;
  if (all.empty())
    for (const auto &[name, range] : indices)
      all.push_back(makeOperand(name, range));
  return all;
}

} // namespace

void refuseOtherSteps(const ast::Control &loop, llvm::ArrayRef<ast::Control> lists,
                      Diagnostics &diagnostics) {
  for (const ast::Control &list : lists)
    if (list.variable->text == loop.variable->text &&
        printPlain(list.value) != printPlain(loop.value))
      diagnostics
          .error(list.range, "a display is one loop, but this gives it other steps; put each "
                             "range in a display of its own")
          .note(loop.range, "the first is here");
}

void warnOfOneStep(const std::string &target, const ast::Control &list, Diagnostics &diagnostics) {
  if (llvm::any_of(findSteps(target, list.variable->text).second, [](int step) { return step; }))
    diagnostics.warning(
        list.range, fmt::format("only one step gives `{}`; for all of them, put `% texc: for {} "
                                "= {} {{` and `% texc: }}` around the display",
                                target, list.variable->text, printPlain(list.value)));
}

void moveBeforeLoop(llvm::MutableArrayRef<Equation> display, const std::string &variable,
                    const Scope &scope) {
  const auto reads = [&](const Equation &equation, const Equation &other) {
    return other.left && llvm::any_of(equation.clause.sides, [&](const Clause::Side &side) {
             return mentions(regroupNames(side.atoms, scope), other.left->target.name, scope);
           });
  };
  const std::optional<ast::Control> loop = display.front().loop;
  for (Equation &equation : display)
    if (equation.left && !hasLetter(equation.clause.join(), variable) && !reads(equation, equation))
      equation.loop.reset();
  const auto varies = [&](const Equation &equation) {
    return !equation.loop && llvm::any_of(display, [&](const Equation &other) {
      return other.loop && reads(equation, other);
    });
  };
  for (Equation *found = llvm::find_if(display, varies); found != display.end();
       found = llvm::find_if(display, varies))
    found->loop = loop;
  std::ranges::stable_partition(display, [](const Equation &equation) { return !equation.loop; });
}

void refuseEarlyReads(llvm::ArrayRef<ast::Assignment> body, llvm::ArrayRef<bool> defines,
                      const Loop &loop, Diagnostics &diagnostics) {
  for (const auto &[position, writer] : llvm::enumerate(body)) {
    const auto written = findShift(
        getSubscripts(writer.subscripts, writer.indices.value_or(std::vector<ast::Name>())),
        loop.variable);
    if (!written || !defines[position])
      continue;
    for (const auto &[earlier, reader] : llvm::enumerate(body))
      reader.value.walk([&](const Expression &part) {
        if ((part.kind != Expression::Kind::Slice && part.kind != Expression::Kind::Indexed) ||
            part.operands.front().name != writer.target.text)
          return;
        const auto read = findShift(
            getSubscripts(llvm::ArrayRef(part.operands).drop_front(), part.indices), loop.variable);
        if (!read || read->first != written->first)
          return;
        const int64_t lead = (read->second - written->second) * (loop.descends ? -1 : 1);
        if (lead > 0 || (lead == 0 && earlier < position))
          diagnostics
              .error(part.range,
                     fmt::format("{} is read before it is computed; {}", quote(part.range),
                                 lead > 0 ? "list the steps in the other order, or say which is "
                                            "meant with `% texc: for`"
                                          : "put `% texc: where` on its equation"))
              .note(writer.target.range, "it is computed here");
      });
  }
}

std::optional<ast::Control> readSteps(const Clause &clause, Scope &scope) {
  if (clause.sides.empty())
    return {};
  // The variable of `1 \le k \le T` stands second.
  const Row variable = clause.sides.size() == 2 ? clause.sides[0].atoms : clause.left;
  const auto index = readIndices(variable, scope);
  if (variable.size() != 1 || !index || index->empty() || scope.isKnown(index->front().text))
    return {};
  const auto list = clause.sides.size() == 1 && clause.sides[0].relation.is("=")
                        ? readList(clause.sides[0].atoms, scope, {})
                        : readLimits(clause, index->front().text, scope);
  if (!list)
    return {};
  Expression steps = makeRange(list->first.first, list->first.last, clause.range);
  if (list->second < 0)
    steps.operands.insert(steps.operands.begin() + 1, Position{-1}.spell(clause.range));
  return ast::Control{ast::Control::Kind::Repeat, clause.range, 0, steps, {}, index->front()};
}

bool hasOtherStep(const Clause &clause, const std::string &variable, const Names &arrays,
                  const Scope &scope) {
  return hasOtherStep(clause.left, variable, arrays, scope) ||
         llvm::any_of(clause.sides, [&](const Clause::Side &side) {
           return hasOtherStep(side.atoms, variable, arrays, scope);
         });
}

std::vector<ast::Assignment> carrySteps(llvm::ArrayRef<ast::Assignment> body, const Loop &loop,
                                        SMRange end, const Scope &scope) {
  Names assigned, read;
  for (const ast::Assignment &assignment : body) {
    assigned.merge(toNames(assignment.getTargets()));
    assignment.value.walk([&](const Expression &part) {
      if (part.kind == Expression::Kind::Name)
        read.insert(part.name);
    });
  }
  std::map<std::pair<std::string, std::vector<int>>, std::string> names;
  for (const std::string &name : unite(read, assigned))
    names.emplace(findSteps(name, loop.variable), name);
  std::vector<ast::Assignment> carried;
  // From each value that the pass assigns, back through the earlier steps that it only reads.
  for (const std::string &latest : assigned) {
    auto steps = findSteps(latest, loop.variable);
    const size_t start = carried.size();
    for (std::string later = latest; !steps.second.empty();) {
      for (int &step : steps.second)
        step += loop.descends ? 1 : -1;
      const auto earlier = names.find(steps);
      if (earlier == names.end() || assigned.contains(earlier->second))
        break;
      carried.insert(carried.begin() + start, {.target = {earlier->second, end},
                                               .value = makeOperand(later, end),
                                               .isLet = scope.isIntermediate(earlier->second)});
      later = earlier->second;
    }
  }
  return carried;
}

} // namespace texc::frontend::latex
