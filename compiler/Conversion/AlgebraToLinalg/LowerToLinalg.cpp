#include "compiler/Analysis/Remarks.h"
#include "compiler/Conversion/AlgebraToLinalg/LinalgBuilder.h"
#include "compiler/Conversion/Parts.h"
#include "compiler/Conversion/Passes.h"
#include "compiler/Conversion/Repeat.h"
#include "compiler/Conversion/Tensors.h"
#include "dialects/Algebra/ElementTypes.h"
#include "dialects/Algebra/Visit.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace texc::algebra;
using mlir::sparse_tensor::ConvertOp;

namespace texc::conversion {

#define GEN_PASS_DEF_LOWERTOLINALGPASS
#include "compiler/Conversion/Passes.h.inc"

namespace {

unsigned rankOf(Type type) {
  const auto shaped = dyn_cast<ShapedType>(type);
  return shaped ? shaped.getRank() : 0;
}

/// As many of a matrix's two loops as `type` has dimensions. The others have the extent 1.
Loops asMatrix(Type type, unsigned rows, unsigned columns) {
  Loops loops{rows, columns};
  loops.resize(rankOf(type));
  return loops;
}

bool isSparse(Value value) { return value.getDefiningOp<SparseOp>() != nullptr; }

bool touchesSparse(Operation *op) {
  return isa<DenseOp>(op) || llvm::any_of(op->getOperands(), isSparse) ||
         llvm::any_of(op->getUsers(), llvm::IsaPred<SparseOp>);
}

bool isInScope(Operation *op, Scope scope) {
  if (scope == Scope::All)
    return true;
  return touchesSparse(op) &&
         (scope == Scope::Sparse || llvm::any_of(op->getUsers(), llvm::IsaPred<SparseOp>) ||
          (isa<EinsumOp>(op) && op->getNumOperands() > 2));
}

/// Whether the sum that `einsum` is a term of will lower it, to accumulate into the earlier terms.
bool isLeftToSum(EinsumOp einsum) {
  if (!einsum || !einsum->hasOneUse() || touchesSparse(einsum))
    return false;
  OpOperand &use = *einsum->use_begin();
  return isa<SumOp>(use.getOwner()) && use.getOperandNumber() > 0 &&
         use.getOwner()->getBlock() == einsum->getBlock() && !touchesSparse(use.getOwner());
}

/// The tensor with an encoding that the plain `value` was converted from, or null.
Value findEncoded(Value value) {
  if (auto cast = value.getDefiningOp<tensor::CastOp>())
    value = cast.getSource();
  auto convert = value.getDefiningOp<ConvertOp>();
  return convert && isEncoded(convert.getSource().getType()) ? convert.getSource() : Value();
}

/// `type` as CSR or, at another rank, as CSF.
RankedTensorType withDefaultEncoding(Type type) {
  using sparse_tensor::LevelFormat;
  SmallVector<sparse_tensor::LevelType> levels(rankOf(type), LevelFormat::Compressed);
  if (levels.size() == 2)
    levels[0] = LevelFormat::Dense;
  return cast<RankedTensorType>(type).cloneWithEncoding(
      sparse_tensor::SparseTensorEncodingAttr::get(type.getContext(), levels));
}

/// The type to compute the result of `op` in. It has an encoding if the result is asked for as
/// sparse, or is an intermediate that only sparse tensors go into.
Type chooseType(Operation *op) {
  const Type type = op->getResult(0).getType();
  if (!isa<EinsumOp, SumOp, ScaleOp, TransposeOp>(op) || llvm::none_of(op->getOperands(), isSparse))
    return type;
  for (Operation *user : op->getUsers())
    if (isa<SparseOp>(user)) {
      for (Operation *convert : user->getUsers())
        if (isa<ConvertOp>(convert))
          return cast<RankedTensorType>(type).cloneWithEncoding(
              cast<RankedTensorType>(convert->getResult(0).getType()).getEncoding());
      return withDefaultEncoding(type);
    }
  const bool staysSparse = llvm::all_of(op->getOperands(), [](Value operand) {
    return isSparse(operand) || rankOf(operand.getType()) == 0;
  });
  return staysSparse && rankOf(type) > 1 &&
                 llvm::all_of(op->getUsers(), llvm::IsaPred<EinsumOp, SumOp, ScaleOp, TransposeOp>)
             ? withDefaultEncoding(type)
             : type;
}

/// Builds the value of one op. The overloads of `lower` return null for what linalg cannot say.
class Lowering {
public:
  Lowering(Operation *op, PatternRewriter &rewriter)
      : rewriter(rewriter), location(op->getLoc()), linalg(rewriter, location),
        type(chooseType(op)) {}

