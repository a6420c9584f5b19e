// From an assignment in any notation to the new value of its target.
#pragma once

#include "compiler/Frontend/Check/Resolver.h"

namespace texc::frontend {

class Statements : Context {
public:
  Statements(const Context &context, const ast::File &file)
      : Context(context), resolver(context, file) {}

  struct Result {
    /// One for each target, and missing after an error. Where a part is assigned, it is the whole.
    std::vector<Value> values;
    /// Its subscripts do not tell a row vector from a column.
    bool isSubscripted = false;
    bool isPartial = false;
  };

  Result evaluate(const ast::Assignment &written);
  /// For a condition, or what is shown. `keyword` is for the message if it is no scalar.
  Value evaluateScalar(const ast::Expression &expression, llvm::StringRef keyword);

  Resolver resolver;

private:
  std::vector<Value> evaluateFactors(const ast::Assignment &assignment);
  Value evaluatePartial(const ast::Assignment &assignment);
  Value evaluateMatrix(const ast::Assignment &assignment, const Shape &shape);
  Value evaluateElements(const ast::Assignment &assignment, const Shape *target);
};

} // namespace texc::frontend
