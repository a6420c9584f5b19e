#include "compiler/Frontend/Latex/Equations.h"

#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace texc::frontend::latex {
namespace {

using Kind = Atom::Kind;

constexpr StringRef connectives[] = {"and",  "where", "with", "for",   "all",   "each", "forall",
                                     "then", "thus",  "so",   "hence", "while", "i.e",  "foreach"};
/// A remark with one of these may limit when an equation holds.
constexpr StringRef conditionWords[] = {"if",      "unless", "otherwise", "else", "when", "except",
                                        "subject", "s.t",    "only",      "mod",  "for",  "even",
                                        "odd",     "not",    "no",        "sum"};

bool isRelation(const Atom &atom) {
  return atom.isOneOf(
      {"=",       "\\leftarrow", "+=",   "-=",           "=:",       "<",          ">",
       "\\le",    "\\ge",        "\\ne", "\\in",         "\\notin",  "\\approx",   "\\sim",
       "\\simeq", "\\propto",    "\\to", "\\rightarrow", "\\mapsto", "\\succ",     "\\succeq",
       "\\prec",  "\\preceq",    "\\ll", "\\gg",         "\\subset", "\\subseteq", "\\cong"});
}

bool isOperator(const Atom &atom) {
  return atom.isOneOf({"+", "-", "*", "/", "\\cdot", "\\times", "\\odot", "\\otimes", "\\circ",
                       "\\oslash", "\\pm", "\\mp", "\\sum"});
}

llvm::SmallVector<StringRef> getWords(const Atom &atom) {
  llvm::SmallVector<StringRef> words;
  llvm::SplitString(atom.text, words, " ,:;()[]");
  for (StringRef &word : words)
    word = word.rtrim('.');
  return words;
}

bool isConnective(const Atom &atom) {
  if (atom.kind != Kind::Word && atom.kind != Kind::Prose)
    return atom.isOneOf({"\\Rightarrow", "\\Longrightarrow", "\\implies", "\\iff", "\\therefore",
                         "\\Leftrightarrow", "\\Longleftrightarrow", "\\forall", "\\because"});
  return atom.isBare() && !atom.isOperatorName && llvm::all_of(getWords(atom), [](StringRef word) {
           return llvm::is_contained(connectives, word.lower());
         });
}

bool introducesDefinitions(const Atom &atom) {
  return isConnective(atom) && llvm::any_of(getWords(atom), [](StringRef word) {
           return word.equals_insensitive("where") || word.equals_insensitive("with");
         });
}

/// Ends a formula for certain, as layout does not.
bool isStop(const Atom &atom) {
  return atom.isOneOf({",", ";", ".", ":"}) || atom.kind == Kind::Prose || isConnective(atom);
}

bool isSeparator(const Atom &atom) { return atom.isLayout() || isStop(atom); }

bool isRemark(const Atom &atom) {
  return (atom.kind == Kind::Prose || atom.kind == Kind::Word) && atom.isBare() &&
         llvm::none_of(getWords(atom), [](StringRef word) {
           return llvm::is_contained(conditionWords, word.lower());
         });
}

/// Puts the lines of inner environments in their place.
void flatten(Row row, bool joinsRows, Atoms &result) {
  for (size_t i = 0; i < row.size(); ++i) {
    const Atom &atom = row[i];
    const bool isInner = atom.kind == Kind::Environment && atom.scripts.empty();
    const bool holdsLines =
        isInner && llvm::is_contained({"aligned", "alignedat", "split", "gathered", "multlined",
                                       "lgathered", "IEEEeqnarraybox"},
                                      atom.text);
    // A system of equations is not the right side of another, and may have a brace beside it.
    const Row before = Row(result).drop_back(!result.empty() && result.back().is("\\{"));
    const bool isSystem = isInner && (before.empty() || isSeparator(before.back())) &&
                          llvm::any_of(atom.parts.front(), isRelation) &&
                          llvm::none_of(before.take_back(3), isRelation);
    if (isSystem) {
      result.erase(result.begin() + before.size(), result.end());
      i += i + 1 < row.size() && row[i + 1].is("\\}");
    }
    if (holdsLines || isSystem)
      flatten(atom.parts.front(), atom.text == "multlined", result);
    else if (!joinsRows || !atom.is("\\\\") || (!result.empty() && isStop(result.back())))
      result.push_back(atom);
  }
}

/// Whether a line that stands between two others only names the equations below it.
bool isHeading(Row line, Row before) {
  line = line.drop_while(std::mem_fn(&Atom::isLayout));
  while (!before.empty() && before.back().isLayout())
    before = before.drop_back();
  if (line.empty() || (line.front().kind != Kind::Prose && line.front().kind != Kind::Word) ||
      isConnective(line.front()) || llvm::any_of(line, isRelation) ||
      (!before.empty() && (isOperator(before.back()) || isRelation(before.back()))))
    return false;
  const llvm::SmallVector<StringRef> words = getWords(line.front());
  // One word with mathematics after it may be the name of a function.
  const bool isAlone = line.front().isBare() && llvm::all_of(line.drop_front(), isSeparator);
  return !words.empty() && (isAlone || line.front().kind == Kind::Prose) &&
         !llvm::is_contained(conditionWords, words.front().lower()) &&
         !llvm::is_contained(connectives, words.front().lower()) &&
         llvm::none_of(words, [](StringRef word) {
           return llvm::is_contained({"if", "unless", "only"}, word);
         });
}

Atoms dropHeadings(const Atoms &atoms) {
  const std::vector<Row> lines = splitRow(atoms, {"\\\\"});
  Atoms kept;
  for (const auto &[number, line] : llvm::enumerate(lines)) {
    const bool isLast = number + 1 == lines.size();
    if (isLast || llvm::none_of(lines[number + 1], isRelation) || !isHeading(line, kept))
      llvm::append_range(kept, line);
    if (!isLast)
      kept.push_back(*line.end());
  }
  return kept;
}

/// The length of `<ij||ab>` at the start of `row`, or 0.
size_t measureBracket(Row row) {
  if (!row.front().is("<"))
    return 0;
  const Row inside = row.drop_front().take_while(
      [](const Atom &atom) { return atom.kind == Kind::Letter || atom.isOneOf({"|", "\\|"}); });
  const bool isClosed = inside.size() + 1 < row.size() && row[inside.size() + 1].is(">");
  return isClosed && !llvm::all_of(inside, std::mem_fn(&Atom::isName)) ? inside.size() + 2 : 0;
}

/// Makes one atom of `:=`, `+=` and `(\text{remark})`, and brackets of `<ij||ab>`.
Atoms joinPairs(Atoms atoms) {
  Atoms result;
  for (size_t i = 0; i < atoms.size(); ++i) {
    const Row rest = Row(atoms).drop_front(i);
    if (const size_t length = measureBracket(rest)) {
      atoms[i].text = "\\langle";
      atoms[i + length - 1].text = "\\rangle";
    }
    Atom atom = atoms[i];
    const size_t column = rest.size() > 2 && rest[1].is("&");
    if (atom.isOneOf({":", "+", "-"}) && rest.size() > 1 && rest[1 + column].is("=")) {
      atom.text = atom.is(":") ? "=" : atom.text + "=";
      i += 1 + column;
    } else if (atom.is("=") && rest.size() > 1 && rest[1].is(":")) {
      atom.text = "=:";
      ++i;
    } else if (atom.is("(") && rest.size() > 2 && rest[2].is(")") && !result.empty() &&
               isSeparator(result.back()) && !result.back().is("\\\\") && isRemark(rest[1])) {
      atom = {Kind::Prose, "(" + rest[1].text + ")", atom.range};
      i += 2;
    }
    atom.range.End = atoms[i].range.End;
    result.push_back(std::move(atom));
  }
  return result;
}

/// Whether each atom stands within brackets. Those around a condition that is set off, as in
/// `\quad (i = 1, \dots, n)`, become gaps.
std::vector<bool> markBracketed(Atoms &atoms) {
  std::vector<int> steps(atoms.size());
  std::vector<size_t> open;
  for (size_t i = 0; i < atoms.size(); ++i) {
    if (atoms[i].opens())
      open.push_back(i);
    if (!atoms[i].closes() || open.empty())
      continue;
    const size_t start = open.back();
    open.pop_back();
    if (open.empty() && start > 0 && atoms[start - 1].isOneOf({"\\quad", ",", "&"}) &&
        atoms[start].is("(") && atoms[i].isBare() &&
        llvm::any_of(Row(atoms).slice(start, i - start), isRelation)) {
      atoms[start].text = atoms[i].text = ",";
    } else {
      steps[start] = 1;
      steps[i] = -1;
    }
  }
  std::vector<bool> bracketed;
  bracketed.reserve(steps.size());
  for (int depth = 0; const int step : steps)
    bracketed.push_back((depth += step) > 0);
  return bracketed;
}

/// Takes off what may follow a formula: punctuation, `and`, a remark in parentheses, and the label
/// of the next line.
Row trimEnd(Row row) {
  bool endsLine = false;
  while (!row.empty()) {
    const Atom &last = row.back();
    const Row before = row.drop_back();
    const bool isSetOff = before.empty() || isSeparator(before.back());
    const Row line = Row(llvm::find_if(llvm::reverse(before),
                                       [](auto &atom) { return !atom.isOneOf({"&", "\\quad"}); })
                             .base(),
                         before.end());
    const bool startsLine = line.begin() == before.begin() || line.begin()[-1].is("\\\\");
    const bool isLabel = (startsLine && !endsLine) || last.text.ends_with(":");
    const bool isDropped = (isSeparator(last) && last.kind == Kind::Symbol && last.isBare()) ||
                           isConnective(last) ||
                           (isRemark(last) && isSetOff && (last.text.starts_with("(") || isLabel));
    if (!isDropped)
      break;
    endsLine |= last.is("\\\\");
    row = before;
  }
  return row;
}

/// Removes the layout. An operator that ends a line may be repeated at the start of the next.
Atoms joinLines(Row row) {
  Atoms result;
  bool isSetOff = false, startsLine = true, followsText = false;
  for (const Atom &atom : row) {
    if (atom.isLayout()) {
      // `&&` starts another column of an `align`.
      isSetOff |=
          atom.is("\\quad") || (atom.is("&") && &atom != row.begin() && (&atom - 1)->is("&"));
      followsText |= atom.isSetOff;
      startsLine |= atom.is("\\\\");
      continue;
    }
    if (startsLine && !result.empty() && isOperator(atom) && result.back().is(atom.text) &&
        atom.isBare()) {
      if (atom.is("-"))
        result.push_back({Kind::Invalid,
                          "this `-` may repeat the one that ends the line before, or cancel it",
                          atom.range});
    } else {
      result.push_back(atom);
      result.back().isSetOff = followsText || (isSetOff && !startsLine);
    }
    isSetOff = startsLine = followsText = false;
  }
  return result;
}

class Splitter {
public:
  explicit Splitter(Atoms flat) : atoms(std::move(flat)), bracketed(markBracketed(atoms)) {
    for (unsigned row = 0; const Atom &atom : atoms)
      rows.push_back(row += atom.is("\\\\"));
  }

