#include "compiler/Frontend/Latex/Slices.h"

#include "compiler/Frontend/Latex/Names.h"

#include "llvm/ADT/StringExtras.h"

namespace texc::frontend::latex {
namespace {

using ast::Expression;
using Kind = Expression::Kind;
using Subscripts = std::vector<Expression>;

/// Tries each division of the lower script into a label and subscripts, and of the upper one into a
/// label or a subscript such as `(i)`, and operations.
class SliceFinder {
public:
  SliceFinder(const Atom &atom, const Scope &scope, const Names &bound)
      : atom(atom), scope(scope), bound(bound), lower(gatherScripts(atom, false)),
        upper(gatherScripts(atom, true)) {}

  std::optional<Slices> find() const {
    if (!atom.isName() || lower.size() + upper.size() > longestScript)
      return {};
    for (size_t above = upper.size() + 1; above-- > 0;) {
      const Row head = Row(upper).take_front(above), operations = Row(upper).drop_front(above);
      // A declared `x_prime` or `x_plus` comes before the operation, but `x_2` and `x_T` do not.
      if (!readOperations(operations) ||
          (above > 0 && !head.back().isOneOf({"\\prime", "+", "^"}) && readOperations(head) &&
           !bound.contains(spell(head)) && !scope.findLoop(spell(head)) && readNumber(head) != 0 &&
           readNumber(head) != 1))
        continue;
      for (size_t below = lower.size() + 1; below-- > 0;)
        if (below == 0 || below == lower.size() || lower[below - 1].is(","))
          if (std::optional<Slices> slices = divide(head, below)) {
            slices->operations = operations;
            return slices;
          }
    }
    return {};
  }

private:
  std::optional<Slices> divide(Row head, size_t below) const {
    const Row label = Row(lower).take_front(below);
    const std::optional<Subscripts> subscripts =
        readSubscripts(Row(lower).drop_front(below), scope, bound);
    if (!subscripts)
      return {};
    if (!subscripts->empty())
      if (std::optional<Slices> slices = tryNames(spellName(atom, label, head), *subscripts, false))
        return slices;
    head = head.drop_back(!head.empty() && head.back().is("^"));
    const bool isBracketed = head.size() > 2 && head.front().is("(") && head.back().is(")");
    std::optional<Subscripts> all =
        readSubscripts(isBracketed ? head.drop_front().drop_back() : head, scope, bound);
    // `x^{k+1}` is an iterate only if a comment says so, and `x^{(1)}` likewise.
    if (!all || all->size() != 1)
      return {};
    const bool isPlain = isBracketed && !areNumbers(*all);
    llvm::append_range(*all, *subscripts);
    std::optional<Slices> slices = tryNames(spellName(atom, label, {}), *all, true);
    return slices && (isPlain || slices->isDeclared) ? slices : std::nullopt;
  }

  bool areNumbers(const Subscripts &subscripts) const {
    bool varies = false;
    for (const Expression &subscript : subscripts)
      subscript.walk([&](const Expression &part) {
        varies |= part.kind == Kind::Range || bound.contains(part.name) ||
                  (part.kind == Kind::Name && !scope.isSize(part.name));
      });
    return !varies;
  }

  std::optional<Slices> tryNames(llvm::ArrayRef<std::string> symbols, const Subscripts &subscripts,
                                 bool startsAbove) const {
    for (const std::string &symbol : symbols) {
      const Sequence *declared = scope.sequences.find(symbol);
      Slices slices{symbol, {}, {}, declared != nullptr, areNumbers(subscripts)};
      addReadings(slices, symbol, subscripts, startsAbove);
      if (declared ? declared->array != symbol : hasCapital(symbol, subscripts.size()))
        addReadings(slices, declared ? declared->array : capitalize(symbol), subscripts,
                    startsAbove);
      if (!slices.readings.empty())
        return slices;
    }
    return {};
  }

  static std::string capitalize(std::string symbol) {
    symbol.front() = llvm::toUpper(symbol.front());
    return symbol;
  }

  size_t getRank(const std::string &array) const {
    return scope.findShape(array).value_or(Shape()).rank();
  }

  /// Whether `x` may be a part of `X`. But `\lambda_i` and `d_i` are seldom a column of theirs.
  bool hasCapital(const std::string &symbol, size_t count) const {
    const std::string capital = capitalize(symbol);
    const size_t rank = getRank(capital);
    if (capital == symbol || rank < 2 || getRank(symbol) > 1)
      return false;
    return rank == count ||
           (!scope.isDiagonal(capital) && (atom.text.size() == 1 || atom.looksLikeArray()));
  }

  std::optional<Axis> findAxis(const std::string &symbol) const {
    if (const Sequence *declared = scope.sequences.find(symbol);
        declared && declared->axis != Axis::All)
      return declared->axis;
    const auto found = scope.sequences.settled.find(symbol);
    return found == scope.sequences.settled.end() ? std::nullopt : std::optional(found->second);
  }

  void addReadings(Slices &slices, const std::string &array, Subscripts subscripts,
                   bool startsAbove) const {
    const size_t rank = getRank(array);
    const std::optional<Axis> known = findAxis(slices.symbol);
    if (rank == 2 && subscripts.size() == 1 && lower.size() == 1 && lower[0].text.size() == 2 &&
        lower[0].kind == Atom::Kind::Number && !known)
      subscripts = {Position{lower[0].text[0] - '0'}.spell(lower[0].range),
                    Position{lower[0].text[1] - '0'}.spell(lower[0].range)};
    if (rank < subscripts.size())
      return;
    const bool isWhole = rank == subscripts.size();
    if (isWhole && (rank == 1 || !startsAbove) && !(known == Axis::Last && rank > 1 && !hasColon()))
      return add(slices, array, Axis::All, subscripts, 0);
    // The first subscript of `x_j^{(i)}` or `x_{i,j}` says which column.
    if (known != Axis::Last)
      add(slices, array, Axis::First, subscripts, 0);
    // In `A_k x`, a square matrix is more likely to be one of several.
    if (known != Axis::Last && rank == 2 && !isWhole &&
        (known || !scope.findShape(array)->isSquare()))
      add(slices, array, Axis::FirstAsRow, subscripts, 0);
    if (!known || known == Axis::Last)
      add(slices, array, Axis::Last, subscripts, isWhole || startsAbove ? 1 : subscripts.size());
  }

  bool hasColon() const {
    return llvm::any_of(lower, [](const Atom &part) { return part.is(":"); });
  }

  /// The first `moved` of the subscripts go to the end.
  void add(Slices &slices, const std::string &array, Axis axis, Subscripts subscripts,
           size_t moved) const {
    const size_t rank = getRank(array);
    const bool isRow = rank == 2 && subscripts.size() == 1 && subscripts[0].kind != Kind::Range;
    subscripts.resize(rank, makeColon(atom.range));
    std::ranges::rotate(subscripts, subscripts.begin() + moved);
    slices.readings.push_back({array, axis,
                               makeSlice(std::move(subscripts), atom.range, scope, bound),
                               isRow && axis == Axis::First});
  }

  const Atom &atom;
  const Scope &scope;
  const Names &bound;
  Atoms lower, upper;
};

} // namespace

std::optional<Slices> findSlices(const Atom &atom, const Scope &scope, const Names &bound) {
  return SliceFinder(atom, scope, bound).find();
}

} // namespace texc::frontend::latex
