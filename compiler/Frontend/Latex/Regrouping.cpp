#include "compiler/Frontend/Latex/Regrouping.h"

#include "compiler/Frontend/Latex/Applications.h"
#include "compiler/Frontend/Latex/BraKets.h"
#include "compiler/Frontend/Latex/Names.h"
#include "compiler/Frontend/Latex/Slices.h"
#include "compiler/Frontend/Latex/Vocabulary.h"

#include <fmt/format.h>

namespace texc::frontend::latex {
namespace {

using Kind = Atom::Kind;

constexpr size_t longestName = 24;

class Regrouper {
public:
  Regrouper(Row row, const Scope &scope, bool isLeftSide)
      : rest(row), scope(scope), isLeftSide(isLeftSide) {}

  Atoms run() {
    while (!rest.empty()) {
      if (!joinPrefix() && !joinLetters() && !splitWord() && !joinLabel())
        atoms.push_back(rest.consume_front());
      if (atoms.back().kind == Kind::Symbol && findPlainFunction(atoms.back(), scope))
        atoms.back().isCalled = true;
      if (atoms.back().isName() && atoms.back().arguments.empty() && !atoms.back().isCalled &&
          !rest.empty() && rest.front().isOneOf({"(", "["}) && !rest.front().isSetOff &&
          !startsLabel())
        takeArguments();
    }
    return std::move(atoms);
  }

private:
  bool isDeclared(const Atom &atom) const {
    return !findReferences(atom, scope, {}, /*mayInfer=*/false).empty();
  }

  /// Whether it could be a factor by itself.
  bool standsAlone(const Atom &atom) const {
    return atom.kind == Kind::Number || atom.text == "I" || isDeclared(atom);
  }

  Atom merge(size_t length, std::string text) const {
    Atom atom = rest[length - 1];
    atom.kind = Kind::Word;
    atom.text = std::move(text);
    atom.range.Start = rest.front().range.Start;
    atom.isSetOff = rest.front().isSetOff;
    return atom;
  }

  bool joinPrefix() {
    if (rest.size() < 2 || !rest[0].isBare() || !rest[1].isName() ||
        !llvm::is_contained({"Delta", "delta", "nabla"}, rest[0].text))
      return false;
    Atom atom = merge(2, rest[0].text + "_" + rest[1].text);
    if (!isDeclared(atom))
      return false;
    atoms.push_back(std::move(atom));
    rest = rest.drop_front(2);
    return true;
  }

  /// Whether `(t_{ij})^{(0)}` comes next, whose brackets only keep a label from the indices.
  bool startsLabel() const {
    if (rest.size() < 3 || !rest[0].is("(") || !rest[1].isName() || !rest[2].is(")"))
      return false;
    const Atoms upper = gatherScripts(rest[2], /*isUpper=*/true);
    return !rest[1].scripts.empty() && !upper.empty() && upper.front().is("(");
  }

  bool joinLabel() {
    if (!startsLabel())
      return false;
    Atom &atom = atoms.emplace_back(rest[1]);
    llvm::append_range(atom.scripts, rest[2].scripts);
    atom.range = getRange(rest.take_front(3));
    rest = rest.drop_front(3);
    return true;
  }

  bool isFunction(const Atom &word) const {
    return findFunction(word.text) || findPlainFunction(word, scope);
  }

  bool joinLetters() {
    std::vector<std::string> words = {rest.front().text};
    while (rest.front().kind == Kind::Letter && words.size() < std::min(rest.size(), longestName)) {
      const Atom &next = rest[words.size()];
      if (!rest[words.size() - 1].isBare() || next.isSpaced || !next.accents.empty() ||
          (next.kind != Kind::Letter && next.kind != Kind::Number))
        break;
      words.push_back(words.back() + next.text);
    }
    for (size_t length = words.size(); length > 1; --length) {
      Atom atom = merge(length, words[length - 1]);
      const bool isName = isDeclared(atom) && getRole("\\" + atom.text) != Role::Greek;
      if (!isName && !isFunction(atom))
        continue;
      if (llvm::all_of(rest.take_front(length), [&](auto &part) { return standsAlone(part); })) {
        if (!isName)
          continue;
        // A digit is hardly a factor there.
        if (rest[length - 1].kind != Kind::Number && !isLeftSide)
          atom = {Kind::Invalid,
                  fmt::format("`{0}` may be one name or a product; write `\\mathrm{{{0}}}`, or put "
                              "spaces between the factors",
                              atom.text),
                  atom.range};
      }
      atoms.push_back(std::move(atom));
      rest = rest.drop_front(length);
      return true;
    }
    return false;
  }

