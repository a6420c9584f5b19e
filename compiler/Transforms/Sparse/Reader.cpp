#include "compiler/Transforms/Sparse/Reader.h"

#include "compiler/Analysis/Divisions.h"
#include "compiler/Analysis/Factors.h"
#include "compiler/Planning/PowerOfTwo.h"
#include "compiler/Transforms/Sparse/Opening.h"

using namespace mlir;
using namespace texc::algebra;

namespace texc::sparse {

std::vector<Term> multiply(const std::vector<Term> &left, const std::vector<Term> &right) {
  std::vector<Term> product;
  for (const Term &first : left)
    for (const Term &second : right) {
      Term &term = product.emplace_back(first);
      term.scalars.append(second.scalars);
      term.leaves.append(second.leaves);
    }
  return product;
}

static bool isPowerOfTwo(Value scalar) {
  FloatAttr constant;
  return matchPattern(scalar, m_Constant(&constant)) &&
         planning::isPowerOfTwo(constant.getValueAsDouble());
}

int Reader::addIndex(Extent extent) {
  flat.extents.push_back(extent);
  flat.names.emplace_back();
  return static_cast<int>(flat.extents.size()) - 1;
}

bool Reader::isExhausted() const {
  constexpr size_t mostOpenedOps = 48;
  return opened >= mostOpenedOps || flat.extents.size() > maxIndices;
}

std::vector<Term> Reader::read(Value value, const Indices &indices, Place place) {
  if (analysis.isDiagonal(value) && (!place.isAlone || flat.whole.sparsity))
    return readDiagonal(value, indices);
  Leaf leaf{value, indices};
  Operation *op = value.getDefiningOp();
  if (!op || isExhausted() || op->hasAttr(sharedAttr))
    return {{.leaves = {leaf}}};
  if (isa<SumOp>(op)) {
    if (place.isAlone)
      return readBracket(op, indices, place);
    leaf.isPending = readOperator(value, analysis).has_value();
  } else if (opensProduct(op, place)) {
    if (place.isAlone || hasOneReader(op, root) || readMultilinear(op, analysis.extents)->isView())
      return open(op, indices, place);
    leaf.isPending = true;
  }
  return {{.leaves = {leaf}}};
}

// Always safe: only zeros are left out.
std::vector<Term> Reader::readDiagonal(Value value, const Indices &indices) {
  const Leaf identity{value, indices, Leaf::Part::Identity};
  if (value.getDefiningOp<IdentityOp>())
    return {{.leaves = {identity}}};
  if (auto assume = value.getDefiningOp<AssumeOp>(); assume && !analysis.isCut(value))
    return readDiagonal(assume.getInput(), indices);
  if (auto scale = value.getDefiningOp<ScaleOp>();
      scale && !keepsDivision(scale) && !analysis.isCut(value))
    return multiply({{.scalars = {scale.getFactor()}}}, readDiagonal(scale.getInput(), indices));
  if (auto matrix = value.getDefiningOp<DiagonalMatrixOp>())
    return {{.leaves = {identity, {matrix.getInput(), {indices[0]}}}}};
  return {{.leaves = {identity, {value, {indices[0]}, Leaf::Part::Diagonal}}}};
}

// Always safe: dropping the brackets where the same numbers are then added in the same order, or
// around a lone stored term, which is no larger than the sum and its rounded products.
// Never: around two, since Z + (X - Y) and a*(X - Y) would round X and Y before they cancel.
std::vector<Term> Reader::readBracket(Operation *sum, const Indices &indices, Place place) {
  const Value value = sum->getResult(0);
  if (isOnlyUsedHere(sum) && analysis.touchesSparse(value)) {
    std::vector<Term> terms = open(sum, indices, place);
    const auto isStored = [&](const Term &term) { return !flat.sums(term, indices); };
    if ((place.isFirst && !place.isScaled) || llvm::count_if(terms, isStored) < 2)
      return terms;
  }
  return {{.leaves = {{value, indices}}}};
}

std::vector<Term> Reader::open(Operation *op, const Indices &indices, Place place) {
  ++opened;
  if (isa<DiagonalMatrixOp>(op))
    return readDiagonal(op->getResult(0), indices);
  if (!isa<SumOp, DenseOp>(op))
    return openProduct(op, indices, place);
  std::vector<Term> terms;
  for (const Value term : op->getOperands()) {
    llvm::append_range(terms, read(term, indices, place));
    place.isFirst = false;
  }
  return terms;
}

/// Our index for each of those of `op`, given those of its result.
Indices Reader::rename(const Multilinear &op, const Indices &result) {
  Indices renamed(op.product.extents.size(), -1);
  for (auto [own, outer] : llvm::zip_equal(op.product.result, result))
    renamed[own] = outer;
  for (const Factor &factor : op.product.factors)
    for (const int own : factor.indices)
      if (renamed[own] < 0)
        renamed[own] = addIndex(op.product.extents[own]);
  for (auto [outer, name] : llvm::zip(renamed, op.names))
    if (!op.isView() && flat.names[outer].empty() && !llvm::is_contained(flat.names, name))
      flat.names[outer] = name;
  return renamed;
}

/// Whether `value` is not to be formed for a division.
static bool isLarge(Value value, const SparsityAnalysis &analysis) {
  return isLargeProduct(value, analysis) ||
         readOperator(analysis::lookThroughViews(value), analysis);
}

/// Forms what is divided, unless it is large or only a permutation.
std::vector<Term> Reader::readDividend(Value value, const Indices &indices, Place place) {
  std::vector<Term> terms = read(value, indices, place);
  if (isLarge(value, analysis) || analysis.isDiagonal(value) ||
      (terms.size() == 1 && terms.front().scalars.empty() && terms.front().leaves.size() == 1))
    return terms;
  return {{.leaves = {{value, indices}}}};
}

// Always safe: flattening only frees the order of the product.
// Never: merging a division with other scalars, or taking it outside a product. One that is too
// large to form is divided through its smallest factor, as in U*(V/s)'.
std::vector<Term> Reader::openProduct(Operation *op, const Indices &result, Place place) {
  const Multilinear product = *readMultilinear(op, analysis.extents);
  const Indices renamed = rename(product, result);
  const Place inner{place.isAlone && product.tensors.size() == 1 && !product.sums(), place.isFirst,
                    place.isScaled || !llvm::all_of(product.scalars, isPowerOfTwo)};
  const bool divides = keepsDivision(op);
  std::vector<Term> terms(1);
  for (auto [tensor, factor] : llvm::zip_equal(product.tensors, product.product.factors)) {
    const Indices indices =
        llvm::map_to_vector<6>(factor.indices, [&](int own) { return renamed[own]; });
    if (!analysis.isSparse(tensor) && analysis::isGramFactor(tensor, op, analysis.extents))
      terms = multiply(terms, {{.leaves = {{tensor, indices}}}});
    else
      terms = multiply(terms, divides ? readDividend(tensor, indices, inner)
                                      : read(tensor, indices, inner));
  }
  const bool isOnlyScalar =
      place.isAlone && !place.isScaled &&
      llvm::all_of(terms, [](const Term &term) { return term.scalars.empty(); });
  if (!divides || isOnlyScalar)
    return multiply({{.scalars = product.scalars}}, terms);
  divideSmallest(terms, product.scalars);
  return terms;
}

void Reader::divideSmallest(std::vector<Term> &terms, ArrayRef<Value> reciprocals) const {
  for (Term &term : terms)
    if (!term.leaves.empty())
      std::ranges::min_element(term.leaves, {}, [&](const Leaf &leaf) {
        return std::pair(leaf.part == Leaf::Part::Identity, flat.size(leaf.indices));
      })->reciprocals.append(reciprocals.begin(), reciprocals.end());
}

bool Reader::keepsDivision(Operation *op) const {
  return divisions == Divisions::Stay && analysis::isDivision(op);
}

bool Reader::isOnlyUsedHere(Operation *op) const {
  return hasOneReader(op, root) && op->getBlock() == root->getBlock();
}

bool Reader::opensProduct(Operation *op, Place place) const {
  const std::optional<Multilinear> read = readMultilinear(op, analysis.extents);
  if (!read || read->tensors.empty() || (read->broadcasts() && !(place.isAlone && keepsAll())))
    return false;
  const Value value = op->getResult(0);
  const bool touches = analysis.touchesSparse(value);
  if (place.isAlone && !touches)
    return false;
  if (keepsDivision(op) && (!place.isAlone || place.isScaled))
    return (isLarge(value, analysis) || isLarge(read->tensors.front(), analysis)) &&
           !isComputedAnyway(op);
  // The dense planners use properties, but one must not hide that an operand is row-major.
  if (auto assume = dyn_cast<AssumeOp>(op); assume && !analysis.isSparse(value))
    return assume.getInput().getDefiningOp<TransposeOp>() != nullptr;
  if (read->isView())
    return !touches || isOnlyUsedHere(op) || !isComputedAnyway(op) ||
           isa<BlockArgument>(lookThroughStorageCast(read->tensors.front()));
  const auto isInverse = [](Value tensor) { return tensor.getDefiningOp<InverseOp>() != nullptr; };
  if (!touches && (getModes(value).size() < 2 || llvm::any_of(read->tensors, isInverse)))
    return false;
  // A transpose that is formed would only be a second copy.
  return isOnlyUsedHere(op) ||
         (!isa<TransposeOp>(root) && !isComputedAnyway(op) && isLargeProduct(value, analysis));
}

/// Whether nothing is summed so far, so that a broadcast can be left to the result.
bool Reader::keepsAll() const {
  return flat.extents.size() == flat.whole.result.size() && !isa<DiagonalOp>(root);
}

} // namespace texc::sparse
