// Mathematics as it is typeset: a row of symbols, each with its accents and scripts.
#pragma once

#include "compiler/Frontend/Latex/Lexer.h"

#include "llvm/ADT/STLExtras.h"

namespace texc::frontend::latex {

struct Atom;
using Atoms = std::vector<Atom>;
using Row = llvm::ArrayRef<Atom>;

struct Script {
  bool isUpper;
  Atoms atoms;
};

struct Atom {
  enum class Kind {
    Letter, ///< Latin, or the name of a Greek one
    Word,   ///< upright letters
    Number,
    Symbol,
    Prose,
    Ones,        ///< a bold 1
    Fraction,    ///< of two parts
    Root,        ///< of one part; a second is the degree
    Environment, ///< with one part
    Invalid,     ///< the text says why
  };
  /// What `\left`, `\lVert` and their like say of a bar.
  enum class Side { Either, Opens, Closes };

  Kind kind;
  std::string text;
  /// With its scripts.
  SMRange range;
  std::vector<std::string> accents{};
  std::vector<Script> scripts{};
  std::vector<Atoms> parts{};
  Side side = Side::Either;
  /// Whether it is calligraphic or the like. Authors mix the other fonts without meaning it.
  bool isOrnate = false;
  bool isBold = false;
  /// Whether `\operatorname` has set it.
  bool isOperatorName = false;
  /// Whether it starts a script, and stands to the right of the script before it.
  bool isStaggered = false;
  /// Whether a space was typed before it.
  bool isSpaced = false;
  /// Whether a wide space sets it off from the atom before it on its line, or a paragraph does.
  bool isSetOff = false;
  /// What stood in the brackets of `K(\theta)`, if that only says what the name depends on.
  Atoms arguments{};
  /// Whether it is a function of the user's, to be applied to the brackets that follow.
  bool isCalled = false;

  bool is(llvm::StringRef symbol) const { return kind == Kind::Symbol && text == symbol; }
  bool isOneOf(std::initializer_list<llvm::StringRef> symbols) const {
    return kind == Kind::Symbol && llvm::is_contained(symbols, text);
  }
  bool isName() const { return kind == Kind::Letter || kind == Kind::Word; }
  bool isBare() const { return accents.empty() && scripts.empty(); }
  /// Whether its font or accent says that it is no scalar.
  bool looksLikeArray() const { return isBold || llvm::is_contained(accents, "vec"); }
  bool opens() const { return isOneOf({"(", "[", "\\{", "\\langle"}); }
  bool closes() const { return isOneOf({")", "]", "\\}", "\\rangle"}); }
  /// The end of a line, a column or a wide space.
  bool isLayout() const { return isOneOf({"\\\\", "&", "\\quad"}); }
};

inline SMRange getRange(Row row) { return {row.front().range.Start, row.back().range.End}; }

/// The position of the bracket that closes the one that `row` starts with, or the size of `row`.
size_t findClosing(Row row);

/// The stretches of `row` between the atoms that `separates` and that no bracket encloses.
std::vector<Row> splitRow(Row row, llvm::function_ref<bool(const Atom &)> separates);
std::vector<Row> splitRow(Row row, std::initializer_list<llvm::StringRef> separators);

/// The texts of the atoms, of their accents and of their scripts, for telling rows apart.
std::string spell(Row row);

/// Drops all that changes only the looks, braces too: the code must do what the page shows. Never
/// fails, since only the equations that are compiled must be understood.
Atoms readAtoms(llvm::ArrayRef<Token> tokens);

} // namespace texc::frontend::latex