  bool splitWord() {
    const Atom &word = rest.front();
    if (word.kind != Kind::Word || !word.accents.empty() || isDeclared(word) || isFunction(word))
      return false;
    Atoms letters;
    for (const char letter : word.text)
      letters.push_back({Kind::Letter, std::string(1, letter), word.range});
    letters.front().isSetOff = word.isSetOff;
    letters.back().scripts = word.scripts;
    if (!llvm::all_of(letters, [&](const Atom &letter) { return standsAlone(letter); }))
      return false;
    llvm::append_range(atoms, letters);
    rest = rest.drop_front();
    return true;
  }

  /// Whether it can be neither an index, such as `p'`, nor a part of a label.
  bool isValue(const Atom &atom) const {
    if (!atom.isBare())
      return !readIndices(atom, scope) || isDeclared(atom);
    return atom.isName() && scope.isOperand(atom.text) && !scope.isScalar(atom.text) &&
           !scope.isIndex(atom.text);
  }

  /// `x(k+1)` is `x_{k+1}`, `A(i,j)` is `A_{ij}` and `K(\theta)` is `K`, unless they can be
  /// products.
  void takeArguments() {
    const size_t closing = findClosing(rest);
    if (closing < 2 || closing == rest.size())
      return;
    const Row inside = rest.slice(1, closing - 1);
    Atom &head = atoms.back();
    Atom named = head, scripted = head;
    named.arguments = inside;
    scripted.scripts.push_back({false, inside.vec()});
    for (Atom *atom : {&named, &scripted}) {
      llvm::append_range(atom->scripts, rest[closing].scripts);
      atom->range.End = rest[closing].range.End;
    }
    // `K(\theta)` can only be `K_theta`, if there is no `K`.
    const bool hasValue = (inside.size() > 1 || standsAlone(head)) &&
                          llvm::any_of(inside, [&](const Atom &part) { return isValue(part); });
    const Scripting scripting = hasValue ? Scripting::None : findScripting(head, scripted, inside);
    const Application application =
        scripting == Scripting::Label
            ? mentionsVaried(inside, scope) ? Application::Unknown : Application::None
            : findApplication(head, rest.take_front(closing + 1), scope,
                              {isLeftSide, scripting == Scripting::Indices});
    if (application != Application::None && mayBeInverseFunction(head)) {
      head = {Kind::Invalid,
              fmt::format("{} may be the inverse function, which cannot be compiled; for the "
                          "reciprocal, put the `^{{-1}}` after the brackets",
                          quote(named.range)),
              named.range};
    } else if (application == Application::Call) {
      head.isCalled = true;
    } else if (application == Application::Unknown) {
      head = {Kind::Invalid,
              fmt::format("{} is needed for other values of its arguments, but no equation says "
                          "how it depends on them",
                          quote(named.range)),
              named.range};
    } else if (application == Application::Name || scripting != Scripting::None) {
      head = application == Application::Name ? named : scripted;
      rest = rest.drop_front(closing + 1);
    } else if (!isLeftSide && mayBeArgument(head, inside, rest.drop_front(closing))) {
      head = refuseArgument(head, hasValue ? "" : suggestName(scripted), closing);
    }
  }

  bool mayBeInverseFunction(const Atom &head) const {
    const std::optional<Reference> function = findFactor(head);
    return function && spell(function->operations) == "-1" &&
           scope.findShape(function->name).value_or(Shape()).rank() < 2;
  }

  /// What brackets would hold as a subscript.
  enum class Scripting { None, Label, Indices };

  Scripting findScripting(const Atom &head, const Atom &scripted, Row inside) const {
    const bool isFactor = inside.size() == 1 && scope.isOperand(inside.front().text) &&
                          !scope.isIndex(inside.front().text);
    const std::vector<Reference> references = findReferences(scripted, scope, {}, false);
    if (!references.empty() && references.front().indices.empty())
      return Scripting::Label;
    if (!references.empty())
      return isFactor ? Scripting::None : Scripting::Indices;
    const std::optional<Slices> slices = findSlices(scripted, scope, scope.indexLetters);
    return slices && gatherScripts(head, /*isUpper=*/false).empty() &&
                   (slices->isDeclared || !slices->isNumbered)
               ? Scripting::Indices
               : Scripting::None;
  }

