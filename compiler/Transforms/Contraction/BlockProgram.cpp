#include "compiler/Transforms/Contraction/BlockProgram.h"

#include "compiler/Analysis/Cuts.h"
#include "compiler/Analysis/Divisions.h"
#include "compiler/Analysis/Estimates.h"
#include "compiler/Analysis/Machine.h"
#include "compiler/Analysis/Names.h"
#include "compiler/Transforms/Contraction/Permutations.h"
#include "dialects/Algebra/AlgebraOps.h"
#include "dialects/Kernel/KernelDialect.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"

#include <limits>

using namespace mlir;
using namespace texc::algebra;
using namespace texc::planning;

namespace texc::contraction {

static int64_t rankOf(Value value) {
  const auto type = dyn_cast<ShapedType>(value.getType());
  return type ? type.getRank() : 0;
}

SmallVector<Block *> findEinsumBlocks(Operation *root) {
  llvm::SetVector<Block *> blocks;
  root->walk([&](EinsumOp einsum) { blocks.insert(einsum->getBlock()); });
  return blocks.takeVector();
}

static Operation *findFunction(Block &block) {
  Operation *parent = block.getParentOp();
  return parent->hasTrait<OpTrait::IsIsolatedFromAbove>()
             ? parent
             : parent->getParentWithTrait<OpTrait::IsIsolatedFromAbove>();
}

/// Whether `op` presents a tensor in a way that any kernel can read at no cost.
///
/// Always safe: a permutation is exact, and a coefficient is one more factor of the product.
static bool isView(Operation *op) {
  if (auto einsum = dyn_cast<EinsumOp>(op))
    return isPermutation(einsum);
  if (auto transpose = dyn_cast<TransposeOp>(op))
    return rankOf(transpose) == 2 && rankOf(transpose.getInput()) == 2;
  return isa<ScaleOp>(op) && rankOf(op->getResult(0)) > 0 && !analysis::isDivision(op);
}

/// Such a promise matters only to linear algebra.
static bool isPromiseAboutInput(Operation *op) {
  if (!isa<AssumeOp>(op))
    return false;
  Operation *source = lookThroughStorageCast(op->getOperand(0)).getDefiningOp();
  return !source || isa<DiagonalMatrixOp>(source) || isView(source);
}

/// Whether `value` is an argument that the function updates, or the variable of a loop.
static bool isUpdated(Value value) {
  const std::optional<analysis::UserName> name = analysis::getUserName(value);
  if (!name || !isa<BlockArgument>(lookThroughStorageCast(value)))
    return false;
  if (getLoopAround(value.getParentBlock()))
    return true;
  const auto results = value.getParentBlock()->getParentOp()->getAttrOfType<ArrayAttr>("res_attrs");
  return results && llvm::any_of(results.getAsRange<DictionaryAttr>(), [&](DictionaryAttr result) {
           return result.get(nameAttr) == StringAttr::get(value.getContext(), name->text);
         });
}

/// Whether a kernel has computed `value` for one reader.
static bool isTemporary(Value value) {
  return value.hasOneUse() && value.getDefiningOp<kernel::KernelOpInterface>();
}

/// The transpose that a loop keeps of a matrix which it has just computed, or null. Reading that
/// spares linear algebra from storing the matrix both ways.
static Value findStoredTranspose(Value matrix) {
  Operation *source = matrix.getDefiningOp();
  Operation *next = source ? source->getNextNode() : nullptr;
  if (!isa_and_present<TransposeOp>(next) || !isView(next) || next->getOperand(0) != matrix ||
      !getLoopAround(next->getBlock()) ||
      !llvm::is_contained(next->getUsers(), &next->getBlock()->back()))
    return {};
  return next->getResult(0);
}

class BlockProgram::Reader {
public:
  Reader(BlockProgram &target, Block &block)
      : target(target), program(target.program), block(block),
        estimates(findFunction(block), target.extents),
        escaping(analysis::findCuts(block.getParentOp(), target.extents)) {}

