#include "compiler/Driver/Checking/Evaluate.h"

#include "compiler/Driver/Checking/Factorizations.h"
#include "compiler/Driver/Checking/Judge.h"
#include "compiler/Driver/Checking/Literal.h"
#include "compiler/Driver/Checking/MatrixFunctions.h"
#include "compiler/Driver/Checking/Parts.h"
#include "compiler/Driver/Checking/Rounding.h"
#include "compiler/Driver/Support/Library.h"
#include "dialects/Algebra/Visit.h"
#include "texc/parts.hpp"
#include "texc/until.hpp"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace texc::algebra;

namespace texc::driver {
namespace {

/// Each op has a `compute`. One that rounds passes its result to `rounding`.
template <class T>
class Evaluator {
  using Dense = literal::Dense<T>;
  using Results = std::vector<Dense>;
  using Factors = std::vector<const Dense *>;

public:
  Evaluator(Operation *function, const LiteralInputs &inputs, unsigned sample)
      : function(cast<FunctionOpInterface>(function)), inputs(inputs), rounding(sample) {}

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
  const Dense &get(Value value) const { return values.at(value); }

  /// `value` itself, and not a copy, if `reader` reads it once and is the last to.
  Dense take(Value value, Operation *reader) {
    Block *block = reader->getBlock();
    const bool isLast = value.getParentBlock() == block &&
                        llvm::count(reader->getOperands(), value) == 1 &&
                        llvm::none_of(value.getUsers(), [&](Operation *user) {
                          return reader->isBeforeInBlock(block->findAncestorOpInBlock(*user));
                        });
    if (isLast)
      return std::move(values.find(value)->second);
    return get(value);
  }

  Factors getAll(ValueRange range) const {
    Factors factors;
    for (const Value value : range)
      factors.push_back(&get(value));
    return factors;
  }

