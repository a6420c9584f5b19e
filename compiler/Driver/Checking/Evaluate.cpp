#include "compiler/Driver/Checking/Evaluate.h"

#include "compiler/Driver/Checking/Operations.h"
#include "compiler/Driver/Support/Library.h"
#include "dialects/Algebra/Visit.h"
#include "texc/until.hpp"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace texc::algebra;

namespace texc::driver {
namespace {

/// Runs the ops in order, with their loops and sizes.
template <class T>
class Evaluator : literal::Operations<T> {
  using Base = literal::Operations<T>;
  using Base::get, Base::take, Base::inputs, Base::encounters, Base::values, Base::sizes;
  using typename Base::Dense, typename Base::Results;

public:
  Evaluator(Operation *function, const LiteralInputs &inputs, unsigned sample)
      : Base(inputs, sample), function(cast<FunctionOpInterface>(function)) {}

  template <class Result>
  Evaluation<Result> runFunction() {
    for (const BlockArgument argument : function.getArguments())
      bind(argument, function.getArgAttrDict(argument.getArgNumber()));
    run(function.front());
    Evaluation<Result> evaluation{{}, std::move(encounters)};
    for (const Value result : function.front().getTerminator()->getOperands())
      evaluation.results.emplace_back(get(result));
    return evaluation;
  }

private:
  void run(Block &block) {
    for (Operation &op : block.without_terminator()) {
      if (auto loop = dyn_cast<RepeatOp>(op))
        runLoop(loop);
      else if (auto order = dyn_cast<RequireOp>(op))
        attribute(order, [&] {
          require(sizes.at(order.getSmaller()) <= sizes.at(order.getLarger()),
                  order.getMessageAttr().data())
              .orThrow();
        });
      else if (!isa<ShowOp>(op) && !runInteger(&op))
        run(&op);
      for (Value operand : op.getOperands())
        if (operand.getParentBlock() == &block &&
            llvm::none_of(operand.getUsers(), [&](Operation *user) {
              return op.isBeforeInBlock(block.findAncestorOpInBlock(*user));
            }))
          values.erase(operand);
    }
  }

  /// Blames `op` for any error in `work`.
  static void attribute(Operation *op, llvm::function_ref<void()> work) {
    try {
      work();
    } catch (const Error &error) {
      throw EvaluationFailure{op, error.what()};
    }
  }

  void run(Operation *op) {
    attribute(op, [&] {
      Results results = evaluate(op);
      for (auto [value, result] : llvm::zip_equal(op->getResults(), results)) {
        // The matrix operations give every result two dimensions.
        auto tensor = dyn_cast<RankedTensorType>(value.getType());
        result.extents.resize(tensor ? tensor.getRank() : 0, 1);
        values.insert_or_assign(value, std::move(result));
      }
    });
  }

  void runLoop(RepeatOp loop) {
    const SmallVector<RepeatOp::Variable> variables = loop.getVariables();
    std::vector<Dense> state;
    for (const RepeatOp::Variable &variable : variables)
      state.push_back(get(variable.initial->get()));
    UntilOp stop = loop.getUntil();
    Until until(stop ? stop.getLabelAttr().data() : "");
    if (UntilOp first = loop.getFirstTest())
      attribute(first, [&] { until.testFirst(static_cast<Truth>(sizes.at(first))).orThrow(); });
    for (Index pass = 0; pass < sizes.at(loop.getCount()) && !until.isMet(); ++pass) {
      for (auto [variable, array] : llvm::zip_equal(variables, state))
        values.insert_or_assign(variable.current, std::move(array));
      sizes[loop.getPass()] = pass;
      run(*loop.getBody());
      for (auto [variable, array] : llvm::zip_equal(variables, state))
        array = take(variable.next->get(), loop.getYield());
      if (stop)
        attribute(stop, [&] { until.test(static_cast<Truth>(sizes.at(stop))).orThrow(); });
    }
    attribute(stop, [&] { Convergence().record(until).orThrow(); });
    for (auto [variable, array] : llvm::zip_equal(variables, state))
      values.insert_or_assign(variable.final, std::move(array));
  }

