#include "compiler/Transforms/Sparse/Opening.h"

#include "compiler/Analysis/Divisions.h"
#include "compiler/Analysis/Factors.h"

#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace texc::algebra;

namespace texc::sparse {

using analysis::contracts;
using analysis::isView;
using analysis::lookThroughViews;

/// The users of `op`, with each view replaced by its own.
static SmallVector<Operation *> findReaders(Operation *op) {
  SmallVector<Operation *> readers(op->getUsers());
  for (size_t next = 0; next < readers.size(); ++next)
    if (isView(readers[next]))
      llvm::append_range(readers, readers[next]->getUsers());
  llvm::erase_if(readers, isView);
  return readers;
}

/// Whether one of a value's `readers` adds to it what has been contracted from it.
static bool correctsItself(ArrayRef<Operation *> readers) {
  llvm::SetVector<Operation *> before(readers.begin(), readers.end());
  llvm::SetVector<Operation *> after;
  for (size_t next = 0; next < before.size(); ++next)
    (contracts(before[next]) ? after : before).insert_range(before[next]->getUsers());
  for (size_t next = 0; next < after.size(); ++next)
    after.insert_range(after[next]->getUsers());
  return llvm::any_of(
      readers, [&](Operation *reader) { return isa<SumOp>(reader) && after.contains(reader); });
}

// Never: opening a value that is also corrected, or a sum that is also a term of another. A second
// pass of Gram-Schmidt or a step of refinement works on the rounding errors of what is stored.
bool isComputedAnyway(Operation *op) {
  const SmallVector<Operation *> readers = findReaders(op);
  if (llvm::any_of(readers, [](Operation *reader) {
        return !isMultilinear(reader) && !isa<SumOp, DenseOp>(reader);
      }))
    return true;
  return readers.size() > 1 && llvm::any_of(readers, llvm::IsaPred<SumOp>) &&
         (isa<SumOp>(op) || correctsItself(readers));
}

bool hasOneReader(Operation *op, Operation *root) {
  while (op->hasOneUse()) {
    op = *op->user_begin();
    if (op == root || !isView(op))
      return true;
  }
  return false;
}

double getStorage(Value value, const SparsityAnalysis &analysis) {
  const SmallVector<Extent> shape = analysis.extents.getExtents(value);
  return Product{{shape.begin(), shape.end()}, {}, {}}.storage(
      {getModes(value),
       analysis.isDiagonal(value) ? analysis.ofDiagonal(value) : analysis.getSparsity(value)});
}

bool isLargeProduct(Value value, const SparsityAnalysis &analysis) {
  Operation *op = value.getDefiningOp();
  const std::optional<Multilinear> read = op ? readMultilinear(op, analysis.extents) : std::nullopt;
  if (!read || read->broadcasts() || analysis.isCut(value))
    return false;
  if (read->isView())
    return isLargeProduct(read->tensors.front(), analysis);
  if (analysis::isDivision(op) && !read->sums() && isLargeProduct(read->tensors.front(), analysis))
    return true;
  if (analysis.isSparse(value))
    return read->tensors.size() > 1 && read->sums();
  double operands = 0;
  for (auto [factor, tensor] : llvm::zip_equal(read->product.factors, read->tensors))
    operands += read->product.storage({factor.indices, analysis.getSparsity(tensor)});
  return read->product.size(toSet(read->product.result)) > operands;
}

std::optional<Operator> readOperator(Value value, const SparsityAnalysis &analysis) {
  auto sum = value.getDefiningOp<SumOp>();
  if (!sum || getModes(sum).size() < 2 || analysis.isCut(value) || isComputedAnyway(sum))
    return std::nullopt;
  Operator read;
  for (const Value term : sum.getTerms()) {
    const Value source = lookThroughViews(term);
    if (const std::optional<Operator> inner = readOperator(source, analysis)) {
      read.large.push_back(term);
      read.hasOuterProduct |= inner->hasOuterProduct;
      read.storage += inner->storage;
    } else if (isLargeProduct(source, analysis) && !isComputedAnyway(source.getDefiningOp())) {
      read.large.push_back(term);
      read.hasOuterProduct |= !readMultilinear(source.getDefiningOp(), analysis.extents)->sums();
    } else {
      read.stored.push_back(term);
      read.storage += analysis.isDiagonal(term) ? 0 : getStorage(term, analysis);
    }
  }
  // Never: distributing over stored terms alone. (A - B)*x is not A*x - B*x.
  return read.large.empty() ? std::nullopt : std::optional(read);
}

} // namespace texc::sparse
