// The parser of formulas, whose rules are spread over several sources.
#pragma once

#include "compiler/Frontend/Latex/Exponents.h"
#include "compiler/Frontend/Latex/Factors.h"
#include "compiler/Frontend/Latex/IndexRanges.h"
#include "compiler/Frontend/Latex/Parser.h"

namespace texc::frontend::latex {

/// sum     = ["+" | "-"] term {("+" | "-") term}
/// term    = infix {"\times_n" infix}
/// infix   = product {("\odot" | "\otimes" | "\circ" | "*" | "\oslash") product}
/// product = factor {["\cdot" | "\times" | "/"] factor}
/// factor  = reduction term | operator term | function (brackets | factors) | primary scripts
class Parser {
public:
  Parser(const Target &target, Scope &scope, const Notations &notations)
      : bound(target.indices), takesNumbered(target.isScalar), scope(scope), notations(notations) {}

  /// `place` is where to say that `row` is empty.
  Formula parseRow(Row row, SMRange place);

private:
  using Kind = Formula::Kind;
  using StringRef = llvm::StringRef;

  bool at(std::initializer_list<StringRef> symbols) const {
    return !rest.empty() && rest.front().isOneOf(symbols);
  }
  bool atBrackets() const { return at({"(", "[", "\\{"}); }
  const Atom &take() {
    last = rest.front().range;
    return rest.consume_front();
  }
  SMRange from(SMRange first) const { return {first.Start, last.End}; }

  // Parser.cpp
  const Atom &takeBare();
  /// What stands in the brackets that come next, and the closing one.
  std::pair<Row, const Atom *> takeBrackets();
  void descend();
  Formula parseSum();
  Formula parseSigned(Formula (Parser::*rule)());
  Formula parseTerm();
  bool atInfix() const;
  Formula parseInfix();
  size_t measureBar() const;
  StringRef getBar() const;
  bool atFactor() const;
  Formula parseProduct();
  Formula parseFactor();
  Formula parseName(const Atom &atom);
  Formula raise(Formula base, const Raised &raised);
  Formula parseScripts(Formula base, const Atom &atom);
  void refuseScientificNumber(const Atom &digits) const;
  void refuseMixedNumber(const Atom &whole) const;
  Formula parsePrimary(const Atom &atom);
  Formula parseRoot(const Atom &atom);
  Formula parseFraction(const Atom &atom);
  Formula parsePermutations(size_t length, ast::Expression call);
  std::pair<std::vector<Formula>, const Atom *> parseList();
  Formula parseBrackets();
  Formula parseBars();

  // Calls.cpp
  std::optional<std::string> findCall() const;
  Formula parseCall(const std::string &function);
  Formula parseNamedCall(const std::string &function, const Atom &name, bool isOfElements);
  Formula parseArguments(std::string function, const Atom &name, Kind kind);
  Formula parseSpecialArguments(const std::string &function, const Atom &name);
  void refuseSlash(SMRange call) const;
  std::vector<Formula> parseBareArgument();
  bool bracketsEndCall(StringRef function, const Atom &name) const;
  Formula parseLogarithm(const Atom &name);
  /// `exp` of `argument`, in the sense that a comment may have given it.
  Formula withChoice(Formula call) const;

  // Substitution.cpp
  Formula parseUserCall();
  Formula expand(const std::string &name, llvm::ArrayRef<Row> arguments, SMRange call);

  // Reductions.cpp
  bool atReduction() const;
  Formula parseReduction();

  // Blocks.cpp
  Formula parseEnvironment(const Atom &atom);
  Formula parseBlocks(const std::vector<std::vector<Row>> &cells, SMRange range);

  // Cases.cpp
  Formula parseCases(const Atom &atom);
  Formula parseCondition(Row row, SMRange place);
  Formula parseComparisons(Row row, SMRange place);
  /// `\mathbb{1}[x > 0]`, if that comes next.
  std::optional<Formula> parseIndicator();

  Row rest;
  /// Of the last atom taken.
  SMRange last;
  /// The bar that would end the innermost brackets.
  StringRef openBar;
  Names bound;
  /// Whether `x_1` may be an element of `x` here, though no comment says so.
  bool takesNumbered;
  Scope &scope;
  const Notations &notations;
  unsigned depth = 0;
  size_t operandCount = 0;
};

} // namespace texc::frontend::latex