  std::vector<Clause> split() {
    const size_t firstWhere = llvm::find_if(atoms, introducesDefinitions) - atoms.begin();
    size_t from = 0;
    for (size_t i = 0; i < atoms.size(); ++i) {
      if (bracketed[i] || !isRelation(atoms[i]))
        continue;
      const std::optional<size_t> start = findLeftSide(from, i);
      finish(from, start.value_or(i), /*isLast=*/!start);
      if (start) {
        const Row left = slice(*start, i).drop_while(std::mem_fn(&Atom::isLayout));
        hasLineForLeft = llvm::any_of(left, [](const Atom &atom) { return atom.is("\\\\"); });
        clauses.push_back({.left = joinLines(slice(*start, i)),
                           .range = atoms[*start].range,
                           .firstRow = rows[*start],
                           .lastRow = rows[i],
                           .isDefinition = *start > firstWhere && !hasResumed});
      } else {
        resumeChain(i);
      }
      // A relation that ends a line may be repeated too.
      std::vector<Clause::Side> &sides = clauses.back().sides;
      if (sides.empty() || !sides.back().atoms.empty())
        sides.push_back({atoms[i]});
      from = i + 1;
    }
    finish(from, atoms.size(), /*isLast=*/true);
    std::ranges::stable_sort(clauses, {}, [](auto &clause) { return clause.firstRow; });
    return std::move(clauses);
  }

private:
  Row slice(size_t from, size_t to) const { return Row(atoms).slice(from, to - from); }

