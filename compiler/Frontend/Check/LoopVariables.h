// The names whose values go from one pass of a loop to the next, or leave it.
#pragma once

#include "compiler/Frontend/Ast.h"
#include "compiler/Frontend/Diagnostics.h"
#include "compiler/Frontend/Program.h"

namespace texc::frontend {

struct Symbol;

/// A name that a loop assigns becomes its variable when the body first mentions it, since only then
/// is it known to be an input, and of what shape.
class LoopVariables {
public:
  LoopVariables(Program &program, Diagnostics &diagnostics)
      : program(program), diagnostics(diagnostics) {}

  size_t getDepth() const { return open.size(); }

  /// `repeat` is one of the controls of `file`.
  void enter(const ast::File &file, const ast::Control &repeat, const Extent &count);
  /// Gives each variable its final value. `stop` is null if there is no condition.
  void leave(const Node *stop);

  /// The scalars that change from pass to pass of the innermost loop, and that are divided by on
  /// the way from its arrays to `values`.
  std::vector<const Node *> findDivisors(llvm::ArrayRef<const Node *> values) const;

  void beforeRead(Symbol &symbol) { carry(symbol, /*isRead=*/true); }
  void beforeWrite(Symbol &symbol, SMRange target);

private:
  struct Use {
    Symbol *symbol;
    /// Whether the value from before a pass matters.
    bool isRead;
    SMRange lastTarget{};
  };

  struct OpenLoop {
    Loop *loop;
    SMRange range;
    std::set<std::string> assigned;
    /// One for each variable.
    std::vector<Use> uses{};
  };

  void carry(Symbol &symbol, bool isRead);

  Program &program;
  Diagnostics &diagnostics;
  /// Outermost first.
  std::vector<OpenLoop> open;
};

} // namespace texc::frontend
