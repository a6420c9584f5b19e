// From tokens to atoms.
#include "compiler/Frontend/Latex/Atoms.h"

#include "compiler/Frontend/Latex/Vocabulary.h"
#include "compiler/Frontend/Limits.h"
#include "dialects/Algebra/Scalars/Functions.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SaveAndRestore.h"

#include <fmt/format.h>

using llvm::ArrayRef;
using llvm::StringRef;

namespace texc::frontend::latex {
namespace {

using Kind = Atom::Kind;

bool isLatinLetter(const Atom &atom) {
  return atom.kind == Kind::Letter && atom.text.size() == 1 && atom.accents.empty();
}

/// Whether a script after these atoms in braces applies to them all on the page as well.
bool isOneFactor(Row row) {
  if (row.size() > 1 && (row.front().kind == Kind::Word || row.front().text == "Delta"))
    row = row.drop_front();
  if (row.size() == 1 || (row.front().isOneOf({"|", "\\|"}) && row.back().is(row.front().text)))
    return true;
  int depth = 0;
  return llvm::all_of(row.drop_back(), [&](const Atom &atom) {
    return (depth += atom.opens() - atom.closes()) > 0;
  });
}

/// Whether it is a command such as `\exp`.
bool isFunctionOfElements(const Atom &atom) {
  const algebra::Function *function = algebra::findFunction(atom.text, &algebra::Function::latex);
  return atom.is("\\ln") || (atom.kind == Kind::Symbol && function && function->arity == 1);
}

/// Whether an operator stands outside all the brackets of `row`.
bool hasOpenOperator(Row row) {
  int depth = 0;
  return llvm::any_of(row, [&](const Atom &atom) {
    depth += atom.opens() - atom.closes();
    return depth == 0 && atom.isOneOf({"+", "-", "\\cdot", "\\times"});
  });
}

/// Joins the letters of an upright font into words.
Atoms makeWords(Atoms atoms) {
  Atoms words;
  for (Atom &atom : atoms) {
    if (atom.is("\\_") && words.empty()) {
      words.push_back({Kind::Word, "_", atom.range});
      words.back().scripts = std::move(atom.scripts);
      continue;
    }
    const bool continues = !words.empty() && words.back().isBare() &&
                           (words.back().kind == Kind::Word || isLatinLetter(words.back()));
    if (!continues || !(isLatinLetter(atom) || atom.kind == Kind::Number || atom.is("\\_"))) {
      words.push_back(std::move(atom));
      continue;
    }
    Atom &word = words.back();
    word.kind = Kind::Word;
    word.text += atom.is("\\_") ? "_" : atom.text;
    word.range.End = atom.range.End;
    word.scripts = std::move(atom.scripts);
  }
  return words;
}

bool isOrnate(StringRef font) {
  return llvm::any_of(ArrayRef<StringRef>{"cal", "scr", "frak", "bb", "mathds", "eus"},
                      [&](StringRef part) { return font.contains_insensitive(part); });
}

bool isBold(StringRef font) {
  return font.contains("bf") || font.contains("bold") || font == "\\bm" || font == "\\pmb";
}

/// Reads one list: a display, or the contents of braces or of an environment.
class AtomReader {
public:
  AtomReader(ArrayRef<Token> tokens, unsigned depth) : rest(tokens), depth(depth) {}

  Atoms read() {
    if (depth > limits::nesting && !rest.empty())
      return {{Kind::Invalid, fmt::format("braces may be nested at most {} deep", limits::nesting),
               rest.front().range}};
    while (!rest.empty())
      readItem();
    return std::move(atoms);
  }

private:
  /// What a script would be attached to.
  enum class Base { LastAtom, Neighbour, Nothing, SeveralAtoms };

  const Token &take() {
    end = rest.front().range.End;
    return rest.consume_front();
  }

  bool takeIf(StringRef spelling) {
    rest = rest.drop_while([](const Token &token) { return token.isBlank(); });
    return !rest.empty() && rest.front().is(spelling) && (take(), true);
  }

  /// Up to the token that brings the count of `step` to zero.
  template <typename Step>
  ArrayRef<Token> takeBalanced(const Token &opening, Step step) {
    const ArrayRef<Token> all = rest;
    for (int open = 1; !rest.empty();) {
      open += step(take());
      if (open == 0)
        return all.drop_back(rest.size() + 1);
    }
    add(Kind::Invalid, fmt::format("this {} is never closed", quote(opening.range)), opening);
    return all;
  }

  ArrayRef<Token> takeGroup(const Token &opening) {
    return takeBalanced(opening, [](const Token &token) { return token.is("{") - token.is("}"); });
  }

