#include "compiler/Transforms/Sparse/NestWriter.h"

#include "compiler/Transforms/LinearAlgebra/Einsums.h"
#include "dialects/Algebra/AlgebraOps.h"

using namespace mlir;
using namespace texc::algebra;
using texc::la::Expr;
using texc::la::Indexed;
using texc::la::Kind;
using texc::la::Method;
using texc::la::Network;

namespace texc::sparse {
namespace {

/// How a value is to be stored. A sparse term of a sum may leave its scalar to that.
enum class Storage : std::uint8_t { Dense, Sparse, SparseTerm };

/// A view is a product of one factor, whose result has the order of modes that is wanted.
class NestWriter : la::AlgebraWriter {
public:
  NestWriter(la::Program &program, const la::Plan &plan, const SparsityAnalysis &analysis)
      : AlgebraWriter(program, nullptr, la::Products::Variadic), plan(plan), analysis(analysis) {}

  /// Notes the name of one of the program's values. Later steps may read one that `isDense`
  /// throughout.
  void remember(Value value, bool isDense) {
    const Expr expr = program.expressions().lookup(value);
    if (const auto name = dyn_cast<NameLoc>(value.getLoc()))
      names.try_emplace(pool.ungroup(expr), name);
    if (isDense)
      for (const Expr same : {expr, pool.ungroup(expr)})
        originals[same] = value;
  }

  Value writeRoot(Value value, Expr expr) {
    builder.setInsertionPoint(value.getDefiningOp());
    const auto name = dyn_cast<NameLoc>(value.getLoc());
    location = name ? name.getChildLoc() : value.getLoc();
    const Storage storage = analysis.isSparse(value) ? Storage::Sparse : Storage::Dense;
    Value result;
    if (expr->isScalar()) {
      result = store(convert(write(expr), value.getType()), storage);
    } else {
      Network view;
      for (const Extent &extent : program.extents().getExtents(value))
        view.result.push_back(view.addIndex(extent));
      view.factors = {
          {expr, la::Pool::isTensor(expr) ? view.result : view.significant(view.result)}};
      result = writeView(view, pool.constant(1), storage);
    }
    giveName(result, name);
    return result;
  }

private:
  Value provide(Expr expr) override {
    if (expr->kind == Kind::Operand && analysis.isSparse(program.valueOf(expr)))
      return readOnlyElement(program.valueOf(expr));
    if (expr->readsSparse)
      return convert(writeView(viewOf(expr), pool.constant(1), Storage::Dense),
                     typeOf(expr->shape));
    if (const Value original = originals.lookup(expr))
      return convert(original, typeOf(expr->shape));
    if (const Value twin = originals.lookup(pool.transpose(expr)))
      return convert(create<TransposeOp>(twin), typeOf(expr->shape));
    return {};
  }

  /// A sparse matrix of one row and column is a scalar to the planner.
  Value readOnlyElement(Value matrix) {
    IndexNames indices{"i", "j"};
    indices.truncate(cast<ShapedType>(matrix.getType()).getRank());
    return create<EinsumOp>(program.elementType(), ValueRange(matrix),
                            ArrayRef<IndexNames>(indices), IndexNames());
  }

  /// The user's name, for comments, on an op that this has just written.
  void giveName(Value value, NameLoc name) {
    if (name && value.use_empty() && value.getLoc() == location)
      value.setLoc(name);
  }

  Network viewOf(Expr expr) {
    Network view;
    for (auto [extent, name] : llvm::zip_equal(pool.modesOf(expr->shape), pool.modeNames(expr)))
      view.result.push_back(view.addIndex(extent, name));
    return view.with({{expr, view.result}}, view.result);
  }

  /// Follows rewrites and permutations to the step that computes `factor`, and returns whether
  /// nothing else reads that.
  bool resolve(Indexed &factor) {
    bool isExclusive = true;
    const auto turnTo = [&](Expr expr) {
      if (std::exchange(factor.expr, expr) != expr && factor.indices.size() == 2)
        std::swap(factor.indices[0], factor.indices[1]);
    };
    while (pool.ungroup(factor.expr)->readsSparse) {
      const la::Plan::Entry entry = plan[factor.expr];
      turnTo(entry.expr);
      isExclusive &= entry.uses == 1;
      if (entry.alternative.method == Method::Rewrite)
        factor.expr = entry.alternative.operands.front();
      else if (const std::optional<Indexed> base = la::lookThroughPermutation(pool, factor))
        factor = *base;
      else
        return isExclusive && !stored.contains(factor.expr);
    }
    factor.expr = pool.ungroup(factor.expr);
    if (factor.expr->kind == Kind::Transpose ||
        (factor.expr->kind != Kind::Operand && !originals.contains(factor.expr) &&
         originals.contains(pool.transpose(factor.expr))))
      turnTo(pool.transpose(factor.expr));
    return false;
  }

