// What is known of a document's names while its equations are read.
#pragma once

#include "compiler/Frontend/Check/IndexUses.h"
#include "compiler/Frontend/Latex/Sequences.h"
#include "compiler/Frontend/Latex/UserFunctions.h"
#include "compiler/Frontend/Options.h"
#include "compiler/Frontend/Shape.h"

#include <memory>

namespace mlir {
class MLIRContext;
} // namespace mlir

namespace texc::frontend::latex {

/// The names that take their shapes from their equations: those after `let` and after `output`.
struct Announcements {
  Names intermediates;
  Names outputs;
};

/// A `for` that encloses the equation at hand.
struct Loop {
  /// Empty for a `repeat`.
  std::string variable;
  /// Its lowest value, if that is written as a number.
  std::optional<int64_t> lowest;
  bool descends;

  static Loop of(const ast::Control &head);
};

/// Asks the checker of the plain syntax, on a function that is thrown away, so that the rules of
/// shapes stand in one place. Faulty declarations are left for the real check to report.
class Scope {
public:
  Scope(const ast::File &comments, Announcements announced, const Options &options,
        mlir::MLIRContext &context);
  ~Scope();

  /// Whether an equation may assign to `name`.
  bool isTarget(const std::string &name) const;
  bool isAnnounced(const std::string &name) const;
  /// Does what `% texc: output` would.
  void announceOutput(const std::string &name) {
    announced.outputs.insert(name);
    implied.insert(name);
  }
  /// Whether no comment names it, and only a call has given it a part.
  bool isImplied(const std::string &name) const { return implied.contains(name); }
  bool isIntermediate(const std::string &name) const;
  /// Whether it is an operand, or will be one.
  bool isOperand(const std::string &name) const;
  bool isSize(const std::string &name) const;
  bool isKnown(const std::string &name) const {
    return isOperand(name) || isSize(name) || findLoop(name);
  }
  /// Whether a comment defines it, as in `let f(a) = ...`.
  bool isPlainFunction(const std::string &name) const { return plainFunctions.contains(name); }
  const Loop *findLoop(const std::string &variable) const;
  /// Whether it is declared or has been assigned.
  bool hasValue(const std::string &name) const;
  /// "; did you mean `X`?" or nothing.
  std::string suggestOperand(const std::string &name) const;
  /// The start of the error for reading a name that has no meaning.
  std::string describeUnknown(const std::string &name) const;
  /// A size is a scalar.
  std::optional<Shape> findShape(const std::string &name) const;
  bool isScalar(const std::string &name) const;
  bool isDiagonal(const std::string &name) const {
    return isZero(name, true) && isZero(name, false);
  }
  /// Whether its declaration says that it is zero above its diagonal, or below it.
  bool isZero(const std::string &name, bool isAbove) const;
  std::optional<Extent> findSize(const std::string &name) const;
  std::optional<Extent> evaluateSize(const ast::Expression &size) const;

  /// Whether `Index` declares it.
  bool isIndex(const std::string &name) const;
  /// From `Index`, or from a size of its own name.
  std::optional<Extent> findExtent(const std::string &index) const;
  /// The size that `Index` puts it in, if that has a name.
  std::string findSpace(const std::string &index) const;
  bool hasSeveralSpaces() const { return spaces.size() > 1; }
  /// An index for a sum that the page does not spell out: `stem`, unless `Index` declares that.
  ast::Name makeIndex(std::string stem, SMRange range) const;

  /// `f_ov` for `f` and the indices i and a, if `Index` puts each in a space.
  std::optional<std::string> nameBlock(const std::string &symbol,
                                       llvm::ArrayRef<ast::Name> indices) const;
  /// The name for a tensor that has no declaration.
  std::string nameUndeclared(const std::string &symbol, llvm::ArrayRef<ast::Name> indices);
  /// The operand that is the only block of `symbol` so far.
  std::optional<std::string> findOnlyBlock(const std::string &symbol) const;
  /// Makes `name` an input, unless it is an operand.
  void infer(const ast::Name &name, llvm::ArrayRef<ast::Name> indices);

  std::string nameIdentity(const Extent &extent);
  /// A vector that stands in for ones whose number nothing fixes.
  std::string nameAnyOnes(const Extent &extent);
  /// `stem`, with a number after it if that name is taken.
  std::string makeName(const std::string &stem, bool isNumbered = false);

  void enterLoop(const ast::Control &head);
  void leaveLoop();

