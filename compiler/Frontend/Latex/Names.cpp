#include "compiler/Frontend/Latex/Names.h"

#include "compiler/Frontend/Check/Functions.h"
#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

using llvm::StringRef;

namespace texc::frontend::latex {
namespace {

using Kind = Atom::Kind;

/// Whether a label may end before `position`. Letters in a row are not divided.
bool isBoundary(Row row, size_t position) {
  if (position == 0 || position == row.size())
    return true;
  const Atom &before = row[position - 1];
  const Atom &after = row[position];
  return !before.isOneOf({"(", "[", "-", "+", "|", ":"}) &&
         (before.kind != Kind::Letter || after.kind == Kind::Symbol);
}

/// The upper script without the operations at its end.
Row dropOperations(Row upper) {
  size_t length = 0;
  while (length < upper.size() &&
         !(isBoundary(upper, length) && readOperations(upper.drop_front(length))))
    ++length;
  return upper.take_front(length);
}

/// `ab(1)` as `(1)ab`, and `ij,\text{old}` as `\text{old},ij`. Any operations stay at the end.
std::optional<Atoms> moveLabelToFront(Row script, bool isUpper, const Scope &scope) {
  const Row indices = script.take_while(
      [&](const Atom &atom) { return !atom.is("^") && readIndices(atom, scope).has_value(); });
  Row label = script.drop_front(indices.size());
  if (indices.empty() || label.empty() || (isUpper && readOperations(label)))
    return {};
  const bool isSeparate = label.front().is("^") || indices.back().kind == Kind::Symbol;
  label = label.drop_front(label.front().is("^"));
  const Row rest = label.drop_front(isUpper ? dropOperations(label).size() : label.size());
  label = label.drop_back(rest.size());
  if (label.empty() || !(label.front().isOneOf({"(", "["}) || label.front().kind == Kind::Word ||
                         (isSeparate && label.front().kind == Kind::Number)))
    return {};
  Atoms moved = label;
  if (!label.back().closes())
    moved.push_back({Kind::Symbol, ",", label.back().range});
  llvm::append_range(moved, indices.drop_back(indices.back().kind == Kind::Symbol));
  llvm::append_range(moved, rest);
  return moved;
}

/// Tries each division of the lower script into a label and indices, and of the upper one into a
/// label, indices and operations. A label may also follow the indices.
class ReferenceFinder {
public:
  ReferenceFinder(const Atom &atom, const Scope &scope, const Names &bound, bool mayInfer)
      : atom(atom), scope(scope), bound(bound), mayInfer(mayInfer),
        lower(gatherScripts(atom, false)), upper(gatherScripts(atom, true)) {}

  std::vector<Reference> find() {
    if (!atom.isName() || lower.size() + upper.size() > longestScript)
      return {};
    const std::vector<Atoms> lowers = arrange(lower), uppers = arrange(upper);
    for (const Atoms &below : lowers)
      for (const Atoms &above : uppers) {
        lower = below;
        upper = above;
        tryDivisions();
      }
    return std::move(best);
  }

private:
  /// The lowest is the best: whether the operand must be inferred, whether a label could be
  /// something else, and then how much of the scripts is left unexplained.
  using Rank = std::tuple<bool, int, int>;

  std::vector<Atoms> arrange(const Atoms &script) const {
    std::vector<Atoms> arrangements = {script};
    if (std::optional<Atoms> moved = moveLabelToFront(script, &script == &upper, scope))
      arrangements.push_back(std::move(*moved));
    return arrangements;
  }

  void tryDivisions() {
    for (size_t below = 0; below <= lower.size(); ++below)
      for (size_t above = 0; above <= upper.size(); ++above)
        if (isBoundary(lower, below) && isBoundary(upper, above))
          tryLabels(below, above);
  }

  bool isIndex(const std::string &name) const {
    return bound.contains(name) || scope.isIndex(name);
  }

  bool areIndices(Row row) const {
    const auto indices = readIndices(row, scope);
    return indices && !indices->empty() &&
           llvm::all_of(*indices, [&](const ast::Name &index) { return isIndex(index.text); });
  }

