// The heads and the conditions of loops.
#pragma once

#include "compiler/Frontend/Check/Statements.h"

namespace texc::frontend {

class Loops : Context {
public:
  Loops(const Context &context, Statements &statements)
      : Context(context), statements(statements) {}

  /// `repeat` is one of the controls of `file`.
  void enter(const ast::File &file, const ast::Control &repeat);
  void leave(const ast::Control &end);

private:
  void readRange(const ast::Control &control, LoopHead &head);
  ast::Condition negate(const ast::Condition &condition, SMRange range);
  /// Null if there is none, or after an error.
  algebra::UntilOp evaluate(const ast::Condition &condition, SMRange range, bool endsPass);

  Statements &statements;
  /// For each open loop, the opposite of its `while`.
  std::vector<ast::Condition> stops;
};

} // namespace texc::frontend
