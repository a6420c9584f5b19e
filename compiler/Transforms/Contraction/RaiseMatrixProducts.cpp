#include "compiler/Analysis/Divisions.h"
#include "compiler/Analysis/Estimates.h"
#include "compiler/Transforms/Contraction/Passes.h"
#include "compiler/Transforms/Contraction/Permutations.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace texc::algebra;

namespace texc::contraction {

#define GEN_PASS_DEF_RAISEMATRIXPRODUCTSPASS
#include "compiler/Transforms/Contraction/Passes.h.inc"

namespace {

struct Link {
  Value value;
  bool transposed;
};

struct Chain {
  SmallVector<Link> links;
  bool isTrace = false;
};

/// Follows indices from one operand of an einsum to the next.
class ChainFinder {
public:
  explicit ChainFinder(EinsumOp einsum) : result(einsum.getResultNames()) {
    for (auto [position, input] : llvm::enumerate(einsum.getInputs()))
      unused.push_back({input, einsum.getInputNames(position)});
  }

  std::optional<Chain> find() {
    if (!isLinear())
      return std::nullopt;
    Chain chain;
    if (!result.empty()) {
      const bool endsInVector = follow(result.front(), chain.links);
      if (endsInVector && result.size() == 2) {
        SmallVector<Link> row;
        follow(result.back(), row);
        for (const Link &link : llvm::reverse(row))
          chain.links.push_back({link.value, !link.transposed});
      }
    } else if (auto *vector = llvm::find_if(unused, isVector); vector != unused.end()) {
      const std::string index = vector->indices.front();
      chain.links.push_back({vector->value, true});
      unused.erase(vector);
      follow(index, chain.links);
    } else {
      chain.isTrace = true;
      follow(unused.front().indices.front(), chain.links);
    }
    return unused.empty() ? std::optional(chain) : std::nullopt;
  }

private:
  struct Operand {
    Value value;
    IndexNames indices;
  };

  static bool isVector(const Operand &operand) { return operand.indices.size() == 1; }

  /// Whether all are vectors or matrices, and each index joins exactly two of their dimensions.
  bool isLinear() const {
    IndexNames all = result;
    for (const Operand &operand : unused) {
      const auto type = dyn_cast<ShapedType>(operand.value.getType());
      // The matrix ops would read a dimension of 1 as absent.
      if (!type || type.getRank() > 2 || llvm::is_contained(type.getShape(), 1))
        return false;
      all.append(operand.indices);
    }
    return result.size() <= 2 &&
           llvm::all_of(all, [&](const std::string &name) { return llvm::count(all, name) == 2; });
  }

  /// Appends the operands that are reached from `index`; returns whether the last is a vector.
  bool follow(std::string index, SmallVectorImpl<Link> &links) {
    while (true) {
      auto *next = llvm::find_if(
          unused, [&](const Operand &one) { return llvm::is_contained(one.indices, index); });
      if (next == unused.end())
        return false;
      const Operand operand = *next;
      unused.erase(next);
      links.push_back({operand.value, operand.indices.front() != index});
      if (isVector(operand))
        return true;
      index = links.back().transposed ? operand.indices.front() : operand.indices.back();
    }
  }

