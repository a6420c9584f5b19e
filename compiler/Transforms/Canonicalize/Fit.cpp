// Keeps the products in the model of a `fit` as their factors.
#include "compiler/Transforms/Canonicalize/EinsumBuilder.h"
#include "compiler/Transforms/Canonicalize/Patterns.h"
#include "dialects/Algebra/NameIndex.h"

#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace texc::algebra;

namespace texc::canonicalize {
namespace {

using Factor = EinsumBuilder::Factor;

/// About the most terms that a model is opened to, and the most matrices in one of them.
constexpr size_t mostParts = 16;

/// A term of the model that is not formed. The first indices are those of the tensor, and the
/// others are summed.
struct Term {
  Value coefficient;
  std::vector<Factor> factors;
  Extents extents;
};

bool isDiagonal(Value value) {
  return isa_and_present<DiagonalMatrixOp, IdentityOp>(value.getDefiningOp());
}

/// Splits a model into the terms that are worth keeping as factors, and the others.
class Model {
public:
  Model(TensorBuilder &builder, Extents modes)
      : builder(builder), shapes(builder.shapes), modes(std::move(modes)) {}

  /// Adds `coefficient` times `value`.
  void add(Value coefficient, Value value) {
    if (auto scale = value.getDefiningOp<ScaleOp>(); scale && spend())
      return add(builder.scale(coefficient, scale.getFactor()), scale.getInput());
    if (auto sum = value.getDefiningOp<SumOp>();
        sum && terms.size() + formed.size() < mostParts && spend()) {
      for (const Value term : sum.getTerms())
        add(coefficient, term);
      return;
    }
    std::optional<Term> term;
    if (modes.size() >= 2)
      term = value.getDefiningOp<EinsumOp>() ? openEinsum(coefficient, value)
                                             : openChain(coefficient, value);
    if (term)
      terms.push_back(std::move(*term));
    else
      formed.push_back(builder.scale(coefficient, value));
  }

  std::vector<Term> terms;
  /// The terms that are stored anyway, or are sparse.
  SmallVector<Value> formed;

private:
  /// Whether one more op may be opened. That bounds the time and the depth of the recursion.
  bool spend() {
    constexpr unsigned mostOpened = 256;
    return ++opened <= mostOpened;
  }

  /// Whether a value is sparse for certain. Only later passes know that of every value.
  bool isSparse(Value value, int depth = 0) const {
    constexpr int deepest = 6;
    if (!shapes.mayBeSparse(value) || depth == deepest)
      return false;
    Operation *op = value.getDefiningOp();
    if (!op)
      return true;
    const auto keepsZeros = [&](Value input) {
      return !isa<ShapedType>(input.getType()) || isDiagonal(input) || isSparse(input, depth + 1);
    };
    if (auto map = dyn_cast<ElementwiseOp>(op);
        map && map.getFunction().arity == 1 && !map.getFunction().keepsZeros())
      return false;
    return applies(op, Function::Multiply) ? llvm::any_of(op->getOperands(), keepsZeros)
                                           : llvm::all_of(op->getOperands(), keepsZeros);
  }

  /// Whether a product with this factor may be dense, whatever the others are.
  bool fillsIn(Value value) const {
    return isa<ShapedType>(value.getType()) && !isDiagonal(value) && !isSparse(value);
  }

  std::optional<Term> openEinsum(Value coefficient, Value value) {
    EinsumBuilder product(builder, /*opensSums=*/true);
    const Subscripts indices = product.addIndices(modes);
    product.multiply(value, indices);
    const ArrayRef<Factor> factors = product.getFactors();
    const auto hasAllModes = [&](const Factor &factor) {
      return llvm::all_of(indices,
                          [&](size_t mode) { return llvm::is_contained(factor.subscripts, mode); });
    };
    if (llvm::any_of(factors, hasAllModes) ||
        llvm::none_of(factors, [&](const Factor &factor) { return fillsIn(factor.value); }))
      return std::nullopt;
    Term term{coefficient, {}, Extents(product.getExtents())};
    for (const Factor &factor : factors)
      if (factor.subscripts.empty())
        term.coefficient = builder.scale(term.coefficient, factor.value);
      else
        term.factors.push_back(factor);
    return term;
  }

