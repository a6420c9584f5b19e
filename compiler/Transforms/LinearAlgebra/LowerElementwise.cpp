// Fuses elementwise work into single passes.
#include "compiler/Transforms/LinearAlgebra/Lowering.h"
#include "dialects/Algebra/AlgebraOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

#include <functional>

using namespace mlir;
using texc::kernel::Operand;

namespace texc::la {

/// Gathers the inputs and the body of one kernel.map. A `form` says which elements of a matrix the
/// pass visits: all, the lower triangle, or the diagonal.
class Lowering::ElementwisePass {
public:
  /// Builds one element from the elements of the inputs.
  using Element = std::function<Value(OpBuilder &, ValueRange)>;

  explicit ElementwisePass(Lowering &lowering) : lowering(lowering), pool(lowering.pool) {}

  Element input(const Stored &stored) {
    const std::size_t position =
        llvm::find_if(inputs,
                      [&](const Stored &known) {
                        return known.value == stored.value && known.access == stored.access;
                      }) -
        inputs.begin();
    if (position == inputs.size())
      inputs.push_back(stored);
    return [position](OpBuilder &, ValueRange elements) { return elements[position]; };
  }

  /// `start`, if there is one, plus the addends.
  Element sum(ArrayRef<Addend> addends, Form form, Element start = {}) {
    SmallVector<Addend> ordered(addends);
    const auto isPositive = [](const Addend &addend) { return addend.coefficient->number >= 0; };
    if (auto *positive = llvm::find_if(ordered, isPositive); positive != ordered.end())
      std::rotate(ordered.begin(), positive, positive + 1);
    for (const Addend &addend : ordered) {
      const bool subtracts = start && !isPositive(addend);
      const Element term = scaled(pool.scale(subtracts ? -1 : 1, addend.coefficient), addend, form);
      start = !start      ? term
              : subtracts ? apply<arith::SubFOp>(start, term)
                          : apply<arith::AddFOp>(start, term);
    }
    return start;
  }

  /// By the entry's own alternative.
  Element compute(const Entry &entry, bool transposed, Form form) {
    const Alternative &alternative = entry.alternative;
    lowering.enter(entry);
    const auto operand = [&](unsigned position) {
      return read(alternative.operands[position], transposed, form);
    };
    if (alternative.method == Method::Rewrite)
      return operand(0);
    if (alternative.method == Method::Multiply)
      return scaleByDiagonal(alternative, transposed != alternative.flipped, form);
    if (alternative.method == Method::Add)
      return sum(lowering.collectAddends(alternative, transposed), form);
    if (entry.expr->isElementwise()) {
      SmallVector<Element, 2> arguments;
      for (auto [position, argument] : llvm::enumerate(alternative.operands))
        arguments.push_back(argument->isScalar() ? scalar(argument) : operand(position));
      return apply(*entry.expr->function, arguments);
    }
    if (entry.expr->kind == Kind::Diagonal)
      return read(alternative.operands[0], false, Form::Diagonal);
    assert(entry.expr->kind == Kind::Inverse && "isElementwise admits nothing else");
    return apply<arith::DivFOp>(scalar(pool.constant(1)), input(divisor(alternative.operands[0])));
  }

  /// Overwrites an input that nothing else needs, if there is one of the right layout.
  Stored finish(Expr expr, Form form, std::string name, const Element &element,
                function_ref<std::string(bool transposed)> print) {
    const auto *reusable = llvm::find_if(inputs, [&](const Stored &stored) {
      const auto sharesArray = [&](const Stored &other) { return other.value == stored.value; };
      const int64_t rank =
          form == Form::Diagonal ? 1 : lowering.program.getArrayExtents(expr->shape).size();
      return (stored.temporary || stored.value == lowering.updatedArgument) &&
             stored.access == kernel::Access{} && llvm::count_if(inputs, sharesArray) == 1 &&
             cast<ShapedType>(stored.value.getType()).getRank() == rank;
    });
    if (reusable == inputs.end())
      return write(expr, lowering.arrays.allocate(expr, form, std::move(name)), element, print);
    Stored destination = *reusable;
    destination.form = form;
    if (!name.empty())
      destination.name = std::move(name);
    else if (lowering.commentary.isAssigned(destination.name))
      destination.name = lowering.commentary.newName(expr);
    return write(expr, destination, element, print);
  }