  Value lower(EinsumOp op, Value start = {}) {
    SmallVector<Subscripted> inputs;
    for (auto [position, input] : llvm::enumerate(op.getInputs()))
      inputs.push_back({stored(input), loopsOf(op.getInputNames(position))});
    return linalg.contract(inputs, loopsOf(op.getResultNames()), type, op.getSizes(), start);
  }

  Value lower(ProductOp op) {
    const ValueRange factors = op.getFactors();
    SmallVector<Subscripted> pair{matrix(factors.front(), 0, factors.size() == 1 ? 2 : 1)};
    for (auto [position, factor] : llvm::enumerate(factors.drop_front())) {
      pair.push_back(matrix(factor, 1, 2));
      if (position + 2 == factors.size())
        break;
      const Type partial = getMatrixType({getMatrixShape(factors.front().getType()).rows,
                                          getMatrixShape(factor.getType()).columns},
                                         getElementTypeOrSelf(type));
      pair = {matrix(linalg.contract(pair, asMatrix(partial, 0, 2), partial), 0, 1)};
    }
    return linalg.contract(pair, asMatrix(type, 0, 2), type);
  }

  Value lower(TransposeOp op) {
    return linalg.contract(matrix(op.getInput(), 0, 1), asMatrix(type, 1, 0), type);
  }
  Value lower(DiagonalOp op) { return linalg.contract(matrix(op.getInput(), 0, 0), {0}, type); }
  Value lower(TraceOp op) { return linalg.contract(matrix(op.getInput(), 0, 0), {}, type); }

  Value lower(NormOp op) { return norms(whole(op.getInput()), {}); }
  Value lower(ColumnNormsOp op) {
    return norms(whole(op.getInput()), {static_cast<unsigned>(op.getMode())});
  }

  /// As written: the residual is formed.
  Value lower(FitOp op) {
    SmallVector<Subscripted> inputs;
    for (auto [input, list] : llvm::zip_equal(op.getInputs(), op.getInputIndices()))
      inputs.push_back({stored(input), loopsOf(getIndexNames(list))});
    const SmallVector<unsigned> bounds = getTermBounds(op.getInputs().getTypes());
    const Type plain = op.getInputs().front().getType();
    Subscripted residual = inputs.front();
    for (auto [begin, end] : llvm::zip(bounds, llvm::drop_begin(bounds))) {
      const Value term =
          linalg.contract(ArrayRef(inputs).slice(begin, end - begin), residual.loops, plain);
      residual.value = linalg.map({residual, {term, residual.loops}}, plain, {},
                                  [](ImplicitLocOpBuilder &b, ValueRange x) -> Value {
                                    return arith::SubFOp::create(b, x[0], x[1]);
                                  });
    }
    ImplicitLocOpBuilder b(location, rewriter);
    const Value distance = norms(residual, {});
    const Value zero = constant(0);
    const Value isExact = arith::CmpFOp::create(b, arith::CmpFPredicate::OEQ, distance, zero);
    const Value ratio = arith::DivFOp::create(b, distance, op.getNorm());
    const Value error = arith::SelectOp::create(b, isExact, zero, ratio);
    return arith::SubFOp::create(b, constant(1), error);
  }

