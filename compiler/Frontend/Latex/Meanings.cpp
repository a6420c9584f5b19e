#include "compiler/Frontend/Latex/Meanings.h"

#include "compiler/Frontend/Check/Functions.h"

#include <fmt/format.h>

using llvm::ArrayRef;

namespace texc::frontend::latex {
namespace {

using ast::Expression;
using ast::Operator;
using Joint = Formula::Joint;
using Meanings = std::vector<Meaning>;

Expression makeProduct(ArrayRef<Expression> factors, Operator op = Operator::Times) {
  if (factors.size() == 1)
    return factors.front();
  Expression product{.kind = Expression::Kind::Product,
                     .range = {factors.front().range.Start, factors.back().range.End},
                     .operands = factors,
                     .operators = std::vector(factors.size(), op)};
  product.operators.front() = Operator::Times;
  return product;
}

Expression apply(const std::string &function, SMRange range, std::vector<Expression> arguments) {
  if (function == logDeterminant)
    return makeCall("log", range, {makeCall("det", range, std::move(arguments))});
  return makeCall(function, range, std::move(arguments));
}

bool hasElements(const Expression &expression) { return !namesIn(expression).empty(); }
bool isColumn(const Shape &shape) { return shape.rank() == 1 && !shape.isRow; }
bool isScalar(const Shape &shape) { return shape.rank() == 0; }

class Interpreter {
public:
  Interpreter(const Formula &formula, std::vector<Expression> operands, ArrayRef<Shape> shapes,
              Scope &scope)
      : formula(formula), range(formula.node.range), operands(std::move(operands)), shapes(shapes),
        scope(scope) {}

  Meanings interpret() {
    using enum Formula::Kind;
    if (std::string objection = checkElementwise(); !objection.empty())
      return {{operands[0], std::move(objection)}};
    switch (formula.kind) {
    case Product:
      return interpretProduct();
    case Infix:
      return interpretInfix();
    case Prefix:
      return interpretPrefix();
    case Transpose:
      return {interpretTranspose()};
    case NoScalar:
      return {
          {operands[0], isScalar(shapes[0])
                            ? fmt::format("{} has a scalar base, so it may be a power, a "
                                          "derivative, a positive part or another name; write a "
                                          "number for an exponent, `\\operatorname{{pow}}(s, t)` "
                                          "or `^\\top`, or declare the name",
                                          quote(range))
                            : ""}};
    case Inverse:
      return {{hasElements(operands[0]) && isScalar(shapes[0]) ? reciprocal(operands[0])
                                                               : call("inv")}};
    case InverseElement:
      return {{reciprocal(makeIndexed(operands[0], formula.node.indices, range)),
               checkRank(formula.node)},
              {makeIndexed(call("inv"), formula.node.indices, range),
               shapes[0].rank() == 2 && shapes[0].isSquare() ? checkRank(formula.node)
                                                             : "it has no inverse"}};
    case Root:
      return {interpretRoot()};
    case Power:
      return {interpretPower()};
    case Bars:
      return interpretBars();
    case LogarithmOfBars:
      if (shapes[0].rank() == 1 && !shapes[0].actsAsScalar())
        return {{makeCall("log", range, {call("norm")})}, {makeCall("log", range, {call("abs")})}};
      return {{isScalar(shapes[0]) ? makeCall("log", range, {call("abs")})
                                   : call(logDeterminant.str())}};
    case Norm:
      return {interpretNorm()};
    case InnerProduct:
      return {interpretInnerProduct()};
    default:
      return {interpretExact()};
    }
  }

private:
  Expression call(const std::string &function) const { return apply(function, range, operands); }

  Expression reciprocal(Expression base) const {
    return {.kind = Expression::Kind::Power,
            .range = range,
            .number = -1,
            .operands = {std::move(base)}};
  }

  Expression transpose(const Expression &base) const {
    return makeCall("trans", base.range, {base});
  }

  std::string describe(size_t position = 0) const {
    return fmt::format("{} is {}", quote(operands[position].range), shapes[position].str());
  }