  /// `destination` may be among the inputs.
  Stored write(Expr expr, const Stored &destination, const Element &element,
               function_ref<std::string(bool transposed)> print) {
    SmallVector<Operand> operands;
    SmallVector<std::size_t> positions;
    const auto isDestination = [&](const Stored &stored) {
      return stored.value == destination.value && stored.access == destination.access;
    };
    for (const Stored &stored : inputs) {
      positions.push_back(isDestination(stored) ? inputs.size() - 1 : operands.size());
      if (!isDestination(stored))
        operands.push_back(stored);
    }
    Operand output = destination;
    double elements = expr->rows() * expr->columns();
    if (destination.form == Form::Symmetric) {
      output.access.structure = kernel::Structure::Lower;
      elements = (elements + expr->rows()) / 2;
    } else if (destination.form == Form::Diagonal) {
      elements = expr->rows();
    }
    const kernel::Step step{
        .formula = destination.name + (destination.access.diagonal ? " += " : " = ") +
                   print(lowering.isShownTransposed(destination)),
        .name = destination.name,
        .flops = operations * elements,
        .seconds = lowering.machine.seconds(operations * elements, (inputs.size() + 1) * elements),
        .reason = destination.form == Form::Diagonal ? "only the diagonal is touched"
                                                     : "elementwise work takes one pass"};
    return destination.updated(
        lowering.arrays.map(operands, output, step, [&](OpBuilder &builder, ValueRange arguments) {
          return element(builder, llvm::map_to_vector(positions, [&](std::size_t position) {
                           return arguments[position];
                         }));
        }));
  }

private:
  template <class Op, class... Elements>
  Element apply(const Elements &...operands) {
    ++operations;
    return
        [=, location = lowering.arrays.location](OpBuilder &builder, ValueRange elements) -> Value {
          const std::array values{operands(builder, elements)...};
          return Op::create(builder, location, ValueRange(values));
        };
  }

  Element apply(const Function &function, const SmallVector<Element, 2> &arguments) {
    ++operations;
    return [&function, arguments, location = lowering.arrays.location](OpBuilder &builder,
                                                                       ValueRange elements) {
      SmallVector<Value, 2> values;
      for (const Element &argument : arguments)
        values.push_back(argument(builder, elements));
      return algebra::createScalarOp(builder, location, function, values);
    };
  }

  Element scalar(Expr expr) {
    return [value = lowering.scalar(expr)](OpBuilder &, ValueRange) { return value; };
  }

  Element scaled(Expr coefficient, const Addend &addend, Form form) {
    if ((form == Form::Diagonal && addend.body->isIdentity()) || pool.isOnes(addend.body))
      return scalar(coefficient);
    Element body = read(addend.body, addend.transposed, form);
    if (coefficient->isConstant(1))
      return body;
    if (coefficient->isConstant(-1))
      return apply<arith::NegFOp>(body);
    // A reciprocal would round once more, and may overflow where the quotient does not.
    if (coefficient->kind == Kind::Inverse)
      return apply<arith::DivFOp>(body, scalar(coefficient->operand()));
    return apply<arith::MulFOp>(scalar(coefficient), body);
  }

  Stored divisor(Expr diagonal) {
    Stored stored = lowering.get(diagonal, Form::Diagonal);
    lowering.arrays.checkPivots(diagonal, stored);
    return stored;
  }

  /// D B, or B' D if `across`.
  Element scaleByDiagonal(const Alternative &alternative, bool across, Form form) {
    const Element matrix = read(alternative.operands[1], across, form);
    const Expr diagonal = alternative.operands[0];
    const bool repeated = form != Form::Diagonal && !alternative.operands[1]->shape.columns.isOne();
    if (!repeated && !alternative.kernel->solves)
      return apply<arith::MulFOp>(read(diagonal, false, Form::Diagonal), matrix);
    Stored stored =
        alternative.kernel->solves ? divisor(diagonal) : lowering.get(diagonal, Form::Diagonal);
    stored.access.transposed = repeated && across;
    return alternative.kernel->solves ? apply<arith::DivFOp>(matrix, input(stored))
                                      : apply<arith::MulFOp>(input(stored), matrix);
  }

  bool isFusible(const Entry &entry, Form form) const {
    if (!lowering.isExclusive(entry.expr))
      return false;
    if (form != Form::Diagonal && entry.alternative.method == Method::Add &&
        lowering.hasContraction(entry))
      return false;
    if (entry.alternative.method == Method::Rewrite)
      return isFusible(lowering.plan[entry.alternative.operands.front()], form);
    if (!isElementwise(entry) || form == Form::Diagonal)
      return isElementwise(entry);
    // Diagonals and bands are cheaper to add apart, and a product's kernel adds for nothing.
    const auto isAddedApart = [&](Expr term) {
      const Expr body = pool.split(term).body;
      return body->isNarrow() ||
             (body->kind == Kind::Product && entry.alternative.operands.size() > 1);
    };
    return !entry.expr->isNarrow() && (entry.alternative.method != Method::Add ||
                                       llvm::none_of(entry.alternative.operands, isAddedApart));
  }