  /// Elements count as scalars. Throws a `Refusal` if the shapes do not fit.
  Shape evaluate(const ast::Expression &expression);
  /// Gives an undeclared target its shape.
  void assign(const ast::Assignment &assignment);
  bool definesSize(const ast::Assignment &comment) const;

  /// Declares the identities that `file` uses, and gives its names their shortest forms: `I` if
  /// there is one identity, and `t` if it has one block.
  void finish(ast::File &file) const;

  /// How each name was first written.
  std::map<std::string, Diagnostics::Note> spellings;
  /// In which font and with which accents, in the equation at hand.
  std::map<std::string, Diagnostics::Note> looks;
  /// With which arguments, if no equation defines it.
  std::map<std::string, Diagnostics::Note> arguments;
  std::map<std::string, UserFunction> functions;
  /// The parameters of the function whose body is being read that have other values than their own.
  Names varied;
  /// What the equation at hand assigns.
  std::string target;
  /// The letters that the equation at hand uses as indices for certain.
  Names indexLetters;
  /// Whether it has a `t` that is a step or an index, and so may not mean a transposition by one.
  bool hasStep = false;
  /// For each index space that a sum has put below or above the Fermi level, whether it is above.
  std::map<std::string, bool> sidesOfSpaces;
  Sequences sequences;
  History history;
  std::vector<Loop> loops;
  /// Is told of each operand before it is read.
  std::function<void(const std::string &)> beforeRead;

private:
  /// Whether `names` has `name`, or the symbol of which it is a block.
  bool isAmong(const Names &names, const std::string &name) const;

  struct Checker;
  std::unique_ptr<Checker> checker;

  Announcements announced;
  /// That an argument declares one does not make its equations compiled.
  Names implied;
  Names plainFunctions;
  Names spaces;
  Names madeNames;
  std::map<std::string, Names> blocks;
  std::vector<std::pair<std::string, Extent>> identities;
};

/// A size's name, a formula of run-time sizes, or else the number.
ast::Expression spellExtent(const Extent &extent, SMRange range);

ast::Expression makeOperand(std::string name, SMRange range);
ast::Expression makeCall(std::string function, SMRange range,
                         std::vector<ast::Expression> arguments);
/// `base` itself if there are no indices.
ast::Expression makeIndexed(ast::Expression base, std::vector<ast::Name> indices, SMRange range);

/// Calls `visit` on the expression and then on all within it.
void rewrite(ast::Expression &expression, llvm::function_ref<void(ast::Expression &)> visit);

/// The value of an index, as a number.
ast::Expression makePosition(const ast::Name &index);
ast::Expression makeCondition(std::string relation, SMRange range,
                              std::vector<ast::Expression> operands);

/// In the lists of indices and the subscripts of `expression`, and in the limits of its sums.
void renameIndex(ast::Expression &expression, const std::string &from, const std::string &to);

/// Calls that stand in an expression until its sums are made explicit. Each has `indices`.
namespace marks {
/// Of the first operand. Others may be a `Condition` on the indices, a `Call` that names another
/// reduction than the sum, and a `Range` that names an index and has its limits. The number of that
/// is 0 if the page does not give the first.
inline constexpr llvm::StringLiteral sum = "\\sum";
/// Of the first operand. The second is a sum of multiples of its permutations, each a call that has
/// only indices.
inline constexpr llvm::StringLiteral permutations = "\\permutations";
inline constexpr llvm::StringLiteral delta = "\\delta";
} // namespace marks

/// The name of a function that is `log(det(A))` in the plain syntax.
inline constexpr llvm::StringLiteral logDeterminant = "log det";

inline bool isMark(const ast::Expression &expression, llvm::StringRef mark) {
  return expression.kind == ast::Expression::Kind::Call && expression.name == mark;
}

/// The operands that are part of the mathematics.
template <typename Node>
auto getBody(Node &node) {
  const bool hasExtra = isMark(node, marks::sum) || isMark(node, marks::permutations);
  return llvm::make_range(node.operands.begin(),
                          hasExtra ? node.operands.begin() + 1 : node.operands.end());
}

/// The operand of this kind that follows the first of a sum, or null.
inline const ast::Expression *findExtra(const ast::Expression &sum, ast::Expression::Kind kind) {
  for (const ast::Expression &extra : llvm::drop_begin(sum.operands))
    if (extra.kind == kind)
      return &extra;
  return nullptr;
}

inline bool contains(llvm::ArrayRef<ast::Name> indices, const std::string &name) {
  return llvm::any_of(indices, [&](const ast::Name &index) { return index.text == name; });
}

} // namespace texc::frontend::latex