  SmallVector<Value> transposeChain(ArrayRef<Value> chain) {
    return llvm::map_to_vector(llvm::reverse(chain),
                               [&](Value factor) { return builder.transpose(factor); });
  }

  /// Appends the matrices whose product is `value`, and multiplies its scalars into `coefficient`.
  void listChain(Value value, Value &coefficient, SmallVector<Value> &chain) {
    if (auto scale = value.getDefiningOp<ScaleOp>(); scale && spend()) {
      coefficient = builder.scale(coefficient, scale.getFactor());
      listChain(scale.getInput(), coefficient, chain);
    } else if (auto transpose = value.getDefiningOp<TransposeOp>(); transpose && spend()) {
      SmallVector<Value> inner;
      listChain(transpose.getInput(), coefficient, inner);
      chain.append(transposeChain(inner));
    } else if (auto product = value.getDefiningOp<ProductOp>();
               product && chain.size() < mostParts && spend()) {
      for (const Value factor : product.getFactors())
        listChain(factor, coefficient, chain);
    } else {
      chain.push_back(value);
    }
  }

  /// A chain of matrices is cut where it is narrowest, into L*R'.
  std::optional<Term> openChain(Value coefficient, Value value) {
    SmallVector<Value> chain;
    listChain(value, coefficient, chain);
    if (chain.size() < 2 || llvm::none_of(chain, [&](Value factor) { return fillsIn(factor); }))
      return std::nullopt;
    const auto isAsWide = [&](Value factor) {
      return llvm::is_contained(modes, shapes.getRows(factor));
    };
    const Value *cut =
        std::ranges::min_element(chain.begin() + 1, chain.end(), {}, [&](Value factor) {
          return std::pair(shapes.getRows(factor).estimate, isAsWide(factor));
        });
    // The dense copy of a sparse half would be as large as the model.
    if (isAsWide(*cut) && llvm::any_of(chain, [&](Value factor) { return isSparse(factor); }))
      return std::nullopt;
    const Extent width = shapes.getRows(*cut);
    const size_t count = cut - chain.begin();
    const Value left =
        builder.convert(builder.product(ArrayRef(chain).take_front(count)), {modes[0], width});
    const Value right = builder.convert(
        builder.product(transposeChain(ArrayRef(chain).drop_front(count))), {modes[1], width});
    return Term{coefficient, {{left, {0, 2}}, {right, {1, 2}}}, {modes[0], modes[1], width}};
  }

  TensorBuilder &builder;
  const Shapes &shapes;
  const Extents modes;
  unsigned opened = 0;
};

/// Builds the op for a tensor and the terms of its model.
class FitBuilder {
public:
  FitBuilder(TensorBuilder &builder, Value tensor, ArrayRef<Term> terms)
      : builder(builder), tensor(tensor), terms(terms), modes(builder.shapes.getExtents(tensor)) {}

  Value build(Value norm) {
    addInput({tensor, getModes()}, 0);
    size_t summed = 0;
    for (const Term &term : terms) {
      addInput({term.coefficient, {}}, 0);
      for (const Factor &factor : term.factors)
        addInput(factor, summed);
      summed += term.extents.size() - modes.size();
    }
    const Value square = terms.empty() ? builder.number(0) : multiplyOut(norm);
    return builder.create<FitOp>({}, inputs, norm, square, builder.rewriter.getArrayAttr(indices));
  }

private:
  Subscripts getModes() const { return llvm::to_vector<4>(llvm::seq(modes.size())); }

  /// `summed` counts the summed indices of the earlier terms.
  void addInput(const Factor &factor, size_t summed) {
    IndexNames names;
    for (const size_t index : factor.subscripts)
      names.push_back(nameIndex(index < modes.size() ? index : index + summed));
    inputs.push_back(factor.value);
    indices.push_back(getIndexNamesAttr(builder.rewriter.getContext(), names));
  }

