#include "compiler/Frontend/Latex/Meanings.h"

#include "compiler/Frontend/Check/Functions.h"
#include "compiler/Frontend/Latex/Interpretation.h"

#include <fmt/format.h>

#include <cmath>

using llvm::ArrayRef;

namespace texc::frontend::latex {
namespace {

using ast::Expression;

Expression apply(const std::string &function, SMRange range, std::vector<Expression> arguments) {
  if (function == logDeterminant)
    return makeCall("log", range, {makeCall("det", range, std::move(arguments))});
  return makeCall(function, range, std::move(arguments));
}

bool hasElements(const Expression &expression) { return !namesIn(expression).empty(); }
bool isZero(const Expression &expression) {
  return expression.kind == Expression::Kind::Number && expression.number == 0;
}

class Interpreter : Interpretation {
public:
  explicit Interpreter(Interpretation interpretation) : Interpretation(std::move(interpretation)) {}

  Meanings interpret() {
    using enum Formula::Kind;
    if (std::string objection = checkElementwise(); !objection.empty())
      return {{operands[0], std::move(objection)}};
    if (formula.node.name == "exp" && isChosen("expm") && shapes.size() == 1 && isSquareMatrix(0))
      return {{call("expm")}};
    switch (formula.kind) {
    case Product:
    case Fraction:
    case Infix:
    case SolvedLeft:
    case SolvedRight:
      return interpretProducts(std::move(*this));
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
    case Blocks:
      return {interpretBlocks()};
    case Tuple:
      return interpretTuple();
    case Case:
      return {{call("where"), isScalar(shapes[0])
                                  ? ""
                                  : "this compares whole arrays, which may mean all "
                                    "their elements or each; give them indices"}};
    case Argument:
      return {{operands[0], checkArgument()}};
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
    if (!isSquareMatrix(0) || !formula.meanings.empty())
      return "";
    if (formula.node.name == "exp")
      return describe() +
             ", so this may be a function of the whole matrix; say which with `% texc: "
             "\\exp = expm` or `% texc: \\exp = elementwise`";
    return fmt::format("{0}, so this may be a function of the whole matrix; for that of each "
                       "element write `{1}^\\circ(A)`, or give it indices, as in `{1}(A_{{ij}})`",
                       describe(), function);
  }

  /// On paper, a scalar beside a square matrix is often a multiple of the identity.
  std::string checkSum() const {
    const bool hasArray = !llvm::all_of(shapes, std::mem_fn(&Shape::actsAsScalar));
    bool hasScalar = false;
    for (const auto &[term, operand, shape] : llvm::zip_equal(formula.operands, operands, shapes)) {
      if (term.isNumbered && hasArray)
        return fmt::format("{} may be an element or an array that is not declared; for the element "
                           "add a comment such as `% texc: elements x`",
                           quote(operand.range));
      hasScalar |= isScalar(shape) && !isZero(operand);
    }
    const Shape *square = llvm::find_if(
        shapes, [](const Shape &shape) { return shape.isSquare() && !shape.actsAsScalar(); });
    if (square == shapes.end() || !hasScalar)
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
    if (const std::optional<Extent> fixed = scope.evaluateSize(operands[1]);
        fixed && !fixed->isRuntime && isSquareMatrix(0))
      return {{.kind = power.kind,
               .range = range,
               .number = static_cast<double>(fixed->value),
               .operands = {operands[0]}}};
    return {std::move(power),
            fmt::format("the base of {} is {}, so the exponent must be a number; for the power of "
                        "each element write `^{{\\circ p}}`",
                        quote(range), shapes[0].str())};
  }

  std::string checkPowerOfArray() const {
    const double exponent = formula.node.number;
    if (!shapes[0].isSquare())
      return fmt::format("{}, which has no powers; say what is meant, as with `% texc: read x^2 as "
                         "x^{{\\circ 2}}` for each element or `as \\|x\\|^2` for the norm",
                         describe());
    return exponent == std::floor(exponent)
               ? ""
               : "the exponent of a matrix must be a whole number or a half; for the power of each "
                 "element write `^{\\circ p}`";
  }

  std::string checkArgument() const {
    const std::optional<Shape> declared = scope.findShape(formula.node.name);
    if (!declared || shapes[0].conformsTo(*declared))
      return "";
    return fmt::format("{}, but the parameter `{}` is {}", describe(), formula.node.name,
                       declared->str());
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
    else if (node.kind == Expression::Kind::Power && !shapes[0].actsAsScalar())
      meaning.objection = checkPowerOfArray();
    else if (node.kind == Expression::Kind::Call && !node.indices.empty() && !shapes.empty() &&
             !shapes[0].actsAsScalar() &&
             (!isMark(node, marks::sum) || llvm::any_of(node.operands, [](auto &extra) {
               return extra.kind == Expression::Kind::Call;
             })))
      meaning.objection = describe() + ", but this takes elements only; give it indices";
    node.operands.insert(node.operands.begin(), std::make_move_iterator(operands.begin()),
                         std::make_move_iterator(operands.end()));
    return meaning;
  }

  Meaning interpretBlocks() const {
    Meaning meaning{formula.node};
    const Expression *next = operands.data();
    for (Expression &row : meaning.expression.operands)
      for (Expression &block : row.operands)
        if (block.kind == Expression::Kind::Invalid)
          block = *next++;
    if (isChosen("scalars") && !llvm::all_of(shapes, isScalar))
      meaning.objection = "`diag` takes one array, or several scalars";
    return meaning;
  }

  /// `(A, b)` sets its items side by side, but `(x, 1)` can only be a longer vector.
  Meanings interpretTuple() const {
    const auto makeRow = [&](ArrayRef<Expression> blocks) {
      return Expression{.kind = Expression::Kind::BlockRow, .range = range, .operands = blocks};
    };
    Meanings meanings = {
        {{.kind = Expression::Kind::Blocks, .range = range, .operands = {makeRow(operands)}}}};
    const bool isPair = operands.size() == 2 && shapes[0].conformsTo(shapes[1]);
    if (isPair && formula.node.name == "[" && isSquareMatrix(0))
      meanings[0].objection = fmt::format("{} may be a commutator or a row of blocks; say which "
                                          "with `% texc: read ... as ...`",
                                          quote(range));
    if (isPair && formula.node.name == "(" && !isScalar(shapes[0]))
      meanings.push_back(interpretInnerProduct());
    if (llvm::any_of(shapes, isColumn) &&
        llvm::all_of(shapes, [](auto &shape) { return isColumn(shape) || isScalar(shape); })) {
      meanings.push_back({{.kind = Expression::Kind::Blocks, .range = range}});
      for (const Expression &operand : operands)
        meanings.back().expression.operands.push_back(makeRow(operand));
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
      return {
          call("trans"),
          fmt::format(
              "`{0}` has a meaning of its own, so this may be a transposition or a power; write "
              "`^\\top` for the one, and a number for the other",
              letter)};
    // A row that was stood upright is laid down again.
    if (operands[0].kind == Expression::Kind::Call && operands[0].name == "trans" &&
        operands[0].operands.front().kind == Expression::Kind::Slice)
      return {operands[0].operands.front()};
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
    if (shapes[0].isSquare())
      return {call("sqrtm")};
    return {call("sqrt"), describe() + ", and only a square one has a root; for the root of each "
                                       "element write `\\operatorname{sqrt}`"};
  }

  Meanings interpretBars() const {
    if (shapes[0].actsAsScalar())
      return {{call("abs")}};
    const bool isSquare = shapes[0].isSquare();
    if (isChosen("abs") || isChosen("norm"))
      return {{call(formula.meanings.front())}};
    if (shapes[0].rank() == 1)
      return {{call("norm")}, {call("abs")}};
    if (isSquare && (isChosen("det") || formula.node.name == "raised"))
      return {{call("det")}};
    if (isSquare)
      return {{call("det")}, {call("abs")}};
    return {{call("abs"), describe() + ", so the bars may mean a norm or each absolute value; say "
                                       "which with `% texc: | = norm` or `% texc: | = abs`"}};
  }

  Meaning interpretNorm() const {
    const std::string &kind = formula.node.name;
    const size_t rank = shapes[0].rank();
    const Expression euclidean = makeCall("norm", range, {operands[0]});
    if (rank == 0 && hasElements(operands[0]))
      return {euclidean, "a norm is taken of a whole operand; leave out the indices"};
    const bool isEuclidean = llvm::is_contained({"", "2", "ell_{2}"}, kind);
    if (llvm::is_contained({"F", "f", "Fro", "fro", "Frob"}, kind) || (isEuclidean && rank < 2) ||
        (kind.empty() && rank > 2) || (isEuclidean && isChosen("frobenius")))
      return {euclidean};
    if (rank > 1)
      return {euclidean, describe() +
                             ", on whose norms papers disagree; write `\\|A\\|_F` or `\\"
                             "operatorname{norm}(A, 1)`, or add `% texc: \\| = frobenius`"};
    if (kind == "\\infty" || kind == "ell_{\\infty}")
      return {makeCall("norm", range, {operands[0], makeOperand("inf", range)})};
    if (kind == "ell_{1}")
      return {makeCall("norm", range, {operands[0], {Expression::Kind::Number, range, 1}})};
    if (operands.size() == 1 || isZero(operands[1]))
      return {euclidean, "the subscript of a norm must be a positive number, a declared scalar or "
                         "`\\infty`"};
    return {call("norm")};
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
};

} // namespace

Meanings findMeanings(const Formula &formula, std::vector<Expression> operands,
                      ArrayRef<Shape> shapes, Scope &scope) {
  return Interpreter({formula, formula.node.range, std::move(operands), shapes, scope}).interpret();
}

} // namespace texc::frontend::latex