  /// The vector that a matrix repeats in each row or column, as a map reads it.
  std::optional<Stored> findRepeatedVector(Expr matrix, bool transposed) {
    if (matrix->kind != Kind::Network || matrix->operands.size() != 1)
      return std::nullopt;
    const Network &broadcast = pool.networkOf(matrix);
    const auto &[vector, indices] = broadcast.factors.front();
    if (broadcast.result.size() != 2 || indices.size() != 1 || broadcast.sums())
      return std::nullopt;
    const bool isRow = (indices.front() == broadcast.result.back()) != transposed;
    Stored stored =
        lowering.get(vector, Form::Dense).transposed(isRow != vector->shape.rows.isOne());
    stored.temporary = false;
    return stored;
  }

  Element read(Expr expr, bool transposed, Form form) {
    const Entry entry = lowering.plan[expr];
    if ((form == Form::Diagonal && expr->isIdentity()) || pool.isOnes(expr))
      return scalar(pool.constant(1));
    if (expr->kind == Kind::Zero)
      return scalar(pool.constant(0));
    if (isFusible(entry, form))
      return compute(entry, transposed != (entry.expr != expr), form);
    if (form == Form::Diagonal)
      return input(lowering.get(expr, Form::Diagonal));
    if (const std::optional<Stored> vector =
            findRepeatedVector(entry.expr, transposed != (entry.expr != expr)))
      return input(*vector);
    Stored stored = lowering.get(expr, {}, {transposed});
    if (stored.form != form && stored.form != Form::Triangle)
      stored = lowering.get(expr, Form::Dense);
    stored = stored.transposed(transposed);
    if (expr->facts.symmetric && stored.form == Form::Dense)
      stored.access.transposed = false;
    return input(stored);
  }

  Lowering &lowering;
  Pool &pool;
  SmallVector<Stored> inputs;
  /// For each element.
  double operations = 0;
};

bool Lowering::isElementwise(const Entry &entry) {
  const Expr expr = entry.expr;
  switch (entry.alternative.method) {
  case Method::Add:
    return true;
  case Method::Multiply:
    return entry.alternative.kernel->calling == Calling::Fused;
  case Method::Direct:
    return expr->isElementwise() || expr->kind == Kind::Diagonal ||
           (expr->kind == Kind::Inverse && expr->facts.isDiagonal());
  default:
    return false;
  }
}

Stored Lowering::mapElements(const Entry &entry, const Hint &hint) {
  const Facts &facts = entry.expr->facts;
  const Form form = entry.expr->isSquareDiagonal() ? Form::Diagonal
                    : facts.symmetric              ? Form::Symmetric
                                                   : Form::Dense;
  const bool transposed =
      entry.expr->isVector() ? entry.expr->shape.rows.isOne() : hint.transposed && !facts.symmetric;
  const Expr expr = orient(entry.expr, transposed);
  ElementwisePass pass(*this);
  const ElementwisePass::Element element = pass.compute(entry, transposed, form);
  return pass
      .finish(expr, form, form == Form::Diagonal ? "" : hint.name, element,
              [&](bool shown) { return commentary.formulas().print(orient(expr, shown)); })
      .transposed(transposed);
}

std::string Lowering::printAddends(ArrayRef<Addend> addends, bool transposed) const {
  Exprs terms;
  for (const Addend &addend : addends)
    terms.push_back(
        pool.scale(addend.coefficient, orient(addend.body, transposed != addend.transposed)));
  return commentary.formulas().printSum(terms);
}

Stored Lowering::mapAddends(Expr sum, ArrayRef<Addend> addends, Form form, const std::string &name,
                            const std::optional<Stored> &start) {
  ElementwisePass pass(*this);
  const ElementwisePass::Element element =
      pass.sum(addends, form, start ? pass.input(*start) : ElementwisePass::Element());
  return pass.finish(sum, form, name, element, [&](bool shown) {
    return printAddends(addends, shown) + (start ? " + " + start->name : "");
  });
}

Stored Lowering::addToDiagonal(Expr sum, Stored stored, ArrayRef<Addend> addends,
                               const std::string &name) {
  if (!stored.temporary)
    stored.name = name.empty() ? commentary.newName(sum) : name;
  const Stored diagonal = arrays.convert(sum, stored, Form::Diagonal);
  ElementwisePass pass(*this);
  const ElementwisePass::Element element = pass.sum(addends, Form::Diagonal, pass.input(diagonal));
  stored.value =
      pass.write(sum, diagonal, element, [&](bool) { return printAddends(addends, false); }).value;
  stored.temporary = true;
  return stored;
}

} // namespace texc::la