  Value lower(SumOp op) {
    Value sum = op.getTerms().front();
    for (const Value term : op.getTerms().drop_front())
      if (auto einsum = term.getDefiningOp<EinsumOp>(); isLeftToSum(einsum))
        sum = lower(einsum, sum);
      else
        sum = map<arith::AddFOp>({sum, term});
    return sum;
  }

  Value lower(ScaleOp op) { return map<arith::MulFOp>(op.getOperands()); }

  /// Upstream's reshapes have the last index running fastest, so this finds each element itself.
  Value lower(ReshapeOp op) {
    const Value input = op.getInput();
    SmallVector<Value> from;
    for (const unsigned dimension : everyLoop(input))
      from.push_back(createExtent(rewriter, location, input, dimension));
    SmallVector<Value> to;
    auto size = op.getSizes().begin();
    for (const int64_t extent : op.getType().getShape())
      to.push_back(ShapedType::isDynamic(extent)
                       ? *size++
                       : arith::ConstantIndexOp::create(rewriter, location, extent));
    return linalg.map({}, type, op.getSizes(), [&](ImplicitLocOpBuilder &b, ValueRange) -> Value {
      Value offset = arith::ConstantIndexOp::create(b, 0);
      for (const unsigned loop : llvm::reverse(llvm::seq(rankOf(type))))
        offset = arith::AddIOp::create(b, arith::MulIOp::create(b, offset, to[loop]),
                                       LinalgBuilder::counter(b, loop));
      SmallVector<Value> subscripts;
      for (const Value extent : from) {
        subscripts.push_back(arith::RemUIOp::create(b, offset, extent));
        offset = arith::DivUIOp::create(b, offset, extent);
      }
      return tensor::ExtractOp::create(b, input, subscripts);
    });
  }

  Value lower(ElementwiseOp op) {
    return map(op.getInputs(), [&](ImplicitLocOpBuilder &b, ValueRange elements) {
      return createScalarOp(b, b.getLoc(), op.getFunction(), elements);
    });
  }

  Value lower(InverseOp op) {
    if (getMatrixShape(type) != MatrixShape{1, 1})
      return {};
    return map<arith::DivFOp>({constant(1), op.getInput()});
  }

  Value lower(ZeroOp op) { return linalg.zeros(cast<RankedTensorType>(type), op.getSizes()); }
  Value lower(IdentityOp op) { return onDiagonal({constant(1), {}}, op.getSizes()); }

  Value lower(DiagonalMatrixOp op) { return onDiagonal({op.getInput(), {0}}, order(op, 0)); }

  Value lower(BandMatrixOp op) {
    const auto index = [&](uint64_t number) -> Value {
      return arith::ConstantIndexOp::create(rewriter, location, static_cast<int64_t>(number));
    };
    const Value upper = index(op.getUpper());
    const Value last = index(op.getLower() + op.getUpper());
    const Value zero = constant(0);
    return linalg.map({}, type, order(op, 1), [&](ImplicitLocOpBuilder &b, ValueRange) -> Value {
      const Value j = LinalgBuilder::counter(b, 1);
      // Above the band the row wraps around, and so is too large as well.
      const Value row = arith::SubIOp::create(
          b, arith::AddIOp::create(b, upper, LinalgBuilder::counter(b, 0)), j);
      const Value element = tensor::ExtractOp::create(
          b, op.getInput(), ValueRange{arith::MinUIOp::create(b, row, last), j});
      return arith::SelectOp::create(
          b, arith::CmpIOp::create(b, arith::CmpIPredicate::ule, row, last), element, zero);
    });
  }