  /// A line that starts with `& =` goes on from the line that had its `=` there, past a definition
  /// that stands to the right of that column.
  void resumeChain(size_t relation) {
    const auto isInFirstColumn = [&](const Clause &clause) {
      const size_t start = llvm::find(rows, clause.firstRow) - rows.begin();
      const Row cell = Row(atoms).drop_front(start).take_until([](auto &a) { return a.is("&"); });
      return cell.empty() || llvm::any_of(cell, [&](const Atom &atom) {
               return atom.range.Start == clause.range.Start;
             });
    };
    if (clauses.size() > 1 && clauses.back().isDefinition &&
        rows[relation] > clauses.back().lastRow && relation > 1 && atoms[relation - 1].is("&") &&
        atoms[relation - 2].is("\\\\") && !isInFirstColumn(clauses.back()) &&
        !clauses.end()[-2].sides.empty()) {
      std::swap(clauses.back(), clauses.end()[-2]);
      hasResumed = true;
    }
  }

  bool separates(size_t position) const {
    return !bracketed[position] && isSeparator(atoms[position]);
  }

  /// Where the left side of the relation at `end` starts, or nothing if the relation continues a
  /// chain. The previous relation stands just before `from`.
  std::optional<size_t> findLeftSide(size_t from, size_t end) const {
    const std::optional<size_t> whole = from == 0 ? std::optional<size_t>(0) : std::nullopt;
    size_t start = end;
    while (start > from && atoms[start - 1].isLayout())
      --start;
    if (start == from || separates(start - 1))
      return whole;
    while (true) {
      while (start > from && !separates(start - 1))
        --start;
      size_t gap = start;
      while (gap > from && separates(gap - 1))
        --gap;
      if (gap == from)
        return from == 0 ? std::optional(start) : std::nullopt;
      if (!continuesOver(from, gap, start) && !isUnderRightSide(gap, start, end))
        return start;
      start = gap;
    }
  }