  IndexNames result;
  SmallVector<Operand> unused;
};

bool isMatrixOp(Operation *op) {
  return isa_and_present<ProductOp, InverseOp, PseudoinverseOp, AssumeOp, IdentityOp, ZeroOp,
                         DiagonalMatrixOp, BandMatrixOp, TraceOp, LogdetOp, DetSignOp, DiagonalOp>(
      op);
}

/// Whether a wanted op is reached from `start` through sums, scales and transposes of tensors.
bool reaches(Value start, bool forwards, function_ref<bool(Operation *)> isWanted) {
  llvm::SetVector<Value> values;
  values.insert(start);
  for (size_t next = 0; next < values.size(); ++next) {
    const Value value = values[next];
    if (!isa<ShapedType>(value.getType()))
      continue;
    for (Operation *op : forwards ? llvm::to_vector(value.getUsers())
                                  : SmallVector<Operation *>{value.getDefiningOp()}) {
      if (isWanted(op))
        return true;
      if (isa_and_present<SumOp, ScaleOp, TransposeOp>(op))
        values.insert_range(forwards ? ValueRange(op->getResults()) : op->getOperands());
    }
  }
  return false;
}

/// Whether one matrix is a factor twice, as in A'A, in a product that is too large to unroll.
bool repeatsLargeOperand(EinsumOp einsum) {
  constexpr int64_t mostUnrolled = 256;
  return !einsum.getResultNames().empty() && llvm::any_of(einsum.getInputs(), [&](Value input) {
    const auto type = cast<ShapedType>(input.getType());
    return llvm::count(einsum.getInputs(), input) > 1 &&
           (!type.hasStaticShape() || type.getNumElements() > mostUnrolled);
  });
}

bool isWorthRaising(EinsumOp einsum) {
  // Linear algebra would take the reciprocals for a factor like any other.
  if (analysis::isDivision(einsum))
    return false;
  // As part of a larger einsum, it might not have to be formed at all.
  if (einsum->hasOneUse())
    if (auto outer = dyn_cast<EinsumOp>(*einsum->user_begin()); outer && !ChainFinder(outer).find())
      return false;
  // A map can read its operand transposed.
  if (isPermutation(einsum) && llvm::any_of(einsum->getUsers(), llvm::IsaPred<ElementwiseOp>))
    return true;
  return repeatsLargeOperand(einsum) || reaches(einsum, true, isMatrixOp) ||
         llvm::any_of(einsum.getInputs(), [](Value input) {
           return reaches(input, false, isMatrixOp) ||
                  llvm::any_of(input.getUsers(), llvm::IsaPred<ProductOp>);
         });
}

/// The products with an extent for which linear algebra would have to take a default.
class GuessedProducts {
public:
  explicit GuessedProducts(Operation *function) {
    const analysis::ExtentAnalysis extents(function);
    const analysis::Estimates estimates(function, extents);
    const auto isGuessed = [&](Value operand) {
      return llvm::any_of(extents.getExtents(operand), [&](planning::Extent extent) {
        return estimates.isGuess(extent) || estimates.refine(extent) != extent;
      });
    };
    function->walk([&](Operation *op) {
      if (isa<EinsumOp, ProductOp>(op) && llvm::any_of(op->getOperands(), isGuessed))
        products.insert(op);
    });
  }

  /// Whether linear algebra would merge `einsum` with a product, and order both by a default.
  bool couldReorder(EinsumOp einsum) const {
    const bool isGuessed = products.contains(einsum);
    const auto merges = [&](Operation *op) {
      return isa_and_present<ProductOp>(op) && (isGuessed || products.contains(op));
    };
    return reaches(einsum, true, merges) || llvm::any_of(einsum.getInputs(), [&](Value input) {
             return reaches(input, false, merges);
           });
  }

  void replace(EinsumOp einsum, Value chain) {
    if (products.erase(einsum))
      products.insert(chain.getDefiningOp());
  }

private:
  llvm::DenseSet<Operation *> products;
};

// Always safe: it is the same product in another notation.
Value buildChain(EinsumOp einsum, const Chain &chain) {
  OpBuilder builder(einsum);
  const Location location = einsum.getLoc();
  SmallVector<Value> factors;
  for (const auto [value, transposed] : chain.links)
    factors.push_back(transposed ? TransposeOp::create(builder, location, value) : value);
  const Value product =
      factors.size() == 1 ? factors.front() : ProductOp::create(builder, location, factors);
  return chain.isTrace ? TraceOp::create(builder, location, einsum.getType(), product) : product;
}

struct RaiseMatrixProductsPass : impl::RaiseMatrixProductsPassBase<RaiseMatrixProductsPass> {
  void runOnOperation() override {
    GuessedProducts guessed(getOperation());
    // Raising one einsum makes its neighbours part of a matrix expression.
    for (bool changed = true; changed;) {
      changed = false;
      getOperation().walk([&](EinsumOp einsum) {
        const std::optional<Chain> chain = ChainFinder(einsum).find();
        if (!chain || !isWorthRaising(einsum) || guessed.couldReorder(einsum))
          return;
        const Value raised = buildChain(einsum, *chain);
        guessed.replace(einsum, raised);
        einsum.replaceAllUsesWith(raised);
        einsum.erase();
        changed = true;
      });
    }
  }
};

} // namespace

} // namespace texc::contraction