  void read() {
    loop = getLoopAround(&block);
    for (Operation &op : block)
      if (isa<EinsumOp>(op) ||
          ((isa<SumOp>(op) || isView(&op)) && llvm::any_of(op.getOperands(), [&](Value operand) {
             return rankOf(operand) > 0 && isClaimed(operand);
           })))
        target.claimed.insert(&op);
    for (Operation *op : llvm::reverse(target.claimed))
      countReads(op->getResult(0));
    for (Operation *op : target.claimed)
      if (const Value value = op->getResult(0); escaping.contains(value)) {
        program.results.push_back(tensorFor(value));
        target.originals.push_back(value);
      }
  }

private:
  bool isClaimed(Value value) const { return target.claimed.contains(value.getDefiningOp()); }

  Index addIndex(Extent extent, const std::string &name) {
    return program.addIndex(estimates.refine(extent), name);
  }

  void countReads(Value value) {
    int count = 0;
    for (Operation *user : value.getUsers()) {
      if (!target.claimed.contains(user) || rankOf(value) == 0)
        escaping.insert(value);
      else if (const Value result = user->getResult(0); isView(user) && !escaping.contains(result))
        count += reads.lookup(result);
      else
        ++count;
    }
    reads[value] = count;
  }

  /// Whether `value` has to exist only for the op that reads it.
  ///
  /// Never: opening a value that is read twice. The Gram matrix of a product would square what
  /// cancels in it, and a correction would miss the rounding errors that it is to correct.
  bool isPrivate(Value value) const {
    return isClaimed(value) && !escaping.contains(value) && reads.lookup(value) <= 1;
  }

  TensorId tensorFor(Value value) {
    if (const auto found = tensors.find(value); found != tensors.end())
      return found->second;
    TensorId tensor = program.tensors.size();
    if (isClaimed(value)) {
      Definition definition;
      for (const Extent &extent : target.extents.getExtents(value))
        definition.indices.push_back(addIndex(extent, ""));
      addTermsOf(value.getDefiningOp(), {{}, value, definition.indices}, definition);
      tensor = program.define(std::move(definition));
      // Never: dropping the brackets of X[a,b] - X[b,a]. Both see one rounding, which cancels.
      program.tensors[tensor].rounded &= reads.lookup(value) <= 1;
      // A long sum goes on, after a cut, in the same array.
      program.tensors[tensor].isTemporary = escaping.contains(value) && value.hasOneUse();
    } else {
      const bool isInvariant = loop && loop.isDefinedOutsideOfLoop(value);
      program.tensors.push_back({.isUpdated = !isInvariant && isUpdated(value),
                                 .isTemporary = !isInvariant && isTemporary(value)});
      target.setValue(tensor, value);
    }
    return tensors[value] = tensor;
  }

  /// A value, read with some indices and scaled.
  struct Read {
    Coefficient coefficient;
    Value value;
    IndexList indices;
  };

  Coefficient coefficientOf(Value scalar) {
    if (FloatAttr constant; matchPattern(scalar, m_Constant(&constant)))
      return {constant.getValueAsDouble()};
    if (!llvm::is_contained(target.scalars, scalar))
      target.scalars.push_back(scalar);
    return {1,
            {static_cast<unsigned>(llvm::find(target.scalars, scalar) - target.scalars.begin())}};
  }

  /// The reads of an einsum's inputs, given the indices of its result.
  SmallVector<Read> readInputs(EinsumOp einsum, const IndexList &result) {
    llvm::StringMap<Index> named;
    for (auto [name, index] : llvm::zip_equal(einsum.getResultNames(), result)) {
      named[name] = index;
      // Those of a permutation are made up, unless the user wrote it.
      if (program.indexNames[index].empty() ||
          (!isPermutation(einsum) && settled.insert(index).second))
        program.indexNames[index] = name;
    }
    SmallVector<Read> inputs;
    for (auto [position, input] : llvm::enumerate(einsum.getInputs())) {
      IndexList indices;
      for (auto [name, extent] :
           llvm::zip_equal(einsum.getInputNames(position), target.extents.getExtents(input))) {
        if (!named.contains(name))
          settled.insert(named[name] = addIndex(extent, name));
        indices.push_back(named[name]);
      }
      inputs.push_back({{}, input, indices});
    }
    return inputs;
  }