  /// A tensor without an encoding stores what is not zero.
  Value lower(PatternOp op) {
    const Value zero = constant(0);
    return linalg.map({{op.getInput(), everyLoop(op.getInput())}}, type, {},
                      [&](ImplicitLocOpBuilder &b, ValueRange x) -> Value {
                        return arith::UIToFPOp::create(
                            b, zero.getType(),
                            arith::CmpFOp::create(b, arith::CmpFPredicate::UNE, x[0], zero));
                      });
  }

  Value lower(PositionsOp op) {
    const Value one = constant(1);
    return linalg.map({}, type, op.getSizes(), [&](ImplicitLocOpBuilder &b, ValueRange) -> Value {
      const Value i = arith::IndexCastOp::create(b, b.getI64Type(), LinalgBuilder::counter(b, 0));
      return arith::AddFOp::create(b, arith::SIToFPOp::create(b, one.getType(), i), one);
    });
  }

  Value lower(ReduceOp op) {
    const Function &function = *findFunction(op.getFunctionName());
    const Value neutral = constant(getNeutralElement(function));
    return linalg.reduce(op.getInput(), op.getKept(), neutral,
                         [&](ImplicitLocOpBuilder &b, ValueRange elements) {
                           return createScalarOp(b, b.getLoc(), function, elements);
                         });
  }

  template <class Op>
    requires llvm::is_one_of<Op, SliceOp, UpdateOp>::value
  Value lower(Op op) {
    ImplicitLocOpBuilder b(location, rewriter);
    return lowerPart(b, op);
  }

  Value lower(TriangleOp op) {
    const Value zero = constant(0);
    const Value diagonal = arith::ConstantIndexOp::create(rewriter, location, op.getDiagonal());
    const auto isKept = op.getUpper() ? arith::CmpIPredicate::sge : arith::CmpIPredicate::sle;
    return linalg.map({{op.getInput(), {0, 1}}}, type, {},
                      [&](ImplicitLocOpBuilder &b, ValueRange x) -> Value {
                        const Value j = LinalgBuilder::counter(b, 1);
                        const Value own = arith::SubIOp::create(b, j, LinalgBuilder::counter(b, 0));
                        return arith::SelectOp::create(
                            b, arith::CmpIOp::create(b, isKept, own, diagonal), x[0], zero);
                      });
  }

  Value lower(BlocksOp op) {
    ImplicitLocOpBuilder b(location, rewriter);
    const unsigned rank = rankOf(type);
    const Value zero = arith::ConstantIndexOp::create(b, 0);
    Value whole = tensor::EmptyOp::create(b, type, op.getSizes());
    SmallVector<OpFoldResult> corner{zero, zero};
    for (auto [position, block] : llvm::enumerate(op.getBlocks())) {
      SmallVector<OpFoldResult> sizes = tensor::getMixedSizes(b, location, block);
      sizes.resize(2, b.getIndexAttr(1));
      // A vector has no room for a block of one column that is a matrix.
      const Value part = rankOf(block.getType()) > rank
                             ? tensor::CollapseShapeOp::create(b, block, ReassociationIndices{0, 1})
                             : block;
      whole = tensor::InsertSliceOp::create(b, part, whole, ArrayRef(corner).take_front(rank),
                                            ArrayRef(sizes).take_front(rank),
                                            SmallVector<OpFoldResult>(rank, b.getIndexAttr(1)));
      const bool endsRow = (position + 1) % op.getColumns() == 0;
      const unsigned axis = endsRow ? 0 : 1;
      corner[axis] = b.createOrFold<arith::AddIOp>(
          cast<Value>(corner[axis]), getValueOrCreateConstantIndexOp(b, location, sizes[axis]));
      if (endsRow)
        corner[1] = zero;
    }
    return whole;
  }

  Value lower(AssumeOp op) { return op.getInput(); }
  Value lower(DenseOp op) { return op.getInput(); }
  Value lower(SparseOp) { llvm_unreachable("it has a pattern of its own"); }