  /// Computes a size or a condition. Returns false if `op` gives neither.
  bool runInteger(Operation *op) {
    const auto operand = [&](unsigned position) { return sizes.at(op->getOperand(position)); };
    const std::optional<Index> result =
        llvm::TypeSwitch<Operation *, std::optional<Index>>(op)
            .Case([](arith::ConstantIndexOp constant) { return constant.value(); })
            .Case([&](arith::IndexCastOp) { return operand(0); })
            .Case([&](arith::MulIOp) { return operand(0) * operand(1); })
            .Case([&](arith::AddIOp) { return operand(0) + operand(1); })
            .Case([&](arith::SubIOp) { return operand(0) - operand(1); })
            .Case([&](arith::DivSIOp) { return operand(0) / operand(1); })
            .Case([&](CountOp count) { return convert(count); })
            .Case([&](UntilOp until) { return static_cast<Index>(decide(until)); })
            .Default(std::nullopt);
    if (result)
      sizes[op->getResult(0)] = *result;
    return result.has_value();
  }

  Index convert(CountOp op) {
    const auto number = static_cast<double>(get(op.getValue()).elements[0]);
    attribute(op, [&] { testWholeNumber(op.getLabelAttr().data(), number).orThrow(); });
    return static_cast<Index>(number);
  }

  Truth decide(UntilOp until) {
    Truth any = Truth::False;
    for (const auto &clause : until.getClauses()) {
      Truth all = Truth::True;
      for (const auto &[left, right, isStrict] : clause) {
        const auto a = static_cast<double>(get(left).elements[0]);
        const auto b = static_cast<double>(get(right).elements[0]);
        encounters.margins.push_back(a - b);
        all = all && (isStrict ? less(a, b) : lessOrEqual(a, b));
      }
      any = any || all;
    }
    return any;
  }

  void bind(Value argument, DictionaryAttr attributes) {
    const std::string name = attributes.getAs<StringAttr>(nameAttr).str();
    if (!argument.getType().isIndex())
      values.insert_or_assign(argument, Dense(inputs.values.at(name)));
    else if (const auto size = inputs.runTimeSizes.find(name); size != inputs.runTimeSizes.end())
      sizes[argument] = size->second;
    else
      sizes[argument] = attributes.getAs<IntegerAttr>(estimateAttr).getInt();
  }

  static Results asResults(Results all) { return all; }
  static Results asResults(Dense only) {
    Results all;
    all.push_back(std::move(only));
    return all;
  }

  Results evaluate(Operation *op) {
    if (APFloat constant(0.0); matchPattern(op, m_ConstantFloat(&constant)))
      return {Dense::scalar(static_cast<T>(constant.convertToDouble()))};
    if (auto size = dyn_cast<arith::SIToFPOp>(op))
      return {Dense::scalar(static_cast<T>(sizes.at(size.getIn())))};
    if (isStorageCast(op))
      return asResults(get(op->getOperand(0)));
    if (auto indexed = dyn_cast<IndexedOpInterface>(op))
      return visitOp<Results>(indexed, [&](auto known) { return asResults(this->compute(known)); });
    throw Error("it does not know " + op->getName().getStringRef().str());
  }

  FunctionOpInterface function;
};

/// The precision in which a program gets its reference.
constexpr double widen(float x) { return x; }
constexpr literal::Wide widen(double x) { return x; }

} // namespace

Evaluation<double> evaluateAsWritten(Operation *function, const LiteralInputs &inputs,
                                     unsigned sample) {
  return visitElement(inputs.type, [&]<class T>(T) {
    return Evaluator<T>(function, inputs, sample).template runFunction<double>();
  });
}

Evaluation<literal::Wide> evaluatePrecisely(Operation *function, const LiteralInputs &inputs) {
  return visitElement(inputs.type, [&](auto zero) {
    auto wider = widen(zero);
    return Evaluator<decltype(wider)>(function, inputs, 0).template runFunction<literal::Wide>();
  });
}

} // namespace texc::driver
