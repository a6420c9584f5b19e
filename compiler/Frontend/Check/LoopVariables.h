// The names whose values go from one pass of a loop to the next, or leave it.
#pragma once

#include "compiler/Frontend/Ast.h"
#include "compiler/Frontend/Check/IrBuilder.h"

#include <set>

namespace texc::frontend {

struct Symbol;

/// A name that a loop assigns becomes its variable when the body first mentions it, since only then
/// is it known to be an input, and of what shape. So the body is built first, and the loop last.
class LoopVariables {
public:
  LoopVariables(IrBuilder &builder, Diagnostics &diagnostics)
      : builder(builder), diagnostics(diagnostics) {}

  size_t getDepth() const { return open.size(); }

  /// `repeat` is one of the controls of `file`.
  void enter(const ast::File &file, const ast::Control &repeat, const Extent &count);
  /// Gives each variable its final value. `until` is null if there is no condition.
  void leave(algebra::UntilOp until);

  /// The scalars that change from pass to pass of the innermost loop, and that are divided by on
  /// the way from its arrays to `values`.
  llvm::SmallVector<mlir::Value> findDivisors(llvm::ArrayRef<mlir::Value> values) const;

  void beforeRead(Symbol &symbol) { carry(symbol, /*isRead=*/true); }
  void beforeWrite(Symbol &symbol, SMRange target);

private:
  struct Variable {
    Symbol *symbol;
    /// Missing if the name has no value before the loop.
    Value initial;
    Value current;
    /// Whether a pass or what follows the loop may see `initial`.
    bool needsInitial;
    /// Whether the same holds in any of the loops that were open when it was first mentioned.
    bool keepsShape;
    SMRange lastTarget{};
  };

  struct OpenLoop {
    Extent count;
    SMRange range;
    std::set<std::string> assigned;
    /// With an argument for each variable.
    std::unique_ptr<mlir::Block> body = std::make_unique<mlir::Block>();
    std::vector<Variable> variables{};
    /// Into `variables`.
    llvm::DenseMap<const Symbol *, size_t> positions{};

    bool mayBeSkipped() const { return count.isRuntime || count.value == 0; }
  };

  void carry(Symbol &symbol, bool isRead);
  void checkShape(const Variable &variable);
  algebra::RepeatOp createLoop(const OpenLoop &loop);

  IrBuilder &builder;
  Diagnostics &diagnostics;
  /// Outermost first.
  std::vector<OpenLoop> open;
};

} // namespace texc::frontend