  Atom refuseArgument(const Atom &head, const std::string &name, size_t closing) const {
    const SMRange range = {head.range.Start, rest[closing].range.End};
    return {Kind::Invalid,
            fmt::format("{} may be a product or a function's value; say which, as with `% texc: "
                        "read K(t) as K \\cdot (t)` or `% texc: read K(t) as K`{}",
                        quote(range), name.empty() ? "" : ", or declare `" + name + "`"),
            range};
  }

  /// How `atom` is read as a factor, if it is one.
  std::optional<Reference> findFactor(const Atom &atom) const {
    std::vector<Reference> references = findReferences(atom, scope, {}, /*mayInfer=*/true);
    return references.empty() ? std::nullopt : std::optional(std::move(references.front()));
  }

  /// A `let` whose equation is still to come may be a matrix.
  size_t getRank(const Reference &factor) const {
    const std::optional<Shape> shape = scope.findShape(factor.name);
    return !factor.indices.empty() ? 0 : shape ? shape->rank() : 2;
  }

  /// Whether `row` has only numbers and scalars, as the time in `\Phi(t - s)` has.
  bool isMadeOfScalars(Row row) const {
    return llvm::all_of(row, [&](const Atom &atom) {
      if (!atom.isName())
        return atom.kind == Kind::Number || atom.isOneOf({"+", "-", "/", "\\cdot", "(", ")"}) ||
               (atom.kind == Kind::Fraction &&
                llvm::all_of(atom.parts, [&](Row part) { return isMadeOfScalars(part); }));
      const std::optional<Reference> factor = findFactor(atom);
      return factor ? factor->indices.empty() && getRank(*factor) == 0
                    : atom.text == "pi" || atom.text == "Delta";
    });
  }

  /// Whether the brackets after `head` may hold its argument, since a product would hardly be
  /// written so. `after` starts with the closing one.
  bool mayBeArgument(const Atom &head, Row inside, Row after) const {
    const Atom &closing = after.consume_front();
    const std::optional<Reference> function = findFactor(head);
    if ((!function && head.text != "I" && head.text != "pi") ||
        (rest.front().is("[") && splitRow(inside, {",", ";"}).size() > 1))
      return false;
    // `\sigma` names the logistic function as often as a number.
    if ((function && scope.functions.contains(function->name)) ||
        (head.text == "sigma" && head.isBare() && rest.front().is("(")) ||
        splitArguments(inside).size() > 1)
      return true;
    const size_t rank = function ? getRank(*function) : head.text == "I" ? 2 : 0;
    // `w (1 - \alpha)` scales.
    const bool isComplement =
        inside.size() > 2 && inside[0].kind == Kind::Number && inside[1].isOneOf({"+", "-"});
    if (rank > 0 && !isComplement && isMadeOfScalars(inside))
      return true;
    if (inside.size() > 1)
      return false;
    const std::optional<Reference> argument = findFactor(inside.front());
    // `f(x_i)` of a row or a column. A matrix may be applied to it.
    if (const auto part =
            argument ? std::nullopt : findSlices(inside.front(), scope, scope.indexLetters))
      return part->operations.empty() && closing.isBare() && rank < 2;
    if (!argument || !argument->operations.empty())
      return inside.front().kind == Kind::Number && inside.front().isBare();
    // At the end of a term, `A(x)` applies a matrix to a vector.
    const bool followsFunction =
        atoms.size() > 1 && findFunction(llvm::StringRef(atoms.end()[-2].text).ltrim('\\'));
    if (rank == 2 && getRank(*argument) == 1 && closing.isBare() && !followsFunction &&
        (after.empty() || after.front().closes() || after.front().isOneOf({"+", "-"})))
      return false;
    // The brackets of `x^{(k)} (x^{(k)})^T` and `w_i (x_i)^2` keep two scripts apart.
    const bool partsScripts = !closing.isBare() && !inside.front().scripts.empty() &&
                              (getRank(*argument) > 0 || !argument->indices.empty());
    return !partsScripts || getRank(*argument) < rank;
  }

  Row rest;
  const Scope &scope;
  bool isLeftSide;
  Atoms atoms;
};

} // namespace

Atoms regroupNames(Row row, const Scope &scope, bool isLeftSide) {
  return Regrouper(rewriteBraKets(row, scope), scope, isLeftSide).run();
}

} // namespace texc::frontend::latex