  /// Whether one formula goes on over the separators from `gap` to `start`.
  bool continuesOver(size_t from, size_t gap, size_t start) const {
    const Row separators = slice(gap, start);
    const bool isListed = separators.size() == 1 && separators.front().is(",");
    // `x, y = ...` and `i, j = 1, \dots, n` have a list on the left, but `n, j = 1` may end one.
    if (isListed)
      return from == 0 || (gap > from + 2 && atoms[gap - 1].kind == Kind::Letter &&
                           separates(gap - 2) && !atoms[gap - 3].is("\\dots"));
    if (llvm::any_of(separators, isStop))
      return false;
    const bool isSign = atoms[start].isOneOf({"-", "\\sum"}) && separators.back().is("\\\\");
    return isOperator(atoms[gap - 1]) || (isOperator(atoms[start]) && !isSign);
  }

  /// Whether a line with no relation, which begins at `start`, goes on from the right side above
  /// it. It is rather the left side of the relation at `end` if it is aligned as one, or if the
  /// equation above has its left side on a line of its own too.
  bool isUnderRightSide(size_t gap, size_t start, size_t end) const {
    const Row separators = slice(gap, start);
    const auto isColumn = [](const Atom &atom) { return atom.is("&"); };
    const Row indent = splitRow(separators, {"\\\\"}).back();
    return !clauses.empty() && !hasLineForLeft && rows[gap - 1] < rows[start] &&
           rows[start] < rows[end] && llvm::none_of(separators, isStop) &&
           (llvm::any_of(indent, isColumn) || llvm::none_of(atoms, isColumn));
  }

  /// The atoms from `from` to `to` end the latest clause, or are a formula before the first.
  void finish(size_t from, size_t to, bool isLast) {
    Row row = slice(from, to);
    // `\forall i, j` is a clause with no relation.
    const Atom *quantifier = llvm::find_if(row, [](const Atom &atom) {
      return atom.is("\\forall") || (isConnective(atom) && atom.text.ends_with("all"));
    });
    const Row bound =
        trimEnd(row.drop_front(std::min<size_t>(quantifier - row.begin() + 1, row.size())));
    if (llvm::all_of(bound, [](auto &atom) { return atom.kind == Kind::Letter || atom.is(","); }))
      row = Row(row.begin(), quantifier);
    // With no equation after it, a word at the start of the last line is no label.
    Atoms padded(row.begin(), row.end());
    if (isLast)
      padded.push_back({Kind::Symbol, "\\\\", {}});
    row = row.take_front(trimEnd(padded).size());
    if (row.empty())
      return;
    if (from == 0) {
      const Atoms formula = joinLines(row);
      if (!llvm::all_of(formula, [](auto &atom) { return isSeparator(atom) || isRemark(atom); }))
        clauses.push_back({.left = formula, .range = getRange(formula)});
      return;
    }
    clauses.back().sides.back().atoms = joinLines(row);
    clauses.back().range.End = row.back().range.End;
    clauses.back().lastRow = rows[from + row.size() - 1];
  }

  Atoms atoms;
  std::vector<bool> bracketed;
  std::vector<unsigned> rows;
  std::vector<Clause> clauses;
  /// Whether the definitions after a "where" have come to an end.
  bool hasResumed = false;
  /// Whether the latest clause has its first relation below the start of its left side.
  bool hasLineForLeft = false;
};

} // namespace

std::vector<Clause> splitDisplay(const Atoms &display, StringRef environment) {
  Atoms flat;
  flatten(display, environment.starts_with("multline"), flat);
  return Splitter(dropHeadings(joinPairs(std::move(flat)))).split();
}

} // namespace texc::frontend::latex
