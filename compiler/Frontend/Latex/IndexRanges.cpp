#include "compiler/Frontend/Latex/IndexRanges.h"

#include "compiler/Frontend/Latex/Names.h"

#include <fmt/format.h>

using llvm::StringRef;

namespace texc::frontend::latex {
namespace {

using ast::Expression;
using Indices = std::vector<ast::Name>;

/// These only repeat what `Index` has said.
constexpr StringRef spaceLabels[] = {"occ",     "occupied", "vir",        "virt",
                                     "virtual", "unocc",    "unoccupied", "all"};

bool isRelation(const Atom &atom) { return isComparison(atom) || atom.is("\\in"); }
bool isPunctuation(const Atom &atom) { return atom.isOneOf({",", ".", ":", "\\dots"}); }

class RangeReader {
public:
  RangeReader(Row upper, SMRange range, Scope &scope, const Names &outer)
      : result{.indices = {}, .limits = {}, .comparisons = {}, .conditions = {}, .range = range},
        upper(upper), scope(scope), outer(outer), bound(outer) {}

  IndexRange read(Row lower) {
    for (const Row clause : splitClauses(lower))
      readClause(clause);
    if (result.indices.empty())
      refuse();
    if (!upper.empty() && !(isAtFermiLevel && !scope.isSize(spell(upper))))
      readSpace(upper, result.indices);
    const auto comparesOuter = [&](const Expression &comparison) {
      return llvm::any_of(namesIn(comparison), [&](auto &name) { return !isOwn(name); });
    };
    if (llvm::any_of(result.limits, [](auto &entry) { return entry.second.first == Position(); }) &&
        llvm::any_of(result.comparisons, comparesOuter))
      throw Refusal{result.range, fmt::format("{} counts from 0, but the index that limits it may "
                                              "count from 1",
                                              quote(result.range))};
    return std::move(result);
  }

private:
  [[noreturn]] void refuse() const {
    throw Refusal{result.range,
                  fmt::format("the range of {} is not understood", quote(result.range))};
  }

  bool isOwn(const std::string &name) const { return contains(result.indices, name); }

  /// Whether it is an operand or an element, and so no index.
  bool isValue(const Atom &atom) const {
    return !atom.isBare() && !findReferences(atom, scope, bound, /*mayInfer=*/false).empty() &&
           llvm::none_of(readIndices(atom, scope).value_or(Indices()),
                         [&](auto &index) { return scope.isIndex(index.text); });
  }

  bool hasValue(Row side) const {
    return llvm::any_of(side, [&](const Atom &atom) { return isValue(atom) || atom.is("|"); }) &&
           !readPosition(side, scope, bound);
  }

  /// A comma or a colon may also stand within `i, j = 1` and `i = 1:n`.
  std::vector<Row> splitClauses(Row lower) const {
    std::vector<Row> clauses;
    for (const Row line : splitRow(lower, {"\\\\", ";"})) {
      bool isFirst = true;
      for (const Row part : splitRow(line, {",", ":"})) {
        const bool isNew =
            std::exchange(isFirst, false) ||
            (llvm::any_of(part, isRelation) && (llvm::any_of(clauses.back(), isRelation) ||
                                                part.begin()[-1].is(":") || isValue(part.front())));
        if (isNew)
          clauses.push_back(part);
        else
          clauses.back() = Row(clauses.back().begin(), part.end());
      }
    }
    return clauses;
  }

  Indices addIndices(Row row) {
    const Indices indices = readIndices(row, scope).value_or(Indices());
    if (indices.empty())
      refuse();
    for (const ast::Name &index : indices)
      if (!isOwn(index.text)) {
        result.indices.push_back(index);
        bound.insert(index.text);
      }
    return indices;
  }

  /// `y_i = c` and `i + j = n`, once the indices have been named.
  bool isCondition(Row clause, llvm::ArrayRef<Row> sides) const {
    const Atom &relation = *sides.front().end();
    if (result.indices.empty() || relation.is("\\in"))
      return false;
    return llvm::any_of(sides, [&](Row side) { return hasValue(side); }) ||
           (clause.begin()[-1].is(":") && (relation.is("=") || sides.front().size() > 1) &&
            llvm::none_of(clause, isPunctuation));
  }

  void readClause(Row clause) {
    const std::vector<Row> sides = splitRow(clause, isRelation);
    if (sides.size() == 1) {
      addIndices(clause);
    } else if (isCondition(clause, sides)) {
      result.conditions.push_back(clause.vec());
    } else if (sides.size() == 2 && sides.front().end()->is("\\in")) {
      readSet(sides.back(), addIndices(sides.front()));
    } else if (sides.size() == 2 && sides.front().end()->is("=")) {
      readStart(sides.back(), addIndices(sides.front()));
    } else if (sides.size() != 2 || !readFermiLevel(sides.front(), sides.back())) {
      readChain(sides);
    }
  }