  /// The read of a view's input that equals `read` of its result.
  Read lookThrough(Operation *view, Read read) {
    read.value = view->getOperand(isa<ScaleOp>(view) ? 1 : 0);
    if (auto scale = dyn_cast<ScaleOp>(view))
      read.coefficient = read.coefficient * coefficientOf(scale.getFactor());
    else if (auto einsum = dyn_cast<EinsumOp>(view))
      read.indices = readInputs(einsum, read.indices).front().indices;
    else if (isa<TransposeOp>(view))
      std::swap(read.indices[0], read.indices[1]);
    return read;
  }

  Read lookThroughViews(Read read) {
    while (Operation *op = read.value.getDefiningOp()) {
      if (!isPromiseAboutInput(op) && (!isView(op) || escaping.contains(read.value)))
        break;
      read = lookThrough(op, std::move(read));
    }
    if (const Value stored = findStoredTranspose(read.value); stored && !isClaimed(read.value))
      return {read.coefficient, stored, {read.indices[1], read.indices[0]}};
    return read;
  }

  /// Adds `read` of the result of `op` to a sum.
  void addTermsOf(Operation *op, const Read &read, Definition &sum) {
    if (isView(op)) {
      addTerms(lookThrough(op, read), sum);
    } else if (isa<SumOp>(op)) {
      for (const Value term : op->getOperands())
        addTerms({read.coefficient, term, read.indices}, sum);
    } else {
      addProduct(read.coefficient, readFactors(cast<EinsumOp>(op), read.indices), sum);
    }
  }

  void addTerms(const Read &viewed, Definition &sum) {
    const Read read = lookThroughViews(viewed);
    if (!isPrivate(read.value))
      addProduct({}, {read}, sum);
    else if (auto inner = read.value.getDefiningOp<SumOp>())
      addBracket(inner, read, sum);
    else
      addTermsOf(read.value.getDefiningOp(), read, sum);
  }

  void addBracket(SumOp op, const Read &read, Definition &sum) {
    Definition inner{read.indices, {}};
    addTermsOf(op, {{}, read.value, read.indices}, inner);
    auto place = sum.terms.end();
    if (!program.mayDropBrackets(inner, read.coefficient, sum.terms.empty())) {
      if (sum.terms.size() > 1 || !program.mayDropBrackets(inner, read.coefficient, true)) {
        sum.terms.push_back({read.coefficient, {{program.define(std::move(inner)), read.indices}}});
        return;
      }
      // Always safe: Z + (X - Y) is the same number as (X - Y) + Z.
      place = sum.terms.begin();
    }
    for (Term &term : inner.terms)
      term.coefficient = read.coefficient * term.coefficient;
    sum.terms.insert(place, inner.terms.begin(), inner.terms.end());
  }

  SmallVector<Read> readFactors(EinsumOp einsum, const IndexList &indices) {
    return llvm::map_to_vector(readInputs(einsum, indices),
                               [&](const Read &input) { return lookThroughViews(input); });
  }

  /// Sums over one index of each diagonal matrix, which leaves its diagonal.
  ///
  /// Always safe: only zeros are left out, here and in `absorbIdentity`.
  static void contractDiagonals(SmallVectorImpl<Read> &factors, const IndexList &result) {
    for (Read &factor : factors) {
      auto matrix = factor.value.getDefiningOp<DiagonalMatrixOp>();
      if (!matrix || without(factor.indices, result).empty())
        continue;
      const Index summed = without(factor.indices, result).back();
      const Index other = factor.indices[factor.indices[0] == summed ? 1 : 0];
      factor = {factor.coefficient, matrix.getInput(), {other}};
      for (Read &each : factors)
        planning::rename(each.indices, summed, other);
    }
  }