  std::string checkRank(const Expression &indexed) const {
    if (shapes[0].rank() == indexed.indices.size())
      return "";
    return fmt::format("{}, so it takes {}, not {}", describe(),
                       count(shapes[0].rank(), "index", "indices"), indexed.indices.size());
  }

  /// On paper, `\exp` of a square matrix is a power series and not a function of each element.
  std::string checkElementwise() const {
    const bool isCall =
        formula.kind == Formula::Kind::Prefix ||
        (formula.kind == Formula::Kind::Exact && formula.node.kind == Expression::Kind::Call);
    if (!isCall || !isMatrixFunction(formula.node.name) ||
        llvm::all_of(shapes, std::mem_fn(&Shape::actsAsScalar)))
      return "";
    const llvm::StringRef command = findElementwise(formula.node.name)->latex;
    const std::string function =
        command.empty() ? "\\operatorname{" + formula.node.name + "}" : command.str();
    if (shapes.size() > 1)
      return fmt::format("`{}` needs one argument, in brackets", function);
    if (shapes[0].rank() != 2 || !shapes[0].isSquare())
      return "";
    return fmt::format("{0}, so this may be a function of the whole matrix; for that of each "
                       "element write `{1}^\\circ(A)`, or give it indices, as in `{1}(A_{{ij}})`",
                       describe(), function);
  }

  /// On paper, a scalar beside a square matrix is often a multiple of the identity.
  std::string checkSum() const {
    const Shape *square = llvm::find_if(
        shapes, [](const Shape &shape) { return shape.isSquare() && !shape.actsAsScalar(); });
    if (square == shapes.end() || llvm::none_of(shapes, isScalar))
      return "";
    return fmt::format("{}, so a scalar may be added to its diagonal or to every element; multiply "
                       "it by `I` or by `\\operatorname{{ones}}(n, n)`",
                       describe(square - shapes.begin()));
  }

  Meaning interpretPower() const {
    Expression power = formula.node;
    power.operands = operands;
    if (power.kind == Expression::Kind::ElementPower || isScalar(shapes[0]))
      return {std::move(power)};
    return {std::move(power),
            fmt::format("the base of {} is {}, so the exponent must be a number; for the power of "
                        "each element write `^{{\\circ p}}`",
                        quote(range), shapes[0].str())};
  }

  Meaning interpretExact() {
    if (formula.node.name == logDeterminant)
      return {call(formula.node.name)};
    Meaning meaning{formula.node};
    Expression &node = meaning.expression;
    if (node.kind == Expression::Kind::Indexed)
      meaning.objection = checkRank(node);
    else if (node.kind == Expression::Kind::Sum)
      meaning.objection = checkSum();
    else if (!node.indices.empty() && !shapes.empty() && !shapes[0].actsAsScalar())
      meaning.objection =
          describe() + ", but only elements can be summed or permuted; give it indices";
    node.operands.insert(node.operands.begin(), std::make_move_iterator(operands.begin()),
                         std::make_move_iterator(operands.end()));
    return meaning;
  }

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

  bool makesColumn(const Expression &product) const {
    try {
      return isColumn(scope.evaluate(product));
    } catch (const Refusal &) {
      return false;
    }
  }