  Position readLimit(Row row) const {
    if (const std::optional<Position> position = readPosition(row, scope, bound))
      return *position;
    if (row.empty() || llvm::any_of(row, isPunctuation))
      refuse();
    throw Refusal{getRange(row), fmt::format("the limit {} is not made of numbers, declared sizes "
                                             "and indices",
                                             quote(getRange(row)))};
  }

  void readStart(Row row, const Indices &indices) {
    if (!upper.empty())
      return compare(indices, ">=", readLimit(row));
    const auto list = readList(row, scope, bound);
    if (!list || list->second != 1)
      refuse();
    compare(indices, ">=", list->first.first);
    compare(indices, "<=", list->first.last);
  }

  void readSpace(Row row, const Indices &indices) {
    const std::string label = StringRef(spell(row)).rtrim('.').lower();
    if (!llvm::is_contained(spaceLabels, label) || scope.isSize(spell(row)) || !haveSpaces(indices))
      compare(indices, "<=", readLimit(row));
  }

  bool haveSpaces(const Indices &indices) const {
    return llvm::all_of(indices, [&](auto &index) { return scope.isIndex(index.text); });
  }

  void readSet(Row row, const Indices &indices) {
    if (row.size() < 3 || !row.front().isOneOf({"\\{", "["}) || findClosing(row) != row.size() - 1)
      return readSpace(row, indices);
    const Row inside = row.drop_front().drop_back();
    const std::vector<Row> ends = splitRow(inside, {","});
    const auto list = readList(inside, scope, bound);
    if (row.back().is("]") && !list && ends.size() <= 2) {
      compare(indices, ">=", ends.size() == 2 ? readLimit(ends.front()) : Position{1});
      return compare(indices, "<=", readLimit(ends.back()));
    }
    if (!list || list->second != 1 || row.back().is(")"))
      refuse();
    compare(indices, ">=", list->first.first);
    compare(indices, "<=", list->first.last);
  }

  /// `ij \le F` and `a > F` repeat what `Index` has said, as long as they agree on each space.
  bool readFermiLevel(Row left, Row right) {
    const Atom &relation = *left.end();
    const bool isInput = spell(right) == "F" && scope.isScalar("F") && scope.target != "F";
    const bool isLevel = right.size() == 1 && !readPosition(right, scope, outer) && !isInput &&
                         (spell(right) == "F" || spell(gatherScripts(right[0], false)) == "F");
    if (!isLevel || relation.is("\\ne"))
      return false;
    if (!haveSpaces(addIndices(left)))
      throw Refusal{result.range,
                    fmt::format("the indices of {} need a space, as from `Index i, j in o`",
                                quote(result.range))};
    const bool isAbove = relation.isOneOf({">", "\\ge"});
    for (const ast::Name &index : addIndices(splitRow(left, {","}).back()))
      if (scope.sidesOfSpaces.emplace(scope.findSpace(index.text), isAbove).first->second !=
          isAbove)
        throw Refusal{index.range,
                      fmt::format("the space of `{}` lies on both sides of the Fermi level; give "
                                  "the two sides an `Index` declaration each",
                                  index.text)};
    return isAtFermiLevel = true;
  }

  /// In `1 \le i < j \le n`, the letters that have no value yet are the indices.
  void readChain(llvm::ArrayRef<Row> sides) {
    const auto isNew = [&](const ast::Name &index) {
      return isOwn(index.text) || (!outer.contains(index.text) && !scope.isKnown(index.text));
    };
    std::vector<Indices> lists;
    for (const Row side : sides) {
      const Indices indices = readIndices(side, scope).value_or(Indices());
      lists.push_back(!indices.empty() && llvm::all_of(indices, isNew) ? addIndices(side)
                                                                       : Indices());
    }
    if (llvm::all_of(lists, std::mem_fn(&Indices::empty)))
      lists.front() = addIndices(sides.front());
    for (size_t i = 1; i < sides.size(); ++i) {
      const Atom &relation = *sides[i - 1].end();
      if (!isComparison(relation) || (lists[i - 1].empty() && lists[i].empty()))
        refuse();
      std::string spelled = spellComparison(relation).str();
      const bool isLeft = !lists[i - 1].empty();
      if (!isLeft && (spelled.front() == '<' || spelled.front() == '>'))
        spelled.front() = spelled.front() == '<' ? '>' : '<';
      const Position other = readLimit(sides[i - !isLeft]);
      if (relation.is("=") && lists[i - !isLeft].empty())
        readStartOfChain(lists, other);
      else
        compare(lists[i - isLeft], spelled, other);
    }
  }

