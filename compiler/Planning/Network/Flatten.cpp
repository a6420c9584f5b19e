// Opens nested products into one.
#include "compiler/Planning/Network/Network.h"
#include "compiler/Planning/Network/Pool.h"

#include "llvm/ADT/STLExtras.h"

using llvm::ArrayRef;

namespace texc::la {
namespace {

/// Always safe: flattening only frees the order of a product, and every order has the bound of the
/// product of the absolute values.
/// Never: opening a sum. (A - B)*x is not A*x - B*x.
class Flattener {
public:
  Flattener(Pool &pool, const Network &network)
      : pool(pool), flat(network.with({}, network.result)) {}

  void add(const Indexed &factor) {
    const auto &[expr, indices] = factor;
    if (expr->isScalar())
      flat.factors.push_back(factor);
    else
      open(expr, indices);
  }

  /// A scalar is a coefficient of the product around it, and is opened only on its own.
  void open(Expr expr, const IndexList &indices) {
    if (expr->kind == Kind::Scale) {
      add({expr->operands[0]});
      add({expr->operands[1], indices});
    } else if (expr->kind == Kind::Transpose) {
      add({expr->operand(), reversed(indices)});
    } else if (expr->kind == Kind::Product) {
      addChain(expr, indices);
    } else if (expr->kind == Kind::Network && !pool.networkOf(expr).broadcasts()) {
      addNetwork(pool.networkOf(expr), indices);
    } else if (expr->applies(Function::Multiply)) {
      addAlike(expr->operands, indices);
    } else if (expr->kind == Kind::Dot) {
      addAlike(expr->operands, addIndices(expr->operand()));
    } else if (expr->kind == Kind::Trace) {
      const Index index = addIndices(expr->operand()).front();
      add({expr->operand(), {index, index}});
    } else if (expr->kind == Kind::Diagonal && !expr->operand()->isSquareDiagonal()) {
      add({expr->operand(), {indices[0], indices[0]}});
    } else {
      const Expr stored = pool.representative(expr);
      flat.factors.push_back({stored, stored == expr ? indices : reversed(indices)});
    }
  }

  IndexList addIndices(Expr expr) {
    IndexList indices;
    for (const Extent &extent : pool.modesOf(expr->shape))
      indices.push_back(flat.addIndex(extent));
    return indices;
  }

  Network finish(IndexList result) {
    flat.result = std::move(result);
    while (contractDiagonalMatrix()) {
    }
    return std::move(flat);
  }

private:
  /// The indices of a transpose.
  static IndexList reversed(IndexList indices) {
    if (indices.size() == 2)
      std::swap(indices[0], indices[1]);
    return indices;
  }

  void addAlike(ArrayRef<Expr> operands, const IndexList &indices) {
    for (const Expr operand : operands)
      add({operand, indices});
  }

  void addChain(Expr chain, const IndexList &indices) {
    IndexList rows;
    if (!chain->shape.rows.isOne())
      rows.push_back(indices.front());
    for (const Expr &factor : chain->operands) {
      IndexList columns;
      if (!factor->shape.columns.isOne())
        columns.push_back(&factor == &chain->operands.back()
                              ? indices.back()
                              : flat.addIndex(factor->shape.columns, pool.columnName(factor)));
      rows.append(columns);
      add({factor, std::exchange(rows, columns)});
    }
  }

  void addNetwork(const Network &inner, const IndexList &indices) {
    llvm::SmallVector<std::optional<Index>, 8> outer(inner.extents.size());
    for (auto [own, given] : llvm::zip_equal(inner.result, indices))
      outer[own] = given;
    for (Indexed factor : inner.factors) {
      for (Index &index : factor.indices) {
        if (!outer[index])
          outer[index] = flat.addIndex(inner.extents[index], inner.names[index]);
        index = *outer[index];
      }
      add(factor);
    }
  }

  /// Replaces one diagonal matrix by its diagonal, and gives its two indices one name. Returns
  /// whether there was one.
  ///
  /// Always safe: only zeros are left out.
  bool contractDiagonalMatrix() {
    const auto isKept = [&](Index index) { return llvm::is_contained(flat.result, index); };
    auto *matrix = llvm::find_if(flat.factors, [&](const Indexed &factor) {
      return factor.indices.size() == 2 && factor.expr->isSquareDiagonal() &&
             (factor.indices[0] == factor.indices[1] || !llvm::all_of(factor.indices, isKept));
    });
    if (matrix == flat.factors.end())
      return false;
    const Expr expr = matrix->expr;
    const bool keepsColumn = isKept(matrix->indices[1]);
    const Index index = matrix->indices[keepsColumn ? 1 : 0];
    flat.rename(matrix->indices[keepsColumn ? 0 : 1], index);

    const llvm::SmallVector<Indexed> later(matrix + 1, flat.factors.end());
    flat.factors.erase(matrix, flat.factors.end());
    // Ones are needed only to carry an index that nothing else has.
    if (!expr->isIdentity() || !(llvm::is_contained(indicesOf(flat.factors), index) ||
                                 llvm::is_contained(indicesOf(later), index)))
      add({pool.diagonal(expr), {index}});
    flat.factors.append(later);
    return true;
  }

  Pool &pool;
  Network flat;
};

} // namespace

std::optional<Indexed> lookThroughPermutation(const Pool &pool, const Indexed &factor) {
  if (factor.expr->kind != Kind::Network)
    return std::nullopt;
  const Network &view = pool.networkOf(factor.expr);
  if (!view.isPermutation() || !planning::without(view.factors[0].indices, view.result).empty())
    return std::nullopt;
  Indexed base = view.factors.front();
  for (Index &index : base.indices)
    index = factor.indices[llvm::find(view.result, index) - view.result.begin()];
  return base;
}

Indexed form(Pool &pool, const Network &network, ArrayRef<Indexed> factors, const IndexList &kept) {
  Indexed formed{pool.contract(network.with(factors, kept)), kept};
  formed = lookThroughPermutation(pool, formed).value_or(formed);
  if (!formed.expr->isScalar())
    formed.expr = pool.group(formed.expr);
  return formed;
}

Network flatten(Pool &pool, const Network &network) {
  Flattener flattener(pool, network);
  for (const Indexed &factor : network.factors)
    flattener.add(factor);
  return flattener.finish(network.result);
}

Network flatten(Pool &pool, Expr expr) {
  Flattener flattener(pool, {});
  const IndexList indices = flattener.addIndices(expr);
  flattener.open(expr, indices);
  Network flat = flattener.finish(indices);
  for (auto [index, name] : llvm::zip_equal(indices, pool.modeNames(expr)))
    flat.names[index] = name;
  return flat;
}

} // namespace texc::la