  bool holdsIndex(Row label) const {
    return llvm::any_of(label, [&](const Atom &part) {
      return areIndices(part) || (part.kind == Kind::Letter && isIndex(part.text));
    });
  }

  /// No operand is made up for `t_{j}^{(i)}`, which would lose an index, or for `A_{1j}`, which is
  /// a row if `A` is a matrix.
  bool mayInferWith(Row lowerLabel, Row upperLabel, size_t indices) const {
    const bool isSlice =
        !(lowerLabel.empty() && upperLabel.empty()) &&
        llvm::any_of(spellName(atom, {}, {}),
                     [&](const std::string &name) {
                       return scope.findShape(name).value_or(Shape()).rank() > indices;
                     }) &&
        llvm::any_of(llvm::concat<const Atom>(lowerLabel, upperLabel),
                     [](const Atom &part) { return part.kind == Kind::Number || part.is(":"); }) &&
        (upperLabel.empty() || !upperLabel.front().opens());
    return mayInfer && !holdsIndex(lowerLabel) && !holdsIndex(upperLabel) && !isSlice;
  }

  void tryLabels(size_t below, size_t above) {
    const Row lowerLabel = Row(lower).take_front(below), upperLabel = Row(upper).take_front(above);
    const std::vector<std::string> names = spellName(atom, lowerLabel, upperLabel);
    const std::optional<double> mode = readMode(Row(lower).drop_front(below));
    const auto lowerIndices = readIndices(mode ? Row() : Row(lower).drop_front(below), scope);
    if (names.empty() || !lowerIndices)
      return;
    // A declared `x_prime` or `x_plus` comes before the operation, but `x_2` and `x_T` do not.
    const bool isOperation = above > 0 && !upperLabel.back().isOneOf({"\\prime", "+", "^"}) &&
                             readOperations(upperLabel);
    const int doubts = areIndices(lowerLabel) + areIndices(upperLabel) + isOperation;
    const auto trimmed = [](Row row) {
      return spell(row.drop_back(!row.empty() && row.back().isOneOf({",", ";", "^"})));
    };
    for (size_t end = above; end <= upper.size(); ++end) {
      auto indices = readIndices(Row(upper).slice(above, end - above), scope);
      const Row operations = Row(upper).drop_front(end);
      if (!indices || !readOperations(operations) || (mode && !indices->empty()) ||
          (end > above && upper[end - 1].kind == Kind::Symbol))
        continue;
      // `T` is an index only if it is known to be one, or nothing else fits.
      const bool takesLetter = !indices->empty() && !isIndex(indices->back().text) &&
                               readOperations(Row(upper).drop_front(end - 1));
      llvm::append_range(*indices, *lowerIndices);
      tryNames(names,
               {.name = "",
                .indices = *indices,
                .operations = operations.vec(),
                .mode = mode,
                .labels = trimmed(lowerLabel) + "^" + trimmed(upperLabel),
                .look = fmt::format("{} {} {}", atom.text, llvm::join(atom.accents, " "),
                                    atom.isOrnate)},
               doubts + takesLetter, static_cast<int>(below + above),
               mayInferWith(lowerLabel, upperLabel, indices->size()));
    }
  }

  bool fits(const std::string &name, const Reference &reference) const {
    if (!reference.mode && reference.indices.empty())
      return scope.isKnown(name);
    const std::optional<Shape> shape = scope.findShape(name);
    return scope.isOperand(name) &&
           (!shape ||
            (reference.mode ? shape->rank() >= 2 : shape->rank() == reference.indices.size()));
  }

