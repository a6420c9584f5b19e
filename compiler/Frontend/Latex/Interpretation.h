// What the rules for the meanings of one formula have in common.
#pragma once

#include "compiler/Frontend/Latex/Meanings.h"

namespace texc::frontend::latex {

using Meanings = std::vector<Meaning>;

ast::Expression makeProduct(llvm::ArrayRef<ast::Expression> factors,
                            ast::Operator op = ast::Operator::Times);
inline bool isColumn(const Shape &shape) { return shape.rank() == 1 && !shape.isRow; }
inline bool isScalar(const Shape &shape) { return shape.rank() == 0; }

/// A formula with one reading of each operand.
struct Interpretation {
  const Formula &formula;
  SMRange range;
  std::vector<ast::Expression> operands;
  llvm::ArrayRef<Shape> shapes;
  Scope &scope;

  /// Whether a comment has given the symbol this meaning.
  bool isChosen(llvm::StringRef meaning) const {
    return llvm::is_contained(formula.meanings, meaning);
  }
  bool isSquareMatrix(size_t position) const {
    return shapes[position].isSquare() && !shapes[position].actsAsScalar();
  }
  std::string describe(size_t position = 0) const {
    return quote(operands[position].range) + " is " + shapes[position].str();
  }
  static ast::Expression transpose(const ast::Expression &base) {
    return makeCall("trans", base.range, {base});
  }
};

/// For a product, a fraction, an infix symbol, or a factor that is moved to the other side.
Meanings interpretProducts(Interpretation interpretation);

} // namespace texc::frontend::latex
