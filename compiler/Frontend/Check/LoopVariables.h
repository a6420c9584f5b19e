// The names whose values go from one pass of a loop to the next, or leave it.
#pragma once

#include "compiler/Frontend/Ast.h"
#include "compiler/Frontend/Check/IrBuilder.h"

#include <set>

namespace texc::frontend {

struct Symbol;

/// What is known of a loop before its body.
struct LoopHead {
  Extent count;
  SMRange range;
  std::set<std::string> assigned = {};
  /// That of a `for`, or the index of a batch; empty if there is none.
  std::string variable = {};
  bool isBatch = false;
  Extent first = {};
  int64_t step = 1;
  /// A condition may end it before its count.
  bool mayStop = false;
  /// The condition that is tested before the first pass, or null.
  algebra::UntilOp firstTest = {};
};

/// The passes of one loop.
struct Passes {
  /// Of the loop, among all.
  unsigned number;
  /// What formulas call the number of the pass, which counts from 0.
  std::string name;
  Extent count;
  bool mayStop;
  bool isTestedFirst;
};

/// A name that a loop assigns becomes its variable when the body first mentions it, since only then
/// is it known to be an input, and of what shape. So the body is built first, and the loop last.
class LoopVariables {
public:
  LoopVariables(IrBuilder &builder, Diagnostics &diagnostics)
      : builder(builder), diagnostics(diagnostics) {}

  size_t getDepth() const { return open.size(); }

  void enter(LoopHead head);
  /// Gives each variable its final value. `until` is null if there is no condition.
  void leave(algebra::UntilOp until);

  /// The present value of the variable of an open `for`, and of the index of an open batch.
  std::optional<Extent> findVariable(llvm::StringRef name) const { return find(name, false); }
  std::optional<Extent> findIndex(llvm::StringRef name) const { return find(name, true); }
  /// Whether an open loop assigns the name.
  bool assigns(const std::string &name) const;
  /// Whether it is a variable of an open loop by now.
  bool carries(const Symbol &symbol) const;
  /// Those of the open loops, outermost first.
  std::vector<Passes> getPasses() const;
  /// What `position` is in the first and last passes of the open loops, as far as those are certain
  /// to be made if any is.
  std::vector<algebra::SizeFormula> findExtremes(const algebra::SizeFormula &position) const;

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

  struct OpenLoop : LoopHead {
    Passes passes;
    /// With an argument for the pass, and one for each variable.
    std::unique_ptr<mlir::Block> body = std::make_unique<mlir::Block>();
    std::vector<Variable> variables{};
    /// Into `variables`.
    llvm::DenseMap<const Symbol *, size_t> positions{};

    bool mayBeSkipped() const { return firstTest || count.isRuntime || count.value <= 0; }
  };

  std::optional<Extent> find(llvm::StringRef name, bool isBatch) const;
  void carry(Symbol &symbol, bool isRead);
  void checkShape(const Variable &variable);
  algebra::RepeatOp createLoop(const OpenLoop &loop);

  IrBuilder &builder;
  Diagnostics &diagnostics;
  /// Outermost first.
  std::vector<OpenLoop> open;
  unsigned loopCount = 0;
};

} // namespace texc::frontend
