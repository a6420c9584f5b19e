#include "compiler/Frontend/Latex/IndexRanges.h"

#include "compiler/Frontend/Latex/Names.h"
#include "compiler/Frontend/Latex/Regrouping.h"

#include <fmt/format.h>

namespace texc::frontend::latex {
namespace {

/// These only repeat what `Index` has said.
constexpr llvm::StringRef spaceLabels[] = {"occ",     "occupied", "vir",        "virt",
                                           "virtual", "unocc",    "unoccupied", "all"};

bool isRelation(const Atom &atom) { return atom.isOneOf({"=", "\\in", "\\le", "<"}); }

class RangeReader {
public:
  RangeReader(SMRange range, const Scope &scope) : result{{}, {}, range}, scope(scope) {}

  IndexRange read(Row lower, Row upper) {
    const Row head = lower.take_until(isRelation);
    const Row tail = lower.drop_front(std::min(head.size() + 1, lower.size()));
    const Atom *relation = head.size() < lower.size() ? head.end() : nullptr;
    const bool isBetween = relation && relation->is("\\le") && readNumber(head);
    const Row indices = isBetween ? tail.take_until(isRelation) : head;
    result.indices = readIndices(indices, scope).value_or(std::vector<ast::Name>());
    if (result.indices.empty())
      refuse();
    if (!relation) {
      if (!upper.empty())
        readSpace(upper);
    } else if (!upper.empty()) {
      if (!relation->is("=") || !readNumber(tail))
        refuse();
      readLimits(tail, upper);
    } else if (isBetween && indices.size() < tail.size() && indices.end()->isOneOf({"\\le", "<"})) {
      readLimits(head, tail.drop_front(indices.size() + 1), -indices.end()->is("<"));
    } else if (relation->is("=")) {
      readList(tail);
    } else if (relation->is("\\in")) {
      readSet(tail);
    } else {
      refuse();
    }
    return result;
  }

private:
  [[noreturn]] void refuse() const {
    throw Refusal{result.range,
                  fmt::format("{} is not the whole range of its indices; partial sums and ranges "
                              "are not supported",
                              quote(result.range))};
  }

  void readSpace(Row row) {
    const std::string label = llvm::StringRef(spell(row)).rtrim('.').lower();
    if (!llvm::is_contained(spaceLabels, label) || scope.isSize(spell(row)) ||
        !llvm::all_of(result.indices, [&](auto &index) { return scope.isIndex(index.text); }))
      readLast(row, 0);
  }

  void readSet(Row row) {
    if (row.size() < 3 || !row.front().isOneOf({"\\{", "["}) || findClosing(row) != row.size() - 1)
      return readSpace(row);
    const Row inside = row.drop_front().drop_back();
    if (row.front().is("\\{"))
      return readList(inside);
    if (!row.back().is("]"))
      refuse();
    if (inside.size() > 2 && inside[1].isOneOf({",", ":"}))
      return readLimits(inside.take_front(), inside.drop_front(2).drop_while(isPunctuation));
    readLast(inside, 0);
  }

  static bool isPunctuation(const Atom &atom) { return atom.isOneOf({",", ".", ":", "\\dots"}); }

  /// `1, 2, \dots, n`, `1:n` or `1, 2, 3`
  void readList(Row row) {
    const Row first = row.take_until(isPunctuation);
    std::optional<double> previous = readNumber(first);
    for (row = row.drop_front(first.size()); previous && !row.empty();) {
      const Row gap = row.take_while(isPunctuation);
      row = row.drop_front(gap.size());
      const Row item = row.take_until(isPunctuation);
      row = row.drop_front(item.size());
      const bool isNext = readNumber(item) == *previous + 1;
      const bool skips = gap.size() > 1 || !gap.front().is(",");
      if (row.empty() && (isNext || skips))
        return readLimits(first, item);
      previous = isNext ? readNumber(item) : std::nullopt;
    }
    refuse();
  }

  void readLimits(Row first, Row last, int64_t offset = 0) {
    const std::optional<double> start = readNumber(first);
    if (start != 0 && start != 1)
      refuse();
    readLast(last, offset + (start == 0));
  }

  /// The extent is `offset` more than `row`.
  void readLast(Row row, int64_t offset) {
    const auto readWhole = [](Row digits) {
      int value = 0;
      return readNumber(digits) && !llvm::StringRef(digits.front().text).getAsInteger(10, value)
                 ? std::optional<int64_t>(value)
                 : std::nullopt;
    };
    if (row.size() > 2 && row.end()[-2].isOneOf({"+", "-"}) && readWhole(row.back())) {
      offset += *readWhole(row.back()) * (row.end()[-2].is("-") ? -1 : 1);
      row = row.drop_back(2);
    }
    const Atoms atoms = regroupNames(row, scope);
    if (atoms.size() != 1)
      refuse();
    if (const std::optional<int64_t> number = readWhole(atoms)) {
      result.extent = Extent{*number + offset};
      return;
    }
    const std::vector<Reference> references = findReferences(atoms.front(), scope, {}, false);
    if (references.empty() || !references.front().operations.empty() ||
        !scope.isSize(references.front().name))
      throw Refusal{atoms.front().range,
                    fmt::format("the limit {} is not a declared size; partial sums and ranges are "
                                "not supported",
                                quote(atoms.front().range))};
    result.extent = scope.findSize(references.front().name);
    if (result.extent && offset != 0 && result.extent->isRuntime)
      refuse();
    if (result.extent && offset != 0)
      result.extent = Extent{result.extent->value + offset};
  }

  IndexRange result;
  const Scope &scope;
};

} // namespace

void IndexRange::requireWhole(const ast::Name &index, const Extent &whole) const {
  if (extent && *extent != whole)
    throw Refusal{range, fmt::format("these limits give `{}` {} values, but its extent is {}; "
                                     "partial sums and ranges are not supported",
                                     index.text, extent->str(), whole.str())};
}

IndexRange readIndexRange(Row lower, Row upper, SMRange range, const Scope &scope) {
  return RangeReader(range, scope).read(lower, upper);
}

} // namespace texc::frontend::latex