  /// Whether `factor` is an identity matrix that can be left out. If so, renames one of its indices
  /// to the other.
  bool absorbIdentity(const Read &factor, MutableArrayRef<Read> factors, const IndexList &result) {
    if (!factor.value.getDefiningOp<IdentityOp>() ||
        program.extents[factor.indices[0]] != program.extents[factor.indices[1]])
      return false;
    if (program.extents[factor.indices[0]].isOne())
      return true;
    for (const Index summed : without(factor.indices, result)) {
      const Index other = factor.indices[factor.indices[0] == summed ? 1 : 0];
      if (llvm::count_if(factors, [&](const Read &each) {
            return llvm::is_contained(each.indices, summed);
          }) < 2)
        continue;
      for (Read &each : factors)
        planning::rename(each.indices, summed, other);
      return true;
    }
    return false;
  }

  void addProduct(const Coefficient &coefficient, SmallVector<Read> factors, Definition &sum) {
    contractDiagonals(factors, sum.indices);
    Term term{coefficient, {}};
    for (size_t position = factors.size(); position-- > 0;)
      if (absorbIdentity(factors[position], factors, sum.indices)) {
        term.coefficient = term.coefficient * factors[position].coefficient;
        factors.erase(factors.begin() + position);
      }
    for (const Read &factor : factors) {
      term.coefficient = term.coefficient * factor.coefficient;
      if (factor.indices.empty())
        term.coefficient = term.coefficient * coefficientOf(factor.value);
      else
        term.factors.push_back({tensorFor(factor.value), factor.indices});
    }
    sum.terms.push_back(std::move(term));
  }

  BlockProgram &target;
  TensorProgram &program;
  Block &block;
  const analysis::Estimates estimates;
  RepeatOp loop;
  llvm::DenseMap<Value, TensorId> tensors;
  /// How often the program reads each claimed value, and which of them other ops read or are cuts.
  llvm::DenseMap<Value, int> reads;
  llvm::DenseSet<Value> escaping;
  /// The indices that have the user's name.
  llvm::DenseSet<Index> settled;
};

BlockProgram::BlockProgram(Block &block) : extents(findFunction(block)) {
  Reader(*this, block).read();
}

Type BlockProgram::getElementType() const {
  return getElementTypeOrSelf(claimed.front()->getResult(0));
}

double BlockProgram::elementsIn(int64_t bytes) const {
  if (bytes == 0)
    return std::numeric_limits<double>::infinity();
  return static_cast<double>(bytes) / analysis::getScalarBytes(getElementType());
}

SmallVector<Extent> BlockProgram::getExtents(ArrayRef<Index> indices) const {
  return llvm::map_to_vector(indices, [&](Index index) { return program.extents[index]; });
}

Value BlockProgram::createCoefficient(OpBuilder &builder, Location location,
                                      const Coefficient &coefficient, Type element) const {
  Value product;
  if (coefficient.constant != 1 || coefficient.scalars.empty())
    product = arith::ConstantOp::create(builder, location,
                                        builder.getFloatAttr(element, coefficient.constant));
  for (const unsigned scalar : coefficient.scalars)
    product = product ? arith::MulFOp::create(builder, location, product, scalars[scalar])
                      : scalars[scalar];
  return product;
}

void BlockProgram::commit() {
  // A replacement may itself be an old value that has one, if a scalar was only passed on.
  for (auto [tensor, original] : llvm::reverse(llvm::zip_equal(program.results, originals)))
    original.replaceAllUsesWith(getValue(tensor));

  llvm::SetVector<Operation *> dead = std::move(claimed);
  while (!dead.empty()) {
    Operation *op = dead.pop_back_val();
    const SmallVector<Value> operands(op->getOperands());
    op->erase();
    for (const Value operand : operands)
      if (Operation *source = operand.getDefiningOp(); source && isOpTriviallyDead(source))
        dead.insert(source);
  }
}

} // namespace texc::contraction