  Value writeView(Network view, Expr coefficient, Storage storage) {
    if (resolve(view.factors.front()))
      if (const Value computed = compute(view, coefficient, storage)) {
        if (coefficient->isConstant(1) && view.factors.front().indices == view.result)
          giveName(computed, names.lookup(view.factors.front().expr));
        return computed;
      }
    return writeEinsum(view, coefficient, storage);
  }

  /// Takes the step of the factor of `view` as the view has it. Null if that cannot be done.
  Value compute(const Network &view, Expr coefficient, Storage storage) {
    const auto &[expr, indices] = view.factors.front();
    const la::Alternative &alternative = plan[expr].alternative;
    if (alternative.method == Method::Add && coefficient->isConstant(1))
      return writeSum(view, alternative.operands, storage);
    // The one permutation that is a step of its own drops modes of extent 1.
    if (alternative.method != Method::Nest && expr->kind != Kind::Network)
      return {};
    Network nest = alternative.nest ? *alternative.nest : pool.networkOf(expr);
    const la::IndexList modes = std::exchange(nest.result, {});
    for (const la::Index index : view.result) {
      const auto *place = llvm::find(indices, index);
      nest.result.push_back(place == indices.end() ? nest.addIndex({})
                                                   : modes[place - indices.begin()]);
    }
    return writeEinsum(nest, coefficient, storage);
  }

  /// Lets each nest add to what is there.
  ///
  /// Always safe: putting off a product, which is rounded anyway, and swapping the first two terms.
  /// Never: reordering the others. (X - Y) + Z is not (X + Z) - Y.
  Value writeSum(const Network &view, ArrayRef<Expr> operands, Storage storage) {
    const auto isNest = [&](Expr term) {
      const Expr body = pool.split(term).body;
      return storage == Storage::Dense && body->readsSparse;
    };
    la::Exprs terms(operands);
    // A sparse sum goes on from a bracket that stands first, without storing it apart.
    while (storage != Storage::Dense && terms.front()->kind == Kind::Sum) {
      const la::Plan::Entry first = plan[terms.front()];
      if (first.expr != terms.front() || first.uses > 1 || first.alternative.method != Method::Add)
        break;
      terms = la::join(first.alternative.operands, ArrayRef(terms).drop_front());
    }
    std::ranges::stable_partition(
        terms, [&](Expr term) { return !isNest(term) || !pool.isRounded(term, {}); });
    const auto rank = [&](Expr term) {
      return std::pair(isNest(term), pool.split(term).coefficient->number < 0);
    };
    if (terms.size() > 1 && rank(terms[1]) < rank(terms[0]))
      std::swap(terms[0], terms[1]);
    if (terms.size() > 1 && storage == Storage::Sparse)
      storage = Storage::SparseTerm;

    SmallVector<Value> values;
    bool endsInNest = false;
    for (const Expr term : terms) {
      if ((std::exchange(endsInNest, isNest(term)) || isNest(term)) && values.size() > 1)
        values = {create<SumOp>(values)};
      const auto [coefficient, body] = pool.split(term);
      values.push_back(writeView(view.with({{body, view.factors.front().indices}}, view.result),
                                 coefficient, storage));
    }
    return values.size() == 1 ? values.front() : create<SumOp>(values);
  }

  /// The value of a resolved expression, which is sparse if that is.
  Value getValue(Expr expr) {
    if (expr->kind == Kind::Operand && !expr->isScalar())
      return program.valueOf(expr);
    if (!expr->readsSparse)
      return write(expr);
    if (const Value known = stored.lookup(expr))
      return known;
    const Storage storage = pool.sparsityOf(expr) ? Storage::Sparse : Storage::Dense;
    Value value;
    if (expr->kind == Kind::DiagonalMatrix) {
      value = getSparseDiagonal(expr);
    } else if (expr->kind == Kind::Pattern) {
      const Value mask = writeView(viewOf(expr->operand()), pool.constant(1), storage);
      value = create<PatternOp>(mask.getType(), mask);
    } else {
      value = compute(viewOf(expr), pool.constant(1), storage);
    }
    giveName(value, names.lookup(expr));
    return stored[expr] = value;
  }