  void tryNames(llvm::ArrayRef<std::string> names, Reference reference, int doubts, int length,
                bool mayBeNew) {
    for (const std::string &name : names) {
      std::optional<std::string> block = scope.nameBlock(name, reference.indices);
      // An index without a space tells no blocks apart, but a `let` with one block needs no
      // telling.
      if (!block && !reference.indices.empty() && scope.isAnnounced(name) && !scope.hasValue(name))
        block = scope.findOnlyBlock(name);
      const bool hasBlock = block && fits(*block, reference);
      if (!hasBlock && !fits(name, reference))
        continue;
      reference.name = hasBlock ? *block : name;
      const std::optional<Shape> shape = scope.findShape(reference.name);
      reference.isNew = !hasBlock && !shape && scope.isAnnounced(name);
      // Where `X` is a tensor, `X_{(1)}` is its unfolding even if there is an `X_1`.
      const bool unfolds = reference.mode && shape && shape->rank() > 2;
      return add(std::move(reference), {false, doubts - unfolds, -length});
    }
    const bool hasExtents = llvm::all_of(
        reference.indices, [&](const ast::Name &index) { return scope.findExtent(index.text); });
    // Outside index notation, the `n` of `\sigma_n` is a label even if it is a size.
    const bool isLabel = bound.empty() && reference.indices.size() == 1 &&
                         !scope.isIndex(reference.indices.front().text);
    const bool isInferable = reference.indices.empty()
                                 ? scope.findOnlyBlock(names.front()).has_value()
                                 : hasExtents && !isLabel;
    if (!mayBeNew || !isInferable || doubts > 0 || scope.isOperand(names.front()))
      return;
    reference.name = names.front();
    reference.isNew = true;
    add(std::move(reference), {true, doubts, length});
  }

  void add(Reference reference, Rank rank) {
    if (!best.empty() && rank < bestRank)
      best.clear();
    if (!best.empty() && rank > bestRank)
      return;
    bestRank = rank;
    if (llvm::none_of(best, [&](const Reference &other) {
          return other.name == reference.name && other.indices.size() == reference.indices.size();
        }))
      best.push_back(std::move(reference));
  }