  /// A group, or one token with the arguments that it needs: `\hat\mathbf x`.
  ArrayRef<Token> takeArgument() {
    rest = rest.drop_while([](const Token &token) { return token.isBlank(); });
    const ArrayRef<Token> all = rest;
    for (int needed = 1; needed > 0 && !rest.empty();) {
      const Token &token = take();
      const std::string name = normalize(token.text);
      if (token.is("{")) {
        const ArrayRef<Token> group = takeGroup(token);
        if (&token == all.data())
          return group;
      }
      if (name == "\\frac")
        ++needed;
      else if (!token.isBlank() && !llvm::is_contained({Role::Font, Role::Upright, Role::Text,
                                                        Role::Accent, Role::Transparent},
                                                       getRole(name)))
        --needed;
    }
    return all.drop_back(rest.size());
  }

  void skipArgument() { std::ignore = takeArgument(); }

  void skipOptional() {
    if (takeIf("["))
      while (!rest.empty() && !take().is("]")) {
      }
  }

  Atoms readNested(ArrayRef<Token> tokens) const { return AtomReader(tokens, depth + 1).read(); }

  Atom &add(Kind kind, std::string text, const Token &first) {
    splice({{kind, std::move(text), {first.range.Start, end}}}, first);
    return atoms.back();
  }

  void splice(Atoms more, const Token &first) {
    if (more.empty())
      return;
    if (more.size() == 1 && more[0].kind != Kind::Invalid && more[0].kind != Kind::Symbol)
      more.front().range = {first.range.Start, end};
    more.front().isSpaced = std::exchange(isSpaced, false);
    const bool showsSpace = std::exchange(isApart, false);
    more.front().isStaggered |= showsSpace && atoms.empty();
    spaces = 0;
    base = Base::LastAtom;
    // TeX shows `1 000` and `{1}{2}` as one number. A space that it shows stays in the text.
    if (!atoms.empty() && atoms.back().kind == Kind::Number && atoms.back().isBare() &&
        more.front().kind == Kind::Number) {
      if (showsSpace)
        atoms.back().text += ' ';
      more.front().text.insert(0, atoms.back().text);
      more.front().range.Start = atoms.back().range.Start;
      atoms.pop_back();
    }
    std::ranges::move(more, std::back_inserter(atoms));
  }

  void readItem() {
    const Token &token = take();
    switch (token.kind) {
    case Token::Kind::Character:
    case Token::Kind::Command:
      return readByRole(token, normalize(token.text));
    case Token::Kind::Begin:
      return readEnvironment(token);
    case Token::Kind::End:
      add(Kind::Invalid, fmt::format("{} has no `\\begin`", quote(token.range)), token);
      return;
    case Token::Kind::Doubt:
      add(Kind::Invalid, token.text.str(), token);
      return;
    default:
      isSpaced = true;
    }
  }

  void readByRole(const Token &token, const std::string &name) {
    const Role role = getRole(name);
    switch (role) {
    case Role::Other:
      return readOther(token, name);
    case Role::Ignored:
      if (name == "\\MoveEqLeft" || name == "\\displaybreak")
        skipOptional();
      return;
    case Role::IgnoredArgument:
      takeIf("*");
      skipOptional();
      skipArgument();
      isApart |= name == "\\phantom" || name == "\\hphantom";
      if (name.ends_with("intertext"))
        add(Kind::Symbol, "\\\\", token).isSetOff = true;
      return;
    case Role::Transparent:
      if (name == "\\smash" || name == "\\smashoperator")
        skipOptional();
      return readGroup(token, takeArgument());
    case Role::Brace:
      splice(readNested(takeArgument()), token);
      if (takeIf(name.starts_with("\\under") ? "_" : "^"))
        skipArgument();
      base = Base::Nothing;
      return;
    case Role::Font:
    case Role::Upright:
      if (name == "\\operatorname")
        takeIf("*");
      return readFont(token, takeArgument(), role == Role::Upright);
    case Role::FontSwitch:
    case Role::UprightSwitch:
      end = rest.empty() ? end : rest.back().range.End;
      return readFont(token, std::exchange(rest, {}), role == Role::UprightSwitch);
    case Role::Text:
      return readText(token, takeArgument());
    case Role::Accent:
      return readAccent(token, name.substr(1));
    case Role::Greek:
      add(Kind::Letter, name.substr(1), token);
      return;
    case Role::ThinSpace:
    case Role::Space:
    case Role::Gap:
      isSpaced = isApart = true;
      if (role == Role::Gap || (role == Role::Space && ++spaces > 2))
        add(Kind::Symbol, "\\quad", token);
      return;
    case Role::Size:
      return readBracket(token, name);
    }
  }