  /// A diagonal matrix, as its diagonal times a sparse identity.
  Value getSparseDiagonal(Expr matrix) {
    if (const Value known = stored.lookup(matrix))
      return known;
    const Value identity = store(write(pool.identity(matrix->shape)), Storage::Sparse);
    if (matrix->kind == Kind::Identity)
      return stored[matrix] = identity;
    const Value diagonal =
        matrix->kind == Kind::DiagonalMatrix
            ? writeView(viewOf(matrix->operand()), pool.constant(1),
                        matrix->readsSparse ? Storage::Sparse : Storage::Dense)
            : create<DiagonalOp>(typeOf({matrix->shape.rows, {}}), write(matrix));
    Network nest = viewOf(matrix);
    nest.factors.push_back({nullptr, {nest.result.front()}});
    return stored[matrix] =
               store(createEinsum(builder, location, program, nest, {{identity}, {diagonal}}),
                     Storage::Sparse);
  }

  Value store(Value value, Storage storage) {
    return storage == Storage::Dense ? value : create<SparseOp>(value.getType(), value);
  }

  Value writeEinsum(Network step, Expr coefficient, Storage storage) {
    for (Indexed &factor : step.factors)
      resolve(factor);
    const bool isSparse = storage != Storage::Dense;
    const bool isNest = llvm::any_of(step.factors, [&](const Indexed &factor) {
      return pool.sparsityOf(factor.expr) || (isSparse && la::isDiagonalMatrix(factor.expr));
    });
    SmallVector<la::EinsumInput> inputs;
    for (const Indexed &factor : step.factors)
      inputs.push_back({isNest && la::isDiagonalMatrix(factor.expr) ? getSparseDiagonal(factor.expr)
                                                                    : getValue(factor.expr)});
    const Value scalar = coefficient->isConstant(1) ? Value() : write(coefficient);
    const auto scaled = [&](Value value) { return scalar ? scale(scalar, value) : value; };

    const Value first = inputs.front().value;
    const bool isCopy = inputs.size() == 1 && step.factors.front().indices == step.result &&
                        getModes(first).size() == step.result.size();
    if (!isNest)
      return store(scaled(isCopy ? first : createEinsum(builder, location, program, step, inputs)),
                   storage);
    // Never: multiplying by a reciprocal, which may overflow where the quotient does not.
    const bool divides = la::divides(coefficient) && !coefficient->isConstant() &&
                         program.expressions().getDivisions() == analysis::Divisions::Stay;
    if (isCopy && ((storage == Storage::SparseTerm && !divides) || (isSparse && !scalar)))
      return scaled(first);
    const bool dividesAfter = divides && !isSparse;
    Value nest = createEinsum(builder, location, program, step, inputs,
                              scalar && !dividesAfter ? scalar : ValueRange());
    if (!isSparse && pool.measure(step).inferSparsity())
      nest = create<DenseOp>(nest.getType(), nest);
    return dividesAfter ? scaled(nest) : store(nest, storage);
  }

  const la::Plan &plan;
  const SparsityAnalysis &analysis;
  /// The values of the program's dense expressions so far, and the names of all.
  DenseMap<Expr, Value> originals;
  DenseMap<Expr, NameLoc> names;
  /// The steps that have been written as they stand, and the sparse forms of diagonal matrices.
  DenseMap<Expr, Value> stored;
};

} // namespace

void writeNests(la::Program &program, const la::Plan &plan, ArrayRef<la::Program::Result> roots,
                const Slice &slice, const SparsityAnalysis &analysis) {
  NestWriter writer(program, plan, analysis);
  SmallVector<Value> replacements;
  for (Operation *op : program.ops()) {
    const Value value = op->getResult(0);
    if (const size_t next = replacements.size(); next < roots.size() && roots[next].value == value)
      replacements.push_back(writer.writeRoot(value, roots[next].expr));
    else
      writer.remember(value, !slice.reading.contains(op));
  }
  // A replacement may be the old value of an earlier root.
  for (auto [root, replacement] : llvm::reverse(llvm::zip_equal(roots, replacements)))
    Value(root.value).replaceAllUsesWith(replacement);
}

} // namespace texc::sparse