  const Atom &atom;
  const Scope &scope;
  const Names &bound;
  bool mayInfer;
  Atoms lower, upper;
  std::vector<Reference> best;
  Rank bestRank;
};

} // namespace

std::vector<Reference> findReferences(const Atom &atom, const Scope &scope, const Names &bound,
                                      bool mayInfer) {
  return ReferenceFinder(atom, scope, bound, mayInfer).find();
}

std::string settleName(const Reference &reference, SMRange range, Scope &scope) {
  std::string name = reference.name;
  if (reference.isNew)
    name = reference.indices.empty() ? scope.findOnlyBlock(name).value_or(name)
                                     : scope.nameUndeclared(name, reference.indices);
  const auto refuseClash = [&](SMRange other) {
    throw Refusal{
        range,
        fmt::format("{} and {} would both be named `{}`", quote(range), quote(other), name),
        {{other, "the other is here"}}};
  };
  const auto findFirst = [&](auto &known, const std::string &text) -> const Diagnostics::Note & {
    return known.try_emplace(name, Diagnostics::Note{range, text}).first->second;
  };
  if (const auto &first = findFirst(scope.spellings, reference.labels);
      first.text != reference.labels && first.text != "^" && reference.labels != "^")
    refuseClash(first.range);
  // Elements and unfoldings are set in other fonts than their arrays.
  if (reference.indices.empty() && !reference.mode && !reference.look.empty())
    if (const auto &first = findFirst(scope.looks, reference.look); first.text != reference.look)
      refuseClash(first.range);
  return name;
}

std::string suggestName(const Atom &atom) {
  const Atoms upper = gatherScripts(atom, true);
  const std::vector<std::string> names =
      spellName(atom, gatherScripts(atom, false), dropOperations(upper));
  return names.empty() ? "" : names.front();
}

void refuseDoubtfulSuperscript(const Atom &atom, const Scope &scope) {
  const Atoms lower = gatherScripts(atom, false), upper = gatherScripts(atom, true);
  const auto findKnown = [&](Row below, Row above) -> std::string {
    for (const std::string &name : spellName(atom, below, above))
      if (scope.isKnown(name))
        return name;
    return "";
  };
  if (upper.empty() || !readOperations(upper) ||
      (!findKnown(lower, upper).empty() && findKnown(lower, {}).empty()))
    return;
  if (upper.size() == 2 && upper[0].is("-") && upper[1].kind != Kind::Number &&
      upper[1].kind != Kind::Fraction)
    for (const Row below : {Row(lower), Row()})
      if (const std::string name = findKnown(below, upper[0]); !name.empty())
        throw Refusal{
            atom.range,
            fmt::format("{} may be the transpose of an inverse, or of `{}`; say which, as "
                        "with `% texc: read P^{{-T}} as (P^-)^T` or `as (P^{{-1}})^T`",
                        quote(atom.range), name)};
  const auto countDigits = [](Row script) -> size_t {
    return script.size() == 1 && llvm::all_of(script[0].text, llvm::isDigit) ? script[0].text.size()
                                                                             : 0;
  };
  if (countDigits(upper) > 1 && countDigits(upper) == countDigits(lower))
    throw Refusal{
        atom.range,
        fmt::format("{} may have positions above, or a power; declare only `{}`, or put the "
                    "base in brackets",
                    quote(atom.range), spellName(atom, lower, upper).front())};
}

void refuseName(const Atom &atom, const Scope &scope) {
  const Atoms lower = gatherScripts(atom, false), upper = gatherScripts(atom, true);
  for (const Row script : {Row(lower), Row(upper)})
    for (const Atom &part : script)
      if (part.kind == Kind::Invalid ||
          (part.kind == Kind::Symbol && part.text.size() > 1 && spellName(atom, part, {}).empty() &&
           !readOperations(part)))
        throw Refusal{part.range, part.kind == Kind::Invalid
                                      ? part.text
                                      : quote(part.range) + " is not understood in a script"};
  const std::string whole = suggestName(atom);
  const std::vector<std::string> bases = spellName(atom, {}, {});
  const auto base = llvm::find_if(bases, [&](auto &name) { return scope.isKnown(name); });
  auto indices = readIndices(dropOperations(upper), scope);
  const auto lowerIndices = readIndices(lower, scope);
  if (indices && lowerIndices)
    llvm::append_range(*indices, *lowerIndices);
  const bool hasIndices = indices && lowerIndices && !indices->empty();

  Refusal refusal{atom.range, whole.empty()
                                  ? "the scripts of " + quote(atom.range) + " are not understood"
                                  : scope.describeUnknown(whole)};
  if (base == bases.end()) {
    if (hasIndices)
      refusal.message = fmt::format("neither `{}` nor `{}` is declared", bases.front(), whole);
    else if (atom.kind == Kind::Word && atom.isBare())
      refusal.message = fmt::format("`{}` is neither declared nor a known function", whole);
    refusal.message += scope.suggestOperand(hasIndices ? bases.front() : whole);
    throw refusal;
  }
  const Shape shape = scope.findShape(*base).value_or(Shape());
  if (!hasIndices) {
    refusal.notes.push_back(
        {atom.range, fmt::format("`{}` is {}, but an index is one letter, and an "
                                 "exponent is a number",
                                 *base, shape.str())});
    if (shape.rank() > 0 && !lower.empty())
      refusal.notes.push_back(
          {atom.range,
           fmt::format("if this is a part of `{0}`, say so with `% texc: elements {0}`, "
                       "and give a step such as `k` its loop",
                       *base)});
    throw refusal;
  }
  refusal.message = fmt::format("`{}` is {}, so it takes {}, not {}", *base, shape.str(),
                                count(shape.rank(), "index", "indices"), indices->size());
  refusal.notes.push_back(
      {atom.range, fmt::format("if this is another operand, declare `{}`",
                               scope.nameBlock(*base, *indices).value_or(whole))});
  if (!upper.empty() && shape.rank() == lowerIndices->size())
    refusal.notes.push_back({atom.range, "if it is a power, write `\\operatorname{pow}(x_i, k)`"});
  if (shape.rank() > indices->size())
    refusal.notes.push_back({atom.range,
                             "if it is a row or a column, its index must be on the left "
                             "side, under a `\\sum`, or the variable of a loop"});
  throw refusal;
}

std::optional<std::string> findFunction(StringRef word) {
  std::string name = word.lower();
  for (const auto &[other, plain] : {std::pair{"tr", "trace"},
                                     {"ln", "log"},
                                     {"sgn", "sign"},
                                     {"arctan", "arctan"},
                                     {"atan", "arctan"}})
    if (name == other)
      return plain;
  if (const auto *function = algebra::findFunction("\\" + word.str(), &algebra::Function::latex))
    return function->name.str();
  if (llvm::is_contained(getFunctionNames(), name) || name == "det")
    return name;
  return {};
}

} // namespace texc::frontend::latex
