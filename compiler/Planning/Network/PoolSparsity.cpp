// Which expressions are sparse, and how many entries they are expected to have.
#include "compiler/Planning/Network/Pool.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

#include <limits>

using texc::sparse::Sparsity;

namespace texc::la {

Expr Pool::sparseOperand(std::int64_t identifier, Shape shape, Sparsity sparsity) {
  const Expr operand = intern(
      {.kind = Kind::Operand, .shape = shape, .parameters = {identifier}, .readsSparse = true});
  sparsities[operand] = std::move(sparsity);
  return operand;
}

Expr Pool::pattern(Expr expr) {
  return expr->kind == Kind::Pattern ? expr : intern({Kind::Pattern, expr->shape, {expr}});
}

bool Pool::readsSparse(const Expression &expression) {
  if (expression.kind == Kind::DiagonalMatrix ||
      (expression.kind == Kind::Group && !isBracket(&expression)))
    return sparsityOf(expression.operand()) != nullptr;
  // A scalar is computed on its own.
  return llvm::any_of(expression.operands,
                      [](Expr operand) { return operand->readsSparse && !operand->isScalar(); });
}

const Sparsity *Pool::sparsityOf(Expr expr) {
  if (!expr->readsSparse)
    return nullptr;
  if (!sparsities.contains(expr))
    sparsities.emplace(expr, inferSparsity(expr));
  const std::optional<Sparsity> &sparsity = sparsities.at(expr);
  return sparsity ? &*sparsity : nullptr;
}

std::optional<Sparsity> Pool::inferSparsity(Expr expr) {
  const auto withEntries = [&](double entries) {
    return Sparsity{llvm::to_vector<6>(llvm::seq<int>(modesOf(expr->shape).size())),
                    std::min(entries, expr->rows() * expr->columns())};
  };
  switch (expr->kind) {
  case Kind::Sum: {
    double entries = 0;
    for (const Expr term : expr->operands) {
      if (!sparsityOf(term) && !isDiagonalMatrix(term))
        return std::nullopt;
      entries += isDiagonalMatrix(term) ? term->rows() : storageOf(term);
    }
    return withEntries(entries);
  }
  case Kind::DiagonalMatrix:
    return withEntries(storageOf(expr->operand()));
  case Kind::Group:
  case Kind::Pattern:
  case Kind::Scale:
    if (const Sparsity *same = sparsityOf(expr->operands.back()))
      return Sparsity{.modes = same->modes, .entries = same->entries, .fibers = same->fibers};
    return std::nullopt;
  default:
    break;
  }
  // A diagonal matrix counts as sparse only beside a factor that is.
  const Network network = expr->kind == Kind::Network ? networkOf(expr) : flatten(*this, expr);
  if (llvm::none_of(network.factors, [&](const Indexed &each) { return sparsityOf(each.expr); }))
    return std::nullopt;
  return measure(network).inferSparsity();
}

sparse::Product Pool::measure(const Network &network) {
  const auto convert = [](const IndexList &list) {
    return sparse::Indices(list.begin(), list.end());
  };
  sparse::Product product{
      {network.extents.begin(), network.extents.end()}, {}, convert(network.result)};
  for (const auto &[expr, indices] : network.factors) {
    if (indices.empty())
      continue;
    sparse::Factor &factor = product.factors.emplace_back(convert(indices));
    factor.tensor = static_cast<int>(expr->id);
    if (const Sparsity *sparsity = sparsityOf(expr))
      factor.sparsity = *sparsity;
    else if (isDiagonalMatrix(expr))
      factor.sparsity = {{0, 1}, expr->rows()};
  }
  return product;
}

double Pool::storageOf(Expr expr) {
  const Sparsity *sparsity = sparsityOf(expr);
  if (!sparsity)
    return expr->rows() * expr->columns();
  double values = sparsity->entries;
  for (auto [mode, extent] : llvm::enumerate(modesOf(expr->shape)))
    if (!llvm::is_contained(sparsity->modes, static_cast<int>(mode)))
      values *= static_cast<double>(extent.estimate);
  return values;
}

double Pool::growthOf(Expr expr) {
  const Network flat = flatten(*this, expr);
  if (expr->isScalar() || (flat.factors.size() < 2 && !flat.sums()))
    return 0;
  if (sparsityOf(expr) && flat.sums())
    return std::numeric_limits<double>::infinity();
  double values = 0;
  for (const Indexed &factor : flat.factors)
    values += storageOf(factor.expr);
  return storageOf(expr) / values;
}

} // namespace texc::la