  template <class Op>
    requires llvm::is_one_of<Op, CholOp, DetOp, DetSignOp, EighOp, ExpmOp, LeadingVectorsOp,
                             LogdetOp, PseudoinverseOp, QrOp, SqrtmOp, SvdOp>::value
  Value lower(Op) {
    return {};
  }

private:
  /// What linalg is to read for an operand: for a sparse one, a tensor with an encoding.
  Value stored(Value operand) {
    auto sparse = operand.getDefiningOp<SparseOp>();
    if (!sparse)
      return operand;
    if (const Value encoded = findEncoded(sparse.getInput()))
      return encoded;
    return ConvertOp::create(rewriter, location, withDefaultEncoding(operand.getType()),
                             sparse.getInput());
  }

  Loops loopsOf(const IndexNames &list) {
    Loops loops;
    for (const std::string &name : list) {
      if (!llvm::is_contained(names, name))
        names.push_back(name);
      loops.push_back(llvm::find(names, name) - names.begin());
    }
    return loops;
  }

  /// The norms over the loops that are not `kept`. A first sum of squares shows which power of two
  /// keeps a second one in range.
  Value norms(const Subscripted &input, const Loops &kept) {
    const double step = getElementInfo(type).rescaling;
    const Value limit = constant(step);
    const Value reciprocal = constant(1 / step);
    const Value one = constant(1);
    const auto choose = [&](ImplicitLocOpBuilder &b, ValueRange x) -> Value {
      const Value isSmall = arith::CmpFOp::create(b, arith::CmpFPredicate::OLT, x[0], reciprocal);
      const Value isLarge = arith::CmpFOp::create(b, arith::CmpFPredicate::OGT, x[0], limit);
      const Value unlessSmall = arith::SelectOp::create(b, isLarge, reciprocal, one);
      return arith::SelectOp::create(b, isSmall, limit, unlessSmall);
    };
    const Value rough = linalg.contract({input, input}, kept, type);
    const Value factor = linalg.map(whole(rough), type, {}, choose);
    const Value squares =
        linalg.contract({input, {factor, kept}, {factor, kept}, input}, kept, type);
    return map<arith::DivFOp>({map<math::SqrtOp>(squares), factor});
  }

  Subscripted matrix(Value operand, unsigned rows, unsigned columns) {
    return {stored(operand), asMatrix(operand.getType(), rows, columns)};
  }

  static Loops everyLoop(Value value) {
    return llvm::to_vector(llvm::seq(rankOf(value.getType())));
  }

  Subscripted whole(Value operand) { return {stored(operand), everyLoop(operand)}; }

  Value constant(double number) {
    return arith::ConstantOp::create(rewriter, location,
                                     rewriter.getFloatAttr(getElementTypeOrSelf(type), number));
  }

  /// The order of the square result of `op`, twice, if it is dynamic.
  SmallVector<Value> order(Operation *op, unsigned dimension) {
    if (cast<ShapedType>(type).hasStaticShape())
      return {};
    return SmallVector<Value>(2, createExtent(rewriter, location, op->getOperand(0), dimension));
  }

  Value map(ValueRange operands, function_ref<Value(ImplicitLocOpBuilder &, ValueRange)> compute) {
    return linalg.map(llvm::map_to_vector(operands, [&](Value operand) { return whole(operand); }),
                      type, {}, compute);
  }

  template <class Op>
  Value map(ValueRange operands) {
    return map(operands, [](ImplicitLocOpBuilder &b, ValueRange elements) -> Value {
      return Op::create(b, elements.front().getType(), elements);
    });
  }

  Value onDiagonal(const Subscripted &diagonal, ValueRange sizes) {
    const Value zero = constant(0);
    return linalg.map(diagonal, type, sizes, [&](ImplicitLocOpBuilder &b, ValueRange x) -> Value {
      const Value i = LinalgBuilder::counter(b, 0);
      const Value j = LinalgBuilder::counter(b, 1);
      return arith::SelectOp::create(b, arith::CmpIOp::create(b, arith::CmpIPredicate::eq, i, j),
                                     x[0], zero);
    });
  }

