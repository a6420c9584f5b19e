#include "compiler/Transforms/Sparse/Commentary.h"

#include "compiler/Analysis/Names.h"
#include "dialects/Algebra/AlgebraOps.h"
#include "dialects/Kernel/KernelOps.h"

#include "mlir/IR/Matchers.h"
#include "llvm/ADT/StringExtras.h"

#include <fmt/core.h>

using namespace mlir;

namespace texc::sparse {

Commentary::Commentary(Operation *function, const planning::Machine &machine)
    : taken(analysis::getOperandNames(function)), isForGpu(machine.isGpu()) {}

std::string Commentary::name(Value result, StringRef wish) {
  if (const std::optional<analysis::UserName> given = analysis::getEventualName(result))
    return given->text;
  // The names of kernels' results are not among the assigned ones.
  if (const auto assigned = dyn_cast<NameLoc>(result.getLoc());
      assigned && isa_and_present<kernel::KronOp, kernel::SparseSolveOp, kernel::SparseLogdetOp>(
                      result.getDefiningOp()))
    wish = assigned.getName().getValue();
  const auto [known, isNew] = names.try_emplace(result, wish);
  std::string &name = known->second;
  while (isNew && (name.empty() || !taken.insert(name).second))
    name = fmt::format("S{}", ++intermediates);
  return name;
}

std::string Commentary::spell(Value value, int depth) {
  if (const std::optional<analysis::UserName> given = analysis::getEventualName(value))
    return given->text;
  if (names.contains(value))
    return names.at(value);
  if (FloatAttr constant; matchPattern(value, m_Constant(&constant)))
    return fmt::format("{:g}", constant.getValueAsDouble());
  Operation *op = value.getDefiningOp();
  if (op && isa<ShapedType>(value.getType()) &&
      !isa<algebra::AssumeOp, algebra::DenseOp, algebra::TransposeOp>(op)) {
    op->setAttr(algebra::nameAttr, StringAttr::get(op->getContext(), name(value)));
    return name(value);
  }
  constexpr int deepest = 3;
  if (!op || depth == deepest)
    return "...";
  SmallVector<std::string> operands;
  for (const Value operand : op->getOperands())
    if (!operand.getType().isIndex())
      operands.push_back(spell(operand, depth + 1));
  if (isa<algebra::AssumeOp, algebra::DenseOp>(op))
    return operands.front();
  if (isa<algebra::TransposeOp>(op)) {
    // That of a row-major operand is the user's matrix.
    const std::optional<analysis::UserName> stored = analysis::getUserName(op->getOperand(0));
    return operands.front() + (stored && stored->reversed ? "" : "'");
  }
  if (isa<algebra::ScaleOp>(op) && operands.front() == "-1")
    return "-" + operands.back();
  if (isMultilinear(op) || isa<algebra::SumOp>(op))
    return "(" + llvm::join(operands, isa<algebra::SumOp>(op) ? " + " : " * ") + ")";
  auto elementwise = dyn_cast<algebra::ElementwiseOp>(op);
  const StringRef function =
      elementwise ? elementwise.getFunctionName() : op->getName().stripDialect();
  return (function == "inverse" ? "inv" : function.str()) + "(" + llvm::join(operands, ", ") + ")";
}

static std::string listIndices(const Indices &indices, const Multilinear &op) {
  return llvm::join(llvm::map_range(indices, [&](int index) { return op.names[index]; }), ",");
}

std::string Commentary::subscript(Value value, const Indices &indices, const Multilinear &op) {
  const std::optional<analysis::UserName> given = analysis::getEventualName(value);
  const Indices typed = given && given->reversed ? Indices(llvm::reverse(indices)) : indices;
  return spell(value) + (typed.empty() ? "" : "[" + listIndices(typed, op) + "]");
}

/// `CSR`, or `CSF (k,i,j)`.
static std::string describeLayout(const Layout &layout, const Indices &indices,
                                  const Multilinear &op) {
  const auto list = [&](const Modes &modes) {
    return listIndices(llvm::map_to_vector<6>(modes, [&](int mode) { return indices[mode]; }), op);
  };
  const std::string title = getTitle(layout.format).str();
  const std::string ordering =
      layout.ordering == Ordering::None ? "" : " under " + getTitle(layout.ordering).str();
  if (layout.isCompressed() || layout.format == Format::Hicoo)
    return title + ordering;
  return fmt::format("{} ({}{}){}", title, list(layout.sparse),
                     layout.dense.empty() ? "" : "; dense " + list(layout.dense), ordering);
}

std::string Commentary::describeWalk(const Multilinear &op, const Walk &walk) {
  SmallVector<std::string> parts;
  for (const auto &[factor, layout] : walk.operands)
    parts.push_back(spell(op.tensors[factor]) + " in " +
                    describeLayout(layout, op.product.factors[factor].indices, op));
  return llvm::join(parts, ", then ");
}

static StringRef explainFormat(const Sparsity &sparsity, ArrayRef<Candidate> candidates) {
  const Walk &walk = candidates.front().walk;
  const Layout &layout = walk.operands.front().layout;
  if (llvm::any_of(candidates, [&](const Candidate &other) {
        return other.cost.seconds < candidates.front().cost.seconds;
      }))
    return "since a faster way would exceed the memory limit";
  if (walk.operands.size() > 1)
    return "so that their common indices come first and can be searched";
  if (sparsity.made && sparsity.made != layout && sparsity.made->sparse == layout.sparse)
    return "which groups its entries without moving their values";
  if (sparsity.made)
    return sparsity.made == layout ? "as it was made" : "converted in each call";
  if (sparsity.declared == Format::Fcoo || sparsity.declared == Format::Hicoo)
    return sparsity.declared == layout.format ? "as declared"
                                              : "since the declared format cannot give this result";
  if (sparsity.declared)
    return "as declared";
  if (layout.isCompressed())
    return "which reads one index for each entry";
  if (layout.format == Format::Csf || layout.format == Format::ModeSpecific)
    return "whose fibers are long enough to share their multiplications";
  if (layout.format == Format::Fcoo)
    return "which sums a slice at a time, since fibers are too short to pay for a loop each";
  if (layout.format == Format::Hicoo)
    return "whose one copy serves every mode";
  return "since fibers are too short to pay for a loop each";
}

static std::string explainOutput(const Multilinear &op, const Candidate &chosen) {
  const Nest &nest = chosen.nest;
  const std::string format = describeLayout(nest.resultLayout, op.product.result, op);
  switch (nest.output) {
  case Output::Owned:
    return "each thread writes its own part of the result";
  case Output::Shared:
    return chosen.walk.operands.front().layout.format == Format::Hicoo
               ? "threads take rows of superblocks if those balance, and else have their own sums"
               : "each thread sums into its own copy of the result";
  case Output::Pattern:
    return "the result takes that pattern, in " + format;
  case Output::Rows:
    return "the result is accumulated line by line, in " + format;
  case Output::Entries:
    return "the result's entries are collected in " + format;
  }
  llvm_unreachable("unknown output");
}

std::string Commentary::explain(const Multilinear &op, ArrayRef<Candidate> candidates) {
  const Candidate &chosen = candidates.front();
  const Sparsity &leading = *op.product.factors[chosen.walk.operands.front().factor].sparsity;
  std::string text = fmt::format(
      "walks {}, {} (about {:.3g} entries); {}", describeWalk(op, chosen.walk),
      isForGpu ? "sorted by the result's indices" : explainFormat(leading, candidates).str(),
      leading.entries,
      isForGpu ? "the threads take equal shares of the entries" : explainOutput(op, chosen));
  llvm::DenseSet<Value> mentioned;
  for (const int factor : chosen.cost.packedFactors)
    if (mentioned.insert(op.tensors[factor]).second)
      text += fmt::format("; {} is transposed so that its rows are contiguous",
                          spell(op.tensors[factor]));
  return text + (chosen.cost.packsResult ? "; the result is made transposed" : "");
}

kernel::Step Commentary::describe(const Multilinear &op, ArrayRef<Candidate> candidates,
                                  Value result, const Indices &written, Value base) {
  const Candidate &chosen = candidates.front();
  kernel::Step step{.name = name(result),
                    .flops = chosen.cost.flops,
                    .seconds = chosen.cost.seconds,
                    .reason = explain(op, candidates)};
  SmallVector<std::string> factors;
  for (const Value scalar : op.scalars)
    factors.push_back(spell(scalar));
  for (auto [tensor, factor] : llvm::zip_equal(op.tensors, op.product.factors))
    factors.push_back(subscript(tensor, factor.indices, op));
  if (op.divides && op.tensors.size() == 1)
    std::swap(factors[0], factors[1]);
  const std::string divisor = op.divides ? " / " + factors.pop_back_val() : "";
  step.formula = fmt::format("{} = {}{}{}", subscript(result, written, op),
                             base ? subscript(base, op.product.result, op) + " + " : "",
                             llvm::join(factors, " * "), divisor);
  constexpr size_t mostRunnersUp = 3;
  for (const Candidate &other : candidates.drop_front().take_front(mostRunnersUp))
    step.runnersUp.push_back(fmt::format("{}: {:.2f} times as long", describeWalk(op, other.walk),
                                         other.cost.seconds / chosen.cost.seconds));
  return step;
}

} // namespace texc::sparse
