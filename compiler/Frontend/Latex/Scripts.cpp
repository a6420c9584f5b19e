#include "compiler/Frontend/Latex/Scripts.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

#include <cmath>

using llvm::StringRef;

namespace texc::frontend::latex {

using Kind = Atom::Kind;

Atoms gatherScripts(const Atom &atom, bool isUpper) {
  Atoms all;
  for (const Script &script : atom.scripts) {
    if (script.isUpper != isUpper)
      continue;
    if (!all.empty())
      all.push_back({Kind::Symbol, "^", all.back().range});
    llvm::append_range(all, script.atoms);
  }
  return all;
}

/// Joins the parts that are not empty with one `_` each.
static std::string joinParts(std::initializer_list<StringRef> parts) {
  llvm::SmallVector<StringRef> words;
  for (const StringRef part : parts)
    llvm::SplitString(part, words, "_ ");
  return llvm::join(words, "_");
}

/// `k|k-1` is `k_km1`, or `k_k_minus_1` if the signs are to be `spelledOut`.
static std::optional<std::string> spellLabel(Row row, bool spelledOut) {
  // A colon with no bounds is a whole row or column.
  if (llvm::any_of(splitRow(row, {","}), [](Row part) { return spell(part) == ":"; }))
    return {};
  std::string label;
  for (const Atom &atom : row) {
    if (atom.isOneOf({"+", "-"})) {
      const bool isLast = &atom == &row.back() || (&atom + 1)->kind == Kind::Symbol;
      const std::string word = atom.is("+") ? "plus" : "minus";
      label += spelledOut || isLast ? "_" + word + "_" : word.substr(0, 1);
    } else if (atom.isOneOf({"*", "\\star"})) {
      label += "_star_";
    } else if (atom.isOneOf({"\\prime", "\\infty", "\\perp"})) {
      label += "_" + atom.text.substr(1) + "_";
    } else if (atom.isOneOf({",", ";", ":", "|", "/", "^", "(", ")", "[", "]", "\\_"})) {
      label += "_";
    } else if (atom.isName() || atom.kind == Kind::Number || atom.kind == Kind::Prose) {
      for (const char c : atom.text)
        label += llvm::isAlnum(c) ? c : '_';
    } else {
      return {};
    }
    for (const std::string &accent : atom.accents)
      label += "_" + accent + "_";
    for (const Script &script : atom.scripts) {
      const std::optional<std::string> inner = spellLabel(script.atoms, spelledOut);
      if (!inner)
        return {};
      label += "_" + *inner + "_";
    }
  }
  return label;
}

std::vector<std::string> spellName(const Atom &atom, Row lower, Row upper) {
  llvm::SmallVector<StringRef> bases = {atom.text};
  if (StringRef usual = atom.text; atom.kind == Kind::Letter && usual.consume_front("var"))
    bases.push_back(usual);
  const std::string accents = llvm::join(atom.accents, "_");
  if (lower.empty() && upper.empty() && accents.empty())
    return {bases.begin(), bases.end()};
  std::vector<std::string> names;
  for (const bool spelledOut : {false, true}) {
    const auto below = spellLabel(lower, spelledOut), above = spellLabel(upper, spelledOut);
    if (!below || !above)
      return {};
    for (const StringRef base : bases) {
      names.push_back(joinParts({base, accents, *below, *above}));
      names.push_back(joinParts({base, accents, *above, *below}));
      names.push_back(joinParts({base, *below, *above, accents}));
      if (const std::string label = joinParts({*below, *above}); llvm::isDigit(label[0]))
        names.push_back(joinParts({base.str() + label, accents}));
    }
  }
  // Many authors use these two as fonts.
  if (Atom plain = atom;
      std::erase(plain.accents, "vec") + std::erase(plain.accents, "underline") > 0)
    llvm::append_range(names, spellName(plain, lower, upper));
  return names;
}

bool hasStrayUnderscore(StringRef name) {
  return name.starts_with("_") || name.ends_with("_") || name.contains("__");
}

static std::optional<std::string> spellIndex(const Atom &atom, const Scope &scope) {
  const Atoms lower = gatherScripts(atom, false), upper = gatherScripts(atom, true);
  if (!atom.isName() || llvm::any_of(lower, [](auto &part) { return part.kind == Kind::Symbol; }) ||
      !llvm::all_of(upper, [](auto &part) { return part.isOneOf({"\\prime", "^"}); }))
    return {};
  std::vector<std::string> names = spellName(atom, lower, upper);
  if (atom.text == "ell" && atom.isBare())
    names.emplace_back("l");
  for (const std::string &name : names)
    if (scope.isIndex(name) || (atom.kind == Kind::Letter && scope.isSize(name)))
      return name;
  // A word is a label unless it is declared to be an index, or could not be a label.
  if (names.empty() || (atom.kind == Kind::Word && !hasStrayUnderscore(atom.text)))
    return {};
  return names.front();
}

std::optional<std::vector<ast::Name>> readIndices(Row row, const Scope &scope) {
  std::vector<ast::Name> indices;
  for (const Atom &atom : row) {
    if (atom.isOneOf({",", ";", "^"}) && atom.isBare())
      continue;
    std::optional<std::string> name = spellIndex(atom, scope);
    if (!name)
      return {};
    indices.push_back({std::move(*name), atom.range});
  }
  return indices;
}

std::optional<double> readNumber(Row row) {
  if (row.size() != 1 || row[0].kind != Kind::Number || !row[0].isBare())
    return {};
  // Spaces may group the digits in threes. `2\,3` is no number.
  static const llvm::Regex grouped(R"(^([0-9]*|[0-9]{1,3}( [0-9]{3})+)(\.([0-9]{3} )*[0-9]*)?$)");
  std::string digits = row[0].text;
  if (std::erase(digits, ' ') > 0 && !grouped.match(row[0].text))
    return {};
  double number = 0;
  if (StringRef(digits).getAsDouble(number) || !std::isfinite(number))
    return {};
  return number;
}

std::optional<double> readMode(Row row) {
  if (row.size() != 3 || !row[0].is("(") || !row[2].is(")") || !row[2].isBare())
    return {};
  return readNumber(row[1]);
}

/// `2`, `-1`, `1/2` or `\frac12`
static std::optional<double> readExponent(Row row) {
  const double sign = !row.empty() && row.front().is("-") ? -1 : 1;
  row = row.drop_front(sign < 0);
  std::optional<double> above = readNumber(row), below = 1;
  if (row.size() == 3 && row[1].is("/")) {
    above = readNumber(row[0]);
    below = readNumber(row[2]);
  } else if (row.size() == 1 && row[0].kind == Kind::Fraction && row[0].isBare()) {
    above = readNumber(row[0].parts[0]);
    below = readNumber(row[0].parts[1]);
  }
  return above && below && *below != 0 ? std::optional(sign * *above / *below) : std::nullopt;
}

/// One script. A number stands alone or after a symbol, since `t+1` and `T-1` are no operations.
static bool readScriptOperations(Row row, std::vector<Operation> &operations) {
  using enum Operation::Kind;
  for (bool mayHaveNumber = true; !row.empty(); row = row.drop_front()) {
    const bool isElementwise = row.front().isOneOf({"\\circ", "\\odot"});
    if (const auto exponent = readExponent(row.drop_front(isElementwise));
        exponent && mayHaveNumber) {
      operations.push_back({isElementwise ? ElementPower : Power, *exponent});
      return true;
    }
    const bool inverts = row.size() > 1 && row.front().is("-") && mayHaveNumber;
    row = row.drop_front(inverts);
    const Atom &atom = row.front();
    const bool isLetter = atom.isName() && llvm::is_contained({"T", "t", "H"}, atom.text);
    if (!atom.isBare())
      return false;
    if (isLetter || atom.isOneOf({"\\top", "\\prime"}))
      operations.push_back({Transpose, 0, isLetter ? &atom : nullptr, !atom.is("\\top")});
    else if (atom.isOneOf({"\\dagger", "+"}) && !inverts)
      operations.push_back({Pseudoinverse, 0, nullptr, atom.is("+")});
    else
      return false;
    if (inverts)
      operations.push_back({Power, -1});
    mayHaveNumber &= atom.isOneOf({"\\top", "\\prime"});
  }
  return true;
}

std::optional<std::vector<Operation>> readOperations(Row row) {
  std::vector<Operation> operations;
  while (!row.empty()) {
    const Row script = row.take_until([](const Atom &atom) { return atom.is("^"); });
    if (!readScriptOperations(script, operations))
      return {};
    row = row.drop_front(std::min(script.size() + 1, row.size()));
  }
  return operations;
}

} // namespace texc::frontend::latex