  void run(Block &block) {
    for (Operation &op : block.without_terminator()) {
      if (auto loop = dyn_cast<RepeatOp>(op))
        runLoop(loop);
      else if (auto order = dyn_cast<RequireOp>(op))
        attribute(order, [&] {
          require(sizes.at(order.getSmaller()) <= sizes.at(order.getLarger()),
                  order.getMessageAttr().data());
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
      attribute(first, [&] { until.testFirst(static_cast<Truth>(sizes.at(first))); });
    for (Index pass = 0; pass < sizes.at(loop.getCount()) && !until.isMet(); ++pass) {
      for (auto [variable, array] : llvm::zip_equal(variables, state))
        values.insert_or_assign(variable.current, std::move(array));
      sizes[loop.getPass()] = pass;
      run(*loop.getBody());
      for (auto [variable, array] : llvm::zip_equal(variables, state))
        array = take(variable.next->get(), loop.getYield());
      if (stop)
        attribute(stop, [&] { until.test(static_cast<Truth>(sizes.at(stop))); });
    }
    attribute(stop, [&] { Convergence().record(until); });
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
    Index number = 0;
    attribute(op, [&] {
      number = wholeNumber(op.getLabelAttr().data(),
                           static_cast<double>(get(op.getValue()).elements[0]));
    });
    return number;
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

  std::vector<Index> getExtents(Value value, ValueRange dynamic) const {
    std::vector<Index> extents;
    auto next = dynamic.begin();
    for (const int64_t extent : cast<RankedTensorType>(value.getType()).getShape())
      extents.push_back(ShapedType::isDynamic(extent) ? sizes.at(*next++) : extent);
    return extents;
  }

  /// A matrix with `element(i, j)` in its band and zeros elsewhere.
  template <class Element>
  static Dense makeMatrix(Index rows, Index columns, Band band, const Element &element) {
    Dense matrix({rows, columns});
    for (Index j = 0; j < columns; ++j)
      for (Index i = std::max<Index>(0, j - band.upper); i < std::min(rows, j + band.lower + 1);
           ++i)
        matrix(i, j) = element(i, j);
    return matrix;
  }

  /// `apply` of the elements at each position. `right` may be a scalar.
  template <class Apply>
  static Dense combine(Dense left, const Dense &right, const Apply &apply) {
    for (Index i = 0; i < left.size(); ++i)
      left.elements[i] = apply(left.elements[i], right.elements[right.extents.empty() ? 0 : i]);
    return left;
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

  // Operations without rounding.

  Dense compute(AssumeOp op) { return get(op.getInput()); }
  Dense compute(DenseOp op) { return get(op.getInput()); }
  Dense compute(SparseOp op) { return get(op.getInput()); }
  Dense compute(TransposeOp op) { return literal::transpose(get(op.getInput())); }
  Dense compute(ZeroOp op) { return Dense(getExtents(op, op.getSizes())); }

  Dense compute(IdentityOp op) {
    const std::vector<Index> extents = getExtents(op, op.getSizes());
    return makeMatrix(extents[0], extents[1], {0, 0}, [](Index, Index) { return 1; });
  }

  Dense compute(ReshapeOp op) {
    Dense result(getExtents(op, op.getSizes()));
    if (result.size() != get(op.getInput()).size())
      throw Error("the number of elements changes");
    result.elements = get(op.getInput()).elements;
    return result;
  }

  Dense compute(DiagonalOp op) {
    const Dense &matrix = get(op.getInput());
    return makeMatrix(matrix.rows(), 1, {}, [&](Index i, Index) { return matrix(i, i); });
  }

  Dense compute(DiagonalMatrixOp op) {
    const Dense &vector = get(op.getInput());
    return makeMatrix(vector.size(), vector.size(), {0, 0},
                      [&](Index i, Index) { return vector.elements[i]; });
  }

  Dense compute(BandMatrixOp op) {
    const Dense &bands = get(op.getInput());
    const Band band{static_cast<Index>(op.getLower()), static_cast<Index>(op.getUpper())};
    return makeMatrix(bands.columns(), bands.columns(), band,
                      [&](Index i, Index j) { return bands(band.upper + i - j, j); });
  }

  Dense compute(PatternOp op) {
    return combine(get(op.getInput()), Dense::scalar(0), std::not_equal_to());
  }

  Dense compute(PositionsOp op) {
    return makeMatrix(getExtents(op, op.getSizes())[0], 1, {},
                      [](Index i, Index) { return static_cast<T>(i + 1); });
  }

  // Parts.

  template <class Op>
  literal::Part locate(Op op, Value value) const {
    literal::Part part{getExtents(value, op.getSizes())};
    Index stride = 1;
    for (const auto [offset, step, extent] :
         llvm::zip_equal(op.getOffsets(), op.getSteps(), get(op.getInput()).extents)) {
      const Span span{sizes.at(offset), step == 0 ? 1 : part.extents[part.strides.size()],
                      std::max<Index>(step, 1)};
      detail::checkSpan(op.getLabelAttr().data(), span, extent);
      part.start += span.first * stride;
      if (step > 0)
        part.strides.push_back(step * stride);
      stride *= extent;
    }
    return part;
  }

  Dense compute(SliceOp op) {
    const literal::Part part = locate(op, op);
    const Dense &whole = get(op.getInput());
    Dense result(part.extents);
    part.forEach([&](Index i, Index offset) { result.elements[i] = whole.elements[offset]; });
    return result;
  }

  Dense compute(UpdateOp op) {
    const literal::Part part = locate(op, op.getPart());
    // A loop that fills an array must not copy it in each pass.
    Dense whole = take(op.getInput(), op);
    const Dense &given = get(op.getPart());
    part.forEach([&](Index i, Index offset) { whole.elements[offset] = given.elements[i]; });
    return whole;
  }

  Dense compute(BlocksOp op) {
    Dense whole(getExtents(op, op.getSizes()));
    Index top = 0;
    for (const size_t row : llvm::seq(op.getRows())) {
      Index left = 0;
      for (const size_t column : llvm::seq<size_t>(op.getColumns())) {
        const Dense &block = get(op.getBlock(row, column));
        for (Index j = 0; j < block.columns(); ++j)
          for (Index i = 0; i < block.rows(); ++i)
            whole(top + i, left + j) = block(i, j);
        left += block.columns();
      }
      top += get(op.getBlock(row, 0)).rows();
    }
    return whole;
  }

  // Operations on elements.

  Dense compute(ReduceOp op) {
    const Function &applied = *findFunction(op.getFunctionName());
    const Dense input =
        applied == Function::Max ? get(op.getInput()) : rounding.ofElements(get(op.getInput()));
    std::vector<Index> extents;
    std::vector<Index> strides(input.extents.size());
    Index stride = 1;
    for (const int64_t dimension : op.getKept()) {
      extents.push_back(input.extents[dimension]);
      strides[dimension] = std::exchange(stride, stride * extents.back());
    }
    Dense result(extents);
    std::ranges::fill(result.elements, static_cast<T>(getNeutralElement(applied)));
    literal::forEachOffset(input.extents, strides, 0, [&](Index i, Index offset) {
      result.elements[offset] = applied.evaluate(result.elements[offset], input.elements[i]);
    });
    return result;
  }

  Dense compute(ScaleOp op) {
    const Dense &factor = get(op.getFactor());
    Dense result = combine(get(op.getInput()), factor, std::multiplies());
    // A subtraction is a sum with a factor of -1, and that is exact by more than luck.
    if (std::abs(factor.elements[0]) == 1)
      return result;
    return rounding.ofElements(std::move(result));
  }

  Dense compute(SumOp op) {
    Dense sum = get(op.getTerms().front());
    for (const Value term : op.getTerms().drop_front())
      sum = rounding.ofElements(combine(std::move(sum), get(term), std::plus()));
    return sum;
  }

  Dense compute(ElementwiseOp op) {
    const Function &applied = op.getFunction();
    const Factors arguments = getAll(op.getInputs());
    Dense result = *arguments.front();
    for (Index i = 0; i < result.size(); ++i) {
      std::array<T, 3> x{};
      for (auto [element, argument] : llvm::zip(x, arguments))
        element = argument->elements[argument->extents.empty() ? 0 : i];
      result.elements[i] = applied.evaluate(x[0], x[1], x[2]);
    }
    const bool isExact =
        applied == Function::Max || applied == Function::Where || applied.isCondition;
    return isExact ? result : rounding.ofElements(std::move(result));
  }

  Dense compute(NormOp op) {
    return rounding.ofElements(Dense::scalar(literal::norm(get(op.getInput()))));
  }

  Dense compute(ColumnNormsOp op) {
    const Dense &tensor = get(op.getInput());
    const auto mode = tensor.extents.begin() + op.getMode();
    const Index stride = std::reduce(tensor.extents.begin(), mode, Index{1}, std::multiplies());
    Dense norms({*mode});
    Dense slice({tensor.size() / std::max<Index>(*mode, 1)});
    for (Index j = 0; j < *mode; ++j) {
      for (Index i = 0; i < slice.size(); ++i)
        slice.elements[i] = tensor.elements[(i % stride) + (stride * (j + (i / stride * *mode)))];
      norms.elements[j] = literal::norm(slice);
    }
    return rounding.ofElements(std::move(norms));
  }

  // Sums of products.

  Dense compute(ProductOp op) {
    if (op.getFactors().size() == 1)
      return get(op.getFactors().front());
    const auto multiply = [](const Factors &factors) {
      Dense product = literal::multiply(*factors[0], *factors[1]);
      for (const Dense *factor : llvm::drop_begin(factors, 2))
        product = literal::multiply(product, *factor);
      return product;
    };
    return rounding.ofProduct(getAll(op.getFactors()), multiply);
  }

  Dense compute(TraceOp op) {
    return rounding.ofProduct({&get(op.getInput())}, [](const Factors &factors) {
      return literal::einsum<T>({{factors[0], {"i", "i"}}}, {}, {});
    });
  }

  /// `indices` has a list of names for each factor.
  Dense contract(const Factors &factors, ArrayRef<Attribute> indices, const IndexNames &kept,
                 const std::vector<Index> &extents) {
    const auto multiply = [&](const Factors &arrays) {
      std::vector<literal::Indexed<T>> indexed;
      for (const auto [array, list] : llvm::zip_equal(arrays, indices)) {
        const IndexNames names = getIndexNames(list);
        indexed.push_back({array, {names.begin(), names.end()}});
      }
      return literal::einsum(indexed, {kept.begin(), kept.end()}, extents);
    };
    const bool onlyMoves = factors.size() == 1 &&
                           llvm::all_of(getIndexNames(indices[0]), [&](const std::string &name) {
                             return llvm::is_contained(kept, name);
                           });
    return onlyMoves ? multiply(factors) : rounding.ofProduct(factors, multiply);
  }

  Dense compute(EinsumOp op) {
    return contract(getAll(op.getInputs()), op.getInputIndices().getValue(), op.getResultNames(),
                    getResultExtents(op));
  }

  Dense compute(FitOp op) {
    const ArrayRef<Attribute> indices = op.getInputIndices().getValue();
    Dense residual = get(op.getInputs().front());
    const SmallVector<unsigned> bounds = getTermBounds(op.getInputs().getTypes());
    for (const auto [begin, end] : llvm::zip(bounds, llvm::drop_begin(bounds))) {
      const Dense term =
          contract(getAll(op.getInputs().slice(begin, end - begin)),
                   indices.slice(begin, end - begin), getIndexNames(indices[0]), residual.extents);
      residual = rounding.ofElements(combine(std::move(residual), term, std::minus()));
    }
    const T distance = literal::norm(residual);
    const Dense error = rounding.ofElements(
        Dense::scalar(distance == 0 ? 0 : distance / get(op.getNorm()).elements[0]));
    return rounding.ofElements(Dense::scalar(1 - error.elements[0]));
  }

  std::vector<Index> getResultExtents(EinsumOp op) const {
    std::map<std::string, Index> extents;
    for (const auto [position, input] : llvm::enumerate(op.getInputs()))
      for (const auto [name, extent] :
           llvm::zip_equal(op.getInputNames(position), get(input).extents))
        extents[name] = extent;
    std::vector<Index> shape;
    auto broadcastSize = op.getSizes().begin();
    for (const auto [position, name] : llvm::enumerate(op.getResultNames())) {
      const int64_t fixed = cast<RankedTensorType>(op.getType()).getDimSize(position);
      shape.push_back(extents.contains(name)         ? extents[name]
                      : ShapedType::isDynamic(fixed) ? sizes.at(*broadcastSize++)
                                                     : fixed);
    }
    return shape;
  }

  // Factorizations, which are exact for a matrix near the one given.

  /// The formula does not say whether the pivots are sought in columns or in rows.
  literal::Lu<T> factor(const Dense &matrix) {
    return literal::Lu<T>(
        rounding.ofElements(rounding.prefersOtherWay() ? literal::transpose(matrix) : matrix));
  }

  Dense compute(InverseOp op) {
    const Dense &matrix = get(op.getInput());
    Dense inverse = factor(matrix).invert();
    if (rounding.prefersOtherWay())
      inverse = literal::transpose(inverse);
    noteCondition(matrix, inverse);
    return rounding.ofElements(std::move(inverse));
  }

  Dense compute(LogdetOp op) {
    const Dense &matrix = get(op.getInput());
    const literal::Lu<T> lu = factor(matrix);
    if (rounding.isPlain())
      noteCondition(matrix, lu.invert());
    return rounding.ofElements(Dense::scalar(lu.logAbsDeterminant()));
  }

  Dense compute(DetSignOp op) {
    return Dense::scalar(factor(get(op.getInput())).signOfDeterminant());
  }

  Dense compute(DetOp op) {
    return rounding.ofElements(
        Dense::scalar(literal::determinant(rounding.ofElements(get(op.getInput())))));
  }

  Dense compute(ExpmOp op) {
    return rounding.ofWhole(literal::exponential(rounding.ofWhole(get(op.getInput()))));
  }

  Dense compute(SqrtmOp op) {
    const Dense &matrix = get(op.getInput());
    Dense near = rounding.ofWhole(matrix);
    // A symmetric matrix stays so, since it may be singular.
    if (literal::transpose(matrix).elements == matrix.elements)
      near = combine(near, literal::transpose(near), [](T a, T b) { return std::midpoint(a, b); });
    return rounding.ofWhole(literal::squareRoot(near));
  }

  Dense compute(PseudoinverseOp op) {
    const Dense matrix = rounding.ofWhole(get(op.getInput()));
    const literal::Svd<T> svd(matrix);
    if (svd.values.empty())
      return svd.pseudoinvert(0);
    const auto longest = static_cast<T>(std::max<Index>({matrix.rows(), matrix.columns(), 8}));
    const auto epsilon = static_cast<T>(getEpsilon(inputs.type));
    // A value near the cutoff is as fatal as one near zero is to an inverse.
    const T condition = longest * svd.values.front() / svd.values.back();
    noteCondition(condition, condition);
    return rounding.ofWhole(svd.pseudoinvert(epsilon * longest * svd.values.front()));
  }

  Dense compute(LeadingVectorsOp op) {
    return rounding.ofWhole(literal::leadingVectors(
        rounding.ofWhole(get(op.getInput())), op.getMode(),
        op.getCount() ? sizes.at(op.getCount()) : op.getType().getDimSize(1)));
  }

  Dense compute(CholOp op) { return literal::cholesky(rounding.ofElements(get(op.getInput()))); }
  Results compute(QrOp op) { return literal::qr(rounding.ofWhole(get(op.getInput()))); }
  Results compute(EighOp op) { return literal::eigh(rounding.ofWhole(get(op.getInput()))); }

  Results compute(SvdOp op) {
    const literal::Svd<T> svd(rounding.ofWhole(get(op.getInput())));
    Dense singularValues({std::ssize(svd.values)});
    singularValues.elements = svd.values;
    return {svd.u, singularValues, svd.v};
  }

  void noteCondition(const Dense &matrix, const Dense &inverse) {
    if (!rounding.isPlain())
      return;
    T scaled = 0;
    for (Index j = 0; j < matrix.rows(); ++j) {
      T terms = 0;
      for (Index i = 0; i < matrix.rows(); ++i)
        terms += std::abs(inverse(j, i) * matrix(i, j));
      scaled = std::max(scaled, terms);
    }
    noteCondition(literal::norm(matrix) * literal::norm(inverse), scaled);
  }

  void noteCondition(T plain, T scaled) {
    encounters.condition = std::max(encounters.condition, static_cast<double>(plain));
    encounters.scaledCondition = std::max(encounters.scaledCondition, static_cast<double>(scaled));
  }

  FunctionOpInterface function;
  const LiteralInputs &inputs;
  literal::Rounding<T> rounding;
  Encounters encounters;
  DenseMap<Value, Dense> values;
  /// Conditions are among these, as 0 or 1.
  DenseMap<Value, Index> sizes;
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