  void readOther(const Token &token, const std::string &name) {
    if (name == "{") {
      readGroup(token, takeGroup(token));
    } else if (name == "^" || name == "_") {
      attach(token, name == "^", readNested(takeArgument()));
    } else if (name == "'") {
      attach(token, /*isUpper=*/true, {{Kind::Symbol, "\\prime", token.range}});
    } else if (findScriptCharacter(name)) {
      readScriptCharacters(token);
    } else if (const auto accent = findCombiningAccent(name); accent && !atoms.empty()) {
      atoms.back().accents.push_back(accent->str());
      atoms.back().range.End = end;
    } else if (llvm::isAlpha(name.front())) {
      add(Kind::Letter, name, token);
    } else if (llvm::isDigit(name.front()) ||
               (name == "." && !rest.empty() && rest.front().kind == Token::Kind::Character &&
                llvm::isDigit(rest.front().text.front()))) {
      add(Kind::Number, name, token);
    } else if (name == "\\frac" || name == "\\sqrt") {
      readFractionOrRoot(token, name == "\\frac");
    } else if (name == "\\over") {
      std::vector<Atoms> parts = {std::exchange(atoms, {}), readNested(std::exchange(rest, {}))};
      add(Kind::Fraction, name, token).parts = std::move(parts);
    } else if (name == "\\eqno" || name == "\\leqno") {
      rest = {};
    } else if (name == "\\stackrel" || name == "\\overset") {
      readStacked(token);
    } else if (llvm::is_contained({"\\lvert", "\\rvert", "\\lVert", "\\rVert"}, name)) {
      add(Kind::Symbol, name[2] == 'V' ? "\\|" : "|", token).side =
          name[1] == 'l' ? Atom::Side::Opens : Atom::Side::Closes;
    } else if (!readSpacing(token, name)) {
      add(Kind::Symbol, name, token);
    }
  }

  void readFractionOrRoot(const Token &token, bool isFraction) {
    Atoms degree;
    if (!isFraction && takeIf("["))
      degree = readNested(takeBalanced(token, [](auto &t) { return t.is("[") - t.is("]"); }));
    std::vector<Atoms> parts = {readNested(takeArgument())};
    if (isFraction || !degree.empty())
      parts.push_back(isFraction ? readNested(takeArgument()) : degree);
    add(isFraction ? Kind::Fraction : Kind::Root, "", token).parts = std::move(parts);
  }

  /// What stands over `=` only says why the equation holds.
  void readStacked(const Token &token) {
    skipArgument();
    Atoms below = readNested(takeArgument());
    if (below.size() == 1 && below.front().isOneOf({"=", "\\leftarrow"}))
      splice(std::move(below), token);
    else
      add(Kind::Symbol, token.text.str(), token);
  }

  /// Takes a length such as `-2.5pt`, or `[2pt]` if it is `bracketed`.
  std::string takeLength(bool bracketed) {
    static const llvm::Regex length(
        R"(^ *\[? *[-+]?[0-9.,]* *([0-9.] *(pt|em|ex|mm|cm|in|mu|bp|pc)|\\[a-z]*(skip|amount|jot|sep|width)))");
    const std::string text = join(rest.take_front(16));
    llvm::SmallVector<StringRef> matches;
    if (text.starts_with("[") != bracketed || !length.match(text, &matches))
      return "";
    const ArrayRef<Token> all = rest;
    while (join(all.drop_back(rest.size())).size() < matches.front().size())
      take();
    if (bracketed)
      takeIf("]");
    return matches.front().str();
  }

  bool readSpacing(const Token &token, StringRef name) {
    if (name == "\\\\") {
      takeIf("*");
      takeLength(/*bracketed=*/true);
      add(Kind::Symbol, name.str(), token);
      return true;
    }
    std::string length;
    if (name == "\\hspace" || name == "\\mspace") {
      takeIf("*");
      length = join(takeArgument());
    } else if (llvm::is_contained({"\\hskip", "\\kern", "\\mkern", "\\mskip"}, name)) {
      length = takeLength(/*bracketed=*/false);
    }
    // Small and negative spaces only nudge a symbol.
    static const llvm::Regex small(
        R"(^-|mu$|^[0-9]?(\.[0-9]*)? *pt$|^0?\.[0-4][0-9]* *(em|ex|mm)$)");
    if (!length.empty() && !small.match(length))
      add(Kind::Symbol, "\\quad", token);
    return !length.empty();
  }