  Meanings interpretProduct() const {
    const size_t size = operands.size();
    const bool mayBeWide =
        !std::ranges::search(formula.joints, std::array{Joint::Slash, Joint::Nothing}).empty();
    Meanings meanings;
    for (const bool isWide : ArrayRef({false, true}).take_front(1 + mayBeWide).vec()) {
      Expression product = multiply(0, size, isWide);
      for (size_t i = 1; i < size; ++i)
        if (formula.joints[i] == Joint::Dot && llvm::count_if(shapes, isColumn) > 1 &&
            makesColumn(multiply(0, i, isWide)) && makesColumn(multiply(i, size, isWide)))
          product = makeProduct({transpose(multiply(0, i, isWide)), multiply(i, size, isWide)});
      product.range = range;
      meanings.push_back({std::move(product)});
    }
    return meanings;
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
                                                 : call(function)});
    }
    return meanings;
  }

  /// `\operatorname{tr} A B` is the trace of `A B`, or that of `A` times `B`.
  Meanings interpretPrefix() const {
    Meanings meanings = {{apply(formula.node.name, range, {makeProduct(operands)})}};
    if (operands.size() == 1)
      return meanings;
    std::vector<Expression> factors = operands;
    factors[0] = apply(formula.node.name, {range.Start, operands[0].range.End}, {operands[0]});
    meanings.push_back({makeProduct(factors)});
    return meanings;
  }

  Meaning interpretTranspose() const {
    const std::string &letter = formula.node.name;
    if (!letter.empty() && letter != "T" && shapes[0].isSquare())
      return {call("trans"),
              fmt::format("`{0}` is declared, so this may be a transposition or a power; write "
                          "`^\\top` for the one, and a number for the other",
                          letter)};
    return {isScalar(shapes[0]) ? operands[0] : call("trans")};
  }

  bool isDiagonal(const Expression &matrix) const {
    if (matrix.kind == Expression::Kind::Call)
      return matrix.name == "diag";
    return matrix.kind == Expression::Kind::Name && scope.isDiagonal(matrix.name);
  }

  Meaning interpretRoot() const {
    if (shapes[0].rank() != 2 || shapes[0].actsAsScalar() || isDiagonal(operands[0]))
      return {call("sqrt")};
    return {call("sqrt"), describe() + ", and only a `Diagonal` one has its root taken; for the "
                                       "root of each element write `\\operatorname{sqrt}`"};
  }

  Meanings interpretBars() const {
    if (shapes[0].actsAsScalar())
      return {{call("abs")}};
    if (shapes[0].rank() == 1)
      return {{call("norm")}, {call("abs")}};
    return {{call("abs"), describe() + ", so the bars may mean a determinant or a norm; write "
                                       "`\\operatorname{abs}` or `\\|A\\|_F`"}};
  }

  Meaning interpretNorm() const {
    const std::string &kind = formula.node.name;
    const size_t rank = shapes[0].rank();
    if (rank == 0 && hasElements(operands[0]))
      return {call("norm"), "a norm is taken of a whole operand; leave out the indices"};
    const bool isEuclidean = llvm::is_contained({"", "2", "ell_{2}"}, kind);
    if (llvm::is_contained({"F", "f", "Fro", "fro", "Frob"}, kind) || (isEuclidean && rank < 2) ||
        (kind.empty() && rank > 2))
      return {call("norm")};
    if (llvm::is_contained({"1", "ell_{1}"}, kind) && rank == 1) {
      Expression sum = makeCall(marks::sum.str(), range, {});
      sum.indices = {scope.makeIndex("i", range)};
      sum.operands = {makeIndexed(call("abs"), sum.indices, range)};
      return {std::move(sum)};
    }
    return {call("norm"),
            describe() + (rank < 2 ? ", and only its 1-norm and 2-norm are supported"
                                   : ", and only its Frobenius norm is supported; write that "
                                     "`\\|A\\|_F`")};
  }

  Meaning interpretInnerProduct() const {
    if (!shapes[0].conformsTo(shapes[1]))
      return {operands[0], fmt::format("an inner product needs one shape, but {} and {}",
                                       describe(0), describe(1))};
    if (isColumn(shapes[0]))
      return {makeProduct({transpose(operands[0]), operands[1]})};
    if (isScalar(shapes[0]))
      return {operands[0], "an inner product is taken of whole arrays"};
    Expression sum = makeCall(marks::sum.str(), range, {});
    for (size_t mode = 1; mode <= shapes[0].rank(); ++mode)
      sum.indices.push_back(scope.makeIndex(fmt::format("i_{}", mode), range));
    sum.operands = {makeProduct({makeIndexed(operands[0], sum.indices, range),
                                 makeIndexed(operands[1], sum.indices, range)})};
    return {std::move(sum)};
  }

  const Formula &formula;
  SMRange range;
  std::vector<Expression> operands;
  ArrayRef<Shape> shapes;
  Scope &scope;
};

} // namespace

Meanings findMeanings(const Formula &formula, std::vector<Expression> operands,
                      ArrayRef<Shape> shapes, Scope &scope) {
  return Interpreter(formula, std::move(operands), shapes, scope).interpret();
}

} // namespace texc::frontend::latex
