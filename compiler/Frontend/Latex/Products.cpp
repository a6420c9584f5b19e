#include "compiler/Frontend/Latex/Interpretation.h"

using llvm::ArrayRef;

namespace texc::frontend::latex {

using ast::Expression;
using ast::Operator;

Expression makeProduct(ArrayRef<Expression> factors, Operator op) {
  if (factors.size() == 1)
    return factors.front();
  Expression product{.kind = Expression::Kind::Product,
                     .range = {factors.front().range.Start, factors.back().range.End},
                     .operands = factors,
                     .operators = std::vector(factors.size(), op)};
  product.operators.front() = Operator::Times;
  return product;
}

namespace {

using Joint = Formula::Joint;

class Products : Interpretation {
public:
  explicit Products(Interpretation interpretation) : Interpretation(std::move(interpretation)) {}

  Meanings interpret() const {
    switch (formula.kind) {
    case Formula::Kind::Product:
      return interpretProduct();
    case Formula::Kind::Fraction:
      return {divide(operands[0], 1)};
    case Formula::Kind::Infix:
      return interpretInfix();
    default:
      return {{interpretSolved()}};
    }
  }

private:
  /// The factors from `first` to `end`. A divisor takes all that is set beside it if `isWide`.
  Expression multiply(size_t first, size_t end, bool isWide) const {
    std::vector<Expression> factors;
    std::vector<Operator> operators;
    for (size_t i = first, next = first + 1; i < end; i = next++) {
      const bool divides = formula.joints[i] == Joint::Slash;
      while (divides && isWide && next < end && formula.joints[next] == Joint::Nothing)
        ++next;
      factors.push_back(makeProduct(ArrayRef(operands).slice(i, next - i)));
      operators.push_back(divides ? Operator::Divide : Operator::Times);
    }
    Expression product = makeProduct(factors);
    if (factors.size() > 1)
      product.operators = operators;
    return product;
  }

  std::optional<Shape> findShape(const Expression &product) const {
    try {
      return scope.evaluate(product);
    } catch (const Refusal &) {
      return {};
    }
  }

  /// Between two column vectors, `\cdot` is the inner product and `\times` the cross product.
  std::optional<Expression> joinColumns(size_t position, bool isWide) const {
    const Joint joint = formula.joints[position];
    if ((joint != Joint::Dot && joint != Joint::Times) || llvm::count_if(shapes, isColumn) < 2)
      return {};
    const Expression left = multiply(0, position, isWide);
    const Expression right = multiply(position, operands.size(), isWide);
    const Shape one = findShape(left).value_or(Shape()), other = findShape(right).value_or(Shape());
    if (!isColumn(one) || !isColumn(other))
      return {};
    if (joint == Joint::Dot)
      return makeProduct({transpose(left), right});
    // `A x \times y` and `a \times b \times c` need brackets.
    const bool isPlain = llvm::count_if(shapes, isScalar) + 2 == std::ssize(shapes);
    return isPlain && one.rowCount() == Extent{3}
               ? std::optional(makeCall("cross", range, {left, right}))
               : std::nullopt;
  }

  /// `a \cdot b \, c \cdot d` and `s \, a \cdot b \, c`, where all arrays are column vectors.
  std::optional<Expression> pairColumns() const {
    if (llvm::count_if(shapes, isColumn) < 3 || llvm::is_contained(formula.joints, Joint::Slash) ||
        !llvm::all_of(shapes, [](auto &shape) { return isColumn(shape) || isScalar(shape); }))
      return {};
    const auto joins = [&](size_t i) {
      return i < shapes.size() && formula.joints[i] == Joint::Dot && isColumn(shapes[i - 1]) &&
             isColumn(shapes[i]);
    };
    std::vector<Expression> factors;
    for (size_t i = 0; i < operands.size(); ++i) {
      if (joins(i + 1) && joins(i + 2))
        return {};
      factors.push_back(joins(i + 1) ? makeProduct({transpose(operands[i]), operands[i + 1]})
                                     : operands[i]);
      i += joins(i + 1);
    }
    return makeProduct(factors);
  }