  void readBracket(const Token &token, StringRef size) {
    Atoms bracket = readNested(takeArgument());
    if (bracket.size() != 1 || bracket.front().is("."))
      return;
    Atom &atom = bracket.front();
    if (atom.isOneOf({"<", ">"}))
      atom.text = atom.is("<") ? "\\langle" : "\\rangle";
    if (size == "\\left" || size.ends_with("l"))
      atom.side = Atom::Side::Opens;
    else if (size == "\\right" || size.ends_with("r"))
      atom.side = Atom::Side::Closes;
    splice(std::move(bracket), token);
  }

  void readGroup(const Token &first, ArrayRef<Token> tokens) {
    // A script in braces, as from `\ensuremath{^T}`, is set beside the symbol before it.
    if (!tokens.empty() && (tokens.front().is("^") || tokens.front().is("_")) && !atoms.empty() &&
        depth < limits::nesting) {
      const llvm::SaveAndRestore outerRest(rest, tokens);
      const llvm::SaveAndRestore outerDepth(depth, depth + 1);
      base = base == Base::LastAtom ? Base::Neighbour : base;
      while (!rest.empty())
        readItem();
      return;
    }
    AtomReader reader(tokens, depth + 1);
    Atoms group = reader.read();
    const bool isEmpty = group.empty();
    const bool isWhole = isEmpty || reader.isOneFont || isOneFactor(group);
    const bool isFirst = atoms.empty();
    if (!isWhole && !isFirst && isFunctionOfElements(atoms.back()) && hasOpenOperator(group))
      add(Kind::Invalid,
          "braces are not printed, so the page does not show this as the function's argument; "
          "put it in parentheses",
          first);
    splice(std::move(group), first);
    isOneFont = isFirst && rest.empty() && reader.isOneFont;
    if (isEmpty && base == Base::LastAtom)
      base = Base::Neighbour;
    if (!isWhole)
      base = Base::SeveralAtoms;
  }

  void readFont(const Token &command, ArrayRef<Token> tokens, bool isUpright) {
    Atoms group = readNested(tokens);
    if (isUpright)
      group = makeWords(std::move(group));
    else if (group.size() == 1 && group.front().kind == Kind::Number && group.front().text == "1")
      group.front().kind = Kind::Ones;
    if (group.size() == 1)
      group.front().isOrnate |= isOrnate(command.text);
    for (Atom &atom : group) {
      atom.isBold |= isBold(command.text);
      atom.isOperatorName = command.is("\\operatorname");
    }
    isOneFont = atoms.empty() && rest.empty();
    splice(std::move(group), command);
  }

  void readText(const Token &command, ArrayRef<Token> tokens) {
    if (const auto visible = tokens.drop_while(std::mem_fn(&Token::isBlank));
        !visible.empty() && visible.front().is(",") &&
        !llvm::all_of(visible.drop_front(), std::mem_fn(&Token::isBlank))) {
      add(Kind::Symbol, ",", command);
      tokens = visible.drop_front();
    }
    std::string text;
    for (const Token &token : tokens) {
      const Role role = getRole(token.text);
      if (token.kind == Token::Kind::Space || role == Role::Space || role == Role::ThinSpace)
        text += ' ';
      else if (role == Role::Greek || (role == Role::Other && !token.is("{") && !token.is("}")))
        text += token.text;
    }
    const StringRef words = StringRef(text).trim();
    const bool isOneWord = llvm::all_of(words, llvm::isAlnum);
    if (words.empty()) {
      add(Kind::Symbol, "\\quad", command);
    } else if (words.contains('$') || words.contains("\\ensuremath")) {
      readMathInText(command, tokens, words);
    } else if (words.size() == 1 || (isOneWord && command.is("\\textbf") && words.size() < 3)) {
      readFont(command, tokens, /*isUpright=*/!command.is("\\textbf"));
    } else {
      add(isOneWord ? Kind::Word : Kind::Prose, words.str(), command);
    }
  }

  /// `\mbox{\boldmath $x$}` is a font. `\text{for $i = 1$}` is prose, and then mathematics.
  void readMathInText(const Token &command, ArrayRef<Token> tokens, StringRef words) {
    Tokens math;
    llvm::copy_if(tokens, std::back_inserter(math), [](auto &token) { return !token.is("$"); });
    if (words.count('$') == 2 && words.starts_with("$") && words.ends_with("$")) {
      splice(readNested(math), command);
    } else if (words.count('$') % 2 == 0 && words.ends_with("$") && !words.starts_with("(")) {
      for (bool isMath = false; !tokens.empty(); isMath = !isMath) {
        const ArrayRef<Token> part = tokens.take_until([](auto &token) { return token.is("$"); });
        const auto [text, later] = words.split('$');
        if (isMath && !part.empty())
          splice(readNested(part), part.front());
        else if (!text.trim().empty())
          add(Kind::Prose, text.trim().str(), command);
        words = later;
        tokens = tokens.drop_front(std::min(part.size() + 1, tokens.size()));
      }
    } else {
      add(Kind::Prose, words.str(), command);
    }
  }

