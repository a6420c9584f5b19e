// The named values of a program, as they stand after the statements checked so far.
#pragma once

#include "compiler/Frontend/Check/Coverage.h"
#include "compiler/Frontend/Check/Sizes.h"
#include "compiler/Frontend/Program.h"

#include "llvm/ADT/StringSet.h"

namespace texc::frontend {

struct Symbol {
  enum class Role { Variable, Let, Identity, Zero };

  Operand operand;
  Role role = Role::Variable;
  /// What its declaration promises; null if nothing.
  algebra::PropertiesAttr properties{};

  /// Its shape is unknown because of an error that has been reported.
  bool isBroken = false;
  bool isAssigned = false;
  /// How many loops were open when it got a shape that holds in one of their passes only; else 0.
  size_t passDepth = 0;
  /// That pass is over, and its value is gone.
  bool hasEnded = false;
  /// How many of its values have been given numbered names.
  unsigned earlierValues = 0;
  /// Its latest value; missing until it is first read or assigned.
  Value value{};
  /// The placeholder for its value on entry, if that is read.
  mlir::Value input{};
  /// Only if the file assigns to parts of it: its accesses, and what it starts from unless it
  /// turns out to be an input.
  std::optional<Coverage> coverage{};
  mlir::Value zeros{};

  bool isOutput() const { return isAssigned && role == Role::Variable; }
};

class Operands {
public:
  Operands(const ast::File &file, const Options &options, Sizes &sizes, IrBuilder &builder,
           Diagnostics &diagnostics);

  Symbol *find(llvm::StringRef name) const { return byName.lookup(name); }
  /// Adds an operand that has no declaration. Without a shape it is broken.
  Symbol &infer(const ast::Name &name, std::optional<Shape> shape);
  /// The value of an operand, a size or the variable of a loop. Missing after an error.
  Value read(const ast::Name &name);
  /// Whether the name has no meaning in the file, and so may be that of a constant.
  bool isFree(llvm::StringRef name) const;
  /// The start of the error for reading a name that has no meaning.
  std::string describeUnknown(llvm::StringRef name) const;

  /// Notes an access to `symbol`, or to a region of it, where the checks have got to.
  void noteAccess(Symbol &symbol, bool isWrite, const Region *region = nullptr) const;
  /// Takes each array for an output that is assigned in parts, and never seen as it was on entry.
  void dropUnseenInputs();

  /// Follows the end of a loop.
  void endValuesOfPass();

  /// Applies `Options::formats`, once all operands are known.
  void applyFormatOptions();

  /// In the order of their declarations, and then of their first uses.
  const std::deque<Symbol> &getSymbols() const { return symbols; }
  std::vector<llvm::StringRef> getNames() const;

  LoopVariables loops;

private:
  void declare(const ast::Declaration &declaration);
  std::optional<Shape> evaluateShape(const ast::Declaration &declaration);
  Value readFirst(Symbol &symbol);
  void reportUnknown(const ast::Name &name);

  const ast::File &file;
  const Options &options;
  Sizes &sizes;
  IrBuilder &builder;
  Diagnostics &diagnostics;
  /// All the names that the file assigns, and those that it assigns with subscripts.
  llvm::StringSet<> assigned, subscripted;
  std::deque<Symbol> symbols;
  llvm::StringMap<Symbol *> byName;
};

} // namespace texc::frontend