  /// Where a `/` has an array after it.
  std::optional<Meaning> divideByArray() const {
    for (size_t i = 1; i < operands.size(); ++i) {
      if (formula.joints[i] != Joint::Slash || shapes[i].actsAsScalar())
        continue;
      if (i + 1 < operands.size() || llvm::count_if(shapes, isScalar) + 2 < std::ssize(shapes))
        return Meaning{operands[i], describe(i) + "; brackets must say what it divides"};
      return divide(multiply(0, i, false), i);
    }
    return {};
  }

  Meaning divide(const Expression &dividend, size_t divisor) const {
    Meaning meaning{makeProduct({dividend, operands[divisor]}, shapes[divisor].actsAsScalar()
                                                                   ? Operator::Divide
                                                                   : Operator::ElementDivide)};
    meaning.expression.range = range;
    if (isSquareMatrix(divisor) && !isChosen("elementwise"))
      meaning.objection = describe(divisor) +
                          ", so this may be an inverse or a division of each "
                          "element; for that, add `% texc: \\frac = elementwise`";
    return meaning;
  }

  /// In `\frac{s}{v} g` of two column vectors, each element of `g` has its own divisor.
  bool scalesElements() const {
    const size_t last = operands.size() - 1;
    return formula.operands[last - 1].kind == Formula::Kind::Fraction &&
           operands[last - 1].operators.back() == Operator::ElementDivide &&
           formula.joints[last] == Joint::Nothing && isColumn(shapes[last - 1]) &&
           isColumn(shapes[last]) && !llvm::is_contained(formula.joints, Joint::Slash) &&
           llvm::all_of(shapes.drop_back(2), isScalar);
  }

  Meanings interpretProduct() const {
    if (scalesElements())
      return {{makeProduct({multiply(0, operands.size() - 1, false), operands.back()},
                           Operator::ElementTimes)}};
    if (std::optional<Meaning> quotient = divideByArray())
      return {std::move(*quotient)};
    const bool mayBeWide =
        !std::ranges::search(formula.joints, std::array{Joint::Slash, Joint::Nothing}).empty();
    Meanings meanings;
    for (const bool isWide : ArrayRef({false, true}).take_front(1 + mayBeWide).vec()) {
      Expression product = pairColumns().value_or(multiply(0, operands.size(), isWide));
      for (size_t i = 1; i < operands.size(); ++i)
        product = joinColumns(i, isWide).value_or(product);
      product.range = range;
      meanings.push_back({std::move(product)});
    }
    return meanings;
  }

  Expression interpretSolved() const {
    Expression value = makeProduct({operands[1], operands[0]}, Operator::Divide);
    if (const Expression inverse = makeCall("inv", operands[0].range, {operands[0]});
        !isScalar(shapes[0]))
      value = formula.kind == Formula::Kind::SolvedLeft ? makeProduct({inverse, operands[1]})
                                                        : makeProduct({operands[1], inverse});
    value.range = range;
    return value;
  }

  Meanings interpretInfix() const {
    if (formula.node.name == "\\oslash")
      return {{makeProduct(operands, Operator::ElementDivide)}};
    // With one array at most, all products are the same.
    if (operands.size() - llvm::count_if(shapes, isScalar) < 2)
      return {{makeProduct(operands)}};
    Meanings meanings;
    for (const std::string &function : formula.meanings) {
      // With a row among them, the outer product of vectors is their Kronecker product.
      if (function == "outer" && formula.meanings.size() > 1 &&
          llvm::any_of(shapes, [](const Shape &shape) { return shape.isRow; }))
        continue;
      meanings.push_back({function == "hadamard" ? makeProduct(operands, Operator::ElementTimes)
                                                 : makeCall(function, range, operands)});
    }
    return meanings;
  }
};

} // namespace

Meanings interpretProducts(Interpretation interpretation) {
  return Products(std::move(interpretation)).interpret();
}

} // namespace texc::frontend::latex