  void readAccent(const Token &command, const std::string &accent) {
    Atoms group = readNested(takeArgument());
    if (group.size() > 1)
      group = makeWords(std::move(group));
    if (group.size() == 1 && llvm::is_contained({"vec", "underline"}, accent) &&
        group.front().kind == Kind::Number && llvm::is_contained({"0", "1"}, group.front().text)) {
      group.front().kind = group.front().text == "1" ? Kind::Ones : Kind::Number;
      group.front().isBold = true;
      return splice(std::move(group), command);
    }
    if (group.size() != 1 || !(group.front().isName() || group.front().is("\\times"))) {
      add(Kind::Invalid, fmt::format("{} must stand over one name", quote(command.range)), command);
      return;
    }
    group.front().accents.push_back(accent);
    splice(std::move(group), command);
  }

  void readScriptCharacters(const Token &first) {
    const char mark = findScriptCharacter(first.text)->front();
    Tokens script = {first};
    while (!rest.empty() && findScriptCharacter(rest.front().text).value_or("?").front() == mark)
      script.push_back(take());
    for (Token &token : script)
      token.text = findScriptCharacter(token.text)->drop_front();
    attach(first, mark == '^', readNested(script));
  }

  void attach(const Token &mark, bool isUpper, Atoms script) {
    llvm::erase_if(script, [](const Atom &atom) { return atom.is("\\quad"); });
    if (script.empty())
      return;
    // `T^a{}_i` staggers indices, but in `B {}^t A` and `v \, {}^{(1)} t` the script is
    // of the symbol after it.
    if (base == Base::Neighbour && !atoms.empty() &&
        (isApart || spell(script) == "t" ||
         (atoms.back().kind == Kind::Symbol && !atoms.back().closes())))
      base = Base::Nothing;
    if (base == Base::SeveralAtoms) {
      add(Kind::Invalid,
          "braces are not printed, so this script seems to belong to the last symbol only; use "
          "parentheses",
          mark);
    } else if (base == Base::Nothing || atoms.empty() || atoms.back().isLayout()) {
      add(Kind::Invalid, "this script follows no symbol", mark);
    } else {
      script.front().isStaggered |= base == Base::Neighbour;
      atoms.back().scripts.push_back({isUpper, std::move(script)});
      atoms.back().range.End = end;
    }
  }

  void readEnvironment(const Token &begin) {
    const StringRef name = begin.text;
    if (const std::string next = join(rest.take_front(3));
        llvm::is_contained({"[t]", "[b]", "[c]"}, next))
      skipOptional();
    if (name.ends_with("matrix*"))
      skipOptional();
    if (llvm::is_contained({"array", "alignedat", "subarray", "IEEEeqnarraybox"}, name))
      skipArgument();
    Atoms body = readNested(takeBalanced(begin, [](const Token &token) {
      return (token.kind == Token::Kind::Begin) - (token.kind == Token::Kind::End);
    }));
    const std::string kind = takeLoneBrace() ? "cases" : name.str();
    add(Kind::Environment, kind, begin).parts = {std::move(body)};
  }

  /// Takes the brace of `= \left\{ \begin{array} ... \end{array} \right.`, after the array.
  bool takeLoneBrace() {
    if (atoms.size() < 2 || !atoms.back().is("\\{"))
      return false;
    const Row before = Row(atoms).drop_back(atoms.end()[-2].is("&") ? 2 : 1);
    std::string after = join(rest.take_front(4));
    std::erase(after, ' ');
    if (before.empty() || !before.back().isOneOf({"=", "\\leftarrow"}) ||
        !after.starts_with("\\right."))
      return false;
    atoms.pop_back();
    return true;
  }

  ArrayRef<Token> rest;
  unsigned depth;
  Atoms atoms;
  /// Of the last token taken.
  llvm::SMLoc end;
  Base base = Base::LastAtom;
  bool isSpaced = false;
  /// Whether that space is one that the page shows.
  bool isApart = false;
  /// Small spaces in a row, which add up to a gap.
  int spaces = 0;
  /// Whether the list is all in one font, as `{\bf XX}`, whose braces group nothing.
  bool isOneFont = false;
};

} // namespace

Atoms readAtoms(ArrayRef<Token> tokens) { return AtomReader(tokens, 0).read(); }

} // namespace texc::frontend::latex