  /// The sum of the products of corresponding elements.
  Value innerProduct(const Term &first, const Term &second) {
    EinsumBuilder product(builder, /*opensSums=*/true);
    const Subscripts shared = product.addIndices(modes);
    for (const Term *term : {&first, &second}) {
      const Subscripts own =
          concatenate(shared, product.addIndices(ArrayRef(term->extents).drop_front(modes.size())));
      for (auto [value, subscripts] : term->factors) {
        for (size_t &index : subscripts)
          index = own[index];
        product.multiply(value, subscripts);
      }
    }
    return builder.scale(first.coefficient, builder.scale(second.coefficient, product.finish({})));
  }

  /// |X - M|^2 as |X|^2 - 2 <X, M> + |M|^2. `norm` may be |X| already.
  Value multiplyOut(Value norm) {
    if (auto known = norm.getDefiningOp<NormOp>(); !known || known.getInput() != tensor)
      norm = builder.create<NormOp>({}, tensor);
    const Term data{builder.number(-2), {{tensor, getModes()}}, modes};
    SmallVector<Value> parts{builder.scale(norm, norm)};
    for (const auto &[position, term] : llvm::enumerate(terms)) {
      parts.push_back(innerProduct(data, term));
      parts.push_back(innerProduct(term, term));
      for (const Term &earlier : terms.take_front(position)) {
        const Value product = innerProduct(earlier, term);
        parts.push_back(builder.scale(builder.number(2), product));
      }
    }
    return builder.sum(parts);
  }

  TensorBuilder &builder;
  const Value tensor;
  const ArrayRef<Term> terms;
  const Extents modes;
  SmallVector<Value> inputs;
  SmallVector<Attribute> indices;
};

/// The `M` of `-M`, or null.
Value matchNegation(Value value) {
  auto scale = value.getDefiningOp<ScaleOp>();
  APFloat factor(0.0);
  return scale && matchPattern(scale.getFactor(), m_ConstantFloat(&factor)) &&
                 factor.isExactlyValue(-1)
             ? scale.getInput()
             : Value();
}

/// The fit of a formed difference X - M becomes that of X and the terms of M.
///
/// Guarded: the square is multiplied out, and loses to cancellation what the residual is smaller
/// than its terms. The op tests for that, and then adds up the residual itself.
struct OpenModel : ShapedPattern<FitOp> {
  using ShapedPattern::ShapedPattern;

  LogicalResult matchAndRewrite(FitOp op, PatternRewriter &rewriter) const override {
    Value residual = op.getInputs().front();
    if (auto reshape = residual.getDefiningOp<ReshapeOp>())
      residual = reshape.getInput();
    auto difference = residual.getDefiningOp<SumOp>();
    if (op.getInputs().size() != 1 || !difference || difference.getTerms().size() != 2)
      return failure();
    Value tensor = difference.getTerms().front();
    const Value negated = difference.getTerms().back();
    auto unfolded = tensor.getDefiningOp<ReshapeOp>();
    if (!unfolded && !matchNegation(negated))
      return failure();

    TensorBuilder builder(rewriter, shapes, op);
    Model model(builder, shapes.getExtents(tensor));
    if (unfolded) {
      // The tensor may be sparse, so it is the model that takes the other's shape.
      tensor = unfolded.getInput();
      tensor = builder.sum({tensor, builder.reshape(negated, shapes.getExtents(tensor))});
    } else {
      model.add(builder.number(1), matchNegation(negated));
    }
    if (!model.formed.empty()) {
      const Value formed = builder.sum(model.formed);
      tensor = builder.sum({tensor, builder.scale(builder.number(-1), formed)});
    }
    builder.replaceWith(FitBuilder(builder, tensor, model.terms).build(op.getNorm()));
    return success();
  }
};

} // namespace

void populateFitPatterns(RewritePatternSet &patterns, Shapes &shapes) {
  patterns.add<OpenModel>(patterns.getContext(), shapes);
}

} // namespace texc::canonicalize