  PatternRewriter &rewriter;
  Location location;
  LinalgBuilder linalg;
  Type type;
  /// By loop.
  IndexNames names;
};

class LowerAlgebraOp : public OpInterfaceRewritePattern<IndexedOpInterface> {
public:
  LowerAlgebraOp(MLIRContext *context, Scope scope) : Base(context), scope(scope) {}

  LogicalResult matchAndRewrite(IndexedOpInterface op, PatternRewriter &rewriter) const override {
    if (isa<SparseOp>(*op) || !isInScope(op, scope) || isLeftToSum(dyn_cast<EinsumOp>(*op)))
      return failure();
    SmallVector<Operation *> absorbed;
    for (const Value operand : op->getOperands())
      if (isLeftToSum(operand.getDefiningOp<EinsumOp>()))
        absorbed.push_back(operand.getDefiningOp());

    Lowering lowering(op, rewriter);
    auto value = visitOp<Value>(op, [&](auto known) { return lowering.lower(known); });
    if (!value) {
      analysis::reportDecision(
          op, analysis::Outcome::Missed, "LowerToLinalg",
          {{"Op", op->getName().getStringRef().str()}, {"Reason", "linalg has no factorizations"}});
      return failure();
    }
    if (const Type plain = op->getResult(0).getType(); value.getType() != plain)
      value = SparseOp::create(rewriter, op->getLoc(), plain,
                               ConvertOp::create(rewriter, op->getLoc(), plain, value));
    replaceAndTidy(rewriter, op, value);
    for (Operation *einsum : absorbed)
      rewriter.eraseOp(einsum);
    return success();
  }

private:
  Scope scope;
};

/// Removes an `algebra.sparse` once the ops around it are lowered. What is converted back to an
/// encoding never passes through a dense tensor.
struct LowerSparseOp : OpRewritePattern<SparseOp> {
  using Base::Base;

  LogicalResult matchAndRewrite(SparseOp op, PatternRewriter &rewriter) const override {
    const auto isPending = llvm::IsaAndPresentPred<IndexedOpInterface>;
    auto inner = op.getInput().getDefiningOp<SparseOp>();
    if (inner) {
      rewriter.replaceOp(op, inner);
      return success();
    }
    if (isPending(op.getInput().getDefiningOp()) || llvm::any_of(op->getUsers(), isPending))
      return failure();
    const Value encoded = findEncoded(op.getInput());
    for (Operation *user : llvm::to_vector(op->getUsers())) {
      if (!encoded || !isa<ConvertOp>(user))
        continue;
      if (user->getResult(0).getType() == encoded.getType())
        rewriter.replaceOp(user, encoded);
      else
        rewriter.modifyOpInPlace(user, [&] { user->setOperand(0, encoded); });
    }
    replaceAndTidy(rewriter, op, op.getInput());
    return success();
  }
};

struct LowerToLinalg : impl::LowerToLinalgPassBase<LowerToLinalg> {
  using Base::Base;

  void runOnOperation() override {
    RewritePatternSet patterns(&getContext());
    populateLowerToLinalgPatterns(patterns, scope);
    applyInOrder(getOperation(), std::move(patterns));
    RewritePatternSet last(&getContext());
    last.add<LowerSparseOp>(&getContext());
    applyInOrder(getOperation(), std::move(last));
  }
};

} // namespace

void populateLowerToLinalgPatterns(RewritePatternSet &patterns, Scope scope) {
  patterns.add<LowerAlgebraOp>(patterns.getContext(), scope);
  patterns.add<LowerSparseOp>(patterns.getContext());
  if (scope == Scope::All)
    populateRepeatPatterns(patterns);
}

} // namespace texc::conversion