  /// `i < j = 1` starts both indices, but the 2 of `i < j = 2` may be meant for `j` alone.
  void readStartOfChain(llvm::ArrayRef<Indices> lists, const Position &start) {
    const bool isOrigin = start == Position{0} || start == Position{1};
    if (upper.empty() || (!isOrigin && llvm::count_if(lists, std::not_fn(&Indices::empty)) > 1))
      refuse();
    for (const Indices &indices : lists)
      compare(indices, ">=", start);
  }

  Expression spellValue(const Position &position) const {
    Expression value = position.spell(result.range);
    rewrite(value, [&](Expression &part) {
      if (part.kind == Expression::Kind::Name && bound.contains(part.name))
        part = makePosition({part.name, part.range});
    });
    return value;
  }

  [[noreturn]] void refuseTwoLimits(const ast::Name &index, StringRef end) const {
    throw Refusal{result.range, fmt::format("{} gives `{}` two {} limits; keep one, or use `read`",
                                            quote(result.range), index.text, end.str())};
  }

  /// A start at 1 yields to a later one, as in `\sum_{i=1, i>k}`.
  void setFirst(const ast::Name &index, const Position &first) {
    Limits &limits = result.limits[index.text];
    if (limits.hasFirst && first != limits.first &&
        (limits.first != Position{1} || first == Position{0}))
      refuseTwoLimits(index, "lower");
    limits = {first, limits.last, true};
  }

  void setLast(const ast::Name &index, const Position &last) {
    Limits &limits = result.limits[index.text];
    if (!limits.isOpen() && last != limits.last)
      refuseTwoLimits(index, "upper");
    limits.last = last;
  }

  void compare(const Indices &indices, StringRef relation, const Position &other) {
    const bool isFixed = llvm::all_of(llvm::make_first_range(other.terms), [&](auto &name) {
      return scope.isSize(name) && (!bound.contains(name) || isOwn(name));
    });
    for (const ast::Name &index : indices) {
      if (isFixed && relation.starts_with(">"))
        setFirst(index, other.plus(relation == ">"));
      else if (isFixed && relation.starts_with("<"))
        setLast(index, other.plus(-(relation == "<")));
      else if (const int step = relation == "<=" ? -1 : relation == ">=";
               step != 0 && other.constant == step)
        compare({index}, relation.drop_back(), other.plus(-step));
      else if (!other.terms.contains(index.text))
        result.comparisons.push_back(
            makeCondition(relation.str(), result.range, {makePosition(index), spellValue(other)}));
    }
  }

  IndexRange result;
  Row upper;
  Scope &scope;
  const Names &outer;
  /// Those, and the indices of this range so far.
  Names bound;
  bool isAtFermiLevel = false;
};

} // namespace

bool Limits::cover(const Extent &extent, const Scope &scope) const {
  return (first == Position{0} || first == Position{1}) &&
         (isOpen() || last.plus(1 - first.constant).equals(extent, scope));
}

IndexRange readIndexRange(Row lower, Row upper, SMRange range, Scope &scope, const Names &bound) {
  return RangeReader(upper, range, scope, bound).read(lower);
}

std::optional<std::pair<Limits, int>> readList(Row row, const Scope &scope, const Names &bound) {
  std::vector<Position> items;
  bool skips = false;
  for (const Row item : splitRow(row, isPunctuation)) {
    if (item.empty())
      continue;
    const std::optional<Position> position = readPosition(item, scope, bound);
    if (!position || skips)
      return {};
    skips = !items.empty() && item.begin()[-1].isOneOf({",", "\\dots", ".", ":"}) &&
            (!item.begin()[-1].is(",") || isPunctuation(item.begin()[-2]));
    items.push_back(*position);
  }
  if (items.size() < 2 || isPunctuation(row.back()))
    return {};
  // Without a second item, a size is taken to be larger than a number.
  const Position gap = items[1].plus(items[0], -1);
  const bool descends = gap.terms.empty() ? gap.constant < 0 : items[1].terms.empty();
  const int step = descends ? -1 : 1;
  for (size_t i = 1; i + skips < items.size(); ++i)
    if (items[i] != items[i - 1].plus(step))
      return {};
  return std::pair(Limits{items.front(), items.back()}, step);
}

Expression getNeutral(StringRef reduction, SMRange range) {
  if (reduction != "sum" && reduction != "prod")
    throw Refusal{range, fmt::format("a `{}` may be restricted only by limits, or by comparing two "
                                     "indices",
                                     reduction.str())};
  return {Expression::Kind::Number, range, reduction == "sum" ? 0.0 : 1.0};
}

bool isComparison(const Atom &atom) { return !spellComparison(atom).empty(); }

StringRef spellComparison(const Atom &atom) {
  for (const auto &[latex, plain] : {std::pair{"=", "=="},
                                     {"\\ne", "!="},
                                     {"<", "<"},
                                     {"\\le", "<="},
                                     {">", ">"},
                                     {"\\ge", ">="}})
    if (atom.is(latex))
      return plain;
  return "";
}

} // namespace texc::frontend::latex
